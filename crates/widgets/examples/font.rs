//! Builds a font from its source, or recovers the source from a font.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use vscc_widgets::{Font, FontError};

fn main() -> ExitCode {
    let [_, from, to] = &env::args().collect::<Vec<_>>()[..] else {
        eprintln!("usage: font FROM TO, where one is ASCII.VS and the other its source");
        return ExitCode::from(2);
    };
    match convert(from, to) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{from}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn convert(from: &str, to: &str) -> Result<(), Box<dyn Error>> {
    let bytes = fs::read(from)?;
    let converted = match Font::from_bytes(&bytes) {
        Err(FontError::NotAFont) => Font::from_source(&vscc_media::text(&bytes))?.to_bytes(),
        font => font?.to_source().into_bytes(),
    };
    Ok(fs::write(to, converted)?)
}
