/** What a script does to form controls, once it has reached them. */

import type * as api from '../../types/test';
import type { Element } from '../dom/element';
import { htmlName } from '../dom/tree';
import { editingHost } from '../html/editable';
import { focus } from '../html/focus';
import { isDisabled, isTextField } from '../html/forms/kinds';
import type * as options from '../html/forms/options';
import type * as selects from '../html/forms/select';
import { loadModule } from '../idl/lazy';
import type * as editing from '../input/editing';
import { native } from '../native';
import type * as blobs from '../web/files/blob';
import { fields, listed, show, text } from './arguments';
import { describeElement } from './descriptions';
import { input } from './gestures';
import { inputTypeOf } from './states';

declare module '../native' {
  interface Natives {
    /** A file of the app or of the script's project, by its path from the script's folder. */
    readTestFile(script: string | undefined, path: string): ArrayBuffer;
  }
}

export function fill(element: Element, value: string): void {
  const field = isTextField(element) ? element : editingHost(element);
  if (!field) throw new Error(`${describeElement(element)} is not a text input`);
  if (element.hasAttribute('readonly')) throw new Error(`${describeElement(element)} is read-only`);
  const { insertText, selectContents } = loadModule<typeof editing>('input/editing.ts');
  input(() => focus(field));
  if (isTextField(field)) selectContents(field);
  else input(() => selectContents(field));
  input(() => insertText(field, value));
}

export function selectOptions(element: Element, wanted: string[]): void {
  if (htmlName(element) !== 'select') throw new Error(`${describeElement(element)} is not a select`);
  const { optionLabel, optionsOf, optionValue } = loadModule<typeof options>('html/forms/options.ts');
  const enabled = optionsOf(element).filter((option) => !isDisabled(option));
  const chosen = wanted.map((key) => {
    const option =
      enabled.find((each) => optionValue(each) === key) ?? enabled.find((each) => optionLabel(each) === key);
    if (option) return option;
    throw new Error(
      `there is no option ${show(key)}; the options are ${listed(enabled.map((each) => show(optionLabel(each))))}`,
    );
  });
  input(() => focus(element));
  input(() => loadModule<typeof selects>('html/forms/select.ts').pickOptions(element, chosen));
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
