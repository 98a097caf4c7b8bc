//! Sheets whose cells are drawn: frame lines, or tiles of a second background colour.

use std::ops::Range;

use vscc_media::{Bitmap, CLEAR, Key, Rgb, is_clear};

use super::blobs::{Blob, Blobs, Run};
use crate::{Area, commonest};

const SMALLEST_CELL: i32 = 8;
const THICKEST_LINE: usize = 4;
/// On this many tiles, figures count however small they are.
const MANY_TILES: usize = 16;

/// The lines or tiles to erase, and the cells that they mark.
#[derive(Default)]
pub struct DrawnGrid {
    marks: Vec<(Area, Rgb)>,
    pub cells: Vec<Area>,
}

fn colour_at(bitmap: &Bitmap, x: i32, y: i32) -> Option<Rgb> {
    Some(bitmap.pixel(x as u16, y as u16)).filter(|&pixel| !is_clear(pixel)).map(Rgb::of)
}

impl DrawnGrid {
    pub fn find(bitmap: &Bitmap, key: Key, blobs: &Blobs) -> Option<Self> {
        let mut ruling = Self::default();
        for (number, blob) in blobs.all.iter().enumerate() {
            ruling.add_frame(bitmap, blobs, number, blob);
        }
        if key != Key::None {
            ruling.add_tiles(bitmap, blobs);
        }
        (!ruling.marks.is_empty()).then_some(ruling)
    }

    /// A frame is mostly empty, and has thin lines of one colour that run its whole width and height.
    fn add_frame(&mut self, bitmap: &Bitmap, blobs: &Blobs, number: usize, blob: &Blob) {
        let Blob { area, mass, longest_run } = *blob;
        let is_large = area.width().min(area.height()) > SMALLEST_CELL * 2;
        if !is_large || i32::from(longest_run) * 10 < area.width() * 9 || i64::from(mass) * 5 > area.size() * 3 {
            return;
        }
        let is_longest = |(_, run): &(u16, Run)| run.blob as usize == number && run.end - run.start == longest_run;
        let Some((y, run)) = blobs.within(area).find(is_longest) else { return };
        let longest = run.area(y.into());
        let Some(ink) = commonest(longest.points(1).filter_map(|(x, y)| colour_at(bitmap, x, y))) else { return };
        let is_line = |line: Area| {
            let strays = line.points(1).filter(|&(x, y)| colour_at(bitmap, x, y) != Some(ink));
            strays.skip(line.size() as usize / 6).take(1).count() == 0
        };
        if !is_line(longest) {
            return;
        }
        let row = |span: &Range<i32>| Area { top: span.start, bottom: span.end, ..area };
        let column = |span: &Range<i32>| Area { left: span.start, right: span.end, ..area };
        // A ruled line has few pixels of its colour beside it, unlike a long thin part of a figure.
        let is_bare = |beside: Area| {
            beside.points(1).filter(|&(x, y)| x >= 0 && y >= 0 && colour_at(bitmap, x, y) == Some(ink)).count() as i64
                * 3
                < beside.size()
        };
        let rows = lines(area.top..area.bottom, |y| is_line(row(&(y..y + 1))), |y| is_bare(row(&(y..y + 1))));
        let columns = lines(area.left..area.right, |x| is_line(column(&(x..x + 1))), |x| is_bare(column(&(x..x + 1))));
        if rows.is_empty() || columns.is_empty() || rows.len() + columns.len() < 4 {
            return;
        }
        self.marks.extend(rows.iter().map(row).chain(columns.iter().map(column)).map(|line| (line, ink)));
        for down in spaces(area.top..area.bottom, &rows) {
            let cell = |across: Range<i32>| Area { left: across.start, right: across.end, ..row(&down) };
            self.cells.extend(spaces(area.left..area.right, &columns).map(cell));
        }
    }

    /// A tile is a full rectangle with a figure on it, and its colour at the corners.
    fn add_tiles(&mut self, bitmap: &Bitmap, blobs: &Blobs) {
        let is_full = |blob: &&Blob| i64::from(blob.mass) == blob.area.size();
        let full = blobs.all.iter().filter(is_full).map(|blob| blob.area);
        let full: Vec<Area> = full.filter(|area| area.width().min(area.height()) >= SMALLEST_CELL).collect();
        let corners = |area: Area| [area.left, area.right - 1].map(|x| colour_at(bitmap, x, area.top));
        let Some(background) = commonest(full.iter().flat_map(|&area| corners(area)).flatten()) else { return };
        let tiles: Vec<Area> = full.iter().copied().filter(|&area| corners(area).contains(&Some(background))).collect();
        let total: i64 = tiles.iter().map(|tile| tile.size()).sum();
        let is_paper = |&(x, y): &(i32, i32)| colour_at(bitmap, x, y) == Some(background);
        let bare = tiles.iter().flat_map(|&tile| tile.points(1)).filter(is_paper).count() as i64;
        let sheet = i64::from(bitmap.width) * i64::from(bitmap.height);
        let is_enough = tiles.len() >= MANY_TILES || total * 10 > sheet * if tiles.len() > 1 { 2 } else { 8 };
        let most = if tiles.len() >= MANY_TILES { 100 } else { 97 };
        // Plain blocks with a mark on them are figures, not tiles: what is drawn on a tile has colours of its own.
        let drawn = tiles.iter().flat_map(|&tile| tile.points(1)).filter(|place| !is_paper(place));
        if is_enough && (35..most).contains(&(bare * 100 / total)) && has_variety(bitmap, drawn) {
            // Some rippers shade the part of each tile that the console drew.
            let shades = || tiles.iter().flat_map(|&tile| corners(tile)).flatten().filter(|&it| it != background);
            let is_usual = |shade: &Rgb| shades().filter(|it| it == shade).count() * 4 > tiles.len().max(MANY_TILES);
            let shade = commonest(shades()).filter(is_usual);
            self.marks.extend(shade.into_iter().flat_map(|shade| tiles.iter().map(move |&tile| (tile, shade))));
            let first_tile = self.marks.len();
            self.marks.extend(tiles.iter().map(|&tile| (tile, background)));
            // Some tiles may be set off by another colour.
            let size = commonest(tiles.iter().map(|tile| (tile.width(), tile.height())));
            let marked = full.iter().filter(|area| Some((area.width(), area.height())) == size);
            let marked = marked.filter_map(|&area| Some((area, corners(area)[0].filter(|&it| it != background)?)));
            self.marks.extend(marked.filter(|&(area, colour)| corners(area)[1] == Some(colour)));
            if tiles.len() > 1 {
                self.cells = self.marks[first_tile..].iter().map(|&(tile, _)| tile).collect();
            }
        }
    }

    pub fn erase(&self, bitmap: &Bitmap) -> Bitmap {
        let mut pixels = bitmap.rgba().into_owned();
        for &(area, ink) in &self.marks {
            for (x, y) in area.points(1).filter(|&(x, y)| colour_at(bitmap, x, y) == Some(ink)) {
                pixels[y as usize * usize::from(bitmap.width) + x as usize] = CLEAR;
            }
        }
        Bitmap::from_rgba(bitmap.width, bitmap.height, pixels)
    }
}

fn has_variety(bitmap: &Bitmap, drawn: impl Iterator<Item = (i32, i32)>) -> bool {
    let mut colours = drawn.map(|(x, y)| colour_at(bitmap, x, y));
    colours.next().is_some_and(|first| colours.any(|colour| colour != first))
}

/// The thin stretches of `span` in which `is_line` holds.
fn lines(span: Range<i32>, is_line: impl Fn(i32) -> bool, is_bare: impl Fn(i32) -> bool) -> Vec<Range<i32>> {
    let found: Vec<i32> = span.filter(|&at| is_line(at)).collect();
    let thin = found.chunk_by(|a, b| a + 1 == *b).filter(|line| line.len() <= THICKEST_LINE);
    thin.map(|line| line[0]..line[0] + line.len() as i32)
        .filter(|line| is_bare(line.start - 1) && is_bare(line.end))
        .collect()
}

fn spaces(span: Range<i32>, lines: &[Range<i32>]) -> impl Iterator<Item = Range<i32>> {
    let starts = std::iter::once(span.start).chain(lines.iter().map(|line| line.end));
    let ends = lines.iter().map(|line| line.start).chain([span.end]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|space| space.end - space.start >= SMALLEST_CELL)
}
