/** The test API: `@timetrial/test`, also importable as `@argui/test`. */

export interface Viewport {
  /** Whole CSS pixels, from 1 to 4096. */
  width: number;
  height: number;
  /** From 0.25 to 4. Each physical side is at most 4096. */
  scale?: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Modifier = 'Alt' | 'Control' | 'Meta' | 'Shift';

export interface ClickOptions {
  button?: 'left' | 'right' | 'middle';
  modifiers?: Modifier[];
}

export interface ScrollOptions {
  x: number;
  /** Positive goes down the content. */
  y: number;
  /** A line is 40 pixels. */
  unit?: 'pixels' | 'lines';
}

export interface TextOptions {
  /** Match the whole text, not a part of it. */
  exact?: boolean;
}

export interface RoleOptions extends TextOptions {
  /** The accessible name. */
  name?: string | RegExp;
  checked?: boolean | 'mixed';
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean | 'mixed';
  selected?: boolean;
  /** Of a heading, or from `aria-level`. */
  level?: number;
  /** Also find what assistive technology cannot reach. */
  includeHidden?: boolean;
}

export interface FilterOptions {
  /** A substring or a regular expression, anywhere in the element's text. */
  hasText?: string | RegExp;
  hasNotText?: string | RegExp;
  /** A locator that is looked for inside the element. */
  has?: Locator;
  hasNot?: Locator;
  visible?: boolean;
}

/** A path from the script's folder, or a file in memory. */
export type InputFile = string | { name: string; mimeType?: string; buffer: string | ArrayBuffer | ArrayBufferView };

export type ColorScheme = 'light' | 'dark';

export interface Finders {
  getById(id: string): Locator;
  /** By `data-testid`. */
  getByTestId(id: string): Locator;
  /** The innermost element with this text. One with exactly this text wins over those with more. */
  getByText(text: string | RegExp, options?: TextOptions): Locator;
  getByRole(role: string, options?: RoleOptions): Locator;
  /** By its `<label>`, `aria-labelledby` or `aria-label`. */
  getByLabel(text: string | RegExp, options?: TextOptions): Locator;
  getByPlaceholder(text: string | RegExp, options?: TextOptions): Locator;
  getByAltText(text: string | RegExp, options?: TextOptions): Locator;
  getByTitle(text: string | RegExp, options?: TextOptions): Locator;
}

/** A lazy reference to one element. Its actions and assertions retry for 5 s of virtual time. */
export interface Locator extends Finders {
  /** One of several matches. A negative index counts from the end. */
  nth(index: number): Locator;
  first(): Locator;
  last(): Locator;
  filter(options: FilterOptions): Locator;

  click(options?: ClickOptions): Promise<void>;
  doubleClick(options?: ClickOptions): Promise<void>;
  /** Hovers. */
  move(): Promise<void>;
  /** Turns the wheel over the element. */
  scroll(options: ScrollOptions): Promise<void>;
  /** Lets go of the content at a velocity in pixels a second. It coasts as the clock moves. */
  fling(velocity: { x: number; y: number }): Promise<void>;
  scrollIntoView(): Promise<void>;
  /** Replaces the text of a text input. */
  fill(value: string): Promise<void>;
  /** Chooses in a `<select>`, by value or by label. */
  selectOption(option: string | string[]): Promise<void>;
  /** Chooses files in a file input, which may be hidden. An empty array clears the choice. */
  setInputFiles(files: InputFile | InputFile[]): Promise<void>;
  /** Presses, moves in five steps and releases. */
  dragTo(target: Locator): Promise<void>;

  expectText(text: string | RegExp): Promise<void>;
  expectValue(value: string): Promise<void>;
  expectChecked(checked?: boolean): Promise<void>;
  expectFocused(): Promise<void>;
  expectEnabled(): Promise<void>;
  expectDisabled(): Promise<void>;
  /** It has the attribute, with this whole value if one is given. With null, it lacks the attribute. */
  expectAttribute(name: string, value?: string | RegExp | null): Promise<void>;
  expectCount(count: number): Promise<void>;
  /** It is drawn, though perhaps scrolled out of view. */
  expectVisible(): Promise<void>;
  /** It is drawn, and some of it is inside the viewport and its scrollers. */
  expectInView(): Promise<void>;
  /** It is absent or not drawn. */
  expectHidden(): Promise<void>;

  /** How many elements match now. */
  count(): Promise<number>;
  /** The visible text, with white space collapsed. */
  text(): Promise<string>;
  attribute(name: string): Promise<string | null>;
  /** The bounding box in the viewport, transforms included. */
  box(): Promise<Box>;
}

export interface Keyboard {
  /** One character or a key's name, after any modifiers: `a`, `Enter`, `Shift+Tab`, `Control+a`. */
  press(key: string): Promise<void>;
  /** Presses a key for each character. */
  type(text: string): Promise<void>;
}

export interface TestWindow {
  info(): Promise<Required<Viewport>>;
  /** Lays out and renders at the new size. The scale stays if it is left out. */
  resize(viewport: Viewport): Promise<void>;
  /** Always fails: a windowless test has no position. */
  move(x: number, y: number): Promise<void>;
}

/** Limits on the CPU time of all frames so far, the mount included. */
export interface PerformanceBudget {
  p95FrameTimeMsBelow?: number;
  maxFrameTimeMsBelow?: number;
  framesOverBudgetAtMost?: number;
}

export interface Tolerance {
  /** How far a colour channel may differ, from 0 (the default) to 255, before the pixel counts as different. */
  threshold?: number;
  /** 0 by default. */
  maxDifferentPixels?: number;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  body?: string | ArrayBuffer | ArrayBufferView;
  /** Virtual time before the reply arrives. */
  delayMs?: number;
}

export interface RoutedRequest {
  readonly url: string;
  readonly method: string;
  readonly headers: { get(name: string): string | null };
  text(): Promise<string>;
  json(): Promise<unknown>;
  arrayBuffer(): Promise<ArrayBufferLike>;
  formData(): Promise<Iterable<[string, unknown]>>;
}

/** A reply, or a function that makes one. A `Response` serves as a reply too. */
export type Route = Reply | ((request: RoutedRequest) => Reply | object | Promise<Reply | object>);

/** The server's end of a WebSocket that the app has opened. */
export interface WebSocketRoute {
  readonly url: string;
  /** The subprotocols that the app offered. The first is chosen. */
  readonly protocols: string[];
  send(message: string | ArrayBuffer | ArrayBufferView): void;
  close(options?: { code?: number; reason?: string }): void;
  onMessage(listener: (message: string | Uint8Array) => void): void;
  onClose(listener: (code: number, reason: string) => void): void;
}

export type WebSocketHandler = (socket: WebSocketRoute) => void;

export interface Dialog {
  readonly type: 'alert' | 'confirm' | 'prompt';
  readonly message: string;
  readonly defaultValue: string;
}

/** Returns a boolean for `confirm`, and a string or null for `prompt`. It cannot be async, as the app is waiting. */
export type DialogHandler = (dialog: Dialog) => unknown;

export interface Ui extends Finders {
  /** Whatever is at a point of the viewport. */
  at(x: number, y: number): Locator;
  readonly keyboard: Keyboard;
  /** The only key is `main`. */
  window(key: string): TestWindow;
  /** Answers `fetch`, `XMLHttpRequest` and `EventSource` for `[METHOD] URL`, where `*` is any text. A later route wins over an earlier one. */
  route(pattern: string, route: Route): void;
  /** Accepts the WebSockets whose URL matches. */
  routeWebSocket(pattern: string, handler: WebSocketHandler): void;
  /** Answers `alert`, `confirm` and `prompt` from now on. */
  onDialog(handler: DialogHandler): void;

  /** Loads a page of the app. Storage and cookies are kept. */
  goto(url: string): Promise<void>;
  reload(): Promise<void>;
  goBack(): Promise<void>;
  goForward(): Promise<void>;
  url(): Promise<string>;
  /** A string is a whole URL, which may be relative. */
  expectUrl(url: string | RegExp): Promise<void>;
  setColorScheme(scheme: ColorScheme): Promise<void>;

  /** Moves the app's clock on by 0 to 300000 ms, without spending that time. */
  wait(ms: number): Promise<void>;
  /** Spends wall time with the app frozen. */
  sleep(ms: number): Promise<void>;
  /** Freezes the clock. Screenshots and assertions still work, and check once. */
  pause(): Promise<void>;
  resume(): Promise<void>;

  expectText(text: string | RegExp): Promise<void>;
  expectNoText(text: string | RegExp): Promise<void>;
  expectPerformance(budget: PerformanceBudget): Promise<void>;
  /** Writes a PNG. Its name has ASCII letters, digits, `-`, `_` and `.`, and ends in `.png`. */
  screenshot(name: string): Promise<void>;
  /** Compares the picture with a stored one. `--update` stores it. */
  expectScreenshot(name: string, tolerance?: Tolerance): Promise<void>;
  /** Compares the accessibility tree with a stored snapshot. `--update` stores it. */
  expectAccessibilityTree(name: string): Promise<void>;
}

/** `HTMLElement` where the project has the DOM's types. */
type MountPoint = typeof globalThis extends { HTMLElement: { prototype: infer Element } } ? Element : never;

export interface TestDefinition {
  /** Mounts the app in place of `index.html`. A function that it returns is called when the test ends. */
  app?: (root: MountPoint) => unknown;
  /** 800x600 at scale 1 by default. */
  viewport?: Viewport;
  /** The path at which the app starts, `/` by default. */
  url?: string;
  /** Routes that are in place before the app loads. */
  routes?: Record<string, Route>;
  /** As `ui.routeWebSocket` and `ui.onDialog`, but in place before the app loads. */
  webSockets?: Record<string, WebSocketHandler>;
  onDialog?: DialogHandler;
  /** A language tag for `Intl` and `navigator.language`, `en-US` by default. */
  locale?: string;
  /** An IANA name for `Date` and `Intl`, `UTC` by default. */
  timeZone?: string;
  /** What `prefers-color-scheme` matches, `light` by default. */
  colorScheme?: ColorScheme;
  run(ui: Ui): void | Promise<void>;
}

export function defineTest(definition: TestDefinition): TestDefinition;
export { defineTest as defineArguiTest };
