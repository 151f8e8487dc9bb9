import { rate } from './prices';

export const withTax = (net: number): number => net * (1 + rate());

let visits = 0;
export const visit = (): number => ++visits;
