/** Namespaces, and what makes a name valid: https://dom.spec.whatwg.org/#namespaces */

import { fail, toNullableString } from '../idl/convert';

export const HTML = 'http://www.w3.org/1999/xhtml';
export const SVG = 'http://www.w3.org/2000/svg';
export const MATHML = 'http://www.w3.org/1998/Math/MathML';
export const XLINK = 'http://www.w3.org/1999/xlink';
export const XML = 'http://www.w3.org/XML/1998/namespace';
export const XMLNS = 'http://www.w3.org/2000/xmlns/';

const RULES = {
  element: /^(?:[A-Za-z][^\0\t\n\f\r />]*|[:_\x80-\uffff][\w\-.:\x80-\uffff]*)$/,
  attribute: /^[^\0\t\n\f\r />=]+$/,
  prefix: /^[^\0\t\n\f\r />]+$/,
  doctype: /^[^\0\t\n\f\r >]*$/,
};

export interface Name {
  namespace: string | null;
  prefix: string | null;
  localName: string;
}

export function validateName(name: string, kind: keyof typeof RULES): string {
  return RULES[kind].test(name) ? name : fail('InvalidCharacterError', `"${name}" is not a valid ${kind} name`);
}

/** https://www.w3.org/TR/xml/#NT-Name */
export function isXmlName(name: string): boolean {
  const start = String.raw`:A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c-\u200d\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\u{10000}-\u{effff}`;
  return new RegExp(String.raw`^[${start}][\u0300-\u036f${start}\-.0-9\xb7\u203f\u2040]*$`, 'u').test(name);
}

export function toNamespace(value: unknown): string | null {
  return toNullableString(value) || null;
}

export function qualify(prefix: string | null, localName: string): string {
  return prefix === null ? localName : `${prefix}:${localName}`;
}

/** https://dom.spec.whatwg.org/#validate-and-extract */
export function validateAndExtract(given: unknown, qualified: string, kind: 'element' | 'attribute'): Name {
  const namespace = toNamespace(given);
  const colon = qualified.indexOf(':');
  const prefix = colon < 0 ? null : validateName(qualified.slice(0, colon), 'prefix');
  const localName = validateName(qualified.slice(colon + 1), kind);
  const declares = qualified === 'xmlns' || prefix === 'xmlns';
  if (
    (prefix !== null && namespace === null) ||
    (prefix === 'xml' && namespace !== XML) ||
    declares !== (namespace === XMLNS)
  ) {
    fail('NamespaceError', `"${qualified}" cannot be in the namespace ${namespace}`);
  }
  return { namespace, prefix, localName };
}

const RESERVED =
  'annotation-xml color-profile font-face font-face-src font-face-uri font-face-format font-face-name missing-glyph';

/** https://html.spec.whatwg.org/#valid-custom-element-name */
export function isCustomName(name: string): boolean {
  return name.includes('-') && /^[a-z][^A-Z\0\t\n\f\r />]*$/.test(name) && !` ${RESERVED} `.includes(` ${name} `);
}
