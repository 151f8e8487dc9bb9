import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByRole('button', { name: 'Send' }).click();
    await ui.expectText('Not an email');
    await ui.getByRole('textbox', { name: 'Email' }).fill('ada@example.com');
    await ui.getByRole('combobox', { name: 'Plan' }).selectOption('Pro');
    await ui.getByRole('checkbox', { name: 'Terms' }).click();
    await ui.getByRole('button', { name: 'Send' }).click();
    await ui.expectText('ada@example.com on Pro');
    await ui.screenshot('flow.png');
  },
});
