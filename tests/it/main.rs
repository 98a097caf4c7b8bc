mod again;
mod attributes;
mod auto_box;
mod commands;
mod confusions;
mod convert;
mod cpu;
mod damage;
mod drops;
mod editor;
mod editor_screens;
mod effects;
mod export;
mod fight;
mod fight_commands;
mod file_browser;
mod files;
mod framing;
mod gamepads;
mod games;
mod harness;
mod import;
#[cfg(target_os = "linux")]
mod install;
mod kills;
mod layers;
#[cfg(target_os = "linux")]
mod main_job;
mod manual;
mod monkey;
mod outputs;
mod paint;
mod palette_commands;
mod palettes;
mod player;
mod publish;
#[cfg(target_os = "linux")]
mod real_window;
mod released;
mod routes;
mod scenes;
mod screen_sizes;
mod scripts;
mod soft_pixels;
mod stages;
mod table;
mod techniques;
mod tune;
mod tutorial;
mod versions;
#[cfg(target_os = "linux")]
mod wine;
mod workbench;
#[cfg(target_os = "linux")]
mod xvfb;
