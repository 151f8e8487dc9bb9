//! Panels of which one is shown at a time. Radio buttons and CSS do the switching, so it needs no script.

use maud::{Markup, html};

use crate::text::plain;

/// Labelled panels, with the first one shown. `name` must be unique in the page. Panels may hold further tabs.
pub fn tabs(name: &str, panels: impl IntoIterator<Item = (String, Markup)>) -> Markup {
    html! {
        div.tabs {
            @for (position, (label, panel)) in panels.into_iter().enumerate() {
                input type="radio" name=(name) id={ (name) "-" (position) } checked[position == 0];
                label for={ (name) "-" (position) } { (plain(&label)) }
                div.panel { (panel) }
            }
        }
    }
}
