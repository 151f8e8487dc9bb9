import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByText('Age', { exact: true }).click();
    await ui.getByRole('row').nth(1).expectText('Alan');
    await ui.getByRole('combobox', { name: 'Team' }).click();
    await ui.wait(500);
    await ui.getByText('Team Core').click();
    await ui.expectNoText('Grace');
    await ui.wait(500);
    await ui.screenshot('flow.png');
    await ui.getByRole('button', { name: 'Add' }).click();
    await ui.wait(500);
    await ui.getByRole('button', { name: 'Cancel' }).click();
    await ui.getByRole('dialog').expectHidden();
  },
});
