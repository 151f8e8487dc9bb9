import { hostname } from 'node:os';
import { track } from '@/analytics';
import { visit, withTax } from '@/cart';
import * as prices from '@/prices';
import { user } from '@/session';

const { rate } = vi.hoisted(() => ({ rate: vi.fn(() => 1) }));
vi.mock('@/prices', async (importOriginal) => ({ ...(await importOriginal<object>()), rate }));
vi.mock('../src/session');
vi.mock(import('@/analytics'));
vi.mock('node:os');
vi.mock('msw', () => ({ http: 'mocked' }));

it('hoists a factory above the imports', () => expect(withTax(10)).toBe(20));
it('keeps what the factory passes on', () => expect(new prices.Ledger().total()).toBe(7));
it('finds __mocks__', () => expect([user(), hostname()]).toEqual(['from __mocks__', 'mocked-host']));
it('mocks a package', async () => expect((await import('msw')).http).toBe('mocked'));
it('must fail: an export that the factory left out', async () => void (await import('msw')).delay);

it('automocks', () => {
  expect(track()).toBeUndefined();
  expect(track).toHaveBeenCalledOnce();
});

it('gives the actual module, and a mock of any', async () => {
  expect((await vi.importActual<typeof prices>('@/prices')).rate()).toBe(0.2);
  expect((await vi.importMock<{ isOdd(n: number): unknown }>('@/odd')).isOdd(1)).toBeUndefined();
});

it("spies on a source's export", async () => {
  vi.spyOn(await import('@/odd'), 'isOdd').mockReturnValueOnce(false);
  expect((await import('@/even')).isEven(2)).toBe(false);
});

it('mocks later imports, and resets modules', async () => {
  expect([visit(), visit()]).toEqual([1, 2]);
  vi.resetModules();
  vi.doMock('@/prices', () => ({ rate: () => 2 }));
  const cart = await import('@/cart');
  expect([cart.visit(), cart.withTax(1)]).toEqual([1, 3]);
  vi.resetModules();
  vi.doUnmock('@/prices');
  expect((await import('@/cart')).withTax(10)).toBe(12);
});
