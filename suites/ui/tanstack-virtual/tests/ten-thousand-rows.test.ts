import { defineTest } from '@timetrial/test';
import { expectBetween, expectNear } from '../../shared/check.ts';

export default defineTest({
  async run(ui) {
    const row = (number: number) => ui.getByText(`Row ${number}`, { exact: true });
    await row(1).expectInView();
    expectNear('the measured height of row 5', (await row(6).box()).y - (await row(5).box()).y, 60);

    await ui.getById('scroller').scroll({ x: 0, y: 200_000 });
    await ui.wait(200);
    await row(5000).expectInView();
    await row(1).expectHidden();
    expectBetween('the number of rows in the page', await ui.getByRole('listitem').count(), 8, 20);
    await ui.screenshot('middle.png');

    await ui.getByRole('button', { name: 'Go to the last' }).click();
    await ui.wait(200);
    await row(10_000).expectInView();
  },
});
