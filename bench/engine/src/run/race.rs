//! Gives the frameworks their turns, round by round, and saves the results after every repetition.

use std::collections::HashSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use timetrial::terminal::Progress;
use timetrial::{interrupt, note, text};

use super::measure::{Accounts, measure};
use super::side::Side;
use super::sure::StoppingRule;
use super::turn::{Track, Turn};
use super::{Entrant, Folder};
use crate::app::Hosting;
use crate::device::{Device, Handover};
use crate::error::{Error, Result};
use crate::framework::footprint;
use crate::results::{FrameworkResult, Identity, Method, Phase, Rep, Results, TestStatus};
use crate::save::save;

pub struct Race<'a> {
    pub folder: &'a Folder,
    pub device: &'a mut dyn Device,
    pub results: &'a mut Results,
    pub method: &'a Method,
    /// The driver apps of every known framework.
    pub all_drivers: &'a [String],
    /// The limit for one repetition, if the user set one.
    pub timeout: Option<Duration>,
    pub stopping: Option<StoppingRule>,
    /// The app that is being served.
    pub hosting: Option<Rc<Hosting<'a>>>,
}

/// The first problem of a turn.
type Setback = (Phase, Error);

impl<'a> Race<'a> {
    /// Runs what the results do not hold yet, until that is all done or we are asked to stop.
    pub fn run(&mut self, entrants: &[Entrant<'a>]) -> Result<()> {
        for (round, order) in (1..).zip(&self.method.rounds) {
            let started = Instant::now();
            for entrant in order.iter().filter_map(|id| entrants.iter().find(|one| one.contender.label == *id)) {
                if interrupt::requested() {
                    return Ok(());
                }
                if self.results.framework(&entrant.contender.label).is_none_or(|result| result.unfinished) {
                    self.give_turn(entrant, round)?;
                }
            }
            let rule = self.stopping.as_ref().filter(|_| !interrupt::requested());
            if let Some(reason) = rule.and_then(|rule| rule.stops(round, started.elapsed(), self.results)) {
                note!("stopping after {}: {reason}", text::count(round as usize, "round"));
                self.results.method.iter_mut().for_each(|method| method.rounds.truncate(round as usize));
                self.results
                    .frameworks
                    .iter_mut()
                    .filter(|result| result.unfinished)
                    .for_each(FrameworkResult::succeed);
                break;
            }
        }
        Ok(())
    }

    /// Records the device with the app open and no framework, unless a resumed run has that.
    pub fn idle_control(&mut self, side: &'a Side, duration: Duration) -> Result<()> {
        if self.results.idle_control.is_none() {
            note!("recording the idle app for {} s", duration.as_secs_f64());
            let hosting = self.serve(side)?;
            self.device.launch_app(hosting.url())?;
            let _progress = Progress::start("recording the idle app");
            let accounts = Accounts { device: Some(self.device.meter()), ..Accounts::default() };
            let (slept, resources) = measure(&accounts, Instant::now(), || interrupt::sleep(duration));
            self.results.idle_control = Some(slept.map(|()| resources.used.sim)?);
        }
        Ok(())
    }

    /// One server lasts for the run. Two commits may want one port, so there each turn starts its own.
    fn serve(&mut self, side: &'a Side) -> Result<Rc<Hosting<'a>>> {
        let kept = self.hosting.take().filter(|_| self.results.against.is_none());
        let logs = self.folder.dir.join("logs").join(side.label("app"));
        let hosting = kept.map_or_else(|| Hosting::start(&side.app, logs).map(Rc::new), Ok)?;
        Ok(Rc::clone(self.hosting.insert(hosting)))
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

    fn give_turn(&mut self, entrant: &Entrant<'a>, round: u32) -> Result<()> {
        let (contender, retries) = (&entrant.contender, self.results.options.retries);
        let id = contender.label.as_str();
        self.result(id).version = Some(entrant.version.clone());
        let outcome = self.outlast_the_device(entrant, round);

        let is_last = round as usize == self.method.rounds.len();
        let result = self.result(id);
        result.terms = Some(contender.terms());
        result.caveats.clone_from(&contender.profile.caveats);
        result.caveats.extend(entrant.side.checkout.iter().flat_map(|checkout| checkout.doubts.clone()));
        if retries > 0 && !contender.profile.retries {
            result.caveats.push(format!("It has no retries, so it ran without the {retries} that were asked for."));
        }
        match outcome {
            Ok(()) if is_last => result.succeed(),
            Ok(()) => {}
            Err((phase, error)) if error.is_interrupt() || (phase == Phase::Teardown && interrupt::requested()) => {}
            Err((_, Error::Unsupported(reason))) => result.give_up(reason),
            // The framework stays unfinished, so that the run can be resumed.
            Err((_, Error::Broken(problem))) => {
                let problem = match &entrant.side.checkout {
                    Some(checkout) => format!("at {}: {problem}", checkout.reference),
                    None => problem,
                };
                result.error = Some(problem.clone());
                return Err(Error::Broken(problem));
            }
            Err((phase, error)) => result.fail(phase, error.to_string()),
        }
        if let Some(problem) = result.problem().filter(|_| !result.unfinished) {
            note!("{id} {problem}");
        }
        save(self.results, &self.folder.file)
    }

    /// Takes the turn. If the browser dies in it, the rest is tried once more in a new one.
    fn outlast_the_device(&mut self, entrant: &Entrant<'a>, round: u32) -> std::result::Result<(), Setback> {
        let mut attempt = || match self.reps_left(&entrant.contender.label, round) {
            0 => Ok(()),
            reps => self.take_turn(entrant, round, reps),
        };
        match attempt() {
            Err((_, Error::DeviceDied(death))) => {
                note!("warning: {death}; starting a new one for {}", entrant.contender.label)
            }
            other => return other,
        }
        attempt().map_err(|setback| match setback {
            (phase, Error::DeviceDied(death)) => {
                let log = self.folder.dir.join("logs/device.log");
                let advice = "A suite that attaches to it must disconnect, and not close it";
                (phase, Error::Failed(format!("{death}, for the second time. {advice}\nlog: {}", log.display())))
            }
            other => other,
        })
    }

    fn take_turn(&mut self, entrant: &Entrant<'a>, round: u32, reps: u32) -> std::result::Result<(), Setback> {
        let (Entrant { contender, side, .. }, in_prepare) = (entrant, |error| (Phase::Prepare, error));
        let hosting = self.serve(side).map_err(in_prepare)?;
        self.hand_over(entrant).map_err(in_prepare)?;
        let track = Track {
            manifest: &side.suites.manifest,
            app: &side.app,
            hosting: &hosting,
            dir: &self.folder.dir,
            retries: self.results.options.retries,
            timeout: self.timeout,
        };
        let mut turn = Turn::begin(track, contender, self.device).map_err(in_prepare)?;
        let worked = turn.prepare().map_err(in_prepare).and_then(|()| {
            (0..reps)
                .try_for_each(|done| self.repeat(&mut turn, &contender.label, round, done))
                .map_err(|error| (Phase::Run, error))
        });
        let aftermath = turn.end(self.device);
        let result = self.result(&contender.label);
        result.add_phases(aftermath.phases);
        result.add_resources(&aftermath.used);
        result.add_residue(aftermath.residue);
        if result.footprint.is_none() && !interrupt::requested() {
            result.footprint = footprint(&contender.setup, &contender.profile, &aftermath.test_files);
        }
        let unchanged = side.app.verify().map_err(|error| (Phase::Run, error));
        worked.and(unchanged).and(aftermath.teardown.map_err(|error| (Phase::Teardown, error)))
    }

    fn hand_over(&mut self, entrant: &Entrant<'_>) -> Result<()> {
        entrant.side.app.verify()?;
        let handover = Handover {
            next_drivers: &entrant.contender.profile.residue.driver_apps,
            all_drivers: self.all_drivers,
            browser: entrant.contender.profile.browser,
            keep_drivers: self.results.options.keep_drivers,
            reboot: self.results.options.reboot_between,
        };
        self.device.before_framework(&handover).map_err(|error| match error {
            error if error.is_interrupt() => error,
            error => Error::Failed(format!("isolation: {error}")),
        })
    }

    fn repeat(&mut self, turn: &mut Turn<'_>, id: &str, round: u32, done: u32) -> Result<()> {
        let index = self.result(id).finished().len() as u32 + 1;
        let tests = self.method.selection.get(id).map(Vec::as_slice).unwrap_or_default();
        self.device_lives()?;
        self.device.before_rep()?;
        let rep = turn.rep(&format!("rep-{index}"), tests);
        // A repetition that went wrong beside a dead browser says nothing about the framework.
        if !rep.as_ref().is_ok_and(Rep::passed) && !interrupt::requested() {
            self.device_lives()?;
        }
        let mut rep = Rep { index, cold: done == 0, round: (self.method.rounds.len() > 1).then_some(round), ..rep? };
        if self.result(id).finished().first().is_some_and(|first| identities(first) != identities(&rep)) {
            rep.warnings.push("it reported other tests than in its first repetition".to_owned());
        }
        note!("{id}: {}", progress_line(&rep));
        self.result(id).finished_mut().push(rep);
        save(self.results, &self.folder.file)
    }

    fn device_lives(&self) -> Result<()> {
        self.device.death().map_or(Ok(()), |death| Err(Error::DeviceDied(death)))
    }
}

fn identities(rep: &Rep) -> HashSet<&Option<Identity>> {
    rep.tests.iter().map(|test| &test.identity).collect()
}

fn progress_line(rep: &Rep) -> String {
    let skipped = rep.tests.iter().filter(|test| rep.discovered && test.status == TestStatus::Skipped).count();
    format!(
        "{}rep {}{} took {}; {} of {} passed{}",
        rep.round.map(|round| format!("round {round}, ")).unwrap_or_default(),
        rep.index,
        if rep.cold { " (cold)" } else { "" },
        text::millis(rep.wall_ms),
        rep.tests.iter().filter(|test| test.passed()).count(),
        rep.tests.len() - skipped,
        if skipped > 0 { format!(", {skipped} skipped") } else { String::new() }
    )
}
