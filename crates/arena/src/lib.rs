//! The fight rules and CPU player of vscc: integer, deterministic, and independent of window and clock.
//!
//! A [`Kit`] is a character made ready to fight. An [`Arena`] holds the kits and the [`Stage`], and never changes.
//! A [`Round`] holds all that changes, and is stepped with one [`Pad`] for each fighter. It has only fixed-width
//! integers, so a fight and its [`checksum`] are the same on every machine. [`Bout`] plays rounds until someone has
//! won, and [`Practice`] is one endless round against a dummy.

mod after_images;
pub mod balance;
mod bout;
mod checksum;
pub mod combos;
mod conditions;
mod control;
mod cpu;
mod endless;
mod entry;
mod event;
mod fighter;
mod figure;
mod hits;
mod input_buffer;
mod kit;
mod pad;
pub mod personality;
mod practice;
mod round;
pub mod scene;
mod stage;
pub mod trace;
pub mod tune;

#[cfg(test)]
mod tests;

pub use after_images::{AfterImage, AfterImages};
pub use bout::{Bout, MatchSettings, Phase};
pub use checksum::checksum;
pub use cpu::{Cpu, Level};
pub use event::{Event, Impact};
pub use fighter::{Combo, Fighter};
pub use figure::{Figure, FigureKind};
pub use kit::{Kit, Scale};
pub use pad::{BadKeys, Keys, Pad};
pub use practice::{Dummy, Practice, Readout};
pub use round::{Arena, MAX_FIGHTERS, Round, SuperFreeze};
pub use stage::{Area, Platform, Stage};
pub use vscc_core::runner::FighterId;
