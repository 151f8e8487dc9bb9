import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.getByRole('tabpanel').expectText('Last action: none');
    await ui.getByRole('tab', { name: 'Members' }).click();
    await ui.getByRole('tabpanel').expectText('Four members');
    await ui.expectNoText('Last action');

    await ui.keyboard.press('ArrowRight');
    await ui.getByRole('tab', { name: 'Alerts' }).expectFocused();
    await ui.expectText('Alerts are off');
    await ui.keyboard.press('Home');
    await ui.getByRole('tabpanel').expectText('Last action: none');
    await ui.screenshot('tabs.png');
  },
});
