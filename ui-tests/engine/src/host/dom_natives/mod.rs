//! The natives of `js/html` and `js/cssom`: the parsers of markup and CSS, and classic scripts.

mod css_rules;
mod css_text;
mod markup;

use rquickjs::context::EvalOptions;
use rquickjs::{Ctx, Object, Result};
use serde::Serialize;

use super::{Host, bind};
use crate::modules::throw;
use crate::page::Handle;

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}

/// Runs a classic script, whose top-level names are global. Stack traces name its file, if it has one.
fn run_script(host: &Host, ctx: &Ctx, source: String, url: String) -> Result<()> {
    let file = url.parse().ok().and_then(|url| host.modules.setting.sandbox.file_at(&url));
    let mut options = EvalOptions::default();
    options.strict = false;
    options.filename = Some(file.map_or(url, |file| file.display().to_string()));
    ctx.eval_with_options(source, options)
}

pub fn install(native: &Object, host: &'static Host) -> Result<()> {
    bind! { native,
        "parseHtml" => |ctx: Ctx, html: String, context: Option<Vec<String>>, scripting: bool| {
            markup::parse_html(&html, context.as_deref(), scripting).map(json).map_err(|why| throw(&ctx, why))
        },
        "parseXml" => |xml: String| markup::parse_xml(&xml).map_or_else(json, json),
        "runScript" => move |ctx: Ctx, source: String, url: String| run_script(host, &ctx, source, url),

        "splitRules" => |text: String, has_declarations: bool| json(css_text::split_rules(&text, has_declarations)),
        "cutSelectors" => |text: String| json(css_text::cut_selectors(&text)),
        "printRules" => |text: String| css_rules::print_rules(&text),
        "declarationText" => move |block: String| host.with_page(|page| page.document().style_attr_serialize(&block)),
        "declarationNames" => |block: String| json(css_rules::declared_names(&block)),
        "computedNames" => || blitz_dom::resolved_style_property_names().to_vec(),
        "computedPseudoStyle" => move |node: Handle, pseudo: String, property: String| {
            host.with_page(|page| page.computed_pseudo_style(node, &pseudo, &property))
        },
        "parseTransform" => |text: String| {
            let flat = |(matrix, is_2d): ([f64; 16], bool)| [&matrix[..], &[u8::from(is_2d).into()]].concat();
            blitz_dom::parse_transform_matrix(&text).map(flat)
        },
    }
    Ok(())
}
