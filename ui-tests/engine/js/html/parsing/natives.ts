/** What the parsers on the Rust side give. */

export interface ParsedElement {
  /** Absent for HTML's, and empty for none. */
  namespace?: string;
  name: string;
  attributes: [name: string, value: string, namespace?: string][];
  children: ParsedNode[];
}

export type ParsedNode =
  | string
  | ParsedElement
  | { comment: string }
  | { target: string; data: string }
  | { doctype: [name: string, publicId: string, systemId: string] };

export interface Markup {
  quirks: boolean;
  nodes: ParsedNode[];
}

declare module '../../native' {
  interface Natives {
    /** JSON of `Markup`: a whole document when `context` is null, else the children of such an element. */
    parseHtml(html: string, context: [namespace: string, name: string] | null, scripting: boolean): string;
    /** JSON of `ParsedNode[]`, or of a string that says why the text is not well-formed. */
    parseXml(xml: string): string;
    runScript(source: string, url: string): void;
  }
}
