//! The fight rules and CPU player of vscc: integer, deterministic, and independent of window and clock.
//!
//! A [`Kit`] is a character made ready to fight. An [`Arena`] holds the kits and the [`Stage`], and never changes.
//! A [`Round`] is everything that does, one [`Pad`] a fighter a tick. [`Bout`] plays rounds until someone has won,
//! and [`Practice`] is one endless round against a dummy.

pub mod balance;
mod bout;
mod control;
mod cpu;
mod endless;
mod event;
mod fighter;
mod history;
mod hits;
mod kit;
mod pad;
mod practice;
mod projectile;
mod round;
pub mod scene;
mod stage;
pub mod trace;

#[cfg(test)]
mod tests;

pub use bout::{Bout, MatchSettings, Phase};
pub use cpu::{Cpu, Level};
pub use event::{Event, Impact};
pub use fighter::{Combo, Fighter};
pub use kit::{Kit, Scale};
pub use pad::{BadKeys, Keys, Pad};
pub use practice::{Dummy, Practice, Readout};
pub use round::{Arena, Figure, MAX_FIGHTERS, Round};
pub use stage::{Area, Platform, Stage};
