//! Parses HTML and XML into the plain tree from which the JavaScript side makes its nodes.

use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::QuirksMode;
use html5ever::{ParseOpts, QualName, ns};
use markup5ever_rcdom::{Handle, NodeData, RcDom};
use serde::Serialize;

const MAX_DEPTH: usize = 512;
const XMLNS: &str = "http://www.w3.org/2000/xmlns/";

/// `ParsedNode` in `js/html/parsing/natives.ts`.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Parsed {
    Text(String),
    Comment {
        comment: String,
    },
    Instruction {
        target: String,
        data: String,
    },
    Doctype {
        doctype: [String; 3],
    },
    Element {
        /// Absent for HTML's.
        #[serde(skip_serializing_if = "Option::is_none")]
        namespace: Option<String>,
        name: String,
        attributes: Vec<Attribute>,
        children: Vec<Parsed>,
    },
}

/// The qualified name, the value and the namespace.
#[derive(Debug, Serialize)]
pub struct Attribute(String, String, #[serde(skip_serializing_if = "String::is_empty")] String);

#[derive(Debug, Serialize)]
pub struct Markup {
    quirks: bool,
    nodes: Vec<Parsed>,
}

fn check_depth(depth: usize, language: &str) -> Result<(), String> {
    if depth > MAX_DEPTH { Err(format!("the {language} is nested more than {MAX_DEPTH} deep")) } else { Ok(()) }
}

fn html_attribute(attribute: &html5ever::Attribute) -> Attribute {
    let name = &attribute.name;
    let qualified = match name.prefix.as_ref().filter(|prefix| !prefix.is_empty()) {
        Some(prefix) => format!("{}:{}", &**prefix, &*name.local),
        None => name.local.to_string(),
    };
    Attribute(qualified, attribute.value.to_string(), name.ns.to_string())
}

fn html_children(parent: &Handle, depth: usize) -> Result<Vec<Parsed>, String> {
    check_depth(depth, "HTML")?;
    let mut parsed = Vec::new();
    for node in parent.children.borrow().iter() {
        parsed.push(match &node.data {
            NodeData::Text { contents } => Parsed::Text(contents.borrow().to_string()),
            NodeData::Comment { contents } => Parsed::Comment { comment: contents.to_string() },
            NodeData::Doctype { name, public_id, system_id } => {
                Parsed::Doctype { doctype: [name, public_id, system_id].map(ToString::to_string) }
            }
            NodeData::Element { name, attrs, template_contents, .. } => Parsed::Element {
                namespace: (name.ns != ns!(html)).then(|| name.ns.to_string()),
                name: name.local.to_string(),
                attributes: attrs.borrow().iter().map(html_attribute).collect(),
                children: html_children(template_contents.borrow().as_ref().unwrap_or(node), depth + 1)?,
            },
            _ => continue,
        });
    }
    Ok(parsed)
}

/// A whole document, or the children of an element whose namespace and name are the `context`.
pub fn parse_html(html: &str, context: Option<&[String]>, scripting: bool) -> Result<Markup, String> {
    let mut options = ParseOpts::default();
    options.tree_builder.scripting_enabled = scripting;
    let Some([namespace, name]) = context else {
        let dom = html5ever::parse_document(RcDom::default(), options).one(html);
        let quirks = dom.quirks_mode.get() == QuirksMode::Quirks;
        return Ok(Markup { quirks, nodes: html_children(&dom.document, 0)? });
    };
    options.tokenizer.discard_bom = false;
    let context = QualName::new(None, namespace.as_str().into(), name.as_str().into());
    let dom = html5ever::parse_fragment(RcDom::default(), options, context, Vec::new(), scripting).one(html);
    let root = dom.document.children.borrow().first().cloned();
    Ok(Markup { quirks: false, nodes: root.map_or(Ok(Vec::new()), |root| html_children(&root, 0))? })
}

/// roxmltree resolves prefixes and hides their declarations, so both are recovered here.
fn xml_element(node: roxmltree::Node, depth: usize) -> Result<Parsed, String> {
    let source = node.document().input_text();
    let inherited = |own: &roxmltree::Namespace| {
        node.parent_element().is_some_and(|parent| parent.namespaces().any(|other| other == own))
    };
    let declarations = node.namespaces().filter(|own| !inherited(own)).map(|own| {
        let name = own.name().map_or("xmlns".to_owned(), |prefix| format!("xmlns:{prefix}"));
        Attribute(name, own.uri().to_owned(), XMLNS.to_owned())
    });
    let attributes = node.attributes().map(|attribute| {
        let name = source.get(attribute.range_qname()).unwrap_or(attribute.name());
        Attribute(name.to_owned(), attribute.value().to_owned(), attribute.namespace().unwrap_or_default().to_owned())
    });
    let tag = source.get(node.range().start + 1..).unwrap_or_default();
    let name = tag.split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default();
    Ok(Parsed::Element {
        namespace: Some(node.tag_name().namespace().unwrap_or_default().to_owned()),
        name: name.to_owned(),
        attributes: declarations.chain(attributes).collect(),
        children: xml_children(node, depth + 1)?,
    })
}

fn xml_children(parent: roxmltree::Node, depth: usize) -> Result<Vec<Parsed>, String> {
    check_depth(depth, "XML")?;
    let convert = |node: roxmltree::Node| {
        let text = || node.text().unwrap_or_default().to_owned();
        Ok(match node.pi() {
            Some(pi) => Parsed::Instruction { target: pi.target.into(), data: pi.value.unwrap_or_default().into() },
            None if node.is_element() => xml_element(node, depth)?,
            None if node.is_comment() => Parsed::Comment { comment: text() },
            None => Parsed::Text(text()),
        })
    };
    parent.children().map(convert).collect()
}

/// The nodes of a document, or why it is not well-formed.
pub fn parse_xml(xml: &str) -> Result<Vec<Parsed>, String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..roxmltree::ParsingOptions::default() };
    let document = roxmltree::Document::parse_with_options(xml, options).map_err(|error| error.to_string())?;
    xml_children(document.root(), 0)
}
