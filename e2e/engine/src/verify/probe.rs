//! Asks one address for its page as a browser would, then for the page's own scripts.

use std::collections::{BTreeSet, HashSet};
use std::io::Read;
use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::Instant;

use regex::Regex;
use url::{Host, Url};

use crate::results::excerpt;

const MAX_REDIRECTS: usize = 10;
const MAX_SCRIPTS: usize = 200;
const MAX_BODY_BYTES: u64 = 2 << 20;

/// What one look at a server found.
#[derive(Debug, Default)]
pub(super) struct Answer {
    pub port: u16,
    pub status: Option<u16>,
    pub body: Option<String>,
    /// Why this is no pass.
    pub problem: Option<String>,
    /// Asking again would find the same.
    pub settled: bool,
    pub warnings: Vec<String>,
}

struct Reply {
    status: u16,
    location: Option<String>,
    content_type: Option<String>,
    body: String,
}

/// Requests go to the `held` addresses and nowhere else. One may take all the time that is left, as a first compile does.
pub(super) struct Probe {
    pub held: BTreeSet<SocketAddr>,
    pub deadline: Instant,
}

impl Probe {
    pub fn look(&self, address: SocketAddr) -> Answer {
        let mut answer = Answer { port: address.port(), ..Answer::default() };
        answer.problem = self.page(address, &mut answer).and_then(|url| self.scripts(&url, &mut answer)).err();
        answer
    }

    fn page(&self, address: SocketAddr, answer: &mut Answer) -> Result<Url, String> {
        let mut url = Url::parse(&format!("http://{address}/")).map_err(|error| error.to_string())?;
        for _ in 0..=MAX_REDIRECTS {
            let reply = self.get(&url, "text/html,application/xhtml+xml,*/*;q=0.8")?;
            let is_html =
                reply.content_type.map_or(reply.body.trim_start().starts_with('<'), |kind| kind.contains("html"));
            let is_empty = reply.body.trim().is_empty();
            (answer.status, answer.body) = (Some(reply.status), Some(reply.body));
            match (reply.status, reply.location) {
                (300..=399, Some(location)) => {
                    let Some(next) = self.resolve(&url, &location) else {
                        answer.settled = true;
                        return Err(format!("{url} redirects to {}, which is not this server", excerpt(&location)));
                    };
                    url = next;
                }
                (200, _) if is_empty => return Err(format!("{url} answered 200 with an empty body")),
                (200, _) if !is_html => return Err(format!("{url} answered 200, but not with HTML")),
                (200, _) => return Ok(url),
                (status, _) => return Err(format!("{url} answered {status}")),
            }
        }
        answer.settled = true;
        Err(format!("{url} still redirects after {MAX_REDIRECTS} hops"))
    }

    /// A dev server sends its HTML shell even when the app does not compile; the error comes with the module.
    fn scripts(&self, page: &Url, answer: &mut Answer) -> Result<(), String> {
        static TAG: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"(?i)<script\b[^>]*?\ssrc\s*=\s*["']?([^"'\s>]+)"#).expect("a valid regex"));
        static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?m)^\s*(?:import|export|\})[^"'\n]*["'](\.{0,2}/[^"'\n]+)["']"#).expect("a valid regex")
        });
        let links = |regex: &Regex, text: &str, from: &Url| -> Vec<Url> {
            let urls =
                regex.captures_iter(text).filter_map(|found| self.resolve(from, &found[1].replace("&amp;", "&")));
            // Dependencies are bundled on demand, and answer 504 meanwhile.
            urls.filter(|url| !url.path().contains("/node_modules/")).collect()
        };
        let mut queue = links(&TAG, answer.body.as_deref().unwrap_or_default(), page);
        let mut seen = HashSet::new();
        while let Some(url) = queue.pop().filter(|_| seen.len() < MAX_SCRIPTS) {
            if !seen.insert(url.clone()) {
                continue;
            }
            let reply = self.get(&url, "*/*")?;
            let said = format!("the page was served, but its script {} answered {}", url.path(), reply.status);
            match reply.status {
                500.. => {
                    answer.settled = reply.status == 500;
                    return Err(said);
                }
                400.. => answer.warnings.push(said),
                _ => queue.extend(links(&IMPORT, &reply.body, &url)),
            }
        }
        Ok(())
    }

    /// A link as a URL on one of the server's own addresses, if it is one.
    fn resolve(&self, from: &Url, link: &str) -> Option<Url> {
        let mut url = from.join(link).ok().filter(|url| url.scheme() == "http")?;
        if url.origin() == from.origin() {
            return Some(url);
        }
        let is_local = match url.host()? {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(ip) => ip.is_loopback() || ip.is_unspecified(),
            Host::Ipv6(ip) => ip.is_loopback(),
        };
        let address = self.held.iter().find(|held| is_local && Some(held.port()) == url.port_or_known_default())?;
        url.set_ip_host(address.ip()).ok().map(|()| url)
    }

    fn get(&self, url: &Url, accept: &str) -> Result<Reply, String> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        let config = ureq::get(url.as_str()).header("accept", accept).config();
        let request =
            config.proxy(None).max_redirects(0).http_status_as_error(false).timeout_global(Some(left)).build();
        let mut response = request.call().map_err(|error| format!("{url} gave no answer: {error}"))?;
        let header = |name: &str| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
        let (location, content_type) = (header("location"), header("content-type").map(|kind| kind.to_lowercase()));
        let mut body = Vec::new();
        let read = response.body_mut().as_reader().take(MAX_BODY_BYTES).read_to_end(&mut body);
        read.map_err(|error| format!("{url} broke off its answer: {error}"))?;
        Ok(Reply {
            status: response.status().as_u16(),
            location,
            content_type,
            body: String::from_utf8_lossy(&body).into_owned(),
        })
    }
}
