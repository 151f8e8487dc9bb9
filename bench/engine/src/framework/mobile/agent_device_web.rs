//! agent-device on `web`, which its `test` command refuses. Whoever names it gets its own answer.

use std::time::Duration;

use serde::Deserialize;
use timetrial::files;
use timetrial::process::Scope;

use super::agent_device::{NAME, scripts};
use crate::error::{Error, Result};
use crate::framework::{Adapter, Context, Native, Profile, RepPlan, Setup};

pub struct AgentDeviceOnWeb;

#[derive(Deserialize)]
struct Answer {
    error: Option<Refusal>,
}

#[derive(Deserialize)]
struct Refusal {
    code: String,
    message: String,
}

impl Adapter for AgentDeviceOnWeb {
    fn profile(&self) -> Profile {
        Profile { npm: true, program: Some(NAME.to_owned()), ..Profile::default() }
    }

    fn doctor(&self, setup: &Setup) -> Result<String> {
        Err(Error::Unsupported(refusal(setup)?))
    }

    fn run(&self, context: &Context<'_>, _rep: &RepPlan<'_>) -> Result<Native> {
        Err(Error::Unsupported(refusal(context.setup)?))
    }
}

fn refusal(setup: &Setup) -> Result<String> {
    let home = tempfile::tempdir().map_err(timetrial::Error::io("create a folder in", &std::env::temp_dir()))?;
    let printed = home.path().join("answer.json");
    let test = setup
        .cmd(setup.bin(NAME))
        .arg("test")
        .args(scripts(&setup.source, |_| true)?.iter().map(|script| setup.source.join(script)))
        .args(["--platform", "web", "--json"])
        .retain_env(super::daemon::is_inherited)
        .envs([("HOME", home.path()), ("TMPDIR", home.path())])
        .cwd(home.path())
        .stdout(&printed)
        .timeout(Duration::from_secs(120));
    let status = Scope::new().run(&test)?.status;
    let answer = match files::read_json::<Answer>(&printed) {
        Ok(Answer { error: Some(Refusal { code, message }) }) => format!("answered {code}: {message}"),
        Ok(Answer { error: None }) => "ran, but not in the browser that is timed".to_owned(),
        Err(_) => format!("{status} with no answer"),
    };
    Ok(format!("`test --platform web` of version {} {answer}", setup.package_version(NAME)?))
}
