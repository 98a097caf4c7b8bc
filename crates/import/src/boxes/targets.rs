//! Target boxes: the stack of a few boxes that covers the most body and the least air.

use vscc_core::Rect;

use super::silhouette::{Cell, Silhouette};

const MAX_BOXES: usize = 4;
/// The score for covering a cell. Empty space between two body parts, as between the legs, scores a little.
const SOLID: i32 = 10;
const THIN: i32 = 2;
const BETWEEN: i32 = 2;
const AIR: i32 = -9;
/// Each extra box must add this many thousandths of the whole body's score.
const PRICE_OF_A_BOX: i32 = 45;
/// The previous frame's boxes are kept if they score this percentage of the best, so that boxes do not jitter.
const GOOD_ENOUGH: i32 = 91;

/// The score for covering each cell of a pose.
pub struct CellScores<'a> {
    pose: &'a Silhouette,
    cells: Vec<i32>,
    /// The least height of a box, in rows. A thinner one would only outline a scabbard or a hat's brim.
    thinnest: usize,
}

#[derive(Clone, Copy, Default)]
struct Band {
    score: i32,
    left: i32,
    right: i32,
}

impl<'a> CellScores<'a> {
    pub fn of(pose: &'a Silhouette, standing_height: i32) -> Self {
        let is_body = |column, row| pose.cell(column, row) == Cell::Body;
        // Blades, hair and scarves are thinner than a wrist.
        let wrist = (standing_height / pose.step / 20).clamp(1, 3);
        let fits = |column: i32, row: i32| (0..wrist * wrist).all(|at| is_body(column + at % wrist, row + at / wrist));
        let mut cells = vec![AIR; (pose.width * pose.height) as usize];
        let at = |column: i32, row: i32| (row * pose.width + column) as usize;
        for (column, row, _) in pose.filled().filter(|(.., cell)| *cell == Cell::Body) {
            cells[at(column, row)] = cells[at(column, row)].max(THIN);
            if fits(column, row) {
                (0..wrist * wrist).for_each(|part| cells[at(column + part % wrist, row + part / wrist)] = SOLID);
            }
        }
        let widest_gap = (standing_height / pose.step * 3 / 5) as usize;
        for row in cells.chunks_exact_mut(pose.width.max(1) as usize) {
            let mut last_solid = None;
            for column in 0..row.len() {
                if row[column] == SOLID
                    && let Some(last) = last_solid.replace(column).filter(|last| column - last <= widest_gap)
                {
                    row[last + 1..column].fill(BETWEEN);
                }
            }
        }
        // Where an effect is drawn across the body, the body is still there.
        for (column, row, _) in pose.filled().filter(|(.., cell)| *cell == Cell::Effect) {
            let span = widest_gap as i32;
            if (1..span).any(|up| is_body(column, row + up)) && (1..span).any(|down| is_body(column, row - down)) {
                cells[at(column, row)] = SOLID / 2;
            }
        }
        Self { pose, cells, thinnest: (standing_height / pose.step / 9).clamp(1, pose.height.max(1)) as usize }
    }

    /// The best boxes, or `earlier` if they are nearly as good.
    pub fn boxes(&self, earlier: &[Rect]) -> Vec<Rect> {
        let best = self.best();
        let still_fits = !earlier.is_empty() && self.covered(earlier) * 100 >= self.covered(&best) * GOOD_ENOUGH;
        if still_fits { earlier.to_vec() } else { best }
    }

    fn covered(&self, boxes: &[Rect]) -> i32 {
        let step = self.pose.step;
        let cells_of = |from: i16, to: i16, first: i32| {
            let edge = |pixel: i16| (i32::from(pixel) + (step - 1) / 2).div_euclid(step) - first;
            edge(from)..edge(to)
        };
        let score = |column: i32, row: i32| {
            let inside = (0..self.pose.width).contains(&column) && (0..self.pose.height).contains(&row);
            if inside { self.cells[(row * self.pose.width + column) as usize] } else { AIR }
        };
        let of_box = |rect: &Rect| -> i32 {
            let columns = cells_of(rect.left, rect.right, self.pose.left);
            let rows = cells_of(rect.bottom, rect.top, self.pose.bottom);
            rows.map(|row| columns.clone().map(|column| score(column, row)).sum::<i32>()).sum()
        };
        boxes.iter().map(of_box).sum()
    }

    /// The best box over rows `bottom..top`, at `[bottom][top - bottom - 1]`.
    fn bands(&self) -> Vec<Vec<Band>> {
        let rows: Vec<&[i32]> = self.cells.chunks_exact(self.pose.width.max(1) as usize).collect();
        let from = |bottom: usize| {
            let mut sums = vec![0; self.pose.width as usize];
            let up_to = |row: &&[i32]| {
                let (mut best, mut run) = (Band::default(), Band::default());
                for (column, (sum, score)) in (0..).zip(sums.iter_mut().zip(*row)) {
                    *sum += score;
                    if run.score <= 0 {
                        run = Band { score: 0, left: column, right: column };
                    }
                    run = Band { score: run.score + *sum, right: column + 1, ..run };
                    if run.score > best.score {
                        best = run;
                    }
                }
                best
            };
            rows[bottom..].iter().map(up_to).collect()
        };
        (0..rows.len()).map(from).collect()
    }

    fn best(&self) -> Vec<Rect> {
        let (bands, height) = (self.bands(), self.pose.height as usize);
        let price = self.cells.iter().filter(|&&score| score > 0).sum::<i32>() * PRICE_OF_A_BOX / 1000;
        // stacks[n][top]: the score of the best n + 1 stacked boxes that end at `top`, and where the last one starts.
        let mut stacks: Vec<Vec<(i32, usize)>> = Vec::new();
        for _ in 0..MAX_BOXES {
            let below = |bottom: usize| stacks.last().map_or(0, |stack| stack[bottom].0);
            let ending_at = |top: usize| {
                let starts = (0..(top + 1).saturating_sub(self.thinnest))
                    .map(|bottom| (bands[bottom][top - bottom - 1].score, bottom));
                let worthwhile = starts.filter(|(score, _)| *score > 0);
                let totals = worthwhile.map(|(score, bottom)| (below(bottom) + score - price, bottom));
                totals.max().unwrap_or((i32::MIN / 2, 0))
            };
            stacks.push((0..=height).map(ending_at).collect());
        }
        let ends = (0..MAX_BOXES).flat_map(|count| (1..=height).map(move |top| (count, top)));
        let winner = ends.max_by_key(|&(count, top)| stacks[count][top].0);
        let Some((count, mut top)) = winner.filter(|&(count, top)| stacks[count][top].0 > 0) else {
            return vec![self.pose.bounds];
        };
        let mut boxes = Vec::new();
        for stack in stacks[..=count].iter().rev() {
            let bottom = stack[top].1;
            let band = bands[bottom][top - bottom - 1];
            boxes.push(self.pose.rect([band.left, bottom as i32, band.right, top as i32]));
            top = bottom;
        }
        // Extend the lowest box to the feet, so that low attacks connect even with thin legs.
        let (figure, leeway) = (self.pose.bounds, self.pose.bounds.height() / 3);
        if let Some(legs) = boxes.last_mut().filter(|legs| i32::from(legs.bottom) - i32::from(figure.bottom) <= leeway)
        {
            legs.bottom = figure.bottom;
        }
        boxes
    }
}
