/** `garden.example.com` is the blog `garden`. */
export function tenantOf(host: string): string {
  return /^([a-z][a-z0-9-]*)\./.exec(host)?.[1] ?? 'news';
}
