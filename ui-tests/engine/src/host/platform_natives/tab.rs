//! What a test asks of the tab that its pages are in: a blank page, a colour scheme and files to upload.

use std::path::Path;

use rquickjs::{ArrayBuffer, Ctx, Object, Result};
use timetrial::{Error, files};

use crate::host::{Host, bind};
use crate::modules::throw;
use crate::page::Page;
use crate::sandbox::Sandbox;

/// `path` starts at the folder of `script`, or without one at the app's.
fn read_test_file(sandbox: &Sandbox, script: Option<&str>, path: &str) -> timetrial::Result<Vec<u8>> {
    let path = script.and_then(|script| Path::new(script).parent()).unwrap_or(sandbox.app()).join(path);
    let file = path.canonicalize().map_err(Error::io("open", &path))?;
    if !sandbox.allows(&file) {
        return Err(Error::content(&path, "the file is hidden, or outside the app's package"));
    }
    files::read(&file)
}

pub fn install<'js>(native: &Object<'js>, host: &'static Host) -> Result<()> {
    bind! { native,
        "resetPage" => move || host.with_page(Page::reset),
        "setColorScheme" => move |dark: bool| host.with_page(|page| page.set_dark(dark)),
        "readTestFile" => move |ctx: Ctx<'js>, script: Option<String>, path: String| {
            let bytes = read_test_file(&host.modules.setting.sandbox, script.as_deref(), &path);
            ArrayBuffer::new_copy(ctx.clone(), bytes.map_err(|why| throw(&ctx, why))?)
        },
    }
    Ok(())
}
