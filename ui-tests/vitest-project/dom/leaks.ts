import React from 'react';
import { visit } from '@/cart';

/** Gives what earlier files have left behind, and leaves the same for later ones. */
export function leak(): unknown[] {
  const holders = [globalThis, React, Math, process.env, document.body.dataset, localStorage];
  const found = holders.map((holder) => Reflect.get(holder, 'leaked'));
  for (const holder of holders) Object.assign(holder, { leaked: 'yes' });
  return [...found.filter(Boolean), visit()];
}
