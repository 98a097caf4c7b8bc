//! Finding the cells of a strip or grid, one direction at a time.

use super::blobs::Blobs;
use super::figures::{Figures, Owner};
use crate::{Area, median};

const SMALLEST_PITCH: i32 = 4;
/// The widest gap looked for between cells of a stated size.
const WIDEST_GAP: i32 = 32;
/// The most that figures may touch across a cell border, as a fraction of their average thickness.
const MOST_CONTACT: f32 = 0.3;
/// A division that costs more than this is rejected.
const WORST_COST: f32 = 0.8;
const LOOK_AHEAD: usize = 1024;

/// Cells start at `offset`, which is 0 or less, and then every `pitch` pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Division {
    pub pitch: i32,
    pub offset: i32,
}

impl Division {
    pub fn starts(self, length: i32) -> impl Iterator<Item = i32> {
        (self.offset..length).step_by(self.pitch as usize)
    }

    fn cell_of(self, at: i32) -> i32 {
        (at - self.offset) / self.pitch
    }
}

/// A sheet projected onto one axis. For the vertical axis the areas are transposed, so the code always reads x.
pub struct Profile {
    pub length: i32,
    /// Prefix sums: the visible pixels before each position.
    before: Vec<u64>,
    /// For each position, the pairs of adjacent visible pixels that a border just before it would separate.
    contacts: Vec<u32>,
    thickness: f32,
    figures: Vec<Area>,
    /// The middles of whole figures that follow one another, and so belong in different cells.
    neighbours: Vec<(i32, i32)>,
}

fn middle(area: Area) -> i32 {
    (area.left + area.right) / 2
}

impl Profile {
    /// The horizontal and vertical profiles.
    pub fn both(width: u16, blobs: &Blobs, figures: &Figures) -> [Self; 2] {
        let mut edges = vec![(0i32, 0i32); usize::from(width) + 2];
        let (mut row_fill, mut row_contacts) = (Vec::new(), Vec::new());
        let mut above: &[_] = &[];
        for row in &blobs.rows {
            let (mut fill, mut contacts) = (0, 0);
            for run in row.iter().filter(|run| figures.owners[run.blob as usize] != Owner::Caption) {
                let (start, end) = (usize::from(run.start), usize::from(run.end));
                edges[start].0 += 1;
                edges[start + 1].1 += 1;
                edges[end] = (edges[end].0 - 1, edges[end].1 - 1);
                fill += u32::from(run.end - run.start);
                while above.first().is_some_and(|other: &super::blobs::Run| other.end <= run.start) {
                    above = &above[1..];
                }
                let touching = above.iter().take_while(|other| other.start < run.end);
                contacts +=
                    touching.map(|other| u32::from(other.end.min(run.end) - other.start.max(run.start))).sum::<u32>();
            }
            row_fill.push(fill);
            row_contacts.push(contacts);
            above = row;
        }
        let sums = edges.iter().take(width.into()).scan((0, 0), |sum, edge| {
            *sum = (sum.0 + edge.0, sum.1 + edge.1);
            Some((sum.0 as u32, sum.1 as u32))
        });
        let (column_fill, column_contacts) = sums.unzip();
        let whole =
            figures.all.iter().filter(|figure| u64::from(figure.mass) * 5 >= u64::from(figures.typical.mass) * 2);
        let areas: Vec<Area> = whole.map(|figure| figure.core).collect();
        let turned = areas.iter().map(|area| area.transposed()).collect();
        [Self::new(column_fill, column_contacts, areas), Self::new(row_fill, row_contacts, turned)]
    }

    fn new(fill: Vec<u32>, contacts: Vec<u32>, mut figures: Vec<Area>) -> Self {
        let mut before = vec![0];
        fill.iter().for_each(|&count| before.push(before[before.len() - 1] + u64::from(count)));
        let thickness = before[fill.len()] as f32 / fill.iter().filter(|&&count| count > 0).count().max(1) as f32;
        figures.sort_by_key(|figure| figure.left);
        let next = |(at, &figure): (usize, &Area)| {
            let follows = |other: &&Area| {
                let overlap = figure.overlap(**other);
                overlap.height() > 0 && overlap.width() * 4 < figure.width().min(other.width())
            };
            Some((middle(figure), middle(*figures[at + 1..].iter().take(LOOK_AHEAD).find(follows)?)))
        };
        let neighbours = figures.iter().enumerate().filter_map(next).collect();
        Self { length: fill.len() as i32, before, contacts, thickness, figures, neighbours }
    }

    fn contact(&self, division: Division) -> f32 {
        // Borders in the empty space round the figures would make slicing through them look cheap.
        let is_between = |at: &i32| (1..self.before[self.length as usize]).contains(&self.before[*at as usize]);
        let borders = || division.starts(self.length).skip(1).filter(is_between);
        let parted: f32 = borders().map(|at| self.contacts[at as usize] as f32).sum();
        parted / borders().count().max(1) as f32 / self.thickness.max(1.0)
    }

    fn shared_cell_rate(&self, division: Division) -> f32 {
        let together = self.neighbours.iter().filter(|(a, b)| division.cell_of(*a) == division.cell_of(*b));
        together.count() as f32 / self.neighbours.len().max(self.figures.len() / 2).max(1) as f32
    }

    /// How badly the division fits "one pose in each cell"; lower is better. `None` if it would cut through a figure.
    fn cost(&self, division: Division) -> Option<f32> {
        let (pitch, contact) = (division.pitch, self.contact(division));
        let is_severed = |figure: &Area| {
            division.cell_of(figure.left) != division.cell_of(figure.right - 1) && figure.width() * 10 <= pitch * 11
        };
        if contact > MOST_CONTACT || self.figures.iter().any(is_severed) {
            return None;
        }
        let mass_of =
            |start: i32| self.before[(start + pitch).min(self.length) as usize] - self.before[start.max(0) as usize];
        let masses: Vec<u64> = division.starts(self.length).map(mass_of).collect();
        let used = masses.iter().position(|&mass| mass > 0)?..=masses.iter().rposition(|&mass| mass > 0)?;
        let (spare, used) = (masses.len() - used.clone().count(), &masses[used]);
        if used.len() == 1 && pitch < self.length {
            return None;
        }
        let fullest = used.iter().copied().max()?;
        let hollow = used.iter().map(|&mass| if mass == 0 { 1.5 } else { f32::from(mass * 12 < fullest) * 0.6 });
        let empties = (hollow.sum::<f32>() + spare as f32 * 0.3) / masses.len() as f32;

        let single = self.figures.iter().filter(|figure| figure.width() <= pitch);
        let mut phases: Vec<i32> = single.map(|&figure| (middle(figure) - division.offset) % pitch).collect();
        let usual = median(&mut phases).unwrap_or(0);
        let drift = phases.iter().map(|phase| (phase - usual).abs() as f32).sum::<f32>() / phases.len().max(1) as f32;
        // Figures that touch form one blob, which can be recognised only by being unusually wide.
        let length_of = |figure: &Area| {
            let aspect = figure.width().min(pitch) as f32 / figure.height() as f32;
            (if figure.width() > pitch { aspect * 0.6 } else { aspect - 1.6 }).clamp(0.0, 1.0)
        };
        let joined = self.figures.iter().map(length_of).sum::<f32>() / self.figures.len().max(1) as f32;
        Some(contact * 1.5 + self.shared_cell_rate(division) * 2.0 + empties + drift / pitch as f32 + joined * 0.6)
    }

    /// The offset for this pitch that keeps the borders farthest from the figures. `None` if every offset cuts one.
    fn clean(&self, pitch: i32) -> Option<Division> {
        let is_clean = |offset: &i32| self.contact(Division { pitch, offset: *offset }) == 0.0;
        let offsets: Vec<i32> = (1 - pitch..=0).filter(is_clean).collect();
        let widest = offsets.chunk_by(|a, b| a + 1 == *b).max_by_key(|stretch| stretch.len())?;
        Some(Division { pitch, offset: widest[widest.len() / 2] })
    }

    /// The ways to part one long shape at the start of a picture that is otherwise empty. It is a strip whose poses were
    /// pushed together until they touched.
    fn packed(&self) -> impl Iterator<Item = Division> {
        let is_packed = |all: &&Area| self.figures.len() == 1 && all.left == 0 && all.right * 3 < self.length * 2;
        let pitches = |all: &Area| {
            let length = all.right;
            (3..=length * 2 / all.height()).map(move |count| (length + count - 1) / count)
        };
        let pitches = self.figures.first().filter(is_packed).into_iter().flat_map(pitches);
        pitches.filter(|&pitch| pitch >= SMALLEST_PITCH).map(|pitch| Division { pitch, offset: 0 })
    }

    /// The likeliest division. `favoured` pitches have that much taken from their cost.
    pub fn divide(&self, favoured: &[(i32, f32)]) -> Option<Division> {
        let exact = (SMALLEST_PITCH..self.length).filter(|pitch| self.length % pitch == 0).chain([self.length]);
        let exact = exact.map(|pitch| (Division { pitch, offset: 0 }, 0.0));
        let mut steps: Vec<i32> = self.neighbours.iter().map(|(a, b)| b - a).collect();
        let near = median(&mut steps).map(|step| (step - step / 16 - 2).max(SMALLEST_PITCH)..=step + step / 16 + 2);
        // Almost any pitch fits if margins and gaps are allowed, so these must never put two figures in one cell.
        let inexact = near.into_iter().flatten().filter_map(|pitch| self.clean(pitch));
        let inexact =
            inexact.filter(|&division| self.shared_cell_rate(division) == 0.0).map(|division| (division, 0.2));
        // Their empty cells are no sign of a wrong pitch.
        let packed = self.packed().map(|division| (division, -0.25));
        let priced = exact.chain(inexact).chain(packed).filter_map(|(division, penalty)| {
            let favour: f32 = favoured.iter().filter(|(pitch, _)| *pitch == division.pitch).map(|(_, by)| by).sum();
            let favour = if division.offset == 0 { favour } else { 0.0 };
            Some((self.cost(division)? + penalty - favour, division))
        });
        let best = priced.min_by(|a, b| a.0.total_cmp(&b.0));
        best.filter(|(cost, _)| *cost <= WORST_COST).map(|(_, division)| division)
    }

    /// Cells of this size from the very start, if they fill the length, cut nothing and none is empty but the last few.
    pub fn tiled(&self, pitch: i32) -> Option<Division> {
        let division = Division { pitch, offset: 0 };
        let is_filled = |start: i32| self.before[(start + pitch) as usize] > self.before[start as usize];
        let fits = pitch >= SMALLEST_PITCH && self.length % pitch == 0 && self.contact(division) == 0.0;
        (fits && division.starts(self.length).map(is_filled).is_sorted_by(|a, b| a >= b)).then_some(division)
    }

    /// Cells of a stated size, with whatever margin and gaps keep them from cutting anything.
    pub fn with_cell(&self, size: i32) -> Division {
        let plain = Division { pitch: size.min(self.length), offset: 0 };
        if size >= self.length || (self.length % size == 0 && self.cost(plain).is_some()) {
            return plain;
        }
        let spaced = (size..self.length.min(size + WIDEST_GAP + 1)).filter_map(|pitch| self.clean(pitch));
        let fitting = Some(plain).filter(|&plain| self.contact(plain) == 0.0).into_iter().chain(spaced);
        let penalty = |division: Division| if division == plain { 0.0 } else { 0.02 };
        let priced = fitting.filter_map(|division| Some((self.cost(division)? + penalty(division), division)));
        priced.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(plain, |(_, division)| division)
    }
}
