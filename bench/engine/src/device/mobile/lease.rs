//! Keeps other users off a device: warden's lease where warden is installed, else a file lock of our own.

use std::env;
use std::time::Duration;

use serde::Deserialize;
use timetrial::files::{self, Lock};
use timetrial::process::{Captured, Sampler, capture};
use timetrial::{Error, Result, note, text};

use super::journal::Journal;
use super::system::BRIEF;
use crate::tools::warden::Warden;

/// Short, so that the device comes free soon after a harness that was killed outright.
const TIME_TO_LIVE: &str = "10m";
const HEARTBEAT: Duration = Duration::from_secs(20);
/// warden queues a claim for up to 30 minutes, and may then have to create and boot the device.
const CLAIM_TIMEOUT: Duration = Duration::from_secs(40 * 60);

/// The right to use one device, given up when this is dropped.
#[derive(Debug)]
pub(super) struct Lease {
    /// The simulator's UDID, or the adb serial.
    pub device: String,
    hold: Hold,
}

#[derive(Debug)]
enum Hold {
    /// The user named the device, and answers for it.
    Named,
    Locked {
        _lock: Lock,
    },
    Warden {
        warden: Warden,
        id: String,
        heartbeat: Sampler<Option<String>>,
    },
}

#[derive(Deserialize)]
struct Claim {
    leases: Vec<Claimed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Claimed {
    lease_id: String,
    udid: String,
}

impl Lease {
    pub fn named(device: &str) -> Self {
        Self { device: device.to_owned(), hold: Hold::Named }
    }

    /// Locks the first of the devices that no other run holds.
    pub fn lock(candidates: &[String]) -> Result<Self> {
        for device in candidates {
            let path = env::temp_dir().join(format!("timetrial-device-{}.lock", &files::sha256(device)[..12]));
            if let Some(lock) = Lock::try_acquire(&path)? {
                return Ok(Self { device: device.clone(), hold: Hold::Locked { _lock: lock } });
            }
        }
        Err(Error::Missing {
            what: format!("another run holds every usable device ({})", candidates.join(", ")),
            fix: "Wait for it, or start another device".to_owned(),
        })
    }

    /// Has warden choose and boot a device, and keeps the lease alive.
    pub fn claim(warden: &Warden, platform: &str, journal: &Journal) -> Result<Self> {
        let claim = warden.cmd(["claim", platform, "--ttl", TIME_TO_LIVE, "--label", "bench", "--json"]);
        // warden would turn off some 30 of the simulator's daemons, which workers without it keep.
        let claim = claim.env("WARDEN_SLIM", "0");
        let claimed = journal
            .json::<Claim>(&claim.clone().timeout(CLAIM_TIMEOUT))
            .and_then(|answer| answer.leases.into_iter().next().ok_or_else(|| claim.failure("leased no device")));
        // A claim that was cut short may hold a lease whose id we never saw. Only this run's are "mine".
        let Claimed { lease_id: id, udid: device } =
            claimed.inspect_err(|_| drop(capture(&warden.cmd(["release", "--mine"]).timeout(BRIEF).cleanup())))?;
        let beat = warden.cmd(["heartbeat", &id]).cleanup().timeout(HEARTBEAT);
        let heartbeat = Sampler::start(HEARTBEAT, move || {
            let error = capture(&beat).and_then(Captured::ok).err()?;
            note!("warning: the device's lease may run out: {error}");
            Some(error.to_string())
        });
        Ok(Self { device, hold: Hold::Warden { warden: warden.clone(), id, heartbeat } })
    }

    /// warden's name for the lease.
    pub fn id(&self) -> Option<&str> {
        if let Hold::Warden { id, .. } = &self.hold { Some(id) } else { None }
    }

    /// The warden that it is held from.
    pub fn warden(&self) -> Option<&Warden> {
        if let Hold::Warden { warden, .. } = &self.hold { Some(warden) } else { None }
    }

    /// For the report.
    pub fn rule(&self) -> &'static str {
        match self.hold {
            Hold::Named => {
                "One device served every framework. It was named with --udid, so no lease kept others off it."
            }
            Hold::Locked { .. } => "One device served every framework, locked against other benchmark runs.",
            Hold::Warden { .. } => "One device served every framework, under a lease from warden.",
        }
    }

    /// Gives it up now, and says what went wrong with it, for the report.
    pub fn release(mut self) -> Vec<String> {
        self.end()
    }

    fn end(&mut self) -> Vec<String> {
        let Hold::Warden { warden, id, heartbeat } = std::mem::replace(&mut self.hold, Hold::Named) else {
            return Vec::new();
        };
        let missed = heartbeat.finish().into_iter().flatten().next_back();
        let kept = capture(&warden.cmd(["release", &id]).timeout(BRIEF).cleanup()).and_then(Captured::ok).err();
        let kept = kept.inspect(|error| note!("warning: the device stays leased for up to {TIME_TO_LIVE}: {error}"));
        let missed = missed.map(|error| format!("A heartbeat failed, so the lease may have run out: {error}"));
        let kept = kept.map(|error| format!("The lease was not released: {error}"));
        missed.iter().chain(&kept).map(|mishap| text::one_line(mishap)).collect()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.end();
    }
}
