//! A whole game: it starts on its title, and goes from page to page and into its matches.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use fastrand::Rng;
use vscc_arena::{Level, MatchSettings};
use vscc_game::{Game, Stage};
use vscc_view::Sound;
use vscc_widgets::{Event, Screen, Ui};

use crate::curtain::Curtain;
use crate::input::{Device, Input, Sticks};
use crate::ladder::Ladder;
use crate::match_screen::{Occasion, Outcome};
use crate::pages::{Credits, Ending, Front, GameMode, Next, Page, Pick, Retry, Select, Settings, Venue, Versus};
use crate::training::Training;
use crate::{Clock, Entrant, Lineup, Match, Pace, Player, PlayerHost};

/// How long a demonstration may last.
const DEMO_SECONDS: u32 = 40;

pub struct Title<C> {
    game: Arc<Game>,
    page: Box<dyn Page<C>>,
    /// Ticks for which the page has been on show.
    age: u32,
    curtain: Curtain<Next>,
    clock: Clock,
    sticks: Sticks,
    rng: Rng,
    /// The row of the title's menu that was last chosen.
    chosen: &'static str,
    mode: GameMode,
    leader: Device,
    picks: Vec<Pick>,
    /// Only in Arcade.
    ladder: Option<Ladder>,
    /// For the match that is next, or was last.
    lineup: Option<Lineup>,
}

#[derive(Clone)]
pub enum Action {
    Input(Input),
    Ended(Outcome),
}

impl<C: PlayerHost> Title<C> {
    pub fn new(game: Arc<Game>, cx: &mut C) -> Self {
        cx.sound(cx.options().music(&game.music));
        let (page, rng) = (Box::new(Front::new(&game, 0, "", cx)), Rng::with_seed(RandomState::new().hash_one(())));
        let (age, clock, sticks, chosen, mode, leader, picks, ladder, lineup) = Default::default();
        Self {
            game,
            page,
            age,
            curtain: Curtain::OPEN,
            clock,
            sticks,
            rng,
            chosen,
            mode,
            leader,
            picks,
            ladder,
            lineup,
        }
    }

    /// The same seed and the same presses give the same ladders and matches.
    pub fn seeded(self, seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), ..self }
    }

    fn show(&mut self, page: impl Page<C> + 'static) {
        (self.page, self.age, self.curtain) = (Box::new(page), 0, Curtain::OPENING);
    }

    fn show_with_music(&mut self, page: impl Page<C> + 'static, cx: &mut C) {
        cx.sound(cx.options().music(&self.game.music));
        self.show(page);
    }

    fn go(&mut self, next: Next, cx: &mut C) {
        let game = &self.game.clone();
        match next {
            Next::Title => {
                let first = self.rng.usize(..game.fighters.len().max(1));
                self.show_with_music(Front::new(game, first, self.chosen, cx), cx);
            }
            Next::Options => {
                self.chosen = "Options";
                self.show(Settings::new(game));
            }
            Next::Credits => {
                self.chosen = if self.ladder.take().is_some() { "" } else { "Credits" };
                self.show(Credits::new(game));
            }
            Next::Demo => self.open_demo(cx),
            Next::Exit => {
                cx.sound(Sound::StopAll);
                cx.close();
            }
            Next::Mode(mode, leader) => {
                (self.chosen, self.mode, self.leader, self.picks, self.ladder) =
                    (mode.title(), mode, leader, vec![], None);
                self.go(Next::Select, cx);
            }
            Next::Select => {
                let select = Select::new(game, self.mode, self.leader, &self.picks, self.rng.fork());
                self.show_with_music(select, cx);
            }
            Next::Picked(picks) => {
                self.picks = picks;
                self.after_picks(cx);
            }
            Next::Venue(place) => {
                let stage = self.venue(place);
                let lineup = self.line_up(self.entrants(cx), stage, cx);
                match self.mode {
                    GameMode::Training => {
                        cx.sound(cx.options().music(&lineup.stage.music));
                        cx.open(Training::new(lineup, cx, Box::new(Self::report)));
                    }
                    _ => self.announce(lineup),
                }
            }
            Next::Fight => {
                let ladder = self.ladder.as_ref().map(|ladder| Occasion::Ladder { is_last: ladder.is_at_last_rung() });
                if let Some(lineup) = self.lineup.clone() {
                    cx.open(Match::in_game(lineup, ladder.unwrap_or(Occasion::Versus), cx, Box::new(Self::report)));
                }
            }
            Next::Retry => {
                self.ladder.iter_mut().for_each(|ladder| ladder.continues += 1);
                self.climb(cx);
            }
        }
    }

    fn report(outcome: Outcome, cx: &mut C) {
        cx.send::<Self>(Action::Ended(outcome));
    }

    fn after_picks(&mut self, cx: &mut C) {
        let (fighters, venues) = (self.game.fighters.len(), self.game.venues().len());
        if self.mode == GameMode::Arcade {
            let level = cx.options().rules(&self.game).level;
            self.ladder = Some(Ladder::new(self.picks[0].fighter, fighters, venues, level, &mut self.rng));
            self.climb(cx);
        } else if venues > 1 {
            self.show(Venue::new(&self.game, self.picks.len() > 2));
        } else {
            self.go(Next::Venue(None), cx);
        }
    }

    fn venue(&mut self, place: Option<usize>) -> Arc<Stage> {
        let mut venues = self.game.venues();
        venues.swap_remove(place.unwrap_or_else(|| self.rng.usize(..venues.len())))
    }

    /// Those who were picked. One who chose by touch, and has pressed nothing, gets the pad that is on the screen.
    fn entrants(&self, cx: &C) -> Vec<Entrant> {
        let is_alone = self.picks.iter().filter(|pick| pick.person.is_some()).count() == 1;
        let first_pad = cx.gamepads().iter().position(Option::is_some).filter(|_| is_alone);
        let entrant = |&Pick { person, fighter, palette }| {
            let player = match person {
                None => Player::Cpu(cx.options().rules(&self.game).level),
                Some(Device::Gamepad(number)) => Player::Gamepad(number),
                Some(Device::Pointer) => first_pad.map_or(Player::Keyboard, Player::Gamepad),
                Some(Device::Keys | Device::LeftKeys) => Player::Keyboard,
            };
            Entrant { character: self.game.fighters[fighter].clone(), palette, player }
        };
        self.picks.iter().map(entrant).collect()
    }

    fn line_up(&mut self, entrants: Vec<Entrant>, stage: Arc<Stage>, cx: &C) -> Lineup {
        let rules = cx.options().rules(&self.game);
        let settings =
            MatchSettings { rounds_to_win: rules.rounds_to_win, seconds: rules.seconds, ..Default::default() };
        Lineup { entrants, stage, settings, seed: self.rng.u64(..), scenes: true }
    }

    fn announce(&mut self, lineup: Lineup) {
        self.show(Versus::new(&self.game, &lineup, self.ladder.as_ref()));
        self.lineup = Some(lineup);
    }

    /// To the match on the rung that has been reached.
    fn climb(&mut self, cx: &mut C) {
        let Some(rung) = self.ladder.as_ref().and_then(Ladder::rung) else { return };
        let mut entrants = self.entrants(cx);
        entrants.push(Entrant::beside(&entrants, &self.game.fighters[rung.fighter], Player::Cpu(rung.level)));
        let stage = self.venue(Some(rung.venue));
        let lineup = self.line_up(entrants, stage, cx);
        self.announce(lineup);
    }

    fn open_demo(&mut self, cx: &mut C) {
        let (game, mut entrants) = (self.game.clone(), Vec::new());
        let mut fighters: Vec<_> = game.fighters.iter().collect();
        self.rng.shuffle(&mut fighters);
        for fighter in fighters.into_iter().cycle().take(2) {
            entrants.push(Entrant::beside(&entrants, fighter, Player::Cpu(Level::Hard)));
        }
        let (stage, settings) = (self.venue(None), MatchSettings::default());
        let settings = MatchSettings { rounds_to_win: 1, seconds: Some(DEMO_SECONDS), ..settings };
        let lineup = Lineup { settings, scenes: false, ..self.line_up(entrants, stage, cx) };
        self.ladder = None;
        cx.open(Match::in_game(lineup, Occasion::Demo, cx, Box::new(Self::report)));
    }

    fn after_match(&mut self, outcome: Outcome, cx: &mut C) {
        match (outcome, &mut self.ladder, &self.lineup) {
            (Outcome::Decided(false), Some(_), Some(lineup)) => self.show(Retry::new(lineup)),
            (Outcome::Decided(true), Some(ladder), Some(lineup)) if ladder.is_at_last_rung() => {
                let ending = Ending::new(&self.game, lineup, ladder);
                self.show_with_music(ending, cx);
            }
            (Outcome::Decided(true), Some(ladder), _) => {
                ladder.reached += 1;
                self.climb(cx);
            }
            (Outcome::OtherFighters, ..) => self.go(Next::Select, cx),
            _ => self.go(Next::Title, cx),
        }
    }

    fn hear(&mut self, input: Input, cx: &mut C) {
        if !self.curtain.is_closing() {
            self.page.hear(input, self.age, cx).into_iter().for_each(|next| self.curtain.close_for(next));
        }
    }

    /// Says whether the same page is still on show.
    fn tick(&mut self, cx: &mut C) -> bool {
        cx.repaint();
        self.age = self.age.saturating_add(1);
        if let Some(next) = self.curtain.tick() {
            self.go(next, cx);
            return false;
        }
        self.page.tick(self.age, cx).into_iter().for_each(|next| self.curtain.close_for(next));
        self.sticks.read(&cx.gamepads(), cx.pad_bindings()).into_iter().for_each(|input| self.hear(input, cx));
        true
    }
}

impl<C: PlayerHost> Screen<C> for Title<C> {
    type Action = Action;
    const COVERS: bool = true;
    const HAS_HELP_LINE: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a C) {
        ui.map(Action::Input, |ui| self.page.describe(ui, self.age, cx));
        self.curtain.describe(ui, self.page.name());
    }

    fn act(&mut self, action: Action, cx: &mut C) {
        match action {
            Action::Input(input) => self.hear(input, cx),
            Action::Ended(outcome) => self.after_match(outcome, cx),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        match event {
            Event::Time(millis) => _ = (0..self.clock.ticks_in(millis, Pace::FULL)).all(|_| self.tick(cx)),
            Event::KeyDown { chord, repeat: false, .. } if cx.exit_on(chord) => {}
            _ => {
                let input = Input::of_event(event, cx.key_bindings(), self.page.shares_keyboard());
                input.into_iter().for_each(|input| self.hear(input, cx));
            }
        }
    }

    fn wake_in(&self, _: &C) -> Option<u32> {
        Some(self.clock.wake_in(Pace::FULL))
    }
}
