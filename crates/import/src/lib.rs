//! Art packs to vscc fighters.
