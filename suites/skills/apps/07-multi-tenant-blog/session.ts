/** Cookie values that a sign-in has handed out, with the blog that each may edit. */
export const sessions = new Map<string, string>();

export function mayEdit(cookie: string | undefined, tenant: string): boolean {
  return cookie !== undefined && sessions.get(cookie) === tenant;
}
