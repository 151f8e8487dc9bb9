const TICKET_CENTS = 24_000;

/** Five tickets or more cost a tenth less. */
export function totalCents(tickets: number): number {
  return Math.round(tickets * TICKET_CENTS * (tickets >= 5 ? 0.9 : 1));
}
