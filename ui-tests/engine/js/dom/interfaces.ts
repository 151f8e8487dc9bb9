/** Puts members on the prototypes where the standard has them, for libraries that read property descriptors. */

type Class = { prototype: object };

/** Adds getters for fields that are kept on each instance, where they are faster to read. */
export function exposeFields(prototype: object, names: string): void {
  for (const name of names.split(' ')) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get(this: object): unknown {
        return Object.getOwnPropertyDescriptor(this, name)?.value;
      },
      set(this: object, value: unknown): void {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  }
}

/** Gives a class the members of the classes between it and `base`, which the standard has as mixins. */
export function inheritAsOwn({ prototype }: Class, base: Class): void {
  for (let mixin = Object.getPrototypeOf(prototype); mixin !== base.prototype; mixin = Object.getPrototypeOf(mixin)) {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(mixin))) {
      if (!Object.hasOwn(prototype, name)) Object.defineProperty(prototype, name, descriptor);
    }
  }
}
