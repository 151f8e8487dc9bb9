// What the tests do to the app. Each action and assertion is a `test.step`, since the JSON report times no others.
import { expect, test, type Page } from '@playwright/test';

export class ExampleApp {
  constructor(private readonly page: Page) {}

  tap(id: string): Promise<void> {
    return test.step(`tap ${id}`, () => this.page.getByTestId(id).click());
  }

  fill(id: string, text: string): Promise<void> {
    return test.step(`fill ${id}`, () => this.page.getByTestId(id).fill(text));
  }

  expectVisible(id: string, timeout?: number): Promise<void> {
    return test.step(`expect ${id} visible`, () => expect(this.page.getByTestId(id)).toBeVisible({ timeout }));
  }

  expectHidden(id: string): Promise<void> {
    return test.step(`expect ${id} hidden`, () => expect(this.page.getByTestId(id)).toBeHidden());
  }

  expectText(id: string, text: string): Promise<void> {
    return test.step(`expect ${id} "${text}"`, () => expect(this.page.getByTestId(id)).toHaveText(text));
  }

  open(path: string): Promise<unknown> {
    return test.step(`open ${path}`, () => this.page.goto(path));
  }

  /** Every test has a new browser context, so this is a fresh launch. */
  async launch(): Promise<void> {
    await this.open('/');
    await this.expectVisible('welcome-screen', 30_000);
  }

  async finishOnboarding(): Promise<void> {
    for (const title of ['Plan', 'Test']) {
      await this.tap('welcome-next');
      await this.expectText('welcome-title', title);
    }
    await this.tap('welcome-get-started');
    await this.expectVisible('sign-in-screen');
  }

  async openSignIn(): Promise<void> {
    await this.launch();
    await this.finishOnboarding();
  }

  async submit(email: string, password: string): Promise<void> {
    await this.fill('sign-in-email', email);
    await this.fill('sign-in-password', password);
    await this.tap('sign-in-submit');
  }

  async signIn(email = 'ada@example.com'): Promise<void> {
    await this.openSignIn();
    await this.submit(email, 'password1');
    await this.expectVisible('todos-screen', 15_000);
  }
}
