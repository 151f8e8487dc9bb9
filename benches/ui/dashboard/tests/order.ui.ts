import { defineTest } from '@timetrial/test';

export default defineTest({
  viewport: { width: 1280, height: 800 },
  async run(ui) {
    await ui.expectText('Parcels sent');
    await ui.wait(2000);
    await ui.screenshot('overview.png');
    await ui.getByRole('link', { name: 'Orders' }).click();
    await ui.expectText('100 open orders');
    await ui.wait(1000);
    await ui.screenshot('orders.png');
    await ui.getByRole('button', { name: 'New order' }).click();
    await ui.wait(700);
    await ui.getByRole('textbox', { name: 'Contents' }).fill('12 cartons of hinges');
    await ui.getByRole('combobox', { name: 'State' }).click();
    await ui.getByRole('option', { name: 'Picking' }).click();
    await ui.getByRole('radio', { name: 'Express' }).click();
    await ui.getByRole('radio', { name: 'West' }).click();
    await ui.wait(300);
    await ui.screenshot('form.png');
    await ui.getByRole('button', { name: 'Save' }).click();
    await ui.expectText('Saved D-4200: Picking, Express, West');
  },
});
