/** https://drafts.csswg.org/cssom/#serialize-a-css-rule */

import { stripAndCollapse } from '../idl/strings';
import { printBlock, printDeclared, writtenIn } from './block';
import { printMedia } from './media';
import { isGroup, printKeys, printSelectors, readAddress, readImport, type Rule, sourceOf } from './model';
import { printIdentifier } from './namespace';
import { printRule } from './natives';

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

export function readNamespace({ head }: Rule): { prefix: string; uri: string } {
  const prefix = /^(?!url\()[^\s"']+/i.exec(head)?.[0] ?? '';
  return { prefix, uri: readAddress(head.slice(prefix.length).trim()).href };
}

export function keyframesName({ head }: Rule): string {
  return /^["']/.test(head) ? head.slice(1, -1) : head.replace(/\\(?![0-9a-f])/gi, '');
}

/** The selectors, or what follows the at-keyword. */
export function printHead(rule: Rule): string {
  const { kind, head } = rule;
  if (kind === 'style') return printSelectors(head, rule.sheet, rule.parent) ?? head;
  if (kind === 'keyframe') return printKeys(head)!;
  if (kind === 'media') return printMedia(head);
  if (kind === 'keyframes') {
    const name = keyframesName(rule);
    return /^(none|initial|inherit|unset|revert|default)$/i.test(name) ? quoted(name) : printIdentifier(name);
  }
  if (kind === 'namespace') {
    const { prefix, uri } = readNamespace(rule);
    return `${prefix} url(${quoted(uri)})`.trimStart();
  }
  if (kind !== 'import') return stripAndCollapse(head);
  const { href, layerName, supportsText, media } = readImport(rule);
  const layer = layerName !== null && (layerName ? `layer(${layerName})` : 'layer');
  const conditions = [layer, supportsText && `supports(${supportsText})`, printMedia(rule.imported?.media ?? media)];
  return [`url(${quoted(href)})`, ...conditions.filter(Boolean)].join(' ');
}

/** Whether a rule's block holds descriptors, and not properties. */
export const hasDescriptors = ({ kind }: Rule): boolean =>
  !['style', 'keyframe', 'declarations', 'page'].includes(kind);

export function printDescriptors(rule: Rule): string {
  const printed = printRule(sourceOf(rule));
  const block = printed?.slice(printed.indexOf('{') + 1, -1) ?? rule.block!;
  return printDeclared(writtenIn(block));
}

export function printWhole(rule: Rule): string {
  const { kind, block, children } = rule;
  if (kind === 'declarations') return printBlock(block!);
  const start = kind === 'style' || kind === 'keyframe' ? printHead(rule) : `@${kind} ${printHead(rule)}`.trimEnd();
  if (block === null) return `${start};`;
  const declarations = isGroup(rule) ? '' : hasDescriptors(rule) ? printDescriptors(rule) : printBlock(block);
  if (!isGroup(rule) && children.length === 0) return declarations ? `${start} { ${declarations} }` : `${start} { }`;
  const lines = [declarations, ...children.map(printWhole)].filter(Boolean).map((line) => `  ${line}\n`);
  return `${start} {${kind === 'keyframes' ? ' ' : ''}\n${lines.join('')}}`;
}
