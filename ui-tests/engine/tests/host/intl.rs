//! `Intl` and local time, against Node's.

use timetrial::files;
use timetrial::process::Scope;
use timetrial::project::Project;

use crate::app::App;

/// Runs one of the functions of `intl-cases.mjs` in both, and fails with the lines that differ.
fn agrees_with_node(cases: &str, time_zone: &str, app: App) {
    let app = app.file("cases.mjs", include_str!("intl-cases.mjs"));
    let script = format!(
        "import {{ writeFileSync }} from 'node:fs'; import {{ {cases} }} from './app/cases.mjs';
        writeFileSync('app/node.json', JSON.stringify({cases}()));"
    );
    files::write(&app.top.join("node.mjs"), script).unwrap();
    let node = Project::of_test().unwrap().tools().node().unwrap().cmd("node").arg("node.mjs").cwd(&app.top);
    Scope::new().run_ok(&node.env("TZ", time_zone).env("LC_ALL", "en_US.UTF-8").log(app.top.join("log"))).unwrap();
    let run = format!(
        "timeZone: '{time_zone}', async run() {{
        const {{ {cases}, OTHER_DATA }} = await import('../cases.mjs');
        const [ours, theirs] = [{cases}(), (await import('../node.json')).default];
        const isKnown = (line) => OTHER_DATA.some((start) => line.startsWith(start));
        same([ours.length > 10, ours.length], [true, theirs.length]);
        const wrong = ours.flatMap((line, at) => line === theirs[at] || isKnown(line) ? [] : `ours ${{line}}\\nnode ${{theirs[at]}}`);
        if (wrong.length > 0) throw new Error(`${{wrong.length}} of ${{ours.length}} differ:\\n${{wrong.join('\\n')}}`);
    }}"
    );
    app.define("a.test.ts", &run);
    app.program("test app tests/a.test.ts --out out").passes();
}

#[test]
fn us_english_collation_and_segments_need_no_package() {
    let app = App::new("").env("TIMETRIAL_TOOLS_DIR", "/dev/null/none");
    agrees_with_node("builtIn", "UTC", app);
}

#[test]
fn other_locales_and_options_are_formatted_as_in_node() {
    agrees_with_node("locales", "UTC", App::new(""));
}

#[test]
fn dates_follow_the_time_zone() {
    agrees_with_node("localTime", "America/New_York", App::new(""));
}
