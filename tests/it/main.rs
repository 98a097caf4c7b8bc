mod editor;
mod editor_screens;
mod fight;
mod harness;
mod paint;
mod palette_commands;
mod palettes;
mod monkey;
#[cfg(target_os = "linux")]
mod real_window;
#[cfg(target_os = "linux")]
mod xvfb;
