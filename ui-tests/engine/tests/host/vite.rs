//! Apps that their own Vite compiles.

use std::os::unix::fs::symlink;

use timetrial::files;

use crate::app::App;

/// Counts its runs in `starts.log`, which is no input of the cache.
const CONFIG: &str = "
    import fs from 'node:fs';
    import tailwind from '@tailwindcss/vite';
    fs.appendFileSync('starts.log', '.');
    const greeting = {
      name: 'greeting',
      resolveId: (id: string) => (id === 'virtual:greeting' ? '\\0greeting' : null),
      load: (id: string) => (id === '\\0greeting' ? `export default ${fs.readFileSync('../greeting.json')}` : null),
    };
    export default {
      base: '/shop/',
      plugins: [tailwind(), greeting],
      resolve: { alias: { '@': `${import.meta.dirname}/src` } },
      define: { __RELEASE__: JSON.stringify(process.env.RELEASE ?? 'none') },
    };";

const MAIN: &str = "
    import './look.css';
    import card from '@/card.module.css';
    import icon from './icon.png';
    import greeting from 'virtual:greeting';
    const pages = import.meta.glob('./pages/*.ts', { eager: true, import: 'default' });
    document.body.innerHTML = `<p id=a class='p-3 ${card.wide}'>a</p>`;
    const { VITE_API, SECRET, BASE_URL } = import.meta.env;
    globalThis.seen = { greeting, release: __RELEASE__, pages: Object.values(pages), VITE_API, SECRET, BASE_URL, icon };
    interface Gone {}
    globalThis.fail = (why: string) => { throw new Error(why); };";

fn with_vite(entry: &str, config: &str) -> App {
    let app = App::with_entry("src/main.ts", entry).file("vite.config.ts", config);
    files::create_dir(&app.top.join(".bench/ui/cache")).unwrap();
    app.file("package.json", r#"{ "type": "module" }"#)
}

fn shop() -> App {
    with_vite(MAIN, CONFIG)
        .file("../greeting.json", r#""hello""#)
        .file(".env", "VITE_API=one\nSECRET=kept")
        .file("src/look.css", "@import 'tailwindcss';")
        .file("src/card.module.css", ".base { color: #f00 } .wide { composes: base; width: 50px }")
        .file("src/icon.png", "bytes")
        .file("src/pages/a.ts", "export default 'a';")
}

fn starts(app: &App) -> usize {
    files::read(&app.top.join("app/starts.log")).unwrap().len()
}

#[test]
fn plugins_aliases_env_and_css_come_from_the_apps_own_vite() {
    let script = "
        same(seen, { greeting: 'hello', release: 'none', pages: ['a'], VITE_API: 'one', SECRET: undefined, BASE_URL: '/shop/', icon: '/shop/src/icon.png' });
        const { padding, color, width } = getComputedStyle($('#a'));
        same([padding, color, width], ['12px', 'rgb(255, 0, 0)', '50px']);
        same([await (await fetch(seen.icon)).text(), (await fetch('/shop/.env')).status], ['bytes', 404]);
        same(getComputedStyle(document.body).margin, '7px');
        fail('on purpose');";
    let page = "<link rel=stylesheet href=/src/page.css><script type=module src=/src/main.ts></script>";
    let app = shop().file("index.html", page).file("src/page.css", "@import '@/margin.css';");
    let app = app.file("src/margin.css", "body { margin: 7px }");
    app.run(script).fails(&["on purpose", "11 | globalThis.fail = (why: string)", "app/src/main.ts:11:"]);
    assert_eq!(starts(&app), 1);
}

#[test]
fn an_unchanged_app_starts_no_node_and_any_change_is_seen() {
    let script = "run: () => console.log(JSON.stringify(seen), getComputedStyle($('#a')).padding)";
    let mut app = shop();
    app.define("a.ui.ts", script);
    let run = |app: &App, expected: &str| {
        drop(app.program("test app tests/a.ui.ts --out app/out").passes().says(&[expected]))
    };
    run(&app, "12px");
    app = app.env("UNRELATED", 1).file("tests/snapshots/a/stored.png", "");
    run(&app, "12px");
    assert_eq!(starts(&app), 1);

    for (file, contents, expected) in [
        // Only the class changes, and with it a sheet whose own text is as it was.
        ("src/main.ts", MAIN.replace("p-3", "p-5"), "20px"),
        ("src/pages/b.ts", "export default 'b';".to_owned(), r#"["a","b"]"#),
        (".env.local", "VITE_API=two".to_owned(), "two"),
        ("../greeting.json", r#""goodbye""#.to_owned(), "goodbye"),
    ] {
        app = app.file(file, contents);
        run(&app, expected);
    }
    for (variable, value) in [("RELEASE", "v2"), ("VITE_API", "three")] {
        app = app.env(variable, value);
        run(&app, value);
    }
    let cache = app.top.join(".bench/ui/cache");
    let holds_main =
        |entry: &_| String::from_utf8_lossy(&files::read(&cache.join(entry)).unwrap()).contains("globalThis.seen =");
    for entry in files::list(&cache, &[]).unwrap().into_iter().filter(holds_main) {
        files::remove(&cache.join(entry)).unwrap();
    }
    run(&app, "three");
    assert_eq!(starts(&app), 8);
}

#[test]
fn packages_get_the_configs_aliases_conditions_and_defines() {
    let config =
        "export default { resolve: { alias: { wanted: `${import.meta.dirname}/src/wanted.ts` }, conditions: ['ours'] },
        define: { global: 'window', 'process.env': { KIND: 'defined' }, 'import.meta.env.EXTRA': '\"extra\"' } };";
    let app = with_vite("import * as outer from 'outer'; document.body.append([outer.default, import.meta.env.EXTRA, import.meta.env.VITE_MOCK].join(' '));", config)
        .file("src/wanted.ts", "export default 'aliased' as string;")
        .file(
            "src/node_modules/outer/index.js",
            "require('fs'); module.exports = `${require('wanted').default} ${require('inner')} ${global.process.env.KIND} ${process.env.NODE_ENV}`;",
        )
        .file("src/node_modules/inner/package.json", r#"{ "exports": { "ours": "./ours.js", "default": "./no.js" } }"#)
        .file("src/node_modules/inner/ours.js", "module.exports = 'chosen';");
    let app = app.file(".env.mock", "VITE_MOCK=mocked");
    app.run_with("--vite-mode mock", "await ui.expectText('aliased chosen defined production extra mocked')").passes();
}

#[test]
fn a_config_that_cannot_run_leaves_the_built_in_loader_and_a_warning() {
    let app = with_vite("document.body.append('up' as string)", "throw new Error('no licence');");
    let expect = "await ui.expectText('up')";
    let run = app.run(expect).passes().says(&["warning: app/vite.config.ts is not applied", "no licence"]);
    assert_eq!(run.list("/warnings").len(), 1);
    app.run_with("--loader vite", expect).fails(&["no licence"]);
    assert!(!app.run_with("--loader builtin", expect).passes().output.contains("warning"));

    let app = app.file("timetrial.json", r#"{ "loader": "builtin" }"#);
    assert!(!app.program("run --suite app").passes().output.contains("warning"));

    files::remove(&app.top.join("app/node_modules")).unwrap();
    app.run(expect).passes().says(&["Vite is not installed"]);
}

#[test]
fn a_mistake_that_vite_finds_is_placed_and_does_not_fall_back() {
    let app = with_vite("import './broken';", "export default {};").file("src/broken.ts", "\nconst a: = 1;");
    app.run("").fails(&["Vite cannot compile app/src/broken.ts", "broken.ts:2:"]);
}

#[test]
fn the_configs_root_and_public_folder_are_served() {
    let app = with_vite("", "export default { root: 'web', publicDir: '../static' };")
        .file(
            "web/index.html",
            "<title>%MODE%</title><script type=module>import a from './a.ts'; document.body.append(a);</script>",
        )
        .file("web/a.ts", "export default 'from web';")
        .file("static/note.txt", "public");
    symlink(app.top.join("app/web"), app.top.join("web")).unwrap();
    app.run("await ui.expectText('from web'); same([document.title, await (await fetch('/note.txt')).text()], ['production', 'public']);")
        .passes();
    app.program("test web app/tests/a.test.ts --out out --loader vite").passes();
}

#[test]
fn a_change_in_another_package_of_the_workspace_is_seen() {
    let config = "export default { resolve: { alias: { shared: `${import.meta.dirname}/../shared` } },
        define: { VERSION: JSON.stringify(process.env.npm_package_version) } };";
    let app = with_vite("import all from 'shared'; document.body.append(`${VERSION} ${all}`);", config)
        .file("package.json", r#"{ "type": "module", "version": "1.2.3" }"#)
        .file("../shared/package.json", "{}")
        .file("../shared/index.ts", "export default Object.keys(import.meta.glob('./parts/*'));")
        .file("../shared/parts/a.ts", "");
    let script = "console.log(document.body.innerText)";
    app.run(script).passes().says(&["1.2.3 ./parts/a.ts"]);
    app.file("../shared/parts/b.ts", "").run(script).passes().says(&["./parts/a.ts,./parts/b.ts"]);
}

#[test]
fn further_pages_and_imports_with_variables_pass_through_vite() {
    let page = "<title>%MODE%</title><script type=module>import { load } from '../src/main.ts'; load('de');</script>";
    let main =
        "export const load = async (name: string) => document.body.append((await import(`./${name}.text.ts`)).text);";
    let app = with_vite(main, "export default {};")
        .file("admin/index.html", page)
        .file("src/de.text.ts", "export const text = 'hallo';");
    let script = "url: '/admin/', async run(ui) { await ui.expectText('hallo'); same(document.title, 'production'); }";
    app.define("a.ui.ts", script);
    app.program("test app tests/a.ui.ts --out out").passes();
}

#[test]
fn a_changed_script_is_compiled_again_without_the_app() {
    let config = "import fs from 'node:fs';
        const transform = (_: string, id: string) => fs.appendFileSync('seen.log', `${id.split('/').pop()} `);
        export default { plugins: [{ name: 'seen', transform }] };";
    let app = with_vite("document.body.append('up');", config);
    for word in ["first", "second", "second", "first"] {
        app.run(&format!("console.log('the {word}')")).passes().says(&[&format!("the {word}")]);
    }
    let seen = files::read_text(&app.top.join("app/seen.log")).unwrap();
    assert_eq!(["main.ts", "a.test.ts"].map(|name| seen.matches(name).count()), [1, 3]);
}
