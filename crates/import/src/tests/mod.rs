//! Small packs, drawn here and imported through the public interface.

mod again;
mod boxes;
mod described;
mod doubts;
mod falls;
mod formats;
mod modern;
mod moves;
mod packs;
mod repertoire;
mod ripped;
mod sheets;
mod specials;
mod untidy;

use std::path::PathBuf;

use tempfile::TempDir;
use vscc_core::names::FreeNames;
use vscc_core::{Character, Move, Role};
use vscc_media::{Bitmap, CLEAR, Key, Rgb, Rgba, Sprite};

use crate::{Cutting, Pack, Plan, Report};

const CELL: (u16, u16) = (60, 50);
const SKIN: Rgb = Rgb(240, 190, 140);
const RED: Rgb = Rgb(200, 30, 30);
const BLUE: Rgb = Rgb(30, 30, 200);
const DARK: Rgb = Rgb(40, 70, 40);

struct Paper {
    width: u16,
    pixels: Vec<Rgba>,
}

impl Paper {
    fn new(width: u16, height: u16, background: Rgba) -> Self {
        Self { width, pixels: vec![background; usize::from(width) * usize::from(height)] }
    }

    fn block(&mut self, [left, top, width, height]: [u16; 4], colour: Rgb) -> &mut Self {
        for y in top..top + height {
            self.pixels[usize::from(y) * usize::from(self.width) + usize::from(left)..][..width.into()]
                .fill(colour.opaque());
        }
        self
    }

    /// What falls off the paper must be clear.
    fn paste(&mut self, picture: &Bitmap, left: u16, top: u16) -> &mut Self {
        let places = (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| (x, y)));
        for (x, y) in places.filter(|&(x, y)| picture.pixel(x, y) != CLEAR) {
            self.block([left + x, top + y, 1, 1], Rgb::of(picture.pixel(x, y)));
        }
        self
    }

    fn bitmap(&self) -> Bitmap {
        Bitmap::from_rgba(self.width, (self.pixels.len() / usize::from(self.width)) as u16, self.pixels.clone())
    }
}

/// A fighter 36 pixels high who faces right. `mark` moves a button on the shirt, so that poses differ.
fn fighter(shirt: Rgb, stride: u16, reach: u16, mark: u16) -> Bitmap {
    let mut backdrop_colour = Paper::new(CELL.0, CELL.1, CLEAR);
    backdrop_colour.block([22, 10, 8, 8], SKIN).block([28, 12, 1, 2], DARK).block([20, 18, 12, 14], shirt);
    backdrop_colour.block([20 - stride, 32, 12 + 2 * stride, 3], DARK);
    backdrop_colour.block([20 - stride, 35, 5, 11], DARK).block([27 + stride, 35, 5, 11], DARK);
    backdrop_colour
        .block([32, 20, reach, 4], SKIN)
        .block([21 + mark % 10, 20 + mark / 10 % 10, 1, 1], Rgb(255, 255, 255));
    backdrop_colour.bitmap()
}

fn poses(count: u16) -> Vec<Bitmap> {
    (0..count).map(|mark| fighter(RED, 0, 2, mark)).collect()
}

fn walk(shirt: Rgb) -> Vec<Bitmap> {
    (50..).zip([2, 4, 5, 3]).map(|(mark, stride)| fighter(shirt, stride, 2, mark)).collect()
}

fn punch(shirt: Rgb) -> Vec<Bitmap> {
    (60..).zip([1, 20, 6]).map(|(mark, reach)| fighter(shirt, 0, reach, mark)).collect()
}

fn fall() -> Vec<Bitmap> {
    let mut lying = Paper::new(CELL.0, CELL.1, CLEAR);
    lying.block([4, 38, 8, 8], SKIN).block([12, 36, 14, 10], RED).block([26, 39, 14, 7], DARK);
    vec![fighter(RED, 1, 0, 70), fighter(RED, 2, 0, 71), lying.bitmap()]
}

fn grid(rows: &[Vec<Bitmap>], margin: u16, gap: u16, background: Rgba) -> Bitmap {
    let (width, height) = (rows[0][0].width + gap, rows[0][0].height + gap);
    let columns = rows.iter().map(Vec::len).max().unwrap() as u16;
    let mut backdrop_colour =
        Paper::new(2 * margin + width * columns - gap, 2 * margin + height * rows.len() as u16 - gap, background);
    for (y, row) in (0..).zip(rows) {
        (0..).zip(row).for_each(|(x, pose)| _ = backdrop_colour.paste(pose, margin + x * width, margin + y * height));
    }
    backdrop_colour.bitmap()
}

fn strip(frames: Vec<Bitmap>) -> Bitmap {
    grid(&[frames], 0, 0, CLEAR)
}

/// The pixels of a pose, wherever it is on its canvas.
type Figure = (u16, Vec<u8>, Vec<Rgb>);

fn figure(sprite: &Sprite) -> Figure {
    (sprite.width, sprite.pixels.clone(), sprite.colours.clone())
}

fn figures(bitmaps: &[Bitmap]) -> Vec<Figure> {
    bitmaps.iter().map(|bitmap| figure(&bitmap.sprite(Key::None))).collect()
}

fn shown(character: &Character, of: &Move) -> Vec<Figure> {
    of.frames
        .iter()
        .map(|frame| figure(&character.pictures.get(frame.picture.unwrap()).unwrap().sprite().unwrap()))
        .collect()
}

/// How many pictures came from the art. The built-in effects have some too, and a made-up knockdown has one.
fn art_pictures(character: &Character) -> usize {
    character
        .pictures
        .iter()
        .filter(|(_, picture)| picture.source.as_ref().is_some_and(|it| it.item != "laid down"))
        .count()
}

fn role(character: &Character, role: Role) -> &Move {
    character.moves.with_role(role).unwrap_or_else(|| panic!("no {role:?}")).1
}

fn named<'a>(character: &'a Character, name: &str) -> &'a Move {
    let names: Vec<&str> = character.moves.iter().map(|(_, found)| found.name.as_str()).collect();
    character.moves.named(name).unwrap_or_else(|| panic!("no {name} in {names:?}")).1
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Idle, Walk and Punch, one strip each.
    fn of_strips() -> Self {
        let folder = Self::new();
        folder
            .put("Idle.png", &strip(poses(3)))
            .put("Walk.png", &strip(walk(RED)))
            .put("Punch.png", &strip(punch(RED)));
        folder
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("hero")
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    fn put(&self, name: &str, picture: &Bitmap) -> &Self {
        self.write(name, picture.to_png())
    }

    /// `#` in the name stands for the frame's number, from 1.
    fn frames(&self, name: &str, frames: &[Bitmap]) -> &Self {
        (1..).zip(frames).for_each(|(number, frame)| _ = self.put(&name.replace('#', &number.to_string()), frame));
        self
    }

    fn pack(&self) -> Pack {
        Pack::read(&[self.path()], Cutting::default()).unwrap()
    }

    fn plan(&self) -> Plan {
        self.pack().plan(0, None)
    }

    fn import_into(&self, character: &mut Character) -> Report {
        self.plan().apply(character, &mut FreeNames::of(character)).unwrap()
    }

    /// The fighter, which must compile.
    fn import(&self) -> Character {
        let mut character = Character::blank("Hero");
        self.import_into(&mut character);
        assert_eq!(vscc_core::check::check(&character), []);
        character
    }
}
