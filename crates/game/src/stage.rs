//! A place to fight. Lengths are in the pixels of its pictures: x runs right and y down, as in a paint program.

use serde::{Deserialize, Serialize};
use vscc_core::{Picture, Point, Ticks};
use vscc_media::Rgb;

use crate::{Music, Theme};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub author: String,
    /// The row that fighters stand on.
    pub floor: i16,
    pub left_wall: i16,
    pub right_wall: i16,
    /// Fighters are shown as large as they can be, sharply, with none taller than this.
    pub fighter_height: u16,
    #[serde(default)]
    pub platforms: Vec<Platform>,
    /// Where each fighter's feet start. With fewer places than fighters, they start in a row.
    #[serde(default)]
    pub starts: Vec<Point>,
    #[serde(default)]
    pub music: Music,
    /// From back to front.
    pub layers: Vec<Layer>,
}

/// A ledge that can be jumped through from below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a platform such as { left = 100, right = 200, top = 300 }")]
pub struct Platform {
    pub left: i16,
    pub right: i16,
    /// The row that fighters stand on.
    pub top: i16,
    /// Whether a plank is drawn there, for a picture that shows no ledge of its own.
    #[serde(default)]
    pub plank: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layer such as { pictures = [{ file = \"sky.png\" }] }")]
pub struct Layer {
    /// Several are shown in turn. Each one's origin is put at `at`.
    pub pictures: Vec<Picture>,
    /// For each picture.
    #[serde(default = "usual_ticks")]
    pub ticks: Ticks,
    #[serde(default)]
    pub at: Point,
    #[serde(default)]
    pub depth: Depth,
}

/// Which side of the fighters a layer is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Depth {
    #[default]
    Behind,
    Front,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }
}

impl Layer {
    pub const USUAL_TICKS: Ticks = Ticks(8);

    pub fn still(picture: Picture, depth: Depth) -> Self {
        Self { pictures: vec![picture], ticks: Self::USUAL_TICKS, at: Point::default(), depth }
    }

    pub fn picture_at(&self, tick: u32) -> Option<&Picture> {
        self.pictures.get(((tick / u32::from(self.ticks.0.max(1))) as usize).checked_rem(self.pictures.len())?)
    }

    /// Where the whole of its first picture lies, if that can be read.
    pub fn bounds(&self) -> Option<Bounds> {
        let picture = self.pictures.first()?;
        let sprite = picture.sprite().ok()?;
        let left = i32::from(self.at.x) - i32::from(picture.origin.x);
        let top = i32::from(self.at.y) - i32::from(picture.origin.y);
        let (right, bottom) = (left + i32::from(sprite.canvas_width), top + i32::from(sprite.canvas_height));
        Some(Bounds { left, top, right, bottom })
    }
}

impl Stage {
    /// A stage whose picture is the size of the VGA screen has these. Others start with the same proportions.
    pub const USUAL_BOUNDS: Bounds = Bounds { left: 0, top: 0, right: 640, bottom: 480 };
    /// The walls stand inside the picture, so that a fighter who falls in a corner can still be seen.
    pub const USUAL_SPAN: i32 = 576;
    /// One half as tall can still reach the platforms of the rooftops.
    pub const USUAL_FIGHTER_HEIGHT: i32 = 135;
    const USUAL_BELOW_FLOOR: i32 = 56;

    /// Ready to fight on. The walls of a wide picture enclose as much of its middle as fills a 4:3 screen.
    pub fn of(name: impl Into<String>, layers: Vec<Layer>) -> Self {
        let (bounds, usual) = (bounds_of(&layers), Self::USUAL_BOUNDS);
        let shown = bounds.width().min(bounds.height() * usual.width() / usual.height());
        let scaled = |length: i32| (length * shown / usual.width()).max(1);
        let (middle, reach) = (bounds.left.midpoint(bounds.right), scaled(Self::USUAL_SPAN / 2));
        let floor = bounds.bottom - scaled(Self::USUAL_BELOW_FLOOR);
        let [left, right] = [middle - reach, middle + reach].map(|x| Point::clamped(x, floor));
        Self {
            name: name.into(),
            author: String::new(),
            floor: left.y,
            left_wall: left.x,
            right_wall: right.x,
            fighter_height: scaled(Self::USUAL_FIGHTER_HEIGHT) as u16,
            platforms: Vec::new(),
            starts: Vec::new(),
            music: Music::Theme(Theme::Temple),
            layers,
        }
    }

    /// Those of its largest layer. Beyond the sides the scenery goes on as its mirror image.
    pub fn bounds(&self) -> Bounds {
        bounds_of(&self.layers)
    }

    /// The column that is half-way between the walls.
    pub fn middle(&self) -> i32 {
        i32::from(self.left_wall).midpoint(self.right_wall.into())
    }

    /// From wall to wall.
    pub fn span(&self) -> i32 {
        (i32::from(self.right_wall) - i32::from(self.left_wall)).abs().max(1)
    }

    /// What shows where no picture does: the commonest colours in the top and bottom rows of the hindmost one.
    pub fn sky_and_ground(&self) -> Option<[Rgb; 2]> {
        let sprite = self.layers.iter().find(|layer| layer.depth == Depth::Behind)?.pictures.first()?.sprite().ok()?;
        let commonest = |row: &[u8]| {
            let mut counts = [0; 256];
            row.iter().for_each(|&index| counts[usize::from(index)] += 1);
            sprite.colours.get((1..counts.len()).max_by_key(|&index| counts[index])?).copied()
        };
        let rows = || sprite.pixels.chunks_exact(sprite.width.max(1).into());
        Some([commonest(rows().next()?)?, commonest(rows().next_back()?)?])
    }

    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        self.layers.iter().flat_map(|layer| &layer.pictures)
    }

    pub fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Picture> {
        self.layers.iter_mut().flat_map(|layer| &mut layer.pictures)
    }
}

impl TryFrom<String> for Depth {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        match &*word.trim().to_lowercase() {
            "behind" => Ok(Self::Behind),
            "front" => Ok(Self::Front),
            _ => Err(format!("{word:?} is not a depth; write \"behind\" or \"front\"")),
        }
    }
}

fn usual_ticks() -> Ticks {
    Layer::USUAL_TICKS
}

fn bounds_of(layers: &[Layer]) -> Bounds {
    let all = layers.iter().rev().filter_map(Layer::bounds);
    all.max_by_key(|bounds| bounds.width() * bounds.height()).unwrap_or(Stage::USUAL_BOUNDS)
}
