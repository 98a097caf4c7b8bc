mod again;
mod files;
mod fixture;
mod mutations;
mod real;
mod round_trip;
mod sprites;
mod states;
