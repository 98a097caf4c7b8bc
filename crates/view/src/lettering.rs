//! Display letters for titles and announcements: the bold font enlarged with smooth diagonals, slanted, shaded and
//! outlined.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vscc_media::{Rgb, Sprite};
use vscc_widgets::{
    Align, Canvas, Colour, Face, Font, GLYPH_HEIGHT, LINE_HEIGHT, Rect, Size, SpriteStyle, TextStyle, point, rect,
};

const CAPITAL: i32 = GLYPH_HEIGHT - 1;
/// Rows for each pixel that the letters lean.
const SLANT: i32 = 5;
const MOST_KEPT: usize = 96;
const MOST_SCALE: i32 = 48;

/// The entries of a line's sprite. The shades of its face follow them.
const OUTLINE: u8 = 1;
const SIDE: u8 = 2;
const LIT_EDGE: u8 = 3;
const FACE: u8 = 4;
const SHADES: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    Gold,
    Blood,
    Steel,
    Dim,
}

impl Ink {
    /// The side of a letter, its lit edge, and its face from the top down.
    const fn colours(self) -> [u32; 2 + SHADES as usize] {
        match self {
            Self::Gold => [0x981c30, 0xffffff, 0xfff8c0, 0xffff55, 0xf0c030, 0xff8c28, 0xf87040, 0xf0c030],
            Self::Blood => [0x550000, 0xffb870, 0xff8c28, 0xf87040, 0xff5555, 0xd03830, 0xaa0000, 0xd03830],
            Self::Steel => [0x34446c, 0xffffff, 0xffffff, 0xffffff, 0xd7d7d7, 0x9cacd4, 0x9cacd4, 0xd7d7d7],
            Self::Dim => [0x14183c, 0xd7d7d7, 0x9cacd4, 0x9cacd4, 0x9cacd4, 0x9cacd4, 0x6074a4, 0x6074a4],
        }
    }

    fn palette(self) -> Vec<Rgb> {
        [0, 0x0a0c20].into_iter().chain(self.colours()).map(Rgb::hex).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Lettering {
    pub ink: Ink,
    /// The most screen pixels to one of the font's. Text that would not fit is made smaller, and then cut short.
    pub scale: i32,
    pub align: Align,
    /// How far a gleam has crossed the letters, in percent.
    pub gleam: Option<i32>,
}

impl Lettering {
    pub const fn new(ink: Ink, scale: i32) -> Self {
        Self { ink, scale, align: Align::Centre, gleam: None }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// One line of capitals, midway down `area`.
    pub fn paint(self, canvas: &mut Canvas, text: &str, area: Rect) {
        let (text, font) = (text.to_uppercase(), canvas.font().clone());
        let scale = self.scale.min(area.width / (font.width(&text, Face::Bold) + 1)).clamp(1, MOST_SCALE);
        let text = font.shortened(&text, Face::Bold, area.width / scale);
        let (sprite, width) = (line(&font, &text, scale), (font.width(&text, Face::Bold) - 1) * scale);
        let left = match self.align {
            Align::Left => area.x,
            Align::Centre => area.centre().x - width / 2,
            Align::Right => area.right() - width,
        };
        let at = point(left - margin(scale), area.centre().y - CAPITAL * scale / 2 - scale - margin(scale));
        let mut colours = self.ink.palette();
        let place = canvas.sprite(&sprite, at, SpriteStyle { colours: Some(&colours), ..SpriteStyle::default() });
        let Some(gleam) = self.gleam.filter(|gleam| (0..=100).contains(gleam)) else { return };
        colours[LIT_EDGE.into()..].fill(Rgb::hex(0xffffff));
        for y in (0..place.height).step_by(2) {
            let x = place.x + (place.width + place.height) * gleam / 100 - y;
            canvas.clipped(rect(x, place.y + y, 3 * scale, 2), |canvas| {
                canvas.sprite(&sprite, at, SpriteStyle { colours: Some(&colours), ..SpriteStyle::default() })
            });
        }
    }

    /// On as many lines as lets it be largest, in the middle of `area`.
    pub fn paint_wrapped(self, canvas: &mut Canvas, text: &str, area: Rect) {
        let (text, font) = (text.to_uppercase(), canvas.font().clone());
        let lines_at = |scale: i32| font.wrap(&text, Face::Bold, area.width / scale - 1);
        let splits_words = |lines: &[&str]| {
            let words = |text: &str| text.split_whitespace().count();
            text.is_ascii() && lines.iter().map(|line| words(line)).sum::<usize>() > words(&text)
        };
        let fits = |scale: &i32| {
            let lines = lines_at(*scale);
            lines.len() as i32 * LINE_HEIGHT * scale <= area.height && !splits_words(&lines)
        };
        let scale = (1..=self.scale).rev().find(fits).unwrap_or(1);
        let mut lines = lines_at(scale);
        lines.truncate((area.height / (LINE_HEIGHT * scale)).max(1) as usize);
        let mut rows = area.centred(area.width, lines.len() as i32 * LINE_HEIGHT * scale);
        for line in lines {
            Self { scale, ..self }.paint(canvas, line.trim(), rows.cut_top(LINE_HEIGHT * scale));
        }
    }
}

/// Round a line, for its lean, its outline and its side.
fn margin(scale: i32) -> i32 {
    3 * scale
}

fn line(font: &Font, text: &str, scale: i32) -> Rc<Sprite> {
    thread_local! {
        static KEPT: RefCell<FxHashMap<(String, i32), Rc<Sprite>>> = RefCell::default();
    }
    KEPT.with_borrow_mut(|kept| {
        if kept.len() > MOST_KEPT {
            kept.clear();
        }
        kept.entry((text.to_owned(), scale)).or_insert_with(|| Rc::new(carved(font, text, scale))).clone()
    })
}

struct Mask {
    size: Size,
    is_set: Vec<bool>,
}

impl Mask {
    fn new(size: Size, is_set: impl Fn(i32, i32) -> bool) -> Self {
        Self { size, is_set: places(size).map(|(x, y)| is_set(x, y)).collect() }
    }

    fn at(&self, x: i32, y: i32) -> bool {
        self.size.rect().contains(point(x, y)) && self.is_set[(y * self.size.width + x) as usize]
    }

    /// A pixel of the mask at `scale` times its size. Each step of a diagonal has its corners cut or filled.
    fn smoothly_at(&self, x: i32, y: i32, scale: i32) -> bool {
        let [(column, across), (row, down)] =
            [x, y].map(|at| (at.div_euclid(scale), 2 * at.rem_euclid(scale) + 1 - scale));
        let (right, below) = (across.signum(), down.signum());
        let beside = self.at(column + right, row);
        let is_step = beside == self.at(column, row + below)
            && beside != self.at(column - right, row)
            && beside != self.at(column, row - below);
        if is_step && across.abs() + down.abs() >= scale { beside } else { self.at(column, row) }
    }
}

fn places(size: Size) -> impl Iterator<Item = (i32, i32)> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| (x, y)))
}

fn carved(font: &Font, text: &str, scale: i32) -> Sprite {
    let mut small = Canvas::new(font, Size::new(font.width(text, Face::Bold).max(1), LINE_HEIGHT));
    small.text(text, point(0, 1), TextStyle::bold(Colour::WHITE));
    let glyphs = Mask { size: small.size(), is_set: small.pixels().iter().map(|&pixel| pixel != 0).collect() };

    let margin = margin(scale);
    let size = Size::new(glyphs.size.width * scale + 2 * margin, LINE_HEIGHT * scale + 2 * margin);
    let lean = |y: i32| if scale > 1 { (size.height / 2 - y).div_euclid(SLANT) } else { 0 };
    let face = Mask::new(size, |x, y| glyphs.smoothly_at(x - margin - lean(y), y - margin, scale));
    let (depth, edge) = (scale * 3 / 4, (scale + 3) / 4);
    let solid = Mask::new(size, |x, y| (0..=depth).any(|back| face.at(x - back / 2, y - back)));
    let widened = Mask::new(size, |x, y| (-edge..=edge).any(|step| solid.at(x + step, y)));
    let entry = |(x, y): (i32, i32)| match face.at(x, y) {
        true if scale > 2 && !face.at(x, y - edge) => LIT_EDGE,
        true => {
            // Every other pixel takes its shade from a little lower, which blends the bands.
            let down = y - margin - scale + (x + y) % 2 * (scale / 3);
            FACE + (down * SHADES / (CAPITAL * scale)).clamp(0, SHADES - 1) as u8
        }
        false if solid.at(x, y) => SIDE,
        false => OUTLINE * u8::from((-edge..=edge).any(|step| widened.at(x, y + step))),
    };
    let (width, height, pixels) = (size.width as u16, size.height as u16, places(size).map(entry).collect());
    let colours = Ink::Gold.palette();
    Sprite { canvas_width: width, canvas_height: height, width, height, pixels, colours, ..Sprite::default() }
}
