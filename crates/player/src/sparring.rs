//! Practice against a dummy, as the editor's Test and a game's Training both show it.

use vscc_arena::{Dummy, Pad, Practice, Readout};
use vscc_core::step::Facing;
use vscc_view::hud::{self, Score};
use vscc_view::{Camera, FightView, Framing};
use vscc_widgets::{Canvas, Colour, LINE_HEIGHT, Rect, Size, TextStyle, point};

use crate::move_list::arrow;
use crate::{Pace, PlayerHost};

/// How practice is shown.
#[derive(Clone, Copy)]
pub struct Aids {
    pub slow: bool,
    pub boxes: bool,
    pub close_up: bool,
}

pub struct Sparring {
    pub practice: Practice,
    pub aids: Aids,
    /// Time stands still, but for single steps.
    pub is_frozen: bool,
    fight: FightView,
    framing: Framing,
}

/// One measure of the player's last move.
pub struct Fact {
    pub name: &'static str,
    pub text: String,
    pub colour: Colour,
    pub help: &'static str,
}

impl Sparring {
    /// `view` is the size at which it is painted, here and below.
    pub fn new(fight: FightView, practice: Practice, aids: Aids, view: Size) -> Self {
        let framing = Framing::new(&fight, view, &practice.arena, practice.round());
        Self { practice, aids, is_frozen: false, fight, framing }
    }

    pub fn pace(&self) -> Pace {
        if self.aids.slow { Pace::SLOW } else { Pace::FULL }
    }

    pub fn step(&mut self, pad: Pad, view: Size, cx: &mut impl PlayerHost) {
        self.practice.step(pad);
        self.fight.sounds(self.practice.round()).into_iter().for_each(|sound| cx.sound(sound));
        self.framing.follow(&self.fight, view, &self.practice.arena, self.practice.round());
        self.fight.follow(&self.practice.arena, self.practice.round());
        cx.repaint();
    }

    pub fn step_back(&mut self, view: Size) {
        self.is_frozen = true;
        self.practice.step_back();
        self.framing.keep_up(&self.fight, view, &self.practice.arena, self.practice.round());
        self.fight.follow(&self.practice.arena, self.practice.round());
    }

    pub fn reset(&mut self, view: Size) {
        self.practice.reset();
        self.framing = Framing::new(&self.fight, view, &self.practice.arena, self.practice.round());
        self.fight.follow(&self.practice.arena, self.practice.round());
    }

    pub fn camera(&self, view: Rect) -> Camera {
        match self.aids.close_up {
            true => self.framing.camera(&self.fight, view),
            false => self.fight.camera(view, &self.practice.arena, self.practice.round(), None),
        }
    }

    /// Each fighter's place and life, in words.
    pub fn state(&self) -> String {
        let places =
            self.practice.round().fighters.iter().map(|fighter| (fighter.body.position.pixels(), fighter.life));
        places.map(|((x, y), life)| format!("{x},{y} life {life}")).collect::<Vec<_>>().join("; ")
    }

    /// The player's last move; when frozen, the move and frame that are showing.
    pub fn move_title(&self) -> String {
        let kit = &self.practice.arena.kits[0];
        let name = |id| kit.character.moves.get(id).map_or("", |found| &found.name);
        match self.practice.round().fighters[0].showing(kit).filter(|_| self.is_frozen) {
            Some((id, frame)) => format!("{} {}", name(id), frame + 1),
            None => self.practice.readout().of_move.map_or("", name).to_owned(),
        }
    }

    /// From right to left. `is_roomy` adds the combo's damage.
    pub fn facts(&self, is_roomy: bool) -> [Fact; 4] {
        let Readout { startup, damage, blocked, knocked_down, combo, advantage, .. } = self.practice.readout();
        let outcome = if blocked { "block" } else { "hit" };
        let (lead, lead_colour) = match advantage {
            _ if knocked_down => ("knockdown".into(), Colour::WHITE),
            Some(ticks) if ticks < 0 => (format!("on {outcome} {ticks}"), Colour::LIGHT_RED),
            Some(ticks) => (format!("on {outcome} +{ticks}"), Colour::LIGHT_GREEN),
            None => ("on hit -".into(), Colour::STEEL),
        };
        let combo = if is_roomy {
            format!("combo {} for {}", combo.hits, combo.damage)
        } else {
            format!("combo {}", combo.hits)
        };
        let startup = format!("start-up {}", startup.map_or("-".into(), |ticks| ticks.to_string()));
        let sooner = "How many ticks sooner than the dummy you could act again. A projectile gains with distance.";
        [
            ("Advantage", lead, lead_colour, sooner),
            ("Combo", combo, Colour::ORANGE, "Hits that the dummy had no chance to block, and their damage."),
            ("Damage", format!("damage {damage}"), Colour::YELLOW, "What your last move took."),
            ("Start-up", startup, Colour::LIGHT_GREEN, "Ticks before it attacked."),
        ]
        .map(|(name, text, colour, help)| Fact { name, text, colour, help })
    }

    pub fn paint(&self, canvas: &mut Canvas, view: Rect) {
        let (arena, round) = (&self.practice.arena, self.practice.round());
        let camera = self.camera(view);
        self.fight.paint(canvas, camera, arena, round);
        if self.aids.boxes {
            round.figures(arena).iter().for_each(|figure| camera.paint_boxes(canvas, figure));
        }
        let gap = self.fight.paint_hud(canvas, view, &camera, Score { arena, round, wins: &[], rounds_to_win: 0 });
        let note = match self.practice.dummy() {
            _ if self.is_frozen => "PAUSED",
            Dummy::Record => "RECORDING",
            Dummy::Replay if !self.practice.has_recording() => "Nothing is recorded yet",
            _ => "",
        };
        hud::outlined(canvas, note, point(gap.centre().x, gap.bottom() + 14), TextStyle::bold(Colour::WHITE).centred());
        self.paint_inputs(canvas, view);
    }

    /// Newest at the bottom, each with the ticks for which it was held.
    fn paint_inputs(&self, canvas: &mut Canvas, view: Rect) {
        let rows = (0..view.height / 2 / LINE_HEIGHT).map(|row| view.bottom() - (row + 1) * LINE_HEIGHT - 1);
        for ((pad, ticks), y) in self.practice.inputs().zip(rows) {
            let held = if ticks > 99 { "99+".into() } else { ticks.to_string() };
            hud::outlined(canvas, &held, point(view.x + 21, y), TextStyle::narrow(Colour::MIST).right());
            let stick = arrow(pad.direction(Facing::Right)).to_string();
            hud::outlined(canvas, &stick, point(view.x + 24, y), TextStyle::bold(Colour::YELLOW));
            let buttons: String = pad.buttons().iter_names().map(|(name, _)| name).collect();
            hud::outlined(canvas, &buttons, point(view.x + 35, y), TextStyle::bold(Colour::LIGHT_RED));
        }
    }
}
