/** https://w3c.github.io/DOM-Parsing/#xml-serialization */

import type { DocumentType } from '../../dom/character-data';
import type { Element } from '../../dom/element';
import { HTML, isXmlName, qualify, XML, XMLNS } from '../../dom/names';
import type { Node } from '../../dom/node';
import { ATTRIBUTES, FIRST, LOCAL_NAME, NAMESPACE, PREFIX, TYPE } from '../../dom/slots';
import {
  ATTRIBUTE_NODE,
  CDATA_SECTION_NODE,
  childrenOf,
  COMMENT_NODE,
  DOCUMENT_TYPE_NODE,
  isElement,
} from '../../dom/tree';
import { PROCESSING_INSTRUCTION_NODE, TEXT_NODE } from '../../dom/tree';
import { fail } from '../../idl/convert';
import { containerOf } from './contents';
import { VOID } from './serialize';

/** The namespace of each prefix in scope, the latest declared last. */
type Prefixes = Map<string, string | null>;

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#9;',
  '\n': '&#10;',
  '\r': '&#13;',
};
const escaped = (character: string): string => ESCAPES[character];
const quoted = (name: string, value: string | null): string =>
  ` ${name}="${(value ?? '').replace(/[&<>"\t\n\r]/g, escaped)}"`;

function prefixFor(prefixes: Prefixes, namespace: string | null, preferred: string | null): string | null {
  if (preferred !== null && prefixes.get(preferred) === namespace) return preferred;
  return [...prefixes].findLast(([, each]) => each === namespace && each !== null)?.[0] ?? null;
}

function bind(prefixes: Prefixes, prefix: string, namespace: string | null): void {
  prefixes.delete(prefix);
  prefixes.set(prefix, namespace);
}

function doctype({ name, publicId, systemId }: DocumentType): string {
  const external = publicId ? ` PUBLIC "${publicId}"` : systemId ? ' SYSTEM' : '';
  return `<!DOCTYPE ${name}${external}${systemId ? ` "${systemId}"` : ''}>`;
}

class Writer {
  private generated = 0;

  constructor(private readonly requireWellFormed: boolean) {}

  node(node: Node, namespace: string | null, prefixes: Prefixes): string {
    if (isElement(node)) return this.element(node, namespace, new Map(prefixes));
    const data = node.nodeValue!;
    switch (node[TYPE]) {
      case TEXT_NODE:
        return data.replace(/[&<>]/g, escaped);
      case CDATA_SECTION_NODE:
        return `<![CDATA[${data}]]>`;
      case COMMENT_NODE:
        return `<!--${data}-->`;
      case PROCESSING_INSTRUCTION_NODE:
        return `<?${node.nodeName} ${data}?>`;
      case DOCUMENT_TYPE_NODE:
        return doctype(node as DocumentType);
      case ATTRIBUTE_NODE:
        return '';
      default:
        return childrenOf(node)
          .map((child) => this.node(child, namespace, prefixes))
          .join('');
    }
  }

  private attributes(element: Element, prefixes: Prefixes, repeated: Set<string>): string {
    let text = '';
    for (const { namespace, prefix, localName, name, value } of element[ATTRIBUTES]) {
      if (repeated.has(name)) continue;
      let used = namespace === XMLNS || namespace === null ? prefix : prefixFor(prefixes, namespace, prefix);
      if (used === null && namespace !== null && namespace !== XMLNS) {
        used = prefix === null || prefixes.has(prefix) ? `ns${++this.generated}` : prefix;
        bind(prefixes, used, namespace);
        text += quoted(`xmlns:${used}`, namespace);
      }
      text += quoted(qualify(used, localName), value);
    }
    return text;
  }

  private element(element: Element, inherited: string | null, prefixes: Prefixes): string {
    const [namespace, localName] = [element[NAMESPACE], element[LOCAL_NAME]];
    if (this.requireWellFormed && (localName.includes(':') || !isXmlName(localName))) {
      fail('InvalidStateError', `"${localName}" cannot be written as XML`);
    }
    const [local, repeated] = [new Set<string>(), new Set<string>()];
    let localDefault: string | null | undefined;
    for (const each of element[ATTRIBUTES]) {
      if (each.namespace !== XMLNS) continue;
      if (each.prefix === null) localDefault = each.value || null;
      else if (each.value === XML || prefixes.get(each.localName) === each.value) repeated.add(each.name);
      else bind(prefixes, each.localName, each.value || null);
      if (each.prefix !== null && !repeated.has(each.name)) local.add(each.localName);
    }

    let prefix = namespace === inherited && namespace !== XML ? null : prefixFor(prefixes, namespace, element[PREFIX]);
    let declaration = '';
    if (prefix === null && namespace !== inherited && element[PREFIX] !== null) {
      prefix = local.has(element[PREFIX]) ? `ns${++this.generated}` : element[PREFIX];
      bind(prefixes, prefix, namespace);
      declaration = quoted(`xmlns:${prefix}`, namespace);
    } else if (prefix === null && (namespace === inherited || localDefault !== namespace)) {
      repeated.add('xmlns');
      if (namespace !== inherited) declaration = quoted('xmlns', namespace);
    }

    const name = qualify(prefix, localName);
    const start = `<${name}${declaration}${this.attributes(element, prefixes, repeated)}`;
    if (element[FIRST] === null && namespace !== HTML) return `${start}/>`;
    if (element[FIRST] === null && VOID.has(localName)) return `${start} />`;
    const inner = prefix === null ? namespace : localDefault === undefined ? inherited : localDefault;
    const children = childrenOf(containerOf(element)).map((child) => this.node(child, inner, prefixes));
    return `${start}>${children.join('')}</${name}>`;
  }
}

export function serializeXml(node: Node, requireWellFormed: boolean): string {
  return new Writer(requireWellFormed).node(node, null, new Map([['xml', XML]]));
}
