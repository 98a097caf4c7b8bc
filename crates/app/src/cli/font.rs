use std::path::{Path, PathBuf};

use vscc_core::Problem;
use vscc_widgets::{Font, FontError};

use super::{Outcome, output};
use crate::files::{Home, outputs, read_small};

/// Build ASCII.VS from its source, or turn it back
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A font or a font's source [default: the font built in]
    input: Option<PathBuf>,
    /// A name that ends in .VS gets the font, and any other the source [default: print the source]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let font = match &self.input {
            Some(path) => read(path)?,
            None => crate::font()?,
        };
        let Some(path) = self.output else { return output::print(font.to_source().trim_end()) };
        let is_font = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vs"));
        let file = if is_font { font.to_bytes() } else { font.to_source().into_bytes() };
        outputs::write_over(Home::usual().as_ref(), &path, &file, |found| read(found).is_ok())?
            .into_iter()
            .for_each(output::warn);
        output::print(format_args!("Wrote {}", path.display()))
    }
}

fn read(path: &Path) -> Result<Font, Problem> {
    let bytes = read_small(path)?;
    let font = match Font::from_bytes(&bytes) {
        Err(FontError::NotAFont) => Font::from_source(&vscc_media::text(&bytes)),
        font => font,
    };
    font.map_err(|error| Problem::new(path.display(), error, "compare it with what `vscc font` prints"))
}
