//! Web APIs. The libraries in `suites/ui` exercise them further, against Chromium.

use crate::app::App;

#[test]
fn the_three_observers_report_changes() {
    let script = "
        const [box, log] = [$('#box'), []];
        new MutationObserver((records) => log.push(...records.map((record) => record.attributeName))).observe(box, { attributes: true });
        new ResizeObserver(([entry]) => log.push(entry.contentRect.width)).observe(box);
        new IntersectionObserver(([entry]) => log.push(entry.isIntersecting)).observe(box);
        await ui.wait(20);
        box.style.width = '30px';
        await ui.wait(20);
        scrollTo(0, 500);
        await ui.wait(20);
        same(log, [10, false, 'style', 30, true]);";
    App::new("<div id=box style='width: 10px; height: 10px; margin-top: 900px'></div>").run(script).passes();
}

#[test]
fn history_urls_and_storage_follow_their_standards() {
    let script = "
        const pops = listen(window, 'popstate', (event) => event.state);
        history.pushState({ page: 1 }, '', 'a/b?q=1#top');
        history.pushState({ page: 2 }, '', '../c');
        history.back();
        await ui.wait(0);
        same([pops, location.pathname, location.search, location.hash], [[{ page: 1 }], '/a/b', '?q=1', '#top']);
        const url = new URL('//example.test:80/é?a=b+c', location.href);
        url.searchParams.append('d', '&');
        same([url.href, url.searchParams.get('a'), URL.canParse('no')], ['http://example.test/%C3%A9?a=b+c&d=%26', 'b c', false]);
        localStorage.count = 1;
        same([localStorage.getItem('count'), sessionStorage.length], ['1', 0]);";
    App::new("").run(script).passes();
}

#[test]
fn routes_answer_fetch_on_the_virtual_clock() {
    let app =
        App::new("<script type=module>document.body.append((await (await fetch('/api/me')).json()).name)</script>");
    app.define(
        "a.test.ts",
        "routes: { '/api/me': { json: { name: 'Ada' }, delayMs: 300 } }, async run(ui) {
        await ui.expectText('Ada');
        same(performance.now(), 300);
        ui.route('POST /api/*', async (request) => ({ status: 201, body: await request.text() }));
        const response = await fetch('/api/notes', { method: 'POST', body: 'echo' });
        same([response.status, await response.text(), (await fetch('/api/notes')).status], [201, 'echo', 404]);
    }",
    );
    app.program("test app tests/a.test.ts --out out").passes();
}

#[test]
fn an_api_that_is_missing_fails_by_name() {
    let calls = [
        ("document.body.requestFullscreen({\nnavigationUI: 'hide',\n})", "Element.requestFullscreen is not supported"),
        ("navigator.geolocation.getCurrentPosition(() => {})", "Navigator.geolocation is not supported"),
        ("indexedDB.open('a')", "indexedDB is not defined"),
        ("alert('a')", "window.alert is not supported"),
    ];
    for (call, message) in calls {
        App::new("").run(&format!("same('geolocation' in navigator, false); {call}")).fails(&[message]);
    }
}

#[test]
fn a_failed_install_is_tried_once_and_reported_though_the_app_catches_it() {
    let app = App::new("").file("package.json", r#"{ "dependencies": { "left-pad": "1.3.0" } }"#);
    let top = app.top.clone();
    let app = app
        .env("TIMETRIAL_TOOLS_DIR", top.join("tools").display())
        .env("npm_config_cache", top.join("npm").display())
        .env("npm_config_offline", true);
    let script = "
        for (let attempt = 0; attempt < 2; attempt++) {
            await fails(() => new Intl.Locale('de'), 'ENOTCACHED');
            await fails(() => import('left-pad'), 'ENOTCACHED');
        }";
    let run = app.run(script).passes().says(&["the packages of ui-apis are not installed", "/app are not installed"]);
    assert_eq!((run.list("/warnings").len(), run.output.matches("installing ui-apis into").count()), (2, 1));
}

#[test]
fn a_timer_that_is_due_when_the_script_ends_can_fail_it() {
    App::new("").run("setTimeout(() => { throw new Error('too late') })").fails(&["too late"]);
}
