//! HTTP servers on a free loopback port.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tower_http::services::{ServeDir, ServeFile};

use crate::runtime::RUNTIME;
use crate::{Error, Result};

/// A running server. Dropping it closes the port.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    task: JoinHandle<()>,
}

impl Server {
    /// Serves these routes.
    pub fn start(router: Router) -> Result<Self> {
        let bound = RUNTIME.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)));
        let (address, listener) = bound
            .and_then(|listener| Ok((listener.local_addr()?, listener)))
            .map_err(Error::io("listen on", Path::new("127.0.0.1")))?;
        // Without this a small reply can wait 40 ms for an acknowledgement, which would be measured.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let task = RUNTIME.spawn(async { drop(axum::serve(listener, router).await) });
        Ok(Self { address, task })
    }

    /// Serves a folder. A path that is no file gets `index.html`, as a single-page app expects.
    pub fn files(dir: &Path) -> Result<Self> {
        Self::start(Router::new().fallback_service(ServeDir::new(dir).fallback(ServeFile::new(dir.join("index.html")))))
    }

    /// Its address, with no slash at the end.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.task.abort();
    }
}
