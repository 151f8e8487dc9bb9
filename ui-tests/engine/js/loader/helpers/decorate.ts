/** What TypeScript's `experimentalDecorators` compile to. */

type Decorator = (target: object, key?: PropertyKey, descriptor?: PropertyDescriptor) => object | undefined;

/** With no key it decorates a class. The descriptor is null for a method or an accessor, and undefined for a field. */
export default function decorate(decorators: Decorator[], target: object, key?: PropertyKey, given?: null): unknown {
  if (key === undefined) return decorators.reduceRight((type, decorator) => decorator(type) ?? type, target);
  let descriptor = given === null ? Object.getOwnPropertyDescriptor(target, key) : undefined;
  for (const decorator of decorators.toReversed()) descriptor = decorator(target, key, descriptor) ?? descriptor;
  if (descriptor) Object.defineProperty(target, key, descriptor);
  return descriptor;
}
