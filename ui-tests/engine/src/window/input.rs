//! The window system's events, in the terms of `Input` in `js/desktop.ts`.

use serde::Serialize;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, NamedKey};
use winit::window::Window;

use crate::page::Viewport;

const MAX_SIDE: u32 = 16_384;

/// Lengths are CSS pixels.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Input {
    Move { x: f64, y: f64 },
    Button { button: &'static str, down: bool },
    Wheel { x: f64, y: f64, unit: &'static str },
    Key { key: String, down: bool },
    Resize { viewport: Viewport },
}

pub fn viewport_of(window: &Window) -> Viewport {
    let (size, scale) = (window.inner_size(), window.scale_factor());
    let side = |physical: u32| ((f64::from(physical.min(MAX_SIDE)) / scale).round() as u32).max(1);
    Viewport { width: side(size.width), height: side(size.height), scale }
}

pub fn of(event: WindowEvent, window: &Window) -> Option<Input> {
    let scale = window.scale_factor();
    Some(match event {
        WindowEvent::CursorMoved { position, .. } => Input::Move { x: position.x / scale, y: position.y / scale },
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                MouseButton::Left => "left",
                MouseButton::Middle => "middle",
                MouseButton::Right => "right",
                _ => return None,
            };
            Input::Button { button, down: state.is_pressed() }
        }
        // winit tells how the content moves, and the DOM how the view does.
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
            Input::Wheel { x: (-x).into(), y: (-y).into(), unit: "lines" }
        }
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(delta), .. } => {
            Input::Wheel { x: -delta.x / scale, y: -delta.y / scale, unit: "pixels" }
        }
        WindowEvent::KeyboardInput { event, .. } => {
            let key = match event.logical_key {
                Key::Character(text) => text.to_string(),
                Key::Named(NamedKey::Super) => "Meta".to_owned(),
                // The other variants are named as the DOM's keys are.
                Key::Named(name) => format!("{name:?}"),
                _ => return None,
            };
            Input::Key { key, down: event.state.is_pressed() }
        }
        WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
            Input::Resize { viewport: viewport_of(window) }
        }
        _ => return None,
    })
}
