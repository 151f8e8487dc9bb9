/** The test API as ordinary calls of Playwright's, on the real clock, so that one script runs on both sides. */

import { join } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import type * as api from '@timetrial/test';

/** A script that calls anything else must fail, and not do less work here. */
function only<T extends object>(calls: Partial<T>): T {
  return new Proxy(calls, {
    get(target, name): unknown {
      if (name in target || name === 'then') return Reflect.get(target, name);
      throw new Error(`benches/ui/flow/ui.ts has no Playwright call for ${String(name)}`);
    },
  }) as T;
}

function finders(scope: Page | Locator): Partial<api.Finders> {
  return {
    getById: (id) => locator(scope.locator(`id=${id}`)),
    getByTestId: (id) => locator(scope.getByTestId(id)),
    getByText: (text, options) => locator(scope.getByText(text, options)),
    getByRole: (role, options) => locator(scope.getByRole(role as 'button', options as { name?: string })),
  };
}

function locator(found: Locator): api.Locator {
  return only<api.Locator>({
    ...finders(found),
    nth: (index) => locator(found.nth(index)),
    click: (options) => found.click(options),
    doubleClick: (options) => found.dblclick(options),
    move: () => found.hover(),
    scrollIntoView: () => found.scrollIntoViewIfNeeded(),
    fill: (value) => found.fill(value),
    selectOption: async (option) => void (await found.selectOption(option)),
    expectText: (text) => expect(found).toContainText(text),
    expectValue: (value) => expect(found).toHaveValue(value),
    expectChecked: (checked) => expect(found).toBeChecked({ checked }),
    expectFocused: () => expect(found).toBeFocused(),
    expectVisible: () => expect(found).toBeVisible(),
    expectInView: () => expect(found).toBeInViewport(),
    expectHidden: () => expect(found).toBeHidden(),
    count: () => found.count(),
    text: () => found.innerText(),
  });
}

export function uiOf(page: Page, pictures: string): api.Ui {
  const screenshot = async (name: string): Promise<void> =>
    void (await page.screenshot({ path: join(pictures, name) }));
  return only<api.Ui>({
    ...finders(page),
    keyboard: page.keyboard,
    wait: (ms) => page.waitForTimeout(ms),
    expectText: (text) => expect(page.locator('body')).toContainText(text, { useInnerText: true }),
    expectNoText: (text) => expect(page.locator('body')).not.toContainText(text, { useInnerText: true }),
    screenshot,
    // The stored picture is the host's own.
    expectScreenshot: screenshot,
  });
}

/** Takes routes that are fixed replies. */
export async function addRoutes(page: Page, routes: Record<string, api.Route>): Promise<void> {
  for (const [pattern, reply] of Object.entries(routes)) {
    if (typeof reply === 'function') throw new Error(`the route ${pattern} is a function, and only replies are taken`);
    const [address, method] = pattern.split(' ').reverse();
    const literal = (text: string): string => text.replace(/[^\w]/g, '\\$&');
    const start = address.startsWith('/') ? '^http://[^/]+' : '^';
    await page.route(new RegExp(`${start}${address.split('*').map(literal).join('.*')}(\\?.*)?$`), (route) =>
      method && method !== route.request().method()
        ? route.fallback()
        : route.fulfill({ ...reply, body: reply.body as string | undefined }),
    );
  }
}
