//! A match on the screen, with its scenes, its pause and the choices that follow it.

use vscc_arena::Phase;
use vscc_view::{Ink, Lettering, Sound};
use vscc_widgets::{Area, Callback, Canvas, Colour, Event, Key, Rect, Screen, Ui, rect};

use crate::calls::Call;
use crate::curtain::Curtain;
use crate::fight::Fight;
use crate::input::{Device, Input, Press, Sticks};
use crate::look::Look;
use crate::menu::{Menu, Row};
use crate::pause::{Choice, Pause};
use crate::{Clock, KeysDialog, Lineup, PlayerHost, SceneScreen, Setup, match_scenes};

/// Why a match is fought, which decides what may follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    /// Outside any game.
    Alone,
    Versus,
    Ladder {
        is_last: bool,
    },
    /// The CPU plays until someone presses anything.
    Demo,
}

/// How a match in a game, or training, was left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Whether the first fighter won.
    Decided(bool),
    OtherFighters,
    Left,
}

pub struct Match<C> {
    fight: Fight,
    occasion: Occasion,
    then: Option<Callback<C, Outcome>>,
    clock: Clock,
    sticks: Sticks,
    curtain: Curtain<Outcome>,
    pause: Option<Pause>,
    /// Shown when the match is over.
    menu: Menu,
    /// Whether these are still to come. A scene may change the music, so it is due again after each.
    intros_due: bool,
    endings_due: bool,
    music_due: bool,
}

#[derive(Clone)]
pub enum Action {
    Input(Input),
    Start(Lineup),
}

#[derive(Clone, Copy)]
enum Command {
    Zoom,
    Rematch,
    SetUp,
    Keys,
    Leave(Outcome),
}

impl<C: PlayerHost> Match<C> {
    pub fn new(lineup: Lineup, cx: &C) -> Self {
        let (clock, sticks, menu) = Default::default();
        let (intros_due, endings_due, music_due) = (lineup.scenes, lineup.scenes, true);
        let (fight, occasion, curtain) = (Fight::new(lineup, cx), Occasion::Alone, Curtain::OPEN);
        Self {
            fight,
            occasion,
            then: None,
            clock,
            sticks,
            curtain,
            pause: None,
            menu,
            intros_due,
            endings_due,
            music_due,
        }
    }

    /// Two fighters on a flat stage start close up.
    pub(crate) fn in_game(lineup: Lineup, occasion: Occasion, cx: &C, then: Callback<C, Outcome>) -> Self {
        let (is_duel, is_flat) = (lineup.entrants.len() == 2, lineup.stage.platforms.is_empty());
        let mut screen = Self { occasion, then: Some(then), ..Self::new(lineup, cx) };
        screen.fight.close_up = is_duel && is_flat;
        screen.intros_due &= is_duel;
        screen
    }

    fn has_menu(&self) -> bool {
        self.fight.is_finished() && matches!(self.occasion, Occasion::Alone | Occasion::Versus)
    }

    fn rows(&self) -> Vec<Row<Command>> {
        let mut rows =
            Vec::from_iter(self.pause.as_ref().map(|_| Row::switch("Zoom", self.fight.close_up, Command::Zoom)));
        let rematch = Row::new("Rematch", Command::Rematch);
        match self.occasion {
            Occasion::Alone => rows.extend([rematch, Row::new("Set up", Command::SetUp)]),
            Occasion::Versus => {
                rows.extend([rematch, Row::new("Change fighters", Command::Leave(Outcome::OtherFighters))])
            }
            Occasion::Ladder { .. } | Occasion::Demo => {}
        }
        rows.extend([Row::new("Keys", Command::Keys), Row::new("Leave", Command::Leave(Outcome::Left))]);
        rows
    }

    fn set_pause(&mut self, by: Option<Device>, cx: &C) {
        self.fight.keyboard.release();
        self.pause = by.filter(|_| !self.fight.is_finished()).map(|by| Pause::new(&self.fight.lineup, by, cx));
    }

    fn hear(&mut self, input: Input, cx: &mut C) {
        let (rows, has_menu) = (self.rows(), self.has_menu());
        let command = match (&mut self.pause, input) {
            _ if self.curtain.is_closing() => None,
            _ if self.occasion == Occasion::Demo => input.press().map(|_| Command::Leave(Outcome::Left)),
            (Some(pause), _) => match pause.hear(input, rows, &self.fight.lineup, cx) {
                Some((Choice::Resume, _)) => return self.set_pause(None, cx),
                Some((Choice::Own(command), _)) => Some(command),
                _ => None,
            },
            (None, Input::Press(by, Press::Start)) if !self.fight.is_finished() => return self.set_pause(Some(by), cx),
            (None, _) if has_menu => self.menu.hear(input, rows, cx).map(|(command, _)| command),
            _ => None,
        };
        command.into_iter().for_each(|command| self.obey(command, cx));
    }

    fn obey(&mut self, command: Command, cx: &mut C) {
        let lineup = &self.fight.lineup;
        match command {
            Command::Zoom => self.fight.close_up = !self.fight.close_up,
            Command::Rematch => {
                let seed = lineup.seed.wrapping_add(lineup.entrants.len() as u64);
                self.act(Action::Start(Lineup { seed, ..lineup.clone() }), cx);
                // Nobody wants the same intro twice running.
                self.intros_due = false;
            }
            Command::SetUp => {
                cx.open(Setup::new(lineup.clone(), cx, |lineup, cx| cx.send::<Self>(Action::Start(lineup))))
            }
            Command::Keys => cx.open(KeysDialog::default()),
            Command::Leave(outcome) if self.occasion == Occasion::Alone => self.close(outcome, cx),
            Command::Leave(outcome) => self.curtain.close_for(outcome),
        }
    }

    fn close(&mut self, outcome: Outcome, cx: &mut C) {
        cx.sound(Sound::StopAll);
        cx.close();
        self.then.take().into_iter().for_each(|then| then(outcome, cx));
    }

    /// Opens any scenes that are due, and says whether there were any. The match waits until they close.
    fn show_scenes(&mut self, cx: &mut C) -> bool {
        let Fight { lineup, bout, .. } = &self.fight;
        let scenes = match self.fight.winner().filter(|_| self.fight.is_finished()) {
            _ if std::mem::take(&mut self.intros_due) => match_scenes::before_match(lineup, bout),
            Some(winner) if std::mem::take(&mut self.endings_due) => {
                let mut scenes = match_scenes::after_match(lineup, bout, winner, self.occasion == Occasion::Alone);
                if winner == 0 && self.occasion == (Occasion::Ladder { is_last: true }) {
                    scenes.extend(match_scenes::after_ladder(lineup, bout));
                }
                scenes
            }
            _ => return false,
        };
        self.music_due = SceneScreen::open(scenes, cx);
        if self.music_due {
            // The scenes get the key-up events, so a key held now would otherwise stay down.
            self.fight.keyboard.release();
        }
        self.music_due
    }

    /// Says whether the match is still on top.
    fn tick(&mut self, cx: &mut C) -> bool {
        let (gamepads, is_over) = (cx.gamepads(), self.fight.is_finished() && !self.has_menu());
        let outcome = Outcome::Decided(self.fight.winner() == Some(0));
        // After the last scene there is nothing more to see here.
        if let Some(outcome) = self.curtain.tick().or((is_over && self.music_due).then_some(outcome)) {
            self.close(outcome, cx);
            return false;
        }
        if std::mem::take(&mut self.music_due) {
            cx.sound(cx.options().music(&self.fight.lineup.stage.music));
        }
        if is_over {
            self.curtain.close_for(outcome);
        }
        if self.fight.has_lost_a_gamepad(&gamepads) && self.pause.is_none() {
            self.set_pause(Some(Device::Keys), cx);
            cx.repaint();
        }
        for input in self.sticks.read(&gamepads, cx.pad_bindings()) {
            self.hear(input, cx);
            cx.repaint();
        }
        if self.curtain.is_closing() {
            cx.repaint();
        }
        if self.pause.is_some() {
            return true;
        }
        self.fight.step(&gamepads, cx);
        !self.show_scenes(cx)
    }

    fn on_key(&mut self, event: Event, key: Key, cx: &mut C) {
        match key {
            _ if self.occasion == Occasion::Demo => self.curtain.close_for(Outcome::Left),
            Key::Escape if self.has_menu() => self.obey(Command::Leave(Outcome::Left), cx),
            Key::Escape | Key::Pause | Key::Space if !self.has_menu() => {
                self.hear(Input::Press(Device::Keys, Press::Start), cx);
            }
            Key::F(4) => self.obey(Command::Zoom, cx),
            _ => {
                let is_shared = self.fight.lineup.at_the_keyboard().count() > 1;
                Input::of_event(event, cx.key_bindings(), is_shared).into_iter().for_each(|input| self.hear(input, cx));
            }
        }
    }

    fn paint(&self, canvas: &mut Canvas, view: Rect, cx: &C) {
        let (look, bout) = (Look::of(view), &self.fight.bout);
        self.fight.paint(canvas, view);
        if self.pause.is_some() {
            return;
        }
        self.fight.paint_calls(canvas, look);
        if self.occasion == Occasion::Demo {
            let band = look.footer().offset(0, -4 * look.unit);
            let text = if bout.round.tick % 120 < 60 { "Demo" } else { "Press any key" };
            Lettering::new(Ink::Gold, look.unit).paint(canvas, text, band);
        } else if bout.round_number == 1 && matches!(bout.phase, Phase::Intro | Phase::Ready) {
            self.paint_legend(canvas, look, cx);
        }
    }

    fn paint_legend(&self, canvas: &mut Canvas, look: Look, cx: &C) {
        let lineup = &self.fight.lineup;
        let of_player =
            |number| format!("{}: {}", number + 1, cx.key_bindings().legend(lineup.seat(number), cx.key_caps()));
        let mut lines: Vec<String> = lineup.at_the_keyboard().map(of_player).collect();
        lines.push(format!("{} pauses, and lists the moves.", if lines.is_empty() { "Start" } else { "Esc" }));
        for (from_bottom, line) in (1..).zip(lines.iter().rev()) {
            look.paint_note(canvas, line, look.view.bottom() - from_bottom * look.line(), Colour::WHITE);
        }
    }

    fn describe_menu(&self, ui: &mut Ui<'_, Input>) {
        let (look, rows) = (Look::of(ui.screen()), self.rows());
        let (unit, top) = (look.unit, Call::place(look).bottom());
        let room = rect(look.view.x, top, look.view.width, look.view.bottom() - top);
        let panel = room.centred(146 * unit, (13 * rows.len() as i32 + 8) * unit);
        ui.paint(panel, move |canvas, panel| look.paint_panel(canvas, panel));
        self.menu.describe(ui, panel.inset(4 * unit), rows, unit);
    }
}

impl<C: PlayerHost> Screen<C> for Match<C> {
    type Action = Action;
    const COVERS: bool = true;
    const HAS_HELP_LINE: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a C) {
        let lives: Vec<String> =
            self.fight.bout.round.fighters.iter().map(|fighter| fighter.life.to_string()).collect();
        let call = if self.pause.is_some() { Some("PAUSED".into()) } else { self.fight.call().map(|call| call.text) };
        let state = format!("{}; life {}", call.unwrap_or_default(), lives.join(" "));
        ui.add(ui.screen(), Area::new("Stage", |canvas, view| self.paint(canvas, view, cx)).value(state));
        ui.map(Action::Input, |ui| match &self.pause {
            Some(pause) => pause.describe(ui, self.rows(), &self.fight.lineup, cx),
            None if self.has_menu() => self.describe_menu(ui),
            None => {}
        });
        self.curtain.describe(ui, if self.occasion == Occasion::Demo { "Demo" } else { "Match" });
    }

    fn act(&mut self, action: Action, cx: &mut C) {
        match action {
            Action::Input(input) => self.hear(input, cx),
            Action::Start(lineup) => {
                let close_up = self.fight.close_up;
                *self = Self { occasion: self.occasion, then: self.then.take(), ..Self::new(lineup, cx) };
                self.fight.close_up = close_up;
            }
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        self.fight.keyboard.on_event(event);
        match event {
            Event::Time(millis) => _ = (0..self.clock.ticks_in(millis, self.fight.pace())).all(|_| self.tick(cx)),
            Event::KeyDown { chord, repeat: false, .. } if cx.exit_on(chord) => self.fight.keyboard.release(),
            Event::KeyDown { chord, repeat: false, .. } => self.on_key(event, chord.key, cx),
            Event::PointerDown { .. } if self.occasion == Occasion::Demo => self.curtain.close_for(Outcome::Left),
            Event::FocusLost if self.pause.is_none() && !matches!(self.occasion, Occasion::Alone | Occasion::Demo) => {
                self.set_pause(Some(Device::Keys), cx);
            }
            _ => {}
        }
    }

    /// Even in a pause, for the gamepads.
    fn wake_in(&self, _: &C) -> Option<u32> {
        Some(self.clock.wake_in(self.fight.pace()))
    }
}
