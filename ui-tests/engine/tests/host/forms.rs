//! Focus, keys and form controls.

use crate::app::App;

#[test]
fn a_click_focuses_a_button_and_enter_and_space_press_it() {
    let script = "
        const log = listen(document, 'focusin click', (event) => `${event.type} ${event.target.id}`);
        await ui.getById('a').click();
        for (const key of ['Enter', 'Tab', ' ', 'Shift+Tab']) await ui.keyboard.press(key);
        same(log, ['focusin a', 'click a', 'click a', 'focusin b', 'click b', 'focusin a']);
        await fails(() => ui.keyboard.press('Return'), 'neither one character nor the name of a key');";
    App::new("<button id=a>a</button><button disabled>off</button><button id=b>b</button>").run(script).passes();
}

#[test]
fn a_checkbox_sends_click_input_and_change() {
    let script = "
        const log = listen($('input'), 'click input change', (event) => `${event.type} ${event.target.checked}`);
        await ui.screenshot('off.png');
        await ui.getByText('Agree').click();
        same([log, $('input').matches(':checked')], [['click true', 'input true', 'change true'], true]);
        await ui.screenshot('on.png');";
    let app = App::new("<label><input type=checkbox><span>Agree</span></label>");
    app.run(script).passes();
    assert_ne!(app.picture("off.png"), app.picture("on.png"));
}

#[test]
fn a_form_submits_without_leaving_the_page() {
    let html = "<form action='http://['><input id=name name=name required><select id=size name=size><option>S<option value=m>Medium</select>
        <button>Send</button></form><img src='http://['>";
    let script = "
        const log = listen(document, 'submit', (event) => [...new FormData(event.target)].join());
        await ui.getByText('Send').click();
        same(log, []);
        await ui.getById('size').selectOption('Medium');
        await ui.getById('name').fill('Ada');
        await ui.keyboard.press('Enter');
        await ui.getByText('Send').click();
        same(log, ['name,Ada,size,m', 'name,Ada,size,m']);
        await ui.screenshot('form.png');";
    App::new(html).run(script).passes().says(&["the host stays on this page"]);
}

#[test]
fn a_select_follows_typing_and_clicks_on_its_options() {
    let script = "
        const chosen = (id) => [...$(id).selectedOptions].map((option) => option.text).join();
        $('#one').focus();
        await ui.keyboard.type('be');
        same(chosen('#one'), 'Bern');
        await ui.keyboard.press('Home');
        same(chosen('#one'), 'Athens');
        await ui.getById('a').click();
        await ui.getById('c').click({ modifiers: ['Control'] });
        same(chosen('#many'), 'A,C');
        await ui.getById('b').click({ modifiers: ['Shift'] });
        same(chosen('#many'), 'A,B');";
    let html = "<select id=one><option>Athens<option>Baku<option>Bern</select>
        <select id=many multiple><option id=a>A<option id=b>B<option id=c>C</select>";
    App::new(html).run(script).passes();
}

#[test]
fn text_is_edited_by_keys() {
    let script = "
        const [field, log] = [ui.getById('f'), listen(document, 'change', (event) => event.target.value)];
        await field.click();
        await ui.keyboard.type('añ😀b');
        for (const key of ['ArrowLeft', 'Backspace', 'Home', 'Delete', 'Shift+x']) await ui.keyboard.press(key);
        await field.expectValue('Xñb');
        await ui.keyboard.press('Control+a');
        await ui.screenshot('selected.png');
        await ui.keyboard.type('new');
        await ui.keyboard.press('Tab');
        same(log, ['new']);";
    App::new("<input id=f>").run(script).passes();
}

#[test]
fn passwords_are_masked_and_placeholders_and_selects_are_drawn() {
    let script = "
        const shot = async (name, html) => { document.body.innerHTML = html; await ui.screenshot(`${name}.png`); };
        await shot('secret', '<input type=password value=abc>');
        await shot('bullets', '<input value=•••>');
        await shot('empty', '<input>');
        await shot('hint', '<input placeholder=Name>');
        await shot('one', '<select><option selected>One<option>Two</select>');
        await shot('two', '<select><option>One<option selected>Two</select>');";
    let app = App::new("");
    app.run(script).passes();
    assert_eq!(app.picture("secret.png"), app.picture("bullets.png"));
    assert_ne!(app.picture("secret.png"), app.picture("empty.png"));
    assert_ne!(app.picture("hint.png"), app.picture("empty.png"));
    assert_ne!(app.picture("one.png"), app.picture("two.png"));
}
