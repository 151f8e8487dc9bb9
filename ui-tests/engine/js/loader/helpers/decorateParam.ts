/** Makes a parameter's decorator one of its method, for `decorate`. */

type Decorator = (target: object, key: PropertyKey | undefined, index: number) => void;

export default function decorateParam(
  index: number,
  decorator: Decorator,
): (target: object, key?: PropertyKey) => void {
  return (target, key) => void decorator(target, key, index);
}
