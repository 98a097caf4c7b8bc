//! The fighters face each other before their match.

use vscc_core::Role;
use vscc_core::step::Facing;
use vscc_game::{Game, Music};
use vscc_media::Rgb;
use vscc_view::stage::Scenery;
use vscc_view::{Costume, Ink, Lettering, Pose, Ramp, Sound, hud};
use vscc_widgets::{Area, Canvas, Colour, Rect, Ui, rect};

use super::bay::Bay;
use super::{DEAF_TICKS, Next, Page};
use crate::input::{self, Input, Press};
use crate::jingle::Jingle;
use crate::ladder::Ladder;
use crate::look::{Look, name_of, sliding, thick_frame};
use crate::{Lineup, Player, PlayerHost};

/// In ticks: when the fighters have slid in and "VS" lands, and when the match begins.
const CLASH: u32 = 24;
const LENGTH: u32 = 190;

pub struct Versus {
    scenery: Scenery,
    fighters: Vec<(Costume, Player)>,
    /// In Arcade: everyone on the ladder, and how many of them are beaten.
    rivals: Vec<Costume>,
    reached: usize,
}

impl Versus {
    pub fn new(game: &Game, lineup: &Lineup, ladder: Option<&Ladder>) -> Self {
        let fighters = lineup.entrants.iter().map(|it| (Costume::new(&it.character, it.palette), it.player)).collect();
        let rivals = ladder.iter().flat_map(|it| &it.rungs).map(|rung| Costume::new(&game.fighters[rung.fighter], 0));
        let reached = ladder.map_or(0, |ladder| ladder.reached);
        Self { scenery: Scenery::new(&lineup.stage), fighters, rivals: rivals.collect(), reached }
    }

    fn heading(&self) -> String {
        match self.rivals.len() {
            0 => self.scenery.stage.name.clone(),
            count if self.reached + 1 == count => "Final match".into(),
            count => format!("Match {} of {count}", self.reached + 1),
        }
    }

    fn paint(&self, canvas: &mut Canvas, look: Look, age: u32) {
        let (unit, count) = (look.unit, self.fighters.len());
        self.scenery.paint_empty(canvas, look.view, age, |colour| Ramp::NIGHT.like(colour));
        let mut stage = look.body().union(look.footer());
        let ladder = stage.cut_bottom(if self.rivals.is_empty() { 0 } else { 28 * unit });
        let names = stage.cut_bottom(if count > 2 { 12 } else { 22 } * unit + look.line());
        let bays = || (0..count).map(|number| Bay::new(look, stage, number, count));
        let facing = |number: usize| if 2 * number < count { Facing::Right } else { Facing::Left };
        for (number, bay) in bays().enumerate() {
            bay.paint(canvas);
            bay.paint_streaks(canvas, age, -facing(number).orient(1));
        }
        look.paint_band(canvas, names.union(ladder));
        for (number, (bay, (costume, player))) in bays().zip(&self.fighters).enumerate() {
            let away = -facing(number).orient(sliding(look.view.width / 2, age, CLASH));
            let (width, aside) =
                if count > 2 { (bay.area.width * 5 / 4, 0) } else { (bay.area.width * 4 / 5, 14 * unit) };
            let mut room = bay.area.centred(width, bay.area.height).offset(away - facing(number).orient(aside), 0);
            room.cut_bottom(8 * unit);
            room.cut_top(room.height / if count > 2 { 3 } else { 12 });
            bay.paint_fighter(canvas, costume, room, Pose::new(Role::Stand, age + 7 * number as u32, facing(number)));
            let mut label = names.column(number, count).inset(2 * unit).offset(away, 0);
            let style = look.print(hud::BADGES[number]).centred();
            let title = if count > 4 { player.short_title(number) } else { player.title() };
            canvas.text_in(&title, label.cut_bottom(look.line()), style);
            look.paint_name(canvas, name_of(&costume.character), label, Lettering::new(Ink::Steel, 2 * unit));
        }
        look.paint_heading(canvas, &self.heading());
        self.paint_ladder(canvas, ladder, look, age);
        if let Some(since) = age.checked_sub(CLASH) {
            let place = if count > 2 { { stage }.cut_top(stage.height / 3) } else { stage };
            let scale = (5 + 3_i32.saturating_sub_unsigned(since / 2).max(0)) * unit;
            Lettering { gleam: Some(since as i32 * 5 - 100), ..Lettering::new(Ink::Gold, scale) }
                .paint(canvas, "VS", place);
            canvas.fade(Rgb(255, 255, 255), (8_u32.saturating_sub(since) * 20) as u8);
        }
    }

    fn paint_ladder(&self, canvas: &mut Canvas, area: Rect, look: Look, age: u32) {
        let (unit, pitch) = (look.unit, 30 * look.unit);
        let mut row = area.centred(pitch * self.rivals.len() as i32, area.height).offset(0, -unit);
        canvas.fill(rect(row.x + pitch / 2, row.centre().y, row.width - pitch, unit), Colour::STEEL);
        for (step, rival) in self.rivals.iter().enumerate() {
            let tile = row.cut_left(pitch).centred(22 * unit, 22 * unit);
            look.paint_portrait(canvas, tile, rival, if step == self.reached { Ramp::PLAYERS[1] } else { Ramp::NIGHT });
            if step < self.reached {
                look.paint_beaten(canvas, tile);
            } else if step == self.reached && age % 24 < 16 {
                thick_frame(canvas, tile.inset(-unit), unit, Colour::YELLOW);
            }
        }
    }
}

impl<C: PlayerHost> Page<C> for Versus {
    fn name(&self) -> &'static str {
        "Versus"
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, _: &'a C) {
        let named =
            |(costume, player): &(Costume, Player)| format!("{} ({})", name_of(&costume.character), player.title());
        let names: Vec<String> = self.fighters.iter().map(named).collect();
        let card = Area::new("Card", move |canvas, view| self.paint(canvas, Look::of(view), age));
        ui.add(
            ui.screen(),
            input::button(card.value(format!("{}: {}", self.heading(), names.join(", "))), Press::Choose),
        );
    }

    fn hear(&mut self, input: Input, age: u32, _: &mut C) -> Option<Next> {
        (input.press()?.confirms() && age > DEAF_TICKS).then_some(Next::Fight)
    }

    fn tick(&mut self, age: u32, cx: &mut C) -> Option<Next> {
        if age == CLASH {
            cx.sound(Sound::music(&Music::Silence));
            Jingle::Versus.play(cx);
        }
        (age >= LENGTH).then_some(Next::Fight)
    }
}
