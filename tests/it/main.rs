mod editor;
mod editor_screens;
mod fight;
mod harness;
#[cfg(target_os = "linux")]
mod real_window;
#[cfg(target_os = "linux")]
mod xvfb;
