//! `{name}` in a declared framework's commands, and in the copied flows of a built-in one.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use timetrial::text::suggest;

use super::{Context, RepPlan};

const NAMES: [&str; 11] = [
    "{rep}",
    "{device}",
    "{platform}",
    "{app}",
    "{app_url}",
    "{cdp_url}",
    "{bundle_id}",
    "{scheme}",
    "{retries}",
    "{tests}",
    "{tests_regex}",
];

/// The `$` is taken along so that a shell's `${name}` is no placeholder.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$?\{[a-zA-Z_-]+\}").expect("a valid pattern"));

/// Refuses a near miss of a placeholder. Other braces, such as awk's, are the command's own.
pub fn check(text: &str) -> Result<(), String> {
    let unknown = PLACEHOLDER.find_iter(text).map(|found| found.as_str()).filter(|name| !NAMES.contains(name));
    for name in unknown.filter(|name| !name.starts_with('$')) {
        let bare = |name: &'_ str| name.trim_matches(['{', '}']).to_owned();
        let known = NAMES.map(bare);
        if suggest(&bare(name), known.iter().map(String::as_str)).starts_with("did you mean") {
            return Err(format!("there is no placeholder `{name}`; {}", suggest(name, NAMES)));
        }
    }
    Ok(())
}

/// Fills in the placeholders, in one pass, so that a value is never taken for one. One that does not apply to the
/// platform becomes empty. Outside a repetition `{rep}` is the framework's folder of artifacts.
pub fn fill(text: &str, context: &Context<'_>, rep: Option<&RepPlan<'_>>) -> String {
    let value = |found: &Captures<'_>| match &found[0] {
        "{rep}" => rep.map_or(context.artifacts, |rep| rep.dir).display().to_string(),
        "{device}" => context.address.device.clone(),
        "{platform}" => context.setup.platform.to_string(),
        "{app}" => context.app.path.display().to_string(),
        "{app_url}" => context.address.app_url.clone().unwrap_or_default(),
        "{cdp_url}" => context.address.cdp_url.clone().unwrap_or_default(),
        "{bundle_id}" => context.app.bundle_id.clone(),
        "{scheme}" => context.app.scheme.clone().unwrap_or_default(),
        "{retries}" => context.retries.to_string(),
        "{tests}" => rep.map(|rep| rep.tests.join(",")).unwrap_or_default(),
        "{tests_regex}" => rep.map(RepPlan::tests_regex).unwrap_or_default(),
        other => other.to_owned(),
    };
    PLACEHOLDER.replace_all(text, value).into_owned()
}
