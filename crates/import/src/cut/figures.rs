//! Which blobs of a sheet are figures, which are loose bits of a figure, and which are captions.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::limits::MAX_ITEMS;
use vscc_media::Rgba;

use super::blobs::Blob;
use crate::{Area, commonest};

/// A blob under 1/BIT_RATIO of the typical one's mass is a loose bit, and not a figure.
const BIT_RATIO: u64 = 5;
/// One under 1/SPECK_RATIO of it is dirt, unless it is near a figure.
const SPECK_RATIO: u64 = 1500;
/// In pixels. Smaller blobs may all be letters.
const LIGHTEST_FIGURE: u32 = 200;
const SHORTEST_FIGURE: i32 = 20;
/// In figures.
const CROWD: usize = 60;
const FIRST_POSES: usize = 24;
const FEWEST_DOTS: usize = 6;
const SHORTEST_LETTER: i32 = 5;
const FEWEST_LETTERS: usize = 20;
const SHORTEST_CAPTION: usize = 3;
/// In figures.
const LONGEST_ROW: usize = 100;

#[derive(Clone, Copy)]
pub struct Figure {
    /// The bounds of its main blobs.
    pub core: Area,
    /// The bounds including its loose bits.
    pub area: Area,
    pub mass: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Figure(u32),
    /// Letters, ruled lines and dirt.
    Caption,
    Stray,
}

pub struct Figures {
    pub all: Vec<Figure>,
    /// What each blob belongs to.
    pub owners: Vec<Owner>,
    pub typical: Blob,
}

/// The median blob, weighted by mass. Weights are capped at the fifth heaviest, so that one huge logo cannot dominate,
/// or on a crowded sheet at the upper quartile, so that backdrops and explosions cannot.
fn typical(heaviest_first: &[(usize, &Blob)]) -> Option<Blob> {
    let heaviest = heaviest_first.first()?.1.mass;
    let fifth = heaviest_first.get(4).map(|(_, blob)| blob.mass);
    let is_sizeable = |blob: &&Blob| blob.mass >= LIGHTEST_FIGURE && blob.area.height() >= SHORTEST_FIGURE;
    let sizeable: Vec<&Blob> = heaviest_first.iter().map(|(_, blob)| *blob).filter(is_sizeable).collect();
    let quartile = (sizeable.len() >= CROWD).then(|| sizeable[sizeable.len() / 4].mass);
    let most = quartile.or(fifth.filter(|&mass| mass >= LIGHTEST_FIGURE && mass >= heaviest / 60)).unwrap_or(heaviest);
    let weight = |blob: &Blob| i64::from(blob.mass.min(most));
    let mut left = heaviest_first.iter().map(|(_, blob)| weight(blob)).sum::<i64>() / 2;
    let mut blobs = heaviest_first.iter().map(|(_, blob)| **blob);
    let median = blobs.find(|blob| {
        left -= weight(blob);
        left <= 0
    })?;
    Some(topmost(sizeable).filter(|top| top.mass < median.mass / 3).unwrap_or(median))
}

/// The middling blob at the top of a crowded sheet, if those there are much alike. They are then the fighter, however
/// many larger effects follow.
fn topmost(mut blobs: Vec<&Blob>) -> Option<Blob> {
    blobs.get(CROWD)?;
    blobs.sort_by_key(|blob| blob.area.top);
    let top = &mut blobs[..FIRST_POSES];
    top.sort_by_key(|blob| blob.mass);
    (top[FIRST_POSES * 3 / 4].mass / 2 < top[FIRST_POSES / 4].mass).then(|| *top[FIRST_POSES / 2])
}

/// A spatial hash, for finding the areas near a place quickly.
struct SpatialHash {
    side: i32,
    members: FxHashMap<(i32, i32), Vec<u32>>,
}

impl SpatialHash {
    fn keys(side: i32, area: Area, margin: i32) -> impl Iterator<Item = (i32, i32)> {
        let span = move |from: i32, to: i32| (from - margin).div_euclid(side)..=(to + margin) / side;
        span(area.top, area.bottom).flat_map(move |y| span(area.left, area.right).map(move |x| (x, y)))
    }

    fn add(&mut self, area: Area, member: u32) {
        Self::keys(self.side, area, 0).for_each(|key| self.members.entry(key).or_default().push(member));
    }

    fn near(&self, area: Area, margin: i32) -> impl Iterator<Item = u32> {
        Self::keys(self.side, area, margin).filter_map(|key| self.members.get(&key)).flatten().copied()
    }
}

impl Figures {
    /// Groups blobs into figures. `None` if there are none, or too many for a sheet of poses.
    pub fn among(blobs: &[Blob]) -> Option<Self> {
        let mut sorted: Vec<(usize, &Blob)> = blobs.iter().enumerate().collect();
        sorted.sort_by_key(|(_, blob)| Reverse(blob.mass));
        let typical = typical(&sorted)?;
        let is_main = |blob: &Blob| u64::from(blob.mass) * BIT_RATIO >= typical.mass.into();
        let (mains, bits) = sorted.split_at(sorted.partition_point(|(_, blob)| is_main(blob)));
        if mains.len() > MAX_ITEMS {
            return None;
        }
        let size = typical.area.height().min(typical.area.width() * 2);
        let mut buckets = SpatialHash { side: size.max(16), members: FxHashMap::default() };
        let mut figures = Self { all: Vec::new(), owners: vec![Owner::Stray; blobs.len()], typical };
        for &(number, blob) in mains {
            let encloses = |&at: &u32| figures.all[at as usize].core.overlap(blob.area).size() * 2 > blob.area.size();
            let owner = buckets.near(blob.area, 0).find(encloses).unwrap_or(figures.all.len() as u32);
            if owner as usize == figures.all.len() {
                figures.all.push(Figure { core: blob.area, area: blob.area, mass: 0 });
                buckets.add(blob.area, owner);
            }
            figures.give(number, blob, owner);
        }
        let gap_to = |figures: &Self, at: u32, area: Area| figures.all[at as usize].core.gap(area);
        let is_apart = |area: Area| buckets.near(area, 0).all(|at| gap_to(&figures, at, area) > 0);
        let letters = bits.iter().filter(|(_, blob)| blob.area.height() >= SHORTEST_LETTER && is_apart(blob.area));
        let captions = captions(letters.map(|(_, blob)| blob.area).collect());
        let mut written = SpatialHash { side: buckets.side, members: FxHashMap::default() };
        (0..).zip(&captions).for_each(|(at, &caption)| written.add(caption, at));
        let reach = (size / 2).max(2);
        let dots = dotted_lines(bits);
        let is_strip = figures.all.iter().all(|it| it.core.overlap(typical.area).height() > 0);
        for &(number, blob) in bits {
            let area = blob.area;
            let nearest = buckets.near(area, reach).map(|at| (gap_to(&figures, at, area), at)).min();
            let is_inside = nearest.is_some_and(|(gap, _)| gap == 0);
            // What is well above a figure, or a little below, belongs to another row or is a label. A strip has no other
            // row, so there it must have the thin strokes of a letter.
            let is_stroke = area.height() >= SHORTEST_LETTER && i64::from(blob.mass) * 5 < area.size() * 3;
            let is_distant = |&(_, at): &(i32, u32)| {
                let core = figures.all[at as usize].core;
                (is_stroke || !is_strip) && (core.top - area.bottom > size / 6 || area.top - core.bottom > size / 12)
            };
            let is_written = written.near(area, 0).any(|at| captions[at as usize].overlap(area).size() > 0);
            let is_rule =
                (area.width() <= 2 && area.height() > size) || (area.height() <= 2 && area.width() > size * 3 / 2);
            let is_speck = nearest.is_none_or(|(gap, _)| gap > reach / 2)
                && u64::from(blob.mass) * SPECK_RATIO < typical.mass.into();
            // The shadow under a pose in the air would set its feet on the floor.
            let is_shadow = |&(gap, at): &(i32, u32)| {
                let core = figures.all[at as usize].core;
                let is_flat = area.width() > (area.height() * 2).max(size / 3);
                is_flat
                    && area.top > core.bottom - size / 5
                    && (gap > size / 16 || core.overlap(area).width() * 2 < area.width())
            };
            let nearest = nearest.filter(|near| !is_shadow(near));
            if ((is_written || is_rule || is_speck) && !is_inside) || dots.contains(&number) {
                figures.owners[number] = Owner::Caption;
            } else if let Some((_, owner)) = nearest.filter(|near| near.0 <= reach && !is_distant(near)) {
                figures.give(number, blob, owner);
            }
        }
        Some(figures)
    }

    /// Letters that run together, or stand alone, are known by having the ink of the captions and being above or below the
    /// figure, or else next to other letters. `colours` has one of each blob's.
    pub fn drop_stray_letters(&mut self, blobs: &[Blob], colours: &[Rgba]) {
        let written = Vec::from_iter((0..blobs.len()).filter(|&at| self.owners[at] == Owner::Caption));
        let ink = commonest(written.iter().map(|&at| colours[at])).filter(|_| written.len() >= FEWEST_LETTERS);
        let mut letters = SpatialHash { side: SHORTEST_FIGURE, members: FxHashMap::default() };
        let is_inked = |at: &usize| Some(colours[*at]) == ink;
        written.into_iter().filter(is_inked).for_each(|at| letters.add(blobs[at].area, at as u32));
        for at in (0..blobs.len()).filter(is_inked) {
            let Owner::Figure(number) = self.owners[at] else { continue };
            let (core, area) = (self.all[number as usize].core, blobs[at].area);
            let is_next_letter = |other: u32| {
                let letter = blobs[other as usize].area;
                area.height() <= letter.height() * 2 && letter.gap(area) < core.gap(area).max(letter.height() * 2)
            };
            if core.overlap(area).height() <= 0
                || (area != core && letters.near(area, SHORTEST_FIGURE).any(is_next_letter))
            {
                self.owners[at] = Owner::Caption;
            }
        }
    }

    /// In a single row, a torso that is drawn just apart from its legs is one figure with them. Two rows of whole poses
    /// differ in that the upper and the lower start with the same colour.
    pub fn join_halves(&mut self, blobs: &[Blob], colours: &[Rgba]) {
        let Some(row) = self.all.iter().map(|it| it.core).reduce(Area::union).filter(|_| self.all.len() <= LONGEST_ROW)
        else {
            return;
        };
        let colour = |figure: &Figure| blobs.iter().position(|blob| blob.area == figure.core).map(|at| colours[at]);
        let are_halves = |upper: &Figure, lower: &Figure| {
            let (shared, whole) = (upper.core.overlap(lower.core), upper.core.union(lower.core));
            shared.width() * 2 > upper.core.width().min(lower.core.width())
                && shared.height() * 32 > -whole.height()
                && whole.height() * 3 > row.height() * 2
                && colour(upper) != colour(lower)
        };
        let mut joined: Vec<Figure> = Vec::new();
        let mut join = |(number, figure): (usize, &Figure)| {
            let partner = self.all[..number].iter().find(|other| are_halves(figure, other));
            let home = partner.and_then(|it| joined.iter().position(|home| home.core.union(it.core) == home.core));
            match home.map(|at| (at, &mut joined[at])) {
                Some((at, home)) => {
                    (home.core, home.area) = (home.core.union(figure.core), home.area.union(figure.area));
                    home.mass += figure.mass;
                    at as u32
                }
                None => {
                    joined.push(*figure);
                    joined.len() as u32 - 1
                }
            }
        };
        let numbers: Vec<u32> = self.all.iter().enumerate().map(&mut join).collect();
        for owner in &mut self.owners {
            if let Owner::Figure(number) = owner {
                *number = numbers[*number as usize];
            }
        }
        self.all = joined;
    }

    fn give(&mut self, number: usize, blob: &Blob, owner: u32) {
        let figure = &mut self.all[owner as usize];
        (figure.area, figure.mass) = (figure.area.union(blob.area), figure.mass + blob.mass);
        self.owners[number] = Owner::Figure(owner);
    }
}

/// The numbers of the blobs that make up upright dotted lines.
fn dotted_lines(bits: &[(usize, &Blob)]) -> FxHashSet<usize> {
    let mut dots: Vec<(usize, Area)> = bits.iter().map(|(number, blob)| (*number, blob.area)).collect();
    dots.retain(|(_, area)| area.width() == 1);
    dots.sort_by_key(|(_, area)| (area.left, area.top));
    let lines = dots.chunk_by(|(_, above), (_, below)| above.left == below.left && below.top - above.bottom <= 4);
    lines.filter(|line| line.len() >= FEWEST_DOTS).flatten().map(|(number, _)| *number).collect()
}

/// The bounds of each line of text: small shapes close together on one baseline, padded for dots and descenders.
fn captions(mut letters: Vec<Area>) -> Vec<Area> {
    letters.sort_by_key(|letter| (letter.bottom, letter.left));
    let follows = |a: &Area, b: &Area| {
        let (short, tall) = (a.height().min(b.height()), a.height().max(b.height()));
        a.bottom == b.bottom && b.left - a.right <= tall * 2 && tall <= short * 2
    };
    let lines = letters.chunk_by(follows).filter(|line| line.len() >= SHORTEST_CAPTION);
    let padded = |line: Area| {
        let (side, above) = (line.height() * 2, line.height() / 3);
        Area { left: line.left - side, top: line.top - above, right: line.right + side, bottom: line.bottom + above }
    };
    lines.filter_map(|line| line.iter().copied().reduce(Area::union)).map(padded).collect()
}

/// Sorts things into rows, top to bottom and then left to right.
pub fn in_rows<T>(mut things: Vec<T>, area_of: impl Fn(&T) -> Area) -> Vec<Vec<T>> {
    things.sort_by_key(|thing| area_of(thing).top + area_of(thing).bottom);
    let mut rows: Vec<(Area, Vec<T>)> = Vec::new();
    for thing in things {
        let area = area_of(&thing);
        match rows.last_mut() {
            Some((band, row)) if band.overlap(area).height() * 5 >= area.height().min(band.height()) * 2 => {
                *band = band.union(area);
                row.push(thing);
            }
            _ => rows.push((area, vec![thing])),
        }
    }
    rows.iter_mut().for_each(|(_, row)| row.sort_by_key(|thing| area_of(thing).left + area_of(thing).right));
    rows.into_iter().map(|(_, row)| row).collect()
}
