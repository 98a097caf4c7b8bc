//! The vscc character: its model, directory and .VSC file.
