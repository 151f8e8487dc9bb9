/** The commands of Vitest's Playwright provider, on the host's own pointer, keyboard and renderer. */

import { fill } from '../../automation/controls';
import { click, drag, holding, input, press } from '../../automation/gestures';
import { describeElement } from '../../automation/descriptions';
import { recorder } from '../../automation/recorder';
import { NotYet } from '../../automation/steps';
import type { Element } from '../../dom/element';
import { chooseFiles, type NamedFile } from '../../html/forms/files';
import { pickOptions } from '../../html/forms/select';
import { focus } from '../../html/focus';
import { type Button, movePointer, turnWheel } from '../../input/pointer';
import type { Vector } from '../../view/scroll';
import { settle } from '../../view/frames';
import { native } from '../../native';
import { automation } from '../automation';
import { Buffer } from '../node/buffer';
import { ask, job, needsNode } from '../worker';
import { release, typeStrokes } from './keyboard';
import { attached, type Options, perform, pointFor, until, usable } from './targets';

interface ClickOptions extends Options {
  button?: Button;
  clickCount?: number;
  modifiers?: string[];
  trial?: boolean;
}

interface Held {
  unreleased: string[];
}

interface Option extends Element {
  value: string;
  label: string;
}

type Upload = string | { name: string; mimeType: string; base64: string };

const modifiersOf = ({ modifiers = [] }: ClickOptions): string[] =>
  modifiers.map((name) => (name === 'ControlOrMeta' ? 'Control' : name));

const clicking =
  (count: number) =>
  async (selector: string, options: ClickOptions = {}): Promise<void> => {
    const point = await pointFor(selector, options, true);
    if (options.trial) return;
    const gesture = (): void => click(point, options.button ?? 'left', options.clickCount ?? count);
    await perform('click', () => holding(modifiersOf(options), gesture));
  };

async function hover(selector: string, options: ClickOptions = {}): Promise<void> {
  const point = await pointFor(selector, options, false);
  await perform('hover', () => holding(modifiersOf(options), () => input(() => movePointer(point))));
}

async function fillField(selector: string, text: string, options: Options = {}): Promise<void> {
  const element = await usable(selector, options, true);
  await perform('fill', () => fill(element, text));
}

async function selectOptions(
  selector: string,
  wanted: (string | { element: string })[],
  options: Options = {},
): Promise<void> {
  const select = await usable(selector, options, false);
  const keys = await Promise.all(wanted.map((key) => (typeof key === 'string' ? key : attached(key.element, options))));
  const chosen = await until(selector, options, () => {
    const all = [...select.querySelectorAll('option')] as Option[];
    const found = keys.map((key) => all.find((option) => [option, option.value, option.label].includes(key as string)));
    return found.includes(undefined) ? new NotYet(() => `${describeElement(select)} lacks an option`) : found;
  });
  await perform('selectOptions', () => input(() => pickOptions(select, chosen as Element[])));
}

const pathFromRoot = (path: string): unknown => ask('node', 'path', ['resolve'], [job.assignment.root, path]);

function fileInfo(path: string, encoding = 'base64'): { basename: string; mime: string; content: unknown } {
  const file = String(pathFromRoot(path));
  const content = ask('node', 'fs', ['readFileSync'], [file, encoding]);
  return { basename: file.split('/').at(-1)!, mime: native.mediaType(encodeURIComponent(file)), content };
}

function uploadOf(path: string): Exclude<Upload, string> {
  const { basename, mime, content } = fileInfo(path);
  return { name: basename, mimeType: mime, base64: String(content) };
}

function fileOf(upload: Upload): NamedFile {
  const { name, mimeType: type, base64 } = typeof upload === 'string' ? uploadOf(upload) : upload;
  const bytes = Buffer(base64.replace(/^data:.*,/, ''), 'base64');
  return Reflect.construct(Reflect.get(globalThis, 'File'), [[bytes], name, { type }]);
}

async function screenshot(
  name: string,
  options: { element?: string; base64?: boolean; save?: boolean } = {},
): Promise<unknown> {
  if (options.element) needsNode('a screenshot of one element');
  const file = name
    .split('/')
    .at(-1)!
    .replace(/[^\w.-]|\.(?=\.)|^\./g, '-')
    .slice(-200);
  await perform('screenshot', () => {
    settle();
    recorder.screenshot(file);
  });
  const path = `${automation.folder}/${file}`;
  if (options.save !== false && !options.base64) return path;
  const base64 = ask('node', 'fs', ['readFileSync'], [path, 'base64']);
  return options.save === false ? base64 : { path, base64 };
}

export const commands = {
  click: clicking(1),
  dblClick: clicking(2),
  tripleClick: clicking(3),
  hover,
  fill: fillField,
  clear: (selector: string, options?: Options): Promise<void> => fillField(selector, '', options),
  selectOptions,
  screenshot,
  fileInfo,

  async wheel(selector: string, { delta, times = 1 }: { delta: Partial<Vector>; times?: number }): Promise<void> {
    await hover(selector);
    const turn = (): void => turnWheel({ x: delta.x ?? 0, y: delta.y ?? 0 }, 'pixels');
    for (let done = 0; done < times; done++) await perform('wheel', () => input(turn));
  },

  async dragAndDrop(source: string, target: string, options: Options & Record<string, Vector> = {}): Promise<void> {
    const from = await pointFor(source, { ...options, position: options.sourcePosition }, false);
    const to = await pointFor(target, { ...options, position: options.targetPosition }, false);
    await perform('dragAndDrop', () => drag(from, to));
  },

  async upload(selector: string, files: Upload[], options?: Options): Promise<void> {
    const element = await attached(selector, options);
    const field = Reflect.get(element, 'control') ?? element;
    await perform('upload', () => input(() => chooseFiles(field, files.map(fileOf))));
  },

  keyboard: (text: string, { unreleased }: Held): Promise<Held> =>
    perform('keyboard', () => ({ unreleased: typeStrokes(text, unreleased) })),

  async type(
    selector: string,
    text: string,
    options: Held & { skipClick?: boolean; skipAutoClose?: boolean },
  ): Promise<Held> {
    const element = await attached(selector);
    return perform('type', () => {
      if (!options.skipClick) input(() => focus(element));
      const unreleased = typeStrokes(text, options.unreleased);
      if (!options.skipAutoClose) release(unreleased.splice(0));
      return { unreleased };
    });
  },

  tab: ({ shift = false } = {}): Promise<void> => perform('tab', () => press(shift ? 'Shift+Tab' : 'Tab')),
  cleanup: ({ unreleased }: Held): Promise<void> => perform('cleanup', () => release(unreleased)),

  readFile: (path: string, options: unknown = 'utf-8'): unknown =>
    ask('node', 'fs', ['readFileSync'], [pathFromRoot(path), options]),
};
