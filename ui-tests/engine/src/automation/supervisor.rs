//! The main thread's part of a run: the timeout, the memory limit, the samples, and the finished report.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use timetrial::files::Output;
use timetrial::{interrupt, text};

use super::folder::Pending;
use super::heap::Reserve;
use super::recorder::Recorder;
use super::usage::Sampler;
use super::{Request, session};
use crate::host::{self, THREAD_STACK_BYTES};
use crate::monitor::UNTIMED;
use crate::report::{Report, Stage};

const MAX_RSS_BYTES: u64 = 1 << 30;
const CHECK_INTERVAL: Duration = Duration::from_millis(25);
/// How long the app's thread gets to stop and take a picture. It cannot if it is stuck outside JavaScript.
const GRACE: Duration = Duration::from_secs(5);

/// What the two threads share.
pub struct Shared {
    recorder: Mutex<Recorder>,
    /// When the test times out. Time spent on installing packages and in Solid's compiler pushes it back.
    deadline: Mutex<Instant>,
    timeout: Duration,
    /// Why the app has to stop.
    pub objection: OnceLock<String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    pub fn new(report: Report, started: Instant, timeout: Duration) -> Self {
        let (recorder, deadline) = (Recorder::new(report, started).into(), (started + timeout).into());
        Self { recorder, deadline, timeout, objection: OnceLock::new() }
    }

    pub fn recorder(&self) -> MutexGuard<'_, Recorder> {
        lock(&self.recorder)
    }

    pub fn time_left(&self) -> Duration {
        lock(&self.deadline).saturating_duration_since(Instant::now())
    }

    fn find_objection(&self, rss_bytes: Option<u64>) -> Option<String> {
        if interrupt::requested() {
            return Some("interrupted".to_owned());
        }
        if rss_bytes > Some(MAX_RSS_BYTES) {
            return Some(format!("out of memory: the app took more than {}", text::bytes(MAX_RSS_BYTES as f64)));
        }
        let limit = self.timeout.as_millis();
        self.time_left().is_zero().then(|| {
            format!("timed out after {limit} ms; --timeout, UI_TIMEOUT or ARGUI_TEST_TIMEOUT_MS sets the limit")
        })
    }
}

/// Waits for the app's thread to end, and gives its error.
fn watch(shared: &Shared, ended: &mpsc::Receiver<Option<String>>, sampler: &mut Sampler) -> Option<String> {
    let (mut checked, mut objected) = (Instant::now(), None);
    loop {
        match ended.recv_timeout(CHECK_INTERVAL) {
            Ok(error) => return error,
            Err(RecvTimeoutError::Disconnected) => return Some("the host's thread ended without a result".to_owned()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let since = std::mem::replace(&mut checked, Instant::now());
        if shared.recorder().is_inside(UNTIMED) {
            *lock(&shared.deadline) += checked - since;
        }
        let stage = shared.recorder().stage();
        let rss_bytes = sampler.read(stage);
        if let Some(objection) = shared.find_objection(rss_bytes).or_else(|| shared.objection.get().cloned()) {
            let objection = shared.objection.get_or_init(|| objection);
            if objected.get_or_insert(checked).elapsed() > GRACE || rss_bytes > Some(2 * MAX_RSS_BYTES) {
                return Some(format!("{objection}\nThe host was busy outside JavaScript, so there is no picture."));
            }
        }
    }
}

/// Gives the report, and the folder that it goes into.
pub fn supervise(request: &Request, heap: Reserve) -> timetrial::Result<(Report, Arc<Output>)> {
    let (started, mut report) = (Instant::now(), request.blank_report());
    let started_unix_ms = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
    report.started_unix_ms = started_unix_ms;
    let shared = Arc::new(Shared::new(report, started, request.options.timeout()));

    let ((done, ended), pending) = (mpsc::channel(), Pending::default());
    let work = {
        let (request, shared, pending) = (request.clone(), shared.clone(), pending.clone());
        move || session::run(request, shared, pending, done)
    };
    let thread = std::thread::Builder::new().name("app".to_owned()).stack_size(THREAD_STACK_BYTES);
    let spawned = thread.spawn(work);

    // All this is done while the host loads its JavaScript.
    interrupt::install();
    let mut sampler = Sampler::new(started, started_unix_ms);
    sampler.read(Stage::Startup);
    let folder = pending.make_room(&request.out);
    host::warm_up();
    heap.fault_in();

    let error = match spawned {
        Ok(_) => watch(&shared, &ended, &mut sampler),
        Err(cause) => Some(format!("cannot start the app's thread: {cause}")),
    };
    let folder = folder?;

    let process_metrics = sampler.finish();
    let mut recorder = shared.recorder();
    if let Some(error) = &error {
        recorder.cut_short(error);
    }
    let report =
        Report { ok: error.is_none(), error, process_metrics, ..recorder.finish(request.options.frame_budget_ms()) };
    // The lock stays taken, which stops a thread that is still busy at its next span.
    std::mem::forget(recorder);
    Ok((describe(report, request), folder))
}

/// Adds the words that say what the figures mean.
fn describe(mut report: Report, request: &Request) -> Report {
    report.metrics.clock =
        "monotonic wall time, in ms since the run started; the app's own clock is virtual".to_owned();
    report.frame_metric =
        "CPU time of the app's thread for one scene update: JavaScript, style and layout, and for a frame \
        that was drawn, paint and render submission"
            .to_owned();
    let emulated =
        report.adapter.as_ref().is_some_and(|adapter| adapter.backend != "cpu" && adapter.device_type == "Cpu");
    let limitations = [
        (
            true,
            "JavaScript runs in QuickJS, an interpreter. Times compare runs of this host, and do not predict a browser's.",
        ),
        (true, "The app's clock is virtual, so frame intervals show how fast the test ran and are not a frame rate."),
        (
            !request.options.render_frames,
            "Only frames for screenshots and resizes were drawn; --render-frames draws all.",
        ),
        (cfg!(debug_assertions), "This is a debug build of the host. A release build is faster."),
        (emulated, "The adapter is a GPU emulated in software. Its times do not estimate a physical GPU's."),
    ];
    report.limitations.extend(limitations.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()));
    report
}
