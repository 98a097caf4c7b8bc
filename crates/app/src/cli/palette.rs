use std::path::{Path, PathBuf};

use vscc_core::recolour::Recolours;
use vscc_core::{Character, PALETTE_OPTIONS, PaletteOption, Problem};
use vscc_media::PaletteFormat;
use vscc_project::Directory;

use super::{Outcome, output};
use crate::files::{Home, outputs};
use crate::palettes::files::{art_palette, option_as_file, option_from_palette, option_from_picture};
use crate::palettes::option_mut;

/// List the eight palette options, write one to a file, or set one from a file
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("job").args(["output", "load", "from_picture", "automatic"]))]
pub struct Args {
    /// The character's directory, or a .VSC if nothing is to be changed
    who: PathBuf,
    /// Which option; 1 is the art, and cannot be set [default: 1]
    #[arg(long, value_name = "1..8", value_parser = clap::value_parser!(u8).range(1..=8))]
    option: Option<u8>,
    /// Write the option as a .pal (JASC), .gpl (GIMP) or .act file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write an .act as M.U.G.E.N does, with index 0 last
    #[arg(long, requires = "output")]
    mugen: bool,
    /// Set the option from a .pal, .gpl or .act file
    #[arg(long, value_name = "FILE", requires = "option")]
    load: Option<PathBuf>,
    /// Set the option from a recoloured copy of a pose or sheet
    #[arg(long, value_name = "PICTURE", requires = "option")]
    from_picture: Option<PathBuf>,
    /// Set the option back to its automatic recolour
    #[arg(long, requires = "option")]
    automatic: bool,
    /// A palette of the art itself, whose order the file to load or write follows
    #[arg(long, value_name = "FILE")]
    order: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let option = usize::from(self.option.unwrap_or(1)) - 1;
        if self.load.is_some() || self.from_picture.is_some() || self.automatic {
            return self.set(option);
        }
        let character = vscc_project::load(&self.who)?;
        let art = art_palette(&character, self.order.as_deref())?;
        if let Some(path) = &self.output {
            let file = option_as_file(&character, &art, option, self.format_of(path)?);
            outputs::write(Home::usual().as_ref(), path, &file)?.into_iter().for_each(output::warn);
            return output::print(format_args!("Wrote option {} to {}", option + 1, path.display()));
        }
        let recolours = Recolours::of(&character);
        let line = |option: usize| {
            let colours: Vec<String> =
                art.palette(&recolours, option).colours.iter().map(ToString::to_string).collect();
            format!("{}: {}", option + 1, colours.join(" "))
        };
        let listed = if self.option.is_some() { option..option + 1 } else { 0..PALETTE_OPTIONS };
        output::print(listed.map(line).collect::<Vec<_>>().join("\n"))
    }

    fn format_of(&self, path: &Path) -> Result<PaletteFormat, Problem> {
        match (PaletteFormat::of_extension(&path.extension().unwrap_or_default().to_string_lossy()), self.mugen) {
            (Some(PaletteFormat::Act), true) => Ok(PaletteFormat::MugenAct),
            (Some(format), false) => Ok(format),
            (_, true) => {
                Err(Problem::new(path.display(), "M.U.G.E.N reads only .act palettes", "end the name in .act"))
            }
            (None, _) => {
                Err(Problem::new(path.display(), "the name gives no palette format", "end it in .pal, .gpl or .act"))
            }
        }
    }

    fn set(&self, option: usize) -> Outcome {
        if !vscc_project::directory::holds_character(&self.who) {
            let remedy = "name one, or make one with `vscc unpack` or `vscc new`";
            return Err(Problem::new(self.who.display(), "this is not a character's directory", remedy).into());
        }
        let (how, saved) = Directory::edit(&self.who, |opened| -> Outcome<String> {
            let (new, how) = self.new_option(&opened.character)?;
            let is_the_art =
                || Problem::new(self.who.display(), "option 1 is the art itself", "choose --option 2 to 8");
            *option_mut(&mut opened.character, option).ok_or_else(is_the_art)? = new;
            Ok(how)
        })?;
        output::warn_after_save(&saved);
        output::print(format_args!("Set option {} {how}", option + 1))
    }

    fn new_option(&self, character: &Character) -> Result<(PaletteOption, String), Problem> {
        if let Some(path) = &self.load {
            let (option, pairing) = option_from_palette(&art_palette(character, self.order.as_deref())?, path)?;
            return Ok((option, format!("from {}, {}", path.display(), pairing.explanation())));
        }
        match &self.from_picture {
            Some(path) => Ok((option_from_picture(character, path)?, format!("from {}", path.display()))),
            None => Ok((PaletteOption::default(), "to its automatic recolour".into())),
        }
    }
}
