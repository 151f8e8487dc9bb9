//! The app's thread: sets the host up, runs the script, and takes the picture of a failure.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use rquickjs::Function;
use timetrial::project::Project;
use timetrial::{Error, files};

use super::supervisor::Shared;
use super::{Request, Script, natives};
use crate::host::{Host, Monitor, guarded, span};
use crate::modules::{Cache, Setting};
use crate::render::{Picture, Surface};
use crate::report::{CacheUse, FAILURE_PICTURE};
use crate::sandbox::Sandbox;

pub struct Session {
    pub request: Request,
    pub shared: Arc<Shared>,
    done: Sender<Option<String>>,
}

impl Monitor for Session {
    fn begin(&self, span: &str) {
        self.shared.recorder().begin(span);
    }

    fn end(&self) {
        self.shared.recorder().end();
    }

    fn objection(&self) -> Option<String> {
        self.shared.objection.get().cloned()
    }

    fn abort(&self, host: &Host, reason: String) -> ! {
        self.finish(host, Some(reason));
        loop {
            std::thread::park();
        }
    }
}

impl Session {
    /// Brings the surface up to the last layout, as part of the last frame.
    pub fn render(&self, host: &Host) -> Result<(), String> {
        self.shared.recorder().end_frame();
        let mut surface = host.surface.borrow_mut();
        let draw = || guarded(|| surface.render(&mut host.page.borrow_mut(), self));
        let rendered =
            span(self, "render.capture", draw).map_err(|message| format!("the renderer panicked: {message}"))??;
        let mut recorder = self.shared.recorder();
        if let Some(rendered) = rendered {
            recorder.rendered(rendered, u64::from(surface.picture().width) * u64::from(surface.picture().height));
        }
        recorder.report.adapter = surface.adapter();
        Ok(())
    }

    /// Writes a PNG into the output folder, and gives its bytes. `name` must be a plain file name.
    pub fn save(&self, name: &str, picture: &Picture) -> Result<Vec<u8>, String> {
        let path = self.request.out.join(name);
        let png = span(self, "artifact.png_write", || {
            let png = picture.to_png().map_err(|error| Error::content(&path, error))?;
            // A link of that name would lead out of the folder.
            if path.is_symlink() {
                files::remove(&path)?;
            }
            files::write(&path, &png).map(|()| png)
        });
        png.map_err(|error| error.to_string()).inspect(|_| self.shared.recorder().artifact(name))
    }

    fn finish(&self, host: &Host, error: Option<String>) {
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

/// Gives the host, and the name of the script's module.
fn start(session: &Rc<Session>) -> Result<(&'static Host, String), String> {
    let request = &session.request;
    let canonical =
        |path: &std::path::Path| path.canonicalize().map_err(|cause| Error::io("open", path)(cause).to_string());
    let sandbox = Rc::new(Sandbox::new(&canonical(&request.app)?));
    let setting = Setting {
        sandbox: sandbox.clone(),
        project: Project::at(&request.project),
        cache: Cache::at(request.cache.clone()),
        mode: request.options.mode,
        monitor: session.clone(),
    };
    let host = Host::new(setting, Surface::new(request.options.adapter)?).map_err(|error| error.to_string())?;
    let leaked: &'static Session = Box::leak(Box::new(session.clone()));
    host.extend(|native| natives::install(native, host, leaked)).map_err(|error| error.to_string())?;
    let script = match &request.script {
        Script::Source(source) => host.modules.define(source.clone()),
        Script::File(file) => {
            let file = canonical(file)?;
            sandbox.allow_project_of(file.parent().unwrap_or(&file));
            file.display().to_string()
        }
    };
    Ok((host, script))
}

pub fn run(request: Request, shared: Arc<Shared>, done: Sender<Option<String>>) {
    let session = Rc::new(Session { request, shared, done });
    let panicked = |message| Err(format!("the host panicked: {message}"));
    let (host, script) = match guarded(|| start(&session)).unwrap_or_else(panicked) {
        Ok(started) => started,
        Err(error) => return drop(session.done.send(Some(error))),
    };
    let call = || host.enter("automation/runner.ts", |_, exports| exports.get::<_, Function>("run")?.call((script,)));
    let outcome = guarded(call).unwrap_or_else(|message| Err(format!("the host panicked: {message}")));
    session.finish(host, outcome.unwrap_or_else(Some));
}
