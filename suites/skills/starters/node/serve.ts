import { createServer, type IncomingMessage } from 'node:http';

const escape = (text: string): string => text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Serves one page: a title and a list. */
export function serve(title: string, items: (request: IncomingMessage) => string[]): void {
  const port = Number(process.env.PORT ?? 3000);
  createServer((request, response) => {
    const list = items(request).map((item) => `<li>${escape(item)}</li>`);
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(`<!doctype html><title>${title}</title><h1>${title}</h1><ul>${list.join('')}</ul>`);
  }).listen(port, '127.0.0.1', () => console.log(`http://127.0.0.1:${port}/`));
}
