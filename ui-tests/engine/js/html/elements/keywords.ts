/** The enumerated attributes that several elements have. */

import type { Keywords } from '../../idl/reflect';

export const crossOrigin: Keywords = { values: 'anonymous use-credentials', missing: null, invalid: 'anonymous' };
export const fetchPriority: Keywords = { values: 'high low auto', missing: 'auto' };
export const loading: Keywords = { values: 'lazy eager', missing: 'eager' };
export const referrerPolicy: Keywords = {
  values:
    'no-referrer no-referrer-when-downgrade same-origin origin strict-origin origin-when-cross-origin strict-origin-when-cross-origin unsafe-url',
};
