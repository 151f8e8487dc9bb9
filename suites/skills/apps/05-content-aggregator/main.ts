import { refresh, summaries } from './jobs/refresh.ts';
import { serve } from './serve.ts';

refresh();
setInterval(refresh, 60 * 60 * 1000);
serve('Reader', () => [...summaries]);
