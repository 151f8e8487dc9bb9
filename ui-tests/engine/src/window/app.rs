//! The app's thread of a window: takes input, follows the real clock, and draws whenever the page has changed.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use rquickjs::{Ctx, Function, Object};
use timetrial::project::Project;
use winit::dpi::{LogicalPosition, LogicalSize};
use winit::event_loop::EventLoopProxy;
use winit::window::Window;

use super::Output;
use super::input::{Input, viewport_of};
use crate::error::{Error, Result};
use crate::host::{Host, bind, guarded};
use crate::modules::{Loading, Mode, Setting, throw};
use crate::monitor::Monitor;
use crate::render::{AdapterChoice, Surface};

const ENTRY: &str = "desktop.ts";
const LONGEST_SLEEP_MS: f64 = 60_000.0;

#[derive(Debug, Clone)]
pub struct Launch {
    pub app: PathBuf,
    pub project: Project,
    pub mode: Mode,
    pub loading: Loading,
}

struct Plain(EventLoopProxy<Output>);

impl Monitor for Plain {
    fn abort(&self, reason: String) -> ! {
        let _ = self.0.send_event(Output::Failed(reason));
        loop {
            std::thread::park();
        }
    }
}

/// The `Desktop` part of `js/native.ts`.
fn install(native: &Object, window: Arc<Window>) -> rquickjs::Result<()> {
    let (started, window): (_, &'static Window) = (Instant::now(), Box::leak(Box::new(window)));
    let desktop = Object::new(native.ctx().clone())?;
    desktop.set("startedUnixMs", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64)?;
    bind! { desktop,
        "elapsedMs" => move || started.elapsed().as_secs_f64() * 1e3,
        "position" => move || {
            let at = window.outer_position().ok()?.to_logical::<f64>(window.scale_factor());
            Some(vec![at.x, at.y])
        },
        "moveTo" => move |ctx: Ctx, x: f64, y: f64| {
            // Where a window cannot be told its position, as on Wayland, it cannot be given one either.
            window.outer_position().map_err(|_| throw(&ctx, "moving a window is unsupported on this window system"))?;
            window.set_outer_position(LogicalPosition::new(x, y));
            rquickjs::Result::Ok(())
        },
        // Says whether the size has changed already, in which case no event will tell of it.
        "resize" => move |width: u32, height: u32| window.request_inner_size(LogicalSize::new(width, height)).is_some(),
        "setTitle" => move |title: String| window.set_title(&title),
    }
    native.set("desktop", desktop)
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn serve(launch: Launch, window: Arc<Window>, inputs: &Receiver<Input>, proxy: &EventLoopProxy<Output>) -> Result<()> {
    let Launch { app, project, mode, loading } = launch;
    let setting = Setting::new(&app, project, mode, Rc::new(Plain(proxy.clone()))).with_loader(&loading, &[])?;
    let host = Host::new(setting, Surface::new(AdapterChoice::Cpu).map_err(Error::Render)?)?;
    let viewport = json(&viewport_of(&window));
    host.extend(|native| install(native, window))?;
    host.enter(ENTRY, |_, exports| exports.get::<_, Function>("open")?.call::<_, ()>((viewport,)))?;
    let mut waiting = Vec::new();
    loop {
        let sleep_ms: f64 =
            host.enter(ENTRY, |_, exports| exports.get::<_, Function>("update")?.call((json(&waiting),)))?;
        let (woke, mut surface) = (Instant::now(), host.surface.borrow_mut());
        if surface.render(&mut host.page.borrow_mut(), host.monitor()).map_err(Error::Render)?.is_some() {
            let _ = proxy.send_event(Output::Frame(surface.picture().clone()));
        }
        let sleep = Duration::from_secs_f64(sleep_ms.clamp(0.0, LONGEST_SLEEP_MS) / 1e3);
        waiting = match inputs.recv_timeout(sleep.saturating_sub(woke.elapsed())) {
            Ok(first) => std::iter::once(first).chain(inputs.try_iter()).collect(),
            Err(RecvTimeoutError::Timeout) => Vec::new(),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
    }
}

pub fn run(launch: Launch, window: Arc<Window>, inputs: &Receiver<Input>, proxy: EventLoopProxy<Output>) {
    let outcome = guarded(|| serve(launch, window, inputs, &proxy));
    if let Err(error) = outcome.map_err(Error::panic_in("host")).flatten() {
        let _ = proxy.send_event(Output::Failed(error.to_string()));
    }
}
