import { defineTest } from '@timetrial/test';

export default defineTest({
  async run(ui) {
    await ui.wait(2500);
    await ui.at(400, 150).move();
    await ui.expectText('sales : 520');
    await ui.wait(600);
    await ui.screenshot('flow.png');
    await ui.expectText('Mar');
    await ui.getByText('Jan').expectVisible();
  },
});
