//! Projects as people have them, with the built-in loader: layouts of packages, builds, and ordinary pages.

use std::os::unix::fs::symlink;

use crate::app::App;

const OK: &str = "await ui.expectText('OK!')";
const HIDDEN: &str = "<p>.</p><p id=ok>OK!</p><style>#ok { display: none }</style>";

#[test]
fn a_local_dependency_resolves_without_an_install() {
    App::new(
        "<script type=module>import { a } from 'lib'; import b from 'lib/b'; document.body.append(a + b);</script>",
    )
    .file("package.json", r#"{ "dependencies": { "lib": "file:./vendor/lib" } }"#)
    .file("vendor/lib/package.json", r#"{ "name": "lib", "main": "i.js" }"#)
    .file("vendor/lib/i.js", "export const a = 'OK';")
    .file("vendor/lib/b.js", "export default '!';")
    .run(OK)
    .passes();
}

#[test]
fn a_link_reaches_a_package_in_pnpms_store() {
    let app = App::new(&format!("<link rel=stylesheet href=/node_modules/k/k.css>{HIDDEN}"))
        .file("node_modules/.pnpm/k@1/node_modules/k/k.css", "p#ok { display: block }")
        .file("node_modules/.pnpm/k@1/node_modules/k/.env", "");
    symlink(".pnpm/k@1/node_modules/k", app.top.join("app/node_modules/k")).unwrap();
    app.run(&format!("{OK}; same((await fetch('/node_modules/k/.env')).status, 404)")).passes();
}

#[test]
fn a_sheet_imports_by_alias_and_by_package_and_may_hold_latin_1() {
    App::new(&format!("{HIDDEN}<script type=module>import './src/a.css';</script>"))
        .file("tsconfig.json", r#"{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }"#)
        .file("src/a.css", "@import '@/b.css';")
        .file("src/b.css", b"/* \xa9 2019 */ @import url(theme);")
        .file("node_modules/theme/package.json", r#"{ "main": "no.js", "style": "theme.css" }"#)
        .file("node_modules/theme/theme.css", "p#ok { display: block }")
        .run(OK)
        .passes();
}

#[test]
fn a_build_is_served_at_its_base_and_its_errors_are_mapped() {
    let map = r#"{ "version": 3, "sources": ["../src/cart.ts"], "names": [], "mappings": ";AAEA",
        "sourcesContent": ["\n\nthrow new Error(empty as string);"] }"#;
    let app = App::new("<script type=module crossorigin src=\"/my/app/assets/i.js\"></script>")
        .file(
            "assets/i.js",
            "document.body.append(import.meta.url);\nglobalThis.fail = () => { throw new Error('empty'); };",
        )
        .file("assets/i.js.map", map);
    app.run("await ui.expectText('http://localhost/my/app/assets/i.js'); fail();").fails(&[
        "empty",
        "3 | throw new Error(empty as string);",
        "app/src/cart.ts:3:1",
    ]);
}

#[test]
fn legacy_decorators_compile() {
    let main = "
        const log: unknown[] = [];
        const seen = (...values: unknown[]) => void log.push(values[1] ?? 'class');
        const loud = (_: unknown, __: string, { value }: any) => ({ value() { return `${value.call(this)}!`; } });
        @seen class A { @seen x = 'OK'; @loud text(@seen _?: number) { return this.x; } }
        document.body.append(`${new A().text()} ${log}`);";
    App::new("<script type=module src=/m.ts></script>")
        .file("tsconfig.json", r#"{ "compilerOptions": { "experimentalDecorators": true } }"#)
        .file("m.ts", main)
        .run("await ui.expectText('OK! x,text,class')")
        .passes();
}

#[test]
fn require_of_an_es_module_marks_it_for_compiled_imports() {
    let compiled =
        "const m = require('./modern.mjs'); exports.text = (m.__esModule ? m : { default: m }).default + m.end;";
    App::new("<script type=module>import { text } from './compiled.cjs'; document.body.append(text);</script>")
        .file("compiled.cjs", compiled)
        .file("modern.mjs", "export default 'OK'; export const end = '!';")
        .run(OK)
        .passes();
}

#[test]
fn commonjs_runs_in_its_turn_and_may_lack_a_name() {
    let main = "
        import './polyfill';
        import plugin, { inherited, removed } from 'plugin';
        import * as whole from 'whole';
        globalThis.seen = [plugin.order, inherited, typeof removed, Object.keys(whole)];";
    App::new("<script type=module src=/main.ts></script>")
        .file("main.ts", main)
        .file("polyfill.ts", "globalThis.shim = 'after the polyfill';")
        .file("node_modules/plugin/index.js", "module.exports = { __proto__: { inherited: 1 }, order: shim };")
        .file("node_modules/whole/index.js", "exports.a = 1;")
        .run("same(seen, ['after the polyfill', 1, 'undefined', ['a', 'default']])")
        .passes();
}

#[test]
fn a_cycle_through_require_and_an_es_module_is_an_error_and_no_crash() {
    let app = App::new("<script type=module src=/main.js></script>")
        .file("main.js", "import './old.cjs'; export const a = 1;")
        .file("between.js", "export { a } from './main.js';");
    let app = app.file("old.cjs", "require('./between.js');");
    app.run("").fails(&["cannot require the ES module app/between.js in a cycle", "old.cjs:1"]);
    // Once the modules have run, it is no cycle.
    let app = app.file("old.cjs", "globalThis.later = () => require('./between.js').a;");
    app.run("same(later(), 1)").passes();
}

#[test]
fn ordinary_forms_of_a_page_load() {
    let sheet = format!("<link rel=Stylesheet href=static/a.css>{HIDDEN}");
    for page in [
        "<body onload=\"document.body.append('OK!')\">.",
        "<p>.</p><script type=text/JavaScript>document.body.append('OK!')</script>",
        &sheet,
        "<base href=/static/><p>.</p><script src=i.js></script>",
        r#"<script type=importmap>{"imports":{"x":"./static/i.js"}}</script><script type=module>import "x";</script>"#,
    ] {
        let app = App::new(page).file("static/a.css", "p#ok { display: block }");
        app.file("static/i.js", "document.body.append('OK!');").run(OK).passes();
    }
}

#[test]
fn an_inline_module_imports_from_beside_its_page() {
    let page = "<script type=module>import text from './text.js'; document.body.append(text);</script>";
    let app = App::new(page).file("admin/index.html", page).file("text.js", "export default 'top';");
    let app = app.file("admin/text.js", "export default import.meta.resolve('./a.png');");
    for (url, text) in [("/admin/", "http://localhost/admin/a.png"), ("/a/route", "top")] {
        app.define("a.ui.ts", &format!("url: '{url}', run: (ui) => ui.expectText('{text}')"));
        app.program("test app tests/a.ui.ts --out out").passes();
    }
}

#[test]
fn a_stack_has_the_frames_of_evaluated_code() {
    App::new("").run("eval('(function inner() { null.a; })')();").fails(&[
        "of null",
        "at inner (<input>:1:",
        "a.test.ts:6",
    ]);
}
