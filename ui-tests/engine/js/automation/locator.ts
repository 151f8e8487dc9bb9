/** Locators: lazy references to an element or a point, and everything that a script can do with one. */

import { current } from '../dom/current';
import type { Element } from '../dom/element';
import { focus, focusedElement } from '../dom/focus';
import type { Node } from '../dom/node';
import { collapseSpace, renderedText } from '../dom/rendered-text';
import { HTMLSelectElement } from '../forms/select';
import { TextControl } from '../forms/text-control';
import { insertText } from '../input/editing';
import { movePointer, receiverAt, turnWheel } from '../input/pointer';
import { boundingRect, isShown, unclippedRect } from '../layout/geometry';
import { fling, scrollIntoView, type Vector } from '../layout/scroll';
import type * as api from '../../types/test';
import { isChecked } from './accessibility';
import { pointOn } from './actionable';
import { fields, numberIn, oneOf, show, text } from './arguments';
import { click, drag, holding, input } from './gestures';
import {
  byAttribute,
  byRole,
  byText,
  describeElement,
  listed,
  matcher,
  type Query,
  showsText,
  type TextMatch,
  visibleTexts,
} from './queries';
import { act, NotYet, observe, retry } from './steps';

/** The `getBy...` methods, of the page and of a locator. */
export abstract class Scope implements api.Finders {
  abstract _within(label: string, query: Query): Locator;

  getById(id: string): Locator {
    return this._within(text('the id', id), byAttribute('id', id));
  }
  getByTestId(id: string): Locator {
    return this._within(`testid=${text('the test id', id)}`, byAttribute('data-testid', id));
  }
  getByText(match: TextMatch, options: api.TextOptions = {}): Locator {
    return this._within(`text=${show(match)}`, byText(match, Boolean(fields('the options', options, ['exact']).exact)));
  }
  getByRole(role: string, options: api.RoleOptions = {}): Locator {
    const { name, exact } = fields('the options', options, ['name', 'exact']) as api.RoleOptions;
    return this._within(
      `role=${text('the role', role)}${name === undefined ? '' : ` ${show(name)}`}`,
      byRole(role, name, Boolean(exact)),
    );
  }
}

function vector(value: unknown, keys: string[] = []): Vector {
  const { x, y } = fields('the movement', value, ['x', 'y', ...keys]);
  return { x: numberIn('x', x), y: numberIn('y', y) };
}

export class Locator extends Scope implements api.Locator {
  _label: string;
  _all: () => Element[];
  /** Set for a locator of a point, whose input goes to whatever is there. */
  _point?: Vector;

  constructor(label: string, all: () => Element[], point?: Vector) {
    super();
    [this._label, this._all, this._point] = [label, all, point];
  }
  static at(point: Vector): Locator {
    const inside = (): boolean =>
      point.x >= 0 && point.y >= 0 && point.x < current.viewport.width && point.y < current.viewport.height;
    return new Locator(`${point.x},${point.y}`, () => (inside() ? [receiverAt(point)] : []), point);
  }

  _within(label: string, query: Query): Locator {
    return new Locator(`${this._label} > ${label}`, () => [
      ...new Set(this._all().flatMap((scope: Node) => query(scope))),
    ]);
  }
  /** Retries until there is one element, and `check` has a result for it. */
  _until<T>(check: (element: Element) => T | NotYet): T {
    return retry(() => {
      const found = this._all();
      if (found.length === 1) return check(found[0]);
      if (this._point)
        return new NotYet(
          () => `the point is outside the ${current.viewport.width}x${current.viewport.height} viewport`,
        );
      if (found.length === 0)
        return new NotYet(() => `no element matches; the visible texts are ${visibleTexts(current.document.body)}`);
      return new NotYet(
        () => `${found.length} elements match: ${listed(found.map(describeElement))}; choose one with nth()`,
      );
    });
  }
  _reach(needsEnabled: boolean): { element: Element; point: Vector } {
    return this._until((element) => {
      const point = this._point ?? pointOn(element, needsEnabled);
      return point instanceof NotYet ? point : { element, point };
    });
  }
  _expect(name: string, passes: (element: Element) => boolean, complaint: (element: Element) => string): Promise<void> {
    const check = (element: Element): NotYet | undefined =>
      passes(element) ? undefined : new NotYet(() => `${describeElement(element)} ${complaint(element)}`);
    return observe(`${name} ${this._label}`, () => this._until(check));
  }
  _click(name: string, options: api.ClickOptions, count: number): Promise<void> {
    return act(`${name} ${this._label}`, () => {
      const { button = 'left', modifiers = [] } = fields('the options', options, ['button', 'modifiers']);
      const which = oneOf('button', button, ['left', 'right', 'middle'] as const);
      const { point } = this._reach(true);
      holding(modifiers, () => click(point, which, count));
    });
  }

  nth(index: number): Locator {
    return new Locator(`${this._label} #${numberIn('the index', index)}`, () => [this._all().at(index) ?? []].flat());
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
      input(() => movePointer(point));
    });
  }
  scroll(options: api.ScrollOptions): Promise<void> {
    return act(`scroll ${this._label}`, () => {
      const [delta, unit] = [
        vector(options, ['unit']),
        oneOf('unit', options.unit ?? 'pixels', ['pixels', 'lines'] as const),
      ];
      const { point } = this._reach(false);
      input(() => movePointer(point));
      input(() => turnWheel(delta, unit));
    });
  }
  fling(velocity: Vector): Promise<void> {
    return act(`fling ${this._label}`, () => {
      const [speed, { point }] = [vector(velocity), this._reach(false)];
      input(() => fling(receiverAt(point), speed));
    });
  }
  scrollIntoView(): Promise<void> {
    return act(`scrollIntoView ${this._label}`, () => {
      const element = this._until((found) => found);
      input(() => scrollIntoView(element, { block: 'center', behavior: 'instant' }));
    });
  }
  fill(value: string): Promise<void> {
    return act(`fill ${this._label}`, () => {
      const [replacement, { element }] = [text('the value', value), this._reach(true)];
      if (!(element instanceof TextControl && element._isText))
        throw new Error(`${describeElement(element)} is not a text input`);
      if (element.readOnly) throw new Error(`${describeElement(element)} is read-only`);
      input(() => focus(element));
      element.select();
      input(() => insertText(element, replacement));
    });
  }
  selectOption(wanted: string | string[]): Promise<void> {
    return act(`selectOption ${this._label}`, () => {
      const { element } = this._reach(true);
      if (!(element instanceof HTMLSelectElement)) throw new Error(`${describeElement(element)} is not a select`);
      const enabled = element.options.filter((option) => !option.disabled);
      const chosen = [wanted].flat().map((key) => {
        const option = enabled.find(({ value }) => value === key) ?? enabled.find(({ label }) => label === key);
        if (!option)
          throw new Error(
            `there is no option ${show(key)}; the options are ${listed(enabled.map(({ label }) => show(label)))}`,
          );
        return option;
      });
      input(() => focus(element));
      input(() => element._pick(chosen));
    });
  }
  dragTo(target: api.Locator): Promise<void> {
    return act(`drag ${this._label}`, () => {
      if (!(target instanceof Locator)) throw new TypeError('dragTo needs a locator');
      this._reach(true);
      const to = target._reach(false).point;
      drag(this._reach(true).point, to);
    });
  }

  expectText(match: TextMatch): Promise<void> {
    return this._expect(
      'expectText',
      (element) => showsText(element, matcher(match)),
      (element) => `does not show ${show(match)}; it shows ${visibleTexts(element)}`,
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
      (element) => element === focusedElement(),
      () => `lacks the focus, which is on ${describeElement(current.document.activeElement)}`,
    );
  }
  expectVisible(): Promise<void> {
    return this._expect('expectVisible', isShown, () => 'is not visible');
  }
  expectInView(): Promise<void> {
    const inView = (element: Element): boolean => {
      const { width, height } = unclippedRect(element).rect;
      return isShown(element) && width > 0 && height > 0;
    };
    return this._expect('expectInView', inView, () => 'is hidden or scrolled out of view');
  }
  expectHidden(): Promise<void> {
    return observe(`expectHidden ${this._label}`, () =>
      retry(() => {
        const shown = this._all().find(isShown);
        return shown && new NotYet(() => `${describeElement(shown)} is visible`);
      }),
    );
  }

  count(): Promise<number> {
    return observe(`count ${this._label}`, () => this._all().length);
  }
  text(): Promise<string> {
    return observe(`text ${this._label}`, () => this._until((element) => collapseSpace(renderedText(element))));
  }
  box(): Promise<api.Box> {
    return observe(`box ${this._label}`, () => {
      const { x, y, width, height } = this._until(boundingRect);
      return { x, y, width, height };
    });
  }
}
