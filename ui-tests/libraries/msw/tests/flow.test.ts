import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.expectText('Hello Ada');
    await ui.screenshot('flow.png');
  },
});
