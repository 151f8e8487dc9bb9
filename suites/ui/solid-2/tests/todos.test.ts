import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.expectText('Saving');
    await ui.expectText('Saved: 1');

    await ui.getByRole('textbox').click();
    await ui.keyboard.type('Buy tea');
    await ui.getByRole('button', { name: 'Add' }).click();
    await ui.expectText('Saved: 2');
    await ui.getByRole('textbox').expectValue('');

    await ui.getByRole('checkbox', { name: 'Buy tea' }).click();
    await ui.getByRole('listitem').nth(1).expectText('(done)');
    await ui.screenshot('todos.png');
  },
});
