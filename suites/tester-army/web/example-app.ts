// The steps that tests share, as a page object behind the `example` fixture.
import { expect, test as base, type App, type Screen } from 'e2e';

const ATTEMPTS = 3;

/** Acts until the result arrives: a lost tap or link gives no other signal. */
async function guarded(act: () => Promise<unknown>, arrived: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    await act();
    try {
      return await arrived();
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

class ExampleApp {
  constructor(
    private readonly app: App,
    private readonly screen: Screen,
  ) {}

  tapUntil(id: string, target: string): Promise<void> {
    return guarded(
      () => this.screen.getByTestId(id).tap(),
      () => expect(this.screen.getByTestId(target)).toBeVisible({ timeout: 4_000 }),
    );
  }

  openLinkUntil(link: string, target: string): Promise<void> {
    return guarded(
      () => this.app.open(link),
      () => expect(this.screen.getByTestId(target)).toBeVisible({ timeout: 6_000 }),
    );
  }

  /** Every test has a new browser context, so this is a fresh launch. */
  async launch(): Promise<void> {
    await this.app.open('/');
    await expect(this.screen.getByTestId('welcome-screen')).toBeVisible({ timeout: 30_000 });
  }

  async finishOnboarding(): Promise<void> {
    for (const title of ['Plan', 'Test']) {
      await guarded(
        () => this.screen.getByTestId('welcome-next').tap(),
        () => expect(this.screen.getByTestId('welcome-title')).toHaveText(title, { timeout: 4_000 }),
      );
    }
    await this.screen.getByTestId('welcome-get-started').tap();
    await expect(this.screen.getByTestId('sign-in-screen')).toBeVisible();
  }

  async openSignIn(): Promise<void> {
    await this.launch();
    await this.finishOnboarding();
  }

  async submit(email: string, password: string): Promise<void> {
    await this.screen.getByTestId('sign-in-email').fill(email);
    await this.screen.getByTestId('sign-in-password').fill(password);
    await this.screen.getByTestId('sign-in-submit').tap();
  }

  async signIn(email = 'ada@example.com'): Promise<void> {
    await this.openSignIn();
    await this.submit(email, 'password1');
    await expect(this.screen.getByTestId('todos-screen')).toBeVisible({ timeout: 15_000 });
  }
}

export const test = base.extend<{ example: ExampleApp }>({
  example: ({ app, screen }, use) => use(new ExampleApp(app, screen)),
});
