// The steps that tests share, as a page object behind the `example` fixture.
import { expect, test as base, type App, type Screen } from 'e2e';

class ExampleApp {
  constructor(
    private readonly app: App,
    private readonly screen: Screen,
  ) {}

  /** Every test has a new browser context, so this is a fresh launch. */
  async launch(): Promise<void> {
    await this.app.open('/');
    await expect(this.screen.getByTestId('welcome-screen')).toBeVisible({ timeout: 30_000 });
  }

  async finishOnboarding(): Promise<void> {
    for (const title of ['Plan', 'Test']) {
      await this.screen.getByTestId('welcome-next').tap();
      await expect(this.screen.getByTestId('welcome-title')).toHaveText(title);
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
