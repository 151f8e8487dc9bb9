import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  async run(ui) {
    for (let click = 0; click < 3; click++) await ui.getById('increment').click();
    await ui.expectText('Count: 3');
    await ui.screenshot('count.png');
  },
});
