mod contents;
mod engine;
mod fighters;
mod folders;
mod ikemen;
mod scenes;
mod sloppy;
mod techniques;
