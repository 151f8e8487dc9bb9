//! `timetrial-ui open`: the plain host in an OS window, on the real clock.
//!
//! The main thread has the window, as macOS demands, and the app has a thread with a deep stack. Input goes one way
//! and finished pictures the other.

mod app;
mod input;

use std::num::NonZeroU32;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use timetrial::exit;
use timetrial::project::Project;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use crate::host::THREAD_STACK_BYTES;
use crate::launch::{OpenArgs, app_folder};
use crate::render::Picture;

/// From the app's thread to the window's.
enum Output {
    Frame(Picture),
    Failed(String),
}

struct Open {
    window: Arc<Window>,
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    to_app: Sender<input::Input>,
}

struct Shell {
    launch: app::Launch,
    size: LogicalSize<u32>,
    proxy: EventLoopProxy<Output>,
    open: Option<Open>,
    picture: Picture,
    failure: Option<String>,
}

impl Shell {
    fn start(&mut self, events: &ActiveEventLoop) -> Result<Open, Box<dyn std::error::Error>> {
        let title = self.launch.app.file_name().unwrap_or_default().to_string_lossy();
        let window =
            Arc::new(events.create_window(Window::default_attributes().with_title(title).with_inner_size(self.size))?);
        let surface = softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window.clone())?;
        let ((to_app, inputs), launch, shared, proxy) =
            (mpsc::channel(), self.launch.clone(), window.clone(), self.proxy.clone());
        std::thread::Builder::new()
            .stack_size(THREAD_STACK_BYTES)
            .spawn(move || app::run(launch, shared, &inputs, proxy))?;
        Ok(Open { window, surface, to_app })
    }

    fn present(&mut self) -> Result<(), softbuffer::SoftBufferError> {
        let (Some(open), Some(width), Some(height)) =
            (&mut self.open, NonZeroU32::new(self.picture.width), NonZeroU32::new(self.picture.height))
        else {
            return Ok(());
        };
        open.surface.resize(width, height)?;
        let mut buffer = open.surface.buffer_mut()?;
        for (target, [red, green, blue, _]) in buffer.iter_mut().zip(self.picture.rgba.as_chunks().0) {
            *target = u32::from_be_bytes([0, *red, *green, *blue]);
        }
        buffer.present()
    }

    fn fail(&mut self, events: &ActiveEventLoop, message: String) {
        self.failure = Some(message);
        events.exit();
    }
}

impl ApplicationHandler<Output> for Shell {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.start(events) {
                Ok(open) => self.open = Some(open),
                Err(cause) => self.fail(events, format!("cannot open a window: {cause}")),
            }
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, output: Output) {
        match output {
            Output::Failed(message) => self.fail(events, message),
            Output::Frame(picture) => {
                self.picture = picture;
                self.open.iter().for_each(|open| open.window.request_redraw());
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                if let Err(cause) = self.present() {
                    self.fail(events, format!("cannot draw in the window: {cause}"));
                }
            }
            event => {
                if let Some((open, input)) =
                    self.open.as_ref().and_then(|open| Some((open, input::of(event, &open.window)?)))
                {
                    let _ = open.to_app.send(input);
                }
            }
        }
    }
}

fn show(args: &OpenArgs) -> Result<(), String> {
    crate::host::use_utc();
    let project = Project::current().map_err(|error| error.to_string())?;
    let launch = app::Launch {
        app: app_folder(&project, &args.app).map_err(|error| error.to_string())?,
        project,
        mode: args.mode,
        loading: args.loading.clone(),
    };
    let events =
        EventLoop::with_user_event().build().map_err(|_| "cannot open a window: there is no display to connect to")?;
    let (size, proxy) = (LogicalSize::new(args.size.width, args.size.height), events.create_proxy());
    let mut shell = Shell { launch, size, proxy, open: None, picture: Picture::default(), failure: None };
    events.run_app(&mut shell).map_err(|cause| format!("the window failed: {cause}"))?;
    shell.failure.map_or(Ok(()), Err)
}

pub fn open(args: &OpenArgs) -> ExitCode {
    show(args).map_or_else(|problem| exit::with_error(problem, exit::FAILED), |()| ExitCode::SUCCESS)
}
