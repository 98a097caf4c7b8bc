mod assets;
mod bench;
mod gallery;
