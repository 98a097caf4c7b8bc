//! The picture being painted: its file's own pixels and palette, seen through the slot's background key.

use std::collections::BTreeMap;

use vscc_media::{Bitmap, CLEAR, Key, OPAQUE, Pixels, Rgb, Rgba, faded, is_clear};
use vscc_widgets::{Point, Rect, point, rect};

/// What a tool paints with. Every kind of background pixel reads as [`CLEAR`].
pub type Ink = Rgba;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub bitmap: Bitmap,
    pub key: Key,
    /// The point between the feet, from the top-left corner.
    pub origin: Point,
}

/// Pixels lifted from an image, and where they lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    pub inks: Bitmap,
    pub at: Point,
}

impl Clip {
    pub fn area(&self) -> Rect {
        rect(self.at.x, self.at.y, self.inks.width.into(), self.inks.height.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    LeftRight,
    TopBottom,
}

impl Flip {
    pub fn of(self, bitmap: Bitmap) -> Bitmap {
        match self {
            Self::LeftRight => bitmap.mirrored(),
            Self::TopBottom => bitmap.upside_down(),
        }
    }
}

/// Every pixel of an area, row by row.
fn points(area: Rect) -> impl Iterator<Item = Point> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| point(x, y)))
}

/// A half-clear ink laid over another.
fn over(top: Ink, under: Ink) -> Ink {
    let (own, through) = (u32::from(top[3]), u32::from(faded(under[3], OPAQUE - top[3])));
    let mixed = |at: usize| ((u32::from(top[at]) * own + u32::from(under[at]) * through) / (own + through)) as u8;
    [mixed(0), mixed(1), mixed(2), (own + through) as u8]
}

impl Image {
    pub fn bounds(&self) -> Rect {
        rect(0, 0, self.bitmap.width.into(), self.bitmap.height.into())
    }

    /// Clear outside the picture.
    pub fn ink_at(&self, at: Point) -> Ink {
        if !self.bounds().contains(at) {
            return CLEAR;
        }
        let pixel = self.bitmap.pixel(at.x as u16, at.y as u16);
        let is_keyed = match (self.key, &self.bitmap.pixels) {
            (Key::Index(key), Pixels::Indexed { indices, .. }) => indices[self.offset(at)] == key,
            (key, _) => key == Key::Colour(Rgb::of(pixel)),
        };
        if is_keyed || is_clear(pixel) { CLEAR } else { pixel }
    }

    /// As much of an area as is on the picture, and where that starts. It has only every `step`th row and column, so
    /// that a reduced view of a huge picture costs no more than its own size.
    pub fn part(&self, area: Rect, step: i32) -> (Bitmap, Point) {
        let area = area.intersection(self.bounds());
        let [left, top, width, height] = [area.x, area.y, area.width, area.height].map(|length| length.max(0) as u16);
        if step == 1 {
            return (self.bitmap.cropped(left, top, width, height), area.origin());
        }
        let (columns, rows) =
            ((area.x..area.right()).step_by(step as usize), (area.y..area.bottom()).step_by(step as usize));
        let (width, height) = (columns.len() as u16, rows.len() as u16);
        let offsets = rows.flat_map(|y| columns.clone().map(move |x| self.offset(point(x, y))));
        let pixels = match &self.bitmap.pixels {
            Pixels::Indexed { indices, palette } => {
                Pixels::Indexed { indices: offsets.map(|at| indices[at]).collect(), palette: palette.clone() }
            }
            Pixels::Rgba(pixels) => Pixels::Rgba(offsets.map(|at| pixels[at]).collect()),
        };
        (Bitmap { width, height, pixels }, area.origin())
    }

    pub fn paint(&mut self, areas: &[Rect], ink: Ink) {
        let bounds = self.bounds();
        let inside = || areas.iter().map(|area| area.intersection(bounds)).filter(|area| !area.is_empty());
        // Painting nothing new must not add to the palette, or dirty a file whose background is uneven.
        if inside().flat_map(points).all(|at| self.ink_at(at) == ink) {
            return;
        }
        let index = self.index_for(ink);
        let pixel = self.pixel_for(ink);
        for area in inside() {
            for y in area.y..area.bottom() {
                let start = self.offset(point(area.x, y));
                let row = start..start + area.width as usize;
                match &mut self.bitmap.pixels {
                    Pixels::Indexed { indices, .. } => indices[row].fill(index),
                    Pixels::Rgba(pixels) => pixels[row].fill(pixel),
                }
            }
        }
    }

    /// Paints the pixels of one colour that are joined to `start` by their sides.
    pub fn flood(&mut self, start: Point, ink: Ink) {
        let (bounds, old) = (self.bounds(), self.ink_at(start));
        let mut reached = vec![false; bounds.width as usize * bounds.height as usize];
        let (mut spans, mut pending) = (Vec::new(), vec![start]);
        while let Some(seed) = pending.pop() {
            let is_open =
                |reached: &[bool], at| bounds.contains(at) && !reached[self.offset(at)] && self.ink_at(at) == old;
            if !is_open(&reached, seed) {
                continue;
            }
            let reach = |step: i32| (1..).take_while(|n| is_open(&reached, seed.offset(n * step, 0))).count() as i32;
            let span = Rect::from_edges(seed.x - reach(-1), seed.y, seed.x + reach(1) + 1, seed.y + 1);
            reached[self.offset(span.origin())..][..span.width as usize].fill(true);
            for beside in [span.offset(0, -1), span.offset(0, 1)] {
                let starts_a_run = |at: &Point| at.x == span.x || !is_open(&reached, at.offset(-1, 0));
                pending.extend(points(beside).filter(|&at| is_open(&reached, at)).filter(starts_a_run));
            }
            spans.push(span);
        }
        self.paint(&spans, ink);
    }

    /// Paints every pixel of `old`'s colour, and leaves each as opaque as it was. Says whether there were any.
    pub fn replace(&mut self, old: Ink, new: Ink) -> bool {
        let is_old = |ink: Ink| is_clear(ink) == is_clear(old) && Rgb::of(ink) == Rgb::of(old);
        let mut by_alpha = BTreeMap::<u8, Vec<Rect>>::new();
        for (at, ink) in points(self.bounds()).map(|at| (at, self.ink_at(at))).filter(|&(_, ink)| is_old(ink)) {
            let runs = by_alpha.entry(ink[3]).or_default();
            match runs.last_mut() {
                Some(run) if point(run.right(), run.y) == at => run.width += 1,
                _ => runs.push(rect(at.x, at.y, 1, 1)),
            }
        }
        for (&alpha, runs) in &by_alpha {
            self.paint(runs, if is_clear(old) || is_clear(new) { new } else { Rgb::of(new).with_alpha(alpha) });
        }
        !by_alpha.is_empty()
    }

    /// `area` is to lie inside the picture.
    pub fn copy(&self, area: Rect) -> Clip {
        let inks = points(area).map(|at| self.ink_at(at)).collect();
        Clip { inks: Bitmap::from_rgba(area.width as u16, area.height as u16, inks), at: area.origin() }
    }

    /// Lays a clip down. Its background and its half-clear pixels let the picture show through.
    pub fn stamp(&mut self, clip: &Clip) {
        let inks = clip.inks.rgba();
        for (row, y) in inks.chunks(clip.inks.width.max(1).into()).zip(clip.at.y..) {
            let mut x = clip.at.x;
            for run in row.chunk_by(PartialEq::eq) {
                let area = rect(x, y, run.len() as i32, 1);
                match run[0] {
                    CLEAR => {}
                    ink @ [.., OPAQUE] => self.paint(&[area], ink),
                    ink => points(area).for_each(|at| self.paint(&[rect(at.x, y, 1, 1)], over(ink, self.ink_at(at)))),
                }
                x += run.len() as i32;
            }
        }
    }

    /// The origin stays between the same feet.
    pub fn flip(&mut self, flip: Flip) {
        self.bitmap = flip.of(self.bitmap.clone());
        if flip == Flip::LeftRight {
            self.origin.x = self.bounds().width - self.origin.x;
        }
    }

    /// Makes `area`, which may reach outside the picture, the whole of it. The figure keeps its origin.
    pub fn reframe(&mut self, area: Rect) {
        fn moved<P: Copy>(old: &[P], bounds: Rect, area: Rect, background: P) -> Vec<P> {
            let pixel =
                |at: Point| if bounds.contains(at) { old[(at.y * bounds.width + at.x) as usize] } else { background };
            points(area).map(pixel).collect()
        }
        let bounds = self.bounds();
        let index = if bounds.encloses(area) { 0 } else { self.index_for(CLEAR) };
        let pixels = match &self.bitmap.pixels {
            Pixels::Indexed { indices, palette } => {
                Pixels::Indexed { indices: moved(indices, bounds, area, index), palette: palette.clone() }
            }
            Pixels::Rgba(pixels) => Pixels::Rgba(moved(pixels, bounds, area, self.pixel_for(CLEAR))),
        };
        self.bitmap = Bitmap { width: area.width as u16, height: area.height as u16, pixels };
        self.origin = self.origin - area.origin();
    }

    fn offset(&self, at: Point) -> usize {
        at.y as usize * usize::from(self.bitmap.width) + at.x as usize
    }

    /// Erasing lays down the key colour, so that a file without transparency stays one.
    pub fn pixel_for(&self, ink: Ink) -> Rgba {
        match self.key {
            Key::Colour(key) if is_clear(ink) => key.opaque(),
            _ => ink,
        }
    }

    /// The palette entry for an ink: one that it has, or else a new one, or else the last that no pixel uses.
    /// If all 256 are in use, the picture becomes true colour.
    fn index_for(&mut self, ink: Ink) -> u8 {
        let (key, wanted) = (self.key, self.pixel_for(ink));
        let Pixels::Indexed { indices, palette } = &mut self.bitmap.pixels else { return 0 };
        if let (Key::Index(background), true) = (key, is_clear(ink)) {
            palette.resize(palette.len().max(usize::from(background) + 1), Rgb::default().opaque());
            return background;
        }
        let is_free = |index: &u8| key != Key::Index(*index);
        let fits = |index: &u8| {
            palette.get(usize::from(*index)).is_some_and(|&it| it == wanted || (it[3], wanted[3]) == (0, 0))
        };
        if let Some(index) = (0..=u8::MAX).filter(is_free).find(fits) {
            return index;
        }
        if let Some(index) = u8::try_from(palette.len()).ok().filter(is_free) {
            palette.push(wanted);
            return index;
        }
        let mut is_used = [false; 256];
        indices.iter().for_each(|&index| is_used[usize::from(index)] = true);
        if let Some(index) = (0..=u8::MAX).filter(is_free).rfind(|&index| !is_used[usize::from(index)]) {
            palette.resize(256, Rgb::default().opaque());
            palette[usize::from(index)] = wanted;
            return index;
        }
        if let Key::Index(background) = key {
            palette[usize::from(background)] = CLEAR;
            self.key = Key::None;
        }
        self.bitmap.pixels = Pixels::Rgba(self.bitmap.rgba().into_owned());
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK: Ink = Rgb(0, 0, 0).opaque();
    const RED: Ink = Rgb(200, 0, 0).opaque();
    const BLUE: Ink = Rgb(0, 0, 200).opaque();

    /// Index 0 is the background, and black like index 2.
    fn image(rows: &[&str]) -> Image {
        let indices = rows.concat().bytes().map(|digit| digit - b'0').collect();
        let bitmap = Bitmap::from_indices(rows[0].len() as u16, rows.len() as u16, indices, vec![BLACK, RED, BLACK]);
        Image { bitmap, key: Key::Index(0), origin: point(1, 2) }
    }

    fn digits(image: &Image) -> Vec<String> {
        let Pixels::Indexed { indices, .. } = &image.bitmap.pixels else { panic!("no longer indexed") };
        indices.chunks(image.bitmap.width.into()).map(|row| row.iter().map(u8::to_string).collect()).collect()
    }

    #[test]
    fn painting_keeps_the_palette_in_order_and_never_mistakes_ink_for_background() {
        let mut image = image(&["1111"]);
        for (x, ink) in [(0, BLACK), (1, CLEAR), (2, BLUE), (9, [9; 4])] {
            image.paint(&[rect(x, 0, 1, 1)], ink);
        }
        assert_eq!(
            (digits(&image), image.bitmap.palette()),
            (vec!["2031".into()], Some(&[BLACK, RED, BLACK, BLUE][..]))
        );
    }

    #[test]
    fn a_full_palette_gives_up_an_unused_entry_and_then_becomes_true_colour() {
        let greys: Vec<Ink> = (0..=255).map(|level| Rgb(level, level, level).opaque()).collect();
        let indices = (0..=255).map(|index| if index == 7 { 8 } else { index }).chain([8]).collect();
        let mut image = Image { bitmap: Bitmap::from_indices(257, 1, indices, greys), ..image(&["0"]) };
        image.paint(&[rect(7, 0, 1, 1)], RED);
        assert_eq!(image.bitmap.palette().map(|palette| palette[7]), Some(RED));
        image.paint(&[rect(256, 0, 1, 1)], BLUE);
        assert_eq!([0, 7, 9, 256].map(|x| image.ink_at(point(x, 0))), [CLEAR, RED, [9, 9, 9, 255], BLUE]);
    }

    #[test]
    fn half_clear_pixels_stay_so_when_they_are_recoloured_and_moved() {
        let inks = vec![[200, 0, 0, 51], RED, CLEAR, BLACK];
        let mut image = Image { bitmap: Bitmap::from_rgba(4, 1, inks), key: Key::None, origin: point(0, 0) };
        image.replace(RED, BLUE);
        let clip = image.copy(rect(0, 0, 1, 1));
        [2, 3].into_iter().for_each(|x| image.stamp(&Clip { at: point(x, 0), ..clip.clone() }));
        assert_eq!(*image.bitmap.rgba(), [[0, 0, 200, 51], BLUE, [0, 0, 200, 51], [0, 0, 40, 255]]);
    }

    #[test]
    fn a_fill_turns_corners_and_stops_at_a_diagonal() {
        let mut image = image(&["01000", "01010", "00011", "11110"]);
        image.flood(point(0, 0), BLACK);
        assert_eq!(digits(&image), ["21222", "21212", "22211", "11110"]);
    }

    #[test]
    fn a_new_canvas_size_keeps_the_figure_on_its_origin() {
        let mut image = image(&["12", "21"]);
        image.reframe(rect(-2, 1, 4, 2));
        assert_eq!((digits(&image), image.origin), (vec!["0021".into(), "0000".into()], point(3, 1)));
    }
}
