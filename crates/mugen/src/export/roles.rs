//! The actions that the engines' common states play, made from a fighter's roles.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use vscc_core::rules::RoleMove;
use vscc_core::{Character, Frame, Move, Picture, Rect, Repeat, Role, Ticks};

use super::air::Action;
use super::plan::Plan;
use super::variants::Variant;

pub const WALK: i32 = 20;
pub const BACK: i32 = 21;
pub const TAKE_OFF: i32 = 40;
pub const JUMP: i32 = 41;
pub const FALL: i32 = 44;
pub const JUMPS: RangeInclusive<i32> = JUMP..=43;
pub const LANDING: i32 = 47;
pub const WIN: i32 = 180;
pub const INTRO: i32 = 190;
/// The actions that a fighter shakes in when struck.
pub const SHAKING: RangeInclusive<i32> = 5000..=5030;
pub const FALLING: i32 = 5050;
/// The common states take 5051 to 5059 for other ways of falling.
pub const DYING: i32 = 5059;

/// The duration of transition actions, such as turning, that the engines require and the arena does not have.
const TRANSITION: Ticks = Ticks(1);
const HITTING_THE_FLOOR: Ticks = Ticks(3);
/// A counted loop is written out, up to this many frames.
pub const MOST_UNROLLED: usize = 1000;

/// Every role as the arena shows it.
#[derive(Debug)]
pub struct Roles {
    usual: Vec<RoleMove>,
    pub variants: Vec<Variant>,
}

/// A knockdown or a death, cut where it reaches the ground. Neither part is empty.
#[derive(Clone, Copy, Debug)]
pub struct Tumble<'a> {
    pub air: &'a [Frame],
    /// Where the frames begin that repeat until it lands.
    pub falling: usize,
    pub ground: &'a [Frame],
}

impl Roles {
    pub fn of(character: &Character) -> Self {
        Self { usual: Role::ALL.map(|role| RoleMove::of(character, role)).into(), variants: Variant::all(character) }
    }

    pub fn get(&self, role: Role) -> &RoleMove {
        &self.usual[role as usize]
    }

    /// Every role, and every variant.
    pub fn shown(&self) -> impl Iterator<Item = &RoleMove> {
        self.usual.iter().chain(self.variants.iter().map(|variant| &variant.played))
    }

    pub fn frames(&self, role: Role) -> &[Frame] {
        &self.get(role).shown.frames
    }

    pub fn tumble(&self, role: Role) -> Tumble<'_> {
        let Move { frames, looping, .. } = &self.get(role).shown;
        let last = frames.len().saturating_sub(1);
        let waiting =
            looping.filter(|own| own.repeat == Repeat::UntilLanded && own.first <= own.last && own.last <= last);
        let (falling, airborne) =
            waiting.map_or((last.saturating_sub(1), last.max(1)), |own| (own.first, own.last + 1));
        Tumble { air: &frames[..airborne], falling, ground: &frames[airborne.min(last)..] }
    }

    pub fn actions(&self, plan: &Plan) -> Vec<Action<'static>> {
        let mut list = ActionList { character: plan.character, actions: Vec::new() };
        self.movement(plan, &mut list);
        self.guarding(&mut list);
        self.being_hit(&mut list);
        self.falling(&mut list);
        for variant in &self.variants {
            let mut cast = Self { usual: self.usual.clone(), variants: Vec::new() };
            cast.usual[variant.role as usize] = variant.played.clone();
            let mut all = ActionList { character: plan.character, actions: Vec::new() };
            cast.movement(plan, &mut all);
            list.actions.extend(all.actions.into_iter().filter_map(|action| {
                let title = Cow::Owned(format!("{}: {}", action.title, variant.played.shown.name));
                Some(Action { number: variant.renumber(action.number)?, title, ..action })
            }));
        }
        list.actions
    }

    /// The whole role, looping as it does in the arena or else staying on its last frame.
    fn clip(&self, role: Role) -> Clip {
        Clip::of(&self.get(role).shown)
    }

    fn movement(&self, plan: &Plan, list: &mut ActionList) {
        let (stand, crouch) = (self.clip(Role::Stand), self.clip(Role::Crouch));
        list.add(&[(0, "Stand"), (170, "Lose on time"), (175, "Draw"), (5500, "Continue")], &stand);
        list.add(&[(5, "Turn"), (12, "Rise from a crouch")], &stand.first(TRANSITION));
        list.add(&[(6, "Turn, crouching"), (10, "Crouch down")], &crouch.first(TRANSITION));
        list.add(&[(11, "Crouch")], &crouch);
        list.add(&[(WALK, "Walk"), (100, "Run")], &self.clip(Role::Walk));
        list.add(&[(BACK, "Back")], &self.clip(Role::Back));
        list.add(&[(LANDING, "Land")], &self.clip(Role::Land));

        let (take_off, jump) = self.clip(Role::Jump).split(plan.gait.squat);
        list.add(&[(TAKE_OFF, "Take off")], &take_off);
        list.add(&[(JUMP, "Jump"), (42, "Jump forward"), (43, "Jump back")], &jump);
        list.add(&[(105, "Hop back"), (5200, "Recover near the ground"), (5210, "Recover in the air")], &jump.silent());
        if !self.get(Role::Fall).stands_in {
            list.add(&[(FALL, "Fall"), (45, "Fall forward"), (46, "Fall back")], &self.clip(Role::Fall));
        }
    }

    fn guarding(&self, list: &mut ActionList) {
        let stances = [(Role::Block, "Block"), (Role::CrouchBlock, "Crouch Block"), (Role::Block, "Air Block")];
        for (stance, (role, title)) in (0..).zip(stances) {
            let block = self.clip(role);
            let (start, end) = (format!("{title}: start"), format!("{title}: end"));
            list.add(&[(120 + stance, &start), (140 + stance, &end)], &block.first(TRANSITION));
            list.add(&[(130 + stance, title)], &block);
            list.add(&[(150 + stance, &format!("{title}: struck"))], &block.last());
        }
    }

    fn being_hit(&self, list: &mut ActionList) {
        let places =
            [(5000, Role::Struck, "high"), (5010, Role::Struck, "low"), (5020, Role::CrouchStruck, "crouching")];
        for (first, role, place) in places {
            let struck = self.clip(role);
            for (number, weight) in (first..).zip(["light", "medium", "hard"]) {
                list.add(&[(number, &format!("Struck {place}, {weight}"))], &struck);
                list.add(&[(number + 5, &format!("Struck {place}, {weight}: recovering"))], &struck.last());
            }
        }
        list.add(&[(5040, "Air Struck")], &self.clip(Role::AirStruck).silent());
        list.add(&[(5300, "Dizzy")], &self.clip(Role::Struck).last());
    }

    fn falling(&self, list: &mut ActionList) {
        let Tumble { air, falling, ground } = self.tumble(Role::Knockdown);
        let knocked_back = list.with_targets(&air[..falling.max(1)]);
        let (fall, ground) = (Clip { loop_start: 0, ..list.with_targets(&air[falling..]) }, list.with_targets(ground));
        list.add(&[(5030, "Knockdown"), (5070, "Tripped"), (5090, "Hit off the ground")], &knocked_back.silent());
        list.add(&[(FALLING, "Knockdown: falling")], &if falling == 0 { fall.silent() } else { fall.clone() });
        list.add(&[(5160, "Knockdown: bouncing")], &fall.last());
        list.add(&[(5100, "Knockdown: hitting the ground")], &ground.first(HITTING_THE_FLOOR));
        list.add(&[(5170, "Knockdown: coming to rest")], &ground);
        list.add(&[(5110, "Knockdown: lying"), (5080, "Hit while lying")], &ground.last());
        list.add(&[(5120, "Get Up")], &list.with_targets(&self.clip(Role::GetUp).frames));

        let Tumble { air, falling, ground } = self.tumble(Role::Die);
        let (dying, ground) = (Clip { loop_start: falling, ..list.with_targets(air) }, list.with_targets(ground));
        list.add(&[(DYING, "Die")], &dying);
        list.add(&[(5109, "Die: hitting the ground")], &ground.first(HITTING_THE_FLOOR));
        list.add(&[(5169, "Die: bouncing")], &dying.last());
        list.add(&[(5179, "Die: coming to rest")], &ground);
        let lying = [(5119, "Die: lying"), (5140, "Dead"), (5150, "Dead, at the end of the match")];
        list.add(&lying, &ground.last());
    }
}

/// Frames for an action.
#[derive(Clone, Debug)]
struct Clip {
    frames: Vec<Frame>,
    loop_start: usize,
}

impl Clip {
    fn holding(frames: Vec<Frame>) -> Self {
        Self { loop_start: frames.len().saturating_sub(1), frames }
    }

    fn of(shown: &Move) -> Self {
        let frames = &shown.frames;
        let Some(looping) = shown.looping.filter(|own| own.first <= own.last && own.last < frames.len()) else {
            return Self::holding(frames.clone());
        };
        let (through, after) = frames.split_at(looping.last + 1);
        match looping.repeat {
            Repeat::Times(times) => {
                let body = &through[looping.first..];
                let again =
                    std::iter::repeat_n(body, usize::from(times.saturating_sub(1)).min(MOST_UNROLLED / body.len()));
                Self::holding(through.iter().chain(again.flatten()).chain(after).cloned().collect())
            }
            _ if shown.role() == Some(Role::Land) || shown.role() == Some(Role::GetUp) => Self::holding(frames.clone()),
            Repeat::WhileHeld | Repeat::UntilLanded => Self { frames: through.to_vec(), loop_start: looping.first },
        }
    }

    fn silent(&self) -> Self {
        let frames = self.frames.iter().map(uneventful).collect();
        Self { frames, ..*self }
    }

    fn first(&self, ticks: Ticks) -> Self {
        Self::holding(self.frames.iter().take(1).map(|frame| Frame { ticks, ..uneventful(frame) }).collect())
    }

    fn last(&self) -> Self {
        Self::holding(self.frames.last().cloned().into_iter().collect()).silent()
    }

    /// Exactly the first `ticks`, and the frames that have not ended by then.
    fn split(&self, ticks: Ticks) -> (Self, Self) {
        let (mut before, mut left) = (Vec::new(), ticks.0);
        for frame in &self.frames[..self.loop_start] {
            let Some(rest) = left.checked_sub(frame.ticks.0.max(1)) else { break };
            before.push(frame.clone());
            left = rest;
        }
        let after = Self { frames: self.frames[before.len()..].to_vec(), loop_start: self.loop_start - before.len() };
        if left > 0 {
            before.extend(after.first(Ticks(left)).frames);
        }
        (Self::holding(before), after)
    }
}

/// Without what happens as it begins, for an action that shows a frame a second time.
fn uneventful(frame: &Frame) -> Frame {
    let mut frame = frame.clone();
    (frame.sound, frame.other_sounds, frame.counters, frame.effects, frame.shake, frame.super_freeze) =
        Default::default();
    frame
}

struct ActionList<'a> {
    character: &'a Character,
    actions: Vec<Action<'static>>,
}

impl ActionList<'_> {
    fn add(&mut self, uses: &[(i32, &str)], clip: &Clip) {
        self.actions.extend(uses.iter().map(|&(number, title)| Action {
            number,
            title: Cow::Owned(title.to_owned()),
            frames: Cow::Owned(clip.frames.clone()),
            loop_start: clip.loop_start,
        }));
    }

    /// Gives every frame a target box, which the engines need to push bodies apart and to carry on a throw. State code
    /// keeps a lying fighter from being hit.
    fn with_targets(&self, frames: &[Frame]) -> Clip {
        let figure = |frame: &Frame| -> Option<Rect> {
            Some(frame.place(self.character.pictures.get(frame.picture?).and_then(Picture::figure)?))
        };
        let mut frames = frames.to_vec();
        for frame in frames.iter_mut().filter(|frame| frame.targets.is_empty()) {
            frame.targets.extend(figure(frame));
        }
        Clip::holding(frames)
    }
}
