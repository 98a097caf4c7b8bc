use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use vscc_core::recolour::Recolours;
use vscc_core::wording::counted;
use vscc_core::{Character, Frame, Move, PALETTE_OPTIONS, Problem, Rect, Ticks, play};
use vscc_media::{AnimationFrame, Bitmap, CLEAR, Rgb, Rgba, Sprite, encode_animation};
use vscc_widgets::{Colour, FIXED_COLOURS, dither_covers};

use super::{Outcome, output};
use crate::art::{TARGET_COLOUR, contact_colour};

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

/// A frame that is ready to draw.
struct Cel<'a> {
    frame: &'a Frame,
    /// With its colours, and where it lies about the origin.
    figure: Option<(Arc<Sprite>, Vec<Rgb>, Rect)>,
    outlines: Vec<(Rect, Colour)>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let character = vscc_project::load(&self.who)?;
        let who = self.who.display();
        let Some((_, found)) = character.moves.named(self.name.trim()) else {
            let names: Vec<&str> = character.moves.iter().map(|(_, found)| &*found.name).collect();
            let remedy = format!("choose one of: {}", names.join(", "));
            return Err(Problem::new(who, format!("no move is called \"{}\"", self.name), remedy).into());
        };
        let cels = self.cels(&character, found)?;
        let boxes = cels.iter().flat_map(|cel| cel.outlines.iter().map(|(outline, _)| *outline));
        let figures = cels.iter().filter_map(|cel| Some(cel.figure.as_ref()?.2));
        let bounds = Rect::around(figures.chain(boxes)).filter(|bounds| bounds.width() > 0 && bounds.height() > 0);
        let bounds =
            bounds.ok_or_else(|| Problem::new(who, format!("{} has no picture", found.name), "give a frame one"))?;

        let path = &self.output.path;
        let drawn =
            if self.output.animated { animation(&character, found, &cels, bounds) } else { strip(&cels, bounds) };
        let bytes = drawn.map_err(|error| Problem::of(path.display(), error))?;
        crate::files::write_whole(path, &bytes).map_err(|error| Problem::writing(path, &error))?;
        let (frames, width, height) = (counted(cels.len(), "frame"), bounds.width(), bounds.height());
        output::print(format_args!("Rendered {}: {frames} of {width}x{height}", path.display()))
    }

    fn cels<'a>(&self, character: &Character, found: &'a Move) -> Result<Vec<Cel<'a>>, Problem> {
        let (recolours, body) = (Recolours::of(character), character.body_pictures());
        let cel = |frame: &'a Frame| {
            let mut cel = Cel { frame, figure: None, outlines: Vec::new() };
            if let Some((id, picture)) = frame.picture.and_then(|id| Some((id, character.pictures.get(id)?))) {
                let sprite =
                    picture.sprite().map_err(|error| Problem::of(self.who.join(&picture.file).display(), error))?;
                let option = if body.contains(&id) { self.palette - 1 } else { 0 };
                let (colours, place) =
                    (recolours.palette(option.into(), &sprite.colours), frame.place(picture.bounds(&sprite)));
                cel.figure = (sprite.width > 0).then_some((sprite, colours, place));
            }
            if self.boxes {
                cel.outlines.extend(frame.targets.iter().map(|&target| (target, TARGET_COLOUR)));
                cel.outlines.extend(frame.boxes.iter().map(|&contact| (contact, contact_colour(frame.contact))));
            }
            Ok(cel)
        };
        found.frames.iter().map(cel).collect()
    }
}

/// Every frame once, in cells of one size.
fn strip(cels: &[Cel<'_>], bounds: Rect) -> Result<Vec<u8>, vscc_media::Error> {
    let length = bounds.width().unsigned_abs().saturating_mul(cels.len() as u32);
    let (width, height) = Bitmap::checked_size(length, bounds.height().unsigned_abs())?;
    let mut pixels = vec![CLEAR; usize::from(width) * usize::from(height)];
    for (number, cel) in cels.iter().enumerate() {
        cel.draw(&mut pixels[number * bounds.width() as usize..], width.into(), bounds);
    }
    Ok(Bitmap::from_rgba(width, height, pixels).to_png())
}

/// The frames as they are played, on the spot.
fn animation(
    character: &Character,
    found: &Move,
    cels: &[Cel<'_>],
    bounds: Rect,
) -> Result<Vec<u8>, vscc_media::Error> {
    let (width, height) = Bitmap::checked_size(bounds.width().unsigned_abs(), bounds.height().unsigned_abs())?;
    let entered = play::once(found, character.gravity).filter(|beat| beat.playhead.is_entering());
    encode_animation(entered.map(|beat| {
        let mut pixels = vec![CLEAR; usize::from(width) * usize::from(height)];
        cels[beat.playhead.frame].draw(&mut pixels, width.into(), bounds);
        let delay = Duration::from_secs(beat.frame.ticks.0.into()) / Ticks::PER_SECOND;
        AnimationFrame { bitmap: Bitmap::from_rgba(width, height, pixels), delay }
    }))
}

impl Cel<'_> {
    /// `pixels` starts at the top left corner of `bounds`, and has rows of `stride`.
    fn draw(&self, pixels: &mut [Rgba], stride: usize, bounds: Rect) {
        let mut put = |place: Rect, across: i32, down: i32, colour: Rgb| {
            let x = i32::from(place.left) - i32::from(bounds.left) + across;
            let y = i32::from(bounds.top) - i32::from(place.top) + down;
            pixels[y as usize * stride + x as usize] = colour.opaque();
        };
        let cells = |place: Rect| {
            (0..place.height()).flat_map(move |down| (0..place.width()).map(move |across| (across, down)))
        };
        if let Some((sprite, colours, place)) = &self.figure {
            let opacity = (u32::from(self.frame.opacity.0.min(100)) * 255 / 100) as u8;
            for (across, down) in cells(*place).filter(|&(across, down)| dither_covers(across, down, opacity)) {
                let column = if self.frame.flip { place.width() - 1 - across } else { across };
                let row = if self.frame.flip_vertical { place.height() - 1 - down } else { down };
                let index = sprite.pixels[row as usize * usize::from(sprite.width) + column as usize];
                if let Some(&colour) = colours.get(usize::from(index)).filter(|_| index != 0) {
                    put(*place, across, down, colour);
                }
            }
        }
        for &(place, colour) in &self.outlines {
            let on_edge = |&(across, down): &(i32, i32)| {
                across == 0 || down == 0 || across == place.width() - 1 || down == place.height() - 1
            };
            cells(place)
                .filter(on_edge)
                .for_each(|(across, down)| put(place, across, down, FIXED_COLOURS[usize::from(colour.0)]));
        }
    }
}
