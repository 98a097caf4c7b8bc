//! A match on the screen.

use vscc_arena::{Arena, Bout, Cpu, Pad, Phase};
use vscc_media::Rgb;
use vscc_view::hud::{self, Score};
use vscc_view::{FightView, Sound};
use vscc_widgets::{
    Area, BUTTON_HEIGHT, Button, Canvas, Colour, Event, Gamepad, Key, LINE_HEIGHT, Rect, Screen, TextStyle, Ui, point,
};

use crate::{Clock, Entrant, Keyboard, KeysDialog, Lineup, Pace, Player, PlayerHost, SceneScreen, Setup, match_scenes};

const GOLD: [Colour; 3] = [Colour::YELLOW, Colour::GOLD, Colour::ORANGE];
const BLOOD: [Colour; 3] = [Colour::ORANGE, Colour::LIGHT_RED, Colour::RED];
const STEEL: [Colour; 3] = [Colour::WHITE, Colour::PALE, Colour::MIST];
/// In ticks: how long "FIGHT!" stays up, the last blow is slowed, and a round takes to fade in.
const FIGHT_CALL: u32 = 35;
const SLOW_MOTION: u32 = 24;
const FADE_IN: u32 = 16;

pub struct Match {
    lineup: Lineup,
    arena: Arena,
    bout: Bout,
    fight: FightView,
    /// One for each entrant that the CPU plays.
    cpus: Vec<Option<Cpu>>,
    clock: Clock,
    keyboard: Keyboard,
    /// How many of the entrants' gamepads were plugged in at the last tick.
    plugged: usize,
    paused: bool,
    close_up: bool,
    /// Whether these scenes are still to come.
    intros_due: bool,
    endings_due: bool,
}

#[derive(Clone)]
pub enum Action {
    Pause,
    Rematch,
    SetUp,
    Start(Lineup),
    Keys,
    CloseUp,
    Leave,
}

impl Match {
    pub fn new(lineup: Lineup, cx: &impl PlayerHost) -> Self {
        let fighters: Vec<_> = lineup.entrants.iter().map(|entrant| (&entrant.character, entrant.palette)).collect();
        let (fight, arena) = FightView::new(&lineup.stage, &fighters);
        cx.preload(&arena);
        let cpu = |(number, entrant): (usize, &Entrant)| match entrant.player {
            Player::Cpu(level) => Some(Cpu::new(number, level, lineup.seed.wrapping_add(number as u64))),
            _ => None,
        };
        let (cpus, bout) = (
            lineup.entrants.iter().enumerate().map(cpu).collect(),
            Bout::new(&arena, vscc_arena::MatchSettings { seed: lineup.seed as u32, ..lineup.settings }),
        );
        let (clock, keyboard, plugged, paused, close_up) = Default::default();
        let (intros_due, endings_due) = (lineup.scenes, lineup.scenes);
        Self { lineup, arena, bout, fight, cpus, clock, keyboard, plugged, paused, close_up, intros_due, endings_due }
    }

    fn is_finished(&self) -> bool {
        matches!(self.bout.phase, Phase::Finished { .. })
    }

    fn pace(&self) -> Pace {
        match self.bout.phase {
            Phase::Decided { on_time: false, .. } if self.bout.elapsed < SLOW_MOTION => Pace::SLOW,
            _ => Pace::FULL,
        }
    }

    /// Opens any scenes that are due, and says whether there were any. The match waits until they close.
    fn show_scenes(&mut self, cx: &mut impl PlayerHost) -> bool {
        let scenes = match self.bout.phase {
            _ if std::mem::take(&mut self.intros_due) => match_scenes::before_match(&self.lineup, &self.bout),
            Phase::Finished { winner: Some(winner) } if std::mem::take(&mut self.endings_due) => {
                match_scenes::after_match(&self.lineup, &self.bout, winner.index())
            }
            _ => return false,
        };
        // The scenes get the key-up events, so a key held now would otherwise stay down.
        SceneScreen::open(scenes, cx).then(|| self.keyboard.release()).is_some()
    }

    fn has_lost_a_gamepad(&mut self, gamepads: &[Option<Gamepad>]) -> bool {
        let is_plugged = |entrant: &&Entrant| matches!(entrant.player, Player::Gamepad(which) if gamepads.get(which).is_some_and(Option::is_some));
        let plugged = self.lineup.entrants.iter().filter(is_plugged).count();
        plugged < std::mem::replace(&mut self.plugged, plugged)
    }

    fn step(&mut self, gamepads: &[Option<Gamepad>], cx: &mut impl PlayerHost) {
        let fighting = self.bout.phase == Phase::Fight;
        // One person who has a gamepad can pick it up without going through the set-up.
        let alone = self.cpus.iter().filter(|cpu| cpu.is_none()).count() == 1;
        let pad = |(number, cpu): (usize, &mut Option<Cpu>)| match (self.lineup.entrants[number].player, cpu) {
            (_, Some(cpu)) if fighting => cpu.pad(&self.arena, &self.bout.round),
            (Player::Keyboard, _) => {
                let keys = self.keyboard.pad(cx.key_bindings(), self.lineup.seat(number));
                if alone { keys | cx.pad_bindings().pad(gamepads) } else { keys }
            }
            (Player::Gamepad(which), _) => cx.pad_bindings().pad(gamepads.get(which..=which).unwrap_or_default()),
            (Player::Cpu(_), _) => Pad::empty(),
        };
        let pads: Vec<Pad> = self.cpus.iter_mut().enumerate().map(pad).collect();
        self.keyboard.end_tick();
        self.bout.step(&self.arena, &pads);
        self.fight.sounds(&self.bout.round).into_iter().for_each(|sound| cx.sound(sound));
        self.fight.follow(&self.arena, &self.bout.round);
        cx.repaint();
    }

    /// The words across the screen, and their colours.
    fn call(&self) -> Option<(String, [Colour; 3])> {
        let Bout { phase, elapsed, round_number, settings, ref wins, .. } = self.bout;
        let name = |winner: usize| {
            let name = &self.lineup.entrants[winner].character.name;
            let namesakes = self.lineup.entrants.iter().filter(|entrant| entrant.character.name == *name).count();
            if namesakes > 1 { format!("PLAYER {}", winner + 1) } else { name.to_uppercase() }
        };
        let is_final = round_number > 1 && wins.iter().all(|&won| won + 1 == settings.rounds_to_win);
        Some(match phase {
            _ if self.paused => ("PAUSED".into(), STEEL),
            Phase::Ready if is_final => ("FINAL ROUND".into(), STEEL),
            Phase::Ready => (format!("ROUND {round_number}"), STEEL),
            Phase::Fight if elapsed < FIGHT_CALL => ("FIGHT!".into(), GOLD),
            Phase::Intro | Phase::Fight => return None,
            Phase::Decided { on_time: true, .. } => ("TIME".into(), STEEL),
            Phase::Decided { .. } => ("K.O.".into(), BLOOD),
            Phase::Victory { winner: Some(winner) } | Phase::Finished { winner: Some(winner) } => {
                (format!("{} WINS", name(winner.index())), GOLD)
            }
            Phase::Victory { winner: None } | Phase::Finished { winner: None } => ("DRAW".into(), STEEL),
        })
    }

    fn paint(&self, canvas: &mut Canvas, view: Rect, cx: &impl PlayerHost) {
        let Bout { ref round, ref wins, settings, phase, elapsed, round_number, .. } = self.bout;
        let followed = round.fighters.iter().position(|fighter| fighter.is_alive()).unwrap_or(0);
        let camera = self.fight.camera(view, &self.arena, round, self.close_up.then_some(followed));
        self.fight.paint(canvas, camera, &self.arena, round);
        let score = Score { arena: &self.arena, round, wins, rounds_to_win: settings.rounds_to_win };
        let gap = self.fight.paint_hud(canvas, view, &camera, score);
        if let Some(seconds) = self.bout.seconds_left() {
            let scale = if round.fighters.len() > 2 { cx.mode().pick(2, 1) } else { cx.mode().pick(3, 1) };
            let style = TextStyle::bold(if seconds <= 10 { Colour::LIGHT_RED } else { Colour::WHITE }).scaled(scale);
            hud::outlined(canvas, &format!("{seconds:02}"), point(gap.centre().x, gap.y + 3), style.centred());
        }
        if let Some((text, colours)) = self.call() {
            let age = if self.paused || self.is_finished() { u32::MAX } else { elapsed };
            hud::paint_call(canvas, view, &text, age, colours);
        }
        if self.paused || (round_number == 1 && matches!(phase, Phase::Intro | Phase::Ready)) {
            self.paint_legend(canvas, view, cx);
        }
        if round.tick < FADE_IN && !self.paused {
            canvas.fade(Rgb::default(), (255 * (FADE_IN - round.tick) / FADE_IN) as u8);
        }
    }

    fn paint_legend(&self, canvas: &mut Canvas, view: Rect, cx: &impl PlayerHost) {
        let of_player =
            |number| format!("{}: {}", number + 1, cx.key_bindings().legend(self.lineup.seat(number), cx.key_caps()));
        let mut lines: Vec<String> = self.lineup.at_the_keyboard().map(of_player).collect();
        lines.push("Esc pauses. F4 zooms.".into());
        let top = view.bottom() - LINE_HEIGHT * lines.len() as i32 - cx.mode().pick(12, 1);
        for (row, line) in (0..).zip(&lines) {
            hud::outlined(
                canvas,
                line,
                point(view.centre().x, top + row * LINE_HEIGHT),
                TextStyle::narrow(Colour::WHITE).centred(),
            );
        }
    }
}

impl<C: PlayerHost> Screen<C> for Match {
    type Action = Action;
    const COVERS: bool = true;
    const HAS_HELP_LINE: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a C) {
        let view = ui.screen();
        let lives: Vec<String> = self.bout.round.fighters.iter().map(|fighter| fighter.life.to_string()).collect();
        let state = format!("{}; life {}", self.call().map(|(text, _)| text).unwrap_or_default(), lives.join(" "));
        ui.add(view, Area::new("Stage", |canvas, view| self.paint(canvas, view, cx)).value(state));
        if !self.paused && !self.is_finished() {
            return;
        }
        let rematch = Button::new("Rematch", Action::Rematch);
        let mut buttons = match self.paused {
            true => vec![Button::new("Resume", Action::Pause).default().cancel(), rematch],
            false => vec![rematch.default()],
        };
        let leave = Button::new("Leave", Action::Leave);
        buttons.extend([Button::new("Set up", Action::SetUp), Button::new("Keys", Action::Keys)]);
        buttons.push(if self.paused { leave } else { leave.cancel() });
        let (count, width) = (buttons.len(), cx.mode().pick(76, 58));
        let row = view.centred(width * count as i32, BUTTON_HEIGHT).offset(0, cx.mode().pick(0, 6));
        for (index, button) in buttons.into_iter().enumerate() {
            ui.add(row.column(index, count).inset_by(2, 0), button);
        }
    }

    fn act(&mut self, action: Action, cx: &mut C) {
        if !matches!(action, Action::CloseUp) {
            self.keyboard.release();
        }
        match action {
            Action::Pause => self.paused = !self.paused && !self.is_finished(),
            Action::Rematch => {
                let seed = self.lineup.seed.wrapping_add(self.lineup.entrants.len() as u64);
                self.act(Action::Start(Lineup { seed, ..self.lineup.clone() }), cx);
                // Nobody wants the same intro twice running.
                self.intros_due = false;
            }
            Action::SetUp => {
                cx.open(Setup::new(self.lineup.clone(), cx, |lineup, cx| cx.send::<Self>(Action::Start(lineup))))
            }
            Action::Start(lineup) => *self = Self { close_up: self.close_up, ..Self::new(lineup, cx) },
            Action::Keys => cx.open(KeysDialog::default()),
            Action::CloseUp => self.close_up = !self.close_up,
            Action::Leave => {
                cx.sound(Sound::StopAll);
                cx.close();
            }
        }
        cx.repaint();
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        self.keyboard.on_event(event);
        match event {
            Event::Time(millis) => {
                for _ in 0..self.clock.ticks_in(millis, self.pace()) {
                    let gamepads = cx.gamepads();
                    if self.has_lost_a_gamepad(&gamepads) && !self.paused {
                        self.act(Action::Pause, cx);
                    } else if cx.pad_bindings().pauses(&gamepads) {
                        self.act(if self.is_finished() { Action::Rematch } else { Action::Pause }, cx);
                    }
                    if !self.paused {
                        self.step(&gamepads, cx);
                        if self.show_scenes(cx) {
                            break;
                        }
                    }
                }
            }
            Event::KeyDown { chord, repeat: false, .. } => match chord.key {
                Key::Escape | Key::Pause | Key::Space => self.act(Action::Pause, cx),
                Key::F(4) => self.act(Action::CloseUp, cx),
                _ if cx.exit_on(chord) => self.keyboard.release(),
                _ => {}
            },
            _ => {}
        }
    }

    /// Even in a pause, for a gamepad's Start.
    fn wake_in(&self, _: &C) -> Option<u32> {
        Some(self.clock.wake_in(self.pace()))
    }
}
