//! Stances, power-ups, and what is for show.

use vscc_core::limits::{LimitReached, MAX_COUNTERS};
use vscc_core::names::split;
use vscc_core::wording::counted;
use vscc_core::{
    Character, Comparison, Condition, Counter, CounterChange, Effect, Environment, Frame, Input, Loop, Measure, Move,
    MoveId, Percent, Repeat, Role, SoundId, Ticks, Tint, Trigger, Weight,
};
use vscc_sample::effects::{self, Stock};

use super::maker::{Maker, News, each_hit, keys_of, trigger};
use super::movement;
use crate::NotMade;
use crate::names::{Name, Vocabulary};
use crate::rig::attacks::{active_frames, lengthen, spread};
use crate::specials::pose_only;

const VOICES: Vocabulary = Vocabulary::new("voice shout cry yell kiai grunt vo hya");
const POWER_TICKS: u16 = 480;
const POWER_COST: u16 = 500;
/// A random voice is one of at most this many sounds.
const MOST_VOICES: usize = 4;

/// Gives built-in sparks to the hits of `made` that have none.
pub fn give_sparks(made: &mut Move, character: &mut Character) -> Result<(), LimitReached> {
    let mut outcome = Ok(());
    let mut stock = |stock| effects::add(character, stock).map_err(|full| outcome = Err(full)).ok();
    each_hit(made, |hit| {
        let spark = if hit.weight == Weight::Heavy { Stock::HeavySpark } else { Stock::LightSpark };
        hit.spark = hit.spark.or_else(|| stock(spark));
        hit.block_spark = hit.block_spark.or_else(|| stock(Stock::BlockSpark));
    });
    outcome
}

fn setting(counter: &str, value: u16) -> Vec<CounterChange> {
    vec![CounterChange { counter: counter.to_owned(), set: Some(value), add: 0 }]
}

fn counter_is(counter: &str, value: i32) -> Condition {
    Condition::new(Measure::Counter(counter.to_owned()), Comparison::Exactly, value)
}

impl Maker<'_> {
    /// Adds a counter with a gauge, and gives its name, which is `wanted` or that and a number.
    fn add_counter(&mut self, wanted: &str, counter: Counter) -> Result<String, NotMade> {
        let numbered = (2..=MAX_COUNTERS).map(|number| format!("{wanted} {number}"));
        let name = [wanted.to_owned()].into_iter().chain(numbered).find(|name| self.character.counter(name).is_none());
        let name = name.filter(|_| self.character.counters.len() < MAX_COUNTERS);
        let name = name.ok_or(LimitReached { what: "counters", limit: MAX_COUNTERS })?;
        self.character.counters.push(Counter { name: name.clone(), gauge: true, ..counter });
        Ok(name)
    }

    pub fn stance(&mut self) -> News {
        let trigger = self.motion(&["22", "421"])?;
        let (blow, at) = self.one_blow()?;
        let counter = self.add_counter("Stance", Counter::default())?;
        let pose = Frame { tint: Some(Tint::Green), ticks: Ticks(12), ..pose_only(&blow.frames[at - 1]) };
        let switch = |to: u16| Move {
            trigger: trigger.clone(),
            conditions: vec![counter_is(&counter, 1 - i32::from(to))],
            // Were the counter to change at once, the same press would start the opposite move as well.
            frames: vec![
                Frame { ticks: Ticks(4), tint: Some(Tint::White), ..pose.clone() },
                Frame { ticks: Ticks(8), counters: setting(&counter, to), ..pose.clone() },
            ],
            ..blow.clone()
        };
        let in_stance = vec![counter_is(&counter, 1)];
        let looping = Some(Loop { first: 0, last: 0, repeat: Repeat::WhileHeld });
        let stand = Move { frames: vec![pose.clone()], looping, ..Move::for_role(Role::Stand) };
        let button = Input::button(switch(1).inputs()[0].buttons);
        let mut strike = Move { trigger: Trigger::Player(vec![button]), ..self.blow_like(&blow) };
        self.retime(&mut strike, [9, 3, 22], Weight::Heavy);
        self.step_in(&mut strike, 70);
        strike.frames.iter_mut().for_each(|frame| frame.tint = Some(Tint::Green));

        let (name, keys) = (&blow.name, keys_of(&strike));
        self.add_copy(&switch(0), &format!("{name} Off"))?;
        self.add_copy(&Move { conditions: in_stance.clone(), ..stand }, &format!("{name} Stand"))?;
        let strike = self.add_copy(&Move { conditions: in_stance, ..strike }, &format!("{name} Strike"))?;
        self.earn(strike, 75);
        self.put(switch(1));
        Ok(format!("{}, to enter it and to leave it. In it, {keys} is a new attack.", self.where_it_is()))
    }

    pub fn power_up(&mut self) -> News {
        let trigger = self.motion(&["22", "421"])?;
        let mut made = self.harmless()?;
        let power = Counter { most: POWER_TICKS, timer: true, damage_bonus: Percent(30), ..Counter::default() };
        let counter = self.add_counter("Power", power)?;
        made.frames.truncate(made.frames.len().div_ceil(2));
        spread(&mut made.frames, 18);
        let last = made.frames[made.frames.len() - 1].clone();
        let (counters, effects) =
            (setting(&counter, POWER_TICKS), vec![Effect { follows: true, ..self.effect(Stock::Aura, 0)? }]);
        made.frames.push(Frame { counters, effects, ticks: Ticks(14), shake: Ticks(8), ..last });
        made.frames.iter_mut().for_each(|frame| frame.tint = Some(Tint::Gold));
        self.put(Move { trigger, meter_cost: POWER_COST, rank: vscc_core::Rank::Special, ..made });
        Ok(format!("{}. For half a bar, hits deal 30% more for eight seconds.", self.where_it_is()))
    }

    pub fn taunt(&mut self) -> News {
        let mut made = Move { trigger: trigger("5S"), meter_gain: 100, ..self.harmless()? };
        made.frames.iter_mut().for_each(|frame| frame.ticks = frame.ticks.max(Ticks(6)));
        lengthen(&mut made.frames, 50);
        let ousted = self.take_over_input(&made);
        self.put(made);
        Ok(format!("{}. It earns a little meter.{ousted}", self.where_it_is()))
    }

    pub fn win_pose(&mut self) -> News {
        let mut made = self.harmless()?;
        made.frames.iter_mut().for_each(|frame| frame.ticks = frame.ticks.max(Ticks(7)));
        let one_in = |count: usize| vec![Condition::new(Measure::Chance, Comparison::Below, 100 / count as i32)];
        self.put(Move { trigger: Trigger::System(Role::Win), conditions: one_in(2), ..made });
        let is_by_chance = |found: &Move| matches!(found.conditions[..], [Condition { of: Measure::Chance, .. }]);
        let poses =
            self.character.moves.variants().filter(|(role, _, found)| *role == Role::Win && is_by_chance(found));
        let poses: Vec<MoveId> = poses.map(|(_, id, _)| id).collect();
        // They are tried in turn, so each is one of those that are left.
        for (earlier, &id) in poses.iter().enumerate() {
            self.character.amend(id, |pose| pose.conditions = one_in(poses.len() + 1 - earlier));
        }
        Ok(format!("{} is now a win pose. It plays after one win in {}.", self.current().name, poses.len() + 1))
    }

    pub fn sparks(&mut self) -> News {
        let mut made = self.current();
        give_sparks(&mut made, self.character)?;
        for id in made.frames.iter().filter_map(|frame| Some(frame.spawn?.projectile)) {
            let Some(mut shot) = self.character.moves.get(id).cloned() else { continue };
            give_sparks(&mut shot, self.character)?;
            self.character.amend(id, |edited| *edited = shot);
        }
        let (dust, blow) = (movement::dust(&made, self.character)?, active_frames(&made).start);
        if made.environments != Environment::AIR && made.frames[blow].effects.iter().all(|it| it.shows != dust.shows) {
            made.frames[blow].effects.push(dust);
        }
        let mut shown: Vec<_> = made.frames.iter().flat_map(Frame::shown_moves).collect();
        shown.sort();
        shown.dedup();
        let shown: Vec<_> =
            shown.into_iter().filter_map(|id| Some(self.character.moves.get(id)?.name.clone())).collect();
        self.put(made);
        Ok(format!("{} shows {}. Each is a move that you can repaint.", self.current().name, shown.join(", ")))
    }

    /// Sounds that are named as voices are, or else those that no move plays.
    pub fn voice(&mut self) -> News {
        let used = self.character.used_sounds();
        let sounds = |is_wanted: &dyn Fn(SoundId, &str) -> bool| {
            let wanted = self.character.sounds.iter().filter(|(id, sound)| is_wanted(*id, &sound.file));
            Some(wanted.map(|(id, _)| id).take(MOST_VOICES).collect::<Vec<_>>()).filter(|found| found.len() > 1)
        };
        let named = sounds(&|_, file| Name::of(split(file).0).has(VOICES));
        let voices = named.or_else(|| sounds(&|id, _| !used.contains(&id))).ok_or(NotMade::NoVoices)?;
        let made = self.current();
        let is_free = |frame: &Frame| frame.sound.is_none_or(|sound| voices.contains(&sound));
        let at = made.frames.iter().position(is_free).unwrap_or(0);
        self.edit(|edited| {
            (edited.frames[at].sound, edited.frames[at].other_sounds) = (Some(voices[0]), voices[1..].into())
        });
        let files: Vec<_> =
            voices.iter().filter_map(|&id| Some(self.character.sounds.get(id)?.file.as_str())).collect();
        Ok(format!(
            "Frame {} of {} plays one of {}: {}.",
            at + 1,
            made.name,
            counted(files.len(), "sound"),
            files.join(", ")
        ))
    }
}
