/** The live objects that mutations have to update, held so that the app can still drop them. */

export class WeakList<T extends object> {
  private readonly references = new Set<WeakRef<T>>();

  /** `start` is called before the first is added. */
  constructor(private start?: () => void) {}

  add(item: T): void {
    this.start?.();
    this.start = undefined;
    this.references.add(new WeakRef(item));
  }
  forEach(visit: (item: T) => void): void {
    this.references.forEach((reference) => {
      const item = reference.deref();
      if (item === undefined) this.references.delete(reference);
      else visit(item);
    });
  }
}
