import { defineTest } from '@timetrial/test';
import { expectBetween, expectNear } from '../../shared/check.ts';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  url: '/#/scroll',
  async run(ui) {
    const feed = ui.getById('feed');
    const offset = async (): Promise<number> => Number(await ui.getById('offset').text());

    await feed.scroll({ x: 0, y: 600 });
    await ui.expectText('Scrolled by 600 px');
    await ui.getByText('Build 11').expectInView();

    await feed.fling({ x: 0, y: 4000 });
    await ui.wait(200);
    const first = (await offset()) - 600;
    await ui.screenshot('coasting.png');
    await ui.wait(200);
    expectBetween('the distance in the next 200 ms', (await offset()) - 600 - first, 0, first);
    await ui.wait(1600);
    expectNear('the offset at rest', await offset(), 1900);
    await ui.getByText('Build 35').expectInView();

    await ui.getByRole('button', { name: 'Back to the top' }).click();
    await ui.expectText('Scrolled by 0 px');
  },
});
