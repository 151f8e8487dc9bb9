import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByRole('textbox', { name: 'Email' }).fill('ada@example.com');
    await ui.getByText('Subscribe').click();
    await ui.getByRole('button', { name: 'Actions' }).click();
    await ui.wait(300);
    await ui.getByRole('menuitem', { name: 'Move' }).click();
    await ui.wait(300);
    await ui.getByRole('button', { name: 'Review' }).click();
    await ui.expectText('You picked move');
    await ui.wait(500);
    await ui.screenshot('flow.png');
    await ui.keyboard.press('Escape');
    await ui.getByRole('dialog').expectHidden();
  },
});
