/** Links: https://html.spec.whatwg.org/#the-a-element */

import { attribute, hasAttribute, reflect, setAttribute } from '../../dom/attributes';
import { current } from '../../dom/current';
import { type Element, reflectTokens } from '../../dom/element';
import { ACTIVATE, type Activation } from '../../dom/event-target';
import { replaceAllWithText } from '../../dom/mutation';
import { DOCUMENT } from '../../dom/slots';
import { descendantText } from '../../dom/tree';
import { defineAttribute, defineInterfaces, include, words } from '../../idl/interface';
import { queueTask } from '../../loop/tasks';
import { native } from '../../native';
import { navigate } from '../../web/history';
import { URL } from '../../web/url';
import { isEditable } from '../editable';
import { HTMLElement } from '../element';
import { baseUrl, percentDecode } from '../urls';
import { referrerPolicy } from './keywords';

function urlOf(link: Element): URL | null {
  const stated = attribute(link, 'href');
  return stated === null ? null : URL.parse(stated, baseUrl(link[DOCUMENT]));
}

export function followLink(link: Element, href: string | undefined): void {
  const target = attribute(link, 'target')?.toLowerCase() ?? '';
  const staysHere = ['', '_self', '_top', '_parent'].includes(target) && !hasAttribute(link, 'download');
  if (href === undefined || !staysHere || link[DOCUMENT] !== current.document || isEditable(link)) return;
  if (!href.startsWith('javascript:')) return navigate(href, false);
  const code = percentDecode(href.slice('javascript:'.length));
  queueTask(() => native.runScript(code, current.href));
}

abstract class Hyperlink extends HTMLElement {
  override toString(): string {
    return urlOf(this)?.href ?? attribute(this, 'href') ?? '';
  }
  get origin(): string {
    return urlOf(this)?.origin ?? '';
  }
  override [ACTIVATE](): Activation | undefined {
    return hasAttribute(this, 'href') ? (proceed) => proceed && followLink(this, urlOf(this)?.href) : undefined;
  }
}
reflect(Hyperlink, { urls: 'href', strings: 'target download ping rel coords shape' }, { referrerPolicy });
reflectTokens(Hyperlink, 'relList', 'rel', 'noreferrer noopener opener');

for (const part of words('protocol username password host hostname port pathname search hash') as 'hash'[]) {
  defineAttribute(
    Hyperlink,
    part,
    function () {
      return urlOf(this)?.[part] ?? ((part as string) === 'protocol' ? ':' : '');
    },
    function (value: string) {
      const url = urlOf(this);
      if (!url) return;
      url[part] = value;
      setAttribute(this, 'href', url.href);
    },
  );
}

export class HTMLAnchorElement extends HTMLElement {
  get text(): string {
    return descendantText(this);
  }
  set text(text: string) {
    replaceAllWithText(this, `${text}`);
  }
}

export class HTMLAreaElement extends HTMLElement {}

defineInterfaces(HTMLAnchorElement, HTMLAreaElement);
include(Hyperlink, HTMLAnchorElement, HTMLAreaElement);
reflect(HTMLAnchorElement, { strings: 'hreflang type charset name rev' });
reflect(HTMLAreaElement, { strings: 'alt', booleans: 'noHref' });
