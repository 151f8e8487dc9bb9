// The steps that the warden specs share.
import { expect, type TestFixtures } from '@delacour/warden-e2e';

/** Each spec launches the app itself, so that the launch waits for the first screen. */
export const settings = { launch: 'none', systemAlerts: 'dismiss' } as const;

export async function launch({ app, screen }: TestFixtures): Promise<void> {
  await app.open({ wait: { until: screen.getByTestId('welcome-screen'), timeout: 30_000 } });
}

/** By default `until` allows 4 s for the result and three taps, which is the suite's guarded tap. */
async function next({ screen }: TestFixtures, page: string): Promise<void> {
  const title = screen.getByTestId('welcome-title');
  await screen.getByTestId('welcome-next').tap({ until: title.filter({ hasText: page }) });
  await expect(title).toHaveText(page);
}

export async function leaveWelcome(fixtures: TestFixtures): Promise<void> {
  await next(fixtures, 'Plan');
  await next(fixtures, 'Test');
  await fixtures.screen.getByTestId('welcome-get-started').tap();
  await expect(fixtures.screen.getByTestId('sign-in-screen')).toBeVisible();
}

export async function openSignIn(fixtures: TestFixtures): Promise<void> {
  await launch(fixtures);
  await leaveWelcome(fixtures);
}

export async function submit({ screen }: TestFixtures, email: string, password: string): Promise<void> {
  await screen.getByTestId('sign-in-email').fill(email);
  await screen.getByTestId('sign-in-password').fill(password);
  await screen.getByTestId('sign-in-submit').tap();
}

export async function signIn(fixtures: TestFixtures, email = 'ada@example.com'): Promise<void> {
  await openSignIn(fixtures);
  await submit(fixtures, email, 'password1');
  await expect(fixtures.screen.getByTestId('todos-screen')).toBeVisible({ timeout: 15_000 });
}

/** Opens one of the app's links, up to three times, until the element with this test id shows. */
export async function followLink({ device, screen }: TestFixtures, path: string, testId: string): Promise<void> {
  const until = screen.getByTestId(testId);
  for (let attempt = 1; attempt <= 3; attempt++) {
    await device.openLink(`${process.env.BENCH_SCHEME}://${path}`, { until, waitMs: 6_000 });
    if (await until.isVisible()) return;
  }
}
