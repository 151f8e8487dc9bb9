//! Whatever goes wrong fails that one run, with a message and a report.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::app::{App, Run};

fn with_handler(code: &str) -> App {
    let main = format!("type Count = number;\ndocument.querySelector('button')!.onclick = () => {{\n  {code}\n}};");
    App::new("<button id=go>go</button><script type=module src=/main.ts></script>").file("main.ts", main)
}

/// Clicks, and catches whatever that throws.
fn click(app: &App) -> Run {
    app.run("await ui.getById('go').click().catch(() => {});")
}

/// The timeout has to be short, so the modules are compiled first.
fn impatient(app: App) -> App {
    app.run("").passes();
    app.env("ARGUI_TEST_TIMEOUT_MS", 4000)
}

#[test]
fn an_endless_loop_times_out_at_its_line() {
    let app =
        impatient(with_handler("for (let count: Count = 0; ; ) try { Math.abs(count++); } finally { continue; }"));
    let run = click(&app).fails(&["timed out after 4000 ms", "main.ts:"]);
    assert_eq!((&run.report["steps"][0]["name"], &run.report["steps"][0]["ok"]), (&"click go".into(), &false.into()));
    assert_eq!(app.picture("failure.png").dimensions(), (800, 600));
}

#[test]
fn a_promise_cannot_catch_the_timeout() {
    let app =
        impatient(with_handler("(async () => { for (;;) await (async () => { for (;;); })().catch(() => {}); })();"));
    click(&app).fails(&["timed out"]);
}

#[test]
fn endless_promise_jobs_time_out() {
    click(&impatient(with_handler("const again = () => queueMicrotask(again); again();"))).fails(&["timed out"]);
}

#[test]
fn endless_recursion_is_an_error_and_deep_recursion_is_not() {
    let sum = "const sum = (n: Count): Count => (n ? n + sum(n - 1) : 0);";
    click(&with_handler(&format!("{sum} sum(5000);"))).passes();
    click(&with_handler(&format!("{sum} sum(-1);")))
        .fails(&["Maximum call stack size exceeded", "at sum (app/main.ts:3:"]);
}

#[test]
fn runaway_allocation_is_stopped_though_the_app_catches() {
    let app = with_handler("const all = []; for (;;) try { all.push(new Uint8Array(1 << 16).fill(1)); } catch {}");
    let run = click(&app).fails(&["out of memory: the app took more than 1.0 GB", "main.ts:"]);
    assert!(run.report["processMetrics"]["peakRssBytes"].as_u64().unwrap() > 1 << 30);
}

#[test]
fn a_rejection_fails_only_if_nothing_ever_handles_it() {
    let unawaited = with_handler("(async () => { await null; throw new TypeError('nobody waits'); })();");
    click(&unawaited).fails(&["unhandled rejection: TypeError: nobody waits", "3 | (async", "app/main.ts:3:"]);
    click(&with_handler("Promise.reject(1).catch(() => {});")).passes();
    click(&with_handler("const late = Promise.reject(1); Promise.resolve().then().then(() => late.catch(() => {}));"))
        .passes();
    click(&with_handler("onunhandledrejection = (event) => event.preventDefault(); Promise.reject(1);")).passes();
}

#[test]
fn a_missing_module_is_named_with_its_importer() {
    for (import, why) in
        [("./gone", "there is no such file"), ("left-pad", "there is no such package"), ("node:fs", "Node's modules")]
    {
        let app = with_handler("").file("main.ts", format!("import '{import}';"));
        app.run("").fails(&[&format!("cannot import \"{import}\" from app/main.ts: {why}")]);
    }
    App::new("<script type=module src=/src/gone.ts></script>")
        .run("")
        .fails(&["cannot import \"/src/gone.ts\" from the page"]);
}

/// Blitz unwraps the URL of an `@import`.
const PANICS_BLITZ: &str =
    "document.head.innerHTML = `<style>@import 'http://[';</style>`; try { document.body.offsetWidth; } catch {}";

#[test]
fn a_panic_inside_blitz_is_reported_with_both_places() {
    click(&with_handler(PANICS_BLITZ)).fails(&["the layout engine panicked", "(blitz-dom-", "app/main.ts:3:"]);
}

#[test]
fn in_a_suite_each_failure_takes_only_its_own_trial() {
    let app = App::new("<p>page</p>");
    let scripts = [
        ("fine", "await ui.expectText('page')"),
        ("panics", PANICS_BLITZ),
        ("throws", "throw new Error('on purpose')"),
    ];
    for (name, body) in scripts {
        app.define(&format!("{name}.test.ts"), &format!("async run(ui) {{ {body} }}"));
    }
    let run = app.program("run --suite app --out out").says(&[
        "1 passed; 2 failed",
        "panicked",
        "on purpose",
        "throws.test.ts:6:",
    ]);
    assert_eq!(run.code, Some(1));
    assert!(scripts.iter().all(|(name, _)| app.out(&format!("app/{name}/report.json")).is_file()));
}

#[test]
fn a_failed_step_can_be_caught_and_one_that_is_not_awaited_still_counts() {
    let app = App::new("<p>page</p>");
    let run = app.run("await ui.getById('none').click().catch(() => {})").passes();
    assert_eq!(run.report["steps"][0]["ok"], false);
    app.run("ui.expectText('absent')").fails(&["expectText absent", "a.test.ts:6:"]);
    app.run("").passes();
    assert!(!app.out("failure.png").exists());
}

#[test]
fn a_signal_ends_the_run_with_a_report() {
    let app = App::new("<p>page</p>");
    app.define("a.test.ts", "async run(ui) { await ui.pause(); for (;;); }");
    let mut child =
        app.command("test app tests/a.test.ts --out out").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    // SAFETY: the process is our child, and has not been waited for.
    unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(std::fs::read_to_string(app.out("report.json")).unwrap().contains("interrupted"));
}

#[test]
fn nesting_has_limits() {
    let script = "
        await fails(() => (document.body.innerHTML = '<div>'.repeat(600)), 'nested more than 512');
        const nest = (depth) => { let at = document.body; while (depth--) at = at.appendChild(document.createElement('div')); at.append('deep'); };
        nest(1000);
        await ui.screenshot('deep.png');
        nest(1100);
        await ui.screenshot('deeper.png');";
    App::new("").run(script).fails(&["nested more than 1024"]).says(&["ok     screenshot deep.png"]);
}

#[test]
fn the_comparison_of_these_tests_tells_values_apart() {
    let script = "
        const pairs = [[new Map([[1, 2]]), new Map([[1, 3]])], [new Set([1]), new Set()], [undefined, null], [NaN, null],
            [{ a: undefined }, {}], [/a/, /b/], [new Blob(['a']), new Blob(['b'])], [$('html'), $('body')],
            [new Uint8Array([1]).buffer, new Uint8Array([2]).buffer], [new Error('a'), new Error('b')], [() => 1, () => 1]];
        for (const [one, other] of pairs) {
            same(one, one);
            await fails(() => same(one, other), 'is not');
        }
        same(new Map([[1, new Set([{}])]]), new Map([[1, new Set([{}])]]));";
    App::new("").run(script).passes();
}
