//! Ripped sheets: poses on panels of one or more flat colours, with lines between the panels.

use rustc_hash::FxHashMap;
use vscc_media::{Bitmap, CLEAR, Key, OPAQUE, Rgb, Rgba};

use super::blobs::{Blob, Blobs};
use super::figures::Figures;
use crate::Area;

/// In pixels. Edges and lines must also be a twentieth of the sheet's width.
const SHORTEST_EDGE: usize = 48;
const SHORTEST_DIVIDER: usize = 24;
const THICKEST_LINE: usize = 4;
const FEWEST_FIGURES: usize = 4;

/// What the long runs of one colour add up to.
#[derive(Default)]
struct Flat {
    /// Not counting its lines.
    pixels: usize,
    /// The longest run that has none of its colour above it, or none below.
    edge: usize,
    /// Thin ones, each as its row, start and length.
    lines: Vec<(usize, usize, usize)>,
}

/// A sheet with its panels and lines rubbed out.
pub struct Panels {
    pub bitmap: Bitmap,
    pub blobs: Blobs,
    /// The upright lines, which part the moves of a row.
    pub dividers: Vec<Area>,
}

fn flats(pixels: &[Rgba], width: usize, blobs: &Blobs, shortest: usize) -> FxHashMap<Rgba, Flat> {
    let mut flats = FxHashMap::<Rgba, Flat>::default();
    for (y, run) in blobs.rows.iter().enumerate().flat_map(|(y, row)| row.iter().map(move |run| (y, run))) {
        let mut start = usize::from(run.start);
        let stretch = &pixels[y * width..][start..run.end.into()];
        for same in stretch.chunk_by(PartialEq::eq).take_while(|_| stretch.len() >= shortest) {
            let (colour, length) = (same[0], same.len());
            if length >= SHORTEST_DIVIDER && colour[3] == OPAQUE {
                let is_bare = |row: usize| {
                    let beside =
                        pixels.get(row.saturating_mul(width)..).and_then(|rest| rest.get(start..start + length));
                    beside
                        .is_none_or(|beside| beside.iter().step_by(4).filter(|&&it| it == colour).count() * 24 < length)
                };
                let flat = flats.entry(colour).or_default();
                if length >= shortest && (is_bare(y.wrapping_sub(1)) || is_bare(y + 1)) {
                    flat.edge = flat.edge.max(length);
                }
                let ends = |step: fn(usize, usize) -> usize| (1..=THICKEST_LINE).find(|&rows| is_bare(step(y, rows)));
                let sides =
                    (length >= shortest).then(|| ends(usize::wrapping_sub).zip(ends(usize::wrapping_add))).flatten();
                if sides.is_some_and(|(above, below)| above + below <= THICKEST_LINE + 1) {
                    flat.lines.push((y, start, length));
                } else {
                    flat.pixels += length;
                }
            }
            start += length;
        }
    }
    flats
}

/// Whether each blob is solid, or else is wide and has a straight side. A figure that lies down is only wide.
fn possible_panels(blobs: &Blobs, shortest: usize) -> Vec<bool> {
    let mut sides = vec![[0; 2]; blobs.all.len()];
    for run in blobs.rows.iter().flatten() {
        let (area, [left, right]) = (blobs.all[run.blob as usize].area, &mut sides[run.blob as usize]);
        *left += usize::from(i32::from(run.start) == area.left);
        *right += usize::from(i32::from(run.end) == area.right);
    }
    let may_be = |(blob, [left, right]): (&Blob, [usize; 2])| {
        i64::from(blob.mass) * 10 > blob.area.size() * 9
            || (usize::from(blob.longest_run) >= shortest && left.max(right) >= SHORTEST_DIVIDER)
    };
    blobs.all.iter().zip(sides).map(may_be).collect()
}

impl Panels {
    /// A panel's colour covers much of the sheet and has a straight edge longer than a figure, which no figure's own
    /// colour has. `None` if there are no panels and no lines.
    pub fn find(bitmap: &Bitmap, key: Key, blobs: &Blobs) -> Option<Self> {
        let (width, area) = (usize::from(bitmap.width), usize::from(bitmap.width) * usize::from(bitmap.height));
        let shortest = SHORTEST_EDGE.max(width / 20);
        blobs.all.iter().find(|blob| usize::from(blob.longest_run) >= shortest)?;
        let pixels = bitmap.rgba();
        let flats = flats(&pixels, width, blobs, shortest);
        let mut grounds: Vec<Rgba> = flats
            .iter()
            .filter(|(_, flat)| flat.edge > 0 && flat.pixels * 100 > area)
            .map(|(&colour, _)| colour)
            .collect();
        if grounds.is_empty() && flats.values().all(|flat| flat.lines.is_empty()) {
            return None;
        }
        let keyed = match key {
            Key::None => None,
            Key::Colour(colour) => Some(colour),
            Key::Index(index) => {
                bitmap.palette().and_then(|palette| palette.get(usize::from(index))).map(|&it| Rgb::of(it))
            }
        };
        let may_be_panel = possible_panels(blobs, shortest);
        let mut least_line = shortest;
        // The second try is without what the figures of the first show to be their own.
        for _ in 0..2 {
            let is_ground = |pixel: Rgba| grounds.contains(&pixel) || Some(Rgb::of(pixel)) == keyed;
            let mut left: Vec<Rgba> =
                pixels.iter().map(|&pixel| if is_ground(pixel) { CLEAR } else { pixel }).collect();
            // A figure that is on no panel keeps all its colours, though a panel elsewhere has one of them.
            for (y, row) in blobs.rows.iter().enumerate() {
                for run in row.iter().filter(|run| !may_be_panel[run.blob as usize]) {
                    let span = y * width + usize::from(run.start)..y * width + usize::from(run.end);
                    left[span.clone()].copy_from_slice(&pixels[span]);
                }
            }
            let is_long = |line: &&(usize, usize, usize)| line.2 >= least_line;
            let inks =
                flats.iter().filter(|(ink, flat)| !grounds.contains(ink) && flat.lines.iter().any(|it| is_long(&it)));
            let mut dividers = Vec::new();
            for (&ink, flat) in inks.clone() {
                dividers.extend(upright_lines(&left, width, ink));
                flat.lines.iter().for_each(|&(y, start, length)| left[y * width + start..][..length].fill(CLEAR));
            }
            let longest_lines = inks.filter_map(|(_, flat)| flat.lines.iter().map(|line| line.2).max()).min();
            if grounds.is_empty() && longest_lines.is_none() {
                break;
            }
            dividers
                .iter()
                .flat_map(|line| line.points(1))
                .for_each(|(x, y)| left[y as usize * width + x as usize] = CLEAR);
            let bitmap = Bitmap::from_rgba(bitmap.width, bitmap.height, left);
            let blobs = Blobs::of(&bitmap, Key::None);
            let figures = Figures::among(&blobs.all).filter(|figures| figures.all.len() >= FEWEST_FIGURES)?;
            let (figure, drawn) =
                (figures.typical.area, blobs.all.iter().map(|blob| blob.mass as usize).sum::<usize>());
            let (size, count) = (figure.width().max(figure.height()) as usize, grounds.len());
            grounds.retain(|colour| {
                let Flat { edge, pixels, .. } = flats[colour];
                edge > size * 3 || (edge > figure.width() as usize && pixels > drawn)
            });
            least_line = size * 3;
            if grounds.len() == count && longest_lines.is_none_or(|length| length >= least_line) {
                dividers.retain(|line| line.height() * 4 >= figure.height() * 3);
                return Some(Self { bitmap, blobs, dividers });
            }
        }
        None
    }
}

/// The thin upright lines of `ink` that have nothing drawn on either side for most of their length.
fn upright_lines(pixels: &[Rgba], width: usize, ink: Rgba) -> Vec<Area> {
    let (mut lines, mut tops) = (Vec::new(), vec![None; width]);
    let is_clear = |x: usize, y: usize| x >= width || vscc_media::is_clear(pixels[y * width + x]);
    for (y, row) in pixels.chunks(width).chain([&vec![CLEAR; width][..]]).enumerate() {
        for (x, (&pixel, top)) in row.iter().zip(&mut tops).enumerate() {
            if pixel == ink {
                top.get_or_insert(y);
            } else if let Some(top) = top.take().filter(|top| y - top >= SHORTEST_DIVIDER) {
                let is_open = |y: usize, step: fn(usize, usize) -> usize| {
                    let beside =
                        (1..=THICKEST_LINE).map(|by| step(x, by)).find(|&x| x >= width || pixels[y * width + x] != ink);
                    beside.is_some_and(|x| is_clear(x, y))
                };
                let open = (top..y).filter(|&y| is_open(y, usize::wrapping_sub) && is_open(y, usize::wrapping_add));
                if open.count() * 3 > (y - top) * 2 {
                    lines.push(Area::sized(x as i32, top as i32, 1, (y - top) as i32));
                }
            }
        }
    }
    lines
}
