import { defineTest } from '@timetrial/test';
import { expectNear } from '../../shared/check.ts';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  url: '/#/lab',
  async run(ui) {
    await ui.getById('toggle').click();
    await ui.wait(500);

    await ui.pause();
    await ui.screenshot('halfway.png');
    await ui.sleep(50);
    await ui.getById('ticks').expectText(/^5 ticks/);
    expectNear('the bar, halfway from 100 to 400', (await ui.getById('bar').box()).width, 250);
    expectNear('the square, turned by 45°', (await ui.getById('spinner').box()).width, 64 * Math.SQRT2);
    const [orbit, moon] = [await ui.getById('orbit').box(), await ui.getById('moon').box()];
    expectNear('the moon, a quarter of the way round', moon.y + moon.height / 2, orbit.y + 99);
    await ui.resume();

    await ui.wait(550);
    await ui.expectText('Finished: 1');
    await ui.getById('toggle').click();
    await ui.wait(1050);
    await ui.getById('ticks').expectText(/^10 ticks/);
    await ui.expectText('Finished: 2');
    expectNear('the square, at rest again', (await ui.getById('spinner').box()).width, 64);
    await ui.screenshot('stopped.png');
  },
});
