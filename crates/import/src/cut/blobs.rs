//! The connected shapes of a picture, found from runs of pixels so that a huge sheet needs little memory.

use rayon::prelude::*;
use vscc_media::{Bitmap, CLEAR, Key, Pixels, Rgb, Rgba, is_clear};

use crate::Area;

/// Visible pixels side by side in one row.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: u16,
    pub end: u16,
    /// Its place in `Blobs::all`.
    pub blob: u32,
}

#[derive(Clone, Copy)]
pub struct Blob {
    pub area: Area,
    pub mass: u32,
    pub longest_run: u16,
}

pub struct Blobs {
    pub rows: Vec<Vec<Run>>,
    pub all: Vec<Blob>,
}

fn runs_of<P: Copy + Sync>(pixels: &[P], width: u16, shows: impl Fn(P) -> bool + Sync) -> Vec<Vec<Run>> {
    let of_row = |row: &[P]| {
        let (mut runs, mut at) = (Vec::new(), 0);
        while let Some(skipped) = row[at..].iter().position(|&pixel| shows(pixel)) {
            let start = at + skipped;
            at = row[start..].iter().position(|&pixel| !shows(pixel)).map_or(row.len(), |length| start + length);
            runs.push(Run { start: start as u16, end: at as u16, blob: 0 });
        }
        runs
    };
    pixels.par_chunks_exact(width.max(1).into()).with_min_len(256).map(of_row).collect()
}

/// Tracks which provisional labels belong to one shape. The lowest label represents its set.
#[derive(Default)]
struct UnionFind(Vec<u32>);

impl UnionFind {
    fn new_label(&mut self) -> u32 {
        self.0.push(self.0.len() as u32);
        self.0.len() as u32 - 1
    }

    fn root(&mut self, mut label: u32) -> u32 {
        while self.0[label as usize] != label {
            self.0[label as usize] = self.0[self.0[label as usize] as usize];
            label = self.0[label as usize];
        }
        label
    }

    fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a.min(b)
    }
}

impl Blobs {
    /// Pixels that touch at a corner are connected.
    pub fn of(bitmap: &Bitmap, key: Key) -> Self {
        let shows = move |pixel: Rgba| !is_clear(pixel) && key != Key::Colour(Rgb::of(pixel));
        let mut rows = match &bitmap.pixels {
            Pixels::Rgba(pixels) if key == Key::None => runs_of(pixels, bitmap.width, |pixel| !is_clear(pixel)),
            Pixels::Rgba(pixels) => runs_of(pixels, bitmap.width, shows),
            Pixels::Indexed { indices, palette } => {
                let shown: [bool; 256] = std::array::from_fn(|index| {
                    key != Key::Index(index as u8) && palette.get(index).is_none_or(|&entry| shows(entry))
                });
                runs_of(indices, bitmap.width, |index| shown[usize::from(index)])
            }
        };
        let mut labels = UnionFind::default();
        let mut above: &[Run] = &[];
        for row in &mut rows {
            for run in row.iter_mut() {
                while above.first().is_some_and(|other| other.end < run.start) {
                    above = &above[1..];
                }
                let touching = above.iter().take_while(|other| other.start <= run.end).map(|other| other.blob);
                run.blob = touching.reduce(|a, b| labels.join(a, b)).unwrap_or_else(|| labels.new_label());
            }
            above = row;
        }
        let mut numbers = vec![u32::MAX; labels.0.len()];
        let mut all: Vec<Blob> = Vec::new();
        for (y, row) in (0..).zip(&mut rows) {
            for run in row {
                let length = run.end - run.start;
                let area = Area::sized(run.start.into(), y, length.into(), 1);
                let number = &mut numbers[labels.root(run.blob) as usize];
                if *number == u32::MAX {
                    *number = all.len() as u32;
                    all.push(Blob { area, mass: 0, longest_run: 0 });
                }
                run.blob = *number;
                let blob = &mut all[*number as usize];
                blob.area = blob.area.union(area);
                blob.mass += u32::from(length);
                blob.longest_run = blob.longest_run.max(length);
            }
        }
        Self { rows, all }
    }

    /// The parts of runs that lie in `area`, each with its row.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (u16, Run)> {
        let rows = self.rows.iter().enumerate().take(area.bottom.max(0) as usize).skip(area.top.max(0) as usize);
        let [left, right] = [area.left, area.right].map(|side| side.clamp(0, u16::MAX.into()) as u16);
        rows.flat_map(move |(y, row)| {
            let runs =
                row[row.partition_point(|run| run.end <= left)..].iter().take_while(move |run| run.start < right);
            runs.map(move |run| (y as u16, Run { start: run.start.max(left), end: run.end.min(right), ..*run }))
        })
    }

    /// The pixels in `area` of the blobs that `keeps` accepts, cropped, and where they are.
    pub fn extract(&self, bitmap: &Bitmap, area: Area, keeps: impl Fn(usize) -> bool) -> Option<(Bitmap, Area)> {
        let runs: Vec<_> = self.within(area).filter(|(_, run)| keeps(run.blob as usize)).collect();
        let area_of = |&(y, run): &(u16, Run)| Area::sized(run.start.into(), y.into(), (run.end - run.start).into(), 1);
        let found = runs.iter().map(area_of).reduce(Area::union)?;
        let mut lifted = vec![CLEAR; found.size() as usize];
        for (y, run) in runs {
            let at = (i32::from(y) - found.top) * found.width() + i32::from(run.start) - found.left;
            let into = &mut lifted[at as usize..][..usize::from(run.end - run.start)];
            match &bitmap.pixels {
                Pixels::Rgba(pixels) => {
                    let start = usize::from(y) * usize::from(bitmap.width) + usize::from(run.start);
                    into.copy_from_slice(&pixels[start..start + into.len()]);
                }
                Pixels::Indexed { .. } => (run.start..).zip(into).for_each(|(x, pixel)| *pixel = bitmap.pixel(x, y)),
            }
        }
        Some((Bitmap::from_rgba(found.width() as u16, found.height() as u16, lifted), found))
    }
}
