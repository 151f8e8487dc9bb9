import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    const [trigger, dialog] = [
      ui.getByRole('button', { name: 'Rename' }),
      ui.getByRole('dialog', { name: 'Rename the project' }),
    ];
    await trigger.click();
    await ui.wait(250);
    await ui.getById('name').expectFocused();
    await ui.screenshot('open.png');

    // The focus is trapped at both ends.
    await ui.keyboard.press('Shift+Tab');
    await dialog.getByRole('button', { name: 'Cancel' }).expectFocused();
    await ui.keyboard.press('Tab');
    await ui.getById('name').expectFocused();

    // It stays until its exit animation has ended, and then gives the focus back.
    await ui.getById('name').fill('Borealis');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await ui.wait(100);
    await ui.pause();
    await ui.getByText('Rename the project').expectVisible();
    await ui.resume();
    await ui.getByText('Rename the project').expectHidden();
    await trigger.expectFocused();
    await ui.expectText('Project Borealis');

    await ui.keyboard.press('Enter');
    await ui.wait(250);
    await dialog.expectVisible();
    await ui.keyboard.press('Escape');
    await ui.getByText('Rename the project').expectHidden();

    await trigger.click();
    await ui.wait(250);
    await dialog.expectVisible();
    await ui.at(10, 10).click();
    await ui.getByText('Rename the project').expectHidden();
  },
});
