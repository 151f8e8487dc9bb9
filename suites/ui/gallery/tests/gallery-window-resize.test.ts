import { defineTest } from '@timetrial/test';
import { expectNear } from '../../shared/check.ts';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  url: '/#/window',
  async run(ui) {
    const main = ui.window('main');
    await ui.expectText('1024 × 720');
    await ui.expectText('This chart is 678 px wide');
    await ui.screenshot('wide.png');

    await main.resize({ width: 420, height: 760, scale: 2 });
    await ui.expectText('420 × 760');
    await ui.getByRole('region', { name: 'Scale' }).expectText('2×');
    await ui.getByRole('region', { name: 'Layout' }).expectText('Compact');
    await ui.expectText('This chart is 330 px wide');
    expectNear('the width of the navigation', (await ui.getByRole('navigation').box()).width, 420);
    await ui.screenshot('compact.png');

    await main.resize({ width: 1280, height: 640 });
    expectNear('the scale', (await main.info()).scale, 2, 0);
    await ui.getByRole('region', { name: 'Layout' }).expectText('Wide');
    await ui.expectText('This chart is 934 px wide');
  },
});
