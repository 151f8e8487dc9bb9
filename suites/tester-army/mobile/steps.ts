// The steps that tester.army's iOS and Android specs share.
import type { Device } from '@e2e-dev/mobile';
import { expect, type Locator, type Screen, type TestFixtures } from 'e2e';

type Fixtures = Pick<TestFixtures, 'app' | 'screen'>;

/** Acts up to three times, until `result` shows. The assertion that follows reports a last miss. */
async function guarded(act: () => Promise<void>, result: Locator, timeout: number): Promise<void> {
  for (let attempt = 1; attempt <= 3; attempt++) {
    await act();
    const shown = await result.waitFor({ timeout }).then(
      () => true,
      () => false,
    );
    if (shown) return;
  }
}

export function tapUntil(control: Locator, result: Locator): Promise<void> {
  return guarded(() => control.tap(), result, 4_000);
}

export function followLink(device: Device, path: string, result: Locator): Promise<void> {
  return guarded(() => device.openLink(`${process.env.BENCH_SCHEME}://${path}`), result, 6_000);
}

export async function launch({ app, screen }: Fixtures): Promise<void> {
  await app.open();
  await expect(screen.getByTestId('welcome-screen')).toBeVisible({ timeout: 30_000 });
}

export async function leaveWelcome(screen: Screen): Promise<void> {
  const title = screen.getByTestId('welcome-title');
  for (const page of ['Plan', 'Test']) {
    await tapUntil(screen.getByTestId('welcome-next'), title.filter({ hasText: page }));
    await expect(title).toHaveText(page);
  }
  await screen.getByTestId('welcome-get-started').tap();
  await expect(screen.getByTestId('sign-in-screen')).toBeVisible();
}

export async function openSignIn(fixtures: Fixtures): Promise<void> {
  await launch(fixtures);
  await leaveWelcome(fixtures.screen);
}

export async function submit(screen: Screen, email: string, password: string): Promise<void> {
  await screen.getByTestId('sign-in-email').fill(email);
  await screen.getByTestId('sign-in-password').fill(password);
  await screen.getByTestId('sign-in-submit').tap();
}

export async function signIn(fixtures: Fixtures, email = 'ada@example.com'): Promise<void> {
  await openSignIn(fixtures);
  await submit(fixtures.screen, email, 'password1');
  await expect(fixtures.screen.getByTestId('todos-screen')).toBeVisible({ timeout: 15_000 });
}
