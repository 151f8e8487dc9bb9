import { statfsSync } from 'node:fs';
import { record } from '../database.ts';
import { traced } from '../instrumentation.ts';

export function checkServices(): void {
  record(
    'Uploads',
    traced('disk has room', () => statfsSync('.').bavail > 0),
  );
}
