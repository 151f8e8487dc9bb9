//! TypeScript and React's JSX to JavaScript, by oxc.

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::diagnostics::Diagnostics;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{DecoratorOptions, HelperLoaderOptions, JsxOptions, TransformOptions, Transformer};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// Compiled code imports `HELPERS/helpers/NAME`, which is `js/loader/helpers/NAME.ts`.
pub const HELPERS: &str = "@timetrial/loader";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Jsx {
    Solid,
    /// Calls into the `jsx-runtime` of this package.
    Automatic(String),
}

impl Default for Jsx {
    fn default() -> Self {
        Self::Automatic("react".to_owned())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dialect {
    pub jsx: Jsx,
    /// TypeScript's `experimentalDecorators`.
    pub legacy_decorators: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Compiled {
    pub code: String,
    /// A source map, as JSON.
    pub map: String,
}

/// The first error, with its place and its line.
fn check(diagnostics: &Diagnostics, path: &Path, source: &str) -> Result<()> {
    let Some(error) = diagnostics.errors().next() else { return Ok(()) };
    let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
    let before = &source[..source.floor_char_boundary(offset)];
    let (line, column) = (before.matches('\n').count(), before.chars().rev().take_while(|c| *c != '\n').count());
    let place = super::stack::place(path, line as u32, column as u32);
    let code = super::stack::excerpt(source, line as u32, column as u32);
    Err(Error::Compile(format!("{place}: {}\n{code}", error.message)))
}

fn parse<'a>(allocator: &'a Allocator, path: &Path, source: &'a str) -> Result<oxc::ast::ast::Program<'a>> {
    let kind = SourceType::from_path(path).map_err(|error| Error::Compile(error.to_string()))?.with_module(true);
    let parsed = Parser::new(allocator, source, kind).parse();
    check(&parsed.diagnostics, path, source).map(|()| parsed.program)
}

pub fn check_syntax(path: &Path, source: &str) -> Result<()> {
    parse(&Allocator::default(), path, source).map(drop)
}

pub fn with_oxc(path: &Path, source: &str, jsx_runtime: &str, legacy_decorators: bool) -> Result<Compiled> {
    let allocator = Allocator::default();
    let mut program = parse(&allocator, path, source)?;
    let semantic = SemanticBuilder::new_compiler().with_excess_capacity(2.0).with_enum_eval(true).build(&program);
    check(&semantic.diagnostics, path, source)?;
    let scoping = semantic.semantic.into_scoping();
    let jsx = JsxOptions { import_source: Some(jsx_runtime.to_owned()), ..JsxOptions::enable() };
    let decorator = DecoratorOptions { legacy: legacy_decorators, ..DecoratorOptions::default() };
    let helper_loader = HelperLoaderOptions { module_name: HELPERS.into(), ..HelperLoaderOptions::default() };
    let options = TransformOptions { jsx, decorator, helper_loader, ..TransformOptions::default() };
    let transformed = Transformer::new(&allocator, path, &options).build_with_scoping(scoping, &mut program);
    check(&transformed.diagnostics, path, source)?;
    let options = CodegenOptions { source_map_path: Some(path.to_owned()), ..CodegenOptions::default() };
    let printed = Codegen::new().with_options(options).build(&program);
    Ok(Compiled { map: printed.map.map(|map| map.to_json_string()).unwrap_or_default(), code: printed.code })
}
