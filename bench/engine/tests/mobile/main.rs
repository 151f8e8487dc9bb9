//! The benchmark on iOS and Android, against simulated devices and frameworks. `docs/bench-mobile.md` says what
//! that does and does not show.

mod apps;
mod devices;
mod frameworks;
mod real_tools;
mod simulation;
mod ways_out;
mod world;

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// Trials named after the functions that they call.
macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(crate::trial(module_path!(), stringify!($test), $test)),*]
    };
}
use trials;

fn trial(module: &str, name: &str, test: fn()) -> Trial {
    Trial::test(format!("{}::{name}", module.trim_start_matches("mobile::")), move || {
        test();
        Ok(())
    })
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[0].rsplit('/').next().unwrap() {
        "suite" => timetrial_bench::test_main(),
        name => simulation::run(name, &words[1..]).unwrap_or_else(|| {
            let all = [apps::all, devices::all, frameworks::all, real_tools::all, ways_out::all];
            libtest_mimic::run(&Arguments::from_args(), all.iter().flat_map(|trials| trials()).collect()).exit_code()
        }),
    }
}
