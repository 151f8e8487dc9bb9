/** The test API's locators over Playwright's. A call that is missing here fails by its name. */

import type * as api from '@timetrial/test';
import type { Locator as Query } from 'playwright-core';
import type { Tab } from './tab.ts';

type Point = { x: number; y: number };
type Role = Parameters<Query['getByRole']>[0];

const DRAG_MOVES = 5;

export function includes(text: string, match: string | RegExp): boolean {
  const line = text.replace(/\s+/g, ' ').trim();
  return typeof match === 'string' ? line.includes(match) : match.test(line);
}

export class Scope implements Partial<api.Finders> {
  _tab: Tab;
  _query: () => Promise<Query>;

  constructor(tab: Tab, query: () => Promise<Query>) {
    [this._tab, this._query] = [tab, query];
  }

  /** A whole match wins over a part. */
  _within(find: (scope: Query, exact: boolean) => Query, exact = true): Locator {
    return new Locator(this._tab, async () => {
      const scope = await this._query();
      return find(scope, exact || (await find(scope, true).count()) > 0);
    });
  }
  getById(id: string): api.Locator {
    return this._within((scope) => scope.locator(`[id="${id}"]`)) as never;
  }
  getByTestId(id: string): api.Locator {
    return this._within((scope) => scope.getByTestId(id)) as never;
  }
  getByText(text: string | RegExp, { exact = false }: api.TextOptions = {}): api.Locator {
    return this._within((scope, exact) => scope.getByText(text, { exact }), exact) as never;
  }
  getByLabel(text: string | RegExp, { exact = false }: api.TextOptions = {}): api.Locator {
    return this._within((scope, exact) => scope.getByLabel(text, { exact }), exact) as never;
  }
  getByPlaceholder(text: string | RegExp, { exact = false }: api.TextOptions = {}): api.Locator {
    return this._within((scope, exact) => scope.getByPlaceholder(text, { exact }), exact) as never;
  }
  getByAltText(text: string | RegExp, { exact = false }: api.TextOptions = {}): api.Locator {
    return this._within((scope, exact) => scope.getByAltText(text, { exact }), exact) as never;
  }
  getByTitle(text: string | RegExp, { exact = false }: api.TextOptions = {}): api.Locator {
    return this._within((scope, exact) => scope.getByTitle(text, { exact }), exact) as never;
  }
  getByRole(role: string, { exact = false, ...options }: api.RoleOptions = {}): api.Locator {
    return this._within(
      (scope, exact) => scope.getByRole(role as Role, { ...(options as object), exact }),
      exact,
    ) as never;
  }
}

export async function click(tab: Tab, { x, y }: Point): Promise<void> {
  await tab.input(({ mouse }) => mouse.move(x, y));
  await tab.input(({ mouse }) => mouse.down());
  await tab.input(({ mouse }) => mouse.up());
}

class Locator extends Scope implements Partial<api.Locator> {
  async _until<T>(what: string, check: (query: Query) => Promise<T | false>): Promise<T> {
    return this._tab.retry(`${what}, of ${await this._query()}`, async () => {
      const query = await this._query();
      return (await query.count()) === 1 && check(query);
    });
  }
  async _expect(what: string, check: (query: Query) => Promise<boolean>): Promise<void> {
    await this._until(what, check);
  }
  _reach(): Promise<Point> {
    return this._until('it takes input', (query) =>
      query.evaluate((element) => {
        const [box] = element.getClientRects();
        const point = box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        return Boolean(point) && element.contains(document.elementFromPoint(point.x, point.y)) && point;
      }),
    );
  }
  async _evaluate(action: (element: HTMLElement) => void): Promise<void> {
    await this._tab.input(async () => (await this._query()).evaluate(action));
  }

  nth(index: number): api.Locator {
    return this._within((query) => query.nth(index)) as never;
  }
  first(): api.Locator {
    return this.nth(0);
  }
  last(): api.Locator {
    return this.nth(-1);
  }
  filter({ hasText, hasNotText }: api.FilterOptions): api.Locator {
    return this._within((query) => query.filter({ hasText, hasNotText })) as never;
  }
  async doubleClick(): Promise<void> {
    const { x, y } = await this._reach();
    await this._tab.input(({ mouse }) => mouse.dblclick(x, y));
  }
  async click(): Promise<void> {
    await click(this._tab, await this._reach());
  }
  async move(): Promise<void> {
    const { x, y } = await this._reach();
    await this._tab.input(({ mouse }) => mouse.move(x, y));
  }
  async scroll({ x, y }: Point): Promise<void> {
    await this.move();
    await this._tab.input(({ mouse }) => mouse.wheel(x, y));
  }
  /** Chromium's own fling is on the wall clock and has other physics, so the page follows the host's curve. */
  async fling({ y }: Point): Promise<void> {
    await (
      await this._query()
    ).evaluate((element, velocity) => {
      const [from, started] = [element.scrollTop, clock.now];
      requestAnimationFrame(function coast(now: number): void {
        const time = Math.min((now - started) / 1950, 1);
        element.scrollTop = Math.round(from + (velocity * 0.325 * Math.expm1(-6 * time)) / Math.expm1(-6));
        if (time < 1) requestAnimationFrame(coast);
      });
    }, y);
  }
  scrollIntoView(): Promise<void> {
    return this._evaluate((element) => element.scrollIntoView({ block: 'center' }));
  }
  async fill(value: string): Promise<void> {
    await this._reach();
    await this._evaluate((element) => (element.focus(), (element as HTMLInputElement).select()));
    await this._tab.input(({ keyboard }) => keyboard.insertText(value));
  }
  async selectOption(option: string): Promise<void> {
    await this._evaluate((element) => element.focus());
    await this._tab.input(async () => (await this._query()).selectOption(option, { force: true }));
  }
  async dragTo(target: api.Locator): Promise<void> {
    const [from, to] = [await this._reach(), await (target as unknown as Locator)._reach()];
    await this.move();
    await this._tab.input(({ mouse }) => mouse.down());
    for (let move = 1; move <= DRAG_MOVES; move++) {
      await this._tab.input(({ mouse }) =>
        mouse.move(from.x + ((to.x - from.x) * move) / DRAG_MOVES, from.y + ((to.y - from.y) * move) / DRAG_MOVES),
      );
    }
    await this._tab.input(({ mouse }) => mouse.up());
  }

  expectText(text: string | RegExp): Promise<void> {
    return this._expect(`it shows ${text}`, async (query) => includes(await query.innerText(), text));
  }
  expectValue(value: string): Promise<void> {
    return this._expect(`its value is ${value}`, async (query) => (await query.inputValue()) === value);
  }
  expectChecked(checked = true): Promise<void> {
    return this._expect(`checked is ${checked}`, async (query) => (await query.isChecked()) === checked);
  }
  expectFocused(): Promise<void> {
    return this._expect('it has the focus', (query) => query.evaluate((element) => element === document.activeElement));
  }
  expectEnabled(): Promise<void> {
    return this._expect('it is enabled', (query) => query.isEnabled());
  }
  expectDisabled(): Promise<void> {
    return this._expect('it is disabled', (query) => query.isDisabled());
  }
  async expectCount(count: number): Promise<void> {
    await this._tab.retry(`there are ${count} of ${await this._query()}`, async () => (await this.count()) === count);
  }
  expectVisible(): Promise<void> {
    return this._expect('it is visible', (query) => query.isVisible());
  }
  async expectInView(): Promise<void> {
    await this._reach();
  }
  async expectHidden(): Promise<void> {
    await this._tab.retry(
      `${await this._query()} is hidden`,
      async () => (await (await this._query()).filter({ visible: true }).count()) === 0,
    );
  }

  async count(): Promise<number> {
    return (await this._query()).count();
  }
  text(): Promise<string> {
    return this._until('it exists', (query) => query.innerText());
  }
  box(): Promise<api.Box> {
    return this._until('it exists', (query) => query.evaluate((element) => element.getBoundingClientRect().toJSON()));
  }
}
