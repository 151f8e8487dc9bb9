export const rate = (): number => 0.2;

export class Ledger {
  total(): number {
    return 7;
  }
}
