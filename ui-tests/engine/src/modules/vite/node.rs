//! One run of the program in `vite/`, which has the project's Vite compile some modules.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use timetrial::process::{Cmd, Scope, capture};
use timetrial::project::Project;
use timetrial::terminal::Progress;
use timetrial::{files, text};

use super::inputs::Inputs;
use super::{Config, Imports};
use crate::error::{Error, Result};
use crate::modules::packages::{manifest, package_around};
use crate::modules::transform::{Compiled, with_oxc};

pub const PROGRAM: [(&str, &str); 4] = [
    ("main", include_str!("../../../vite/main.ts")),
    ("crawl", include_str!("../../../vite/crawl.ts")),
    ("inputs", include_str!("../../../vite/inputs.ts")),
    ("server", include_str!("../../../vite/server.ts")),
];
const TIMEOUT: Duration = Duration::from_secs(300);
const LOG_LINES: usize = 20;
const CAUSE_LENGTH: usize = 1500;

/// As in `vite/types.ts`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Request<'a> {
    pub vite: &'a Path,
    pub dir: &'a Path,
    pub config: &'a Path,
    pub mode: &'a str,
    pub node_env: &'a str,
    pub roots: Vec<&'a str>,
    pub imports: Vec<[&'a str; 2]>,
    pub known: Vec<&'a str>,
}

#[derive(Debug, Deserialize)]
pub struct Response {
    pub config: Config,
    pub modules: HashMap<String, Compiled>,
    pub imports: HashMap<String, Imports>,
    pub errors: HashMap<String, String>,
    pub inputs: Inputs,
}

/// Writes TypeScript modules into a folder as `NAME.js`, which any Node that runs Vite can load.
pub fn write_program(dir: &Path, modules: &[(&str, &str)]) -> Result<()> {
    files::write(&dir.join("package.json"), r#"{ "type": "module" }"#)?;
    for (name, source) in modules {
        let file = dir.join(name);
        files::write(&file.with_extension("js"), with_oxc(&file.with_extension("ts"), source, "react", false)?.code)?;
    }
    Ok(())
}

/// A Node that is too old for our own tools may well run the user's Vite, so none is installed while there is one.
pub fn node(project: &Project) -> timetrial::Result<Cmd> {
    let on_path = || capture(&Cmd::new("node").arg("--version")).is_ok_and(|printed| printed.success());
    match project.tools().find_node() {
        Ok(node) => Ok(node.cmd("node")),
        Err(_) if on_path() => Ok(Cmd::new("node")),
        Err(_) => Ok(project.tools().node()?.cmd("node")),
    }
}

/// What `npm run` would set, from which configs take the app's name and version.
fn package_variables(dir: &Path) -> Vec<(String, String)> {
    let manifest = package_around(dir).map(manifest).unwrap_or_default();
    let variable = |field| Some((format!("npm_package_{field}"), manifest[field].as_str()?.to_owned()));
    ["name", "version"].into_iter().filter_map(variable).collect()
}

/// Gives the response, and what Vite printed.
pub fn run(project: &Project, request: &Request) -> Result<(Response, String)> {
    let temp = tempfile::tempdir().map_err(timetrial::Error::io("create", &std::env::temp_dir()))?;
    let scratch = temp.path().canonicalize().map_err(timetrial::Error::io("open", temp.path()))?;
    let [program, asked, answered, log]: [PathBuf; 4] =
        ["main.js", "request.json", "response.json", "vite.log"].map(|name| scratch.join(name));
    write_program(&scratch, &PROGRAM)?;
    files::write_json(&asked, request)?;
    let cmd = node(project)?.args([&program, &asked, &answered]).cwd(request.dir).env("NODE_ENV", request.node_env);
    let cmd = cmd.envs(package_variables(request.dir));
    let _progress = Progress::start("compiling with Vite");
    let exit = Scope::new().run(&cmd.log(&log).timeout(TIMEOUT))?;
    let printed = files::tail(&log, LOG_LINES);
    if !exit.success()
        && let Ok(cause) = files::read_text(&answered)
    {
        return Err(Error::Compile(text::truncate(&cause, CAUSE_LENGTH).to_string()));
    }
    if !exit.success() || !answered.is_file() {
        return Err(Error::Compile(format!("Vite {}\n{printed}", exit.status).trim_end().to_owned()));
    }
    let mut response: Response = files::read_json(&answered)?;
    response.inputs.files.retain(|file| !file.starts_with(&scratch));
    Ok((response, printed))
}
