import { defineTest } from '@timetrial/test';

export default defineTest({
  url: '/nowhere',
  async run(ui) {
    const address = ui.getById('address');
    await ui.expectText('No such page');
    await ui.getByRole('link', { name: 'Planets' }).click();

    await ui.getByRole('textbox', { name: 'Search' }).fill('ar');
    await ui.keyboard.press('Enter');
    await address.expectText('/?q=ar');
    await ui.expectNoText('Mercury');
    await ui.screenshot('found.png');

    await ui.getByRole('link', { name: 'Earth' }).click();
    await ui.expectText('Loading');
    await ui.expectText('Earth is 12,756 km across');
    await address.expectText('/planets/Earth');

    await ui.getByRole('button', { name: 'Back' }).click();
    await address.expectText('/?q=ar');
    await ui.getByRole('button', { name: 'Forward' }).click();
    await ui.expectText('Earth is 12,756 km across');
  },
});
