//! The steps that recipes share. Lengths are in hundredths of the fighter's height, so that they suit any art.

use vscc_core::karma::{Score, Scorer, Weights, divisor};
use vscc_core::names::FreeNames;
use vscc_core::{
    Build, Buttons, Character, Contact, Direction, Effect, Environment, Frame, Hit, Input, Move, MoveId, Point, Rank,
    Rect, Speed, Ticks, Trigger, Weight, rules,
};
use vscc_sample::effects::{self, Stock};

use crate::rig::attacks::{self, ATTACK_BUTTONS, Inputs, active_frames, spread};
use crate::specials::{self, pose_only};
use crate::{NotMade, auto_box_move};

/// What a recipe made and which keys do it, in a sentence or two.
pub type News = Result<String, NotMade>;

/// The most ticks that are added to a recovery to earn damage.
const MOST_PADDING: f64 = 40.0;

pub struct Maker<'a> {
    pub character: &'a mut Character,
    pub names: &'a mut FreeNames,
    /// The move that is being made. It exists and has a picture.
    pub id: MoveId,
    pub build: Build,
    /// The motion that the user gave the move, as against one that an earlier recipe did.
    chosen: Option<Input>,
}

impl<'a> Maker<'a> {
    pub fn new(character: &'a mut Character, id: MoveId, names: &'a mut FreeNames) -> Self {
        let own = character.moves.get(id).filter(|found| found.rank == Rank::Normal).map_or(&[][..], Move::inputs);
        let chosen = own.iter().find(|input| input.is_motion() && !input.buttons.is_empty()).cloned();
        Self { build: rules::build(character), character, names, id, chosen }
    }

    pub fn current(&self) -> Move {
        self.character.moves.get(self.id).cloned().unwrap_or_default()
    }

    pub fn edit(&mut self, edit: impl FnOnce(&mut Move)) {
        self.character.amend(self.id, edit);
    }

    pub fn put(&mut self, made: Move) {
        self.edit(|edited| *edited = Move { amended: edited.amended, ..made });
    }

    /// A copy is the user's own, whatever the original came from.
    pub fn add_copy(&mut self, original: &Move, name: &str) -> Result<MoveId, NotMade> {
        let (name, flags) = (self.character.moves.free_name(name), Vec::new());
        let copy = Move { name, source: None, amended: false, pinned: false, flags, ..original.clone() };
        Ok(self.character.moves.add(copy)?)
    }

    /// Adds a move that belongs to the current one, and goes when that is turned into something else.
    pub fn add_part(&mut self, part: &str, made: Move) -> Result<MoveId, NotMade> {
        Ok(specials::add_part(&self.current(), part, made, self.character)?)
    }

    pub fn pixels(&self, hundredths: i32) -> i32 {
        self.build.height * hundredths / 100
    }

    /// The distance between two fighters like this one who touch.
    pub fn touching(&self) -> i32 {
        2 * rules::half_width(self.character)
    }

    /// The move as one plain standing blow, and the index of the frame that strikes.
    pub fn one_blow(&mut self) -> Result<(Move, usize), NotMade> {
        let (made, blow) = specials::strip(self.character, self.id)?;
        Ok((Move { meter_cost: 0, rank: Rank::Normal, ..made }, blow))
    }

    /// The move with only its poses and sounds.
    pub fn harmless(&mut self) -> Result<Move, NotMade> {
        let poses = self.current().frames.into_iter().filter(|frame| frame.picture.is_some());
        let count = poses.count();
        let (mut made, _) = self.one_blow()?;
        made.frames.retain(|frame| frame.picture.is_some());
        made.frames.iter_mut().for_each(|frame| *frame = pose_only(frame));
        // A blow always has a frame before and after it, which a single pose does not need.
        made.frames.truncate(if count == 1 { 1 } else { usize::MAX });
        Ok(made)
    }

    /// The move as it is, if it strikes, and else as one blow. Either way it has an input.
    pub fn attack(&mut self) -> Result<Move, NotMade> {
        if active_frames(&self.current()).is_empty() {
            auto_box_move(self.character, self.id);
        }
        let mut made = self.current();
        if made.frames.iter().all(|frame| frame.boxes_of(Contact::Attack).is_empty()) {
            made = self.one_blow()?.0;
        }
        if made.inputs().iter().all(|input| input.buttons.is_empty()) {
            made.trigger = self.free_trigger(&["5", "6", "236"], made.environments)?;
        }
        Ok(made)
    }

    pub fn taken_inputs(&self) -> Inputs {
        let others = self.character.moves.iter().filter(|(id, found)| *id != self.id && !found.branch_only);
        Inputs::of(others.map(|(_, found)| found))
    }

    /// The move's own button first, and then the nearest in its row.
    pub fn buttons(&self) -> Vec<Buttons> {
        let own = self.current().inputs().iter().find_map(|input| (input.buttons & ATTACK_BUTTONS).iter().next());
        let (own, mut all) = (own.unwrap_or(Buttons::A).bits().ilog2(), Vec::from_iter(ATTACK_BUTTONS.iter()));
        all.sort_by_key(|button| {
            let place = button.bits().ilog2();
            (place / 3 != own / 3, place.abs_diff(own), place < own)
        });
        all
    }

    /// The first of `sticks` that has a button free.
    pub fn free_trigger(&self, sticks: &[&str], stance: Environment) -> Result<Trigger, NotMade> {
        let (buttons, sticks) = (self.buttons(), sticks.iter().filter_map(|stick| stick.parse::<Input>().ok()));
        let all = sticks.flat_map(|stick| buttons.iter().map(move |&buttons| Input { buttons, ..stick.clone() }));
        let free = self.taken_inputs().take(all, stance).ok_or(NotMade::NoInput)?;
        Ok(Trigger::Player(vec![free]))
    }

    /// As `free_trigger` on the ground, unless the user has given the move a motion.
    pub fn motion(&self, sticks: &[&str]) -> Result<Trigger, NotMade> {
        let own = self.chosen.clone().map(|input| Ok(Trigger::Player(vec![input])));
        own.unwrap_or_else(|| self.free_trigger(sticks, Environment::STAND))
    }

    /// Takes the inputs of `made` from the moves that have them, and names those in a sentence.
    pub fn take_over_input(&mut self, made: &Move) -> String {
        let clashes = |(id, other): &(MoveId, &Move)| {
            let shares = other.inputs().iter().any(|input| made.inputs().contains(input));
            *id != self.id && shares && other.is_air_only() == made.is_air_only() && other.conditions == made.conditions
        };
        let rivals = self.character.moves.iter().filter(clashes).map(|(id, other)| (id, other.name.clone()));
        let mut news = String::new();
        for (id, name) in rivals.collect::<Vec<_>>() {
            self.character.amend(id, |other| {
                let left = other.inputs().iter().filter(|input| !made.inputs().contains(input));
                other.trigger = Trigger::Player(left.cloned().collect());
            });
            news += &format!(" {name} no longer has that input.");
        }
        news
    }

    /// Sets the ticks of the start-up, the blow and the recovery, and hits that suit those. Sounds and sparks stay.
    pub fn retime(&self, made: &mut Move, [startup, active, recovery]: [u16; 3], weight: Weight) {
        let blows = active_frames(made);
        spread(&mut made.frames[..blows.start], startup);
        spread(&mut made.frames[blows.clone()], active);
        spread(&mut made.frames[blows.end..], recovery);
        self.reweigh(made, weight);
    }

    pub fn reweigh(&self, made: &mut Move, weight: Weight) {
        let Hit { hit_sound, block_sound, spark, block_spark, .. } = made.hit_of(active_frames(made).start);
        attacks::give_hits(made, weight, self.build);
        each_hit(made, |hit| *hit = Hit { hit_sound, block_sound, spark, block_spark, ..*hit });
    }

    /// Makes the fighter travel this far forward before it strikes.
    pub fn step_in(&self, made: &mut Move, hundredths: i32) {
        let blow = active_frames(made).start;
        let ticks = i32::from(attacks::quickness(made).0.max(1));
        made.frames[0].speed_change.x = Speed(self.pixels(hundredths) * Speed::PIXEL / ticks).min(Speed::MAX);
        made.frames[blow].zero_x = true;
    }

    /// Brings a high blow down until it hits someone who crouches or reels.
    pub fn lower_blow(&self, made: &mut Move) {
        let chest = Point::clamped(0, self.pixels(45)).y;
        for frame in made.frames.iter_mut().filter(|frame| frame.strikes()) {
            frame.boxes.iter_mut().min_by_key(|part| part.bottom).into_iter().for_each(|lowest| {
                lowest.bottom = lowest.bottom.min(chest);
            });
        }
    }

    pub fn fair_damage(&self, id: MoveId) -> i32 {
        Scorer::default().score(self.character, id).map_or(0, |score| score.fair)
    }

    /// Holds the last pose of move `id` until `damage` is fair for it.
    pub fn earn(&mut self, id: MoveId, damage: i32) {
        let (score, body) = (Scorer::default().score(self.character, id).unwrap_or_default(), self.build.area as f64);
        self.character.amend(id, |edited| hold_last_pose(edited, &score, damage, body));
    }

    /// Adds `part` as `add_part` does, with a recovery that makes `damage` fair for it.
    pub fn add_priced_part(&mut self, part: &str, mut made: Move, damage: i32) -> Result<MoveId, NotMade> {
        let mut trial = self.character.clone();
        let id = trial.moves.add(made.clone())?;
        let score = Scorer::default().score(&trial, id).unwrap_or_default();
        hold_last_pose(&mut made, &score, damage, self.build.area as f64);
        self.add_part(part, made)
    }

    /// A built-in effect, this high above the feet.
    pub fn effect(&mut self, stock: Stock, height: i32) -> Result<Effect, NotMade> {
        Ok(Effect::new(effects::add(self.character, stock)?, Point::clamped(0, self.pixels(height))))
    }

    /// The current move's name and keys, as in "Kick is on 6B (forward, B)".
    pub fn where_it_is(&self) -> String {
        let made = self.current();
        format!("{} is on {}", made.name, keys_of(&made))
    }
}

/// `body` is the area of the standing fighter.
fn hold_last_pose(made: &mut Move, score: &Score, damage: i32, body: f64) {
    let Some(last) = made.frames.last_mut().filter(|last| !last.strikes() && !last.targets.is_empty()) else { return };
    let each_tick = Weights::CURRENT.damage_per_tick * Rect::union_area(&last.targets) as f64 / body;
    let lacking = f64::from(damage - score.fair) * divisor(&score.strengths);
    last.ticks = Ticks(last.ticks.0.saturating_add((lacking / each_tick).ceil().clamp(0.0, MOST_PADDING) as u16));
}

pub fn each_hit(made: &mut Move, mut change: impl FnMut(&mut Hit)) {
    for start in made.hit_runs().map(|run| run.start).collect::<Vec<_>>() {
        let mut hit = made.hit_of(start);
        change(&mut hit);
        made.set_hit(start, hit);
    }
}

pub fn last_hit(made: &mut Move, change: impl FnOnce(&mut Hit)) {
    if let Some(run) = made.hit_runs().last() {
        let mut hit = made.hit_of(run.start);
        change(&mut hit);
        made.set_hit(run.start, hit);
    }
}

/// The frames from the first to the last that strikes or launches.
pub fn until_struck(made: &mut Move) -> &mut [Frame] {
    let end = active_frames(made).end;
    &mut made.frames[..end]
}

pub fn trigger(notation: &str) -> Trigger {
    Trigger::Player(notation.parse().into_iter().collect())
}

/// A move's first input, in words, and in numpad notation too if it has directions.
pub fn keys_of(found: &Move) -> String {
    let Some(input) = found.inputs().first() else { return "no input yet".to_owned() };
    let word = |direction: &Direction| {
        ["down-back", "down", "down-forward", "back", "neutral", "forward", "up-back", "up", "up-forward"]
            [usize::from(direction.digit() - 1)]
    };
    let buttons = input.buttons.iter_names().map(|(name, _)| if name == "S" { "Start" } else { name });
    let charge = input.charge.iter().map(|held| format!("hold {}", word(held)));
    let words = charge.chain(input.stick.iter().map(|direction| word(direction).to_owned()));
    let words = words.chain([buttons.collect::<Vec<_>>().join(" and ")]).filter(|word| !word.is_empty());
    let words = words.collect::<Vec<_>>().join(", ");
    if input.stick.is_empty() { words } else { format!("{input} ({words})") }
}
