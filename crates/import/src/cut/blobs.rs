//! The connected shapes of a picture, found from runs of pixels so that a huge sheet needs little memory.

use std::collections::VecDeque;

use rayon::prelude::*;
use vscc_media::{Bitmap, CLEAR, Key, Pixels, Rgb, Rgba, is_clear, least_firm};

use crate::Area;

/// Visible pixels side by side in one row.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: u16,
    pub end: u16,
    /// Its place in `Blobs::all`.
    pub blob: u32,
}

impl Run {
    pub fn area(self, y: i32) -> Area {
        Area::sized(self.start.into(), y, (self.end - self.start).into(), 1)
    }
}

const NO_BLOB: u32 = u32::MAX;

/// From the blob of each pixel in a row.
fn labelled_runs(row: &[u32]) -> Vec<Run> {
    let mut end = 0;
    let runs = row.chunk_by(PartialEq::eq).map(|same| {
        end += same.len() as u16;
        Run { start: end - same.len() as u16, end, blob: same[0] }
    });
    runs.filter(|run| run.blob != NO_BLOB).collect()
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
    /// Of a picture with half-clear pixels: `rows` with each blob's faint surroundings too.
    with_fringes: Option<Vec<Vec<Run>>>,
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
    /// Blobs are made of firm pixels, so that poses whose glows touch are still apart.
    pub fn of(bitmap: &Bitmap, key: Key) -> Self {
        let shows = move |pixel: Rgba| !is_clear(pixel) && key != Key::Colour(Rgb::of(pixel));
        let rows = match &bitmap.pixels {
            Pixels::Rgba(pixels) if key == Key::None => runs_of(pixels, bitmap.width, |pixel| !is_clear(pixel)),
            Pixels::Rgba(pixels) => runs_of(pixels, bitmap.width, shows),
            Pixels::Indexed { indices, palette } => {
                let shown: [bool; 256] = std::array::from_fn(|index| {
                    key != Key::Index(index as u8) && palette.get(index).is_none_or(|&entry| shows(entry))
                });
                runs_of(indices, bitmap.width, |index| shown[usize::from(index)])
            }
        };
        let visible = Self::connected(rows);
        if !bitmap.is_soft() {
            return visible;
        }
        let firm = Self::connected(visible.firm_runs(bitmap));
        Self { with_fringes: Some(firm.spread_over(&visible.rows, bitmap.width)), ..firm }
    }

    /// Each shape is judged by its own strongest pixel, so one that is faint all over still has a firm part.
    fn firm_runs(&self, bitmap: &Bitmap) -> Vec<Vec<Run>> {
        let alphas = |y: u16, run: Run| (run.start..run.end).map(move |x| bitmap.pixel(x, y)[3]);
        let mut peaks = vec![0; self.all.len()];
        for (y, &run) in (0..).zip(&self.rows).flat_map(|(y, row)| row.iter().map(move |run| (y, run))) {
            peaks[run.blob as usize] = alphas(y, run).fold(peaks[run.blob as usize], u8::max);
        }
        let of_row = |(y, row): (u16, &Vec<Run>)| {
            let mut firm = vec![NO_BLOB; bitmap.width.into()];
            for &run in row {
                let least = least_firm(peaks[run.blob as usize]);
                let places = (usize::from(run.start)..).zip(alphas(y, run));
                places.filter(|&(_, alpha)| alpha >= least).for_each(|(x, _)| firm[x] = 0);
            }
            labelled_runs(&firm)
        };
        (0..).zip(&self.rows).map(of_row).collect()
    }

    /// The runs of `visible`, with each pixel given to the nearest of these blobs that it is joined to.
    fn spread_over(&self, visible: &[Vec<Run>], width: u16) -> Vec<Vec<Run>> {
        const UNCLAIMED: u32 = NO_BLOB - 1;
        // A blank column and two blank rows keep every neighbour inside.
        let stride = usize::from(width) + 1;
        let mut owners = vec![NO_BLOB; stride * (self.rows.len() + 2) + 1];
        let start_of = |y: usize| (y + 1) * stride + 1;
        let span = |y: usize, run: &Run| start_of(y) + usize::from(run.start)..start_of(y) + usize::from(run.end);
        let mut reached = VecDeque::new();
        for (y, (firm, visible)) in self.rows.iter().zip(visible).enumerate() {
            visible.iter().for_each(|run| owners[span(y, run)].fill(UNCLAIMED));
            for run in firm {
                owners[span(y, run)].fill(run.blob);
                reached.extend(span(y, run).map(|at| at as u32));
            }
        }
        while let Some(at) = reached.pop_front().map(|at| at as usize) {
            for near in [at - stride, at, at + stride].into_iter().flat_map(|middle| middle - 1..=middle + 1) {
                if owners[near] == UNCLAIMED {
                    owners[near] = owners[at];
                    reached.push_back(near as u32);
                }
            }
        }
        (0..self.rows.len()).map(|y| labelled_runs(&owners[start_of(y)..][..width.into()])).collect()
    }

    /// These blobs with some lines of pixels taken out, each from the blob whose number comes with it.
    pub fn without(&self, lines: &[(u32, Area)], width: u16) -> Self {
        let mut rows = self.rows.clone();
        for &(blob, line) in lines {
            let (left, right) = (line.left as u16, line.right as u16);
            for row in &mut rows[line.top as usize..line.bottom as usize] {
                let parts = |&run: &Run| match run.blob == blob {
                    true => [Run { end: run.end.min(left), ..run }, Run { start: run.start.max(right), ..run }],
                    false => [run, Run { end: 0, ..run }],
                };
                *row = row.iter().flat_map(parts).filter(|run| run.start < run.end).collect();
            }
        }
        let firm = Self::connected(rows);
        Self { with_fringes: self.with_fringes.as_ref().map(|visible| firm.spread_over(visible, width)), ..firm }
    }

    /// The first pixel of each blob.
    pub fn colours(&self, bitmap: &Bitmap) -> Vec<Rgba> {
        let mut colours = Vec::with_capacity(self.all.len());
        for (y, run) in (0..).zip(&self.rows).flat_map(|(y, row)| row.iter().map(move |run| (y, run))) {
            colours.extend((run.blob as usize == colours.len()).then(|| bitmap.pixel(run.start, y)));
        }
        colours
    }

    /// Where each blob lies, with its faint surroundings.
    pub fn extents(&self) -> Vec<Area> {
        let mut extents: Vec<Area> = self.all.iter().map(|blob| blob.area).collect();
        for (y, row) in (0..).zip(self.with_fringes.iter().flatten()) {
            for run in row {
                extents[run.blob as usize] = extents[run.blob as usize].union(run.area(y));
            }
        }
        extents
    }

    /// Pixels that touch at a corner are connected.
    fn connected(mut rows: Vec<Vec<Run>>) -> Self {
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
                let area = run.area(y);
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
        Self { rows, all, with_fringes: None }
    }

    /// The parts of runs that lie in `area`, each with its row.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (u16, Run)> {
        Self::runs_within(&self.rows, area)
    }

    fn runs_within(rows: &[Vec<Run>], area: Area) -> impl Iterator<Item = (u16, Run)> {
        let rows = rows.iter().enumerate().take(area.bottom.max(0) as usize).skip(area.top.max(0) as usize);
        let [left, right] = [area.left, area.right].map(|side| side.clamp(0, u16::MAX.into()) as u16);
        rows.flat_map(move |(y, row)| {
            let runs =
                row[row.partition_point(|run| run.end <= left)..].iter().take_while(move |run| run.start < right);
            runs.map(move |run| (y as u16, Run { start: run.start.max(left), end: run.end.min(right), ..*run }))
        })
    }

    /// The pixels in `area` of the blobs that `keeps` accepts, cropped, and where they are.
    pub fn extract(&self, bitmap: &Bitmap, area: Area, keeps: impl Fn(usize) -> bool) -> Option<(Bitmap, Area)> {
        let rows = self.with_fringes.as_ref().unwrap_or(&self.rows);
        let runs: Vec<_> = Self::runs_within(rows, area).filter(|(_, run)| keeps(run.blob as usize)).collect();
        let found = runs.iter().map(|&(y, run)| run.area(y.into())).reduce(Area::union)?;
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
