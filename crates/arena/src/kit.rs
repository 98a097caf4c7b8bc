//! A character made ready to fight: scaled, and with its damage worked out. Each move is prepared when it is first needed, so that a fight
//! starts at once however many there are.

use std::sync::{Arc, OnceLock};

use vscc_core::karma::{Score, Scorer};
use vscc_core::priority::{self, Command};
use vscc_core::rules::{self, Gait, RoleMove};
use vscc_core::runner::{MoveIndex, MoveSet};
use vscc_core::{
    Build, Character, Condition, Contact, Frame, Guard, Hit, Measure, Move, MoveId, Percent, Point, Rect, Role, Speed,
    Velocity,
};

use crate::cpu::Tactics;
use crate::stage::subpixels;

/// From a fighter's art pixels to the arena's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    pub times: u16,
    pub over: u16,
}

impl Scale {
    /// Rounds to the nearest, with halves away from zero, so that mirrored boxes stay mirrored.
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

    /// Leaves out the picture's offset, which is scaled when the picture is drawn.
    fn frame(self, frame: &mut Frame) {
        frame.targets.iter_mut().chain(&mut frame.boxes).for_each(|rect| *rect = self.rect(*rect));
        frame.speed_change = self.velocity(frame.speed_change);
        let spawned_at = frame.spawn.as_mut().map(|spawn| &mut spawn.offset);
        let shown_at = frame.effects.iter_mut().map(|effect| &mut effect.offset);
        for point in spawned_at.into_iter().chain(shown_at).chain(&mut frame.hold).chain([&mut frame.shift]) {
            *point = self.point(*point);
        }
    }

    fn condition(self, condition: &mut Condition) {
        if matches!(condition.of, Measure::Distance | Measure::Height) {
            condition.value = self.of(condition.value);
        }
    }
}

/// One run of attacking frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PreparedHit {
    pub first_frame: usize,
    pub hit: Hit,
    pub guard: Guard,
}

/// A move or a role, in the arena's pixels.
#[derive(Debug)]
pub(crate) struct PreparedMove {
    pub playing: Move,
    /// The character's move that it shows.
    pub id: Option<MoveId>,
    /// For a role, each frame's number in that move.
    pub numbers: Vec<usize>,
    pub stands_in: bool,
    pub hits: Vec<PreparedHit>,
    /// Whether it strikes or launches anything, so that hitting it is a counter hit.
    pub attacks: bool,
    /// How far it threatens, in 1/256 pixel, and up to which frame.
    pub threat: Option<(i32, usize)>,
    /// Of this move with its follow-ups and projectiles.
    pub score: Score,
}

impl PreparedMove {
    /// The place in `hits` of the run that holds an attacking frame.
    pub fn hit_at(&self, frame: usize) -> usize {
        self.hits.partition_point(|blow| blow.first_frame <= frame).saturating_sub(1)
    }
}

#[derive(Debug)]
pub struct Kit {
    pub character: Character,
    pub scale: Scale,
    /// In the arena's pixels, as are the lengths and speeds below.
    pub build: Build,
    pub life: u32,
    pub(crate) gravity: Speed,
    pub(crate) gait: Gait,
    /// These two are in 1/256 pixel.
    pub(crate) half_width: i32,
    pub(crate) push_height: i32,
    /// In the art's pixels. None if there is no picture to measure.
    own_build: Option<Build>,
    pub(crate) air_jump: Velocity,
    /// In 1/256 pixel.
    pub(crate) air_jump_height: i32,
    /// Whether any move or branch has conditions. If none has, the fighter need not look about on every tick.
    pub(crate) has_conditions: bool,
    /// The moves that play a role when their conditions hold.
    variants: Vec<(Role, MoveId)>,
    /// The character's moves in their order, then the roles, and then the variants.
    moves: Vec<OnceLock<Box<PreparedMove>>>,
    pub(crate) commands: Vec<Command>,
    tactics: OnceLock<Tactics>,
}

impl Kit {
    /// No fighter is taller than this in the arena, which keeps sums of positions far from overflowing.
    const MAX_HEIGHT: i32 = i16::MAX as i32;

    /// `unit` is the art scale at which one pixel of art is one pixel of the arena.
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
        let variants: Vec<_> = character.moves.variants().map(|(role, id, _)| (role, id)).collect();
        let has_conditions =
            |found: &Move| !found.conditions.is_empty() || found.branches.iter().any(|it| !it.conditions.is_empty());
        Self {
            air_jump: character.air_jump_speed.map_or(gait.jump, |speed| scale.velocity(speed)),
            air_jump_height: scale.of(subpixels(character.air_jump_height.into())),
            has_conditions: character.moves.iter().any(|(_, found)| has_conditions(found)),
            character: character.clone(),
            scale,
            build,
            life: character.life.max(1),
            gravity: scale.speed(rules::gravity(character)).max(Speed(1)),
            gait,
            half_width: scale.of(subpixels(rules::half_width(character))).min(subpixels(Self::MAX_HEIGHT)),
            push_height: subpixels(rules::push_height(build)),
            own_build,
            moves: std::iter::repeat_with(OnceLock::new)
                .take(character.moves.len() + Role::ALL.len() + variants.len())
                .collect(),
            variants,
            commands: priority::commands(&character.moves),
            tactics: OnceLock::new(),
        }
    }

    /// Kits for one arena, at the scale of the finest art so that no box loses detail. Equal characters share a kit.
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
    pub fn warm_up(self: &Arc<Self>) {
        self.tactics();
    }

    pub(crate) fn tactics(self: &Arc<Self>) -> &Tactics {
        self.tactics.get_or_init(|| Tactics::of(self))
    }

    pub(crate) fn prepared(&self, index: MoveIndex) -> &PreparedMove {
        let (moves, place) = (&self.character.moves, index.0 as usize);
        self.moves[place].get_or_init(|| {
            Box::new(match moves.nth(place) {
                Some((id, found)) => self.prepare_move(id, found),
                None => self.prepare_role(place - moves.len()),
            })
        })
    }

    pub(crate) fn role(&self, role: Role) -> MoveIndex {
        MoveIndex(self.character.moves.len() as u32 + role as u32)
    }

    /// The variants of a role, in the order in which they are tried.
    pub(crate) fn variants_of(&self, role: Role) -> impl Iterator<Item = MoveIndex> {
        let first = (self.character.moves.len() + Role::ALL.len()) as u32;
        (first..).zip(&self.variants).filter(move |(_, (of, _))| *of == role).map(|(index, _)| MoveIndex(index))
    }

    fn prepare_move(&self, id: MoveId, found: &Move) -> PreparedMove {
        let scaled = self.scaled(found.clone(), Some(id));
        let threatens = |frame: &Frame| frame.spawn.is_some() || !frame.boxes_of(Contact::Attack).is_empty();
        let last_attack = found.frames.iter().rposition(threatens);
        // A loop may come back to the attack.
        let loop_end = found.looping.filter(|looping| Some(looping.first) <= last_attack).map(|found| found.last);
        let beam = |id| self.scale.of(self.character.moves.get(id).map_or(0, rules::beam_length)).min(i16::MAX.into());
        let range = rules::threat_range(&scaled.playing, self.build, self.gravity, beam).map(subpixels);
        let score = self.own_build.and_then(|build| Scorer::default().score_against(&self.character, id, build));
        PreparedMove { threat: range.zip(last_attack.max(loop_end)), score: score.unwrap_or_default(), ..scaled }
    }

    /// `place` counts through the roles and then the variants.
    fn prepare_role(&self, place: usize) -> PreparedMove {
        let variant = place.checked_sub(Role::ALL.len()).map(|place| self.variants[place]);
        let RoleMove { source, stands_in, shown } =
            match variant.and_then(|(role, id)| Some((role, id, self.character.moves.get(id)?))) {
                Some((role, id, found)) => {
                    let played = RoleMove::played_by(id, found, role);
                    RoleMove { shown: Move { conditions: found.conditions.clone(), ..played.shown }, ..played }
                }
                None => RoleMove::of(&self.character, Role::ALL[place]),
            };
        let (id, numbers) = source.unzip();
        PreparedMove { numbers: numbers.unwrap_or_default(), stands_in, ..self.scaled(shown, id) }
    }

    fn scaled(&self, mut playing: Move, id: Option<MoveId>) -> PreparedMove {
        let prepare = |first_frame: usize| {
            let hit = playing.hit_of(first_frame);
            let guard = playing.guard_of(first_frame, self.own_build.unwrap_or(rules::USUAL_BUILD));
            PreparedHit { first_frame, hit: Hit { impact: self.scale.velocity(hit.impact), ..hit }, guard }
        };
        let hits = playing.hit_runs().map(|run| prepare(run.start)).collect();
        playing.frames.iter_mut().for_each(|frame| self.scale.frame(frame));
        let of_branches = playing.branches.iter_mut().flat_map(|branch| &mut branch.conditions);
        of_branches.chain(&mut playing.conditions).for_each(|condition| self.scale.condition(condition));
        let attacks = playing.frames.iter().any(|frame| frame.strikes() || frame.spawn.is_some());
        PreparedMove {
            playing,
            id,
            attacks,
            numbers: Vec::new(),
            stands_in: false,
            hits,
            threat: None,
            score: Score::default(),
        }
    }
}

impl MoveSet for Kit {
    fn at(&self, index: MoveIndex) -> &Move {
        &self.prepared(index).playing
    }

    fn index_of(&self, id: MoveId) -> Option<MoveIndex> {
        self.character.moves.index_of(id)
    }
}
