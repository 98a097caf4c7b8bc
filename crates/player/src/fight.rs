//! A match being fought: who presses what, and how it looks and sounds.

use vscc_arena::{Arena, Bout, Cpu, MatchSettings, Pad, Phase};
use vscc_media::Rgb;
use vscc_view::hud::Score;
use vscc_view::{FightView, Framing, Ink, Lettering};
use vscc_widgets::{Canvas, Gamepad, Rect, Size};

use crate::calls::Call;
use crate::look::Look;
use crate::{Entrant, Keyboard, Lineup, Pace, Player, PlayerHost};

/// In ticks: how long the last blow is slowed, and a round takes to fade in.
const SLOW_MOTION: u32 = 24;
const FADE_IN: u32 = 16;
/// With no more seconds left than this, the clock turns red.
const HURRY: u32 = 10;

pub struct Fight {
    pub lineup: Lineup,
    pub bout: Bout,
    pub keyboard: Keyboard,
    pub close_up: bool,
    arena: Arena,
    view: FightView,
    framing: Framing,
    /// One for each entrant that the CPU plays.
    cpus: Vec<Option<Cpu>>,
    /// How many of the entrants' gamepads were plugged in at the last tick.
    plugged: usize,
}

impl Fight {
    pub fn new(lineup: Lineup, cx: &impl PlayerHost) -> Self {
        let (view, arena) = FightView::new(&lineup.stage, &lineup.fighters());
        cx.preload(&arena);
        let cpu = |(number, entrant): (usize, &Entrant)| match entrant.player {
            Player::Cpu(level) => Some(Cpu::new(number, level, lineup.seed.wrapping_add(number as u64))),
            _ => None,
        };
        let cpus = lineup.entrants.iter().enumerate().map(cpu).collect();
        let bout = Bout::new(&arena, MatchSettings { seed: lineup.seed as u32, ..lineup.settings });
        let framing = Framing::new(&view, cx.screen_size(), &arena, &bout.round);
        let (keyboard, close_up, plugged) = Default::default();
        Self { lineup, bout, keyboard, close_up, arena, view, framing, cpus, plugged }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.bout.phase, Phase::Finished { .. })
    }

    pub fn winner(&self) -> Option<usize> {
        match self.bout.phase {
            Phase::Victory { winner } | Phase::Finished { winner } => winner.map(|winner| winner.index()),
            _ => None,
        }
    }

    pub fn pace(&self) -> Pace {
        match self.bout.phase {
            Phase::Decided { on_time: false, .. } if self.bout.elapsed < SLOW_MOTION => Pace::SLOW,
            _ => Pace::FULL,
        }
    }

    pub fn has_lost_a_gamepad(&mut self, gamepads: &[Option<Gamepad>]) -> bool {
        let is_plugged = |entrant: &&Entrant| matches!(entrant.player, Player::Gamepad(which) if gamepads.get(which).is_some_and(Option::is_some));
        let plugged = self.lineup.entrants.iter().filter(is_plugged).count();
        plugged < std::mem::replace(&mut self.plugged, plugged)
    }

    pub fn step(&mut self, gamepads: &[Option<Gamepad>], cx: &mut impl PlayerHost) {
        let fighting = self.bout.phase == Phase::Fight;
        // One person can go between the keyboard and any gamepad without setting anything up.
        let alone = self.cpus.iter().filter(|cpu| cpu.is_none()).count() == 1;
        let keys = |number| self.keyboard.pad(cx.key_bindings(), self.lineup.seat(number));
        let pad = |(number, cpu): (usize, &mut Option<Cpu>)| match (self.lineup.entrants[number].player, cpu) {
            (_, Some(cpu)) if fighting => cpu.pad(&self.arena, &self.bout.round),
            (Player::Cpu(_), _) => Pad::empty(),
            _ if alone => keys(number) | cx.pad_bindings().pad(gamepads),
            (Player::Keyboard, _) => keys(number),
            (Player::Gamepad(which), _) => cx.pad_bindings().pad(gamepads.get(which..=which).unwrap_or_default()),
        };
        let pads: Vec<Pad> = self.cpus.iter_mut().enumerate().map(pad).collect();
        self.keyboard.end_tick();
        self.bout.step(&self.arena, &pads);
        self.view.sounds(&self.bout.round).into_iter().for_each(|sound| cx.sound(sound));
        if let Some(jingle) = self.call().filter(|_| self.bout.elapsed == 0).and_then(|call| call.jingle) {
            jingle.play(cx);
        }
        self.view.follow(&self.arena, &self.bout.round);
        self.frame(cx.screen_size());
        cx.repaint();
    }

    fn frame(&mut self, screen: Size) {
        match self.bout.round.tick {
            0 => self.framing = Framing::new(&self.view, screen, &self.arena, &self.bout.round),
            _ => self.framing.follow(&self.view, screen, &self.arena, &self.bout.round),
        }
    }

    pub fn call(&self) -> Option<Call> {
        let is_unhurt = |winner: usize| self.bout.round.fighters[winner].life == self.arena.kits[winner].life;
        Call::of(&self.bout, &self.lineup, self.winner().is_some_and(is_unhurt))
    }

    /// Without the announcements.
    pub fn paint(&self, canvas: &mut Canvas, view: Rect) {
        let Bout { ref round, ref wins, settings, .. } = self.bout;
        let is_duel = round.fighters.len() == 2;
        let followed = round.fighters.iter().position(|fighter| fighter.is_alive()).unwrap_or(0);
        let camera = match self.close_up {
            true if is_duel => self.framing.camera(&self.view, view),
            close_up => self.view.camera(view, &self.arena, round, close_up.then_some(followed)),
        };
        self.view.paint(canvas, camera, &self.arena, round);
        let score = Score { arena: &self.arena, round, wins, rounds_to_win: settings.rounds_to_win };
        let gap = self.view.paint_hud(canvas, view, &camera, score);
        if let Some(seconds) = self.bout.seconds_left() {
            let ink = if seconds <= HURRY { Ink::Blood } else { Ink::Steel };
            Lettering::new(ink, gap.height / 11).paint(canvas, &format!("{seconds:02}"), gap);
        }
    }

    pub fn paint_calls(&self, canvas: &mut Canvas, look: Look) {
        if let Some(call) = self.call() {
            call.paint(canvas, look, if self.is_finished() { u32::MAX } else { self.bout.elapsed });
        }
        if let Some(left) = FADE_IN.checked_sub(self.bout.round.tick) {
            canvas.fade(Rgb::default(), (255 * left / FADE_IN) as u8);
        }
    }
}
