use std::ffi::OsStr;
use std::path::PathBuf;

use vscc_core::wording::counted;
use vscc_core::{PALETTE_OPTIONS, Problem, Rect};
use vscc_media::{Bitmap, CLEAR, Error};
use vscc_view::{Costume, Still};

use super::{Outcome, output};
use crate::art::animation;
use crate::files::{Home, outputs};

/// Draw a move as an animated GIF or a PNG strip, on a clear background
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A character's directory or a .VSC
    who: PathBuf,
    /// The move's name
    #[arg(long = "move", value_name = "NAME")]
    name: String,
    /// The palette option
    #[arg(long, value_name = "1..8", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=PALETTE_OPTIONS as i64))]
    palette: u8,
    /// Outline the target, attack, block and grab boxes
    #[arg(long)]
    boxes: bool,
    /// Where to write it
    #[arg(short, long, value_name = "FILE.gif|png", value_parser = target)]
    output: Target,
}

#[derive(Clone, Debug)]
struct Target {
    path: PathBuf,
    animated: bool,
}

fn target(name: &str) -> Result<Target, &'static str> {
    let path = PathBuf::from(name);
    match path.extension().map(OsStr::to_ascii_lowercase) {
        Some(extension) if extension == "gif" || extension == "png" => {
            Ok(Target { path, animated: extension == "gif" })
        }
        _ => Err("end the name in .gif for an animation, or .png for a strip"),
    }
}

impl Args {
    pub fn run(self) -> Outcome {
        let character = vscc_project::load(&self.who)?;
        let who = self.who.display();
        let (_, found) = super::move_named(&character, &self.who, &self.name)?;
        for picture in found.frames.iter().filter_map(|frame| character.pictures.get(frame.picture?)) {
            picture.sprite().map_err(|error| Problem::of(self.who.join(&picture.file).display(), error))?;
        }
        let played = Still::played(&character, found);
        let as_it_begins = |(number, frame)| {
            played.iter().find(|(of, ..)| *of == number).map_or(Still::of(frame), |(_, still, _)| still.clone())
        };
        let cells: Vec<Still> = found.frames.iter().enumerate().map(as_it_begins).collect();
        let shown = cells.iter().chain(played.iter().filter(|_| self.output.animated).map(|(_, still, _)| still));
        let bounds = Rect::around(shown.flat_map(|still| still.bounds(&character, self.boxes)));
        let bounds = bounds.filter(|bounds| bounds.width() > 0 && bounds.height() > 0);
        let bounds =
            bounds.ok_or_else(|| Problem::new(who, format!("{} has no picture", found.name), "give a frame one"))?;

        let (costume, path) = (Costume::new(&character, (self.palette - 1).into()), &self.output.path);
        let draw = |still: &Still| still.bitmap(&costume, self.boxes, bounds);
        let drawn = if self.output.animated { animation(&played, bounds, draw) } else { strip(&cells, bounds, draw) };
        let bytes = drawn.map_err(|error| Problem::of(path.display(), error))?;
        outputs::write(Home::usual().as_ref(), path, &bytes)?.into_iter().for_each(output::warn);
        let (frames, width, height) = (counted(found.frames.len(), "frame"), bounds.width(), bounds.height());
        output::print(format_args!("Rendered {}: {frames} of {width}x{height}", path.display()))
    }
}

/// Every frame once, in cells of one size.
fn strip(cells: &[Still], bounds: Rect, draw: impl Fn(&Still) -> Bitmap) -> Result<Vec<u8>, Error> {
    let length = bounds.width().unsigned_abs().saturating_mul(cells.len() as u32);
    let (width, height) = Bitmap::checked_size(length, bounds.height().unsigned_abs())?;
    let (mut pixels, cell) = (vec![CLEAR; usize::from(width) * usize::from(height)], bounds.width() as usize);
    for (number, still) in cells.iter().enumerate() {
        for (row, drawn) in pixels.chunks_mut(width.into()).zip(draw(still).rgba().chunks(cell)) {
            row[number * cell..][..cell].copy_from_slice(drawn);
        }
    }
    Ok(Bitmap::from_rgba(width, height, pixels).to_png())
}
