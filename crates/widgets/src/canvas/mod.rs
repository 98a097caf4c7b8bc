//! The 8-bit framebuffer: one byte a pixel and one palette.

mod icon;
mod palette;
mod shapes;
mod sprite;
mod text;

use vscc_media::{Rgb, dither_covers};

pub use icon::{Icon, icons};
use palette::Palette;
pub use palette::{Colour, FIXED_COLOURS};
pub use sprite::{SpriteStyle, Zoom};
pub use text::{Align, TextStyle};

use crate::{Font, Point, Rect, Size, rect};

#[derive(Clone)]
pub struct Canvas {
    size: Size,
    pixels: Vec<u8>,
    /// Always inside the canvas.
    clip: Rect,
    palette: Palette,
    fade: (Rgb, u8),
    font: Font,
    clipped_captions: Vec<String>,
}

impl Canvas {
    pub fn new(font: &Font, size: Size) -> Self {
        let clip = size.rect();
        Self {
            size: clip.size(),
            pixels: vec![0; clip.width as usize * clip.height as usize],
            clip,
            palette: Palette::default(),
            fade: Default::default(),
            font: font.clone(),
            clipped_captions: Vec::new(),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn bounds(&self) -> Rect {
        self.size.rect()
    }

    pub fn font(&self) -> &Font {
        &self.font
    }

    /// Palette indices, top row first.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// Paints a whole new picture. If `paint` asks for more colours than the palette holds, it is run a second time
    /// with a palette that serves them all equally.
    pub fn repaint(&mut self, mut paint: impl FnMut(&mut Self)) {
        for _ in 0..2 {
            self.palette.begin();
            self.fade = Default::default();
            self.clipped_captions.clear();
            self.pixels.fill(Colour::BLACK.0);
            paint(self);
            if self.palette.settle() {
                break;
            }
        }
    }

    /// The palette entry for a colour on show. It is good until the next `repaint`.
    pub fn colour(&mut self, colour: Rgb) -> Colour {
        self.palette.entry(colour)
    }

    /// Blends the whole screen towards a colour, from not at all (0) to entirely (255), for fades and flashes.
    pub fn fade(&mut self, towards: Rgb, amount: u8) {
        self.fade = (towards, amount);
    }

    /// The palette as it is shown, after any fade.
    pub fn palette(&self) -> [Rgb; 256] {
        let (towards, amount) = (self.fade.0, u32::from(self.fade.1));
        let blend = |from: u8, to: u8| ((u32::from(from) * (255 - amount) + u32::from(to) * amount) / 255) as u8;
        let faded = |Rgb(red, green, blue)| Rgb(blend(red, towards.0), blend(green, towards.1), blend(blue, towards.2));
        self.palette.entries().map(faded)
    }

    /// The colour shown at a pixel, if it is on the canvas.
    pub fn shown_at(&self, at: Point) -> Option<Rgb> {
        self.bounds().contains(at).then(|| self.palette()[usize::from(self.pixels[self.index_of(at.x, at.y)])])
    }

    /// Captions that did not fit their place since the last `repaint`.
    pub fn clipped_captions(&self) -> &[String] {
        &self.clipped_captions
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Runs `paint` with drawing confined to `area`, as well as to any outer clip.
    pub fn clipped<R>(&mut self, area: Rect, paint: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.clip;
        self.clip = outer.intersection(area);
        let result = paint(self);
        self.clip = outer;
        result
    }

    pub fn pixel(&mut self, at: Point, colour: Colour) {
        if self.clip.contains(at) {
            let index = self.index_of(at.x, at.y);
            self.pixels[index] = colour.0;
        }
    }

    pub fn clear(&mut self, colour: Colour) {
        self.fill(self.bounds(), colour);
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.for_rows(area, |_, row| row.fill(colour.0));
    }

    /// Fills a share of the pixels in an ordered pattern: none at an opacity of 0, half at 128 and all at 255.
    pub fn dither(&mut self, area: Rect, colour: Colour, opacity: u8) {
        self.for_rows(area, |start, row| {
            let masks: [u8; 16] =
                std::array::from_fn(|step| 255 * u8::from(dither_covers(start.x + step as i32, start.y, opacity)));
            for run in row.chunks_mut(masks.len()) {
                for (pixel, mask) in run.iter_mut().zip(masks) {
                    *pixel = *pixel & !mask | colour.0 & mask;
                }
            }
        });
    }

    /// Casts a shadow: each pixel takes the interface colour nearest to about half its brightness.
    pub fn darken(&mut self, area: Rect) {
        let darker = self.palette.shadows();
        self.for_rows(area, |_, row| row.iter_mut().for_each(|pixel| *pixel = darker[usize::from(*pixel)]));
    }

    /// Calls `paint` with the start and the pixels of each visible row of `area`.
    pub fn for_rows(&mut self, area: Rect, mut paint: impl FnMut(Point, &mut [u8])) {
        let visible = area.intersection(self.clip);
        if visible.is_empty() {
            return;
        }
        for y in visible.y..visible.bottom() {
            let start = self.index_of(visible.x, y);
            paint(Point { x: visible.x, y }, &mut self.pixels[start..start + visible.width as usize]);
        }
    }

    /// One pixel of a glyph or icon, `scale` screen pixels a side.
    fn dot(&mut self, origin: Point, column: i32, row: i32, scale: i32, colour: Colour) {
        let at = origin.offset(column * scale, row * scale);
        if scale == 1 { self.pixel(at, colour) } else { self.fill(rect(at.x, at.y, scale, scale), colour) }
    }

    fn index_of(&self, x: i32, y: i32) -> usize {
        y as usize * self.size.width as usize + x as usize
    }
}
