//! The host through its program, on small apps that each test writes.

mod apis;
mod app;
mod canvas;
mod clock;
mod commands;
mod dom;
mod drawing;
mod failures;
mod forms;
#[cfg(feature = "gpu")]
mod gpu;
mod input;
mod intl;
mod layout;
mod like_chromium;
mod loading;
mod locators;
mod memory;
mod pages;
mod pictures;
mod projects;
mod report;
mod suites;
mod views;
mod vite;
mod vitest;
mod web;
mod web_animations;
