//! Shares 256 entries between the interface and the art on show.

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_media::{Nearest, Rgb, quantise};

/// An entry of the screen's palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub u8);

macro_rules! fixed_colours {
    ($($index:literal $name:ident $hex:literal,)*) => {
        impl Colour {
            $(pub const $name: Self = Self($index);)*
        }

        /// The entries that the interface owns: the sixteen of VGA, then ours. VS.PAL starts with them.
        pub const FIXED_COLOURS: [Rgb; 32] = [$(Rgb::hex($hex)),*];
    };
}

fixed_colours! {
    0 BLACK 0x000000,
    1 BLUE 0x0000aa,
    2 GREEN 0x00aa00,
    3 CYAN 0x00aaaa,
    4 RED 0xaa0000,
    5 MAGENTA 0xaa00aa,
    6 BROWN 0xaa5500,
    7 GREY 0xaaaaaa,
    8 DARK_GREY 0x555555,
    9 LIGHT_BLUE 0x5555ff,
    10 LIGHT_GREEN 0x55ff55,
    11 LIGHT_CYAN 0x55ffff,
    12 LIGHT_RED 0xff5555,
    13 LIGHT_MAGENTA 0xff55ff,
    14 YELLOW 0xffff55,
    15 WHITE 0xffffff,
    16 MIDNIGHT 0x0a0c20,
    17 NAVY 0x14183c,
    18 DUSK 0x243054,
    19 SLATE 0x34446c,
    20 STEEL 0x6074a4,
    21 MIST 0x9cacd4,
    22 CHARCOAL 0x2a2a2a,
    23 MID_GREY 0x808080,
    24 SILVER 0xbebebe,
    25 PALE 0xd7d7d7,
    26 DARK_RED 0x550000,
    27 DARK_GREEN 0x005500,
    28 DARK_BLUE 0x000060,
    29 DARK_CYAN 0x005c64,
    30 ORANGE 0xff8c28,
    31 GOLD 0xf0c030,
}

impl Colour {
    /// Panels and buttons.
    pub const FACE: Self = Self::GREY;
    pub const LIGHT: Self = Self::WHITE;
    pub const SHADOW: Self = Self::DARK_GREY;
    /// Text on a face.
    pub const TEXT: Self = Self::BLACK;
    pub const DISABLED: Self = Self::DARK_GREY;
    /// The inside of fields and lists, and the editor's background.
    pub const WELL: Self = Self::NAVY;
    /// Text in a well.
    pub const VALUE: Self = Self::YELLOW;
    pub const TITLE: Self = Self::BLUE;
    pub const SELECTED: Self = Self::BLUE;
    /// Behind a picture, and the ground that it stands on.
    pub const PANE: Self = Self::SLATE;
    pub const FLOOR: Self = Self::DUSK;
    pub const HELP_LINE: Self = Self::CYAN;
}

const FREE_ENTRIES: usize = 256 - FIXED_COLOURS.len();

/// Colours that need not be exact leave this many entries for whatever is drawn after them.
const KEPT_FOR_ART: usize = 48;
/// The square of a distance in the RGB cube that passes for no difference in a tint or a blend.
const NEAR_ENOUGH: u32 = 12 * 12;

#[derive(Clone)]
pub(super) struct Palette {
    entries: [Rgb; 256],
    used: usize,
    /// Every colour asked for in this picture, but the fixed ones.
    asked: FxHashMap<Rgb, u8>,
    /// While the colours overflow: the entry that stands in for each. It is kept from picture to picture, so that
    /// an animation neither shimmers nor is painted twice.
    stand_ins: FxHashMap<Rgb, u8>,
}

impl Default for Palette {
    fn default() -> Self {
        let entries = std::array::from_fn(|index| FIXED_COLOURS.get(index).copied().unwrap_or_default());
        Self { entries, used: FIXED_COLOURS.len(), asked: FxHashMap::default(), stand_ins: FxHashMap::default() }
    }
}

impl Palette {
    pub fn entries(&self) -> [Rgb; 256] {
        self.entries
    }

    /// For each entry, the fixed one that serves as its shadow.
    pub fn shadows(&self) -> [u8; 256] {
        let nearest = Nearest::new(&FIXED_COLOURS);
        let mut shadows = [Colour::BLACK.0; 256];
        for (shadow, &Rgb(red, green, blue)) in shadows.iter_mut().zip(&self.entries[..self.used]) {
            *shadow = nearest.index_of(Rgb(red / 2, green / 2, blue / 2)) as u8;
        }
        shadows
    }

    pub fn begin(&mut self) {
        self.asked.clear();
        if self.stand_ins.is_empty() {
            self.used = FIXED_COLOURS.len();
        }
    }

    pub fn entry(&mut self, colour: Rgb) -> Colour {
        if let Some(&index) = self.asked.get(&colour) {
            return Colour(index);
        }
        let index = if let Some(&index) = self.stand_ins.get(&colour) {
            index
        } else if let Some(fixed) = FIXED_COLOURS.iter().position(|&fixed| fixed == colour) {
            return Colour(fixed as u8);
        } else if self.used < self.entries.len() {
            self.entries[self.used] = colour;
            self.used += 1;
            (self.used - 1) as u8
        } else {
            // A placeholder: `settle` will ask for the picture again.
            Colour::BLACK.0
        };
        self.asked.insert(colour, index);
        Colour(index)
    }

    /// As `entry`, for tints and blends. There is no end to their colours, so they never make the palette overflow.
    pub fn entry_near(&mut self, colour: Rgb) -> Colour {
        let distances = self.entries[..self.used].iter().map(|entry| entry.distance(colour));
        let (distance, nearest) = distances.zip(0..=u8::MAX).min().unwrap_or_default();
        let has_room = self.used + KEPT_FOR_ART < self.entries.len();
        if distance > NEAR_ENOUGH && has_room { self.entry(colour) } else { Colour(nearest) }
    }

    pub fn colour_of(&self, entry: Colour) -> Rgb {
        self.entries[usize::from(entry.0)]
    }

    /// Returns whether the picture just painted was served well. If not, prepares to serve it better.
    pub fn settle(&mut self) -> bool {
        if self.asked.len() <= FREE_ENTRIES {
            return std::mem::take(&mut self.stand_ins).is_empty();
        }
        let known = self.asked.keys().filter(|colour| self.stand_ins.contains_key(colour)).count();
        let same_scene = known * 3 >= self.stand_ins.len() * 2;
        if same_scene && known == self.asked.len() {
            return true;
        }
        let mut wanted: FxHashSet<Rgb> = self.asked.keys().copied().collect();
        if same_scene {
            wanted.extend(self.stand_ins.keys());
        }
        let mut wanted: Vec<Rgb> = wanted.into_iter().collect();
        wanted.sort_unstable();
        let chosen = quantise(wanted.iter().map(|&colour| (colour, 1)), FREE_ENTRIES);
        for (entry, colour) in self.entries[FIXED_COLOURS.len()..].iter_mut().zip(chosen) {
            *entry = colour;
        }
        self.used = self.entries.len();
        let nearest = Nearest::new(&self.entries);
        self.stand_ins = wanted.into_iter().map(|colour| (colour, nearest.index_of(colour) as u8)).collect();
        false
    }
}
