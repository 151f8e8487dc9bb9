//! Runs the real program as a user would: on the pinned Claude Code CLI, real hooks and real dev servers. No test has
//! a model key; the model is always on loopback.

mod analyze;
mod causes;
mod delivery;
mod diagnosis;
mod formats;
mod hooks;
mod import;
mod inspect;
mod interrupt;
mod layouts;
mod live;
mod pipeline;
mod replay;
mod runner;
mod runs;
mod sandbox;
mod shop;
mod tasks;
mod verify;
