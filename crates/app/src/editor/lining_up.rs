//! How far a frame's picture must move to line up with something.

use std::sync::Arc;

use vscc_core::{Character, Frame, Point, Rect};
use vscc_media::{Rgb, Sprite};
use vscc_project::intake::between_the_feet;

/// Two figures are compared at about this many points across and down.
const SAMPLES: i32 = 32;
/// Each round of the search tries this many steps each way.
const STEPS: i32 = 10;

/// Forward and up.
pub type Shift = (i32, i32);

/// Level with the figure's lowest pixel, and halfway across its feet.
pub fn feet(character: &Character, frame: &Frame) -> Option<Shift> {
    let picture = character.pictures.get(frame.picture?)?;
    let on_canvas = between_the_feet(&*picture.sprite().ok()?)?;
    let from_origin = |at: i16, origin: i16| i32::from(at) - i32::from(origin);
    let at = Point::clamped(from_origin(on_canvas.x, picture.origin.x), -from_origin(on_canvas.y, picture.origin.y));
    let placed = frame.place(Rect::between(at, at));
    let ground = if frame.flip_vertical { character.figure_in(frame)?.bottom } else { placed.bottom };
    Some((placed.left.into(), ground.into()))
}

/// A frame's picture, as the frame places it.
struct Figure<'a> {
    frame: &'a Frame,
    sprite: Arc<Sprite>,
    bounds: Rect,
}

impl<'a> Figure<'a> {
    fn of(character: &Character, frame: &'a Frame) -> Option<Self> {
        let sprite = character.pictures.get(frame.picture?)?.sprite().ok()?;
        Some(Self { frame, sprite, bounds: character.figure_in(frame)? })
    }

    fn colour_at(&self, (x, y): Shift) -> Option<Rgb> {
        let (width, height) = (i32::from(self.sprite.width), i32::from(self.sprite.height));
        let (column, row) = (x - i32::from(self.bounds.left), i32::from(self.bounds.top) - 1 - y);
        ((0..width).contains(&column) && (0..height).contains(&row)).then_some(())?;
        let column = if self.frame.flip { width - 1 - column } else { column };
        let row = if self.frame.flip_vertical { height - 1 - row } else { row };
        let index = *self.sprite.pixels.get((row * width + column) as usize)?;
        self.sprite.colours.get(usize::from(index)).copied().filter(|_| index != 0)
    }

    fn size(&self) -> i32 {
        self.bounds.width().max(self.bounds.height())
    }

    fn samples(&self) -> Vec<(Shift, Rgb)> {
        let (Rect { left, bottom, right, top }, step) = (self.bounds, (self.size() / SAMPLES).max(1) as usize);
        let row = |y: i16| (left..right).step_by(step).map(move |x| (x.into(), y.into()));
        (bottom..top).step_by(step).flat_map(row).filter_map(|at| Some((at, self.colour_at(at)?))).collect()
    }
}

fn middle(samples: &[(Shift, Rgb)]) -> Option<Shift> {
    let mean =
        |of: fn(&Shift) -> i32| samples.iter().map(|(at, _)| of(at)).sum::<i32>().checked_div(samples.len() as i32);
    mean(|at| at.0).zip(mean(|at| at.1))
}

/// The shift that lays most of `frame`'s figure on that of `model`, and most of it on the same colours.
pub fn best_fit(character: &Character, frame: &Frame, model: &Frame) -> Option<Shift> {
    let (own, model) = (Figure::of(character, frame)?, Figure::of(character, model)?);
    let samples = own.samples();
    let (from, to) = (middle(&samples)?, middle(&model.samples())?);
    let likeness = |(right, up): Shift| -> usize {
        let under =
            |&((x, y), colour): &(Shift, Rgb)| Some(1 + usize::from(model.colour_at((x + right, y + up))? == colour));
        samples.iter().filter_map(under).sum()
    };
    let (mut best, mut step) = ((to.0 - from.0, to.1 - from.1), (model.size() / (4 * STEPS)).max(1));
    loop {
        let around = (-STEPS..=STEPS).flat_map(|right| (-STEPS..=STEPS).map(move |up| (right, up)));
        let at = |(right, up): Shift| (best.0 + right * step, best.1 + up * step);
        best = at(around.max_by_key(|&(right, up)| (likeness(at((right, up))), -(right.abs() + up.abs())))?);
        if step == 1 {
            return Some(best);
        }
        step = (step / 4).max(1);
    }
}
