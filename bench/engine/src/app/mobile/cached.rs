//! Builds that were made before: in warden's cache, or on EAS.

use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use timetrial::process::{Cmd, Scope};
use timetrial::{files, note};

use super::{Artifact, Site};
use crate::error::{Error, Result};
use crate::tools::warden::{Warden, as_owner, parse_answer};

/// The variant in `warden.config.ts`, and the profile in `eas.json`.
const PROFILE: &str = "bench";
const WARDEN_CONFIGS: [&str; 2] = ["warden.config.ts", "warden.config.json"];

/// warden's build, which it makes if it has none. `None` without warden, or for a project that it does not know.
pub(super) fn from_warden(site: &Site<'_>, eas: bool) -> Result<Option<Artifact>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Ensured {
        app_path: PathBuf,
        hash: String,
        source: String,
    }
    let is_configured = WARDEN_CONFIGS.iter().any(|name| site.dir.join(name).is_file());
    let Some(warden) = Warden::find().filter(|_| is_configured) else { return Ok(None) };
    let ensure = as_owner(site.cmd(warden.program()))
        .args(["app", "ensure", site.platform.id(), "--project"])
        .arg(site.dir)
        .args(["--variant", PROFILE, "--no-install", "--json"])
        .args((!eas).then_some("--no-eas"));
    let Ensured { app_path, hash, source } = answer(site, ensure)?;
    Ok(Some(Artifact { path: app_path, fingerprint: Some(hash), origin: source }))
}

/// The finished build of the profile that has the source's fingerprint, if EAS has one.
pub(super) fn from_eas(site: &Site<'_>) -> Result<Option<Artifact>> {
    #[derive(Deserialize)]
    struct Fingerprint {
        hash: String,
    }
    #[derive(Deserialize)]
    struct Listed {
        id: String,
    }
    #[derive(Deserialize)]
    struct Downloaded {
        path: PathBuf,
    }
    let program = which::which("eas").map_err(|_| {
        Error::missing("--eas needs the EAS CLI (there is no `eas` on PATH)", "Run `npm install --global eas-cli`")
    })?;
    let eas = |command: &str| site.cmd(&program).args([command, "--json", "--non-interactive"]);
    let subject = ["--platform", site.platform.id(), "--build-profile", PROFILE];
    let Fingerprint { hash } = answer(site, eas("fingerprint:generate").args(subject))?;
    let list =
        eas("build:list").args(subject).args(["--status", "finished", "--fingerprint-hash", &hash, "--limit", "1"]);
    let Some(Listed { id }) = answer::<Vec<Listed>>(site, list)?.pop() else {
        note!("EAS has no finished `{PROFILE}` build with the fingerprint {hash}");
        return Ok(None);
    };
    let Downloaded { path } = answer(site, eas("build:download").args(["--build-id", &id]))?;
    Ok(Some(Artifact { path, fingerprint: Some(hash), origin: "eas".to_owned() }))
}

/// Runs a command that logs its progress and prints JSON.
fn answer<T: DeserializeOwned>(site: &Site<'_>, cmd: Cmd) -> Result<T> {
    let printed = site.scratch.join("answer.json");
    files::remove(&printed)?;
    let cmd = cmd.stdout(&printed);
    Scope::new().run_ok(&cmd)?;
    Ok(parse_answer(&cmd, &files::read_text(&printed)?)?)
}
