//! Finding elements, asserting on them, and what a failure says.

use crate::app::App;

const FORM: &str = "<h1>Sign up</h1><h2>Details</h2>
    <label>Name <input id=name placeholder='Your name'></label><label for=user>Name of user</label><input id=user disabled>
    <input id=terms type=checkbox aria-label=Terms checked><input type=checkbox aria-label=News>
    <img id=logo alt=Logo title='Our logo' width=9 height=9><button id=menu aria-expanded=false aria-pressed=true>Menu</button>
    <ul><li id=tea>Tea <button>Buy</button></li><li id=milk>Milk <a href=#>Sold out</a></li><li hidden>Rum</li></ul>";

#[test]
fn elements_are_found_by_labels_attributes_states_and_filters() {
    let script = "
        const item = ui.getByRole('listitem');
        const found = {
            name: [ui.getByLabel('Name'), ui.getByPlaceholder(/your/i), ui.getByRole('textbox', { disabled: false })],
            user: [ui.getByLabel('of user'), ui.getByRole('textbox').last()],
            terms: [ui.getByLabel('Terms'), ui.getByRole('checkbox', { checked: true })],
            logo: [ui.getByAltText('Logo'), ui.getByTitle('logo')],
            menu: [ui.getByRole('button', { expanded: false }), ui.getByRole('button', { pressed: true })],
            tea: [item.filter({ has: ui.getByRole('button') }), item.filter({ hasNotText: 'Milk' })],
            milk: [item.filter({ hasText: /Sold/ }), item.filter({ hasNot: ui.getByText('Buy') })],
        };
        for (const id in found) for (const locator of found[id]) same(await locator.attribute('id'), id);
        same(await ui.getByRole('heading', { level: 2 }).text(), 'Details');
        await item.expectCount(2);
        await ui.getByRole('listitem', { includeHidden: true }).filter({ visible: false }).expectCount(1);
        await fails(() => ui.getByRole('button', { pressed: 'yes' }), 'pressed must be a boolean');";
    App::new(FORM).run(script).passes();
}

#[test]
fn assertions_pass_and_fail_with_what_they_found() {
    let script = "
        const [name, user] = [ui.getById('name'), ui.getById('user')];
        await name.expectEnabled();
        await user.expectDisabled();
        await name.expectAttribute('placeholder', /name$/);
        await user.expectAttribute('disabled');
        await name.expectAttribute('disabled', null);
        await fails(() => user.expectEnabled(), 'is disabled');
        await fails(() => name.expectDisabled(), 'is enabled');
        await fails(() => name.expectAttribute('placeholder', 'Your'), 'has placeholder=\"Your name\", not \"Your\"');
        await fails(() => name.expectAttribute('title'), 'has no attribute title');
        await fails(() => ui.getByRole('heading').expectCount(1), '2 elements match, not 1');";
    App::new(FORM).run(script).passes();
}

#[test]
fn a_missed_role_lists_the_roles_and_names_that_exist() {
    let run = App::new(FORM).run("await ui.getByRole('button', { name: 'Save' }).click()");
    run.fails(&["no element matches", "  button: \"Menu\", \"Buy\"\n", "  link: \"Sold out\"\n"]);
}

#[test]
fn a_failure_calls_only_the_text_in_view_visible() {
    let html = "<p>Here</p><p style='position: absolute; width: 1px; height: 1px; overflow: hidden'>Spoken</p>
        <p style='margin-top: 900px'>Below</p><p hidden>Gone</p>";
    let run = App::new(html).run("await ui.expectText('Other')");
    run.fails(&["the visible texts are \"Here\"; out of view are \"Spoken\", \"Below\" ("]);
}

#[test]
fn a_retry_beside_a_spinner_searches_seldom_and_still_sees_a_change_at_once() {
    let html = "<style>@keyframes spin { to { rotate: 1turn } }</style><p style='animation: spin 1s infinite'>.</p>";
    let script = "
        let searches = 0;
        const counted = Object.defineProperty(/Done/, Symbol.search, { value: (text) => (text === '.' && searches++, text.indexOf('Done')) });
        $('p').id = 'spinner';
        await fails(() => ui.getById('spinner').filter({ hasText: counted }).click(), 'no element matches');
        same([searches > 1, searches < 20], [true, true]);
        setTimeout(() => ($('p').textContent = 'Done'), 3010);
        await ui.expectText('Done');
        same(Math.round(performance.now()), 8010);";
    App::new(html).run(script).passes();
}

#[test]
fn a_missing_api_is_named_when_a_library_swallows_the_error() {
    let html = "<script type=module>
        try { navigator.geolocation.getCurrentPosition(() => {}) } catch {}
        try { indexedDB.open('a') } catch (error) { if (!(error instanceof ReferenceError)) throw error }
        (async () => new Worker('a.js'))().catch(() => {});</script>";
    App::new(html)
        .run("await ui.expectText('Oslo')")
        .fails(&["not visible", "lacks: Navigator.geolocation, Worker, indexedDB"]);
}

#[test]
fn locators_see_through_open_shadow_roots() {
    let html = "<x-card id=open>Save</x-card><x-card id=closed></x-card><div><style>/* Save */</style></div>";
    let script = "
        const inside = '<label>Title <input></label><button><slot></slot> now</button>';
        for (const mode of ['open', 'closed']) $(`#${mode}`).attachShadow({ mode }).innerHTML = inside;
        const clicks = listen($('#open'), 'click');
        await ui.getByRole('button', { name: 'Save now' }).click();
        await ui.getByLabel('Title').fill('a');
        await ui.getById('open').getByRole('textbox').expectValue('a');
        same([clicks, await ui.getByText('Save').attribute('id'), await ui.getByText('Title').count()], [['click'], 'open', 1]);";
    App::new(html).run(script).passes();
}

#[test]
fn names_include_generated_text() {
    let html =
        "<style>button::before { content: 'Go ' } button::after { content: '>' / ' on' }</style><button>right</button>";
    App::new(html).run("await ui.getByRole('button', { name: 'Go right on', exact: true }).click()").passes();
}

#[test]
fn files_are_chosen_from_disk_and_from_memory() {
    let html = "<label>Photos <input type=file multiple hidden></label><input id=one type=file>";
    let script = "
        const log = listen($('input'), 'input change');
        await ui.getByLabel('Photos').setInputFiles(['a.txt', { name: 'b.png', buffer: new Uint8Array(3) }]);
        const files = [...$('input').files];
        same(files.map(({ name, type, size }) => [name, type, size]), [['a.txt', 'text/plain', 2], ['b.png', 'image/png', 3]]);
        same([log, await files[0].text()], [['input', 'change'], 'hi']);
        await fails(() => ui.getById('one').setInputFiles(['a.txt', 'a.txt']), 'takes only one file');
        await fails(() => ui.getById('one').setInputFiles('none.txt'), 'none.txt');";
    App::new(html).file("tests/a.txt", "hi").run(script).passes();
}
