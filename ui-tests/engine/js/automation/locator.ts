/** Locators: lazy references to an element or a point, and everything that a script can do with one. */

import type * as api from '../../types/test';
import type { Element } from '../dom/element';
import type { Node } from '../dom/node';
import type { Vector } from '../view/scroll';
import { fields, listed, numberIn, oneOf, show, text, valueMatcher } from './arguments';
import { Scope, type Search } from './finders';
import { page, scriptFile } from './pages';
import type { TextMatch } from './queries';
import { disablerOf, isChecked } from './states';
import { act, NotYet, observe, pageVersion, retry } from './steps';

const visibleTexts = (): string => page().describeTexts(page().current.document.body);

function toLocator(name: string, value: unknown): Locator {
  if (!(value instanceof Locator)) throw new TypeError(`${name} needs a locator`);
  return value;
}

function vector(value: unknown, keys: string[] = []): Vector {
  const { x, y } = fields('the movement', value, ['x', 'y', ...keys]);
  return { x: numberIn('x', x), y: numberIn('y', y) };
}

export class Locator extends Scope implements api.Locator {
  _label: string;
  /** The matches, when the search starts at `root` in place of the document. */
  _from: (root: Node) => Element[];
  /** What is there, for when nothing matches. */
  _alternatives: () => string;
  /** Set for a locator of a point, whose input goes to whatever is there. */
  _point?: Vector;

  constructor(label: string, from: (root: Node) => Element[], alternatives = visibleTexts) {
    super();
    this._label = label;
    this._from = from;
    this._alternatives = alternatives;
  }
  static of({ label, find, alternatives }: Search): Locator {
    return new Locator(label, find, alternatives && (() => alternatives([page().current.document])));
  }
  static at(point: Vector): Locator {
    const find = (): Element[] => {
      const { width, height } = page().current.viewport;
      return point.x >= 0 && point.y >= 0 && point.x < width && point.y < height ? [page().receiverAt(point)] : [];
    };
    return Object.assign(new Locator(`${point.x},${point.y}`, find), { _point: point });
  }

  _all(): Element[] {
    return this._from(page().current.document);
  }
  _within({ label, find, alternatives }: Search): Locator {
    const explain = (): string => {
      const scopes = this._all();
      if (scopes.length === 0) return `nor does ${this._label}; ${this._alternatives()}`;
      return alternatives?.(scopes) ?? visibleTexts();
    };
    return new Locator(
      `${this._label} > ${label}`,
      (root) => [...new Set(this._from(root).flatMap((scope) => find(scope)))],
      explain,
    );
  }
  _narrowed(label: string, narrow: (all: Element[]) => Element[]): Locator {
    return new Locator(`${this._label} ${label}`, (root) => narrow(this._from(root)), this._alternatives);
  }
  /** Retries until there is one element, and `check` has a result for it. */
  _until<T>(check: (element: Element) => T | NotYet): T {
    let found: Element[] = [];
    let foundIn: string | undefined;
    return retry(() => {
      // The one match stays the match while the page is the same, though it may move.
      if (found.length !== 1 || this._point || foundIn !== pageVersion() || !page().layoutState.animating) {
        found = this._all();
        foundIn = pageVersion();
      }
      if (found.length === 1) return check(found[0]);
      const { width, height } = page().current.viewport;
      if (this._point) return new NotYet(() => `the point is outside the ${width}x${height} viewport`);
      if (found.length === 0) return new NotYet(() => `no element matches; ${this._alternatives()}`, 'missing');
      const many = (): string =>
        `${found.length} elements match: ${listed(found.map(page().describeElement))}; choose one with nth()`;
      return new NotYet(many, 'missing');
    });
  }
  _reach(needsEnabled: boolean): { element: Element; point: Vector } {
    return this._until((element) => {
      const point = this._point ?? page().pointOn(element, needsEnabled);
      return point instanceof NotYet ? point : { element, point };
    });
  }
  _expect(name: string, passes: (element: Element) => boolean, complaint: (element: Element) => string): Promise<void> {
    const check = (element: Element): NotYet | undefined =>
      passes(element) ? undefined : new NotYet(() => `${page().describeElement(element)} ${complaint(element)}`);
    return observe(`${name} ${this._label}`, () => this._until(check));
  }
  _click(name: string, options: api.ClickOptions, count: number): Promise<void> {
    return act(`${name} ${this._label}`, () => {
      const { button = 'left', modifiers = [] } = fields('the options', options, ['button', 'modifiers']);
      const which = oneOf('button', button, ['left', 'right', 'middle'] as const);
      const { point } = this._reach(true);
      page().holding(modifiers, () => page().click(point, which, count));
    });
  }

  nth(index: number): Locator {
    return this._narrowed(`#${numberIn('the index', index)}`, (all) =>
      all.slice(index).slice(0, index < -all.length ? 0 : 1),
    );
  }
  first(): Locator {
    return this.nth(0);
  }
  last(): Locator {
    return this.nth(-1);
  }
  filter(options: api.FilterOptions): Locator {
    fields('the filter', options, ['hasText', 'hasNotText', 'has', 'hasNot', 'visible']);
    const { hasText, hasNotText, visible } = options;
    const [has, hasNot] = [options.has, options.hasNot].map((inner) => inner && toLocator('filter', inner));
    const keeps = (element: Element): boolean =>
      (hasText === undefined || page().hasText(element, hasText)) &&
      (hasNotText === undefined || !page().hasText(element, hasNotText)) &&
      (!has || has._from(element).length > 0) &&
      (!hasNot || hasNot._from(element).length === 0) &&
      (visible === undefined || page().isShown(element) === visible);
    const label = Object.entries(options).map(
      ([key, value]) => `[${key}=${value instanceof Locator ? value._label : show(value)}]`,
    );
    return this._narrowed(label.join(''), (all) => all.filter(keeps));
  }

  click(options: api.ClickOptions = {}): Promise<void> {
    return this._click('click', options, 1);
  }
  doubleClick(options: api.ClickOptions = {}): Promise<void> {
    return this._click('doubleClick', options, 2);
  }
  move(): Promise<void> {
    return act(`move ${this._label}`, () => {
      const { point } = this._reach(false);
      page().input(() => page().movePointer(point));
    });
  }
  scroll(options: api.ScrollOptions): Promise<void> {
    return act(`scroll ${this._label}`, () => {
      const [delta, unit] = [
        vector(options, ['unit']),
        oneOf('unit', options.unit ?? 'pixels', ['pixels', 'lines'] as const),
      ];
      const { point } = this._reach(false);
      page().input(() => page().movePointer(point));
      page().input(() => page().turnWheel(delta, unit));
    });
  }
  fling(velocity: Vector): Promise<void> {
    return act(`fling ${this._label}`, () => {
      const [speed, { point }] = [vector(velocity), this._reach(false)];
      page().input(() => page().fling(page().receiverAt(point), speed));
    });
  }
  scrollIntoView(): Promise<void> {
    return act(`scrollIntoView ${this._label}`, () => {
      const element = this._until((found) => found);
      page().input(() => page().scrollIntoView(element, { block: 'center', behavior: 'instant' }));
    });
  }
  fill(value: string): Promise<void> {
    return act(`fill ${this._label}`, () => {
      const replacement = text('the value', value);
      const { element } = this._reach(true);
      page().loadControls().fill(element, replacement);
    });
  }
  selectOption(wanted: string | string[]): Promise<void> {
    return act(`selectOption ${this._label}`, () => {
      const { element } = this._reach(true);
      page().loadControls().selectOptions(element, [wanted].flat());
    });
  }
  setInputFiles(files: api.InputFile | api.InputFile[]): Promise<void> {
    return act(`setInputFiles ${this._label}`, () => {
      const element = this._until((found) => found);
      page().loadControls().setInputFiles(element, [files].flat(), scriptFile());
    });
  }
  dragTo(target: api.Locator): Promise<void> {
    return act(`drag ${this._label}`, () => {
      const destination = toLocator('dragTo', target);
      this._reach(true);
      const to = destination._reach(false).point;
      const from = this._reach(true).point;
      page().drag(from, to);
    });
  }

  expectText(match: TextMatch): Promise<void> {
    return this._expect(
      'expectText',
      (element) => page().showsText(element, match),
      (element) => `does not show ${show(match)}; ${page().describeTexts(element)}`,
    );
  }
  expectValue(value: string): Promise<void> {
    const read = (element: Element): unknown => Reflect.get(element, 'value');
    return this._expect(
      'expectValue',
      (element) => read(element) === value,
      (element) => `has the value ${show(read(element))}, not ${show(value)}`,
    );
  }
  expectChecked(checked = true): Promise<void> {
    return this._expect(
      'expectChecked',
      (element) => isChecked(element) === checked,
      () => (checked ? 'is not checked' : 'is checked'),
    );
  }
  expectFocused(): Promise<void> {
    return this._expect(
      'expectFocused',
      (element) => element === page().focusedElement(),
      () => `lacks the focus, which is on ${page().describeElement(page().current.document.activeElement)}`,
    );
  }
  expectVisible(): Promise<void> {
    return this._expect(
      'expectVisible',
      (element) => page().isShown(element),
      () => 'is not visible',
    );
  }
  expectInView(): Promise<void> {
    return this._expect(
      'expectInView',
      (element) => page().isInView(element),
      () => 'is hidden or scrolled out of view',
    );
  }
  expectEnabled(): Promise<void> {
    return this._expect(
      'expectEnabled',
      (element) => !disablerOf(element),
      () => 'is disabled',
    );
  }
  expectDisabled(): Promise<void> {
    return this._expect(
      'expectDisabled',
      (element) => Boolean(disablerOf(element)),
      () => 'is enabled',
    );
  }
  expectAttribute(name: string, match?: TextMatch | null): Promise<void> {
    const read = (element: Element): string | null => element.getAttribute(text("the attribute's name", name));
    const passes = (element: Element): boolean => {
      const value = read(element);
      if (match === null || value === null) return match === value;
      return match === undefined || valueMatcher('the value', match)(value);
    };
    const wanted = match === undefined || match === null ? '' : `, not ${show(match)}`;
    return this._expect('expectAttribute', passes, (element) =>
      read(element) === null ? `has no attribute ${name}` : `has ${name}=${show(read(element))}${wanted}`,
    );
  }
  expectCount(count: number): Promise<void> {
    return observe(`expectCount ${this._label}`, () => {
      numberIn('the count', count, 0);
      retry(() => {
        const found = this._all();
        const complaint = (): string =>
          `${found.length} elements match, not ${count}: ${listed(found.map(page().describeElement))}`;
        return found.length === count ? undefined : new NotYet(complaint, 'missing');
      });
    });
  }
  expectHidden(): Promise<void> {
    return observe(`expectHidden ${this._label}`, () =>
      retry(() => {
        const shown = this._all().find((element) => page().isShown(element));
        return shown && new NotYet(() => `${page().describeElement(shown)} is visible`);
      }),
    );
  }

  count(): Promise<number> {
    return observe(`count ${this._label}`, () => this._all().length);
  }
  text(): Promise<string> {
    return observe(`text ${this._label}`, () =>
      this._until((element) => page().collapseSpace(page().renderedText(element))),
    );
  }
  attribute(name: string): Promise<string | null> {
    return observe(`attribute ${this._label}`, () =>
      this._until((element) => element.getAttribute(text('the name', name))),
    );
  }
  box(): Promise<api.Box> {
    return observe(`box ${this._label}`, () => {
      const { x, y, width, height } = this._until((element) => page().boundingRect(element));
      return { x, y, width, height };
    });
  }
}
