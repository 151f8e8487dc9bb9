//! `timetrial-bench` as its users run it, with a real Chromium.

mod app;
mod compare;
mod files;
mod formats;
mod history;
mod made;
mod own_suite;
mod pages;
mod released;
mod reports;
mod run;
mod sandbox;
mod stopping;
