export function receipt(account: string, cents: number): string {
  return `Hello ${account},\n\nWe have received ${(cents / 100).toFixed(2)}. See you at the conference.`;
}
