/** `document.fonts`: https://drafts.csswg.org/css-font-loading/. The engine reads a font's file at once, so none is ever late. */

import type { Sheet } from '../cssom/owners';
import { current } from '../dom/current';
import { defineHandlers, EventTarget } from '../dom/event-target';
import { fail, requireArguments, toCallback, toDictionary } from '../idl/convert';
import { defineAttribute, defineInterface, INTERNAL, requireInternal, toInterface } from '../idl/interface';
import { native } from '../native';
import { viewOf } from '../web/encoding';
import { Blob, createObjectURL } from '../web/files/blob';
import { parseInPage, parseUrl } from '../web/url';
import { addedSheets, sheetsChanged } from './sheets';

/** Each descriptor's name in CSS, and its default. */
const DESCRIPTORS: Record<string, [string, string]> = {
  family: ['font-family', ''],
  style: ['font-style', 'normal'],
  weight: ['font-weight', 'normal'],
  stretch: ['font-stretch', 'normal'],
  unicodeRange: ['unicode-range', 'U+0-10FFFF'],
  featureSettings: ['font-feature-settings', 'normal'],
  display: ['font-display', 'auto'],
};

interface Face {
  descriptors: Record<string, string>;
  source: string;
  baseUrl: string;
  status: 'unloaded' | 'loaded' | 'error';
  loaded: PromiseWithResolvers<FontFace>;
}

const faces = new WeakMap<FontFace, Face>();
/** Those that scripts have added, with the sheets that tell the engine of them. */
const added = new Map<FontFace, Sheet>();
const declared = new WeakMap<object, FontFace>();

const unquoted = (family: string): string => family.trim().replace(/^(["'])(.*)\1$/, '$2');

function sheetFor({ descriptors, source, baseUrl }: Face): Sheet {
  const values = { ...descriptors, family: JSON.stringify(unquoted(descriptors.family)) } as Record<string, string>;
  const declarations = Object.entries(DESCRIPTORS).map(([key, [name]]) => `${name}:${values[key]}`);
  return {
    text: `@font-face{${declarations.join(';')};src:${source}}`,
    href: null,
    baseUrl,
    media: '',
    disabled: false,
    owner: null,
  };
}

function setAdded(face: FontFace, isAdded: boolean): void {
  addedSheets.delete(added.get(face)!);
  if (isAdded) addedSheets.add(added.set(face, sheetFor(faces.get(face)!)).get(face)!);
  else added.delete(face);
  sheetsChanged();
}

function hasFile({ source, baseUrl }: Face): boolean {
  const urls = Array.from(source.matchAll(/url\(\s*(["']?)(.*?)\1\s*\)/g), ([, , url]) => parseUrl(url, baseUrl)?.href);
  return urls.some((url) => url && native.readAsset(url));
}

export class FontFace {
  declare family: string;

  constructor(family: unknown, source: unknown, options: Record<string, unknown> | undefined = undefined) {
    requireArguments(arguments.length, 2);
    const given: Record<string, unknown> = { ...toDictionary(options), family };
    const bytes = typeof source === 'object' ? viewOf(source) : undefined;
    const face: Face = {
      descriptors: Object.fromEntries(
        Object.entries(DESCRIPTORS).map(([key, [, usual]]) => [key, `${given[key] ?? usual}`]),
      ),
      source: bytes ? `url("${createObjectURL(new Blob([bytes]))}")` : `${source}`,
      baseUrl: parseInPage('')?.href ?? current.href,
      status: 'unloaded',
      loaded: Promise.withResolvers(),
    };
    face.loaded.promise.catch(() => {});
    faces.set(this, face);
    if (bytes) void this.load();
  }
  get status(): string {
    return faces.get(this)!.status;
  }
  get loaded(): Promise<FontFace> {
    return faces.get(this)!.loaded.promise;
  }
  load(): Promise<FontFace> {
    const face = faces.get(this)!;
    if (face.status === 'unloaded') face.status = hasFile(face) ? 'loaded' : 'error';
    if (face.status === 'loaded') face.loaded.resolve(this);
    else face.loaded.reject(new DOMException(`${face.source} is not one of the app's files`, 'NetworkError'));
    return face.loaded.promise;
  }
}
for (const key in DESCRIPTORS) {
  defineAttribute<FontFace>(
    FontFace,
    key,
    function () {
      return faces.get(this)!.descriptors[key];
    },
    function (value: unknown) {
      faces.get(this)!.descriptors[key] = `${value}`;
      if (added.has(this)) setAdded(this, true);
    },
  );
}
defineInterface(FontFace);

/** The part of the CSSOM's sheets and rules that is read here. */
interface Container {
  cssRules?: Iterable<Container>;
  styleSheet?: Container | null;
  href?: string | null;
  type?: unknown;
  style?: { getPropertyValue(name: string): string };
}

const FONT_FACE_RULE = 5;

function faceOf(rule: Container, baseUrl: string | undefined): FontFace {
  if (!declared.has(rule)) {
    const read = (name: string): string | undefined => rule.style!.getPropertyValue(name) || undefined;
    const options = Object.fromEntries(Object.entries(DESCRIPTORS).map(([key, [name]]) => [key, read(name)]));
    const face = new FontFace(unquoted(options.family ?? ''), read('src') ?? '', options);
    if (baseUrl) faces.get(face)!.baseUrl = baseUrl;
    void face.load();
    declared.set(rule, face);
  }
  return declared.get(rule)!;
}

function declaredIn(container: Container, baseUrl?: string): FontFace[] {
  if (container.type === FONT_FACE_RULE) return [faceOf(container, baseUrl)];
  const inner = container.styleSheet ?? container;
  return [...(inner.cssRules ?? [])].flatMap((rule) => declaredIn(rule, inner.href ?? baseUrl));
}

function allFaces(): FontFace[] {
  const sheets = Reflect.get(current.document, 'styleSheets') as Iterable<Container>;
  return [...[...sheets].flatMap((sheet) => declaredIn(sheet)), ...added.keys()];
}

/** The faces of the families in a value of `font`. */
function facesFor(font: unknown): FontFace[] {
  const families = native.declarationGet(`font:${font}`.toWellFormed(), 'font-family');
  if (!families) fail('SyntaxError', `'${font}' is not a font`);
  const wanted = families.toLowerCase().split(',').map(unquoted);
  return allFaces().filter(({ family }) => wanted.includes(unquoted(family).toLowerCase()));
}

export class FontFaceSet extends EventTarget {
  #ready = Promise.resolve(this);

  constructor(key?: unknown) {
    requireInternal(key);
    super();
  }
  get ready(): Promise<this> {
    return this.#ready;
  }
  get status(): string {
    return 'loaded';
  }
  get size(): number {
    return allFaces().length;
  }
  add(face: unknown): this {
    setAdded(toInterface(face, FontFace), true);
    return this;
  }
  delete(face: FontFace): boolean {
    if (!added.has(face)) return false;
    setAdded(face, false);
    return true;
  }
  clear(): void {
    for (const face of added.keys()) setAdded(face, false);
  }
  has(face: FontFace): boolean {
    return allFaces().includes(face);
  }
  check(font: unknown): boolean {
    return facesFor(font).every(({ status }) => status === 'loaded');
  }
  async load(font: unknown): Promise<FontFace[]> {
    return Promise.all(facesFor(font).map((face) => face.load()));
  }
  forEach(callback: (face: FontFace, same: FontFace, set: this) => void, self: unknown = undefined): void {
    toCallback(callback);
    for (const face of allFaces()) callback.call(self, face, face, this);
  }
  entries(): Iterator<[FontFace, FontFace]> {
    return new Set(allFaces()).entries();
  }
  keys(): Iterator<FontFace> {
    return allFaces().values();
  }
  values(): Iterator<FontFace> {
    return allFaces().values();
  }
  [Symbol.iterator](): Iterator<FontFace> {
    return allFaces().values();
  }
}
defineInterface(FontFaceSet);
defineHandlers(FontFaceSet.prototype, 'loading loadingdone loadingerror');

export const fonts = new FontFaceSet(INTERNAL);
