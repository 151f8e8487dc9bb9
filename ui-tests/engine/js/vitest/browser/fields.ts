import { insertText } from '../../input/editing';
export function fill(e: any, text: string): void {
  e.select();
  insertText(e, text);
}
export function pickOptions(s: any, o: any): void {
  s._pick(o);
}
export function chooseFiles(s: any, o: any): void {
  throw new Error('no' + s + o);
}
