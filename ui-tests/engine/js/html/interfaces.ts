/** Which interface each element has. Each is loaded when a page first needs it. */

import { Element } from '../dom/element';
import { HTML, isCustomName, MATHML, SVG } from '../dom/names';
import { type Interface, words } from '../idl/interface';
import { defineLazy, loadModule } from '../idl/lazy';
import { hasToken } from '../idl/strings';
import { svgInterface } from '../svg/interfaces';
import { HTMLElement } from './element';
import { plainInterface } from './elements/plain';

/** By module, the middle of each interface's name, with its tags where they are not that name in lower case. */
const MODULES: Record<string, string> = {
  'elements/anchor': 'Anchor=a Area',
  'elements/details': 'Details',
  'elements/dialog': 'Dialog',
  'elements/embedded': 'Canvas IFrame Object',
  'elements/image': 'Image=img',
  'elements/media': 'Audio Media= Video',
  'elements/metadata': 'Base Body FrameSet Title',
  'elements/script': 'Script',
  'elements/sheets': 'Link Style',
  'elements/table': 'Table TableCell=td,th TableRow=tr TableSection=thead,tbody,tfoot',
  'elements/template': 'Slot Template',
  'forms/button': 'Button',
  'forms/form': 'Form',
  'forms/gauges': 'Meter Progress',
  'forms/grouping': 'DataList FieldSet Label Legend Output',
  'forms/input': 'Input',
  'forms/select': 'OptGroup Option Select',
  'forms/textarea': 'TextArea',
  '': `BR Data Directory=dir Div DList=dl Embed Font Frame Head Heading=h1,h2,h3,h4,h5,h6 HR Html LI Map Marquee Menu Meta
    Mod=ins,del OList=ol Paragraph=p Param Picture Pre=pre,listing,xmp Quote=q,blockquote Source Span
    TableCaption=caption TableCol=col,colgroup Time Track UList=ul Unknown=`,
};

/** The elements that have no interface of their own. */
const GENERIC = `abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption figure
  footer header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp search
  section small strike strong sub summary sup tt u var wbr`;

type Load = () => Interface<Element>;

const byName = new Map<string, Load>();
const byTag = new Map<string, Load>();
const loaded = new Map<string, Interface<Element>>();

for (const [path, entries] of Object.entries(MODULES)) {
  for (const entry of words(entries)) {
    const [middle, tags = middle.toLowerCase()] = entry.split('=');
    const name = `HTML${middle}Element`;
    const load: Load = () =>
      path ? (loadModule(`html/${path}.ts`)[name] as Interface<Element>) : plainInterface(middle);
    byName.set(name, load);
    for (const tag of tags.split(',')) byTag.set(tag, load);
  }
}

function htmlInterface(localName: string): Interface<Element> {
  const load = byTag.get(localName);
  if (load) return load();
  return hasToken(GENERIC, localName) || isCustomName(localName) ? HTMLElement : plainInterface('Unknown');
}

export function interfaceFor(namespace: string | null, localName: string): Interface<Element> {
  if (namespace === SVG) return svgInterface(localName);
  if (namespace === MATHML) return loadModule('svg/element.ts').MathMLElement as Interface<Element>;
  if (namespace !== HTML) return Element;
  let type = loaded.get(localName);
  if (type === undefined) loaded.set(localName, (type = htmlInterface(localName)));
  return type;
}

export function exposeElementInterfaces(): void {
  byName.forEach((load, name) => defineLazy(globalThis, name, load));
}
