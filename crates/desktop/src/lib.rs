//! The window, the sound card and gamepads: the only code that calls the desktop.

pub mod gamepads;
pub mod icon;
mod playback;
mod speaker;
pub mod window;
