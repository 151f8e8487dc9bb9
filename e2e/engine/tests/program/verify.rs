//! Real dev servers, started by the real npm, that are slow, broken or in the wrong place.

use std::net::TcpListener;

use serde_json::{Value, json};
use timetrial::serve::Server;

use crate::sandbox::{PACKAGE, Ran, SERVER, Sandbox, signal, text};

fn with_server(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.foreign_manifest(&["app"], &[]);
    sandbox.write("app/package.json", PACKAGE);
    sandbox.write("app/server.js", source);
    sandbox
}

/// A server whose handler has this body, with the request in `q` and the response in `r`.
fn handling(body: &str) -> Sandbox {
    with_server(&format!("require('http').createServer((q, r) => {{ {body} }}).listen(process.env.PORT, '127.0.0.1')"))
}

#[track_caller]
fn serves(sandbox: &Sandbox, args: &str) -> Value {
    sandbox.run(&format!("verify {args}")).exits(0);
    let record = sandbox.result("app/verify.json");
    assert_eq!((&record["devServer"], &record["responseStatus"]), (&json!(true), &json!(200)));
    record
}

#[track_caller]
fn fails(sandbox: &Sandbox, args: &str, problem: &str) -> Value {
    sandbox.run(&format!("verify {args}")).exits(1).says(problem);
    let record = sandbox.result("app/verify.json");
    assert_eq!(record["devServer"], false);
    record
}

/// Someone else's server, which answers 200 with HTML.
fn stranger() -> (Server, String) {
    let server =
        Server::start(axum::Router::new().fallback(|| async { axum::response::Html("<h1>stranger</h1>") })).unwrap();
    let port = server.url().rsplit(':').next().unwrap().to_owned();
    (server, port)
}

#[test]
fn a_server_on_ipv4_loopback_alone_is_found_and_recorded() {
    let record = serves(&with_server(SERVER), "");
    assert_eq!((&record["packageManager"], &record["startCommand"]), (&json!("npm"), &json!("npm run dev")));
    assert_eq!((&record["responseBody"], &record["buildErrors"]), (&json!("<h1>up</h1>"), &json!([])));
}

#[test]
fn a_server_on_ipv6_loopback_alone_is_found() {
    let sandbox = with_server(&SERVER.replace("127.0.0.1", "::1"));
    match TcpListener::bind("[::1]:0") {
        Ok(_) => drop(serves(&sandbox, "")),
        // Some containers have no IPv6. There the server cannot start, which must be said.
        Err(_) => drop(fails(&sandbox, "", "the dev server exited")),
    }
}

#[test]
fn a_server_that_finds_its_port_taken_is_asked_where_it_moved_to() {
    let (_stranger, port) = stranger();
    let moving = format!("const s = {SERVER}; s.on('error', () => s.listen(0, '127.0.0.1'))");
    let record = serves(&with_server(&moving), &format!("--port {port}"));
    assert_eq!(record["responseBody"], "<h1>up</h1>");
    assert_ne!(record["port"].to_string(), port);
}

#[test]
fn another_servers_page_is_never_a_pass() {
    let (_stranger, port) = stranger();
    let sandbox = with_server("console.log(`http://127.0.0.1:${process.env.PORT}/`); setInterval(() => {}, 1000)");
    let record = fails(&sandbox, &format!("--port {port} --timeout 5s"), "opened no port");
    assert_eq!(record["responseStatus"], Value::Null);
    fails(
        &handling(&format!("r.writeHead(302, {{location: 'http://localhost:{port}/'}}).end()")),
        "",
        "not this server",
    );
}

#[test]
fn a_port_printed_in_colour_picks_the_app_among_the_servers_ports() {
    let source = r"const serve = (page, then) => require('http').createServer((_, r) => r.end(page)).listen(0, '127.0.0.1', then);
        serve('<p>app</p>', function () {
            console.log(`Local: http://127.0.0.1:\x1b[1m${this.address().port}\x1b[22m/`);
            this.removeAllListeners('request').on('request', (_, r) => setTimeout(() => r.end('<p>app</p>'), 1500));
            serve('<p>tooling</p>');
        })";
    assert_eq!(serves(&with_server(source), "")["responseBody"], "<p>app</p>");
}

#[test]
fn the_request_accepts_html_as_a_browsers_does() {
    serves(&handling("r.statusCode = q.headers.accept.includes('text/html') ? 200 : 404; r.end('<p>page</p>')"), "");
}

#[test]
fn a_relative_redirect_is_followed_and_an_endless_or_outward_one_is_reported() {
    let localised = handling("q.url === '/en' ? r.end('<p>en</p>') : r.writeHead(302, {location: '/en'}).end()");
    assert_eq!(serves(&localised, "")["responseBody"], "<p>en</p>");
    fails(&handling("r.writeHead(302, {location: '/'}).end()"), "", "still redirects after 10 hops");
    let outward = handling("r.writeHead(302, {location: 'https://sign-in.invalid/'}).end()");
    assert_eq!(fails(&outward, "", "redirects to https://sign-in.invalid/")["responseStatus"], 302);
}

#[test]
fn one_request_may_take_as_long_as_a_first_compile() {
    serves(&handling("setTimeout(() => r.end('<p>compiled</p>'), 8000)"), "--timeout 60000");
}

#[test]
fn an_early_error_is_not_final_but_only_200_with_html_passes() {
    let replies = "[[503, 'text/html', '<p>wait</p>'], [200, 'text/html', ' '], [200, 'application/json', '{}'], [204, 'text/html', '']]";
    let handler = format!(
        "const [status, type, body] = (globalThis.left ??= {replies}).shift() ?? [200, 'text/html', '<p>ready</p>'];
         r.writeHead(status, {{'content-type': type}}).end(body)"
    );
    assert_eq!(serves(&handling(&handler), "")["responseBody"], "<p>ready</p>");
}

#[test]
fn a_shell_whose_module_does_not_compile_is_no_pass() {
    let sandbox = handling(
        r#"if (q.url === '/') return r.end('<script type="module" src="/src/main.ts"></script>');
        if (q.url === '/src/main.ts') return r.end('import App from "./App.ts";');
        console.error('Transform failed: unexpected token'); r.writeHead(500).end()"#,
    );
    let record = fails(&sandbox, "", "its script /src/App.ts answered 500");
    assert_eq!(record["responseStatus"], 200);
    assert_eq!(record["buildErrors"][1], "Transform failed: unexpected token");
}

#[test]
fn a_detached_grandchild_that_ignores_sigterm_serves_and_is_then_stopped() {
    let sandbox = with_server(
        "require('child_process').spawn('node', ['daemon.js'], {detached: true, stdio: 'inherit'}).unref()",
    );
    sandbox.write(
        "app/daemon.js",
        format!("process.on('SIGTERM', () => {{}}); require('fs').writeFileSync('pid', `${{process.pid}}`); {SERVER}"),
    );
    serves(&sandbox, "");
    assert!(!signal(&sandbox.read("app/pid"), "0"));
}

#[test]
fn an_app_that_cannot_start_fails_at_once_with_the_cause() {
    let sandbox = with_server("require('left-out')");
    let record = fails(&sandbox, "--timeout 1h", "the dev server exited with code 1");
    assert!(record["buildErrors"].to_string().contains("Cannot find module 'left-out'"));
    sandbox.write("app/package.json", r#"{"scripts": {"dev": "true", "preinstall": "exit 3"}}"#);
    fails(&sandbox, "", "--prefer-offline` exited with code 3");
    sandbox.write("app/package.json", "{}");
    fails(&sandbox, "", "no `dev` script");
    sandbox.write("app/package.json", "{,}");
    fails(&sandbox, "", "line 1 column 2");
    sandbox.run("verify --slug ap").exits(1).says("did you mean `app`?");
}

/// Installs a dependency from the registry with this package manager, and serves a page that needs it.
fn installs_and_serves(manager: &str, clue: (&str, &str)) {
    let page = "`<p>${require('ms')(60000)} ${process.env.npm_config_user_agent}</p>`";
    let sandbox = with_server(&SERVER.replace("'<h1>up</h1>'", page));
    sandbox.replace("app/package.json", r#""scripts""#, r#""dependencies": {"ms": "2.1.3"}, "scripts""#);
    sandbox.write(&format!("app/{}", clue.0), clue.1);
    // Each of them reads the registry's settings from the real home.
    Ran::of(sandbox.command("verify").env("HOME", std::env::home_dir().unwrap())).exits(0);
    let record = sandbox.result("app/verify.json");
    assert_eq!(record["packageManager"], manager);
    assert!(text(&record["responseBody"]).starts_with(&format!("<p>1m {manager}/")), "{record}");
}

#[test]
#[ignore = "installs from the registry; .ci/full.d/e2e-package-managers runs it"]
fn npm_installs_and_serves() {
    installs_and_serves("npm", (".npmrc", ""));
}

#[test]
#[ignore = "needs pnpm; .ci/full.d/e2e-package-managers runs it"]
fn pnpm_installs_and_serves() {
    installs_and_serves("pnpm", ("pnpm-lock.yaml", "lockfileVersion: '9.0'\n"));
}

#[test]
#[ignore = "needs yarn; .ci/full.d/e2e-package-managers runs it"]
fn yarn_installs_and_serves() {
    installs_and_serves("yarn", ("yarn.lock", ""));
}

#[test]
#[ignore = "needs bun; .ci/full.d/e2e-package-managers runs it"]
fn bun_installs_and_serves() {
    let lock = r#"{"lockfileVersion": 1, "workspaces": {"": {"name": "app"}}, "packages": {}}"#;
    installs_and_serves("bun", ("bun.lock", lock));
}

#[test]
#[ignore = "installs from the registry; .ci/full.d/e2e-package-managers runs it"]
fn the_real_vite_passes_only_once_an_imported_module_compiles() {
    let sandbox = Sandbox::with_suite();
    sandbox.foreign_manifest(&["app"], &[]);
    timetrial::files::copy_tree(&sandbox.path("suite/starters/vite"), &sandbox.path("app"), &[]).unwrap();
    sandbox.write("app/src/main.ts", "import { price } from './price.ts';\nconsole.log(price);");
    sandbox.write("app/src/price.ts", "export const price = ;");
    assert_eq!(fails(&sandbox, "", "its script /src/price.ts answered 500")["responseStatus"], 200);
    sandbox.write("app/src/price.ts", "export const price = 1;");
    serves(&sandbox, "");
}
