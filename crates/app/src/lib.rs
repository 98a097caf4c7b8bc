//! The editor and the command line of vscc.

pub mod speaker;
pub mod window;
