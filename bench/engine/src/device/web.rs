//! The `web` device: a headless Chromium, which is new for each turn of a framework that attaches to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use timetrial::browser::Browser;

use super::{Address, Device, Handover, Meter, Reading};
use crate::error::Result;
use crate::platform::Platform;
use crate::results::{BrowserUse, DeviceInfo};

pub struct Web {
    browser: Option<Browser>,
    /// Whether a framework or the idle control has had the browser.
    used: bool,
    info: DeviceInfo,
    /// The browser's program, if one was started.
    program: Option<PathBuf>,
    log: PathBuf,
    /// Some framework had no browser from us.
    had_own: bool,
}

impl Web {
    /// With [`BrowserUse::Own`], no framework attaches, and no browser is started.
    pub fn open(need: BrowserUse, log: &Path) -> Result<Self> {
        let browser = (need == BrowserUse::Shared).then(|| Browser::start(log)).transpose()?;
        let name = match &browser {
            Some(browser) if browser.is_headless_shell() => "headless shell",
            Some(_) => "headless browser",
            None => "the frameworks' own browsers",
        };
        let info = DeviceInfo {
            platform: Platform::Web,
            udid: if browser.is_some() { "chromium" } else { "none" }.to_owned(),
            name: Some(name.to_owned()),
            runtime: browser.as_ref().map(Browser::version).transpose()?,
            lease_id: None,
        };
        let program = browser.as_ref().map(|browser| browser.program().to_owned());
        Ok(Self { browser, used: false, info, program, log: log.to_owned(), had_own: false })
    }

    fn restart(&mut self, url: &str) -> Result<()> {
        self.browser = None;
        self.browser = Some(Browser::start_at(url, &self.log)?);
        Ok(())
    }
}

impl Device for Web {
    fn info(&self) -> DeviceInfo {
        self.info.clone()
    }

    fn address(&self) -> Address {
        Address {
            device: self.browser.iter().map(|browser| format!("chromium-cdp-{}", browser.port())).collect(),
            app_url: None,
            cdp_url: self.browser.as_ref().map(Browser::cdp_url),
        }
    }

    fn before_framework(&mut self, handover: &Handover<'_>) -> Result<()> {
        if handover.browser == BrowserUse::Own {
            (self.browser, self.had_own) = (None, true);
        } else if self.used || self.browser.as_ref().is_none_or(|browser| browser.ended().is_some()) {
            self.restart(Browser::BLANK)?;
        }
        self.used = true;
        Ok(())
    }

    fn launch_app(&mut self, url: Option<&str>) -> Result<()> {
        self.used = true;
        self.restart(url.unwrap_or(Browser::BLANK))
    }

    fn death(&self) -> Option<String> {
        let browser = self.browser.as_ref()?;
        Some(format!("the browser, {}, {}", browser.program().display(), browser.ended()?))
    }

    fn meter(&self) -> Meter {
        let scope = self.browser.as_ref().map(|browser| browser.scope().clone());
        Arc::new(move |_| {
            let usage = scope.as_ref().map(timetrial::process::Scope::usage);
            let (cpu, rss_bytes) = usage.map(|usage| (usage.cpu, usage.rss_bytes)).unzip();
            Reading { cpu, rss_bytes, ..Reading::default() }
        })
    }

    fn rules(&self) -> Vec<String> {
        let whose = if self.had_own { "Each turn of a framework that attaches" } else { "Each turn" };
        let shared = self.program.iter().map(|program| {
            let program = program.display();
            format!(
                "{whose} had a new browser, {program}, with an empty profile; its CPU and memory count as the device's."
            )
        });
        let own = "A browser that a framework launches counts as that framework's CPU and memory.";
        shared.chain(self.had_own.then(|| own.to_owned())).collect()
    }
}
