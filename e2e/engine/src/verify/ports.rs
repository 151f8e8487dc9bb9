//! Where a dev server listens. The system is asked which sockets its processes hold, so that no other server can
//! answer for it. What it prints only says which of its own ports is the app.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::LazyLock;

use listeners::{Protocol, SocketState};
use regex::Regex;
use timetrial::process::Member;
use timetrial::{Error, Result, text};

pub(super) fn free_port() -> Result<u16> {
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).and_then(|listener| listener.local_addr());
    Ok(address.map_err(Error::io("listen on", Path::new("127.0.0.1")))?.port())
}

/// The loopback addresses at which these processes, and only they, accept connections.
pub(super) fn held_by(members: &[Member]) -> BTreeSet<SocketAddr> {
    // A failed reading is an empty one: the next poll reads again.
    let sockets = listeners::get_all().unwrap_or_default().into_iter();
    let listening = sockets.filter(|socket| socket.protocol == Protocol::TCP && socket.state == SocketState::Listen);
    let (ours, others): (Vec<_>, Vec<_>) =
        listening.partition(|socket| members.iter().any(|member| member.pid == socket.process.pid));
    let mut addresses = BTreeSet::new();
    for bound in ours.iter().map(|socket| socket.socket) {
        let wildcard: &[IpAddr] = match bound.ip().to_canonical() {
            ip if ip.is_loopback() => {
                addresses.insert(SocketAddr::new(ip, bound.port()));
                continue;
            }
            ip if !ip.is_unspecified() => continue,
            IpAddr::V4(_) => &[Ipv4Addr::LOCALHOST.into()],
            IpAddr::V6(_) => &[Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
        };
        let is_contested = |ip: &&IpAddr| {
            others.iter().any(|other| other.socket.port() == bound.port() && other.socket.is_ipv4() == ip.is_ipv4())
        };
        addresses.extend(wildcard.iter().filter(|ip| !is_contested(ip)).map(|ip| SocketAddr::new(*ip, bound.port())));
    }
    addresses
}

/// Of the server's own addresses, those with a port that it printed or was offered; if there are none, all.
pub(super) fn likely(held: &BTreeSet<SocketAddr>, log: &str, offered: u16) -> Vec<SocketAddr> {
    static PRINTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^|[^/]|http://)(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):([0-9]{2,5})")
            .expect("a valid regex")
    });
    let log = text::plain(log);
    let named: Vec<u16> =
        PRINTED.captures_iter(&log).filter_map(|found| found[1].parse().ok()).chain([offered]).collect();
    let is_named = |address: &SocketAddr| named.contains(&address.port());
    let any_named = held.iter().any(is_named);
    held.iter().copied().filter(|address| !any_named || is_named(address)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_port_is_read_through_colour_codes_and_counts_only_if_the_server_holds_it() {
        let held = BTreeSet::from([5174, 9229].map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))));
        let ports = |log| likely(&held, log, 3000).iter().map(SocketAddr::port).collect::<Vec<_>>();
        assert_eq!(ports("Debugger on ws://127.0.0.1:9229\nLocal: http://127.0.0.1:\x1b[1m5174\x1b[22m/"), [5174]);
        assert_eq!(ports("http://localhost:8080"), [5174, 9229]);
    }
}
