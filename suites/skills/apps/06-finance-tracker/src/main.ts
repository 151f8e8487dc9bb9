import { overview } from './emails/overview.ts';
import { nextMondayMorning } from './jobs/weekly.ts';
import { show } from './show.ts';

show('h1', 'Spending');
show('pre', overview({ Groceries: 9250, Transport: 3100 }));
show('p', `Next overview: ${nextMondayMorning(new Date()).toUTCString()}`);
