//! A character made ready to fight: scaled and priced. Each move is prepared when it is first needed, so that a fight
//! starts at once however many there are.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use vscc_core::karma::{Score, Scorer};
use vscc_core::priority::{self, Priority};
use vscc_core::rules::{self, Gait, RoleMove};
use vscc_core::{
    Build, Character, Contact, Environment, Frame, Guard, Hit, Input, Move, MoveId, Percent, Point, Rect, Role, Speed,
    Velocity,
};

use crate::cpu::Tactics;
use crate::stage::fine;

/// From a fighter's art pixels to the arena's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub times: u16,
    pub over: u16,
}

impl Scale {
    /// To the nearest, and alike on both sides of zero.
    pub fn of(self, length: i32) -> i32 {
        let (product, over) = (i64::from(length) * i64::from(self.times), i64::from(self.over));
        ((product + product.signum() * over / 2) / over).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    fn speed(self, speed: Speed) -> Speed {
        Speed(self.of(speed.0).clamp(-Speed::MAX.0, Speed::MAX.0))
    }

    fn velocity(self, velocity: Velocity) -> Velocity {
        Velocity { x: self.speed(velocity.x), y: self.speed(velocity.y) }
    }

    fn point(self, point: Point) -> Point {
        Point::clamped(self.of(point.x.into()), self.of(point.y.into()))
    }

    fn rect(self, rect: Rect) -> Rect {
        Rect::between(self.point(Point::new(rect.left, rect.bottom)), self.point(Point::new(rect.right, rect.top)))
    }

    /// Everything but the picture's offset, which goes with the picture.
    fn frame(self, frame: &mut Frame) {
        frame.targets.iter_mut().chain(&mut frame.boxes).for_each(|rect| *rect = self.rect(*rect));
        frame.speed_change = self.velocity(frame.speed_change);
        let spawned_at = frame.spawn.as_mut().map(|spawn| &mut spawn.offset);
        for point in spawned_at.into_iter().chain(&mut frame.hold).chain([&mut frame.shift]) {
            *point = self.point(*point);
        }
    }
}

/// A place in a kit's actions: first the character's moves in their order, then the roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ActionId(pub usize);

/// One run of attacking frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blow {
    pub first_frame: usize,
    pub hit: Hit,
    pub guard: Guard,
}

/// A move or a role, in the arena's pixels.
#[derive(Debug)]
pub(crate) struct Action {
    pub playing: Move,
    /// The character's move that it shows.
    pub id: Option<MoveId>,
    /// For a role, each frame's number in that move.
    pub numbers: Vec<usize>,
    pub stands_in: bool,
    pub blows: Vec<Blow>,
    pub next: Option<ActionId>,
    /// How many moves follow it by `next`.
    pub links: usize,
    pub on_hit: Option<ActionId>,
    /// How far it threatens, in 1/256 pixel, and up to which frame.
    pub threat: Option<(i32, usize)>,
    /// As the start of a sequence.
    pub score: Score,
}

impl Action {
    /// The place in `blows` of the run that holds an attacking frame.
    pub fn blow_at(&self, frame: usize) -> usize {
        self.blows.partition_point(|blow| blow.first_frame <= frame).saturating_sub(1)
    }

    fn new(mut playing: Move, id: Option<MoveId>, build: Build, scale: Scale) -> Self {
        let blow = |first_frame: usize| {
            let hit = playing.hit_of(first_frame);
            let hit = Hit { impact: scale.velocity(hit.impact), ..hit };
            Blow { first_frame, hit, guard: playing.guard_of(first_frame, build) }
        };
        let blows = playing.hit_runs().map(|run| blow(run.start)).collect();
        playing.frames.iter_mut().for_each(|frame| scale.frame(frame));
        let (numbers, score) = Default::default();
        Self { playing, id, numbers, stands_in: false, blows, next: None, links: 0, on_hit: None, threat: None, score }
    }
}

/// One way to start a move.
#[derive(Debug)]
pub(crate) struct Command {
    pub action: ActionId,
    pub input: Input,
    pub stances: Environment,
}

#[derive(Debug)]
pub struct Kit {
    pub character: Character,
    pub scale: Scale,
    /// In the arena's pixels, as are the rest.
    pub build: Build,
    pub life: u32,
    pub(crate) gravity: Speed,
    pub(crate) gait: Gait,
    /// These two are in 1/256 pixel.
    pub(crate) half_width: i32,
    pub(crate) push_height: i32,
    /// In the art's pixels. None if there is no picture to measure.
    own_build: Option<Build>,
    actions: Vec<OnceLock<Box<Action>>>,
    /// The winner of a tie comes first.
    pub(crate) commands: Vec<Command>,
    tactics: OnceLock<Tactics>,
}

impl Kit {
    /// No fighter is taller than this in the arena, which keeps sums of positions far from overflowing.
    const MAX_HEIGHT: i32 = i16::MAX as i32;

    /// For an arena whose pixel is that of art with the scale `unit`.
    pub fn new(character: &Character, unit: Percent) -> Self {
        let scale = Scale { times: character.art_scale.0.max(1), over: unit.0.max(1) };
        let length = |pixels: i32| scale.of(pixels).clamp(1, Self::MAX_HEIGHT);
        let (own_build, own_gait) = (character.build(), Gait::of(character));
        let Build { width, height, .. } = own_build.unwrap_or(rules::USUAL_BUILD);
        let (width, height) = (length(width), length(height));
        let build = Build { area: i64::from(width) * i64::from(height), width, height };
        let gait = Gait {
            walk: scale.speed(own_gait.walk),
            back: scale.speed(own_gait.back),
            jump: scale.velocity(own_gait.jump),
            squat: own_gait.squat,
        };
        Self {
            character: character.clone(),
            scale,
            build,
            life: character.life.max(1),
            gravity: scale.speed(rules::gravity(character)).max(Speed(1)),
            gait,
            half_width: scale.of(fine(rules::half_width(character))).min(fine(Self::MAX_HEIGHT)),
            push_height: fine(rules::push_height(build)),
            own_build,
            actions: std::iter::repeat_with(OnceLock::new).take(character.moves.len() + Role::ALL.len()).collect(),
            commands: commands(character),
            tactics: OnceLock::new(),
        }
    }

    /// Kits for one arena. Its pixel is that of the finest art, so that no box loses detail. Twins share one.
    pub fn for_all<'a>(characters: impl IntoIterator<Item = &'a Character> + Clone) -> Vec<Arc<Self>> {
        let unit = characters.clone().into_iter().map(|character| character.art_scale).min().unwrap_or(Percent::FULL);
        let mut kits: Vec<Arc<Self>> = Vec::new();
        for character in characters {
            let twin = kits.iter().find(|kit| kit.character == *character).cloned();
            kits.push(twin.unwrap_or_else(|| Arc::new(Self::new(character, unit))));
        }
        kits
    }

    /// Does now what a CPU player would otherwise wait for. Another thread may be fighting with the kit meanwhile.
    pub fn warm_up(&self) {
        self.tactics();
    }

    pub(crate) fn tactics(&self) -> &Tactics {
        self.tactics.get_or_init(|| Tactics::of(self))
    }

    pub(crate) fn action(&self, id: ActionId) -> &Action {
        self.actions[id.0].get_or_init(|| {
            let moves = &self.character.moves;
            Box::new(match moves.nth(id.0) {
                Some((id, found)) => self.prepare_move(id, found),
                None => self.prepare_role(Role::ALL[id.0 - moves.len()]),
            })
        })
    }

    pub(crate) fn role(&self, role: Role) -> ActionId {
        ActionId(self.actions.len() - Role::ALL.len() + role as usize)
    }

    fn prepare_move(&self, id: MoveId, found: &Move) -> Action {
        let action = self.scaled(found.clone(), Some(id));
        let threatens = |frame: &Frame| frame.spawn.is_some() || !frame.boxes_of(Contact::Attack).is_empty();
        let last_attack = found.frames.iter().rposition(threatens);
        // A loop may come back to the attack.
        let loop_end = found.looping.filter(|looping| Some(looping.first) <= last_attack).map(|found| found.last);
        let beam = |id| self.scale.of(self.character.moves.get(id).map_or(0, rules::beam_length)).min(i16::MAX.into());
        let range = rules::threat_range(&action.playing, self.build, self.gravity, beam).map(fine);
        let score = |build| Scorer::default().score_against(&self.character, id, build);
        Action {
            next: found.next.and_then(|next| self.playable(next)),
            links: rules::chain(&self.character, id).len().saturating_sub(1),
            on_hit: found.on_hit.and_then(|on_hit| self.playable(on_hit)),
            threat: range.zip(last_attack.max(loop_end)),
            score: self.own_build.and_then(score).unwrap_or_default(),
            ..action
        }
    }

    fn prepare_role(&self, role: Role) -> Action {
        let RoleMove { source, stands_in, shown } = RoleMove::of(&self.character, role);
        let (id, numbers) = source.unzip();
        Action { numbers: numbers.unwrap_or_default(), stands_in, ..self.scaled(shown, id) }
    }

    fn scaled(&self, playing: Move, id: Option<MoveId>) -> Action {
        Action::new(playing, id, self.own_build.unwrap_or(rules::USUAL_BUILD), self.scale)
    }

    /// The action of a move that has frames.
    pub(crate) fn playable(&self, id: MoveId) -> Option<ActionId> {
        let moves = &self.character.moves;
        moves.position(id).filter(|_| moves.get(id).is_some_and(|found| !found.frames.is_empty())).map(ActionId)
    }
}

fn commands(character: &Character) -> Vec<Command> {
    let mut ranked = Vec::new();
    for (place, (id, found)) in character.moves.iter().enumerate().filter(|(_, (_, found))| !found.frames.is_empty()) {
        for input in found.inputs().iter().filter(|input| !input.is_empty()) {
            let (action, stances) = (ActionId(place), priority::stances(found, input));
            ranked.push((Priority::of(id, found, input), Command { action, input: input.clone(), stances }));
        }
    }
    ranked.sort_by_key(|(priority, _)| Reverse(*priority));
    ranked.into_iter().map(|(_, command)| command).collect()
}
