import { defineTest } from '@timetrial/test';
import { delay, http, HttpResponse, passthrough } from 'msw';
import { setupWorker } from 'msw/browser';

const handlers = [
  http.post('/login', async ({ request }) => {
    const name = (await request.formData()).get('name');
    await delay(300);
    return HttpResponse.json({ name }, { headers: { 'set-cookie': `user=${name}` } });
  }),
  http.get('/me', ({ cookies }) => HttpResponse.text(cookies.user)),
  http.get('/real', () => passthrough()),
  http.get('/down', () => HttpResponse.error()),
];

function show(text: string): void {
  document.body.append(Object.assign(document.createElement('p'), { textContent: text }));
}

function xhr(method: string, url: string, body?: FormData): Promise<string> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.onloadend = () => resolve(`${request.status} ${request.responseText}`);
    request.open(method, url);
    request.send(body);
  });
}

async function talk(): Promise<void> {
  const form = new FormData();
  form.set('name', 'Ada');
  show(`login ${await xhr('POST', '/login', form)}`);
  show(`me ${await (await fetch('/me')).text()}`);
  show(`real ${await (await fetch('/real')).text()}, ${await xhr('GET', '/real')}`);
  show(`down ${await fetch('/down').catch((error: Error) => error.name)}`);
}

export default defineTest({
  routes: { '/real': { body: 'routed' } },
  async app() {
    await setupWorker(...handlers).start({ quiet: true });
    void talk();
  },
  async run(ui) {
    for (const text of ['login 200 {"name":"Ada"}', 'me Ada', 'real routed, 200 routed', 'down TypeError']) {
      await ui.expectText(text);
    }
    await ui.reload();
    await ui.expectText('down TypeError');
  },
});
