/** `crypto`. Its random values are seeded like `Math.random`, so they are of no use for secrets. */

import { fail } from '../idl/convert';
import { defineInterface, INTERNAL, requireInternal } from '../idl/interface';
import { native } from '../native';
import { toBufferSource } from './encoding';
import { watchMissingMembers } from './missing';
import { randomBelow, randomUUID } from './repeatable';

declare module '../native' {
  interface Natives {
    /** Undefined for an unknown algorithm. */
    digest(algorithm: string, bytes: Uint8Array): ArrayBuffer | undefined;
  }
}

export class SubtleCrypto {
  constructor(key?: unknown) {
    requireInternal(key);
  }
  async digest(algorithm: string | { name: string }, data: unknown): Promise<ArrayBuffer> {
    const name = `${typeof algorithm === 'object' ? algorithm.name : algorithm}`.toUpperCase();
    return native.digest(name, toBufferSource(data)) ?? fail('NotSupportedError', `there is no digest '${name}'`);
  }
}
defineInterface(SubtleCrypto);
watchMissingMembers(SubtleCrypto);

const subtle = new SubtleCrypto(INTERNAL);

export class Crypto {
  constructor(key?: unknown) {
    requireInternal(key);
  }
  get subtle(): SubtleCrypto {
    return subtle;
  }
  getRandomValues<T extends ArrayBufferView>(view: T): T {
    const bytes = toBufferSource(view);
    for (let index = 0; index < bytes.length; index++) bytes[index] = randomBelow(256);
    return view;
  }
  randomUUID(): string {
    return randomUUID();
  }
}
defineInterface(Crypto);

export const crypto = new Crypto(INTERNAL);
