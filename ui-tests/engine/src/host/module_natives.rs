//! What the page needs to know of how its app is served.

use std::rc::Rc;

use rquickjs::{Ctx, Object, Result};

use super::bind;
use crate::modules::{Modules, throw};

pub fn install(native: &Object, modules: &Rc<Modules>) -> Result<()> {
    let (modules, setting) = (modules.clone(), &modules.setting);
    let defines = setting.vite.as_ref().map_or(&[][..], |vite| &vite.config().define);
    native.set("defines", serde_json::to_string(defines).unwrap_or_default())?;
    native.set("base", setting.sandbox.base())?;
    bind! { native,
        "addImportMap" => move |ctx: Ctx, json: String, base: String| {
            modules.add_import_map(&json, &base).map_err(|error| throw(&ctx, error))
        },
    }
    Ok(())
}
