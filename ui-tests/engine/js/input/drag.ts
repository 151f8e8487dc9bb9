/** Dragging a `draggable` element with the mouse: https://html.spec.whatwg.org/#drag-and-drop-processing-model */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { fire } from '../dom/event-target';
import { DragEvent } from '../dom/events';
import { htmlName } from '../dom/tree';
import { DataTransfer } from '../web/data-transfer';

type Init = NonNullable<ConstructorParameters<typeof DragEvent>[1]>;

const EFFECTS = ['copy', 'move', 'link'];

export class Drag {
  private readonly data = new DataTransfer();
  private target: Element | null = null;
  /** What a drop would do here. */
  private effect = 'none';

  /** `describe` gives the pointer's present position and keys. */
  constructor(
    private readonly source: Element,
    private readonly describe: () => Init,
  ) {}

  /** Returns false if the page refused the drag. */
  start(): boolean {
    this.data.effectAllowed = 'uninitialized';
    const url = Reflect.get(this.source, htmlName(this.source) === 'img' ? 'src' : 'href') as unknown;
    if (typeof url === 'string' && url !== '')
      for (const type of ['text/uri-list', 'text/plain']) this.data.setData(type, url);
    return this.send(this.source, 'dragstart');
  }

  moveOver(element: Element): void {
    const left = this.target;
    this.send(this.source, 'drag');
    this.data.dropEffect = this.allowed()[0] ?? 'none';
    if (element !== left) {
      this.target = element;
      this.send(element, 'dragenter', { relatedTarget: left });
      if (left) this.send(left, 'dragleave', { relatedTarget: element, cancelable: false });
    }
    const accepts = !this.send(element, 'dragover');
    this.effect = accepts && this.allowed().includes(this.data.dropEffect) ? this.data.dropEffect : 'none';
  }

  end(): void {
    this.data.dropEffect = this.effect;
    if (this.target && this.data.dropEffect !== 'none') this.send(this.target, 'drop');
    else if (this.target) this.send(this.target, 'dragleave', { cancelable: false });
    this.send(this.source, 'dragend', { cancelable: false });
  }

  private allowed(): string[] {
    const stated = this.data.effectAllowed.toLowerCase();
    return EFFECTS.filter((effect) => stated === 'uninitialized' || stated === 'all' || stated.includes(effect));
  }

  private send(target: Element, type: string, extra: Init = {}): boolean {
    return fire(
      target,
      new DragEvent(type, { ...this.describe(), view: current.window, dataTransfer: this.data, ...extra }),
    );
  }
}
