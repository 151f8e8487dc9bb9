//! Lengths of time in flags and variables.

use std::ffi::OsStr;
use std::time::Duration;

use clap::builder::TypedValueParser;

use crate::note;

const HOW: &str = "write it as `500ms`, `90s`, `15m` or `1h`";

/// A parser of times above zero such as `90s`, `1.5m` or `1h 30m`, for clap's `value_parser`.
#[derive(Debug, Clone, Copy)]
pub struct Time {
    bare: Option<Unit>,
    most: Duration,
}

#[derive(Debug, Clone, Copy)]
struct Unit {
    seconds: f64,
    name: &'static str,
    symbol: &'static str,
}

impl Time {
    /// A number without a unit is an error. For every new option.
    pub const WITH_UNIT: Self = Self { bare: None, most: Duration::from_secs(30 * 86_400) };
    /// A number without a unit is seconds, with a warning.
    pub const BARE_SECONDS: Self =
        Self { bare: Some(Unit { seconds: 1.0, name: "seconds", symbol: "s" }), ..Self::WITH_UNIT };
    /// A number without a unit is milliseconds, with a warning.
    pub const BARE_MILLIS: Self =
        Self { bare: Some(Unit { seconds: 1e-3, name: "milliseconds", symbol: "ms" }), ..Self::WITH_UNIT };

    /// Another limit than 30 days.
    #[must_use]
    pub const fn at_most(self, most: Duration) -> Self {
        Self { most, ..self }
    }

    /// Parses text, and warns of nothing.
    pub fn parse(self, text: &str) -> Result<Duration, String> {
        let text = text.trim();
        let time = match (text.parse::<f64>(), self.bare) {
            (Ok(number), Some(unit)) => Duration::try_from_secs_f64(number * unit.seconds).ok(),
            (Ok(_), None) => return Err(format!("it needs a unit; {HOW}")),
            (Err(_), _) => Some(humantime::parse_duration(text).map_err(|error| format!("{error}; {HOW}"))?),
        };
        time.filter(|time| !time.is_zero() && *time <= self.most)
            .ok_or_else(|| format!("it must be above zero and at most {}", humantime::format_duration(self.most)))
    }

    fn warning(self, option: &str, text: &str) -> Option<String> {
        let text = text.trim();
        let Unit { name, symbol, .. } = self.bare.filter(|_| text.parse::<f64>().is_ok())?;
        Some(format!("{option} has no unit, and is read as {text} {name}; write `{text}{symbol}`, or another unit"))
    }
}

impl TypedValueParser for Time {
    type Value = Duration;

    fn parse_ref(&self, cmd: &clap::Command, arg: Option<&clap::Arg>, value: &OsStr) -> Result<Duration, clap::Error> {
        let this = *self;
        let time = (move |text: &str| this.parse(text)).parse_ref(cmd, arg, value)?;
        let flag = arg.and_then(clap::Arg::get_long).map_or_else(|| "the time".to_owned(), |long| format!("--{long}"));
        if let Some(warning) = self.warning(&flag, &value.to_string_lossy()) {
            note!("warning: {warning}");
        }
        Ok(time)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_bare_number_keeps_each_job_s_meaning_and_is_warned_of() {
        assert_eq!(Time::BARE_SECONDS.parse("300"), Ok(Duration::from_secs(300)));
        assert_eq!(Time::BARE_MILLIS.parse(" 300\r"), Ok(Duration::from_millis(300)));
        assert!(Time::WITH_UNIT.parse("300").unwrap_err().contains("needs a unit"));
        let warning = Time::BARE_MILLIS.warning("--timeout", "300").unwrap();
        assert!(warning.contains("300 milliseconds; write `300ms`"), "{warning}");
        assert_eq!(Time::BARE_MILLIS.warning("--timeout", "300ms"), None);
    }

    #[test]
    fn times_out_of_range_are_refused() {
        for text in ["0", "0s", "-1", "NaN", "inf", "1e300", "2m", "", "soon"] {
            assert!(Time::BARE_SECONDS.at_most(Duration::from_secs(60)).parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_printed_time_reads_back_and_no_text_panics() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let pieces = ["0", "9", "18446744073709551615", ".", "-", "e", " ", "s", "ms", "h", "y", "é"];
        for _ in 0..2000 {
            let time = Duration::from_millis(random.random_range(1..2_000_000_000));
            assert_eq!(Time::WITH_UNIT.parse(&humantime::format_duration(time).to_string()), Ok(time));
            assert_eq!(Time::BARE_MILLIS.parse(&time.as_millis().to_string()).unwrap().as_secs(), time.as_secs());
            let text: String = (0..5).map(|_| *pieces.choose(&mut random).unwrap()).collect();
            assert_ne!(Time::BARE_SECONDS.parse(&text), Ok(Duration::ZERO), "{text}");
        }
    }
}
