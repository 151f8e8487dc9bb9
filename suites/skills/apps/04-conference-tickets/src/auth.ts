export function signedInAs(): string {
  return sessionStorage.getItem('account') ?? 'guest';
}
