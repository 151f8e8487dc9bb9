/** The days on which an owner has booked a walk. */
export function bookings(owner: string): string[] {
  return JSON.parse(localStorage.getItem(`walks:${owner}`) ?? '[]');
}
