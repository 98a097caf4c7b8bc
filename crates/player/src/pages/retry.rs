//! After a loss in Arcade: ten seconds in which to continue.

use vscc_core::step::Facing;
use vscc_core::{Role, Ticks};
use vscc_view::stage::Scenery;
use vscc_view::{Costume, Ink, Lettering, Pose, Ramp, Wash};
use vscc_widgets::{Area, Canvas, Rect, Ui, rect};

use super::{DEAF_TICKS, Next, Page};
use crate::input::{Input, Press};
use crate::jingle::Jingle;
use crate::look::Look;
use crate::menu::{Menu, Row};
use crate::{Lineup, PlayerHost};

const COUNTDOWN: u32 = 10 * Ticks::PER_SECOND;
/// Ticks for which "GAME OVER" shows.
const FAREWELL: u32 = 150;

pub struct Retry {
    scenery: Scenery,
    loser: Costume,
    menu: Menu,
    /// The age at which the game is over.
    deadline: u32,
}

fn rows() -> Vec<Row<bool>> {
    vec![Row::new("Fight on", true), Row::new("Give up", false)]
}

impl Retry {
    pub fn new(lineup: &Lineup) -> Self {
        let loser = Costume::new(&lineup.entrants[0].character, lineup.entrants[0].palette);
        Self { scenery: Scenery::new(&lineup.stage), loser, menu: Menu::default(), deadline: COUNTDOWN }
    }

    fn seconds_left(&self, age: u32) -> Option<u32> {
        self.deadline.checked_sub(age + 1).map(|ticks| ticks / Ticks::PER_SECOND)
    }

    fn paint(&self, canvas: &mut Canvas, look: Look, mut room: Rect, age: u32) {
        let (unit, view, left) = (look.unit, look.view, self.seconds_left(age));
        look.paint_backdrop(canvas, &self.scenery, age);
        let floor = room.bottom() - 10 * unit;
        paint_spotlight(canvas, view, floor, if left.is_some() { Ramp::NIGHT } else { Ramp::FIRE });
        let height = view.height * 2 / 5;
        let place = rect(view.centre().x - height * 3 / 4, floor - height, height * 3 / 2, height);
        self.loser.paint_pose(canvas, place, Pose::new(Role::Die, u32::MAX, Facing::Right));
        let mut top = room.cut_top(room.height * 2 / 3).inset(6 * unit);
        let Some(seconds) = left else { return Lettering::new(Ink::Blood, 4 * unit).paint(canvas, "Game over", top) };
        Lettering::new(Ink::Steel, 3 * unit).paint(canvas, "Continue?", top.cut_top(top.height * 2 / 5));
        let (ink, is_new) = (if seconds < 4 { Ink::Blood } else { Ink::Gold }, age % Ticks::PER_SECOND < 4);
        Lettering::new(ink, (6 + i32::from(is_new)) * unit).paint(canvas, &seconds.to_string(), top);
    }
}

/// A cone of light from above, which ends in a pool on the floor.
fn paint_spotlight(canvas: &mut Canvas, view: Rect, floor: i32, ramp: Ramp) {
    let (radius, depth) = (view.height * 2 / 5, view.height / 22);
    for y in view.y..floor + depth {
        let down = y - floor;
        let pool = (radius * radius - (down * radius / depth).clamp(-radius, radius).pow(2)).isqrt();
        let cone = if down < 0 { radius / 6 + radius * 5 / 6 * (y - view.y) / (floor - view.y) } else { 0 };
        for (half, glow) in [(cone, 10 + 26 * (y - view.y) / view.height), (pool, 30)] {
            let row = rect(view.centre().x - half, y, 2 * half, 1);
            Wash { ramp, clarity: 110, glow: (glow, glow), lean: 0 }.paint(canvas, row);
        }
    }
}

impl<C: PlayerHost> Page<C> for Retry {
    fn name(&self) -> &'static str {
        "Continue"
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, _: &'a C) {
        let (look, left) = (Look::of(ui.screen()), self.seconds_left(age));
        let mut room = look.view;
        let choices = room.cut_bottom(40 * look.unit).centred(100 * look.unit, 28 * look.unit);
        let count = Area::new("Count", move |canvas, _| self.paint(canvas, look, room, age));
        ui.add(look.view, count.value(left.map_or("Game over".into(), |seconds| seconds.to_string())));
        if left.is_some() {
            self.menu.describe(ui, choices, rows(), look.unit);
        }
    }

    fn hear(&mut self, input: Input, age: u32, cx: &mut C) -> Option<Next> {
        match self.seconds_left(age) {
            _ if age < DEAF_TICKS => {}
            None => return input.press().map(|_| Next::Title),
            Some(_) if input.press() == Some(Press::Back) => self.menu.marked = 1,
            Some(_) if self.menu.hear(input, rows(), cx)?.0 => return Some(Next::Retry),
            Some(_) => self.deadline = age + 1,
        }
        None
    }

    fn tick(&mut self, age: u32, cx: &mut C) -> Option<Next> {
        if age == 1 || age == self.deadline {
            Jingle::Lose.play(cx);
        } else if age < self.deadline && age.is_multiple_of(Ticks::PER_SECOND) {
            Jingle::Move.play(cx);
        }
        (age > self.deadline + FAREWELL).then_some(Next::Title)
    }
}
