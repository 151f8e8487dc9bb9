/** https://xhr.spec.whatwg.org/#interface-formdata */

import { attribute } from '../../dom/attributes';
import type { Element } from '../../dom/element';
import { fire } from '../../dom/event-target';
import { FormDataEvent } from '../../dom/rare-events';
import { ancestorNamed, htmlName } from '../../dom/tree';
import { fail, toUSVString } from '../../idl/convert';
import { defineInterfaces } from '../../idl/interface';
import { loadModule } from '../../idl/lazy';
import { pseudoClass } from '../pseudo-classes';
import type * as forms from './form';
import { buttonType, inputType, isDisabled, isTextField } from './kinds';
import { membersOf } from './members';
import { type Control, ENTRIES, type Entry } from './steps';

interface Blobs {
  Blob: new () => { type: string; name?: string; lastModified?: number };
  File: new (parts: unknown[], name: string, options: object) => object;
}

const LIST = Symbol('entry list');
const constructing = new Set<Element>();

/** https://html.spec.whatwg.org/#create-an-entry */
function createEntry(name: unknown, value: unknown, filename?: unknown): Entry {
  const { Blob, File } = globalThis as unknown as Blobs;
  if (typeof value !== 'object' || !(value instanceof Blob)) {
    if (filename !== undefined) throw new TypeError('only a Blob can have a file name');
    return [toUSVString(name), toUSVString(value)];
  }
  if (filename === undefined && value instanceof File) return [toUSVString(name), value];
  return [toUSVString(name), new File([value], toUSVString(filename ?? 'blob'), value)];
}

function entriesOf(control: Control, submitter: Element | null): Entry[] {
  const isOtherButton = buttonType(control) !== '' && control !== submitter;
  if (isOtherButton || isDisabled(control) || ancestorNamed(control, 'datalist')) return [];
  const name = attribute(control, 'name') ?? '';
  if (inputType(control) === 'image') return ['x', 'y'].map((axis) => [name ? `${name}.${axis}` : axis, '0']);
  const entries = name === '' && !htmlName(control).includes('-') ? [] : (control[ENTRIES]?.(name) ?? []);
  const dirname = name !== '' && isTextField(control) && attribute(control, 'dirname');
  return dirname ? [...entries, [dirname, pseudoClass('dir(rtl)')!(control) ? 'rtl' : 'ltr']] : entries;
}

/** https://html.spec.whatwg.org/#constructing-the-form-data-set. Null while that is already under way. */
export function constructEntries(form: Element, submitter: Element | null): Entry[] | null {
  if (constructing.has(form)) return null;
  constructing.add(form);
  try {
    const formData = new FormData();
    const entries = membersOf(form).controls.flatMap((control) => entriesOf(control, submitter));
    formData[LIST] = entries.map(([name, value]) => createEntry(name, value));
    fire(form, new FormDataEvent('formdata', { bubbles: true, formData }));
    return [...formData[LIST]];
  } finally {
    constructing.delete(form);
  }
}

export class FormData {
  declare [LIST]: Entry[];
  declare [Symbol.iterator]: () => Iterator<Entry>;

  constructor(form: Element | undefined = undefined, submitter: Element | null = null) {
    this[LIST] = [];
    if (form === undefined) return;
    if (htmlName(form) !== 'form') throw new TypeError("the argument is not of type 'HTMLFormElement'");
    const button =
      submitter === null ? null : loadModule<typeof forms>('html/forms/form.ts').toSubmitter(form, submitter);
    this[LIST] =
      constructEntries(form, button) ?? fail('InvalidStateError', "the form's data is already being collected");
  }
  append(name: string, value: unknown, filename: unknown = undefined): void {
    this[LIST].push(createEntry(name, value, filename));
  }
  set(name: string, value: unknown, filename: unknown = undefined): void {
    const entry = createEntry(name, value, filename);
    const first = this[LIST].findIndex(([key]) => key === entry[0]);
    this.delete(entry[0]);
    this[LIST].splice(first < 0 ? Infinity : first, 0, entry);
  }
  delete(name: string): void {
    const unwanted = toUSVString(name);
    this[LIST] = this[LIST].filter(([key]) => key !== unwanted);
  }
  get(name: string): unknown {
    const wanted = toUSVString(name);
    return this[LIST].find(([key]) => key === wanted)?.[1] ?? null;
  }
  getAll(name: string): unknown[] {
    const wanted = toUSVString(name);
    return this[LIST].filter(([key]) => key === wanted).map(([, value]) => value);
  }
  has(name: string): boolean {
    return this.get(name) !== null;
  }
  forEach(callback: (value: unknown, name: string, data: this) => void, self: unknown = undefined): void {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }
  *entries(): Generator<Entry> {
    for (let index = 0; index < this[LIST].length; index++) yield [...this[LIST][index]];
  }
  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }
  *values(): Generator<unknown> {
    for (const [, value] of this) yield value;
  }
}
defineInterfaces(FormData);
Object.defineProperty(FormData.prototype, Symbol.iterator, {
  value: FormData.prototype.entries,
  writable: true,
  configurable: true,
});
