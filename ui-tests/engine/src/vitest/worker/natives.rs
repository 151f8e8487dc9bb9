//! The functions of `js/vitest/worker.ts`.

use std::cell::Cell;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Instant;

use rquickjs::{Ctx, Object, Result};
use timetrial::files;

use super::packages::{self, Resolvers};
use super::{Session, leave};
use crate::host::{Host, Monitor, bind, guarded};
use crate::modules::throw;
use crate::vitest::channel::Channel;
use crate::vitest::report::PICTURES;

unsafe extern "C" {
    fn tzset();
}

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

fn set_time_zone(zone: Option<String>) {
    // SAFETY: only a fork calls this, and a fork has one thread.
    unsafe {
        match zone.filter(|zone| !zone.contains('\0')) {
            Some(zone) => std::env::set_var("TZ", zone),
            None => std::env::remove_var("TZ"),
        }
        tzset();
    }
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
        "setTimeZone" => set_time_zone,
    }
    Ok(())
}
