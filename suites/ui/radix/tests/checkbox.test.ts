import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    const checkbox = ui.getByRole('checkbox', { name: 'Email me' });
    await ui.getByRole('tab', { name: 'Alerts' }).click();
    await checkbox.click();
    await checkbox.expectChecked();
    await ui.expectText('Alerts are on');
    await ui.screenshot('checked.png');

    await ui.keyboard.press(' ');
    await checkbox.expectChecked(false);
    await ui.getByText('Email me').click();
    await ui.expectText('Alerts are on');
  },
});
