import type { ReactNode } from 'react';
import { currentMember } from '../lib/auth/member';
import { recipes } from '../lib/db/recipes';

export default async function Recipes(): Promise<ReactNode> {
  const member = await currentMember();
  return (
    <main>
      <h1>Recipes</h1>
      <p>{member ? `Welcome back, ${member}.` : 'Sign in to post a dish.'}</p>
      {recipes.map(({ dish, ingredients }) => (
        <p key={dish}>{`${dish}: ${ingredients.join(', ')}`}</p>
      ))}
    </main>
  );
}
