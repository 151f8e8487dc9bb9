import { currentOwner } from './auth.ts';
import { invoice } from './billing/invoice.ts';
import { show } from './show.ts';
import { bookings } from './store.ts';

show('h1', 'Dog walks');
show('p', invoice(bookings(currentOwner()).length));
