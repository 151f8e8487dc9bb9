// @vitest-environment node
import { withTax } from '@/cart';

it('has no window', () => expect([typeof window, import.meta.env.SSR, withTax(10)]).toEqual(['undefined', true, 12]));
it('must fail: uses the DOM', () => void document.body);
