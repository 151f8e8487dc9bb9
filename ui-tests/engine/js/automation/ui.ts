/** The `ui` object that a script's `run` is given. */

import type * as api from '../../types/test';
import { setViewport } from '../css/media';
import { current } from '../dom/current';
import { keyNamed } from '../input/keys';
import { flushLayout } from '../layout/flush';
import { advanceTo, settle } from '../loop/frames';
import { clock } from '../loop/tasks';
import { accessibilityTree } from './accessibility';
import { duration, fields, numberIn, show, text, viewport } from './arguments';
import { press, tap } from './gestures';
import { Locator, Scope } from './locator';
import { matcher, type Query, showsText, type TextMatch, visibleTexts } from './queries';
import { recorder } from './recorder';
import { addRoute, addSocketRoute, setDialogHandler } from './routes';
import { act, checkApp, NotYet, observe, retry, session } from './steps';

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
    info: () => use('windowInfo', () => ({ ...current.viewport })),
    resize: (size) =>
      use('resize', () => {
        setViewport(viewport(size, current.viewport.scale));
        recorder.resizeSurface();
        settle();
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
    const test = matcher(match);
    const complaint = (): string =>
      wanted
        ? `the text is not visible; the visible texts are ${visibleTexts(current.document.body)}`
        : 'the text is visible';
    retry(() => (showsText(current.document.body, test) === wanted ? undefined : new NotYet(complaint)));
  });
}

export class Ui extends Scope implements api.Ui {
  keyboard: api.Keyboard = {
    press: (key) => act(`key ${String(key)}`, () => press(text('the key', key))),
    type: (typed) =>
      act('type', () => {
        for (const character of text('the text', typed)) tap(keyNamed(character === '\n' ? 'Enter' : character)!);
      }),
  };

  _within(label: string, query: Query): Locator {
    return new Locator(label, () => query(current.document));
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

  wait(ms: number): Promise<void> {
    return act(`wait ${String(ms)}`, () => advanceTo(clock.now + duration(ms), checkApp));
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
      flushLayout();
      recorder.screenshot(text('the name', name));
    });
  }
  expectScreenshot(name: string, tolerance: api.Tolerance = {}): Promise<void> {
    return observe(`expectScreenshot ${String(name)}`, () => {
      const { threshold = 0, maxDifferentPixels = 0 } = fields('the tolerance', tolerance, [
        'threshold',
        'maxDifferentPixels',
      ]);
      flushLayout();
      recorder.compareScreenshot(
        text('the name', name),
        numberIn('threshold', threshold, 0, 255),
        numberIn('maxDifferentPixels', maxDifferentPixels, 0),
      );
    });
  }
  expectAccessibilityTree(name: string): Promise<void> {
    return observe(`expectAccessibilityTree ${String(name)}`, () =>
      recorder.compareSnapshot(text('the name', name), accessibilityTree(current.document.body).toWellFormed()),
    );
  }
}
