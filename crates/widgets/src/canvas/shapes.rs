//! Lines, circles, arrows, and the bevels that make the VGA look.

use super::{Canvas, Colour};
use crate::{Point, Rect, point, rect};

/// Length and half-width of an arrow's head, in pixels, for a shaft one pixel thick.
const ARROW_HEAD: (f32, f32) = (6.0, 3.0);

impl Canvas {
    /// The outermost pixels of `area`.
    pub fn frame(&mut self, area: Rect, colour: Colour) {
        self.edges(area, colour, colour);
    }

    /// A frame with every other pixel left alone, as around the control in focus.
    pub fn dotted_frame(&mut self, area: Rect, colour: Colour) {
        for side in sides(area) {
            self.dither(side, colour, 128);
        }
    }

    /// A frame whose top and left differ from its bottom and right.
    pub fn edges(&mut self, area: Rect, top_left: Colour, bottom_right: Colour) {
        for (side, colour) in sides(area).into_iter().zip([top_left, top_left, bottom_right, bottom_right]) {
            self.fill(side, colour);
        }
    }

    /// A raised surface.
    pub fn bevel(&mut self, area: Rect, face: Colour) {
        self.fill(area, face);
        self.edges(area, Colour::LIGHT, Colour::SHADOW);
    }

    /// A sunken surface.
    pub fn well(&mut self, area: Rect, inside: Colour) {
        self.fill(area, inside);
        self.edges(area, Colour::SHADOW, Colour::LIGHT);
    }

    /// A bevel, or a well when pressed, inside a black outline.
    pub fn button_face(&mut self, area: Rect, face: Colour, pressed: bool) {
        self.frame(area, Colour::BLACK);
        if pressed { self.well(area.inset(1), face) } else { self.bevel(area.inset(1), face) }
    }

    /// Includes both ends. The work is bounded by the screen, however long the line.
    pub fn line(&mut self, from: Point, to: Point, colour: Colour) {
        let visible = Rect::spanning(from, to).intersection(self.clip);
        let (run, rise) = (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y));
        let along = |step: i32, start: i32, slope: f64| ((f64::from(step) - f64::from(start)) * slope).round() as i32;
        if run.abs() >= rise.abs() {
            for x in visible.x..visible.right() {
                self.pixel(point(x, from.y.saturating_add(along(x, from.x, rise / run))), colour);
            }
        } else {
            for y in visible.y..visible.bottom() {
                self.pixel(point(from.x.saturating_add(along(y, from.y, run / rise)), y), colour);
            }
        }
    }

    /// Marks a point.
    pub fn cross(&mut self, at: Point, colour: Colour) {
        self.line(at.offset(-4, 0), at.offset(4, 0), colour);
        self.line(at.offset(0, -4), at.offset(0, 4), colour);
    }

    /// An arrow whose tip is at `to`. With no length it is a dot.
    pub fn arrow(&mut self, from: Point, to: Point, thickness: i32, colour: Colour) {
        let reach = to - from;
        let length = (reach.x as f32).hypot(reach.y as f32);
        if length == 0.0 {
            return self.fill(rect(to.x, to.y, 1, 1).inset(-1), colour);
        }
        let (along_x, along_y) = (reach.x as f32 / length, reach.y as f32 / length);
        let head = (ARROW_HEAD.0 + thickness as f32).min(length.max(3.0));
        let spread = head * ARROW_HEAD.1 / ARROW_HEAD.0;
        let behind_tip = |back: f32, aside: f32| {
            let (x, y) = (-along_x * back - along_y * aside, -along_y * back + along_x * aside);
            to.offset(x.round() as i32, y.round() as i32)
        };
        let neck = behind_tip(head / 2.0, 0.0);
        for strand in (0..thickness).map(|strand| strand - thickness / 2) {
            let shift = if along_x.abs() >= along_y.abs() { point(0, strand) } else { point(strand, 0) };
            self.line(from + shift, neck + shift, colour);
        }
        self.triangle([to, behind_tip(head, spread), behind_tip(head, -spread)], colour);
    }

    pub fn triangle(&mut self, corners: [Point; 3], colour: Colour) {
        let [first, second, third] = corners;
        let area = Rect::spanning(first, second).union(Rect::spanning(first, third));
        self.fill_where(area, colour, |at| {
            let side = |from: Point, to: Point| {
                let (edge, reach) = (to - from, at - from);
                (i64::from(edge.x) * i64::from(reach.y)).cmp(&(i64::from(edge.y) * i64::from(reach.x)))
            };
            let sides = [side(first, second), side(second, third), side(third, first)];
            sides.iter().all(|side| side.is_le()) || sides.iter().all(|side| side.is_ge())
        });
    }

    /// A filled circle, `2 * radius + 1` pixels across.
    pub fn disc(&mut self, centre: Point, radius: i32, colour: Colour) {
        self.fill_where(square_around(centre, radius), colour, |at| within(at - centre, radius));
    }

    pub fn circle(&mut self, centre: Point, radius: i32, colour: Colour) {
        self.fill_where(square_around(centre, radius), colour, |at| {
            let reach = at - centre;
            let (across, down) = (reach.x.abs(), reach.y.abs());
            within(reach, radius)
                && !(within(point(across + 1, down), radius) && within(point(across, down + 1), radius))
        });
    }

    /// The emblem of Karma, `2 * radius + 1` pixels across.
    pub fn yin_yang(&mut self, centre: Point, radius: i32) {
        let lobe = radius / 2;
        let (upper, lower) = (centre.offset(0, lobe - radius), centre.offset(0, radius - lobe));
        self.disc(centre, radius, Colour::WHITE);
        self.clipped(rect(centre.x + 1, centre.y - radius, radius, 2 * radius + 1), |half| {
            half.disc(centre, radius, Colour::BLACK);
        });
        self.disc(upper, lobe, Colour::WHITE);
        self.disc(lower, lobe, Colour::BLACK);
        self.disc(upper, radius / 7, Colour::BLACK);
        self.disc(lower, radius / 7, Colour::WHITE);
        self.circle(centre, radius, Colour::BLACK);
    }

    /// Fills the pixels of `area` that pass a test.
    pub fn fill_where(&mut self, area: Rect, colour: Colour, test: impl Fn(Point) -> bool) {
        self.for_rows(area, |start, row| {
            for (pixel, x) in row.iter_mut().zip(start.x..) {
                if test(point(x, start.y)) {
                    *pixel = colour.0;
                }
            }
        });
    }
}

/// Top, left, bottom and right.
fn sides(area: Rect) -> [Rect; 4] {
    [{ area }.cut_top(1), { area }.cut_left(1), { area }.cut_bottom(1), { area }.cut_right(1)]
}

fn square_around(centre: Point, radius: i32) -> Rect {
    rect(centre.x, centre.y, 1, 1).inset(-radius)
}

/// Reaches a little past the radius, which keeps single pixels from poking out at the compass points.
fn within(reach: Point, radius: i32) -> bool {
    let (x, y, radius) = (i64::from(reach.x), i64::from(reach.y), i64::from(radius));
    x * x + y * y < radius * radius + radius.max(1)
}
