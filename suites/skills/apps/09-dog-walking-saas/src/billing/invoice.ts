/// <reference types="vite/client" />

export function invoice(walks: number): string {
  const cents = walks * Number(import.meta.env.VITE_CENTS_PER_WALK);
  return `${walks} walks this month: ${(cents / 100).toFixed(2)}`;
}
