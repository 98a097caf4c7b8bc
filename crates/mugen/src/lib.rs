//! M.U.G.E.N and Ikemen GO characters to and from vscc fighters.

mod convert;
pub mod export;
mod original;
pub mod patch;
mod read;
mod report;

pub use convert::{Origin, convert, definition_among, keep_common_commands};
pub use export::stage;
pub use report::{Finding, Kind, Place, Report};
