import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  async run(ui) {
    for (const name of ['Forms', 'Hover', 'Drag', 'Scroll', 'Animation lab', 'Window', 'Counter']) {
      await ui.getByRole('link', { name }).click();
      await ui.getByRole('heading').nth(0).expectText(name);
    }

    await ui.keyboard.press('Tab');
    await ui.keyboard.press('Tab');
    await ui.keyboard.press('Shift+Tab');
    await ui.getByRole('link', { name: 'Forms' }).expectFocused();
    await ui.keyboard.press('Enter');
    await ui.expectText('Typing, choosing and validation.');
    await ui.expectNoText('Count: 0');
    await ui.screenshot('keyboard.png');
  },
});
