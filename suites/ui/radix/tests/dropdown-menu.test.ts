import { defineTest } from '@timetrial/test';
import { expectNear } from '../../shared/check.ts';

export default defineTest({
  async run(ui) {
    const trigger = ui.getByRole('button', { name: 'Actions' });
    const anchor = await trigger.box();
    await trigger.click();
    await ui.getByRole('menuitem', { name: 'Archive' }).move();
    const menu = await ui.getByRole('menu').box();
    expectNear("the menu's top", menu.y, anchor.y + anchor.height + 6, 1);
    expectNear("the menu's right edge", menu.x + menu.width, anchor.x + anchor.width, 1);
    await ui.screenshot('open.png');
    await ui.getByRole('menuitem', { name: 'Duplicate' }).click();
    await ui.expectText('Last action: Duplicate');
    await trigger.expectFocused();

    // The arrow passes over the disabled item.
    await ui.keyboard.press('Enter');
    await ui.getByRole('menuitem', { name: 'Duplicate' }).expectFocused();
    await ui.keyboard.press('ArrowDown');
    await ui.getByRole('menuitem', { name: 'Archive' }).expectFocused();
    await ui.keyboard.press('Enter');
    await ui.expectText('Last action: Archive');
    await ui.getByRole('menu').expectHidden();
  },
});
