/** The `ui` object that a script's `run` is given. */

import type * as api from '../../types/test';
import { tab } from '../web/tab';
import { parseUrl } from '../web/url';
import { duration, fields, isRegExp, numberIn, show, text, valueMatcher, viewport } from './arguments';
import { Scope, type Search } from './finders';
import { Locator } from './locator';
import { followNavigation, now, type Page, page, stepUntil } from './pages';
import type { TextMatch } from './queries';
import { recorder } from './recorder';
import { addRoute, addSocketRoute, setDialogHandler } from './routes';
import { setColorScheme } from './settings';
import { act, NotYet, observe, retry, session } from './steps';

type Summary = { count: number; budgetMs: number; p95Ms: number; maxMs: number; overBudget: number };

function checkBudget(budget: unknown): void {
  const limits = fields('the budget', budget, ['p95FrameTimeMsBelow', 'maxFrameTimeMsBelow', 'framesOverBudgetAtMost']);
  const limit = (key: keyof typeof limits): number =>
    limits[key] === undefined ? Infinity : numberIn(key, limits[key], 0);
  const { count, budgetMs, p95Ms, maxMs, overBudget } = JSON.parse(recorder.frameSummary()) as Summary;
  if (count === 0) throw new Error('there has been no frame');
  const [p95, max, over] = [
    limit('p95FrameTimeMsBelow'),
    limit('maxFrameTimeMsBelow'),
    limit('framesOverBudgetAtMost'),
  ];
  const faults = [
    p95Ms >= p95 && `the p95 frame time is ${p95Ms.toFixed(2)} ms, not below ${p95} ms`,
    maxMs >= max && `the slowest frame took ${maxMs.toFixed(2)} ms, not below ${max} ms`,
    overBudget > over &&
      `${overBudget} of ${count} frames are over the ${budgetMs} ms budget, and at most ${over} may be`,
  ].filter(Boolean);
  if (faults.length > 0) throw new Error(faults.join('; '));
}

function windowNamed(key: string): api.TestWindow {
  const use = <T>(method: string, work: () => T): Promise<T> =>
    act(`${method} ${String(key)}`, () => {
      if (key !== 'main') throw new Error(`there is no window ${show(key)}; the only one is "main"`);
      return work();
    });
  return {
    info: () => use('windowInfo', () => ({ ...page().current.viewport })),
    resize: (size) =>
      use('resize', () => {
        page().setViewport(viewport(size, page().current.viewport.scale));
        recorder.resizeSurface();
        page().settle();
        recorder.render();
      }),
    move: () =>
      use('moveWindow', () => {
        throw new Error('moving a window is unsupported in a windowless test');
      }),
  };
}

function expectPageText(name: string, match: TextMatch, wanted: boolean): Promise<void> {
  return observe(`${name} ${String(match)}`, () => {
    const body = () => page().current.document.body;
    const complaint = (): string =>
      wanted ? `the text is not visible; ${page().describeTexts(body())}` : 'the text is visible';
    const failure = new NotYet(complaint, wanted ? 'missing' : 'unmet');
    retry(() => (page().showsText(body(), match) === wanted ? undefined : failure));
  });
}

function wait(ms: number): void {
  const until = now() + ms;
  while (now() < until) stepUntil(until);
  page().advanceTo(page().clock.now);
}

function resolveUrl(url: string): string {
  const href = parseUrl(text('the URL', url), page().current.href)?.href;
  if (href === undefined) throw new TypeError(`${show(url)} is not a valid URL`);
  return href;
}

function navigate(name: string, ask: (history: ReturnType<Page['loadHistory']>) => void): Promise<void> {
  return act(name, () => {
    if (!tab.load) throw new Error('only a test script can load another page');
    ask(page().loadHistory());
    if (!followNavigation()) page().settle();
  });
}

export class Ui extends Scope implements api.Ui {
  keyboard: api.Keyboard = {
    press: (key) => act(`key ${String(key)}`, () => page().press(text('the key', key))),
    type: (typed) =>
      act('type', () => {
        for (const character of text('the text', typed))
          page().tap(page().keyNamed(character === '\n' ? 'Enter' : character)!);
      }),
  };

  _within(search: Search): Locator {
    return Locator.of(search);
  }
  at(x: number, y: number): Locator {
    return Locator.at({ x: numberIn('x', x), y: numberIn('y', y) });
  }
  window(key: string): api.TestWindow {
    return windowNamed(key);
  }
  route(pattern: string, route: api.Route): void {
    addRoute(pattern, route);
  }
  routeWebSocket(pattern: string, handler: api.WebSocketHandler): void {
    addSocketRoute(pattern, handler);
  }
  onDialog(handler: api.DialogHandler): void {
    setDialogHandler(handler);
  }

  goto(url: string): Promise<void> {
    return navigate(`goto ${String(url)}`, (history) => {
      const href = resolveUrl(url);
      if (!history.isPage(href)) throw new Error(`${href} is no page of the app, and this host has no network`);
      history.navigate(href, false);
    });
  }
  reload(): Promise<void> {
    return navigate('reload', ({ location }) => location.reload());
  }
  goBack(): Promise<void> {
    return navigate('goBack', ({ history }) => history.back());
  }
  goForward(): Promise<void> {
    return navigate('goForward', ({ history }) => history.forward());
  }
  url(): Promise<string> {
    return observe('url', () => page().current.href);
  }
  expectUrl(match: TextMatch): Promise<void> {
    return observe(`expectUrl ${String(match)}`, () => {
      const test = valueMatcher('the URL', isRegExp(match) ? match : resolveUrl(match));
      retry(() => (test(page().current.href) ? undefined : new NotYet(() => `the URL is ${page().current.href}`)));
    });
  }
  setColorScheme(scheme: api.ColorScheme): Promise<void> {
    return act(`setColorScheme ${String(scheme)}`, () => {
      setColorScheme(scheme);
      page().setViewport(page().current.viewport);
      page().settle();
    });
  }

  wait(ms: number): Promise<void> {
    return act(`wait ${String(ms)}`, () => wait(duration(ms)));
  }
  sleep(ms: number): Promise<void> {
    return observe(`sleep ${String(ms)}`, () => recorder.sleep(duration(ms)));
  }
  pause(): Promise<void> {
    return observe('pause', () => void (session.paused = true));
  }
  resume(): Promise<void> {
    return observe('resume', () => void (session.paused = false));
  }

  expectText(match: TextMatch): Promise<void> {
    return expectPageText('expectText', match, true);
  }
  expectNoText(match: TextMatch): Promise<void> {
    return expectPageText('expectNoText', match, false);
  }
  expectPerformance(budget: api.PerformanceBudget): Promise<void> {
    return observe('performance', () => checkBudget(budget));
  }
  screenshot(name: string): Promise<void> {
    return observe(`screenshot ${String(name)}`, () => {
      page().flushLayout();
      recorder.screenshot(text('the name', name));
    });
  }
  expectScreenshot(name: string, tolerance: api.Tolerance = {}): Promise<void> {
    return observe(`expectScreenshot ${String(name)}`, () => {
      const { threshold = 0, maxDifferentPixels = 0 } = fields('the tolerance', tolerance, [
        'threshold',
        'maxDifferentPixels',
      ]);
      page().flushLayout();
      recorder.compareScreenshot(
        text('the name', name),
        numberIn('threshold', threshold, 0, 255),
        numberIn('maxDifferentPixels', maxDifferentPixels, 0),
      );
    });
  }
  expectAccessibilityTree(name: string): Promise<void> {
    return observe(`expectAccessibilityTree ${String(name)}`, () =>
      recorder.compareSnapshot(text('the name', name), page().accessibilityTree().toWellFormed()),
    );
  }
}
