//! The `web` device: one headless Chromium, and a loopback server for the app.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use timetrial::browser::Browser;
use timetrial::serve::Server;

use super::{Address, Device, Handover, Meter, Reading};
use crate::app::App;
use crate::error::Result;
use crate::platform::Platform;
use crate::results::DeviceInfo;

pub struct Web {
    browser: Browser,
    server: Server,
    version: String,
    log: PathBuf,
    /// The browser shows a page that no framework opened.
    shows_app: bool,
    restarts: usize,
}

impl Web {
    pub fn open(app: &App, log: &Path) -> Result<Self> {
        let (server, browser) = (Server::files(&app.path)?, Browser::start(log)?);
        Ok(Self { version: browser.version()?, browser, server, log: log.to_owned(), shows_app: false, restarts: 0 })
    }

    fn restart(&mut self, url: &str) -> Result<()> {
        self.browser.scope().stop();
        self.browser = Browser::start_at(url, &self.log)?;
        Ok(())
    }
}

impl Device for Web {
    fn info(&self) -> DeviceInfo {
        DeviceInfo {
            platform: Platform::Web,
            udid: "chromium".to_owned(),
            name: Some("headless browser".to_owned()),
            runtime: Some(self.version.clone()),
            lease_id: None,
        }
    }

    fn address(&self) -> Address {
        Address {
            device: format!("chromium-cdp-{}", self.browser.port()),
            app_url: Some(self.server.url()),
            cdp_url: Some(self.browser.cdp_url()),
        }
    }

    fn before_framework(&mut self, handover: &Handover<'_>) -> Result<()> {
        // A framework that was stopped may have left busy pages open, and one may have closed the browser.
        let spoiled = handover.reboot || handover.after_failure || self.browser.scope().members().is_empty();
        if std::mem::take(&mut self.shows_app) || spoiled {
            self.restart(Browser::BLANK)?;
            self.restarts += usize::from(spoiled);
        }
        Ok(())
    }

    fn launch_app(&mut self) -> Result<()> {
        self.shows_app = true;
        self.restart(&self.server.url())
    }

    fn meter(&self) -> Meter {
        let scope = self.browser.scope().clone();
        Arc::new(move |_| {
            let usage = scope.usage();
            Reading { cpu: Some(usage.cpu), rss_bytes: Some(usage.rss_bytes), ..Reading::default() }
        })
    }

    fn rules(&self) -> Vec<String> {
        vec![match self.restarts {
            0 => "One browser process served every framework; its CPU and memory count as the device's.".to_owned(),
            restarts => format!(
                "The browser was restarted before {}; its CPU and memory count as the device's.",
                timetrial::text::count(restarts, "turn")
            ),
        }]
    }
}
