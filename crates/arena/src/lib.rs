//! The fight rules, CPU player and scene playback of vscc.
