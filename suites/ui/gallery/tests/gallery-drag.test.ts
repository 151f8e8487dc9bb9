import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1024, height: 720 },
  url: '/#/drag',
  async run(ui) {
    const done = ui.getByRole('region', { name: 'Done' });
    await ui.getByText('Write the guide').dragTo(done);
    await done.expectText('Write the guide');
    await ui.expectText('Planned · 2');
    await ui.expectText('Done · 2');
    await ui.expectScreenshot('dropped.png', { threshold: 2 });

    // Outside the lanes a task goes back.
    await ui.getByText('Test the forms').dragTo(ui.getByRole('heading', { name: 'Drag' }));
    await ui.getByRole('region', { name: 'Doing' }).expectText('Test the forms');
  },
});
