import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByRole('combobox', { name: 'Film' }).fill('bra');
    await ui.getByRole('option', { name: 'Brazil' }).click();
    await ui.getByRole('combobox', { name: 'Size' }).click();
    await ui.wait(500);
    await ui.getByRole('option', { name: 'L', exact: true }).click();
    await ui.wait(500);
    await ui.getByRole('button', { name: 'Book' }).click();
    await ui.expectText('Book Brazil in size L?');
    await ui.wait(800);
    await ui.screenshot('flow.png');
    await ui.keyboard.press('Escape');
    await ui.getByRole('dialog').expectHidden();
  },
});
