//! The one error type of the engine.

/// A result with the engine's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why something failed. The message is complete: it holds the cause and, where there is one, the place and the fix.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file, a command or a tool.
    #[error(transparent)]
    System(#[from] timetrial::Error),
    /// QuickJS itself.
    #[error(transparent)]
    Engine(#[from] rquickjs::Error),
    #[error("cannot import \"{specifier}\" from {importer}: {why}")]
    Import { specifier: String, importer: String, why: String },
    #[cfg(feature = "automation")]
    #[error("there is no script {}, here or in {}", file.display(), app.display())]
    NoScript { file: std::path::PathBuf, app: std::path::PathBuf },
    /// Packages that npm could not install.
    #[error("{0}")]
    Install(String),
    /// A source file that cannot be turned into JavaScript or CSS.
    #[error("{0}")]
    Compile(String),
    /// What JavaScript threw, with its source-mapped stack.
    #[error("{0}")]
    Thrown(String),
    /// A limit of size, nesting, time or memory.
    #[error("{0}")]
    Limit(String),
    /// The renderer, its adapter or the window.
    #[error("{0}")]
    Render(String),
    /// A picture or a tree that cannot be taken, or that differs from the stored one.
    #[cfg(feature = "automation")]
    #[error("{0}")]
    Snapshot(String),
    #[error("the {part} panicked: {message}")]
    Panic { part: &'static str, message: String },
}

impl Error {
    /// For `map_err` on what [`crate::host::guarded`] gives.
    pub fn panic_in(part: &'static str) -> impl FnOnce(String) -> Self {
        move |message| Self::Panic { part, message }
    }
}
