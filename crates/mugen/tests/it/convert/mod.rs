mod again;
mod files;
mod fixture;
mod mutations;
mod real;
mod sprites;
mod states;
