//! What a step does, whichever words its framework has for it.

use super::Step;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepKind {
    /// Starts the app afresh.
    Launch,
    /// Opens an address, a link or an app that may be running.
    Open,
    Find,
    Tap,
    Type,
    /// Pauses, or waits to learn whether a condition holds and goes on either way.
    Wait,
    /// Checks a condition, or waits until it holds.
    Assert,
    Other,
}

/// How many words of a label may come before its verb, as in `the user taps`.
const WORDS_BEFORE_VERB: usize = 2;

impl Step {
    /// By the framework's own name for the step. If that says nothing, as `step` and `tool` do, by its label's verb.
    pub fn class(&self) -> StepKind {
        let keywords = ["Given ", "When ", "Then ", "And "];
        let label = keywords.iter().find_map(|keyword| self.label.strip_prefix(keyword)).unwrap_or(&self.label);
        match self.kind.as_str() {
            "app.open" => StepKind::Launch,
            "open" if self.label.contains("--relaunch") => StepKind::Launch,
            // Its label is the name of a file whose steps follow.
            "run" => StepKind::Other,
            "wait" if self.label.contains('=') => StepKind::Assert,
            "locator.check" => StepKind::Tap,
            "locator.press" => StepKind::Type,
            kind => verb(kind).or_else(|| verb(label)).unwrap_or(StepKind::Other),
        }
    }
}

fn verb(text: &str) -> Option<StepKind> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(WORDS_BEFORE_VERB + 1).find_map(|word| {
        // Of `doubleTap` and `waitForSelector`, each part is a word.
        let starts = word.char_indices().filter(|(at, c)| *at == 0 || c.is_uppercase()).map(|(at, _)| at);
        let bounds: Vec<usize> = starts.chain([word.len()]).collect();
        let parts = bounds.windows(2).map(|part| &word[part[0]..part[1]]);
        std::iter::once(word).chain(parts).map(str::to_lowercase).find_map(|word| {
            meaning(&word).or_else(|| meaning(word.strip_suffix('s')?)).or_else(|| meaning(word.strip_suffix("es")?))
        })
    })
}

fn meaning(word: &str) -> Option<StepKind> {
    Some(match word {
        "launch" | "relaunch" | "restart" => StepKind::Launch,
        "open" | "go" | "goto" | "navigate" | "visit" | "reload" => StepKind::Open,
        "find" | "locate" | "query" | "snapshot" => StepKind::Find,
        "tap" | "click" | "dblclick" | "press" | "uncheck" | "toggle" | "hover" | "swipe" | "scroll" | "drag" => {
            StepKind::Tap
        }
        "type" | "fill" | "keyboard" | "input" | "enter" | "paste" | "clear" | "erase" => StepKind::Type,
        "wait" | "sleep" | "pause" | "idle" | "settle" | "when" => StepKind::Wait,
        "assert" | "assertion" | "expect" | "await" | "should" | "verify" | "check" | "see" => StepKind::Assert,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::StepKind::*;
    use super::*;
    use crate::results::TestStatus;

    #[test]
    fn each_frameworks_words_for_a_step_mean_the_same() {
        for (kind, label, class) in [
            ("app.open", "/", Launch),
            ("app.restart", "", Launch),
            ("open", "open dev.example --relaunch", Launch),
            ("open", "open example://todo/1", Open),
            ("device.openLink", "example://todo/1", Open),
            ("tool", "open-url", Open),
            ("run", "fragments/launch.yaml", Other),
            ("locator.doubleTap", "getByTestId(\"type\")", Tap),
            ("step", "When the user clicks Save", Tap),
            ("step", "the user presses Save", Tap),
            ("step", "fill sign-in-email", Type),
            ("tool", "keyboard", Type),
            ("when", "hidden id=title", Wait),
            ("wait", "wait 500", Wait),
            ("wait", "wait id=\"title\"", Assert),
            ("await", "visible id=open", Assert),
            ("expect.toHaveText", "tap", Assert),
            ("step", "Émile signs in and then taps", Other),
        ] {
            let step = Step { kind: kind.to_owned(), label: label.to_owned(), ms: 1.0, status: TestStatus::Passed };
            assert_eq!(step.class(), class, "{kind} {label}");
        }
    }
}
