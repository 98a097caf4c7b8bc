//! The window, the sound card and gamepads: the only code that calls the desktop.

pub mod file_url;
pub mod gamepads;
mod playback;
mod speaker;
pub mod window;

/// The root of each drive. Only Windows has any.
pub fn drives() -> Vec<std::path::PathBuf> {
    cfg_select! {
        windows => window::win32::drives(),
        _ => Vec::new(),
    }
}
