//! How to read each table and chart.

pub const SUMMARY: &str = "Only warm repetitions in which every test passed are samples. The ratio is of medians, \
    against the lowest; its interval is Welch's on log times. With fewer than 20 samples, p95 is the maximum. Total \
    CPU is that of the framework, the device and the server together.";
pub const SUITE_CHART: &str = "The bar is the warm median, dots are warm repetitions and rings cold ones. The whisker \
    is the 95% interval of the mean; one with no end mark runs past the chart.";
pub const COMMON: &str = "The suites have different tests. This is the sum of each framework's own figures for the \
    tests that all of them ran, matched by title. It leaves out the runners' overhead.";
pub const TIME_SPLIT: &str = "The median warm repetition by kind of step. Asserting includes waiting until the \
    assertion holds. Untraced time is inside a test and in none of its steps, and overhead is outside every test.";
pub const PER_TEST: &str = "The median of each framework's own figure for the test, over the warm runs that passed.";
pub const PER_TEST_CHART: &str = "The bar is the median of each framework's own figure for the test, and dots are the \
    warm runs that passed.";
pub const STEPS: &str = "Frameworks divide a test into steps differently, so these rank nothing.";
pub const STEPS_CHART: &str = "The bar is the median step and the ring the 95th percentile. Frameworks divide a test \
    into steps differently, so these rank nothing.";
pub const PHASES: &str = "The cold-start cost is prepare, plus what the cold repetition took more than a warm one. It is \
    “none” where the cold one was faster. Overhead is the part of a warm repetition that belongs to no test; it has no \
    meaning where tests overlap.";
pub const RESOURCES: &str = "The framework, the device and the server are counted apart, and the harness in none. A \
    browser that a framework launched is part of the framework, and its share is a sampled floor. 100% is one core. \
    RSS is summed over processes, so shared pages count more than once.";
pub const PROGRAMS: &str = "The framework's own CPU time by program, as the mean of the warm repetitions. What ended \
    between two samples has no name.";
pub const IDLE: &str = "The device with the app open and no framework: the floor under the device's figures.";
pub const RESIDUE: &str = "What was left after each framework's own teardown.";
pub const FOOTPRINT: &str = "What a team writes and installs. Blank lines and comments are not counted. The program is \
    the framework's own package with its dependencies, and so a part of the packages.";
pub const TERMS: &str = "What the harness gave each framework. A difference here may explain one in the figures.";
