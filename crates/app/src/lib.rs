//! The editor and the command line of vscc.
