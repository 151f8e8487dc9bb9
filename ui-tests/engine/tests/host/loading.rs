//! Modules, assets, the cache, and what an app cannot reach.

use std::net::TcpListener;

use timetrial::files;

use crate::app::App;

const ENTRY: &str = "<script type=module src=/src/main.ts></script>";

fn red_png() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(20, 10, [255, 0, 0, 255].into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn vites_kinds_of_import_work() {
    let main = "
        import './look.css';
        import classes from './card.module.css';
        import data, { name } from './data.json';
        import note from './note.txt?raw';
        import red from './red.png';
        import legacy, { twice } from 'legacy';
        import { modern } from 'modern/part';
        import { Colour } from '@/colour.js';
        const { late } = await import('./late');
        document.body.innerHTML = `<img src=${red}><div id=tile class=${classes.card}></div><img src=/logo.png>`;
        globalThis.seen = [data.name, name, note, legacy.kind, twice(2), modern, Colour.Blue, late, import.meta.env.MODE, import.meta.url];";
    let app = App::new(ENTRY)
        .file("src/main.ts", main)
        .file("tsconfig.json", r#"{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } /* as people write it */ }"#)
        .file("src/look.css", "@import './parts/tile.css'; img { display: block }")
        .file("src/parts/tile.css", "#tile { background: url(../red.png) }")
        .file("src/card.module.css", ".card { height: 10px }")
        .file("src/data.json", r#"{ "name": "json" }"#)
        .file("src/note.txt", "`${raw}`")
        .file("src/red.png", red_png())
        .file("public/logo.png", red_png())
        .file("src/colour.ts", "export enum Colour { Red, Blue }")
        .file("src/late/index.ts", "export const late: string = 'late';")
        .file("node_modules/legacy/index.js", "kind = 'sloppy'; module.exports = { kind, twice: require('./twice') };")
        .file("node_modules/legacy/twice.js", "module.exports = (n) => n * require('modern/part').two;")
        .file(
            "node_modules/modern/package.json",
            r#"{ "exports": { "./part": { "node": "./no.js", "browser": "./part.js" } } }"#,
        )
        .file("node_modules/modern/part.js", "export const modern = 'exports', two = 2;");
    let script = "
        same(seen, ['json', 'json', '`${raw}`', 'sloppy', 4, 'exports', 1, 'late', 'production', 'http://localhost/src/main.ts']);
        same([$('img').naturalWidth, $('#tile').className === 'card'], [20, false]);
        await ui.screenshot('a.png');";
    app.run(script).passes();
    let picture = app.picture("a.png");
    assert_eq!([(5, 5), (700, 15), (5, 25)].map(|at| picture[at].0), [[255, 0, 0, 255]; 3]);
}

#[test]
fn the_cache_goes_by_content_and_survives_damage() {
    let app = App::new(ENTRY).file("src/main.ts", "document.body.append('one' as string)");
    let cache = app.top.join(".bench/ui/cache");
    files::create_dir(&cache).unwrap();
    let misses = |app: &App, text: &str| {
        app.run(&format!("await ui.expectText(/{text}/)")).passes().report["moduleCache"]["misses"].as_u64().unwrap()
    };
    let cold = misses(&app, "one|two");
    assert_eq!(misses(&app, "one|two"), 0);
    let app = app.file("src/main.ts", "document.body.append('two' as string)");
    assert_eq!(misses(&app, "two"), 2);
    for entry in files::list(&cache, &[]).unwrap() {
        let bytes = files::read(&cache.join(&entry)).unwrap();
        files::write(&cache.join(entry), &bytes[..bytes.len() / 2]).unwrap();
    }
    assert_eq!(misses(&app, "two"), cold);
}

#[test]
fn files_with_a_byte_order_mark_and_crlf_read_as_clean_ones() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let app = App::new("")
        .file("index.html", saved(&format!("<!doctype html>\n<link rel=stylesheet href=a.css>\n{ENTRY}\n")))
        .file("a.css", saved("body {\n margin: 3px }"))
        .file("src/data.json", saved("{\n\"word\": \"é\"}"))
        .file("src/main.ts", saved("import { word } from './data.json';\ninterface A {}\ndocument.body.append(word);\nglobalThis.fail = () => { throw new Error('x'); };"));
    let script = "same([document.body.innerText, getComputedStyle(document.body).margin], ['é', '3px']); fail();";
    app.run(script).fails(&["x", "app/src/main.ts:4:"]);
    app.file("src/main.ts", b"// caf\xe9").run("").fails(&["main.ts: not valid UTF-8"]);
}

#[test]
fn errors_point_at_the_line_of_the_typescript() {
    let filler = "interface Props {\n  label: string;\n}\n\ntype Unused = 1;\n";
    let component = "const App = (props: Props) => (\n  <button id='go' onClick={() => {\n    throw new Error(props.label);\n  }}>go</button>\n);\n";
    let react = format!(
        "import {{ createRoot }} from 'react-dom/client';\n{filler}{component}createRoot(document.body).render(<App label='broken' />);"
    );
    let solid = format!(
        "import {{ render }} from 'solid-js/web'; /** @jsxImportSource solid-js */\n{filler}{component}render(() => <App label='broken' />, document.body);"
    );
    for source in [react, solid] {
        let app = App::with_entry("main.tsx", &source);
        app.run("await ui.getById('go').click()").fails(&[
            "broken",
            "9 | throw new Error(props.label);",
            "app/main.tsx:9:",
        ]);
        app.file("main.tsx", source.replace("</button>", "</butt>"))
            .run("")
            .fails(&["app/main.tsx:10:", "10 | }}>go</butt>"]);
    }
}

#[test]
fn an_argui_script_mounts_its_own_app_and_disposes_of_it_while_paused() {
    let script = "
        import { defineArguiTest } from '@argui/test';
        import { useEffect } from 'react';
        import { createRoot } from 'react-dom/client';
        function Hello() { useEffect(() => () => console.log('unmounted', process.env.NODE_ENV), []); return <p>hello</p>; }
        export default defineArguiTest({
          app(element) { const root = createRoot(element); root.render(<Hello />); return () => root.unmount(); },
          viewport: { width: 200, height: 100, scale: 0.5 },
          async run(ui) { await ui.expectText('hello'); await ui.pause(); await ui.screenshot('a.png'); },
        });";
    let app = App::with_entry("main.ts", "throw new Error('index.html is not used')").file("a.test.tsx", script);
    app.program("test app a.test.tsx --out out --mode development").passes().says(&["unmounted development"]);
    assert_eq!(app.picture("a.png").dimensions(), (100, 50));
}

#[test]
fn an_app_reaches_no_network() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}/a", listener.local_addr().unwrap());
    let html = format!(
        "<link rel=stylesheet href={url}><style>@import '{url}'; p {{ background: url({url}) }}</style><img src={url}><iframe src={url}></iframe><p>a</p>"
    );
    let script = format!(
        "await fails(() => fetch('{url}'), 'no network');
        await fails(() => import('{url}.js'), 'no network');
        const xhr = new XMLHttpRequest();
        const logs = [xhr, new WebSocket('{url}')].map((target) => listen(target, 'load open error'));
        xhr.open('GET', '{url}');
        xhr.send();
        await ui.wait(100);
        same(logs, [['error'], ['error']]);
        for (const name of ['Worker', 'require', '__native']) await fails(() => (0, eval)(`new ${{name}}('{url}')`), name);
        await ui.screenshot('a.png');"
    );
    App::new(&html).run(&script).passes();
    assert_eq!(listener.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn an_app_reads_no_file_but_its_own() {
    let app = App::new("<p>page</p>")
        .file(".env", "KEY=1")
        .file("node_modules/pkg/index.js", "")
        .file("../other.json", "1")
        .file("../other.png", red_png());
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='10'><image width='20' height='10' href='{}/other.png'/></svg>",
        app.top.display()
    );
    let script = format!(
        "const top = '{}';
        for (const path of ['../../other.json', 'pkg/../../../other.json', `${{top}}/other.json`, `/@fs${{top}}/other.json`, '../.env?raw', 'timetrial:/native.ts']) {{
          await fails(() => import(path), 'cannot import');
        }}
        for (const url of ['/.env', '/../other.json', `/@fs${{top}}/other.json`]) same((await fetch(url)).status, 404);
        await fails(() => fetch(`file://${{top}}/other.json`), 'Failed to fetch');
        document.body.innerHTML += `{svg}<img src=/a.svg><img src='file://${{top}}/other.png'>`;
        await ui.screenshot('a.png');",
        app.top.display()
    );
    let app = app.file("a.svg", &svg);
    app.run(&script).passes();
    assert!(app.picture("a.png").pixels().all(|pixel| pixel.0 != [255, 0, 0, 255]));
}

#[test]
fn what_needs_a_vite_plugin_says_so() {
    App::new(ENTRY)
        .file("src/main.ts", "import './a.scss';")
        .file("src/a.scss", "")
        .run("")
        .fails(&["a.scss: this import needs a Vite plugin"]);
}

#[test]
fn a_gallery_runs_from_its_own_folder_and_leaves_nothing_there() {
    let (suite, tools) = (crate::app::suite(), timetrial::project::Project::of_test().unwrap().tools());
    let app = App::new("").env("TIMETRIAL_TOOLS_DIR", tools.dir().display());
    app.define("a.test.ts", "run: (ui) => ui.expectText('Count: 0')");
    let mut command = app.command("test --out out");
    command.arg(suite.join("solid-gallery")).arg("app/tests/a.test.ts");
    // npm's settings, for the packages and Solid's compiler.
    let output = command
        .envs(std::env::vars().filter(|(name, _)| !name.starts_with("UI_") && !name.contains("TOOLS_DIR")))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(!suite.join("node_modules").exists());
}

#[test]
fn mistakes_in_plain_javascript_are_placed_too() {
    let app = App::new("<script type=module src=/a.js></script>").file("b.js", "export const one = 1;");
    let app = app.file("a.js", "\nlet = = 1;");
    app.run("").fails(&["SyntaxError", "app/a.js:2:"]);
    app.file("a.js", "import { two } from './b.js'; two;").run("").fails(&["two", "b.js"]);
}

#[test]
fn one_module_of_a_cycle_can_change_while_the_rest_are_cached() {
    let app = App::new(ENTRY).file("src/main.ts", "import './a'; import './b';").file("src/b.ts", "");
    let importing = |word: &str| format!("import './main'; document.body.append('{word}');");
    let app = app.file("src/a.ts", importing("one"));
    app.run("await ui.expectText('one')").passes();
    let app = app.file("src/a.ts", importing("two"));
    app.run("await ui.expectText('two')").passes();
    let app = app.file("src/b.ts", "import './main'; import './gone';");
    app.run("").fails(&["cannot import \"./gone\" from app/src/b.ts"]);
}
