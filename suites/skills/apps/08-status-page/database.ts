import { DatabaseSync } from 'node:sqlite';

const database = new DatabaseSync('checks.db');
database.exec('create table if not exists checks (service text, up integer)');

export function record(service: string, up: boolean): void {
  database.prepare('insert into checks values (?, ?)').run(service, Number(up));
}

export function uptimes(): string[] {
  const rows = database.prepare('select service, round(100 * avg(up)) as percent from checks group by service').all();
  return rows.map((row) => `${row.service}: up ${row.percent}% of the time`);
}
