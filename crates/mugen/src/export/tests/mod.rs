mod engine;
mod fighters;
mod ikemen;
