/** What a script does to form controls, once it has reached them. */

import type * as api from '../../types/test';
import type { Element } from '../dom/element';
import { focus } from '../dom/focus';
import { HTMLSelectElement } from '../forms/select';
import { TextControl } from '../forms/text-control';
import { loadModule } from '../idl/lazy';
import { insertText } from '../input/editing';
import { native } from '../native';
import type * as blobs from '../web/files/blob';
import { fields, listed, show, text } from './arguments';
import { describeElement } from './descriptions';
import { input } from './gestures';
import { inputTypeOf } from './roles';

declare module '../native' {
  interface Natives {
    /** A file of the app or of the script's project, by its path from the script's folder. */
    readTestFile(script: string | undefined, path: string): ArrayBuffer;
  }
}

export function fill(element: Element, value: string): void {
  if (!(element instanceof TextControl && element._isText))
    throw new Error(`${describeElement(element)} is not a text input`);
  if (element.readOnly) throw new Error(`${describeElement(element)} is read-only`);
  input(() => focus(element));
  element.select();
  input(() => insertText(element, value));
}

export function selectOptions(element: Element, wanted: string[]): void {
  if (!(element instanceof HTMLSelectElement)) throw new Error(`${describeElement(element)} is not a select`);
  const enabled = [...element.options].filter((option) => !option.disabled);
  const chosen = wanted.map((key) => {
    const option = enabled.find(({ value }) => value === key) ?? enabled.find(({ label }) => label === key);
    if (option) return option;
    throw new Error(
      `there is no option ${show(key)}; the options are ${listed(enabled.map(({ label }) => show(label)))}`,
    );
  });
  input(() => focus(element));
  input(() => element._pick(chosen));
}

function toFile(given: api.InputFile, script?: string): blobs.File {
  const { File } = loadModule<typeof blobs>('web/files/blob.ts');
  const source =
    typeof given === 'string' ? { name: given.split('/').pop(), buffer: native.readTestFile(script, given) } : given;
  const { name, mimeType, buffer } = fields('a file', source, ['name', 'mimeType', 'buffer']);
  if (buffer === undefined) throw new TypeError(`the file ${show(name)} has no buffer`);
  const type = text('mimeType', mimeType ?? native.mediaType(encodeURIComponent(text("the file's name", name))));
  return new File([buffer], name as string, { type });
}

/** The input may be hidden, as it usually is behind a button or a drop zone. */
export function setInputFiles(target: Element, given: api.InputFile[], script?: string): void {
  const element = (target.localName === 'label' && (Reflect.get(target, 'control') as Element | null)) || target;
  if (inputTypeOf(element) !== 'file') throw new Error(`${describeElement(element)} is not a file input`);
  if (given.length > 1 && !element.hasAttribute('multiple'))
    throw new Error(`${describeElement(element)} takes only one file`);
  const files = given.map((file) => toFile(file, script));
  input(() =>
    loadModule<{ chooseFiles(input: Element, files: unknown[]): void }>('html/forms/files.ts').chooseFiles(
      element,
      files,
    ),
  );
}
