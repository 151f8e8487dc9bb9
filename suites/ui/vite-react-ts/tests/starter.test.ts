import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1200, height: 800 },
  async run(ui) {
    await ui.getByRole('heading', { name: 'Get started' }).expectVisible();
    await ui.getByRole('img', { name: 'Vite logo' }).expectVisible();
    for (let count = 0; count < 3; count++) await ui.getByRole('button', { name: `Count is ${count}` }).click();
    await ui.expectText('Count is 3');
    await ui.wait(400);
    await ui.screenshot('starter.png');

    await ui.window('main').resize({ width: 600, height: 500 });
    await ui.getByRole('link', { name: 'Bluesky' }).scrollIntoView();
    await ui.getByRole('link', { name: 'Bluesky' }).expectInView();
  },
});
