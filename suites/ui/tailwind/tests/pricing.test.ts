import { defineTest } from '@timetrial/test';
import { expectNear } from '../../shared/check.ts';

export default defineTest({
  viewport: { width: 1024, height: 600 },
  async run(ui) {
    const [knob, team] = [ui.getById('knob'), ui.getById('Team')];
    const off = await knob.box();
    await team.expectText('$20 a month');
    await ui.getByText('Pay yearly').click();
    await ui.wait(200);
    await team.expectText('$200 a year');
    expectNear("the knob's travel", (await knob.box()).x - off.x, 20);

    await team.move();
    await ui.wait(200);
    expectNear('the lift', (await ui.getById('Hobby').box()).y - (await team.box()).y, 4);
    await ui.screenshot('wide.png');

    await ui.getByRole('heading', { name: 'Pick a plan' }).move();
    await ui.window('main').resize({ width: 400, height: 900 });
    await ui.wait(200);
    expectNear('the width of a stacked card', (await team.box()).width, 352);
    await ui.screenshot('narrow.png');
  },
});
