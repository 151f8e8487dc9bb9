//! The built-in frameworks on `web`. Each attaches to the browser that the harness started.

mod argent;
mod tester_army;

use std::path::Path;

use super::Framework;
use crate::manifest::Declared;
use crate::manifest::recipe::Recipes;

pub fn framework(id: &str) -> Option<Result<Framework, String>> {
    Some(match id {
        "argent" => Ok(Framework::BuiltIn(Box::new(argent::Argent))),
        "playwright" => playwright(),
        "tester-army" => Ok(Framework::BuiltIn(Box::new(tester_army::TesterArmy))),
        _ => return None,
    })
}

/// Playwright needs no more than a user could declare. With `CI` set it would ask git about the commit, on the clock.
fn playwright() -> Result<Framework, String> {
    let mut declared: Declared = timetrial::files::parse_json(include_str!("playwright.json"))?;
    declared.applied = Recipes::bundled()?.for_framework(&declared, Path::new(""))?;
    Ok(Framework::Declared(Box::new(declared)))
}
