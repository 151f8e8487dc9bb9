import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  async run(ui) {
    await ui.expectText('Count: 0');
    for (let click = 0; click < 3; click++) await ui.getById('increment').click();
    await ui.expectText('Count: 3');
    await ui.pause();
    await ui.screenshot('counter.png');
    await ui.expectAccessibilityTree('counter');
    await ui.resume();

    // The click left the focus on the button.
    await ui.keyboard.press('Enter');
    await ui.keyboard.press(' ');
    await ui.expectText('Count: 5');
    await ui.getByRole('button', { name: 'Take one' }).click();
    await ui.expectText('Count: 4');
    await ui.getByText('Reset').click();
    await ui.expectText('Count: 0');
  },
});
