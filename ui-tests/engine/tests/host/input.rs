//! Geometry, hit testing and input.

use crate::app::App;

const LIST: &str = "<button id=above style='display: block; height: 100px; width: 200px'>above</button>
    <div id=list style='height: 100px; width: 200px; overflow: auto; border: 5px solid'>
      <div id=first style='height: 100px; position: relative; z-index: 2'>first</div><div style='height: 100px'>second</div>
      <div id=last style='height: 100px'>last</div>
    </div>";

#[test]
fn content_that_is_scrolled_away_takes_no_clicks() {
    let script = "
        const clicks = listen(document, 'click', (event) => event.target.id);
        await ui.getById('list').scroll({ x: 0, y: 3, unit: 'lines' });
        same($('#list').scrollTop, 120);
        await ui.getById('above').click();
        await ui.at(50, 50).click();
        same(clicks, ['above', 'above']);
        await fails(() => ui.getById('first').click(), 'is clipped by <div id=\"list\">');
        await ui.getById('first').scrollIntoView();
        await ui.getById('first').click();
        same(clicks.at(-1), 'first');";
    App::new(LIST).run(script).passes();
}

#[test]
fn boxes_follow_transforms_and_ignore_their_own_scrolling() {
    let script = "
        const box = (id) => ui.getById(id).box();
        $('#list').scrollTop = 150;
        same(await box('list'), { x: 0, y: 100, width: 210, height: 110 });
        same(await box('last'), { x: 5, y: 155, width: 200, height: 100 });
        $('#list').style.cssText += '; transform-origin: 0 0; transform: translate(300px, 10px) scale(2)';
        for (const scale of [1, 2]) {
          await ui.window('main').resize({ width: 800, height: 600, scale });
          same(await box('last'), { x: 310, y: 220, width: 400, height: 200 });
          same([document.elementFromPoint(700, 300).id, document.elementFromPoint(700, 340).localName], ['last', 'html']);
        }
        $('#last').remove();
        same($('#list').scrollTop, 100);";
    App::new(LIST).run(script).passes();
}

#[test]
fn the_element_at_one_point_follows_every_kind_of_change() {
    let html = "<style>body { margin: 0 } p { margin: 0; height: 100px } @media (width < 500px) { #d { display: none } }</style>
        <div id=port style='height: 100px; overflow: auto'><p id=a></p><p id=b></p></div><p id=c></p><p id=d></p><p id=e></p>";
    let script = "
        const at = () => document.elementFromPoint(50, 50).id;
        same([at(), at(), document.elementFromPoint(50, 150).id, at()], ['a', 'a', 'c', 'a']);
        $('#port').scrollTop = 100;
        same(at(), 'b');
        $('#b').style.pointerEvents = 'none';
        same(at(), 'port');
        $('#port').remove();
        same(at(), 'c');
        $('#c').animate({ height: ['100px', '0px'] }, { duration: 1000, fill: 'forwards' });
        same(at(), 'c');
        await ui.wait(1000);
        same(at(), 'd');
        await ui.window('main').resize({ width: 400, height: 600 });
        same(at(), 'e');";
    App::new(html).run(script).passes();
}

#[test]
fn fixed_boxes_stay_when_the_page_scrolls() {
    let html = "<div id=bar style='position: fixed; top: 10px; left: 0; width: 50px; height: 20px'></div><div id=tall style='height: 2000px'></div>";
    let script = "
        await ui.at(400, 300).scroll({ x: 0, y: 5000 });
        same([scrollY, (await ui.getById('bar').box()).y, document.elementFromPoint(5, 15).id], [1400, 10, 'bar']);
        document.body.style.overflow = 'hidden';
        await ui.at(400, 300).scroll({ x: 0, y: -100 });
        same(scrollY, 1400);";
    App::new(html).run(script).passes();
}

#[test]
fn what_is_in_the_way_is_named() {
    let html =
        "<button id=under>a</button><div class=veil style='position: absolute; inset: 0 0 auto; height: 30px'></div>
        <p style='margin-top: 50px'><button id=off disabled>b</button><span hidden><button id=gone>c</button></span>
        <button id=ghost style='pointer-events: none'>d</button><i>twin</i><i>twin</i></p>";
    let script = "
        await fails(() => ui.getById('under').click(), 'is covered by <div class=\"veil\">');
        await fails(() => ui.getById('off').click(), '<button id=\"off\"> is disabled');
        await fails(() => ui.getById('gone').click(), '<span> has display: none');
        await fails(() => ui.getById('ghost').click(), 'pointer-events: none');
        await fails(() => ui.getByText('twin').click(), '2 elements match');
        await fails(() => ui.getById('off').fill('x'), 'disabled');
        await fails(() => ui.getByText('twin').nth(0).fill('x'), 'not a text input');
        await fails(() => ui.at(900, 1).click(), 'outside the 800x600 viewport');
        await fails(() => ui.at(1, 1).scroll({ y: 1 }), 'x must be a finite number');
        setTimeout(() => $('.veil').remove(), 200);
        await ui.getById('under').click();";
    App::new(html).run(script).passes();
}

#[test]
fn locators_find_by_text_role_test_id_and_any_id() {
    let html = "<h1>Shop</h1><nav><a href=#a>Save all</a></nav><button aria-label=Save>S</button><p id='1,2' data-testid=price>$<b>4</b></p>";
    let script = "
        const clicks = listen(document, 'click', (event) => event.target.localName);
        await ui.getByRole('button', { name: 'Save' }).click();
        await ui.getByRole('navigation').getByText(/^save/i).click();
        await ui.getById('1,2').click();
        same([clicks, location.hash], [['button', 'a', 'p'], '#a']);
        await ui.getByTestId('price').expectText('$4');
        same(await ui.getByRole('heading').text(), 'Shop');";
    App::new(html).run(script).passes();
}

#[test]
fn the_pointer_hovers_drags_and_opens_context_menus() {
    let html = "<style>p { height: 100px; margin: 0 } p:hover { color: red } body:has(#b:hover) #a { color: blue }</style><p id=a>a</p><p id=b>b</p>";
    let script = "
        await ui.getById('b').move();
        same(['#a', '#b'].map((id) => getComputedStyle($(id)).color), ['rgb(0, 0, 255)', 'rgb(255, 0, 0)']);
        const log = listen(document, 'pointerdown pointermove pointerup contextmenu', (event) => `${event.type} ${event.clientY}${event.shiftKey ? ' shift' : ''}`);
        await ui.getById('a').dragTo(ui.getById('b'));
        same(log.splice(0), ['pointermove 50', 'pointerdown 50', ...[70, 90, 110, 130, 150].map((y) => `pointermove ${y}`), 'pointerup 150']);
        await ui.getById('b').click({ button: 'right', modifiers: ['Shift'] });
        same(log, ['pointermove', 'pointerdown', 'contextmenu', 'pointerup'].map((type) => `${type} 150 shift`));";
    App::new(html).run(script).passes();
}

#[test]
fn the_window_resizes_and_does_not_move() {
    let html = "<style>p { width: 50vw } @media (max-width: 500px) { p { width: 10px } }</style><p id=p>text</p>";
    let script = "
        const [main, narrow] = [ui.window('main'), listen(matchMedia('(max-width: 500px)'), 'change', (event) => event.matches)];
        await main.resize({ width: 400, height: 300, scale: 2 });
        same([(await ui.getById('p').box()).width, narrow, devicePixelRatio], [10, [true], 2]);
        await ui.screenshot('small.png');
        await main.resize({ width: 1000, height: 300 });
        same([(await ui.getById('p').box()).width, await main.info()], [500, { width: 1000, height: 300, scale: 2 }]);
        await fails(() => main.resize({ width: 3000, height: 300 }), 'over 4096 physical pixels');
        await fails(() => main.move(1, 1), 'unsupported');
        await fails(() => ui.window('other').info(), 'the only one is \"main\"');
        await ApplicationServices.setWindowSize('main', 300, 200);
        same(await ApplicationServices.getWindowInfo('main'), { width: 300, height: 200, scale: 2 });
        await fails(() => ApplicationServices.setWindowPosition('main', 1, 1), 'unsupported');";
    let app = App::new(html);
    app.run(script).passes();
    assert_eq!(app.picture("small.png").dimensions(), (800, 600));
}
