import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByText('Name').click();
    await ui.getByRole('row').nth(1).expectText('Ada');
    await ui.screenshot('flow.png');
    await ui.getByRole('link', { name: 'Alan' }).click();
    await ui.expectText('Aged 41');
  },
});
