//! Gives the frameworks their turns, round by round, and saves the results after every repetition.

use std::path::Path;

use timetrial::{interrupt, note, text};

use super::turn::{Track, Turn};
use super::{Contender, Entrant};
use crate::device::{Device, Handover};
use crate::error::{Error, Result};
use crate::framework::footprint;
use crate::results::{FrameworkResult, Method, Phase, Rep, Results};
use crate::save::save;

pub struct Race<'a> {
    pub track: Track<'a>,
    pub device: &'a mut dyn Device,
    pub results: &'a mut Results,
    /// Where the results are saved.
    pub file: &'a Path,
    pub method: &'a Method,
    /// The driver apps of every known framework.
    pub all_drivers: &'a [String],
    pub after_failure: bool,
}

/// The first problem of a turn.
type Setback = (Phase, Error);

impl Race<'_> {
    /// Runs what the results do not hold yet, until that is all done or we are asked to stop.
    pub fn run(&mut self, contenders: &[Entrant]) -> Result<()> {
        for (round, order) in (1..).zip(&self.method.rounds) {
            for (contender, version) in order.iter().filter_map(|id| contenders.iter().find(|(one, _)| one.id() == id))
            {
                if interrupt::requested() {
                    return Ok(());
                }
                if self.results.framework(contender.id()).is_none_or(|result| result.unfinished) {
                    let result = self.result(contender.id());
                    result.version = Some(version.clone());
                    self.give_turn(contender, round)?;
                }
            }
        }
        Ok(())
    }

    fn result(&mut self, id: &str) -> &mut FrameworkResult {
        super::result_of(self.results, id)
    }

    /// How many repetitions the framework still has to do in this round. A resumed turn starts cold again.
    fn reps_left(&mut self, id: &str, round: u32) -> u32 {
        let runs = self.results.options.runs;
        let done: Vec<&Rep> = self.result(id).finished().iter().filter(|rep| rep.round.unwrap_or(1) == round).collect();
        let warm = done.iter().filter(|rep| !rep.cold).count() as u32;
        if !done.is_empty() && warm + 1 >= runs { 0 } else { runs - warm }
    }

    fn give_turn(&mut self, contender: &Contender, round: u32) -> Result<()> {
        let (id, retries) = (contender.id(), self.results.options.retries);
        let reps = self.reps_left(id, round);
        let outcome = if reps > 0 { self.take_turn(contender, round, reps) } else { Ok(()) };
        self.after_failure = outcome.is_err();

        let is_last = round as usize == self.method.rounds.len();
        let result = self.result(id);
        result.footprint = footprint(&contender.setup, &contender.profile).ok();
        result.caveats.clone_from(&contender.profile.caveats);
        if retries > 0 && !contender.profile.retries {
            result.caveats.push(format!("It has no retries, so it ran without the {retries} that were asked for."));
        }
        match outcome {
            Ok(()) if is_last => result.succeed(),
            Ok(()) => {}
            Err((phase, error)) if error.is_interrupt() || (phase == Phase::Teardown && interrupt::requested()) => {}
            Err((_, Error::Unsupported(reason))) => result.give_up(reason),
            Err((phase, error)) => result.fail(phase, error.to_string()),
        }
        if let Some(problem) = result.problem().filter(|_| !result.unfinished) {
            note!("{id} {problem}");
        }
        save(self.results, self.file)
    }

    fn take_turn(&mut self, contender: &Contender, round: u32, reps: u32) -> std::result::Result<(), Setback> {
        let in_prepare = |error| (Phase::Prepare, error);
        self.hand_over(contender).map_err(in_prepare)?;
        let mut turn = Turn::begin(self.track, contender, self.device).map_err(in_prepare)?;
        let worked = turn.prepare().map_err(in_prepare).and_then(|()| {
            (0..reps)
                .try_for_each(|done| self.repeat(&mut turn, contender.id(), round, done))
                .map_err(|error| (Phase::Run, error))
        });
        let aftermath = turn.end(self.device);
        let result = self.result(contender.id());
        result.add_phases(aftermath.phases);
        result.add_resources(&aftermath.used);
        result.add_residue(aftermath.residue);
        let unchanged = self.track.app.verify().map_err(|error| (Phase::Run, error));
        worked.and(unchanged).and(aftermath.teardown.map_err(|error| (Phase::Teardown, error)))
    }

    fn hand_over(&mut self, contender: &Contender) -> Result<()> {
        self.track.app.verify()?;
        let handover = Handover {
            next_drivers: &contender.profile.residue.driver_apps,
            all_drivers: self.all_drivers,
            keep_drivers: self.results.options.keep_drivers,
            reboot: self.results.options.reboot_between,
            after_failure: self.after_failure,
        };
        self.device.before_framework(&handover).map_err(|error| match error {
            error if error.is_interrupt() => error,
            error => Error::Failed(format!("isolation: {error}")),
        })
    }

    fn repeat(&mut self, turn: &mut Turn<'_>, id: &str, round: u32, done: u32) -> Result<()> {
        let index = self.result(id).finished().len() as u32 + 1;
        let tests = self.method.selection.get(id).map(Vec::as_slice).unwrap_or_default();
        self.device.before_rep()?;
        let rep = turn.rep(&format!("rep-{index}"), tests)?;
        let rep = Rep { index, cold: done == 0, round: (self.method.rounds.len() > 1).then_some(round), ..rep };
        note!(
            "{id}: {}rep {index}{} took {}; {} of {} passed",
            rep.round.map(|round| format!("round {round}, ")).unwrap_or_default(),
            if rep.cold { " (cold)" } else { "" },
            text::millis(rep.wall_ms),
            rep.tests.iter().filter(|test| test.passed()).count(),
            rep.tests.len()
        );
        self.result(id).finished_mut().push(rep);
        save(self.results, self.file)
    }
}
