import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  async run(ui) {
    await ui.getById('spin').click();
    for (let frame = 0; frame < 30; frame++) {
      await ui.wait(17);
      await ui.screenshot('frame.png');
    }
  },
});
