/** The elements that bring in style sheets, scripts and images. */

import { CSSStyleSheet, sheetOwners, sheetsChanged } from '../css/sheets';
import { runScript } from '../loader/scripts';
import { reportError } from '../loop/callbacks';
import { queueTask } from '../loop/tasks';
import { native } from '../native';
import { DOMTokenList } from './collections';
import { current } from './current';
import { Event, fire } from './event-target';
import { HTMLElement } from './html-elements';
import { reflect } from './reflection';

function announceLoad(element: HTMLElement, loaded: boolean): void {
  queueTask(() => fire(element, new Event(loaded ? 'load' : 'error')));
}

abstract class SheetElement extends HTMLElement {
  _sheet: CSSStyleSheet | null = null;

  abstract _read(): CSSStyleSheet | null;

  get sheet(): CSSStyleSheet | null {
    return this.isConnected ? (this._sheet ??= this._read()) : null;
  }
  override _connected(): void {
    sheetOwners.add(this);
    this._reload();
  }
  override _disconnected(): void {
    sheetOwners.delete(this);
    this._reload();
  }
  _reload(): void {
    this._sheet = null;
    sheetsChanged();
  }
}

export class HTMLStyleElement extends SheetElement {
  /** The URL that `url()` is relative to, for a sheet that a module imported. */
  _baseUrl?: string;

  _read(): CSSStyleSheet {
    return CSSStyleSheet._owned(this, this.textContent, this._baseUrl ?? current.href);
  }
  override _childrenChanged(): void {
    this._reload();
  }
}
reflect(HTMLStyleElement, { strings: 'media type' });

export class HTMLLinkElement extends SheetElement {
  declare href: string;

  get relList(): DOMTokenList {
    return new DOMTokenList(this, 'rel', ['stylesheet', 'modulepreload', 'preload']);
  }
  _read(): CSSStyleSheet | null {
    const text = this.relList.contains('stylesheet') ? native.readText(this.href) : undefined;
    return text === undefined ? null : CSSStyleSheet._owned(this, text, this.href);
  }
  override _mirrorValue(name: string, value: string): string | null {
    // With its `rel` the engine would fetch the sheet a second time.
    return name === 'rel' && value.includes('stylesheet') ? null : value;
  }
  override _connected(): void {
    super._connected();
    if (this.relList.contains('stylesheet')) announceLoad(this, this.sheet !== null);
  }
  override _attributeChanged(): void {
    this._reload();
  }
}
reflect(HTMLLinkElement, { urls: 'href', strings: 'rel as media type crossOrigin' });

export class HTMLScriptElement extends HTMLElement {
  declare src: string;
  declare type: string;
  _started = false;

  /** Scripts from `innerHTML` never run, and those of the page are run in order by the page's loader. */
  override _parsed(): void {
    this._started = true;
  }
  override _connected(): void {
    if (this._started) return;
    this._started = true;
    const failed = (error: unknown): void => (this.src ? announceLoad(this, false) : reportError(error));
    runScript(this).then(() => announceLoad(this, true), failed);
  }
}
reflect(HTMLScriptElement, { urls: 'src', strings: 'type', booleans: 'async defer noModule' });

export class HTMLImageElement extends HTMLElement {
  declare src: string;
  _size: number[] = [];
  complete = true;

  get naturalWidth(): number {
    return this._size[0] ?? 0;
  }
  get naturalHeight(): number {
    return this._size[1] ?? 0;
  }
  async decode(): Promise<void> {
    if (native.imageSize(this.src).length === 0) throw new DOMException('the image cannot be decoded', 'EncodingError');
  }
  override _attributeChanged(name: string, value: string | null): void {
    if (name !== 'src' || value === null) return;
    this.complete = false;
    queueTask(() => {
      if (this.complete) return;
      this._size = native.imageSize(this.src);
      this.complete = true;
      fire(this, new Event(this._size.length > 0 ? 'load' : 'error'));
    });
  }
}
reflect(HTMLImageElement, { urls: 'src', strings: 'alt srcset sizes loading crossOrigin', integers: 'width height' });

/** Frames and canvases take up their space and stay empty. */
export class EmptyElement extends HTMLElement {
  override _mirrorValue(name: string, value: string): string | null {
    return name === 'src' || name === 'srcdoc' ? null : value;
  }
}

export class HTMLIFrameElement extends EmptyElement {}

export class HTMLCanvasElement extends EmptyElement {
  getContext(): never {
    throw new DOMException('HTMLCanvasElement.getContext is not supported by this host', 'NotSupportedError');
  }
}
reflect(HTMLCanvasElement, { integers: 'width height' });
