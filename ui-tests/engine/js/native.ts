/** The functions that the Rust side provides. App code cannot reach them: the global is removed once it is read. */

/** A node of the layout engine's tree, or `NONE`. */
export type Handle = number;
export const NONE: Handle = -1;

export type ElementState = 'hover' | 'active' | 'focus' | 'checked';
export type CommonJsBody = (exports: unknown, require: (name: string) => unknown, module: { exports: unknown }) => void;

interface Tree {
  documentHandle(): Handle;
  /** `attributes` alternates names and values. The new node is appended to `parent` unless that is `NONE`. */
  createElement(parent: Handle, namespace: string, name: string, attributes: string[]): Handle;
  createText(parent: Handle, text: string): Handle;
  insert(parent: Handle, child: Handle, before: Handle): void;
  drop(node: Handle): void;
  dropChildren(node: Handle): void;
  setText(node: Handle, text: string): void;
  setAttribute(node: Handle, name: string, value: string | null): void;
  setState(node: Handle, state: ElementState, on: boolean): void;
  setControlText(node: Handle, text: string): void;
  setCaret(node: Handle, anchor: number, focus: number): void;
}

interface Style {
  /** `scopes` has 0 for each of the document's, and for the others the `tt-scope` of their shadow tree. */
  setSheets(texts: string[], urls: string[], scopes: number[]): void;
  declarationGet(block: string, property: string): string;
  /** The new block, or undefined if the property or the value is invalid. An empty value removes the property. */
  declarationSet(block: string, property: string, value: string, important: boolean): string | undefined;
  computedStyle(node: Handle, property: string): string;
  isProperty(name: string): boolean;
  supports(condition: string): boolean;
  matchMedia(query: string): boolean;
}

interface Layout {
  setViewport(width: number, height: number, scale: number): void;
  /** Resolves style and layout at a time, and returns JSON of the `AnimationNotice[]` that arose, if any did. */
  layout(nowMs: number): string | undefined;
  isAnimating(): boolean;
  wantsRenewal(): boolean;
  /** Moves the tree into a new document, and returns each node's old handle followed by its new one. */
  renew(): Handle[];
  /** x, y, width and height of each fragment, in the viewport, with transforms applied. */
  rects(node: Handle): number[];
  /** JSON of `BoxMetrics`. */
  metrics(node: Handle): string;
  /** x, y, width and height of what clipping leaves of the box, then the ancestor that clipped it last. */
  unclipped(node: Handle): number[];
  isShown(node: Handle): boolean;
  hit(x: number, y: number): Handle;
  /** Offset x and y, their limits, and whether the wheel may move each axis. */
  scrollState(node: Handle): number[];
  scrollTo(node: Handle, x: number, y: number): void;
  /** Width and height of the image at a URL, or nothing if it cannot be read. */
  imageSize(url: string): number[];
}

/** The OS window of the plain host. */
interface Desktop {
  readonly startedUnixMs: number;
  elapsedMs(): number;
  position(): number[] | undefined;
  moveTo(x: number, y: number): void;
  /** Returns whether the size has changed already. If not, a resize follows as input. */
  resize(width: number, height: number): boolean;
  setTitle(title: string): void;
}

interface Platform {
  /** Absent in tests. */
  readonly desktop?: Desktop;
  readonly mode: string;
  /** Runs promise jobs until none is left. */
  drain(): void;
  onRejection(tracker: (promise: object, reason: unknown, handled: boolean) => void): void;
  log(text: string): void;
  /** A stack trace in terms of the source files, with the line of its first frame. */
  mapStack(stack: string): string;
  /** The code that leads up to the first frame of a stack trace. */
  codeAt(stack: string): string;
  resolve(importer: string, specifier: string): string;
  /** The body of a CommonJS module, the namespace of an ES one, or the finished exports of any other kind. */
  load(path: string): { body: CommonJsBody } | { namespace: object } | { exports: unknown };
  onRequire(require: (path: string) => unknown): void;
  /** Registers the text of an inline module script, and returns the name to import. */
  defineModule(source: string, baseUrl: string): string;
  /** The path of the app's URL: Vite's `base`, with a slash at each end. */
  readonly base: string;
  /** JSON of Vite's `define`, as pairs of a name and its code. */
  readonly defines: string;
  addImportMap(json: string, baseUrl: string): void;
  readAsset(url: string): ArrayBuffer | undefined;
  readText(url: string): string | undefined;
  /** JSON of `UrlParts`, or undefined for an invalid URL. */
  parseUrl(input: string, base: string | null): string | undefined;
  setUrlPart(href: string, part: string, value: string): string;
  encodeUtf8(text: string): ArrayBuffer;
  decodeUtf8(bytes: Uint8Array): string;
}

/** A layer that has natives of its own adds them to this interface with `declare module`. */
export interface Natives extends Tree, Style, Layout, Platform {}

const scope = globalThis as { __native?: Natives };
export const native = scope.__native!;
delete scope.__native;
