//! The functions of `js/vitest/worker.ts`.

use std::cell::Cell;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Instant;

use rquickjs::{Ctx, Object, Result};
use timetrial::files;
use timetrial::project::Project;

use super::packages::{self, Resolvers};
use super::{Session, leave};
use crate::automation::{self, Options, Request, Script};
use crate::host::{Host, Monitor, bind, guarded};
use crate::modules::throw;
use crate::vitest::channel::Channel;
use crate::vitest::report::PICTURES;

/// The time that the service takes is not the test's.
fn ask(session: &Session, request: &str) -> std::io::Result<String> {
    let (started, mut service) = (Instant::now(), session.service.borrow_mut());
    let channel = match &mut *service {
        Some(channel) => channel,
        empty => empty.insert(Channel::new(UnixStream::connect(&session.request.service)?)?),
    };
    channel.send_line(request)?;
    let reply = channel.receive(|| true);
    session.deadline.update(|deadline| deadline.map(|deadline| deadline + started.elapsed()));
    reply
}

/// A page that cannot be drawn has no picture: the test's own error says more than why.
fn save_picture(host: &Host, session: &Session, number: u32) -> Option<String> {
    let draw = || {
        let mut surface = host.surface.borrow_mut();
        surface.render(&mut host.page.borrow_mut(), session).ok()?;
        surface.picture().to_png().ok()
    };
    let png = guarded(draw).ok()??;
    let name = format!("{PICTURES}/{}-{number}.png", std::process::id());
    files::write(&session.request.out.join(&name), png).ok().map(|()| name)
}

/// Adds the natives of `js/automation/`. Pictures go into a folder named after the test file.
fn attach_automation(native: &Object, host: &'static Host, session: &Session, file: PathBuf) -> Result<String> {
    let super::Request { project, dir, out, update, .. } = &session.request;
    let inside: PathBuf = file.strip_prefix(dir).unwrap_or(&file).iter().filter(|part| *part != "/").collect();
    let (out, options) = (out.join(PICTURES).join(inside), Options { update: *update, ..Options::default() });
    let request = Request::new(&Project::at(project), dir.clone(), Script::File(file), out.clone(), &options);
    automation::attach(native, host, request).map(|()| out.display().to_string())
}

pub fn install<'js>(native: &Object<'js>, host: &'static Host, session: &'static Session) -> Result<()> {
    let (resolvers, started, pictures) = (Resolvers::new(), Instant::now(), Cell::new(0));
    let cache = &host.modules.setting.cache;
    bind! { native,
        // A test must not get to catch the loss of the service.
        "ask" => move |request: String| {
            ask(session, &request).unwrap_or_else(|error| session.abort(format!("the project's Vitest is gone: {error}")))
        },
        "emit" => move |event: String| {
            if session.parent.borrow_mut().send_line(&event).is_err() {
                leave();
            }
        },
        "exit" => || -> () { leave() },
        "heartbeat" => move || session.heartbeat(),
        "wallMs" => move || started.elapsed().as_secs_f64() * 1e3,
        "resolvePackage" => move |from_dir: String, specifier: String, condition: String, browser: bool| {
            resolvers.find(Path::new(&from_dir), &specifier, condition == "require", browser)
        },
        "compilePackage" => move |ctx: Ctx<'js>, path: String| packages::compile_package(&ctx, cache, &path),
        "compileSource" => move |ctx: Ctx<'js>, id: String, code: String| packages::compile_source(&ctx, cache, &id, &code),
        "readFile" => |ctx: Ctx, path: String| files::read_text(Path::new(&path)).map_err(|error| throw(&ctx, error)),
        "savePicture" => move || save_picture(host, session, pictures.replace(pictures.get() + 1)),
        "attachAutomation" => move |native: Object<'js>, file: String| attach_automation(&native, host, session, file.into()),
    }
    Ok(())
}
