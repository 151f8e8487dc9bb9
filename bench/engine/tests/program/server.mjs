// An app that counts its visits. `/reset` forgets them, `/work` costs CPU time, and `/crash` ends it.
import { createServer } from 'node:http';

let visits = 0;
let ready = false;
setTimeout(() => (ready = true), 300);

createServer((request, response) => {
  if (request.url === '/crash') process.exit(7);
  if (request.url === '/reset') visits = 0;
  if (request.url === '/visit') visits += 1;
  const start = process.cpuUsage();
  while (request.url === '/work' && process.cpuUsage(start).user < 300_000) JSON.stringify(Array(1000).fill(start));
  response.writeHead(ready ? 200 : 503).end(String(visits));
}).listen(Number(process.argv[2]), '127.0.0.1');
