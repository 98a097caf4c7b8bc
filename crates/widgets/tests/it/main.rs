mod assets;
mod behaviour;
mod bench;
mod gallery;
mod painting;
