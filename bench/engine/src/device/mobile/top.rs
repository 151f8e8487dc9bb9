//! Reads Android's `top`, for the CPU and memory of the app and of every framework's helpers on the device.

use std::time::Duration;

pub(super) const COMMAND: [&str; 5] = ["shell", "top", "-n", "1", "-b"];

/// What the command line of a helper holds, in lower case and without `-`, `_` or `.`.
const HELPERS: [&str; 5] = ["uiautomator", "instrumentation", "comcallstackagentdevice", "comargent", "wardenuiad"];

/// A row of `top -b`.
#[derive(Debug, PartialEq)]
pub(super) struct Row {
    pub pid: u32,
    /// All its CPU time so far.
    pub cpu: Duration,
    pub rss_bytes: u64,
    pub args: String,
}

/// The rows of the app and the helpers. `None` if the output holds no table, so that it does not read as zero.
pub(super) fn ours(output: &str, package: &str) -> Option<Vec<Row>> {
    let rows: Vec<Row> = output.lines().filter_map(row).collect();
    let package = package.to_lowercase();
    let is_ours = |row: &Row| {
        let args = row.args.to_lowercase();
        let letters = args.replace(['-', '_', '.'], "");
        args.contains(&package) || HELPERS.iter().any(|helper| letters.contains(helper))
    };
    (!rows.is_empty()).then(|| rows.into_iter().filter(is_ours).collect())
}

/// The columns are PID, USER, PR, NI, VIRT, RES, SHR, S, %CPU, %MEM, TIME+ and ARGS.
fn row(line: &str) -> Option<Row> {
    let columns: Vec<&str> = line.split_whitespace().collect();
    let [pid, _, _, _, _, resident, _, _, _, _, time, args @ ..] = &columns[..] else { return None };
    Some(Row { pid: pid.parse().ok()?, cpu: cpu_time(time)?, rss_bytes: bytes(resident)?, args: args.join(" ") })
}

/// `TIME+` is minutes, without a limit, and seconds, as in `142:07.31`.
fn cpu_time(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':')?;
    let (minutes, seconds) = (minutes.parse::<u32>().ok()?, amount(seconds).filter(|seconds| *seconds < 60.0)?);
    Some(Duration::from_millis(u64::from(minutes) * 60_000 + (seconds * 1e3).round() as u64))
}

fn amount(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

/// A size with K, M, G or T in powers of 1024; none means K.
fn bytes(text: &str) -> Option<u64> {
    let scaled =
        ['K', 'M', 'G', 'T'].into_iter().zip(1..).find_map(|(unit, power)| Some((text.strip_suffix(unit)?, power)));
    let (number, power) = scaled.unwrap_or((text, 1));
    // No device has a petabyte, and the bound keeps sums from overflowing.
    Some((amount(number)? * 1024_f64.powi(power)) as u64).filter(|bytes| *bytes < 1 << 50)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::ours;

    const TOP: &str = "Tasks: 7 total,   1 running,   6 sleeping,   0 stopped,   0 zombie
400%cpu  40%user   0%nice  20%sys 340%idle   0%iow   0%irq   0%sirq   0%host
  PID USER         PR  NI VIRT  RES  SHR S[%CPU] %MEM     TIME+ ARGS
   11 u0_a1        10 -10  14G 1.5G 120M S  25.0   6.5   0:30.11 dev.Example.app
   12 shell        20   0  12G  80M  40M S  10.5   2.1 142:07.31 app_process / com.android.commands.UiAutomator
   13 shell        20   0  12G 2048  40M S   1.0   2.1   0:05.00 Warden_UIAD
   14 u0_a2        RT   0  12G  64K  40M R   2.0   2.1   0:05.00 com.argent.androiddevtools
   15 u0_a3        20   0  12G   1M  40M S   0.0   2.1   0:05.00 com.callstack.AgentDevice.imehelper
   16 system       18  -2  15G 400M 200M S   9.0  10.0   1:00.00 system_server
   17 shell        20   0  10G 4.0M 3.0M R   3.0   0.1   0:00.02 top -n 1 -b";

    #[test]
    fn the_app_and_every_helper_count_in_any_letter_case() {
        let rows: Vec<_> =
            ours(TOP, "dev.example.App").unwrap().iter().map(|r| (r.cpu.as_millis(), r.rss_bytes)).collect();
        let expected = [(30_110, 3 << 29), (8_527_310, 80 << 20), (5000, 2 << 20), (5000, 64 << 10), (5000, 1 << 20)];
        assert_eq!(rows, expected);
    }

    #[test]
    fn output_without_a_table_is_no_reading() {
        assert_eq!(ours("top: Unknown option 'b'", "a.b"), None);
    }

    #[test]
    fn damaged_output_never_gives_a_figure_that_is_no_amount() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(3);
        for _ in 0..500 {
            let mut words: Vec<&str> = TOP.split(' ').collect();
            for _ in 0..20 {
                let place = random.random_range(0..words.len());
                words[place] = ["NaN", "inf", "-1", "é", "G", "\n", "1e999M"][random.random_range(0..7)];
            }
            for row in ours(&words.join(" "), "dev.example.app").unwrap_or_default() {
                assert!(row.cpu.as_millis() <= 8_527_310 && row.rss_bytes < 1 << 50, "{row:?}");
            }
        }
    }
}
