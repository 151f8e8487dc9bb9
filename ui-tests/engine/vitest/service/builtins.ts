/** Node's own modules, for the host: what each exports, and calls of the functions that the host does not carry. */

import type { Shape } from '../../js/vitest/protocol.ts';

/** Deep enough for `fs.promises.readFile` and `path.posix.join`. */
const DEPTH = 2;

function shapeOf(value: unknown, depth: number): Shape {
  if (!(value instanceof Object) && (typeof value !== 'object' || value === null)) {
    return { kind: 'data', value: typeof value === 'bigint' || typeof value === 'symbol' ? undefined : value };
  }
  if (Array.isArray(value)) return { kind: 'data', value: value.filter((item) => typeof item === 'string') };
  const holder = value as Record<string, unknown>;
  const names = depth > 0 ? Object.keys(holder) : [];
  const members = Object.fromEntries(names.map((name) => [name, shapeOf(holder[name], depth - 1)]));
  return { kind: typeof value === 'function' ? 'function' : 'object', members };
}

export function shape(builtin: string): Shape {
  // Reading a deprecated export warns.
  process.noDeprecation = true;
  return shapeOf(process.getBuiltinModule(`node:${builtin}`), DEPTH);
}

function decode(value: unknown): unknown {
  return value instanceof Object && 'base64' in value ? Buffer.from(value.base64 as string, 'base64') : value;
}

/** Calls a method of a `Buffer`, and also gives the bytes as it left them. */
function callOnBuffer(name: string, bytes: Buffer, ...args: unknown[]): object {
  const result = Reflect.apply(Reflect.get(bytes, name), bytes, args);
  return { result: result === bytes ? undefined : result, after: bytes.toString('base64') };
}

export async function callBuiltin(builtin: string, member: string[], args: unknown[]): Promise<unknown> {
  const module = process.getBuiltinModule(`node:${builtin}`)!;
  const holder = member.slice(0, -1).reduce<object>((object, name) => Reflect.get(object, name), module);
  const run = builtin === 'buffer' ? callOnBuffer : Reflect.get(holder, member.at(-1)!);
  const result = await Reflect.apply(run, holder, args.map(decode));
  return result instanceof Uint8Array ? { base64: Buffer.from(result).toString('base64') } : result;
}
