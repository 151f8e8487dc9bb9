import { isEven } from './even';

export function isOdd(number: number): boolean {
  return number !== 0 && isEven(number - 1);
}
