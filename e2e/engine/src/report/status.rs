//! A session's status, and what each one means.

use super::facts::SessionFacts;
use crate::results::{Mode, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Pass,
    Partial,
    SkillOk,
    DevOk,
    Fail,
    CheckFail,
    HookFail,
    NoPlugin,
    NoSession,
    Denied,
    ApiError,
    OverBudget,
    Timeout,
    Interrupted,
    RunFail,
    NotScored,
}

impl Status {
    /// The first that applies. A replay runs no command, so there the skills and hooks alone decide.
    pub fn of(session: &SessionFacts, mode: Mode) -> Self {
        match session.meta.as_ref().map_or(Outcome::Completed, |meta| meta.outcome) {
            Outcome::Completed if session.no_session.is_none() => Self::of_completed(session, mode),
            Outcome::Completed | Outcome::NoSession => Self::NoSession,
            Outcome::NoPlugin => Self::NoPlugin,
            Outcome::Denied => Self::Denied,
            Outcome::ApiError => Self::ApiError,
            Outcome::OverBudget => Self::OverBudget,
            Outcome::Timeout => Self::Timeout,
            Outcome::Interrupted => Self::Interrupted,
            Outcome::Failed => Self::RunFail,
        }
    }

    fn of_completed(session: &SessionFacts, mode: Mode) -> Self {
        let task = &session.entry.task;
        let is_served = session.serves().unwrap_or(!task.must_serve() || mode == Mode::Replay);
        let is_proven = is_served && (task.check.is_empty() || session.check.is_some());
        match session.score() {
            None => Self::NotScored,
            _ if !session.hook_failures().is_empty() => Self::HookFail,
            _ if session.check_problem().is_some() => Self::CheckFail,
            Some(1.0..) if is_proven && session.forbidden_found().is_empty() => Self::Pass,
            Some(0.5..) if is_proven => Self::Partial,
            Some(0.5..) => Self::SkillOk,
            Some(_) if session.serves() == Some(true) => Self::DevOk,
            Some(_) => Self::Fail,
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Pass => ("PASS", "every expected skill came, no forbidden one did, and nothing failed"),
            Self::Partial => {
                ("PARTIAL", "half or more of the expected skills came, but not all, or a forbidden one did")
            }
            Self::SkillOk => {
                ("SKILL-OK", "half or more of the expected skills came, but the app failed or was not verified")
            }
            Self::DevOk => ("DEV-OK", "the app serves, but fewer than half of the expected skills came"),
            Self::Fail => ("FAIL", "fewer than half of the expected skills came"),
            Self::CheckFail => ("CHECK-FAIL", "the project's check failed"),
            Self::HookFail => ("HOOK-FAIL", "one of the plugin's hooks crashed or timed out"),
            Self::NoPlugin => ("NO-PLUGIN", "the plugin did not load"),
            Self::NoSession => ("NO-SESSION", "there is no transcript"),
            Self::Denied => ("DENIED", "every attempt to write a file was denied"),
            Self::ApiError => ("API-ERROR", "the model's API failed"),
            Self::OverBudget => ("OVER-BUDGET", "the session reached its budget"),
            Self::Timeout => ("TIMEOUT", "the session reached its deadline"),
            Self::Interrupted => ("INTERRUPTED", "the session was interrupted"),
            Self::RunFail => ("RUN-FAIL", "the session ended with an error, or before its script did"),
            Self::NotScored => ("NOT-SCORED", "the session has not run, or has not been analyzed"),
        }
    }
}
