import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  async run(ui) {
    await ui.getById('spin').click();
    await ui.wait(10000);
  },
});
