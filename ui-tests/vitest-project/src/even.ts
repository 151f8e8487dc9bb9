import { isOdd } from './odd';

export function isEven(number: number): boolean {
  return number === 0 || isOdd(number - 1);
}
