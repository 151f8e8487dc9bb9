import { defineTest } from '@timetrial/test';
import { expectBetween, expectNear } from '../../shared/check.ts';

export default defineTest({
  async run(ui) {
    const [top, second] = [(await ui.getById('First').box()).y, (await ui.getById('Second').box()).y];
    await ui.getById('First').getByRole('button').click();
    await ui.wait(150);
    await ui.pause();
    await ui.getById('First').expectVisible();
    await ui.screenshot('leaving.png');
    await ui.resume();

    await ui.wait(300);
    await ui.getById('First').expectHidden();
    expectBetween('the second note, on its way up', (await ui.getById('Second').box()).y, top, second);
    await ui.wait(400);
    expectNear('the second note', (await ui.getById('Second').box()).y, top);
  },
});
