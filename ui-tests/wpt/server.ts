/** Serves a checkout on loopback, for Chromium and jsdom. */

import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { pageOf, type TestFile } from './files.ts';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.htm': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.xml': 'application/xml',
  '.xhtml': 'application/xhtml+xml',
};

export interface Server {
  urlOf(file: TestFile): string;
  close(): void;
}

export async function serve(root: string): Promise<Server> {
  const wrappers = new Map<string, string>();
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url!, 'http://localhost');
    const file = path.join(root, pathname);
    const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    const body = wrappers.get(pathname) ?? (isFile ? fs.readFileSync(file) : undefined);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    urlOf(file): string {
      const pathname = `/${file.name.replace(/\.js$/, '.html')}`;
      if (file.scripts) wrappers.set(pathname, pageOf(root, file));
      return origin + pathname;
    },
    close: () => void server.close().closeAllConnections(),
  };
}
