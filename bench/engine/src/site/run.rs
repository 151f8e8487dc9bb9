//! One run in full, from its summary.

use maud::{Markup, html};
use serde_json::{Value, json};
use timetrial::page::{self, Row, Unit};
use timetrial::text::{Table, bytes, millis, or_absent, percent, plain, prose};

use super::{Colours, Shown};
use crate::history::Setting;
use crate::report::cells::{self, seconds, times};
use crate::report::html::{chart, part, stacked};
use crate::report::summary::{Cell, Framework, FrameworkFigures, Summary};
use crate::report::{charts, hint};

const SUITE_HINT: &str = "The bar is the warm median and the ring the cold repetition. Where the summary has them, dots \
    are warm repetitions and the whisker is the 95% interval of the mean.";

struct Panel<'a> {
    run: &'a Summary,
    /// Those that passed everything first, each group from the lowest median.
    frameworks: Vec<&'a Framework>,
    colours: &'a Colours<'a>,
}

pub fn panel(shown: &Shown<'_>, colours: &Colours<'_>) -> Markup {
    let run = &shown.record.summary;
    let mut frameworks = Vec::from_iter(&run.frameworks);
    let time = |one: &Framework| one.figures.median_ms().unwrap_or(f64::MAX);
    frameworks.sort_by(|a, b| is_sound(b).cmp(&is_sound(a)).then(time(a).total_cmp(&time(b))));
    let panel = Panel { run, frameworks, colours };
    html! {
        div.run id=(shown.id()) data-key=(shown.key) data-label=(shown.label()) data-medians=(panel.medians())
            data-setting=(plain(&format!("{:?}", Setting::of(run)))) {
            section {
                h2 { (shown.label()) }
                p.muted { (plain(&shown.detail())) (shown.report_links()) }
                p.lead { (prose(&run.answer.clone().unwrap_or_else(|| panel.lowest_median()))) }
                @for warning in &run.warnings { p.notice { (prose(warning)) } }
                @for one in &panel.frameworks {
                    @if let Some(why) = one.reason.as_ref().or(one.error.as_ref()) {
                        p.notice.bad { (prose(&format!("{}, {}: {why}", one.framework, one.status.name()))) }
                    }
                }
                (panel.table().html())
                (panel.facts())
            }
            (panel.times())
            (panel.costs())
        }
    }
}

fn is_sound(one: &Framework) -> bool {
    one.figures.failing == Some(false)
}

fn number(of: &Option<Value>, pointer: &str) -> Option<f64> {
    of.as_ref()?.pointer(pointer)?.as_f64()
}

impl Panel<'_> {
    /// For the script's table of two runs: each median as its id, its name, its value and its words.
    fn medians(&self) -> String {
        let median =
            |id: String, name: &str, ms: f64| json!({ "id": id, "name": plain(name), "ms": ms, "text": millis(ms) });
        let mut medians = Vec::new();
        for Framework { framework, figures, .. } in &self.frameworks {
            medians.extend(figures.median_ms().map(|ms| median(framework.clone(), framework, ms)));
        }
        for Framework { framework, .. } in &self.frameworks {
            medians.extend(self.run.tests.iter().filter_map(|test| {
                let ms = test.cells.get(framework)?.time_ms()?;
                Some(median(format!("{framework}::{}", test.id), &format!("{framework}: {}", test.title), ms))
            }));
        }
        Value::from(medians).to_string()
    }

    /// The answer of a summary that has none of its own. It has no intervals either, so it can claim little.
    fn lowest_median(&self) -> String {
        let best = self.frameworks.first().filter(|one| is_sound(one));
        match best.and_then(|one| Some((&one.framework, one.figures.median_ms()?, one.figures.suite?.n))) {
            Some((id, ms, n)) => {
                format!("{id} has the lowest median: {} (n={n}). This summary has no intervals.", millis(ms))
            }
            None => "No framework passed every test, so there is no ranking.".to_owned(),
        }
    }

    fn facts(&self) -> Markup {
        let run = self.run;
        let device: Vec<&str> = run.device.name.iter().chain(&run.device.runtime).map(String::as_str).collect();
        let pin =
            if run.app.sha256.is_empty() { "not pinned".to_owned() } else { format!("sha256 {}", run.app.sha256) };
        let versions =
            self.frameworks.iter().filter_map(|one| Some(format!("{} {}", one.framework, one.version.as_ref()?)));
        let facts = [
            ("Run", run.run_id.clone()),
            ("Versions", versions.collect::<Vec<_>>().join("; ")),
            ("Host", run.host.class()),
            ("Device", device.join(", ")),
            ("App", format!("{}, {pin}", run.app.bundle_id)),
            ("Repetitions", format!("{}, with retries set to {}", run.options.runs, run.options.retries)),
        ];
        page::facts(facts.into_iter().filter(|(_, value)| !value.is_empty()))
    }

    fn table(&self) -> Table {
        let contested = self.frameworks.iter().filter(|one| is_sound(one)).count() > 1;
        let mut table = Table::new([
            "Framework",
            "Median",
            "Ratio",
            "95% interval",
            "Pass rate",
            "Cold-start cost",
            "Overhead",
            "Total CPU-s / rep",
            "Verdict",
        ]);
        for one in &self.frameworks {
            let (figures, ranked) = (&one.figures, contested && is_sound(one));
            let verdict = match (figures.failing, figures.fastest) {
                (None, _) => Some(one.status.name().to_owned()),
                (Some(true), _) => Some("failing: not ranked".to_owned()),
                _ if !contested => Some("passed".to_owned()),
                (_, Some(true)) => Some("lowest median".to_owned()),
                _ => figures.comparison.map(|ratio| ratio.verdict.to_string()),
            };
            let cells = [
                Some(one.framework.clone()),
                figures.median_ms().map(millis),
                figures.ratio.filter(|_| ranked).map(times),
                figures.comparison.as_ref().filter(|_| ranked).and_then(cells::interval),
                figures.pass_rate.map(percent),
                figures.cold_start_ms.map(cells::cold_start),
                figures.overhead_ms.filter(|ms| *ms >= 0.0).map(millis),
                figures.total_cpu_seconds_per_rep.map(seconds),
                verdict,
            ];
            table.row(cells.map(|cell| or_absent(cell, |cell| cell)));
        }
        table
    }

    /// A row for each framework that `fill` has one for.
    fn rows(&self, group: &str, fill: impl Fn(&Framework) -> Option<Row>) -> Vec<Row> {
        let row = |one: &&Framework| {
            let (label, series) = (one.framework.clone(), self.colours.of(&one.framework));
            Some(Row { group: group.to_owned(), label, series, ..fill(one)? })
        };
        self.frameworks.iter().filter_map(row).collect()
    }

    fn bars(&self, group: &str, unit: Unit, read: impl Fn(&FrameworkFigures) -> Option<f64>) -> Vec<Row> {
        self.rows(group, |one| {
            let value = read(&one.figures)?;
            Some(Row { value: Some(value), text: unit.format(value), ..Row::default() })
        })
    }

    fn times(&self) -> Markup {
        let splits = self.frameworks.iter().filter_map(|one| {
            Some(charts::time_stack(&one.framework, one.figures.time_split_ms.as_ref()?, one.figures.parallelism))
        });
        let tests = self.run.tests.iter().flat_map(|test| {
            self.rows(&test.title, |one| Some(test_row(test.cells.get(&one.framework)?, test.cells.len() > 1)))
        });
        let steps = self.rows("", |one| {
            let steps = one.figures.step_latency.filter(|steps| steps.n > 0)?;
            let text = format!("{}, p95 {}, n={}", millis(steps.median?), millis(steps.p95?), steps.n);
            Some(Row { value: steps.median, rings: Vec::from_iter(steps.p95), text, ..Row::default() })
        });
        let cold = self.rows("", |one| {
            let cost = one.figures.cold_start_ms?;
            Some(Row { value: (cost > 0.0).then_some(cost), text: cells::cold_start(cost), ..Row::default() })
        });
        html! {
            (part("Suite time", SUITE_HINT, [chart(&self.rows("", suite_row), Unit::Millis)]))
            (part("Where the time goes", hint::TIME_SPLIT, [stacked(&Vec::from_iter(splits))]))
            (part("Per-test medians", hint::PER_TEST, [chart(&Vec::from_iter(tests), Unit::Millis)]))
            (part("Step latency", hint::STEPS_CHART, [chart(&steps, Unit::Millis)]))
            (part("Cold start", hint::PHASES, [chart(&cold, Unit::Millis)]))
        }
    }

    fn costs(&self) -> Markup {
        let cpu = [
            self.bars("Total CPU time per repetition", Unit::Millis, |one| Some(1e3 * one.total_cpu_seconds_per_rep?)),
            self.bars("The framework's CPU time per repetition", Unit::Millis, |one| {
                Some(1e3 * one.cpu_seconds_per_rep?)
            }),
        ];
        let load =
            self.bars("The framework's average CPU", Unit::Percent, |one| number(&one.resources, "/host/cpuAvgPct"));
        let memory =
            self.bars("The framework's peak memory", Unit::Bytes, |one| number(&one.resources, "/host/rssPeakBytes"));
        let lines = self
            .bars("Lines of test code", Unit::Count, |one| number(&one.footprint, "/loc").filter(|lines| *lines > 0.0));
        let size = self.rows("Installed size", |one| {
            let sizes = ["/depsBytes", "/binaryBytes"].map(|pointer| number(&one.figures.footprint, pointer));
            let size = sizes.into_iter().flatten().reduce(f64::max)?;
            Some(Row { value: Some(size), text: bytes(size), ..Row::default() })
        });
        html! {
            (part("CPU and memory", hint::RESOURCES, [
                chart(&cpu.concat(), Unit::Millis),
                chart(&load, Unit::Percent),
                chart(&memory, Unit::Bytes),
            ]))
            (part("Residue", hint::RESIDUE, [chart(&self.rows("", residue_row), Unit::Count)]))
            (part("Footprint", hint::FOOTPRINT, [chart(&lines, Unit::Count), chart(&size, Unit::Bytes)]))
        }
    }
}

fn suite_row(one: &Framework) -> Option<Row> {
    let (figures, median) = (&one.figures, one.figures.median_ms()?);
    Some(Row {
        value: Some(median),
        interval: figures.interval_ms,
        samples: figures.samples_ms.clone().unwrap_or_default(),
        rings: Vec::from_iter(figures.cold_rep1_ms),
        text: format!("{}, n={}{}", millis(median), figures.suite?.n, if is_sound(one) { "" } else { ", ✗ failing" }),
        ..Row::default()
    })
}

fn test_row(cell: &Cell, contested: bool) -> Row {
    let parts = [
        Some(if cell.is_skipped() { "skipped".to_owned() } else { or_absent(cell.time_ms(), millis) }),
        cell.n.filter(|n| *n > 0).map(|n| format!("n={n}")),
        cell.ratio.filter(|_| contested && !cell.failing).map(times),
        cell.pass_rate.filter(|_| cell.failing).map(|rate| format!("✗ {} passed", percent(rate))),
    ];
    Row { value: cell.time_ms(), text: parts.into_iter().flatten().collect::<Vec<_>>().join(", "), ..Row::default() }
}

fn residue_row(one: &Framework) -> Option<Row> {
    let left = &one.figures.residue;
    let [processes, apps, folders] = ["/processes", "/driverApps", "/paths"].map(|pointer| number(left, pointer));
    let parts = [
        Some(format!("processes {}", processes?)),
        apps.map(|apps| format!("apps {apps}")),
        Some(folders.map_or("folders not checked".to_owned(), |folders| format!("folders {folders}"))),
    ];
    let all: f64 = [processes, apps, folders].into_iter().flatten().sum();
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Some(Row { value: (all > 0.0).then_some(all), text, ..Row::default() })
}
