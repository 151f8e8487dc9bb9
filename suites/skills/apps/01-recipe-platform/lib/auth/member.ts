import { cookies } from 'next/headers';

/** The name that the visitor signed in with, if any. */
export async function currentMember(): Promise<string | undefined> {
  return (await cookies()).get('member')?.value;
}
