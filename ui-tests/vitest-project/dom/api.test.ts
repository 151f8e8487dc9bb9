import { Buffer } from 'node:buffer';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { inject } from 'vitest';
import { isEven } from '@/even';

describe('suites', () => {
  const calls: string[] = [];
  beforeAll(() => void calls.push('all'));
  beforeEach(() => () => void calls.push('cleanup'));

  it('runs hooks', () => expect(calls).toEqual(['all']));
  it('runs their cleanups', () => expect(calls).toEqual(['all', 'cleanup']));
  it.each([1, 2])('has each: %i', (number) => expect(isEven(number)).toBe(number === 2));
  it.skip('skipped: by its mode', () => expect.unreachable());
  it('skipped: from inside', ({ skip }) => skip());
  it.todo('skipped: to do');
  it.fails('may be expected to fail', () => expect(1).toBe(2));
  it.fails('must fail: was expected to fail', () => expect(1).toBe(1));

  let tries = 0;
  it('retries', { retry: 2 }, () => expect(++tries).toBe(3));

  const withShop = test.extend({ shop: async ({ task }, use) => use(`shop of ${task.name}`) });
  withShop('has fixtures', ({ shop }) => expect(shop).toBe('shop of has fixtures'));
});

describe('broken-hook', () => {
  beforeAll(() => Promise.reject(new Error('no database')));
  it('skipped: after its hook', () => expect.unreachable());
});

describe('expect', () => {
  it('has inline snapshots', () => {
    expect({ size: 1 }).toMatchInlineSnapshot(`
      {
        "size": 1,
      }
    `);
    expect(2).toMatchInlineSnapshot(`2`);
  });
  it('must fail: an inline snapshot', () => expect(1).toMatchInlineSnapshot(`2`));
  it('must fail: deep equality', () => expect({ size: [1, 2] }).toEqual({ size: [1, 3] }));
  it('must fail: a soft assertion', () => void expect.soft(1).toBe(2));
  it('must fail: too few assertions', () => expect.assertions(1));
  it('must fail: a promise that resolves', () => expect(Promise.resolve(1)).rejects.toThrow());
  it('must fail: a thrown string', () => Promise.reject('<b>no</b>'));
});

describe('time', () => {
  it('starts at the real date', () => {
    expect(Date.now()).toBeGreaterThanOrEqual(inject('startedAt'));
    expect(Date.now()).toBeLessThan(inject('startedAt') + 3_600_000);
  });

  it('has fake timers', async () => {
    vi.useFakeTimers({ now: new Date('2020-02-03T04:05:06Z') });
    onTestFinished(() => void vi.useRealTimers());
    const ring = vi.fn();
    setTimeout(ring, 60_000);
    await vi.advanceTimersByTimeAsync(59_999);
    expect(ring).not.toHaveBeenCalled();
    vi.advanceTimersByTime(1);
    expect(ring).toHaveBeenCalledOnce();
    expect(new Date().toISOString()).toBe('2020-02-03T04:06:06.000Z');
  });

  it('follows TZ', () => {
    vi.stubEnv('TZ', 'Asia/Tokyo');
    expect(new Date('2020-01-01T00:00:00Z').getHours()).toBe(9);
    vi.stubEnv('TZ', 'America/New_York');
    expect(new Date(2020, 0, 1).toISOString()).toBe('2020-01-01T05:00:00.000Z');
  });

  it('polls', async () => {
    let ready = false;
    setTimeout(() => (ready = true), 30);
    await vi.waitFor(() => expect(ready).toBe(true), 20_000);
  });

  it('runs nextTick after promise jobs and before timers', async () => {
    const order: string[] = [];
    await null;
    setTimeout(() => order.push('timer'));
    process.nextTick(() => order.push('tick'));
    void Promise.resolve()
      .then(() => null)
      .then(() => order.push('job'));
    await new Promise((resolve) => setTimeout(resolve, 5));
    expect(order).toEqual(['job', 'tick', 'timer']);
  });

  it('must fail: waits past its timeout', { timeout: 50 }, () => new Promise((resolve) => setTimeout(resolve, 30_000)));
  it('must fail: never settles', { timeout: 50 }, () => new Promise(() => {}));
});

describe('the environment', () => {
  it('has the configuration', () => {
    expect([import.meta.env.VITE_SHOP, import.meta.env.DEV, process.env.NODE_ENV]).toEqual(['corner', true, 'test']);
    expect([__RELEASE__, inject('currency'), location.href]).toEqual(['1.2.3', 'EUR', 'http://localhost:3000/']);
  });
  it('stubs a variable', () => {
    vi.stubEnv('VITE_SHOP', 'mall');
    expect([import.meta.env.VITE_SHOP, process.env.VITE_SHOP]).toEqual(['mall', 'mall']);
  });
  it('restores it', () => expect(import.meta.env.VITE_SHOP).toBe('corner'));

  it('may replace location', () => {
    vi.stubGlobal('location', { href: 'elsewhere' });
    expect(window.location.href).toBe('elsewhere');
  });

  it("has some of Node's modules", () => {
    expect(readFileSync(path.join(__dirname, '../src/session.ts'), 'utf8')).toContain('real');
    expect(Buffer.from('é', 'utf8').toString('base64')).toBe('w6k=');
    expect(Buffer.from('w6k', 'base64').toString('binary')).toBe('Ã©');
    expect(Buffer.concat([Buffer.from([1]), Buffer.alloc(1)]).readUInt16BE()).toBe(256);
    const [emitter, heard] = [new EventEmitter(), vi.fn()];
    emitter.once('sale', heard);
    expect([emitter.emit('sale', 3), emitter.emit('sale', 4), heard.mock.calls]).toEqual([true, false, [[3]]]);
  });
});
