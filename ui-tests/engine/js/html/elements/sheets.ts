/** The elements that bring in style sheets: https://html.spec.whatwg.org/#the-link-element */

import { dropSheet, SHEET_SOURCE, sheetOf, type SheetSource, trackOwner } from '../../cssom/owners';
import { attribute, hasAttribute, reflect } from '../../dom/attributes';
import { current } from '../../dom/current';
import { type Element, reflectTokens } from '../../dom/element';
import { Event, fire } from '../../dom/event-target';
import { DOCUMENT, ON_ATTRIBUTE, ON_CHILDREN, ON_CONNECT, ON_DISCONNECT, SCOPE } from '../../dom/slots';
import { childText } from '../../dom/tree';
import { defineInterfaces, include } from '../../idl/interface';
import { asciiLowercase, hasToken } from '../../idl/strings';
import { queueTask } from '../../loop/tasks';
import { native } from '../../native';
import { HTMLElement } from '../element';
import { resources } from '../steps';
import { baseUrl, resolveUrl } from '../urls';
import { crossOrigin, fetchPriority, referrerPolicy } from './keywords';

/** The URL that `url()` is relative to, for a sheet that a module imported. */
export const IMPORTED_FROM = Symbol('imported from');

const ENABLED = Symbol('explicitly enabled');

function queueLoad(element: Element, loaded: () => boolean): void {
  if (element[SCOPE] === null || element[DOCUMENT] !== current.document) return;
  queueTask(() => fire(element, new Event(loaded() ? 'load' : 'error')));
}

/** What HTML's and SVG's `<style>` share. */
export abstract class InlineSheet extends HTMLElement {
  declare [IMPORTED_FROM]?: string;

  get sheet(): object | null {
    return sheetOf(this);
  }
  get disabled(): boolean {
    return sheetOf(this)?.disabled ?? false;
  }
  set disabled(value: boolean) {
    const sheet = sheetOf(this);
    if (sheet) sheet.disabled = value;
  }
  [SHEET_SOURCE](): SheetSource | null {
    if (!['', 'text/css'].includes(asciiLowercase(attribute(this, 'type') ?? ''))) return null;
    return { text: childText(this), href: null, baseUrl: this[IMPORTED_FROM] ?? baseUrl(this[DOCUMENT]) };
  }
  override [ON_CONNECT](): void {
    trackOwner(this, true);
    if (!this[IMPORTED_FROM]) queueLoad(this, () => true);
  }
  override [ON_DISCONNECT](): void {
    trackOwner(this, false);
  }
  override [ON_CHILDREN](): void {
    dropSheet(this, true);
  }
  override [ON_ATTRIBUTE](name: string): void {
    if (name === 'type' || name === 'media') dropSheet(this, name === 'type');
  }
}
reflect(InlineSheet, { strings: 'media type' });

export class HTMLStyleElement extends HTMLElement {}

const hasRelation = (link: Element, relation: string): boolean =>
  hasToken(asciiLowercase(attribute(link, 'rel') ?? ''), relation);
const hrefOf = (link: Element): string => resolveUrl(link, attribute(link, 'href') ?? '');

function loadLink(link: Element): void {
  if (!attribute(link, 'href') || hasAttribute(link, 'disabled')) return;
  const isFetched = ['stylesheet', 'preload', 'modulepreload'].some((relation) => hasRelation(link, relation));
  if (isFetched && resources.areFetched) queueLoad(link, () => native.readAsset(hrefOf(link)) !== undefined);
}

export class HTMLLinkElement extends HTMLElement {
  declare [ENABLED]?: boolean;

  get sheet(): object | null {
    return sheetOf(this);
  }
  [SHEET_SOURCE](): SheetSource | null {
    const applies = hasRelation(this, 'stylesheet') && attribute(this, 'href') && !hasAttribute(this, 'disabled');
    const href = hrefOf(this);
    const text = applies && this[DOCUMENT] === current.document ? native.readText(href) : undefined;
    return text === undefined
      ? null
      : { text, href, baseUrl: href, isAlternate: hasRelation(this, 'alternate'), isEnabled: this[ENABLED] };
  }
  override [ON_CONNECT](): void {
    trackOwner(this, true);
    loadLink(this);
  }
  override [ON_DISCONNECT](): void {
    trackOwner(this, false);
  }
  override [ON_ATTRIBUTE](name: string, value: string | null): void {
    if (name === 'disabled' && value === null) this[ENABLED] = true;
    const reloads = ['rel', 'href', 'disabled'].includes(name);
    dropSheet(this, reloads);
    if (reloads) loadLink(this);
  }
}

defineInterfaces(HTMLStyleElement, HTMLLinkElement);
include(InlineSheet, HTMLStyleElement);
reflect(
  HTMLLinkElement,
  {
    urls: 'href',
    strings: 'rel as media type integrity hreflang imageSrcset imageSizes charset rev target',
    booleans: 'disabled',
  },
  { crossOrigin, fetchPriority, referrerPolicy },
);
reflectTokens(HTMLLinkElement, 'relList', 'rel', 'stylesheet modulepreload preload');
reflectTokens(HTMLLinkElement, 'sizes', 'sizes');
