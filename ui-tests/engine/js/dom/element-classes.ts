/** Which class each tag has. */

import { HTMLFormElement } from '../forms/form';
import { HTMLInputElement } from '../forms/input';
import { HTMLOptionElement, HTMLSelectElement } from '../forms/select';
import {
  HTMLButtonElement,
  HTMLFieldSetElement,
  HTMLLabelElement,
  HTMLProgressElement,
} from '../forms/simple-controls';
import { HTMLTextAreaElement } from '../forms/text-control';
import { Element, SVGElement, SVGSVGElement } from './element';
import * as html from './html-elements';
import { HTML, SVG } from './markup';
import * as resource from './resource-elements';
import { SVGUseElement } from './svg-use';

const BY_TAG = new Map<string, typeof Element>([
  ['a', html.HTMLAnchorElement],
  ['button', HTMLButtonElement],
  ['canvas', resource.HTMLCanvasElement],
  ['details', html.HTMLDetailsElement],
  ['dialog', html.HTMLDialogElement],
  ['fieldset', HTMLFieldSetElement],
  ['form', HTMLFormElement],
  ['iframe', resource.HTMLIFrameElement],
  ['img', resource.HTMLImageElement],
  ['input', HTMLInputElement],
  ['label', HTMLLabelElement],
  ['link', resource.HTMLLinkElement],
  ['option', HTMLOptionElement],
  ['progress', HTMLProgressElement],
  ['script', resource.HTMLScriptElement],
  ['select', HTMLSelectElement],
  ['style', resource.HTMLStyleElement],
  ['summary', html.SummaryElement],
  ['template', html.HTMLTemplateElement],
  ['textarea', HTMLTextAreaElement],
]);

/** Interfaces that add nothing here, and exist for `instanceof`. */
const PLAIN = { Body: 'body', Div: 'div', Head: 'head', Html: 'html', LI: 'li', Paragraph: 'p', Span: 'span' };
const PLAIN_MEDIA = { Audio: 'audio', Slot: 'slot', Table: 'table', UList: 'ul', Video: 'video' };
for (const [name, tag] of Object.entries({ ...PLAIN, ...PLAIN_MEDIA })) {
  BY_TAG.set(tag, Object.defineProperty(class extends html.HTMLElement {}, 'name', { value: `HTML${name}Element` }));
}

export function createElement(namespace: string, name: string): Element {
  if (namespace === HTML) return new (BY_TAG.get(name) ?? html.HTMLElement)(name, namespace);
  if (namespace === SVG)
    return new (name === 'svg' ? SVGSVGElement : name === 'use' ? SVGUseElement : SVGElement)(name, namespace);
  return new Element(name, namespace);
}

const named = [Element, SVGElement, SVGSVGElement, html.HTMLElement, ...BY_TAG.values()];
export const elementClasses = Object.fromEntries(
  named.filter((each) => each !== html.SummaryElement).map((each) => [each.name, each]),
);
