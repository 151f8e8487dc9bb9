import { uptimes } from './database.ts';
import { checkServices } from './jobs/check.ts';
import { serve } from './serve.ts';

checkServices();
setInterval(checkServices, 60 * 1000);
serve('Status', uptimes);
