/** Runs a script, as it is, against Chromium. */

import { writeFileSync } from 'node:fs';
import { registerHooks } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as api from '@timetrial/test';
import type { Browser } from 'playwright-core';
import { type Step, watched } from '../observer.ts';
import { click, includes, Scope } from './locator.ts';
import { Tab } from './tab.ts';

registerHooks({
  resolve: (specifier, context, next) =>
    specifier === '@timetrial/test'
      ? { url: 'data:text/javascript,export const defineTest = (test) => test', shortCircuit: true }
      : next(specifier, context),
});

function uiOf(tab: Tab): api.Ui {
  async function press(chord: string): Promise<void> {
    const keys = chord.split('+');
    for (const key of keys) await tab.input(({ keyboard }) => keyboard.down(key));
    for (const key of keys.reverse()) await tab.input(({ keyboard }) => keyboard.up(key));
  }
  /** As in the host, text with an opacity of 0 does not show. */
  async function shows(text: string | RegExp): Promise<boolean> {
    if (!includes(await tab.page.innerText('body'), text)) return false;
    return tab.page.getByText(text).evaluateAll((all) => {
      const rendered = all.filter((element) => element.checkVisibility());
      return rendered.length === 0 || rendered.some((element) => element.checkVisibility({ opacityProperty: true }));
    });
  }
  async function expectText(text: string | RegExp, wanted: boolean): Promise<void> {
    await tab.retry(`the page ${wanted ? 'shows' : 'lacks'} ${text}`, async () => (await shows(text)) === wanted);
  }
  const calls: Partial<api.Ui> = {
    at: (x, y) =>
      ({ click: () => click(tab, { x, y }), move: () => tab.input(({ mouse }) => mouse.move(x, y)) }) as api.Locator,
    keyboard: {
      press,
      async type(text) {
        for (const character of text) await press(character);
      },
    },
    window: () =>
      ({
        info: async () => ({ ...tab.viewport }),
        resize: (viewport) => tab.input(() => tab.resize(viewport)),
      }) as api.TestWindow,
    goBack: () => tab.input((page) => page.goBack()),
    goForward: () => tab.input((page) => page.goForward()),
    url: async () => tab.page.url(),
    setColorScheme: (colorScheme) => tab.input((page) => page.emulateMedia({ colorScheme })),
    expectPerformance: async () => {},
    wait: (ms) => tab.wait(ms),
    sleep: (ms) => sleep(ms),
    pause: async () => void (tab.paused = true),
    resume: async () => void (tab.paused = false),
    expectText: (text) => expectText(text, true),
    expectNoText: (text) => expectText(text, false),
  };
  return Object.assign(new Scope(tab, async () => tab.page.locator('html')), calls) as api.Ui;
}

export async function runInChromium(browser: Browser, built: string, script: string, out: string): Promise<Step[]> {
  const test: api.TestDefinition = (await import(script)).default;
  const { locale = 'en-US', timeZone = 'UTC', colorScheme = 'light' } = test;
  const page = await browser.newPage({ viewport: null, locale, timezoneId: timeZone, colorScheme });
  const [tab, steps, errors] = [new Tab(page, await page.context().newCDPSession(page)), [] as Step[], [] as Error[]];
  page.on('pageerror', (error) => errors.push(error));
  /** Takes a picture where the script does, and after each step that has changed the text. */
  async function observe(name: string): Promise<void> {
    const step: Step = { name, ...(await page.evaluate(() => globalThis.observe())) };
    const isNew = step.text.length > 1 && String(step.text) !== String(steps.at(-1)?.text);
    if (isNew || /screenshot$/i.test(name)) {
      step.picture = `step-${steps.length + 1}.png`;
      writeFileSync(join(out, step.picture), (await tab.cdp.send('Page.captureScreenshot')).data, 'base64');
    }
    steps.push(step);
  }
  try {
    await tab.load(built, test);
    await test.run(watched(uiOf(tab), observe));
  } finally {
    await page.close();
  }
  if (errors.length > 0) throw errors[0];
  return steps;
}
