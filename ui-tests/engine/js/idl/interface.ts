/** Turns classes into WebIDL interfaces: https://webidl.spec.whatwg.org/#es-interfaces */

// eslint-disable-next-line @typescript-eslint/no-unsafe-function-type -- constructors may be private or abstract
export type Interface<T = object> = Function & { prototype: T };

const ENUMERABLE = { enumerable: true };

/** The first argument of a constructor that only the host may call. */
export const INTERNAL = Symbol('internal');

export function requireInternal(key: unknown): void {
  if (key !== INTERNAL) throw new TypeError('Illegal constructor');
}

/** Gives a class its string tag and constants, and makes its members enumerable. Call it once, after the class. */
export function defineInterface(type: Interface, constants?: Record<string, number>): void {
  const { prototype } = type;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor') Object.defineProperty(prototype, name, ENUMERABLE);
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: type.name, configurable: true });
  for (const name in constants) {
    const constant = { value: constants[name], enumerable: true };
    Object.defineProperty(type, name, constant);
    Object.defineProperty(prototype, name, constant);
  }
}

/** Copies the members of a mixin or a partial interface, written as a class, to the interfaces that have them. */
export function include(members: Interface, ...types: Interface[]): void {
  for (const name of Reflect.ownKeys(members.prototype)) {
    if (name === 'constructor') continue;
    const member = Object.getOwnPropertyDescriptor(members.prototype, name)!;
    member.enumerable = typeof name === 'string';
    for (const type of types) Object.defineProperty(type.prototype, name, member);
  }
}

/** Defines one attribute. Without `set` it is read-only. */
export function defineAttribute<T>(
  type: Interface<T>,
  name: string,
  get: (this: T) => unknown,
  set?: (this: T, value: never) => void,
): void {
  const member = { get, set: set as (value: unknown) => void, enumerable: true, configurable: true };
  Object.defineProperty(type.prototype, name, member);
}

/** Gives internal slots their initial values on the prototype, so that an instance pays only for those it changes. */
export function defineSlots<T extends object>(type: Interface<T>, slots: Partial<T>): void {
  Object.assign(type.prototype, slots);
}

/** The brand check for an argument: the value if it implements the interface, else a `TypeError`. */
export function toInterface<T>(value: unknown, type: Interface<T>): T {
  if (value instanceof type) return value as T;
  throw new TypeError(`the argument is not of type '${type.name}'`);
}

/** An instance made without its constructor, which app code may not call. */
export function allocate<T extends object>(type: Interface<T>): T {
  return Object.create(type.prototype) as T;
}

/** The words of a list that is written as text. */
export function words(list: string): string[] {
  // Several times quicker than a pattern, which matters at start-up.
  return list.replaceAll('\n', ' ').split(' ').filter(Boolean);
}

type Method = (this: unknown, ...args: unknown[]) => unknown;

/**
 * Makes the methods that have required arguments check their number, and the brand of `this`. An optional parameter
 * needs a default value, or it counts as required. The `hot` methods are spared the extra call, and check for themselves.
 */
export function checkCalls(type: Interface, hot = '', brand: Interface = type): void {
  const { prototype } = type;
  const spared = hot.split(' ');
  for (const name of Object.getOwnPropertyNames(prototype)) {
    const method = Object.getOwnPropertyDescriptor(prototype, name)!.value as Method | undefined;
    if (typeof method !== 'function' || method.length === 0 || name === 'constructor' || spared.includes(name))
      continue;
    const required = method.length;
    const checked = {
      [name](this: unknown, ...args: unknown[]): unknown {
        if (!(this instanceof brand)) throw new TypeError('Illegal invocation');
        if (args.length < required)
          throw new TypeError(`${name} needs ${required} argument(s), and got ${args.length}`);
        return method.apply(this, args);
      },
    }[name];
    Reflect.set(prototype, name, Object.defineProperty(checked, 'length', { value: required }));
  }
}

/** `defineInterface` and `checkCalls`, for several classes. */
export function defineInterfaces(...types: Interface[]): void {
  for (const type of types) {
    checkCalls(type);
    defineInterface(type);
  }
}

/** Constants that count up from `first`: `enumerate(0, 'NONE CAPTURING_PHASE')`. */
export function enumerate(first: number, names: string): Record<string, number> {
  return Object.fromEntries(words(names).map((name, index) => [name, first + index]));
}

/** The base of interfaces that app code cannot construct. */
export function illegalConstructor(): never {
  throw new TypeError('Illegal constructor');
}
