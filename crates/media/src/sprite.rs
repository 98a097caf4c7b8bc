//! A picture ready to draw: keyed, cropped and indexed.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bitmap::full_palette;
use crate::{Bitmap, CLEAR, Key, Nearest, OPAQUE, Pixels, Rgb, Rgba, Usage, is_clear, quantise_solid_first};

/// The visible part of a picture. A picture with nothing visible has a width and height of 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    /// Size of the picture before cropping.
    pub canvas_width: u16,
    pub canvas_height: u16,
    /// Where the figure lies on that canvas, from its top-left corner.
    pub left: u16,
    pub top: u16,
    pub width: u16,
    pub height: u16,
    /// Rows of indices into `colours`, top row first. 0 is clear.
    pub pixels: Vec<u8>,
    /// At most 256 entries. Entry 0 stands for clear and is never drawn.
    pub colours: Vec<Rgb>,
    /// How opaque each of `pixels` is, with 0 for a clear one. Empty unless some are half-clear.
    pub alphas: Vec<u8>,
}

/// The most visible colours in a sprite: 256 less index 0, which is clear.
pub const MAX_COLOURS: usize = 255;

impl Sprite {
    /// The whole canvas: an indexed picture whose index 0 is clear, or true colour if it has half-clear pixels.
    pub fn to_bitmap(&self) -> Bitmap {
        let (width, height) = (self.canvas_width.max(1), self.canvas_height.max(1));
        if self.is_soft() {
            return Bitmap::from_rgba(width, height, self.on_canvas(&Vec::from_iter(self.rgba(&self.colours)), CLEAR));
        }
        // Programs that ignore alpha show entry 0, so it gets the customary magenta, or as near as the figure allows.
        let figure = self.colours.get(1..).unwrap_or_default();
        let unused = (0..=u8::MAX).map(|green| Rgb(255, green, 255)).find(|colour| !figure.contains(colour));
        let Rgb(red, green, blue) = unused.unwrap_or_default();
        let palette = std::iter::once([red, green, blue, 0]).chain(figure.iter().map(|colour| colour.opaque()));
        Bitmap::from_indices(width, height, self.on_canvas(&self.pixels, 0), palette.collect())
    }

    fn on_canvas<P: Copy>(&self, figure: &[P], clear: P) -> Vec<P> {
        let width = usize::from(self.canvas_width.max(1));
        let mut canvas = vec![clear; width * usize::from(self.canvas_height.max(1))];
        let canvas_rows = canvas.chunks_exact_mut(width).skip(self.top.into());
        for (canvas_row, row) in canvas_rows.zip(figure.chunks_exact(self.width.max(1).into())) {
            let free = canvas_row.get_mut(self.left.into()..).unwrap_or_default();
            let length = free.len().min(row.len());
            free[..length].copy_from_slice(&row[..length]);
        }
        canvas
    }

    /// The whole canvas on a clear background. It decodes, with [`Key::None`], to the same sprite.
    pub fn to_png(&self) -> Vec<u8> {
        self.to_bitmap().to_png()
    }
}

impl Bitmap {
    /// The figure left when the picture's own clear pixels and those of `key` are taken away.
    ///
    /// Colours are exact up to 255 and quantised beyond. They are listed in the order in which they first appear, so
    /// the same pixels give the same sprite from any format.
    pub fn sprite(&self, key: Key) -> Sprite {
        self.sprite_and_loss(key).0
    }

    /// As [`Bitmap::sprite`], and whether it had to be quantised.
    pub fn sprite_and_loss(&self, key: Key) -> (Sprite, bool) {
        let shown = move |pixel: Rgba| (!is_clear(pixel) && key != Key::Colour(Rgb::of(pixel))).then_some(pixel);
        match &self.pixels {
            Pixels::Indexed { indices, palette } => {
                let mut colours = full_palette(palette).map(shown);
                if let Key::Index(index) = key {
                    colours[usize::from(index)] = None;
                }
                Figure::find(self, indices, |index| colours[usize::from(index)]).sprite()
            }
            Pixels::Rgba(pixels) => Figure::find(self, pixels, shown).sprite(),
        }
    }
}

/// A pixel of either kind of bitmap.
trait Pixel: Copy + Eq {
    /// Its place in a small cache, which saves a hash map look-up for nearly every pixel.
    fn cache_slot(self) -> usize;
}

const CACHE_BITS: u32 = 11;

impl Pixel for u8 {
    fn cache_slot(self) -> usize {
        self.into()
    }
}

impl Pixel for Rgba {
    fn cache_slot(self) -> usize {
        const GOLDEN_RATIO: u32 = 0x9e37_79b1;
        (u32::from_le_bytes(self).wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - CACHE_BITS)) as usize
    }
}

/// The smallest rectangle that holds every pixel to which `colour_of` gives a colour.
struct Figure<'a, P, F> {
    bitmap: &'a Bitmap,
    pixels: &'a [P],
    colour_of: F,
    columns: Range<usize>,
    rows: Range<usize>,
}

impl<'a, P: Pixel, F: Fn(P) -> Option<Rgba>> Figure<'a, P, F> {
    fn find(bitmap: &'a Bitmap, pixels: &'a [P], colour_of: F) -> Self {
        let width = usize::from(bitmap.width.max(1));
        let shows = |pixel: &P| colour_of(*pixel).is_some();
        // Most of a pose is one flat background, and comparing whole stretches with it is many times faster.
        let flat = pixels.first().filter(|corner| !shows(corner)).map_or(Vec::new(), |&corner| vec![corner; width]);
        let is_flat = |stretch: &[P]| flat.starts_with(stretch);
        let first_shown = |stretch: &[P]| stretch.iter().position(shows);

        let all_rows = || pixels.chunks_exact(width);
        let has_figure = |row: &[P]| !is_flat(row) && first_shown(row).is_some();
        let bottom = all_rows().rposition(has_figure).map_or(0, |last| last + 1);
        let rows = all_rows().take(bottom).position(has_figure).unwrap_or(0)..bottom;
        let (mut left, mut right) = (width, 0);
        for row in all_rows().take(rows.end).skip(rows.start) {
            if !is_flat(&row[..left]) {
                left = first_shown(&row[..left]).unwrap_or(left);
            }
            if !is_flat(&row[right..]) {
                right += row[right..].iter().rposition(shows).map_or(0, |last| last + 1);
            }
        }
        Self { bitmap, pixels, colour_of, columns: left.min(right)..right, rows }
    }

    fn rows(&self) -> impl Iterator<Item = &[P]> {
        let rows = self.pixels.chunks_exact(self.bitmap.width.max(1).into());
        rows.skip(self.rows.start).take(self.rows.len()).map(|row| &row[self.columns.clone()])
    }

    fn sprite(&self) -> (Sprite, bool) {
        let exact = self.indexed(|colour| colour);
        let is_quantised = exact.is_none();
        let indexed = exact.or_else(|| self.quantised()).unwrap_or_default();
        let sprite = Sprite {
            canvas_width: self.bitmap.width,
            canvas_height: self.bitmap.height,
            left: self.columns.start as u16,
            top: self.rows.start as u16,
            width: self.columns.len() as u16,
            height: self.rows.len() as u16,
            ..indexed
        };
        (sprite, is_quantised)
    }

    /// The pixels, colours and alphas after `reduce`, or nothing if too many colours are left.
    fn indexed(&self, reduce: impl Fn(Rgb) -> Rgb) -> Option<Sprite> {
        let mut colours = [Rgb::default(); MAX_COLOURS + 1];
        let mut known = FxHashMap::with_capacity_and_hasher(MAX_COLOURS, Default::default());
        let mut is_soft = false;
        let mut index_of = |pixel: P| {
            let Some(shown) = (self.colour_of)(pixel) else { return Some(0) };
            is_soft |= shown[3] < OPAQUE;
            let colour = reduce(Rgb::of(shown));
            let next = known.len() + 1;
            match known.entry(colour.packed()) {
                Entry::Occupied(entry) => Some(*entry.get()),
                Entry::Vacant(entry) => {
                    *colours.get_mut(next)? = colour;
                    Some(*entry.insert(next as u8))
                }
            }
        };
        let mut indices = vec![0; self.columns.len() * self.rows.len()];
        if let Some(&first) = self.rows().next().and_then(<[P]>::first) {
            let mut cache = [(first, index_of(first)?); 1 << CACHE_BITS];
            for (row, indices) in self.rows().zip(indices.chunks_exact_mut(self.columns.len())) {
                for (&pixel, index) in row.iter().zip(indices) {
                    let cached = &mut cache[pixel.cache_slot()];
                    if cached.0 != pixel {
                        *cached = (pixel, index_of(pixel)?);
                    }
                    *index = cached.1;
                }
            }
        }
        let alpha = |&pixel: &P| (self.colour_of)(pixel).map_or(0, |[.., alpha]| alpha);
        let alphas = if is_soft { self.rows().flatten().map(alpha).collect() } else { Vec::new() };
        Some(Sprite { pixels: indices, colours: colours[..=known.len()].to_vec(), alphas, ..Sprite::default() })
    }

    fn quantised(&self) -> Option<Sprite> {
        let mut counts = FxHashMap::<Rgb, Usage>::default();
        for shown in self.rows().flatten().filter_map(|&pixel| (self.colour_of)(pixel)) {
            counts.entry(Rgb::of(shown)).or_default().add(shown[3]);
        }
        let palette = quantise_solid_first(&Vec::from_iter(counts.clone()));
        let nearest = Nearest::new(&palette);
        let reduced: FxHashMap<Rgb, Rgb> =
            counts.into_keys().map(|colour| (colour, palette[nearest.index_of(colour)])).collect();
        self.indexed(|colour| reduced[&colour])
    }
}
