//! Reloads, navigation, and what a test sets for its pages.

use crate::app::App;

/// Counts its loads in storage, in a cookie and in a module, and has a timer and a script that cannot run twice.
const COUNTER: &str = "<p id=out></p><a href='/about.html?from=home'>About</a><a href='https://example.test/'>Away</a>
    <button onclick=\"location.href = '/users/7'\">User</button>
    <script>const once = 1;</script><script type=module src=/main.js></script>";
const MAIN: &str = "
    import { loads } from './state.js';
    localStorage.loads = Number(localStorage.loads ?? 0) + 1;
    document.cookie = `last=${localStorage.loads}; path=/`;
    document.querySelector('button').onclick = () => (location.href = '/users/7');
    document.querySelector('#out').textContent = `load ${localStorage.loads} of ${++loads.count} at ${location.pathname}`;
    setInterval(() => (sessionStorage.ticks = Number(sessionStorage.ticks ?? 0) + 1), 100);
    addEventListener('pagehide', () => (sessionStorage.left = location.pathname));";

fn counter() -> App {
    App::new(COUNTER)
        .file("main.js", MAIN)
        .file("state.js", "export const loads = { count: 0 };")
        .file("about.html", "<!doctype html><h1>About us</h1>")
}

#[test]
fn a_reload_starts_the_app_afresh_and_keeps_storage_and_cookies() {
    let script = "
        const [out, start] = [ui.getById('out'), Date.now()];
        window.left = 'over';
        await ui.wait(250);
        await ui.reload();
        await out.expectText('load 2 of 1');
        same([window.left, document.cookie, Date.now() - start, performance.now()], [undefined, 'last=2', 250, 0]);
        same(performance.getEntriesByType('navigation')[0].type, 'reload');
        await ui.wait(100);
        same(sessionStorage.ticks, '3');
        setTimeout(() => location.reload(), 50);
        await out.expectText('load 3 of 1');
        ui.route('/api', () => Response.json(1));
        same([$('#out') instanceof HTMLElement, await (await fetch('/api')).json()], [true, 1]);
        await ui.screenshot('third.png');";
    counter().run(script).passes();
}

#[test]
fn a_later_page_has_the_globals_of_the_first() {
    let html = "<script>sessionStorage[sessionStorage.length] = Object.getOwnPropertyNames(window).sort()</script>";
    let script = "
        await ui.reload();
        same(sessionStorage[1], sessionStorage[0]);
        same(AbortSignal.abort().reason instanceof DOMException, true);";
    App::new(html).run(script).passes();
}

#[test]
fn links_and_history_move_between_pages() {
    let script = "
        await ui.getByRole('link', { name: 'About' }).click();
        await ui.getByRole('heading', { name: 'About us' }).expectVisible();
        await ui.expectUrl('/about.html?from=home');
        await ui.goBack();
        await ui.getByRole('button').click();
        await ui.expectText('load 3 of 1 at /users/7');
        await ui.getByRole('link', { name: 'Away' }).click();
        await ui.expectUrl(/users\\/7$/);
        await ui.goto('/');
        same([sessionStorage.left, history.length, await ui.url()], ['/users/7', 3, 'http://localhost/']);
        await fails(() => ui.expectUrl('/other'), 'the URL is http://localhost/');
        await fails(() => ui.goto('https://example.test/'), 'no network');";
    counter().run(script).passes().says(&["navigation to https://example.test/ was not followed"]);
}

#[test]
fn an_app_function_is_mounted_again_and_errors_of_later_pages_count() {
    let app = App::new("");
    app.define(
        "a.test.ts",
        "app(root) { root.textContent = sessionStorage.text ?? 'first'; if (sessionStorage.fail) throw new Error('broken'); },
        async run(ui) {
            sessionStorage.text = 'second';
            await ui.reload();
            await ui.expectText('second');
            sessionStorage.fail = 1;
            await ui.reload();
        }",
    );
    app.program("test app tests/a.test.ts --out out").fails(&["broken", "ok     expectText second"]);
}

#[test]
fn a_form_with_an_action_loads_that_page() {
    let app =
        App::new("<form action='/found.html?old#top'><input name=q value='a b'></form>").file("found.html", "Found");
    let script = "
        await ui.getByRole('textbox').click();
        await ui.keyboard.press('Enter');
        await ui.expectText('Found');
        await ui.expectUrl('/found.html?q=a+b#top');";
    app.run(script).passes();
}

#[test]
fn a_redirect_loop_is_named() {
    App::new("<script>location.replace('/login')</script>").run("").fails(&["more than 20 pages in a row"]);
}

#[test]
fn a_test_sets_the_locale_the_time_zone_and_the_colour_scheme() {
    let app = App::new("<style>p { color: red } @media (prefers-color-scheme: dark) { p { color: blue } }</style><p>a");
    app.define(
        "a.test.ts",
        "locale: 'de-DE', timeZone: 'Asia/Tokyo', colorScheme: 'dark', async run(ui) {
            const seen = () => [navigator.language, new Date().toLocaleString(), new Date().getHours(), getComputedStyle($('p')).color];
            same(seen(), ['de-DE', '1.1.2025, 21:00:00', 21, 'rgb(0, 0, 255)']);
            await ui.reload();
            same(seen(), ['de-DE', '1.1.2025, 21:00:00', 21, 'rgb(0, 0, 255)']);
            const changes = listen(matchMedia('(prefers-color-scheme: dark)'), 'change', (event) => event.matches);
            await ui.setColorScheme('light');
            same([changes, seen()[3]], [[false], 'rgb(255, 0, 0)']);
        }",
    );
    app.program("test app tests/a.test.ts --out out").passes();
    for (setting, message) in [("locale: 'de_DE'", "language tag"), ("timeZone: 'Mars/Base'", "IANA name")] {
        app.define("a.test.ts", &format!("{setting}, run() {{}}"));
        app.program("test app tests/a.test.ts --out out").fails(&[message]);
    }
}
