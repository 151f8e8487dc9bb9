//! The built-in frameworks on `web`. Each attaches to the browser that the harness started.

mod argent;
mod playwright;
mod tester_army;

use super::Adapter;

pub fn adapter(id: &str) -> Option<Box<dyn Adapter>> {
    Some(match id {
        "argent" => Box::new(argent::Argent),
        "playwright" => Box::new(playwright::Playwright),
        "tester-army" => Box::new(tester_army::TesterArmy),
        _ => return None,
    })
}
