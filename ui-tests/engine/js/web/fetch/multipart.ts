/** Form data as `multipart/form-data`: https://www.rfc-editor.org/rfc/rfc7578 */

import { binaryString, concat, decode, utf8 } from '../encoding';
import { Blob, bytesOf, File } from '../files/blob';
import { randomUUID } from '../repeatable';

export type Entry = [string, string | File];

const withCrlf = (text: string): string => text.replace(/\r\n|\r|\n/g, '\r\n');
const quote = (name: string): string => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

export function encodeMultipart(entries: Iterable<Entry>): { bytes: Uint8Array; type: string } {
  const boundary = `----TimetrialFormBoundary${randomUUID().slice(-12)}`;
  const chunks = [...entries].flatMap(([name, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(withCrlf(name))}`;
    if (!(value instanceof Blob)) return [utf8(`${head}\r\n\r\n${withCrlf(value)}\r\n`)];
    const type = value.type || 'application/octet-stream';
    const fileHead = `${head}; filename=${quote(value.name)}\r\nContent-Type: ${type}\r\n\r\n`;
    return [utf8(fileHead), bytesOf(value), utf8('\r\n')];
  });
  return { bytes: concat([...chunks, utf8(`--${boundary}--\r\n`)]), type: `multipart/form-data; boundary=${boundary}` };
}

function parameter(head: string, name: string): string | undefined {
  const found = new RegExp(`;\\s*${name}=(?:"([^"]*)"|([^;\\s]+))`, 'i').exec(head);
  return (found?.[1] ?? found?.[2])?.replace(/%(22|0D|0A)/g, decodeURIComponent);
}

function malformed(): never {
  throw new TypeError('the body is not valid multipart/form-data');
}

export function parseMultipart(bytes: Uint8Array, type: string): Entry[] {
  const delimiter = `--${parameter(type, 'boundary') ?? malformed()}`;
  // One character for each byte, so that positions in the text are positions in the bytes.
  const text = binaryString(bytes);
  const find = (what: string, from: number): number => {
    const at = text.indexOf(what, from);
    return at < 0 ? malformed() : at;
  };
  const entries: Entry[] = [];
  let start = find(delimiter, 0) + delimiter.length;
  while (!text.startsWith('--', start)) {
    const headEnd = find('\r\n\r\n', start);
    const end = find(`\r\n${delimiter}`, headEnd + 2);
    const head = decode(bytes.subarray(start, headEnd));
    const content = bytes.subarray(headEnd + 4, end);
    const filename = parameter(head, 'filename');
    const fileType = /^content-type:\s*(.*)$/im.exec(head)?.[1] ?? 'text/plain';
    const value = filename === undefined ? decode(content) : new File([content], filename, { type: fileType });
    entries.push([parameter(head, 'name') ?? malformed(), value]);
    start = end + 2 + delimiter.length;
  }
  return entries;
}
