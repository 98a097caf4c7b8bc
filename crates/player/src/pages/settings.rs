//! A game's Options.

use std::sync::Arc;

use vscc_arena::Level;
use vscc_game::{Game, Rules};
use vscc_view::stage::Scenery;
use vscc_widgets::Ui;

use super::{Next, Page};
use crate::input::{Input, Press};
use crate::look::Look;
use crate::menu::{Menu, Row};
use crate::options::{TIME_LIMITS, time_limit_title};
use crate::{KeysDialog, Options, PlayerHost};

pub struct Settings {
    game: Arc<Game>,
    scenery: Scenery,
    menu: Menu,
}

#[derive(Clone, Copy)]
enum Setting {
    Level,
    Rounds,
    Time,
    Music,
    Keys,
    Done,
}

impl Setting {
    const fn help(self) -> &'static str {
        match self {
            Self::Level => "Arcade starts a level lower, and ends a level higher.",
            Self::Rounds => "Rounds that it takes to win a match.",
            Self::Time => "When time is up, the most life wins the round.",
            Self::Music => "How loud the music is.",
            Self::Keys => "Change the keys, or the buttons of a gamepad.",
            Self::Done => "Your choices are remembered.",
        }
    }
}

impl Settings {
    pub fn new(game: &Arc<Game>) -> Self {
        Self { game: game.clone(), scenery: Scenery::new(&game.first_venue()), menu: Menu::default() }
    }

    fn rows(&self, options: &Options) -> Vec<Row<Setting>> {
        let (rules, volume) = (options.rules(&self.game), options.music_volume());
        vec![
            Row::setting("CPU level", rules.level.title(), Setting::Level),
            Row::setting("Rounds", rules.rounds_to_win.to_string(), Setting::Rounds),
            Row::setting("Time", time_limit_title(rules.seconds), Setting::Time),
            Row::setting("Music", if volume == 0 { "Off".into() } else { volume.to_string() }, Setting::Music),
            Row::new("Keys and pads", Setting::Keys),
            Row::new("Done", Setting::Done),
        ]
    }
}

impl<C: PlayerHost> Page<C> for Settings {
    fn name(&self) -> &'static str {
        "Options"
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, age: u32, cx: &'a C) {
        let (look, rows) = (Look::of(ui.screen()), self.rows(cx.options()));
        let panel = look.body().centred(220 * look.unit, (18 * rows.len() as i32 + 12) * look.unit);
        ui.paint(look.view, move |canvas, _| {
            look.paint_backdrop(canvas, &self.scenery, age);
            look.paint_heading(canvas, "Options");
            look.paint_panel(canvas, panel);
        });
        look.describe_footer(ui, rows[self.menu.marked].action.help(), Some("Back"));
        self.menu.describe(ui, panel.inset(6 * look.unit), rows, look.unit);
    }

    fn hear(&mut self, input: Input, _: u32, cx: &mut C) -> Option<Next> {
        if input.press() == Some(Press::Back) {
            return Some(Next::Title);
        }
        let (setting, press) = self.menu.hear(input, self.rows(cx.options()), cx)?;
        let (mut rules, mut volume) = (cx.options().rules(&self.game), cx.options().music_volume());
        match setting {
            Setting::Level => rules.level = Level::ALL[press.turn(rules.level as usize, Level::ALL.len())],
            Setting::Rounds => {
                let fewer = rules.rounds_to_win.saturating_sub(1) as usize;
                rules.rounds_to_win = press.turn(fewer, Rules::MOST_ROUNDS as usize) as u32 + 1;
            }
            Setting::Time => {
                let own = Some(self.game.rules.seconds).filter(|own| !TIME_LIMITS.contains(own));
                let limits = Vec::from_iter(own.into_iter().chain(TIME_LIMITS));
                let place = limits.iter().position(|&limit| limit == rules.seconds).unwrap_or(0);
                rules.seconds = limits[press.turn(place, limits.len())];
            }
            Setting::Music => volume = press.turn(volume.into(), usize::from(Options::LOUDEST) + 1) as u8,
            Setting::Keys => {
                cx.open(KeysDialog::default());
                return None;
            }
            Setting::Done => return Some(Next::Title),
        }
        cx.change_options(|options| {
            options.set_rules(&self.game, rules);
            options.set_music_volume(volume);
        });
        cx.sound(cx.options().music(&self.game.music));
        None
    }
}
