//! Which states a fighter needs, and their numbers.
//!
//! A move is usually one state. A follow-up gets one for each way of reaching it that plays differently: its damage
//! depends on the move that led to it, and what landing does depends on where that began.

use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::karma::{Score, Scorer};
use vscc_core::priority::{self, Priority};
use vscc_core::rules::{self, Gait};
use vscc_core::runner::MoveSet;
use vscc_core::{
    Branch, Build, Character, Contact, Environment, Frame, Hit, Input, Loop, Move, MoveId, Problem, Rank, Reaction,
    Repeat, Speed, When as Moment,
};

use super::effects::Effects;
use super::host::{Host, Kept};
use super::script::{When, when};
use super::too_large;
use super::variables::{Slot, Variables, has_armour};

/// Far more than either engine loads in a bearable time.
const MAX_STATES: usize = 200_000;
/// A move and its follow-ups share a block of this many numbers.
const BLOCK: i32 = 10;
/// For moves that nothing starts, and for the actions of effects.
const UNSTARTED: Range<i32> = 4000..5000;
/// Where numbering goes on when a range is full. The engines give no meaning to numbers from here on.
const OVERFLOW: i32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StateKind {
    /// Started by its input.
    Opening,
    FollowUp,
    Projectile,
    /// A harmless move that a projectile turns into. It plays once.
    Burst,
    Intro,
    Win,
}

impl StateKind {
    pub fn is_shot(self) -> bool {
        matches!(self, Self::Projectile | Self::Burst)
    }
}

/// A grab whose victim a state may be holding.
#[derive(Clone, Copy, Debug)]
pub struct Grab {
    /// The HitDef's id, by which its victim is found again.
    pub id: usize,
    pub hit: Hit,
    pub damage: u32,
}

#[derive(Clone, Debug)]
pub struct State<'a> {
    pub number: i32,
    /// The state in which it plays. That is `number`, unless it has armour.
    pub body: i32,
    pub action: i32,
    pub id: MoveId,
    pub playing: &'a Move,
    pub kind: StateKind,
    /// The move whose input began the sequence.
    pub opener: &'a Move,
    /// The move that Karma prices it with. `score` has the damage of that move's hits.
    pub leader: &'a Move,
    pub score: Rc<Score>,
    /// The stances in which the sequence may have begun.
    pub began: Environment,
    /// Whether it may be off the ground at some time.
    pub flies: bool,
    /// This, `on_hit` and the second of each pair in `branches` and `shots` are indices into `Plan::states`.
    pub next: Option<usize>,
    pub on_hit: Option<usize>,
    /// Each automatic branch, and the state that it leads to. With none it gives control back.
    pub branches: Vec<(&'a Branch, Option<usize>)>,
    /// The index of each frame that spawns, and the projectile's state.
    pub shots: Vec<(usize, usize)>,
    pub grabs: Vec<Grab>,
    /// For the usual intro or win pose: the state of each other one, and the triggers that choose it.
    pub variants: Vec<(i32, Vec<String>)>,
    /// If it is the author's own state, which only gets more controllers.
    pub kept: Option<&'a Kept>,
    /// If it has armour, the first element of each frame, and then the one after the last.
    first_elements: Vec<usize>,
}

impl<'a> State<'a> {
    /// A move that is played alone and leads nowhere.
    pub fn alone(number: i32, action: i32, id: MoveId, playing: &'a Move, kind: StateKind) -> Self {
        let mut first_elements = Vec::new();
        if !kind.is_shot() && has_armour(playing) {
            first_elements.push(1);
            for frame in &playing.frames {
                let count = if frame.armour > 0 { frame.ticks.0.max(1).into() } else { 1_usize };
                first_elements.extend(first_elements.last().map(|first| first + count));
            }
        }
        Self {
            number,
            body: number,
            action,
            id,
            playing,
            kind,
            opener: playing,
            leader: playing,
            score: Rc::default(),
            began: Environment::STAND,
            flies: leaves_the_ground(playing),
            next: None,
            on_hit: None,
            shots: Vec::new(),
            grabs: Vec::new(),
            branches: Vec::new(),
            variants: Vec::new(),
            kept: None,
            first_elements,
        }
    }

    pub fn kept_in(self, kept: &'a Kept) -> Self {
        Self { kept: Some(kept), first_elements: Vec::new(), ..self }
    }

    pub fn played_in(&self, body: i32) -> Self {
        Self { body, ..self.clone() }
    }

    pub fn looping(&self) -> Option<Loop> {
        self.playing.looping.filter(|looping| looping.first <= looping.last && looping.last < self.playing.frames.len())
    }

    pub fn is_crouching(&self) -> bool {
        let ground = |stances: Environment| stances & Environment::GROUND;
        ground(self.began) == Environment::CROUCH || ground(self.playing.environments) == Environment::CROUCH
    }

    pub fn has_armour(&self) -> bool {
        !self.first_elements.is_empty()
    }

    /// The number of the element with which frame `index` begins.
    pub fn element(&self, index: usize) -> usize {
        self.first_elements.get(index).copied().unwrap_or(index + 1)
    }

    /// The frame after which it ends.
    pub fn last_played(&self) -> usize {
        let frames = &self.playing.frames;
        // Landing leaves its loop at once, past any frame that would end the move.
        let landing = self.looping().filter(|looping| looping.repeat == Repeat::UntilLanded && self.flies);
        let ends =
            |&index: &usize| frames[index].ends_move && landing.is_none_or(|it| !(it.first..=it.last).contains(&index));
        (0..frames.len()).find(ends).unwrap_or(frames.len().saturating_sub(1))
    }

    /// True on the first tick of frame `index`.
    pub fn entering(&self, index: usize) -> String {
        self.kept.map_or_else(|| format!("AnimElem = {}", self.element(index)), |kept| kept.entering(index))
    }

    /// True on the tick after the last of frame `index`.
    pub fn after(&self, index: usize) -> String {
        match index + 1 < self.playing.frames.len() || self.has_armour() || self.kept.is_some() {
            true => self.entering(index + 1),
            false => "AnimTime = 0".into(),
        }
    }

    /// True if one of these frames shows in so many ticks from now.
    pub fn showing(&self, frames: Range<usize>, ticks: i32) -> String {
        if let Some(kept) = self.kept {
            return kept.showing(frames, ticks);
        }
        match (self.element(frames.start), self.element(frames.end) - 1) {
            (first, last) if first == last => format!("AnimElemNo({ticks}) = {first}"),
            (first, last) => format!("AnimElemNo({ticks}) = [{first}, {last}]"),
        }
    }

    /// True on the move's first tick. A state with armour starts its time again after a blow.
    pub fn starting(&self) -> When {
        when(if self.has_armour() {
            "Time = 0 && PrevStateNo = ".to_owned() + &self.number.to_string()
        } else {
            "Time = 0".into()
        })
    }

    /// True on every later tick.
    pub fn under_way(&self) -> String {
        if self.has_armour() { format!("Time > 0 || PrevStateNo != {}", self.number) } else { "Time > 0".into() }
    }

    /// What the hit that frame `index` is part of deals.
    pub fn damage_of(&self, index: usize) -> u32 {
        self.playing.hit_run(index).map_or(0, |run| self.score.damage_of(self.id, run.start))
    }
}

/// One way for the player to start a state.
#[derive(Clone, Copy, Debug)]
pub struct InputBinding<'a> {
    pub state: usize,
    pub input: &'a Input,
    pub stances: Environment,
}

#[derive(Debug)]
pub struct Plan<'a> {
    pub character: &'a Character,
    pub host: &'a Host,
    pub build: Build,
    pub gravity: Speed,
    pub gait: Gait,
    pub half_width: i32,
    pub states: Vec<State<'a>>,
    /// The moves that nothing starts.
    pub spares: Vec<&'a Move>,
    /// In order of priority: where several inputs match, the first wins.
    pub entries: Vec<InputBinding<'a>>,
    /// The states that have branches for the player to take.
    pub branching: Vec<usize>,
    /// Those of its hits, other than the usual one.
    pub reactions: Vec<Reaction>,
    /// Whether scaling or a bonus may change what a hit deals.
    pub varies_damage: bool,
    pub variables: Variables,
    pub effects: Effects,
}

impl<'a> Plan<'a> {
    pub fn of(character: &'a Character) -> Result<Self, Problem> {
        static NO_HOST: LazyLock<Host> = LazyLock::new(Host::default);
        Self::within(character, &NO_HOST)
    }

    pub fn within(character: &'a Character, host: &'a Host) -> Result<Self, Problem> {
        let mut planner = Planner::new(character, host);
        let own = || character.moves.iter().filter(|(_, found)| found.role().is_none() && !found.frames.is_empty());
        for (id, found) in character.moves.iter() {
            match (host.kept.get(&id), host.rewritten.get(&id)) {
                (Some(kept), _) => planner.keep(id, found, kept),
                (_, Some(&(_, kind))) if kind != StateKind::Opening => {
                    _ = planner.open(id, found, kind, found.environments)
                }
                _ => {}
            }
        }
        let mut entries = Vec::new();
        for (id, opening) in own() {
            let inputs = opening.inputs().iter().map(|input| (input, priority::stances(opening, input)));
            let inputs: Vec<_> = inputs.filter(|(input, stances)| !input.is_empty() && !stances.is_empty()).collect();
            if !inputs.is_empty() {
                let began = inputs.iter().map(|(_, stances)| *stances).collect();
                let state = planner.open(id, opening, StateKind::Opening, began);
                let ranked =
                    |(input, stances)| (Priority::of(id, opening, input), InputBinding { state, input, stances });
                entries.extend(inputs.into_iter().map(ranked));
            }
        }
        planner.follow()?;
        // Moves that nothing starts are kept too, for an author to use.
        let (mut spares, shown) = (Vec::new(), character.effects());
        for (id, spare) in own().filter(|(id, _)| !shown.contains(id)) {
            if [false, true].iter().all(|&shot| !planner.actions.contains_key(&(id, shot))) {
                planner.open(id, spare, StateKind::FollowUp, spare.environments);
                spares.push(spare);
                planner.follow()?;
            }
        }
        entries.sort_by_key(|(priority, _)| std::cmp::Reverse(*priority));
        let offers =
            |state: &State| !state.kind.is_shot() && state.playing.branches.iter().any(|it| !it.is_automatic());
        let hits = || character.frames().filter_map(|frame| frame.hit);
        let mut reactions: Vec<_> = hits().map(|hit| hit.reaction).filter(|it| *it != Reaction::Usual).collect();
        reactions.sort_by_key(|&reaction| reaction as u8);
        reactions.dedup();
        let bonuses = hits().map(|hit| hit.counter_bonus).chain(character.counters.iter().map(|it| it.damage_bonus));
        Ok(Self {
            branching: (0..planner.states.len()).filter(|&place| offers(&planner.states[place])).collect(),
            reactions,
            varies_damage: bonuses.chain([character.scaling]).any(|change| change.0 > 0),
            variables: Variables::of(character),
            effects: Effects::of(character, || planner.numbers.block(UNSTARTED)),
            character,
            host,
            build: rules::build(character),
            gravity: rules::gravity(character),
            gait: Gait::of(character),
            half_width: rules::half_width(character),
            states: planner.states,
            spares,
            entries: entries.into_iter().map(|(_, entry)| entry).collect(),
        })
    }

    pub fn has_branches(&self) -> bool {
        self.character.moves.iter().any(|(_, found)| !found.branches.is_empty())
    }

    /// Whether its throws have poses or can be broken. Those freeze on letting go, and hurt if landing ends them.
    pub fn has_modern_throws(&self) -> bool {
        self.character.throw_break.0 > 0 || self.variables.find(Slot::Pose).is_some()
    }

    pub fn in_order(&self) -> Vec<&State<'a>> {
        let mut states: Vec<_> = self.states.iter().collect();
        states.sort_by_key(|state| state.number);
        states
    }
}

/// Everything that affects how a move plays. Each distinct situation becomes one state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Situation {
    id: MoveId,
    kind: StateKind,
    opener: MoveId,
    leader: MoveId,
    /// The moves still to come by `next`.
    rest: Vec<MoveId>,
    began: Environment,
    is_airborne: bool,
    /// The earlier move whose grab may still be holding a victim, and its leader.
    holder: Option<(MoveId, MoveId)>,
}

struct Planner<'a> {
    character: &'a Character,
    host: &'a Host,
    /// Whether any move waits for its input to be let go. If none does, it never matters which input began a sequence.
    reads_the_input: bool,
    scorer: Scorer,
    scores: FxHashMap<MoveId, Rc<Score>>,
    numbers: StateNumbers,
    /// By move, and whether it is shown as a projectile.
    actions: FxHashMap<(MoveId, bool), i32>,
    known: FxHashMap<Situation, usize>,
    situations: Vec<Situation>,
    states: Vec<State<'a>>,
    /// How many states already have their follow-ups and projectiles linked.
    followed: usize,
}

impl<'a> Planner<'a> {
    fn new(character: &'a Character, host: &'a Host) -> Self {
        Self {
            character,
            host,
            reads_the_input: character.moves.iter().any(|(_, found)| waits_on_input(found)),
            scorer: Scorer::default(),
            scores: FxHashMap::default(),
            numbers: StateNumbers { offset: host.offset, ..StateNumbers::default() },
            actions: FxHashMap::default(),
            known: FxHashMap::default(),
            situations: Vec::new(),
            states: Vec::new(),
            followed: 0,
        }
    }

    fn rest_after(&self, id: MoveId) -> Vec<MoveId> {
        let moves = &self.character.moves;
        let followers = moves.index_of(id).map(|first| moves.followers(first)).unwrap_or_default();
        followers.iter().filter_map(|next| Some(moves.nth(next.0 as usize)?.0)).collect()
    }

    fn open(&mut self, id: MoveId, playing: &'a Move, kind: StateKind, began: Environment) -> usize {
        let (rest, is_airborne) = (self.rest_after(id), began.contains(Environment::AIR));
        let number = self.numbers.block(StateNumbers::range_for(playing, kind, began));
        let situation = Situation { id, kind, opener: id, leader: id, rest, began, is_airborne, holder: None };
        let place = self.add(situation, playing, number);
        // Its action keeps the new number, as other states may show the author's.
        if let Some(&(authors, _)) = self.host.rewritten.get(&id).filter(|(_, own)| *own == kind) {
            let state = &mut self.states[place];
            (state.number, state.body) = (authors, if state.has_armour() { state.body } else { authors });
        }
        place
    }

    fn keep(&mut self, id: MoveId, additions: &'a Move, kept: &'a Kept) {
        let leader = self.scorer.leader(self.whole(), id);
        let (rest, began, kind) = (self.rest_after(id), additions.environments, StateKind::FollowUp);
        let situation = Situation { id, kind, opener: id, leader, rest, began, is_airborne: true, holder: None };
        let place = self.add(situation, additions, kept.state);
        self.states[place].kept = Some(kept);
    }

    fn whole(&self) -> &'a Character {
        self.host.whole.as_ref().unwrap_or(self.character)
    }

    fn score(&mut self, leader: MoveId) -> Rc<Score> {
        let (whole, score) = (self.whole(), self.scores.entry(leader));
        score.or_insert_with(|| Rc::new(self.scorer.score(whole, leader).unwrap_or_default())).clone()
    }

    fn grabs(&mut self, id: MoveId, leader: MoveId) -> Vec<Grab> {
        let (score, Some(found)) = (self.score(leader), self.character.moves.get(id)) else { return Vec::new() };
        let starts =
            found.hit_runs().map(|run| run.start).filter(|&start| found.frames[start].contact == Contact::Grab);
        starts
            .map(|start| Grab { id: start + 1, hit: found.hit_of(start), damage: score.damage_of(id, start) })
            .collect()
    }

    fn add(&mut self, situation: Situation, playing: &'a Move, number: i32) -> usize {
        let Situation { id, kind, opener, leader, began, is_airborne, holder, .. } = situation;
        let action = *self.actions.entry((id, kind.is_shot())).or_insert(number);
        // A projectile's grab box is a plain hit that cannot be blocked.
        let mut grabs = if kind.is_shot() { Vec::new() } else { self.grabs(id, leader) };
        for earlier in holder.map(|(id, leader)| self.grabs(id, leader)).unwrap_or_default() {
            if grabs.iter().all(|own| own.id != earlier.id) {
                grabs.push(earlier);
            }
        }
        let score = self.score(leader);
        let body = if !kind.is_shot() && has_armour(playing) { self.numbers.beside(number) } else { number };
        self.states.push(State {
            body,
            opener: self.character.moves.get(opener).unwrap_or(playing),
            leader: self.whole().moves.get(leader).unwrap_or(playing),
            score,
            began,
            flies: !kind.is_shot() && (is_airborne || leaves_the_ground(playing)),
            grabs,
            ..State::alone(number, action, id, playing, kind)
        });
        self.known.insert(situation.clone(), self.situations.len());
        self.situations.push(situation);
        self.states.len() - 1
    }

    /// Gives every state so far its follow-ups and projectiles.
    fn follow(&mut self) -> Result<(), Problem> {
        while let Some(from) = self.situations.get(self.followed).cloned() {
            if self.states.len() > MAX_STATES {
                return Err(too_large("moves and follow-ups"));
            }
            let State { playing, number, flies, .. } = self.states[self.followed];
            let grabs = |frame: &Frame| frame.strikes() && frame.contact == Contact::Grab;
            let keeps_hold = playing.frames.iter().all(|frame| frame.hold.is_some());
            let holder = match playing.frames.iter().any(grabs) {
                true => Some((from.id, from.leader)).filter(|_| !from.kind.is_shot()),
                false => from.holder.filter(|_| keeps_hold),
            };
            let kind = if from.kind.is_shot() { StateKind::Burst } else { StateKind::FollowUp };
            let after = Situation { kind, is_airborne: flies, holder, ..from.clone() };
            let next =
                from.rest.split_first().map(|(&id, rest)| Situation { id, rest: rest.to_vec(), ..after.clone() });
            let on_hit = playing.on_hit.map(|id| Situation { id, rest: self.rest_after(id), ..after.clone() });
            let next = next.and_then(|situation| self.reach(situation, number));
            let on_hit = on_hit.and_then(|situation| self.reach(situation, number));
            let mut branches = Vec::new();
            for branch in playing.branches.iter().filter(|branch| branch.is_automatic() && !from.kind.is_shot()) {
                match branch.one_move() {
                    Some(id) if self.character.moves.playable(id).is_none() => {}
                    Some(id) => {
                        let follower = Situation { id, rest: self.rest_after(id), ..after.clone() };
                        branches.push((branch, self.reach(follower, number)));
                    }
                    None => branches.push((branch, None)),
                }
            }
            let mut shots = Vec::new();
            for (index, spawn) in playing.frames.iter().enumerate().filter_map(|(at, frame)| Some((at, frame.spawn?))) {
                let (id, kind, began) = (spawn.projectile, StateKind::Projectile, Environment::STAND);
                let shot =
                    Situation { id, kind, rest: self.rest_after(id), began, is_airborne: false, holder: None, ..after };
                shots.extend(self.reach(shot, number).map(|shot| (index, shot)));
            }
            let state = &mut self.states[self.followed];
            (state.next, state.on_hit, state.branches, state.shots) = (next, on_hit, branches, shots);
            self.followed += 1;
        }
        Ok(())
    }

    fn reach(&mut self, mut situation: Situation, from: i32) -> Option<usize> {
        let playing = self.character.moves.get(situation.id).filter(|found| !found.frames.is_empty())?;
        let strikes = playing.frames.iter().any(Frame::strikes);
        match situation.kind {
            StateKind::Burst if strikes => situation.kind = StateKind::Projectile,
            StateKind::FollowUp if playing.role().is_some() => return None,
            StateKind::FollowUp if self.host.kept.contains_key(&situation.id) => {
                return self.states.iter().position(|state| state.id == situation.id);
            }
            _ => {}
        }
        let cancels = playing.frames.iter().any(|frame| frame.cancel);
        let needs_leader = strikes || cancels || situation.holder.is_some();
        let has_own_price = !playing.is_follow_up() && !situation.kind.is_shot();
        if has_own_price || (!needs_leader && playing.links().next().is_none()) {
            situation.leader = situation.id;
        }
        if situation.kind.is_shot()
            || !self.reads_the_input
            || (!waits_on_input(playing) && playing.links().next().is_none())
        {
            situation.opener = situation.id;
        }
        if situation.began.intersects(Environment::GROUND) {
            situation.began |= Environment::GROUND;
        }
        Some(self.known.get(&situation).copied().unwrap_or_else(|| {
            let number = self.numbers.beside(from);
            self.add(situation, playing, number)
        }))
    }
}

fn waits_on_input(playing: &Move) -> bool {
    let loops = playing.looping.is_some_and(|looping| looping.repeat == Repeat::WhileHeld);
    playing.role().is_none() && (loops || playing.branches.iter().any(|branch| branch.when == Moment::Released))
}

fn leaves_the_ground(playing: &Move) -> bool {
    playing.frames.iter().any(|frame| frame.speed_change.y != Speed(0) || frame.shift.y != 0)
}

/// Hands out state numbers where M.U.G.E.N authors expect them.
#[derive(Debug, Default)]
struct StateNumbers {
    taken: FxHashSet<i32>,
    overflowed: i32,
    /// As in `Host`.
    offset: i32,
}

impl StateNumbers {
    fn range_for(playing: &Move, kind: StateKind, began: Environment) -> Range<i32> {
        match playing.rank {
            _ if kind != StateKind::Opening => UNSTARTED,
            Rank::Super => 3000..4000,
            Rank::Special => 1000..3000,
            _ if playing.frames.iter().any(|frame| !frame.boxes_of(Contact::Grab).is_empty()) => 800..900,
            _ if began.contains(Environment::STAND) => 200..400,
            _ if began.contains(Environment::CROUCH) => 400..600,
            _ => 600..800,
        }
    }

    fn block(&mut self, range_for: Range<i32>) -> i32 {
        range_for
            .step_by(BLOCK as usize)
            .map(|usual| self.offset + usual)
            .find(|&number| self.taken.insert(number))
            .unwrap_or_else(|| {
                self.overflowed += 1;
                self.offset + OVERFLOW + (self.overflowed - 1) * BLOCK
            })
    }

    fn beside(&mut self, number: i32) -> i32 {
        let mut rest_of_block = number + 1..number - number % BLOCK + BLOCK;
        rest_of_block
            .find(|&number| number > self.offset && self.taken.insert(number))
            .unwrap_or_else(|| self.block(0..0))
    }
}
