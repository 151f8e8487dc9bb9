//! The shell steps of our workflows, as GitHub would run them.

mod nightly;
mod pull_request;

use std::path::Path;
use std::process::Command;

use crate::sandbox::Sandbox;

struct Workflow(String);

impl Workflow {
    fn read(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.github/workflows");
        Self(timetrial::files::read_text(&folder.join(name)).unwrap())
    }

    /// The script of the step with this name.
    fn script(&self, name: &str) -> String {
        let block = self.0.split_once(&format!("- name: {name}\n")).unwrap().1.split_once("run: |\n").unwrap().1;
        block.lines().map_while(|line| line.strip_prefix("          ")).collect::<Vec<_>>().join("\n")
    }

    /// The first value of this key.
    fn setting(&self, key: &str) -> &str {
        self.0.split_once(&format!("{key}: ")).unwrap().1.lines().next().unwrap()
    }
}

/// `variables` has a `NAME=value` on each line.
fn shell(sandbox: &Sandbox, dir: &str, script: &str, variables: &str) -> Command {
    let mut bash = sandbox.command("bash", "--noprofile --norc -eo pipefail -c");
    bash.arg(script).current_dir(sandbox.path(dir)).envs(variables.lines().filter_map(|line| line.split_once('=')));
    bash.env("GIT_CONFIG_GLOBAL", "/dev/null").env("PROGRAM", env!("CARGO_BIN_EXE_timetrial-bench"));
    bash
}
