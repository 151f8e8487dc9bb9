import { signedInAs } from './auth.ts';
import { totalCents } from './checkout.ts';
import { receipt } from './emails/receipt.ts';
import { show } from './show.ts';

show('h1', 'Conference tickets');
show('pre', receipt(signedInAs(), totalCents(5)));
