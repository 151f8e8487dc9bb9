import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByText('Hello').click();
    await ui.keyboard.press('End');
    await ui.keyboard.type(' world');
    await ui.getByRole('button', { name: 'Bold' }).click();
    await ui.expectText('<strong>Hello world</strong>');
    await ui.screenshot('flow.png');
  },
});
