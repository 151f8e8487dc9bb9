import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByRole('combobox', { name: 'Animal' }).click();
    await ui.keyboard.type('pa');
    await ui.getByRole('option', { name: 'Panda' }).click();
    await ui.getByRole('button', { name: 'Increase' }).click();
    await ui.expectText('2 of Panda');
    await ui.getByRole('spinbutton', { name: 'month' }).click();
    await ui.keyboard.type('03142025');
    await ui.expectText('on 2025-03-14');
    await ui.screenshot('flow.png');
  },
});
