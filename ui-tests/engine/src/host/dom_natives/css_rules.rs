//! Has Stylo parse and print rules and declarations for the CSSOM, apart from any page.

use style::context::QuirksMode;
use style::media_queries::MediaList;
use style::properties::declaration_block::parse_style_attribute;
use style::servo_arc::Arc;
use style::shared_lock::{SharedRwLock, ToCssWithGuard};
use style::stylesheets::{AllowImportRules, CssRuleType, Origin, Stylesheet, StylesheetInDocument, UrlExtraData};

use crate::sandbox::ORIGIN;

fn base() -> UrlExtraData {
    url::Url::parse(ORIGIN).expect("the origin is a URL").into()
}

/// The valid rules of a sheet, each in its canonical form.
pub fn print_rules(text: &str) -> Vec<String> {
    let lock = SharedRwLock::new();
    let media = Arc::new(lock.wrap(MediaList::empty()));
    let (quirks, imports) = (QuirksMode::NoQuirks, AllowImportRules::No);
    let sheet = Stylesheet::from_str(text, base(), Origin::Author, media, lock.clone(), None, None, quirks, imports);
    let guard = lock.read();
    let rules = sheet.contents(&guard).rules(&guard);
    rules.iter().map(|rule| rule.to_css_string(&guard)).collect()
}

/// The longhands and custom properties of a block, each with whether it is `!important`.
pub fn declared_names(block: &str) -> Vec<(String, bool)> {
    parse_style_attribute(block, &base(), None, QuirksMode::NoQuirks, CssRuleType::Style)
        .declaration_importance_iter()
        .map(|(declaration, importance)| (declaration.id().name().into_owned(), importance.important()))
        .collect()
}
