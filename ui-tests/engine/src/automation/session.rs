//! The app's thread: sets the host up, runs the script, and takes the picture of a failure.

use std::cell::OnceCell;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use rquickjs::Function;
use timetrial::files::{self, Output};
use timetrial::project::Project;

use super::folder::{Pending, vacate};
use super::supervisor::Shared;
use super::{Request, Script, natives};
use crate::error::{Error, Result};
use crate::host::{Host, guarded};
use crate::modules::vite::inputs::is_test_script;
use crate::modules::{Cache, Setting};
use crate::monitor::{Monitor, span};
use crate::render::{Picture, Surface};
use crate::report::{CacheUse, FAILURE_PICTURE};

pub struct Session {
    pub request: Request,
    pub shared: Arc<Shared>,
    /// The folder that the main thread keeps open for the run. An attached session has no such thread.
    folder: Option<Pending>,
    host: OnceCell<&'static Host>,
    done: Sender<Option<String>>,
}

impl Monitor for Session {
    fn begin(&self, span: &str) {
        self.shared.recorder().begin(span);
    }

    fn end(&self) {
        self.shared.recorder().end();
    }

    fn warn(&self, warning: &str) {
        timetrial::note!("warning: {warning}");
        self.shared.recorder().report.warnings.push(warning.to_owned());
    }

    fn objection(&self) -> Option<String> {
        self.shared.objection.get().cloned()
    }

    fn abort(&self, reason: String) -> ! {
        self.finish(Some(reason));
        loop {
            std::thread::park();
        }
    }
}

impl Session {
    /// Brings the surface up to the last layout, as part of the last frame.
    pub fn render(&self, host: &Host) -> Result<()> {
        self.shared.recorder().end_frame();
        let mut surface = host.surface.borrow_mut();
        let draw = || guarded(|| surface.render(&mut host.page.borrow_mut(), self));
        let rendered = span(self, "render.capture", draw)
            .map_err(Error::panic_in("renderer"))?
            .map_err(|why| Error::Render(why.to_string()))?;
        let mut recorder = self.shared.recorder();
        if let Some(rendered) = rendered {
            recorder.rendered(rendered, u64::from(surface.picture().width) * u64::from(surface.picture().height));
        }
        recorder.report.adapter = surface.adapter();
        Ok(())
    }

    fn folder(&self) -> timetrial::Result<Arc<Output>> {
        let out = &self.request.out;
        match &self.folder {
            Some(pending) => pending.wait().ok_or_else(|| timetrial::Error::content(out, "is not open for this run")),
            None => Ok(Arc::new(Output::at(out))),
        }
    }

    /// Writes a PNG into the output folder, and gives its bytes. `name` must be a plain file name.
    pub fn save(&self, name: &str, picture: &Picture) -> Result<Vec<u8>> {
        let path = self.request.out.join(name);
        let png = span(self, "artifact.png_write", || {
            let folder = self.folder()?;
            // One waits for the disk, about as long as the other computes.
            let (vacated, png) = std::thread::scope(|scope| {
                let vacating = scope.spawn(|| vacate(&folder, &[name]));
                let png = picture.to_png();
                (vacating.join().unwrap_or_else(|panic| resume_unwind(panic)), png)
            });
            let png = vacated.and(png.map_err(|error| timetrial::Error::content(&path, error)))?;
            files::write(&path, &png).map(|()| png)
        });
        Ok(png.inspect(|_| self.shared.recorder().artifact(name))?)
    }

    fn finish(&self, error: Option<String>) {
        let Some(host) = self.host.get() else { return drop(self.done.send(error)) };
        if let Some(error) = &error {
            self.shared.recorder().end_frame();
            self.shared.recorder().cut_short(error);
            // After a panic the page may be past drawing. The error says more than a picture would.
            let _ = guarded(|| {
                host.page.borrow_mut().catch_up();
                self.render(host).and_then(|()| self.save(FAILURE_PICTURE, host.surface.borrow().picture()))
            });
        }
        let ((hits, misses), mut recorder) = (host.modules.setting.cache.usage(), self.shared.recorder());
        recorder.report.module_cache = Some(CacheUse { hits, misses });
        recorder.report.viewport = Some(host.page.borrow().viewport());
        let _ = self.done.send(error);
    }
}

/// A script and those beside it, which one start of Vite can compile together.
fn scripts_beside(script: &Path) -> Vec<PathBuf> {
    let beside = script.parent().and_then(|dir| dir.read_dir().ok()).into_iter().flatten().flatten();
    beside.map(|entry| entry.path()).filter(|file| is_test_script(file)).chain([script.to_owned()]).collect()
}

/// Sets the host up and runs the script. Gives the reason if it failed.
fn run_script(session: &Rc<Session>) -> Result<Option<String>> {
    let request = &session.request;
    let canonical = |path: &Path| path.canonicalize().map_err(timetrial::Error::io("open", path));
    let (project, mode) = (Project::at(&request.project), request.options.mode);
    let mut setting = Setting::new(&canonical(&request.app)?, project, mode, session.clone());
    setting.cache = Cache::at(request.cache.clone());
    let scripts = if let Script::File(file) = &request.script { scripts_beside(&canonical(file)?) } else { Vec::new() };
    let setting = setting.with_loader(&request.options.loading, &scripts)?;
    let surface = Surface::new(request.options.adapter).map_err(|why| Error::Render(why.to_string()))?;
    let host = Host::new(setting, surface)?;
    let leaked: &'static Session = Box::leak(Box::new(session.clone()));
    host.extend(|native| natives::install(native, host, leaked))?;
    let script = match &request.script {
        Script::Source(source) => host.modules.define(source.clone(), None),
        Script::File(file) => {
            let file = canonical(file)?;
            host.modules.setting.sandbox.allow_project_of(file.parent().unwrap_or(&file));
            file.display().to_string()
        }
    };
    session.host.get_or_init(|| host);
    host.enter("automation/runner.ts", |_, exports| {
        // A script whose results have nowhere to go is not started.
        if let Err(error) = session.folder() {
            return Ok(Some(error.to_string()));
        }
        exports.get::<_, Function>("run")?.call((script,))
    })
}

pub fn run(request: Request, shared: Arc<Shared>, folder: Pending, done: Sender<Option<String>>) {
    let session = Rc::new(Session { request, shared, folder: Some(folder), host: OnceCell::new(), done });
    let outcome = guarded(|| run_script(&session)).map_err(Error::panic_in("host")).flatten();
    session.finish(outcome.unwrap_or_else(|error| Some(error.to_string())));
}

/// Gives a host that something else drives, such as a Vitest file's, the natives of `js/automation/`. It writes no
/// report. The process must have one thread.
pub fn attach(native: &rquickjs::Object, host: &'static Host, request: Request) -> rquickjs::Result<()> {
    super::snapshots::configure_insta(request.options.update);
    let shared = Arc::new(Shared::new(request.blank_report(), std::time::Instant::now(), request.options.timeout()));
    let session = Session { request, shared, folder: None, host: host.into(), done: std::sync::mpsc::channel().0 };
    natives::install(native, host, Box::leak(Box::new(session)))
}
