//! Argent's commands, which are the same on every platform.

use timetrial::files;
use timetrial::process::Cmd;

use super::{Context, Native, RepPlan};
use crate::error::Result;
use crate::parse::Format;

/// Argent refuses to run flows while this variable names another server.
fn argent(context: &Context<'_>) -> Cmd {
    context.tool("argent").retain_env(|name| name != "ARGENT_TOOLS_URL")
}

/// The server looks for a newer release at every start and has no switch for that. With a port of ours as its
/// `proxy`, the request goes nowhere.
pub fn start_server(context: &Context<'_>, proxy: Option<&str>) -> Result<()> {
    // Each installation has a server of its own, so `--force` replaces only one that a killed run left.
    let start = argent(context)
        .args(["server", "start", "--detach", "--force", "--port", "0"])
        .envs(proxy.iter().flat_map(|url| [("HTTPS_PROXY", url), ("https_proxy", url)]))
        .envs([("NODE_USE_ENV_PROXY", "1"), ("NO_PROXY", "127.0.0.1,localhost"), ("no_proxy", "127.0.0.1,localhost")])
        // It prints its access token there, which must stay out of the logs.
        .stdout(context.scratch.join("server-start"));
    context.run_ok(&start)
}

/// Argent has no filter: it runs the flows at the top of a folder, so it gets a folder with only the selected ones.
pub fn run_flows(context: &Context<'_>, rep: &RepPlan<'_>, tests_dir: &str, flags: &[&str]) -> Result<Native> {
    let (all, selected) = (context.suite.join(tests_dir), context.suite.join("selected"));
    files::remove(&selected)?;
    for name in files::list(&all, &[])? {
        let is_flow = name.components().count() == 1 && name.extension().is_some_and(|extension| extension == "yaml");
        if !is_flow || rep.whole_suite || rep.tests.iter().any(|test| name.file_stem() == Some(test.as_ref())) {
            files::copy_tree(&all.join(&name), &selected.join(&name), &[])?;
        }
    }
    let report = rep.dir.join("argent-report.json");
    let cmd = argent(context).args(["flow", "run", "./selected", "--device", &context.address.device]).args(flags);
    Ok(Native { cmd: cmd.arg("--json").stdout(&report), report, format: Format::Argent })
}

pub fn stop_server(context: &Context<'_>) -> Result<()> {
    context.run_ok(&argent(context).args(["server", "stop"]))
}
