import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByRole('button', { name: /next month/i }).click();
    await ui.getByRole('button', { name: /February 14th/ }).click();
    await ui.expectText('Picked February 14th, 2025');
    await ui.screenshot('flow.png');
  },
});
