//! The leaning strip of colour that a player's fighter stands in.

use vscc_view::{Costume, Pose, Ramp, Wash};
use vscc_widgets::{Canvas, Colour, Rect, rect};

use crate::look::Look;

const STREAKS: usize = 14;

#[derive(Clone, Copy)]
pub struct Bay {
    pub look: Look,
    pub area: Rect,
    wash: Wash,
}

impl Bay {
    /// For player `number`, side by side with the others across `area`. Those at the ends run off the screen.
    pub fn new(look: Look, area: Rect, number: usize, count: usize) -> Self {
        let lean = area.height / if count > 2 { 12 } else { 5 };
        let wash = Wash { ramp: Ramp::PLAYERS[number], clarity: 75, glow: (0, 80), lean };
        Self { look, area: area.column(number, count), wash }
    }

    pub fn unlit(self) -> Self {
        Self { wash: Wash { ramp: Ramp::NIGHT, clarity: 60, glow: (4, 16), ..self.wash }, ..self }
    }

    /// White at first, for a fighter who was chosen `age` ticks ago.
    pub fn flashing(self, age: u32) -> Self {
        let (more, (top, bottom)) = (12_u32.saturating_sub(age) as i32 * 14, self.wash.glow);
        Self { wash: Wash { glow: (top + more, bottom + more), ..self.wash }, ..self }
    }

    fn shape(self) -> Rect {
        let (Self { area, look, .. }, beyond) = (self, self.wash.lean + self.look.unit);
        let left = area.x - if area.x <= look.view.x { beyond } else { 0 };
        let right = area.right() + if area.right() >= look.view.right() { beyond } else { 0 };
        Rect::from_edges(left, area.y, right, area.bottom())
    }

    pub fn paint(self, canvas: &mut Canvas) {
        let (shape, rim) = (self.shape(), canvas.colour(self.wash.ramp.shade(5)));
        self.wash.paint(canvas, shape);
        self.wash.paint_sides(canvas, shape, self.look.unit + self.look.fine, rim);
        self.wash.paint_sides(canvas, shape, self.look.unit, Colour::BLACK);
    }

    /// Lines of speed, which run right for a positive `pace`.
    pub fn paint_streaks(self, canvas: &mut Canvas, tick: u32, pace: i32) {
        let (mut rng, shape, unit) = (fastrand::Rng::with_seed(2), self.shape(), self.look.unit);
        for shade in (4..=6).cycle().take(STREAKS) {
            let (y, length) = (shape.y + rng.i32(0..1024) * shape.height / 1024, rng.i32(20..70) * unit);
            let run = (rng.i32(0..4096) + (tick % 10_000) as i32 * rng.i32(4..10) * pace) * unit;
            let streak = rect(shape.x - length + run.rem_euclid(shape.width + length), y, length, self.look.fine);
            let (row, colour) =
                (self.wash.row(shape, y).inset_by(3 * unit, -unit), canvas.colour(self.wash.ramp.shade(shade)));
            canvas.fill(streak.intersection(row), colour);
        }
    }

    /// `room` is where the standing figure would be in an upright bay.
    pub fn paint_fighter(self, canvas: &mut Canvas, costume: &Costume, room: Rect, pose: Pose) {
        let room = room.offset(self.shift_at(room.centre().y), 0);
        canvas.clipped(rect(self.look.view.x, self.area.y, self.look.view.width, self.area.height), |canvas| {
            costume.paint_pose(canvas, room, pose);
        });
    }

    /// How far the lean moves a row to the right.
    pub fn shift_at(self, y: i32) -> i32 {
        self.wash.row(self.area, y).x - self.area.x
    }
}
