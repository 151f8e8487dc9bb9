/** One app in one page of Chromium, on the virtual clock and with the host's fonts. */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestDefinition, Viewport } from '@timetrial/test';
import { type Browser, type CDPSession, chromium, type Page } from 'playwright-core';
import { installObserver } from '../observer.ts';
import { installClock } from './clock.ts';
import { serve, served } from './server.ts';

/** The host's origin. Chromium is led from it to the app's server, and finds no other host. */
const ORIGIN = 'http://localhost';
const RETRY_MS = 5000;

/** `embedded` is a folder of the fonts that the host has beside DejaVu. */
export async function launch(program: string, embedded: string, work: string): Promise<Browser> {
  const [fonts, config] = [join(import.meta.dirname, '../node_modules/dejavu-fonts-ttf/ttf'), join(work, 'fonts.conf')];
  const alias = (name: string, family: string): string =>
    `<alias binding="same"><family>${name}</family><prefer><family>${family}</family></prefer></alias>`;
  const otherwise = '<match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>';
  const families = {
    'DejaVu Sans': ['sans'],
    'DejaVu Sans Mono': ['monospace'],
    'Liberation Sans': ['Arial', 'Helvetica'],
    'Liberation Serif': ['Times New Roman', 'Times'],
    'Liberation Mono': ['Courier New', 'Courier'],
  };
  const aliases =
    Object.entries(families)
      .flatMap(([family, names]) => names.map((name) => alias(name, family)))
      .join('') + otherwise;
  // With hinting Chromium rounds each glyph's width to a whole pixel, which it does not do on macOS or a dense screen.
  const unhinted =
    '<match><edit name="hinting"><bool>false</bool></edit><edit name="hintstyle"><const>hintnone</const></edit></match>';
  writeFileSync(
    config,
    `<fontconfig><dir>${fonts}</dir><dir>${embedded}</dir><cachedir>${work}/fonts</cachedir>${aliases}${unhinted}</fontconfig>`,
  );
  const args = [
    '--enable-font-subpixel-positioning',
    '--font-render-hinting=none',
    '--disable-lcd-text',
    '--disable-smooth-scrolling',
    '--disable-gpu',
    `--host-resolver-rules=MAP localhost:80 127.0.0.1:${await serve()}, MAP * ~NOTFOUND`,
  ];
  return chromium.launch({ executablePath: program, args, env: { ...process.env, FONTCONFIG_FILE: config } });
}

export class Tab {
  page: Page;
  cdp: CDPSession;
  viewport = { width: 800, height: 600, scale: 1 };
  paused = false;
  requests: Promise<unknown>[] = [];

  constructor(page: Page, cdp: CDPSession) {
    [this.page, this.cdp] = [page, cdp];
  }

  async load(built: string, test: TestDefinition): Promise<void> {
    const { page, cdp } = this;
    served.folder = built;
    page.on('request', (request) => this.requests.push(request.response().then((response) => response?.finished())));
    await page.exposeFunction('answer', (method: string, url: string, body: string) => {
      const route = test.routes?.[`${method} ${url}`];
      return typeof route === 'function'
        ? route(
            Object.defineProperties(new Request('http://localhost', { method: 'POST', body }), {
              url: { value: url },
              method: { value: method },
            }),
          )
        : route;
    });
    await page.addInitScript(installClock);
    const fontFamilies = {
      standard: 'Liberation Serif',
      serif: 'Liberation Serif',
      sansSerif: 'DejaVu Sans',
      fixed: 'DejaVu Sans Mono',
    };
    await cdp.send('Page.enable');
    await cdp.send('Page.setFontFamilies', { fontFamilies });
    await this.resize(test.viewport ?? this.viewport);
    await page.goto(ORIGIN + (test.url ?? '/'));
    await cdp.send('Animation.setPlaybackRate', { playbackRate: 0 });
    await this.settle();
    await page.evaluate(installObserver);
  }

  async resize(viewport: Viewport): Promise<void> {
    const { width, height, scale } = Object.assign(this.viewport, viewport);
    await this.cdp.send('Emulation.setDeviceMetricsOverride', {
      width,
      height,
      deviceScaleFactor: scale,
      mobile: false,
    });
  }

  /** No time passes while a file loads. */
  async settle(): Promise<void> {
    let seen: number;
    do {
      seen = this.requests.length;
      await Promise.allSettled(this.requests);
      await this.page.evaluate(() => clock.settle());
    } while (seen < this.requests.length);
  }

  /** Sends real input, and lets the app answer it. */
  async input(send: (page: Page) => Promise<unknown>): Promise<void> {
    await send(this.page);
    await this.settle();
  }

  async wait(ms: number): Promise<void> {
    await this.page.evaluate(async (ms) => {
      for (const end = clock.now + ms; clock.now < end;) await clock.step(end);
    }, ms);
    await this.settle();
  }

  /** Moves the clock until `attempt` has a result. */
  async retry<T>(what: string, attempt: () => Promise<T | false>): Promise<T> {
    const limit = (await this.page.evaluate(() => clock.now)) + RETRY_MS;
    for (;;) {
      const result = await attempt();
      if (result !== false) return result;
      if (
        this.paused ||
        (await this.page.evaluate(async (limit) => (await clock.step(limit), clock.now >= limit), limit))
      )
        throw new Error(`in Chromium, this never came true: ${what}`);
      await this.settle();
    }
  }
}
