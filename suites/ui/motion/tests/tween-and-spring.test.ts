import { defineTest } from '@timetrial/test';
import { expectBetween, expectNear } from '../../shared/check.ts';

export default defineTest({
  async run(ui) {
    const start = (await ui.getById('tween').box()).x;
    const travelled = async (id: string): Promise<number> => (await ui.getById(id).box()).x - start;

    await ui.getByRole('button', { name: 'Move' }).click();
    await ui.wait(350);
    expectNear('the tween', await travelled('tween'), 140, 7);
    expectBetween("the spring's overshoot", await travelled('spring'), 480, 520);
    await ui.screenshot('moving.png');
    await ui.wait(2500);
    expectNear('the tween', await travelled('tween'), 400);
    expectNear('the spring', await travelled('spring'), 400);

    await ui.getById('handle').move();
    await ui.wait(300);
    expectNear('the hovered square', (await ui.getById('handle').box()).width, 72);
  },
});
