//! The wipe from one screen of a game to the next.

use vscc_widgets::{Area, Canvas, Colour, Rect, Ui, rect};

/// To close, and again to open.
const TICKS: i32 = 12;
const SLATS: i32 = 8;

/// `T` is what happens behind it.
pub struct Curtain<T> {
    /// From 0, which is open, to `TICKS`.
    drawn: i32,
    closing_for: Option<T>,
}

impl<T> Curtain<T> {
    pub const OPEN: Self = Self { drawn: 0, closing_for: None };
    pub const OPENING: Self = Self { drawn: TICKS, closing_for: None };

    pub fn close_for(&mut self, next: T) {
        self.closing_for.get_or_insert(next);
    }

    pub fn is_closing(&self) -> bool {
        self.closing_for.is_some()
    }

    /// Gives back what it was closed for, once it is shut. Then it opens again.
    pub fn tick(&mut self) -> Option<T> {
        self.drawn = (self.drawn + if self.is_closing() { 1 } else { -1 }).clamp(0, TICKS);
        self.closing_for.take_if(|_| self.drawn == TICKS)
    }

    /// Add it last. It is the control named Page, whose value says which screen of the game is on show.
    pub fn describe<'a, A: Clone + 'a>(&'a self, ui: &mut Ui<'a, A>, page: &'static str) {
        let is_moving = self.drawn > 0 || self.is_closing();
        let (place, page) = if is_moving { (ui.screen(), "Changing") } else { (Rect::default(), page) };
        ui.add(place, Area::new("Page", |canvas, view| self.paint(canvas, view)).value(page));
    }

    /// Slats with slanted ends, from the two sides in turn.
    fn paint(&self, canvas: &mut Canvas, view: Rect) {
        let (height, tip) = (view.height / SLATS + 1, view.width / 80);
        let reach = (view.width + height + 2 * tip) * self.drawn / TICKS;
        for y in 0..view.height {
            let length = reach - y % height;
            let from_left = (y / height % 2 == 0) == self.is_closing();
            for (shorter, colour) in [(0, Colour::GOLD), (tip / 2, Colour::RED), (2 * tip, Colour::BLACK)] {
                let x = if from_left { view.x } else { view.right() - length + shorter };
                canvas.fill(rect(x, view.y + y, length - shorter, 1), colour);
            }
        }
    }
}
