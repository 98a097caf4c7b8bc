//! The top of the ladder, for every fighter, whether or not it has an ending of its own.

use vscc_core::step::Facing;
use vscc_core::{Role, Ticks};
use vscc_game::Game;
use vscc_view::stage::Scenery;
use vscc_view::{Costume, Ink, Lettering, Pose, Ramp};
use vscc_widgets::{Area, Canvas, Colour, Rect, Ui};

use super::{DEAF_TICKS, Next, Page};
use crate::input::{self, Input, Press};
use crate::ladder::Ladder;
use crate::look::{Look, name_of, sliding};
use crate::{Lineup, PlayerHost};

const LENGTH: u32 = 15 * Ticks::PER_SECOND;
const CONFETTI: [Colour; 5] = [Colour::YELLOW, Colour::WHITE, Colour::LIGHT_RED, Colour::GOLD, Colour::LIGHT_CYAN];

pub struct Ending {
    scenery: Scenery,
    champion: Costume,
    beaten: Vec<Costume>,
    record: String,
}

impl Ending {
    pub fn new(game: &Game, lineup: &Lineup, ladder: &Ladder) -> Self {
        let champion = Costume::new(&lineup.entrants[0].character, lineup.entrants[0].palette);
        let beaten: Vec<_> = ladder.rungs.iter().map(|rung| Costume::new(&game.fighters[rung.fighter], 0)).collect();
        let record = match ladder.continues {
            0 => format!("{} matches won, and not one lost", beaten.len()),
            1 => format!("{} matches won, with 1 continue", beaten.len()),
            continues => format!("{} matches won, with {continues} continues", beaten.len()),
        };
        Self { scenery: Scenery::new(&lineup.stage), champion, beaten, record }
    }

    fn paint(&self, canvas: &mut Canvas, look: Look, age: u32) {
        let (unit, mut room) = (look.unit, look.view);
        self.scenery.paint_empty(canvas, room, age, |colour| colour);
        let band = room.cut_bottom(28 * unit + look.line());
        let mut top = room.cut_top(room.height / 3).inset_by(8 * unit, 3 * unit);
        look.paint_band(canvas, band);
        let place = Rect::from_edges(room.x, room.y + room.height / 8, room.right(), room.bottom() - 4 * unit);
        self.champion.paint_pose(canvas, place, Pose::new(Role::Win, age.saturating_sub(20), Facing::Right));
        look.paint_flecks(canvas, age, 70, 30, &CONFETTI);
        let name = top.cut_top(top.height * 2 / 5).offset(-sliding(room.width, age, 30), 0);
        Lettering::new(Ink::Steel, 2 * unit).paint(canvas, name_of(&self.champion.character), name);
        let champion = Lettering { gleam: Some((age % 150) as i32 * 4 - 160), ..Lettering::new(Ink::Gold, 4 * unit) };
        champion.paint(canvas, "Champion!", top.offset(sliding(room.width, age, 40), 0));

        let mut inside = band.inset(2 * unit);
        canvas.text_in(&self.record, inside.cut_bottom(look.line()), look.print(Colour::PALE).centred());
        let mut row = inside.centred(26 * unit * self.beaten.len() as i32, inside.height);
        for (rival, due) in self.beaten.iter().zip((50..).step_by(12)) {
            let tile = row.cut_left(26 * unit).centred(22 * unit, 22 * unit);
            look.paint_portrait(canvas, tile, rival, Ramp::NIGHT);
            if age > due {
                look.paint_beaten(canvas, tile);
            }
        }
    }
}

impl<C: PlayerHost> Page<C> for Ending {
    fn name(&self) -> &'static str {
        "Ending"
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, _: &'a C) {
        let champion = Area::new("Champion", move |canvas, view| self.paint(canvas, Look::of(view), age));
        let value = format!("{}: {}", name_of(&self.champion.character), self.record);
        ui.add(ui.screen(), input::button(champion.value(value), Press::Choose));
    }

    fn hear(&mut self, input: Input, age: u32, _: &mut C) -> Option<Next> {
        input
            .press()
            .filter(|&press| (press.confirms() || press == Press::Back) && age > 3 * DEAF_TICKS)
            .map(|_| Next::Credits)
    }

    fn tick(&mut self, age: u32, _: &mut C) -> Option<Next> {
        (age > LENGTH).then_some(Next::Credits)
    }
}
