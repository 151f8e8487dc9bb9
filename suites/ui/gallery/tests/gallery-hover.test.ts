import { defineTest } from '@timetrial/test';
import { expectNear } from '../../shared/check.ts';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  url: '/#/hover',
  async run(ui) {
    const tile = ui.getByTestId('Lagoon');
    const resting = await tile.box();
    await ui.getByText('Use Lagoon').expectHidden();

    await tile.move();
    await ui.expectText('Pointing at Lagoon');
    await ui.getByText('Use Lagoon').expectVisible();
    await ui.wait(250);
    expectNear('the lift', resting.y - (await tile.box()).y, 8);
    await ui.screenshot('lifted.png');

    await ui.getByRole('heading', { name: 'Hover' }).move();
    await ui.expectText('Pointing at nothing');
    await ui.wait(250);
    expectNear('the lift', resting.y - (await tile.box()).y, 0);
  },
});
