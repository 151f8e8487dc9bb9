//! Parses HTML into the plain tree from which the JavaScript side makes its nodes.

use html5ever::tendril::TendrilSink;
use html5ever::{ParseOpts, QualName};
use markup5ever_rcdom::{Handle, NodeData, RcDom};
use serde::Serialize;

const MAX_DEPTH: usize = 512;

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Parsed {
    Text(String),
    Comment { comment: String },
    Element { namespace: String, name: String, attributes: Vec<(String, String)>, children: Vec<Parsed> },
}

fn qualified(name: &QualName) -> String {
    match name.prefix.as_ref().filter(|prefix| !prefix.is_empty()) {
        Some(prefix) => format!("{}:{}", &**prefix, &*name.local),
        None => name.local.to_string(),
    }
}

fn children_of(parent: &Handle, depth: usize) -> Result<Vec<Parsed>, String> {
    if depth > MAX_DEPTH {
        return Err(format!("the HTML is nested more than {MAX_DEPTH} deep"));
    }
    let mut parsed = Vec::new();
    for node in parent.children.borrow().iter() {
        parsed.push(match &node.data {
            NodeData::Text { contents } => Parsed::Text(contents.borrow().to_string()),
            NodeData::Comment { contents } => Parsed::Comment { comment: contents.to_string() },
            NodeData::Element { name, attrs, template_contents, .. } => Parsed::Element {
                namespace: name.ns.to_string(),
                name: name.local.to_string(),
                attributes: attrs.borrow().iter().map(|a| (qualified(&a.name), a.value.to_string())).collect(),
                children: children_of(template_contents.borrow().as_ref().unwrap_or(node), depth + 1)?,
            },
            _ => continue,
        });
    }
    Ok(parsed)
}

/// A whole document without a `context`, else the children of such an element.
pub fn parse(html: &str, context: Option<&str>, namespace: &str) -> Result<Vec<Parsed>, String> {
    let Some(context) = context else {
        return children_of(&html5ever::parse_document(RcDom::default(), ParseOpts::default()).one(html).document, 0);
    };
    let context = QualName::new(None, namespace.into(), context.into());
    let dom = html5ever::parse_fragment(RcDom::default(), ParseOpts::default(), context, Vec::new(), true).one(html);
    let root = dom.document.children.borrow().first().cloned();
    root.map_or(Ok(Vec::new()), |root| children_of(&root, 0))
}
