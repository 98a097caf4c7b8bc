//! Cutting a picture into poses.

mod blobs;
mod figures;
mod grid;
mod necks;
mod noise;
mod panels;
mod ruling;
mod scraps;

use std::fmt;
use std::str::FromStr;

use rayon::prelude::*;
use vscc_media::{Bitmap, HALF_OPAQUE, Key, MAX_SIDE, Rgb, Rgba};

use crate::boxes::ColourHistogram;
use crate::{Area, Pose, commonest, median};
use blobs::{Blob, Blobs};
pub use figures::in_rows;
use figures::{Figures, Owner};
use grid::{Division, Profile};
pub use noise::without_noisy_background;
use panels::Panels;
use ruling::DrawnGrid;
use scraps::Usual;

/// Bonuses for a cell pitch that gives square cells, matches the folder's other strips, or is in the file's name.
const SQUARE: f32 = 0.12;
const USUAL: f32 = 0.4;
const NAMED: f32 = 2.0;
/// Cells that are longer than this many times their width are slices of a figure.
const THINNEST_CELL: i32 = 8;
/// A picture with more figures than this in each square is a sheet, and not a strip of squares.
const MOST_SHAPES_IN_A_CELL: i32 = 4;
/// An area in pixels. On a smaller picture, an opaque border is taken to be part of the figure.
const SMALLEST_SHEET: usize = 200 * 200;

/// In pixels, and never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSize {
    width: u16,
    height: u16,
}

impl CellSize {
    pub fn new(width: u16, height: u16) -> Option<Self> {
        [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)).then_some(Self { width, height })
    }

    pub fn width(self) -> u16 {
        self.width
    }

    pub fn height(self) -> u16 {
        self.height
    }
}

impl fmt::Display for CellSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("\"{0}\" is not a cell size; write the width and height in pixels, as in 96x64")]
pub struct BadCellSize(String);

impl FromStr for CellSize {
    type Err = BadCellSize;

    fn from_str(text: &str) -> Result<Self, BadCellSize> {
        let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
        sides.and_then(|(width, height)| Self::new(width, height)).ok_or_else(|| BadCellSize(text.to_owned()))
    }
}

/// How a picture was cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The size includes any gap between cells.
    Grid(CellSize),
    /// Its cells are drawn on it.
    Ruled,
    /// By connected pixels.
    Loose,
}

/// What is known of a picture's cells before looking at it.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// The size that the user typed.
    pub stated: Option<CellSize>,
    pub named_size: Option<CellSize>,
    pub named_count: Option<u16>,
    /// The commonest size among the other strips in the folder.
    pub usual: Option<CellSize>,
}

/// A pose and the part of the sheet that is its canvas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cut {
    pub area: Area,
    pub pose: Pose,
}

pub struct Cuts {
    pub layout: Layout,
    pub rows: Vec<Vec<Cut>>,
    /// Shapes that are in no pose: captions, logos and specks.
    pub left_out: usize,
}

/// A picture with its shapes and figures found, ready to cut.
pub struct Analysis {
    bitmap: Bitmap,
    pub key: Key,
    blobs: Blobs,
    drawn_cells: Vec<Area>,
    /// Lines that part one move from the next in a row.
    dividers: Vec<Area>,
    found: Option<(Figures, [Profile; 2])>,
}

impl Analysis {
    /// A sheet with a few transparent patches may still have a flat background, which is keyed unless `is_stated`.
    pub fn of(mut bitmap: Bitmap, mut key: Key, is_stated: bool) -> Self {
        if let Some(background) = (key == Key::None && !is_stated).then(|| backdrop(&bitmap)).flatten() {
            key = Key::Colour(background);
        }
        let mut blobs = Blobs::of(&bitmap, key);
        let mut drawn_cells = Vec::new();
        if let Some(ruling) = DrawnGrid::find(&bitmap, key, &blobs) {
            bitmap = ruling.erase(&bitmap);
            let key = if let Key::Index(_) = key { bitmap.guess_key() } else { key };
            (blobs, drawn_cells) = (Blobs::of(&bitmap, key), ruling.cells);
        }
        let mut figures = Figures::among(&blobs.all);
        if !figures.as_ref().is_some_and(|figures| hold_one_each(&drawn_cells, figures)) {
            drawn_cells.clear();
        }
        let mut dividers = Vec::new();
        let may_have_panels = drawn_cells.is_empty() && is_sheet_sized(&bitmap) && !(is_stated && key == Key::None);
        if let Some(panels) = may_have_panels.then(|| Panels::find(&bitmap, key, &blobs)).flatten() {
            Panels { bitmap, blobs, dividers } = panels;
            figures = Figures::among(&blobs.all);
        }
        let touching = figures.as_ref().filter(|_| drawn_cells.is_empty());
        if let Some(parted) = touching.and_then(|figures| necks::parted(&bitmap, &blobs, figures)) {
            (figures, blobs) = (Figures::among(&parted.all), parted);
        }
        // A line between every two poses parts cells, and not moves.
        if figures.as_ref().is_some_and(|figures| dividers.len() * 3 > figures.all.len() * 2) {
            dividers.clear();
        }
        let found = figures.map(|mut figures| {
            let colours = blobs.colours(&bitmap);
            figures.drop_stray_letters(&blobs.all, &colours);
            figures.join_halves(&blobs.all, &colours);
            let profiles = Profile::both(bitmap.width, &blobs, &figures);
            (figures, profiles)
        });
        Self { bitmap, key, blobs, drawn_cells, dividers, found }
    }

    pub fn size(&self) -> (u16, u16) {
        (self.bitmap.width, self.bitmap.height)
    }

    fn divisions(&self, hints: Hints) -> Option<[Division; 2]> {
        let (figures, [across, down]) = self.found.as_ref()?;
        let sides = |size: CellSize| [size.width, size.height].map(i32::from);
        if let Some([width, height]) = hints.stated.map(sides) {
            return Some([across.with_cell(width), down.with_cell(height)]);
        }
        if self.dividers.len() > 2 {
            return None;
        }
        let favoured = |axis: usize, profile: &Profile, other_pitch: i32| {
            let counted = hints.named_count.filter(|_| profile.length >= other_pitch);
            let named = hints.named_size.map(|size| sides(size)[axis]).filter(|&side| side < profile.length);
            let named = named.or(counted.map(|count| profile.length / i32::from(count.max(1))));
            let usual = hints.usual.map(|size| (sides(size)[axis], USUAL));
            [Some((other_pitch, SQUARE)), usual, named.map(|pitch| (pitch, NAMED))]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
        };
        let by_figures = || {
            let rows = down.divide(&favoured(1, down, across.length))?;
            let columns = across.divide(&favoured(0, across, rows.pitch))?;
            (columns.pitch.max(rows.pitch) <= columns.pitch.min(rows.pitch) * THINNEST_CELL).then_some([columns, rows])
        };
        // A smear or a weapon that is drawn apart looks like a second figure in the cell, so exact fits are trusted.
        let strip = |[width, height]: [i32; 2]| {
            let is_strip = height == down.length && width < across.length;
            Some([across.tiled(width).filter(|_| is_strip)?, down.tiled(height)?])
        };
        let named = hints.named_count.map(|count| [across.length / i32::from(count.max(1)), down.length]);
        let expected = hints.named_size.map(sides).or(named).or(hints.usual.map(sides));
        let may_be_squares = figures.all.len() as i32 <= across.length / down.length * MOST_SHAPES_IN_A_CELL;
        expected.and_then(strip).or_else(by_figures).or_else(|| strip([down.length; 2]).filter(|_| may_be_squares))
    }

    /// The cell size, if it is a strip or a grid.
    pub fn cell(&self, hints: Hints) -> Option<CellSize> {
        let [across, down] = self.divisions(hints).filter(|_| self.drawn_cells.is_empty())?;
        CellSize::new(across.pitch as u16, down.pitch as u16).filter(|cell| (cell.width, cell.height) != self.size())
    }

    /// Whether it shows a single figure, and not several that touch.
    pub fn is_one_figure(&self, hints: Hints) -> bool {
        self.found.as_ref().is_none_or(|(figures, _)| figures.all.len() == 1 && self.cell(hints).is_none())
    }

    pub fn whole(&self) -> Pose {
        let area = Area::sized(0, 0, self.bitmap.width.into(), self.bitmap.height.into());
        self.cut_out(area, true, |_| true).pose
    }

    /// Cuts it into poses, or gives `None` if it is a single pose.
    pub fn cut(&self, hints: Hints) -> Option<Cuts> {
        let (figures, [across, down]) = self.found.as_ref()?;
        if hints.stated.is_none() && hints.usual.is_some_and(|usual| (usual.width, usual.height) == self.size()) {
            return None;
        }
        let cuts = match (self.divisions(hints), self.cell(hints)) {
            _ if !self.drawn_cells.is_empty() => {
                let mut cuts = self.by_cells(Layout::Ruled, in_rows(self.drawn_cells.clone(), |&cell| cell), |_| true);
                let is_outside = |blob: &&Blob| self.drawn_cells.iter().all(|cell| cell.gap(blob.area) > 0);
                cuts.left_out = self.blobs.all.iter().filter(is_outside).count();
                return Some(cuts);
            }
            (Some([columns, rows]), Some(cell)) => {
                let cell_at = |left, top| Area::sized(left, top, columns.pitch, rows.pitch);
                let row_at = |top| columns.starts(across.length).map(|left| cell_at(left, top)).collect();
                let cells = rows.starts(down.length).map(row_at).collect();
                self.by_cells(Layout::Grid(cell), cells, |blob| figures.owners[blob] != Owner::Caption)
            }
            (Some(_), None) => return None,
            (None, _) => self.by_figures(figures),
        };
        let is_hinted = hints.stated.is_some() || hints.named_count.is_some() || hints.named_size.is_some();
        let is_usual = hints.usual.is_some_and(|usual| cuts.layout == Layout::Grid(usual));
        (is_hinted || is_usual || are_several(&cuts)).then_some(cuts)
    }

    fn cut_out(&self, area: Area, framed: bool, keeps: impl Fn(usize) -> bool) -> Cut {
        let (part, at) = self.blobs.extract(&self.bitmap, area, keeps).unwrap_or((Bitmap::clear(1, 1), area));
        let place = (at.left - area.left, at.top - area.top);
        Cut { area, pose: Pose::on_canvas(&part, Key::None, place, (area.width(), area.height()), framed) }
    }

    fn by_cells(&self, layout: Layout, cells: Vec<Vec<Area>>, keeps: impl Fn(usize) -> bool + Sync) -> Cuts {
        let cut_row = |row: Vec<Area>| -> Vec<Cut> {
            let filled =
                row.into_iter().filter(|&cell| self.blobs.within(cell).any(|(_, run)| keeps(run.blob as usize)));
            filled.map(|cell| self.cut_out(cell, true, &keeps)).collect()
        };
        let mut rows: Vec<Vec<Cut>> = cells.into_par_iter().map(cut_row).filter(|row| !row.is_empty()).collect();
        let (usual, is_sheet) = (Usual::among(rows.iter().flatten().map(|cut| &cut.pose)), rows.len() > 2);
        for row in &mut rows {
            // At either end of a row, something flat is the fighter rising from a puddle or melting into one.
            let is_whole = |cut: &Cut| !usual.is_shadow(&cut.pose);
            let between = row.iter().position(is_whole).unwrap_or(0)..row.iter().rposition(is_whole).unwrap_or(0);
            let mut inner = (0..).map(|at| between.contains(&at));
            row.retain(|cut| (inner.next() == Some(false) || is_whole(cut)) && !usual.is_block(&cut.pose));
        }
        // One pose in a single colour is a flash, but a whole row of them is shadows or masks.
        rows.retain(|row| !row.iter().all(|cut| is_sheet && usual.is_plain(&cut.pose)));
        if are_off_the_floor(&rows) {
            rows.iter_mut().flatten().for_each(|cut| cut.pose.framed = false);
        }
        Cuts { layout, rows, left_out: (0..self.blobs.all.len()).filter(|&blob| !keeps(blob)).count() }
    }

    fn by_figures(&self, figures: &Figures) -> Cuts {
        let mut areas: Vec<Area> = figures.all.iter().map(|figure| figure.area).collect();
        for (owner, extent) in figures.owners.iter().zip(self.blobs.extents()) {
            if let &Owner::Figure(number) = owner {
                areas[number as usize] = areas[number as usize].union(extent);
            }
        }
        let cut_figure = |(number, figure): (usize, &figures::Figure)| {
            (
                figure.core,
                self.cut_out(areas[number], false, |blob| figures.owners[blob] == Owner::Figure(number as u32)),
            )
        };
        let mut cuts: Vec<(Area, Cut)> = figures.all.par_iter().enumerate().map(cut_figure).collect();
        let usual = Usual::among(cuts.iter().map(|(_, cut)| &cut.pose));
        // What is far taller than the poses is a logo or a portrait.
        let tallest = figures.typical.area.height().max(figures.typical.area.width()) * 5 / 2;
        cuts.retain(|(core, cut)| !usual.is_scrap(&cut.pose) && core.height() <= tallest);
        let strays = figures.owners.iter().filter(|part| !matches!(part, Owner::Figure(_))).count();
        let left_out = strays + figures.all.len() - cuts.len();
        Cuts { layout: Layout::Loose, rows: in_groups(in_rows(cuts, |(core, _)| *core), &self.dividers), left_out }
    }
}

fn is_sheet_sized(bitmap: &Bitmap) -> bool {
    usize::from(bitmap.width) * usize::from(bitmap.height) > SMALLEST_SHEET
}

fn border(bitmap: &Bitmap) -> impl Iterator<Item = Rgba> + Clone {
    let (width, height) = (bitmap.width, bitmap.height);
    let across = (0..width).flat_map(move |x| [(x, 0), (x, height - 1)]);
    across.chain((0..height).flat_map(move |y| [(0, y), (width - 1, y)])).map(|(x, y)| bitmap.pixel(x, y))
}

/// Whether drawn boxes are cells, and not panels round whole moves or a frame round the credits.
fn hold_one_each(cells: &[Area], figures: &Figures) -> bool {
    let whole = figures.all.iter().filter(|figure| figure.mass >= figures.typical.mass / 2);
    let homes: Vec<usize> =
        whole.clone().filter_map(|figure| cells.iter().position(|cell| cell.overlap(figure.core).size() > 0)).collect();
    homes.len() * 2 > whole.count() && homes.len() * 2 <= rustc_hash::FxHashSet::from_iter(&homes).len() * 3
}

/// Whether poses of different heights hang from the top of their cells, or are centred in them.
fn are_off_the_floor(rows: &[Vec<Cut>]) -> bool {
    let figures: Vec<Area> = rows.iter().flatten().map(|cut| cut.pose.figure()).collect();
    let strays = |edge: fn(Area) -> i32| {
        let usual = commonest(figures.iter().map(|&figure| edge(figure))).unwrap_or(0);
        figures.iter().filter(|&&figure| (edge(figure) - usual).abs() > 1).count()
    };
    let steadiest = strays(|figure| figure.top).min(strays(|figure| (figure.top + figure.bottom) / 2));
    steadiest * 3 < strays(|figure| figure.bottom) && steadiest * 5 < figures.len()
}

/// The opaque colour that most of the border of a big picture has, if something is drawn on it.
fn backdrop(bitmap: &Bitmap) -> Option<Rgb> {
    let border = border(bitmap);
    let background = commonest(border.clone().filter(|pixel| pixel[3] >= HALF_OPAQUE))?;
    let is_most = border.clone().filter(|&pixel| pixel == background).count() * 2 > border.count();
    Some(Rgb::of(background)).filter(|&colour| is_most && is_sheet_sized(bitmap) && bitmap.shows_more_than(colour))
}

/// A row of a loose sheet may hold several moves, with lines or wider gaps between them.
fn in_groups(rows: Vec<Vec<(Area, Cut)>>, dividers: &[Area]) -> Vec<Vec<Cut>> {
    let gap = |a: &(Area, Cut), b: &(Area, Cut)| {
        (b.1.area.left + b.1.pose.figure().left) - (a.1.area.left + a.1.pose.figure().right)
    };
    let mut gaps: Vec<i32> = rows.iter().flat_map(|row| row.windows(2)).map(|pair| gap(&pair[0], &pair[1])).collect();
    let usual = median(&mut gaps).unwrap_or(0).max(0);
    let is_one_move = |usual: i32, a: &(Area, Cut), b: &(Area, Cut)| match dividers {
        [_, _, _, ..] => dividers.iter().all(|line| line.overlap(a.0.union(b.0)).size() == 0),
        _ => rows.len() == 1 || gap(a, b) <= usual * 2 + a.0.height() / 4,
    };
    let groups = rows.iter().flat_map(|row| {
        // A row may be spaced more widely than the rest of the sheet.
        let narrowest = row.windows(2).map(|pair| gap(&pair[0], &pair[1])).min().filter(|_| row.len() > 2);
        row.chunk_by(move |a, b| is_one_move(usual.max(narrowest.unwrap_or(0)), a, b))
    });
    groups.map(|group| group.iter().map(|(_, cut)| cut.clone()).collect()).collect()
}

/// Whether the cuts are separate poses. Two or three that differ in both colour and size are parts of one pose, such as
/// a fighter and a fireball.
fn are_several(cuts: &Cuts) -> bool {
    let poses: Vec<&Pose> = cuts.rows.iter().flatten().map(|cut| &cut.pose).take(4).collect();
    let is_near = |a: u16, b: u16| a.abs_diff(b) <= a.max(b) / 6;
    let are_alike = |pair: [&Pose; 2]| {
        let [a, b] = [&pair[0].firm, &pair[1].firm];
        let (colours_a, colours_b) = (ColourHistogram::of(a), ColourHistogram::of(b));
        let shared = colours_a.overlap(&colours_b).max(colours_b.overlap(&colours_a));
        let is_similar_mass = pair[0].mass.max(pair[1].mass) / 4 <= pair[0].mass.min(pair[1].mass);
        (is_near(a.width, b.width) && is_near(a.height, b.height)) || (shared >= 0.65 && is_similar_mass)
    };
    match poses[..] {
        [] | [_] => false,
        [first, second] => are_alike([first, second]),
        // Any pair will do, as a motion smear can make one pose unlike the others.
        [first, second, third] => [[first, second], [second, third], [first, third]].into_iter().any(are_alike),
        _ => true,
    }
}
