import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  url: '/#/forms',
  async run(ui) {
    await ui.getByText('I accept the terms').click();
    await ui.getById('terms').expectChecked();
    await ui.getByRole('button', { name: 'Create workspace' }).click();
    await ui.expectText('Enter a name');
    await ui.expectText('Use at least 8 characters');
    await ui.screenshot('errors.png');

    await ui.getByRole('textbox', { name: 'Workspace' }).fill('Northwind');
    await ui.keyboard.press('Tab');
    await ui.getById('email').expectFocused();
    await ui.keyboard.type('team@example.comm');
    await ui.keyboard.press('Backspace');
    await ui.getById('email').expectValue('team@example.com');
    await ui.getById('plan').selectOption('Team');
    await ui.getById('notes').fill('For the launch');
    await ui.expectText('66 characters left');
    await ui.getById('password').fill('eight or more');
    await ui.keyboard.press('Enter');

    await ui.getByRole('status').expectText('Northwind is ready, on the Team plan.');
    await ui.expectNoText('Enter a name');
    await ui.screenshot('submitted.png');
  },
});
