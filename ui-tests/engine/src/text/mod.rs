//! Fonts, and text shaped into glyphs by Parley.

mod fonts;
mod run;
mod style;

pub use fonts::{Face, FontMetrics, Fonts};
pub use run::Run;
pub use style::{alignment, direction, line_height, transformed, vertical_align, with_tab_stops};

/// Shaped text. The brush is a number of the caller's choice.
pub type Shaped = parley::Layout<u32>;
