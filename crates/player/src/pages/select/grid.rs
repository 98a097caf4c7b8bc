//! Where the portraits lie, however many there are.

use vscc_widgets::{Rect, rect};

use crate::input::Press;
use crate::look::Look;

/// The sides of a cell, in units.
const LARGEST: i32 = 40;
const SMALLEST: i32 = 18;

#[derive(Clone, Copy)]
pub struct Grid {
    /// The band that it lies on, at the foot of the page.
    pub band: Rect,
    side: i32,
    count: usize,
    columns: usize,
    /// On show at once. Any more are scrolled to.
    rows: usize,
}

impl Grid {
    pub fn new(look: Look, count: usize) -> Self {
        let (mut body, margin) = (look.body(), 3 * look.unit);
        let (width, most_height) = (body.width - 2 * margin, body.height * 9 / 25);
        let largest = (LARGEST * look.unit).min(body.height / 5);
        let fits = |side: &i32| (width / side * (most_height / side)) as usize >= count;
        let side = (SMALLEST * look.unit..=largest).rev().find(fits).unwrap_or(SMALLEST * look.unit);
        let needed = count.div_ceil((width / side).max(1) as usize).max(1);
        let rows = needed.min((most_height / side).max(1) as usize);
        let band = body.cut_bottom(rows as i32 * side + 2 * margin);
        Self { band, side, count, columns: count.div_ceil(needed), rows }
    }

    /// The first row on show, having moved as little from `first` as shows a cell.
    pub fn scrolled(self, first: usize, cell: usize) -> usize {
        let row = cell / self.columns;
        first.clamp((row + 1).saturating_sub(self.rows), row).min(self.count.div_ceil(self.columns) - self.rows)
    }

    /// Whether there are rows out of sight above, and below.
    pub fn hidden(self, first: usize) -> [bool; 2] {
        [first > 0, (first + self.rows) * self.columns < self.count]
    }

    pub fn cells(self, first: usize) -> impl Iterator<Item = (usize, Rect)> {
        let Self { side, columns, .. } = self;
        let whole = self.band.centred(columns as i32 * side, self.rows as i32 * side);
        let place = move |at: usize| {
            rect(whole.x + (at % columns) as i32 * side, whole.y + (at / columns) as i32 * side, side, side)
        };
        (first * columns..self.count).take(self.rows * columns).zip((0..).map(place))
    }

    /// Left and Right go through all the cells in order. Up and Down keep to a column.
    pub fn moved(self, cell: usize, press: Press) -> usize {
        let rows = self.count.div_ceil(self.columns);
        match press {
            Press::Up | Press::Down if rows > 1 => {
                (press.turn(cell / self.columns, rows) * self.columns + cell % self.columns).min(self.count - 1)
            }
            _ => press.turn(cell, self.count),
        }
    }
}
