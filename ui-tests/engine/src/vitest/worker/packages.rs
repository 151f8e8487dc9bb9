//! Finds the files of packages as Node does, and compiles each to a function.
//!
//! A function, unlike a QuickJS module, can be loaded in a worker and run later in a fork, and in the order in which
//! Node would run it. QuickJS also finds a module by a linear search, which is slow with thousands.

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer_plugins::ModuleRunnerTransform;
use oxc_resolver::{ResolveError, ResolveOptions, Resolver};
use rquickjs::{Ctx, Function, Object, Result, Value};
use timetrial::files;

use crate::modules::{Cache, compile_commonjs, run_bytecode, throw};

const COMMONJS: &str = "exports, require, module, __filename, __dirname";
const MODULE: &str = "__vite_ssr_exports__, __vite_ssr_define__, __vite_ssr_import__, __vite_ssr_dynamic_import__, \
    __vite_ssr_exportAll__, __vite_ssr_import_meta__";

/// By whether they are for a browser, then by whether they are for `require`.
pub struct Resolvers([[Resolver; 2]; 2]);

fn options(browser: bool, condition: &str) -> ResolveOptions {
    let list = |words: &str| words.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let node = ResolveOptions {
        condition_names: list(&format!("node {condition}")),
        extensions: list(".js .json .node"),
        node_path: false,
        builtin_modules: true,
        ..ResolveOptions::default()
    };
    match browser {
        false => node,
        true => ResolveOptions {
            condition_names: list(&format!("browser module development {condition}")),
            extensions: list(".mjs .js .json"),
            main_fields: list(if condition == "require" { "browser main module" } else { "browser module main" }),
            alias_fields: vec![list("browser")],
            ..node
        },
    }
}

impl Resolvers {
    pub fn new() -> Self {
        Self([false, true].map(|browser| {
            let import = Resolver::new(options(browser, "import"));
            let require = import.clone_with_options(options(browser, "require"));
            [import, require]
        }))
    }

    /// Empty for a file that a package leaves out of its browser build. A package's `imports` can lead to `node:name`.
    pub fn find(&self, from_dir: &Path, specifier: &str, require: bool, browser: bool) -> Option<String> {
        match self.0[usize::from(browser)][usize::from(require)].resolve(from_dir, specifier) {
            Ok(found) => Some(found.path().display().to_string()),
            Err(ResolveError::Ignored(_)) => Some(String::new()),
            Err(ResolveError::Builtin { resolved, .. }) => Some(resolved),
            Err(_) => None,
        }
    }
}

/// An ES module as the body of a function that takes [`MODULE`] and does not wait for its imports.
fn as_function_body(source: &str) -> std::result::Result<String, String> {
    let allocator = Allocator::default();
    let mut parsed = Parser::new(&allocator, source, SourceType::mjs()).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        return Err(error.message.to_string());
    }
    parsed.program.hashbang = None;
    let scoping = SemanticBuilder::new().build(&parsed.program).semantic.into_scoping();
    ModuleRunnerTransform::new().transform(&allocator, &mut parsed.program, scoping);
    let options = CodegenOptions { comments: CommentOptions::disabled(), ..CodegenOptions::default() };
    let code = Codegen::new().with_options(options).build(&parsed.program).code;
    // A module can have an `Object` of its own.
    let code = code.replace("Object.defineProperty(__vite_ssr_exports__,", "__vite_ssr_define__(__vite_ssr_exports__,");
    Ok(code.replace("await __vite_ssr_import__(", "__vite_ssr_import__("))
}

/// The function that compiled code returns.
fn instantiate<'js>(ctx: &Ctx<'js>, bytecode: &[u8]) -> Result<Value<'js>> {
    run_bytecode(ctx, bytecode)?.get::<Function>()?.call(())
}

/// A byte that says whether it is an ES module, then the bytecode.
fn compile_file(ctx: &Ctx, path: &str, source: &str) -> Result<Vec<u8>> {
    if !path.ends_with(".mjs") {
        // As in Node, a file is an ES module if it does not parse as anything else.
        let comment = if source.starts_with("#!") { "//" } else { "" };
        match compile_commonjs(ctx, path, &format!("return function ({COMMONJS}) {{{comment}{source}\n}}")) {
            Ok(bytecode) => return Ok([&[0], &bytecode[..]].concat()),
            Err(error) if path.ends_with(".cjs") => return Err(error),
            Err(_) => drop(ctx.catch()),
        }
    }
    let body = as_function_body(source).map_err(|why| throw(ctx, why))?;
    let bytecode = compile_commonjs(ctx, path, &format!("return function ({MODULE}) {{ 'use strict'; {body}\n}}"))?;
    Ok([&[1], &bytecode[..]].concat())
}

fn cached(cache: &Cache, inputs: &[&str], compile: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
    let key = Cache::key(inputs);
    cache.get(&key).map_or_else(|| compile().inspect(|bytes| cache.put(&key, bytes)), Ok)
}

pub fn compile_package<'js>(ctx: &Ctx<'js>, cache: &Cache, path: &str) -> Result<Object<'js>> {
    let source = files::read_text(Path::new(path)).map_err(|error| throw(ctx, error))?;
    let entry =
        cached(cache, &["vitest package", COMMONJS, MODULE, path, &source], || compile_file(ctx, path, &source))?;
    let compiled = Object::new(ctx.clone())?;
    compiled.set("isModule", entry[0] == 1)?;
    compiled.set("body", instantiate(ctx, &entry[1..])?)?;
    Ok(compiled)
}

pub fn compile_source<'js>(ctx: &Ctx<'js>, cache: &Cache, id: &str, code: &str) -> Result<Value<'js>> {
    // The id of a virtual module starts with a NUL.
    let name = id.replace('\0', "");
    instantiate(ctx, &cached(cache, &["vitest source", id, code], || compile_commonjs(ctx, &name, code))?)
}
