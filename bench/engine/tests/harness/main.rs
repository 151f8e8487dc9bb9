//! Tests that need a `main` of their own: this executable is also a user's test target, and a framework.

mod burner;
mod flags;
mod published;
#[expect(dead_code, reason = "the other target uses the rest")]
#[path = "../program/sandbox.rs"]
mod sandbox;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

/// The variable that gives this executable another part to play.
const ROLE: &str = "HARNESS_TEST_ROLE";

fn main() -> ExitCode {
    match std::env::var(ROLE).as_deref() {
        Ok("suite") => timetrial_bench::test_main(),
        Ok("burner") => burner::main(),
        _ => {
            let tests = flags::TESTS
                .into_iter()
                .chain(burner::TESTS)
                .chain(published::data().into_iter().flat_map(|_| published::TESTS));
            let trial = |(name, test): (&str, fn())| {
                Trial::test(name, move || {
                    test();
                    Ok(())
                })
            };
            libtest_mimic::run(&Arguments::from_args(), tests.map(trial).collect()).exit_code()
        }
    }
}

/// Pairs each test with its name.
#[macro_export]
macro_rules! tests {
    ($($test:ident),* $(,)?) => { [$((stringify!($test), $test as fn())),*] };
}
