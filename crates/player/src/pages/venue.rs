//! The choice of stage.

use vscc_game::Game;
use vscc_view::stage::Scenery;
use vscc_view::{Ink, Lettering, Ramp};
use vscc_widgets::{Area, Canvas, Colour, Rect, Ui};

use super::{Next, Page};
use crate::PlayerHost;
use crate::input::{self, Input, Press};
use crate::jingle::Jingle;
use crate::look::{Look, byline, thick_frame};

/// In units.
const TILE_WIDTH: i32 = 48;
const TILE_HEIGHT: i32 = 36;
/// Ticks for which each stage shows while Random is marked.
const SHUFFLE_TICKS: u32 = 40;

pub struct Venue {
    stages: Vec<Scenery>,
    /// The place after the last stage is Random.
    marked: usize,
    /// The first tile on show.
    scrolled: usize,
}

impl Venue {
    /// A crowd is first offered the stage with the most platforms.
    pub fn new(game: &Game, is_for_a_crowd: bool) -> Self {
        let stages: Vec<Scenery> = game.venues().iter().map(Scenery::new).collect();
        let roomiest = (0..stages.len()).rev().max_by_key(|&place| stages[place].stage.platforms.len());
        let marked = roomiest.filter(|_| is_for_a_crowd).unwrap_or(0);
        Self { stages, marked, scrolled: marked }
    }

    fn name_at(&self, place: usize) -> &str {
        self.stages.get(place).map_or("Random", |scenery| &scenery.stage.name)
    }

    fn on_show(&self, look: Look) -> std::ops::Range<usize> {
        let count = (self.stages.len() + 1).min((look.view.width / (TILE_WIDTH * look.unit)).max(1) as usize);
        let first = self.scrolled.clamp((self.marked + 1).saturating_sub(count), self.marked);
        let first = first.min(self.stages.len() + 1 - count);
        first..first + count
    }

    fn paint_tile(&self, canvas: &mut Canvas, area: Rect, place: usize, look: Look) {
        let is_marked = place == self.marked;
        look.paint_tile(canvas, area, Ramp::NIGHT);
        match self.stages.get(place) {
            Some(scenery) => {
                let lit = |colour| if is_marked { colour } else { Ramp::NIGHT.like(colour) };
                scenery.paint_empty(canvas, area.inset(look.fine), 0, lit);
            }
            None => Lettering::new(Ink::Steel, 3 * look.unit).paint(canvas, "?", area),
        }
        if is_marked {
            thick_frame(canvas, area, look.unit, Colour::YELLOW);
        }
    }
}

impl<C: PlayerHost> Page<C> for Venue {
    fn name(&self) -> &'static str {
        "Stage"
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, _: &'a C) {
        let look = Look::of(ui.screen());
        let (unit, chosen) = (look.unit, self.stages.get(self.marked));
        let band = look.body().cut_bottom((TILE_HEIGHT + 24) * unit);
        let mut room = band.inset(2 * unit);
        let (name, on_show) = (room.cut_top(20 * unit), self.on_show(look));
        let paint = move |canvas: &mut Canvas, view| {
            let shown = chosen.unwrap_or(&self.stages[(age / SHUFFLE_TICKS) as usize % self.stages.len()]);
            shown.paint_empty(canvas, view, age, |colour| colour);
            look.paint_heading(canvas, "Choose a stage");
            look.paint_band(canvas, band);
            Lettering::new(Ink::Steel, unit * 3 / 2).paint(canvas, self.name_at(self.marked), name);
        };
        ui.add(look.view, Area::new("Venue", paint).value(self.name_at(self.marked)));
        let mut tiles = room.centred(on_show.len() as i32 * TILE_WIDTH * unit, room.height);
        for place in on_show {
            let tile = Area::new(format!("Stage {}", place + 1), move |canvas, area| {
                self.paint_tile(canvas, area, place, look)
            });
            ui.add(
                tiles.cut_left(TILE_WIDTH * unit).inset(2 * unit),
                input::item(tile.value(self.name_at(place)), place),
            );
        }
        look.describe_footer(ui, chosen.map(|scenery| byline(&scenery.stage.author)).unwrap_or_default(), Some("Back"));
    }

    fn hear(&mut self, input: Input, _: u32, cx: &mut C) -> Option<Next> {
        let before = self.marked;
        self.marked = input.item().unwrap_or(before).min(self.stages.len());
        match input.press() {
            Some(Press::Back) => return Some(Next::Select),
            Some(press) if press.confirms() => {
                Jingle::Choose.play(cx);
                return Some(Next::Venue(Some(self.marked).filter(|&place| place < self.stages.len())));
            }
            Some(press) => self.marked = press.turn(before, self.stages.len() + 1),
            None => {}
        }
        if self.marked != before {
            Jingle::Move.play(cx);
        }
        self.scrolled = self.on_show(Look::of(cx.screen_size().rect())).start;
        None
    }
}
