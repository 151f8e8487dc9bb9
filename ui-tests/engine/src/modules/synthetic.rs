//! Modules that stand for something else: CommonJS exports, style sheets, JSON and assets. Their values reach them
//! through `import.meta`, so that no outside text becomes code.

use std::fmt::Write;

use rquickjs::module::Declared;
use rquickjs::{Ctx, Function, IntoJs, Module, Object, Result, Value};
use timetrial::files;

use super::{HOST, Modules, css_modules, extension, split_query, stack, throw};

/// Languages that only a Vite plugin can compile. As assets they would be silently ignored.
pub const NEED_A_BUILD: [&str; 7] = ["scss", "sass", "less", "styl", "vue", "svelte", "mdx"];

/// A module that exports `default`, and each property of `named` under its name, after running `prelude`.
fn exporting<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    prelude: &str,
    default: Value<'js>,
    named: Option<&Object<'js>>,
) -> Result<Module<'js, Declared>> {
    let mut source = format!("{prelude} export default import.meta.default;");
    let keys: Vec<String> = named.iter().flat_map(|object| object.keys()).collect::<Result<_>>()?;
    for (index, key) in keys.into_iter().filter(|key| key != "default").map(serde_json::Value::from).enumerate() {
        let _ = write!(source, "const _{index} = import.meta.named[{key}]; export {{ _{index} as {key} }};");
    }
    let module = Module::declare(ctx.clone(), name, source)?;
    module.meta()?.set("default", default)?;
    module.meta()?.set("named", named.cloned())?;
    Ok(module)
}

pub fn for_commonjs<'js>(ctx: &Ctx<'js>, name: &str, exports: Value<'js>) -> Result<Module<'js, Declared>> {
    let named = exports.as_object();
    let default = match named {
        Some(object) if object.contains_key("__esModule")? && object.contains_key("default")? => {
            object.get("default")?
        }
        _ => exports.clone(),
    };
    exporting(ctx, name, "", default, named)
}

/// A module that runs a CommonJS one when its own turn comes, and exports some names of it. It needs
/// `import.meta.call`, which applies a function to an argument.
pub fn picking<'js, 'a>(
    ctx: &Ctx<'js>,
    name: &str,
    require: Function<'js>,
    path: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<Module<'js, Declared>> {
    let mut source = "const all = import.meta.call(import.meta.require, import.meta.path);
        export default all?.__esModule && 'default' in all ? all.default : all;"
        .to_owned();
    for (index, key) in names.map(serde_json::Value::from).enumerate() {
        let _ = write!(source, "const _{index} = all?.[{key}]; export {{ _{index} as {key} }};");
    }
    let module = Module::declare(ctx.clone(), name, source)?;
    module.meta()?.set("require", require)?;
    module.meta()?.set("path", path)?;
    Ok(module)
}

pub fn for_file<'js>(ctx: &Ctx<'js>, name: &str, modules: &Modules) -> Result<Module<'js, Declared>> {
    let (path, query) = split_query(name);
    let sandbox = &modules.setting.sandbox;
    let sheet = || modules.sheet(path).map_err(|error| throw(ctx, error));
    let wrong = |why: String| throw(ctx, format!("{}: {why}", stack::shown(path)));
    let text = || files::read_text(path).map_err(|error| throw(ctx, error));
    let just = |value: String| exporting(ctx, name, "", value.into_js(ctx)?, None);
    match (extension(path), query) {
        (_, "raw") => just(text()?),
        ("css", "inline") => just(sheet()?),
        (_, "url") => just(sandbox.url_of(path)),
        ("json", _) => {
            let text = text()?;
            files::parse_json::<serde::de::IgnoredAny>(&text).map_err(wrong)?;
            let value = ctx.json_parse(text)?;
            exporting(ctx, name, "", value.clone(), value.as_object().filter(|_| !value.is_array()))
        }
        ("css", _) => {
            let (mut sheet, classes) = (sheet()?, Object::new(ctx.clone())?);
            if path.to_string_lossy().ends_with(".module.css") {
                let scoped = css_modules::scope(&sheet, &files::sha256(sandbox.url_of(path))[..5])
                    .map_err(|why| wrong(why.to_string()))?;
                scoped.classes.into_iter().try_for_each(|(written, renamed)| classes.set(written, renamed))?;
                sheet = scoped.text;
            }
            let prelude = format!(
                "import {{ addImportedSheet as add }} from '{HOST}loader/scripts.ts'; add(...import.meta.sheet);"
            );
            let module = exporting(ctx, name, &prelude, classes.clone().into_value(), Some(&classes))?;
            module.meta()?.set("sheet", vec![sheet, sandbox.url_of(path)])?;
            Ok(module)
        }
        (kind, _) if NEED_A_BUILD.contains(&kind) || !matches!(query, "" | "inline" | "no-inline") => {
            let fix = "Give the app a Vite config and install its packages, or give the host a build";
            Err(wrong(format!("this import needs a Vite plugin. {fix}")))
        }
        _ => just(sandbox.url_of(path)),
    }
}
