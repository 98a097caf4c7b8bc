mod editor;
mod editor_screens;
mod fight;
mod harness;
mod monkey;
mod paint;
mod palette_commands;
mod palettes;
#[cfg(target_os = "linux")]
mod real_window;
#[cfg(target_os = "linux")]
mod xvfb;
