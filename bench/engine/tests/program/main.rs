//! `timetrial-bench` as its users run it, with a real Chromium.

mod against;
mod app;
mod browser;
mod compare;
mod files;
mod formats;
mod history;
mod made;
mod own_suite;
mod pages;
mod race;
mod released;
mod reports;
mod run;
mod sandbox;
mod server;
mod stopping;
mod workflows;
