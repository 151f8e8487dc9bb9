import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.expectText('Total €1,234.50');
    await ui.getByRole('button', { name: 'Deutsch' }).click();
    await ui.expectText('3 Dinge');
    await ui.expectText(/Summe 1\.234,50\s€/);
    await ui.screenshot('flow.png');
  },
});
