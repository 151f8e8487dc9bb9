export function currentOwner(): string {
  return sessionStorage.getItem('owner') ?? 'guest';
}
