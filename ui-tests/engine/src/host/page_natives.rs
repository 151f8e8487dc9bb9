//! The `Tree`, `Style` and `Layout` parts of `js/native.ts`.

use rquickjs::{Object, Result};
use serde::Serialize;

use super::{Host, bind};
use crate::monitor::span;
use crate::page::{Handle, Sheet, Viewport, canvas};

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default()
}

pub fn install(native: &Object, host: &'static Host) -> Result<()> {
    /// Binds functions of the page: `"name" => |page, arguments| body`.
    macro_rules! on_page {
        ($($name:literal => |$page:ident $(, $argument:ident: $type:ty)*| $body:expr),+ $(,)?) => {
            bind!(native, $($name => move |$($argument: $type),*| host.with_page(|$page| $body)),+);
        };
    }

    on_page! {
        "documentHandle" => |page| page.document_handle(),
        "createElement" => |page, parent: Handle, namespace: String, name: String, attributes: Vec<String>| {
            page.create_element(parent, &namespace, &name, &attributes)
        },
        "createText" => |page, parent: Handle, text: String| page.create_text(parent, &text),
        "insert" => |page, parent: Handle, child: Handle, before: Handle| page.insert(parent, child, before),
        "drop" => |page, node: Handle| page.drop_node(node),
        "dropChildren" => |page, node: Handle| page.drop_children(node),
        "setText" => |page, node: Handle, text: String| page.set_text(node, &text),
        "setAttribute" => |page, node: Handle, name: String, value: Option<String>| {
            page.set_attribute(node, &name, value.as_deref());
        },
        "setState" => |page, node: Handle, state: String, on: bool| page.set_state(node, &state, on),
        "setControlText" => |page, node: Handle, text: String| page.set_control_text(node, &text),
        "setCaret" => |page, node: Handle, anchor: usize, focus: usize| page.set_caret(node, anchor, focus),

        "setSheets" => |page, texts: Vec<String>, urls: Vec<String>, trees: Vec<u32>| {
            page.set_sheets(texts.into_iter().zip(urls).zip(trees).map(|((text, url), tree)| Sheet { text, url, tree }).collect());
        },
        "declarationGet" => |page, block: String, name: String| page.document().style_attr_get_property(&block, &name),
        "declarationSet" => |page, block: String, name: String, value: String, important: bool| {
            page.document().style_attr_set_property(&block, &name, &value, important)
        },
        "computedStyle" => |page, node: Handle, property: String| page.computed_style(node, &property),
        "supports" => |page, condition: String| page.document().css_supports_condition(&condition),
        "matchMedia" => |page, query: String| page.match_media(&query),

        "setViewport" => |page, width: u32, height: u32, scale: f64| page.set_viewport(Viewport { width, height, scale }),
        "layout" => |page, now_ms: f64| Some(page.layout(now_ms)).filter(|notices| !notices.is_empty()).map(json),
        "wantsRenewal" => |page| page.wants_renewal(),
        "renew" => |page| page.renew(),
        "textOutline" => |page, text: String, font: String| page.text_outline(&text, &font),
        "textMeasures" => |page, text: String, font: String| page.text_measures(&text, &font),
        "isAnimating" => |page| page.is_animating(),
    }
    /// Binds functions that read the layout, which is computed when the first of them needs it.
    macro_rules! on_layout {
        ($($name:literal => |$page:ident $(, $argument:ident: $type:ty)*| $body:expr),+ $(,)?) => {
            on_page!($($name => |$page $(, $argument: $type)*| {
                if !$page.is_laid_out() {
                    span(host.monitor(), "layout.compute", || $page.settle());
                }
                $body
            }),+);
        };
    }
    on_layout! {
        "svgBox" => |page, node: Handle| page.svg_box(node),
        "svgMatrix" => |page, node: Handle| page.svg_matrix(node),
        "svgLength" => |page, node: Handle| page.svg_length(node),
        "svgPoint" => |page, node: Handle, length: f64| page.svg_point(node, length),
        "rects" => |page, node: Handle| page.rects(node),
        "metrics" => |page, node: Handle| json(page.metrics(node)),
        "unclipped" => |page, node: Handle| page.unclipped(node),
        "isShown" => |page, node: Handle| page.is_shown(node),
        "hit" => |page, x: f64, y: f64| page.hit(x, y),
        "scrollState" => |page, node: Handle| page.scroll_state(node),
        "scrollTo" => |page, node: Handle, x: f64, y: f64| page.scroll_to(node, x, y),
    }
    bind! { native,
        "isProperty" => |name: String| blitz_dom::css_property_is_supported(&name),
        "canvasColor" => |text: String| canvas::color(&text),
        "transformPath" => |path: String, matrix: Vec<f64>| canvas::transformed(&path, &matrix),
        "winding" => |path: String, x: f64, y: f64| canvas::winding(&path, x, y),
        "imageSize" => move |url: String| {
            let bytes = url.parse().ok().and_then(|url| host.modules.setting.sandbox.read(&url));
            bytes.and_then(|bytes| crate::page::image_size(&bytes)).map_or_else(Vec::new, Vec::from)
        },
    }
    Ok(())
}
