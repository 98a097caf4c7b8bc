//! Who made the game, and each of its fighters and stages.

use std::sync::Arc;

use vscc_game::Game;
use vscc_view::stage::Scenery;
use vscc_view::{Costume, Ink, Lettering, Ramp};
use vscc_widgets::{Align, Area, Canvas, Colour, Rect, Ui};

use super::{Next, Page};
use crate::PlayerHost;
use crate::input::{Input, Press};
use crate::look::{Look, byline, name_of};

/// In units.
const CARD_HEIGHT: i32 = 32;
const CARD_WIDTH: i32 = 150;
/// Ticks for which each sheet of cards shows.
const SHEET_TICKS: u32 = 300;

pub struct Credits {
    game: Arc<Game>,
    scenery: Scenery,
    cards: Vec<Card>,
    /// Added to the page's age, to turn the sheets by hand.
    hurried: u32,
}

enum Card {
    Fighter(Box<Costume>),
    Stage(Scenery),
}

impl Card {
    fn credit(&self) -> (&str, String) {
        match self {
            Self::Fighter(costume) => (name_of(&costume.character), byline(&costume.character.author)),
            Self::Stage(scenery) => (&scenery.stage.name, byline(&scenery.stage.author)),
        }
    }

    fn paint(&self, canvas: &mut Canvas, mut area: Rect, look: Look) {
        let ((name, author), picture) = (self.credit(), area.cut_left(area.height));
        match self {
            Self::Fighter(costume) => look.paint_portrait(canvas, picture, costume, Ramp::NIGHT),
            Self::Stage(scenery) => {
                look.paint_tile(canvas, picture, Ramp::NIGHT);
                let inside = picture.inset(look.fine);
                let whole = inside.inset_by(-inside.width / 6, 0);
                canvas.clipped(inside, |canvas| scenery.paint_empty(canvas, whole, 0, |colour| colour));
            }
        }
        area.cut_left(4 * look.unit);
        let heading = area.cut_top(if author.is_empty() { area.height } else { 12 * look.unit });
        Lettering::new(Ink::Steel, look.unit).aligned(Align::Left).paint(canvas, name, heading);
        canvas.text_wrapped(&author, area.offset(0, look.unit), look.print(Colour::GOLD));
    }
}

impl Credits {
    pub fn new(game: &Arc<Game>) -> Self {
        let fighters = game.fighters.iter().map(|fighter| Card::Fighter(Costume::new(fighter, 0).into()));
        let cards = fighters.chain(game.venues().iter().map(|stage| Card::Stage(Scenery::new(stage)))).collect();
        Self { game: game.clone(), scenery: Scenery::new(&game.first_venue()), cards, hurried: 0 }
    }

    /// The room for the game's own credit, and for each card of a sheet.
    fn places(&self, look: Look) -> (Rect, Vec<Rect>) {
        let (unit, mut room) = (look.unit, look.body().inset(3 * look.unit));
        let top = room.cut_top(18 * unit + look.line());
        let columns = if self.cards.len() as i32 * CARD_HEIGHT * unit > room.height { 2 } else { 1 };
        let rows = (room.height / (CARD_HEIGHT * unit)).clamp(1, self.cards.len().div_ceil(columns) as i32);
        let mut sheet = room.centred(columns as i32 * CARD_WIDTH * unit, rows * CARD_HEIGHT * unit);
        let rows = (0..rows).map(|_| sheet.cut_top(CARD_HEIGHT * unit));
        (
            top,
            rows.flat_map(|row| (0..columns).map(move |column| row.column(column, columns).inset(2 * unit))).collect(),
        )
    }
}

impl<C: PlayerHost> Page<C> for Credits {
    fn name(&self) -> &'static str {
        "Credits"
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, _: &'a C) {
        let look = Look::of(ui.screen());
        let (top, places) = self.places(look);
        let sheets: Vec<&[Card]> = self.cards.chunks(places.len()).collect();
        let number = (age.wrapping_add(self.hurried) / SHEET_TICKS) as usize % sheets.len();
        let cards = sheets[number];
        let credits: Vec<String> = cards.iter().map(Card::credit).map(|(name, by)| format!("{name} {by}")).collect();
        let paint = move |canvas: &mut Canvas, _| {
            look.paint_backdrop(canvas, &self.scenery, age);
            look.paint_heading(canvas, "Credits");
            let mut top = top;
            canvas.text_in(&byline(&self.game.author), top.cut_bottom(look.line()), look.print(Colour::PALE).centred());
            Lettering::new(Ink::Gold, 2 * look.unit).paint(canvas, &self.game.title, top);
            look.paint_panel(canvas, places.iter().copied().fold(places[0], Rect::union).inset(-3 * look.unit));
            cards.iter().zip(&places).for_each(|(card, &place)| card.paint(canvas, place, look));
        };
        ui.add(look.view, Area::new("Credits", paint).value(credits.join("; ")));
        let turning =
            if sheets.len() > 1 { format!("◄ {} of {} ►   ", number + 1, sheets.len()) } else { String::new() };
        look.describe_footer(ui, format!("{turning}Made with vscc"), Some("Back"));
    }

    fn hear(&mut self, input: Input, age: u32, cx: &mut C) -> Option<Next> {
        let press = input.press()?;
        let sheets = self.cards.len().div_ceil(self.places(Look::of(cx.screen_size().rect())).1.len());
        let number = (age.wrapping_add(self.hurried) / SHEET_TICKS) as usize % sheets;
        self.hurried = (press.turn(number, sheets) as u32 * SHEET_TICKS).wrapping_sub(age);
        (press.confirms() || press == Press::Back).then_some(Next::Title)
    }
}
