//! The rules of a fight that are plain numbers and formulas, which the arena applies and the exporter writes out.
//! Lengths are pixels of the fighter's own art.
//!
//! With control, a fighter on the ground first turns to face the opponent. Then, in this order: a move whose input
//! matches starts; up jumps; back blocks if threatened; down crouches; forward or back walks. A move or a stun that
//! ends on one tick gives control on the next. During a freeze nothing moves or counts down, and input is kept.
//!
//! A grab cannot be blocked and has no freeze. It misses a fighter in stun, and one in the air unless the grabber is
//! too. From the next tick the victim is put at each frame's hold point. On the first frame that has neither a hold
//! point nor a grab box, or when the moves run out, the victim takes the grab's hit, toward the grabber's facing.
//! Attack frames meanwhile only take life. Hitting the grabber frees the victim unharmed.

use crate::{
    Build, Character, Contact, Frame, Guard, Hit, Loop, Move, MoveId, Percent, Rank, Reaction, Rect, Repeat, Role,
    Speed, Ticks, Velocity, play,
};

/// For a fighter with no picture to measure: the size that the default gravity and impact suit.
pub const USUAL_BUILD: Build = Build { area: 3600, width: 40, height: 90 };

/// A press is usually remembered for this long, so that one made just before control returns still starts its move.
pub const BUFFER: Ticks = Ticks(5);
/// The longest wait between two directions of a motion, and between the last and the button.
pub const MOTION_STEP: Ticks = Ticks(12);
/// How long a direction must be held to charge it. Diagonals count, so down-back charges both down and back.
pub const CHARGE: Ticks = Ticks(40);
/// Two keys are never pressed on quite the same tick, so the last key of an input may come this late.
pub const CHORD: Ticks = Ticks(2);
/// The least time on the ground before a jump, in which a motion that ends upward can still come out.
const JUMP_SQUAT: Ticks = Ticks(3);
/// How long a fighter with no `land` shows the picture borrowed for it. Landing never takes control away.
pub const LANDING: Ticks = Ticks(3);
/// From hitting the ground to getting up. Nothing can hit a fighter who is lying or getting up.
pub const LYING: Ticks = Ticks(30);
/// How long a fighter with no `get-up` shows the picture borrowed for it.
const GETTING_UP: Ticks = Ticks(12);
/// Moves that may hit a fighter who is already reeling in the air. Further hits of one move are not counted, so a
/// super deals all its damage.
pub const JUGGLE_LIMIT: u8 = 3;
/// The most projectiles that one fighter has in flight. The limit also keeps those that launch themselves in bounds.
pub const MAX_PROJECTILES: usize = 16;

/// How long a fighter hangs in the air before jumping again.
pub const AIR_SQUAT: Ticks = Ticks(2);
/// How long both fighters are held after a broken throw. They slide apart at [`break_push`].
pub const BREAK_STUN: Ticks = Ticks(12);
/// The least time for which a crumpled fighter stays on its feet.
pub const CRUMPLE: Ticks = Ticks(45);
/// However long a combo, a move keeps this much of its damage.
pub const LEAST_SCALED: Percent = Percent(30);

pub fn break_push(build: Build) -> Speed {
    Speed(build.height.saturating_mul(Speed::PIXEL) / 24)
}

/// From hitting the ground to getting up, after a hit with this reaction.
pub fn lying_time(reaction: Reaction) -> Ticks {
    Ticks(LYING.0 * if reaction == Reaction::HardKnockdown { 2 } else { 1 })
}

/// The victim's speed as it bounces off a wall or the ground. x is the way that it was flying.
pub fn bounce(reaction: Reaction, flying: Speed, build: Build, gravity: Speed) -> Velocity {
    let y = speed_to_rise(build.height * 2 / 3, gravity);
    let back = Speed(build.height.saturating_mul(Speed::PIXEL) / 32);
    Velocity { x: if reaction == Reaction::WallBounce { -back } else { flying }, y }
}

/// What a hit really deals, to the nearest point. `earlier_moves` is how many the attacker has started since its victim
/// last had control, and `bonus` is the sum of the counter-hit and counter bonuses that apply.
pub fn scaled_damage(damage: u32, scaling: Percent, earlier_moves: u8, bonus: u32) -> u32 {
    let kept = 100_u64.saturating_sub(u64::from(scaling.0) * u64::from(earlier_moves)).max(LEAST_SCALED.0.into());
    u32::try_from((u64::from(damage) * kept * (100 + u64::from(bonus)) + 5000) / 10_000).unwrap_or(u32::MAX)
}

pub fn build(character: &Character) -> Build {
    character.build().unwrap_or(USUAL_BUILD)
}

/// The gravity that makes a jump last as long as the usual fighter's.
pub fn gravity_for(height: i32) -> Speed {
    Speed((Character::DEFAULT_GRAVITY.0.saturating_mul(height) / USUAL_BUILD.height).max(1))
}

/// The character's gravity. If that is 0 or less, a jump would never end, so one that suits its height is used.
pub fn gravity(character: &Character) -> Speed {
    if character.gravity > Speed(0) { character.gravity.min(Speed::MAX) } else { gravity_for(build(character).height) }
}

/// The upward speed that rises about this many pixels.
pub fn speed_to_rise(pixels: i32, gravity: Speed) -> Speed {
    let squared = 2 * i128::from(gravity.0.max(0)) * i128::from(pixels.max(0)) * i128::from(Speed::PIXEL);
    Speed(squared.isqrt().clamp(1, Speed::MAX.0.into()) as i32)
}

/// How far apart two fighters stand when a round starts.
pub fn start_distance(build: Build) -> i32 {
    build.height * 3 / 2
}

/// Bodies push each other only below this height, so that a jump can clear one.
pub fn push_height(build: Build) -> i32 {
    (build.height * 3 / 4).max(1)
}

/// How far the body pushes on each side of the origin. Unless the width is set, it is narrowed until every standing
/// attack reaches a twin who stands against it, as a tail or a wide stance would otherwise keep them apart.
pub fn half_width(character: &Character) -> i32 {
    if let Some(width) = character.body_width {
        return i32::from(width) / 2;
    }
    let width = build(character).width;
    let targets = character.standing_frame().map_or(&[][..], |frame| &frame.targets);
    let reach = |attack: &Move| {
        let boxes = attack.frames.iter().filter(|frame| frame.strikes()).flat_map(|frame| &frame.boxes);
        let pairs = boxes.flat_map(|attack| targets.iter().map(move |target| (attack, target)));
        let level = pairs.filter(|(attack, target)| attack.bottom < target.top && target.bottom < attack.top);
        level.map(|(attack, target)| i32::from(attack.right) + i32::from(target.right)).max()
    };
    let moves = character.moves.iter().map(|(_, found)| found);
    let attacks = moves.filter(|found| !found.inputs().is_empty() && !found.is_air_only());
    let halves = attacks.filter_map(reach).map(|reach| (reach - 2) / 2);
    halves.filter(|&half| half >= width / 8).fold(width / 2, i32::min)
}

/// How a fighter gets about. The speeds are steady, and all are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    pub walk: Speed,
    pub back: Speed,
    /// The speed at take-off. x applies only if the player held forward or back.
    pub jump: Velocity,
    /// Ticks that the fighter spends on the ground at the start of a jump.
    pub squat: Ticks,
}

impl Gait {
    /// A walk is its role's mean speed, and a jump has the speed of its role's first rising tick. What the roles leave
    /// open comes from the height: a body height in 36 ticks, and a jump a third higher than the head.
    pub fn of(character: &Character) -> Self {
        let (height, gravity) = (build(character).height, gravity(character));
        let own = |role| character.moves.with_role(role).map(|(_, found)| found);
        let pace = |role| {
            let (before_last, last) = play::once(own(role)?, gravity).enumerate().last()?;
            Some(Speed(last.body.position.x.saturating_abs() / (before_last as i32 + 1))).filter(|mean| mean.0 > 0)
        };
        let usual = Speed((height.saturating_mul(Speed::PIXEL) / 36).max(1));
        let walk = pace(Role::Walk).unwrap_or(usual);
        let back = pace(Role::Back).unwrap_or(Speed(walk.0 - walk.0 / 4));

        let rising = |jump| play::once(jump, gravity).enumerate().find(|(_, pose)| pose.frame.speed_change.y.0 > 0);
        let take_off = own(Role::Jump).and_then(rising);
        let across = take_off.map(|(_, pose)| Speed(pose.body.velocity.x.0.abs())).filter(|speed| speed.0 > 0);
        let up = take_off.map(|(_, pose)| pose.frame.speed_change.y.min(Speed::MAX));
        let jump = Velocity {
            x: across.unwrap_or(Speed(usual.0 + usual.0 / 8)),
            y: up.unwrap_or_else(|| speed_to_rise(height * 4 / 3, gravity)),
        };
        Self { walk, back, jump, squat: Ticks(take_off.map_or(0, |(tick, _)| tick as u16)).max(JUMP_SQUAT) }
    }
}

/// A role as it is shown in a fight. Play it with its input held, and stay on the last frame when it runs out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoleMove {
    /// The move that the frames come from, and each frame's number there. None if no move has a picture to lend.
    pub source: Option<(MoveId, Vec<usize>)>,
    /// Whether the fighter lacks this role, so that the frames are borrowed from another. A borrowed `fall` is never
    /// started: the jump just plays on.
    pub stands_in: bool,
    /// Has at least one frame.
    pub shown: Move,
}

impl RoleMove {
    /// The rules move the fighter, so only `intro` and `win` keep their own motion, and no role attacks or leads on.
    /// A stand-in lends its pictures and target boxes, and no sounds.
    pub fn of(character: &Character, role: Role) -> Self {
        let Some((id, found)) = character.moves.standing_in_for(role) else {
            let Build { width, height, .. } = build(character);
            let (half, top) = ((width / 2).min(i16::MAX.into()) as i16, height.min(i16::MAX.into()) as i16);
            let frames = vec![Frame { targets: vec![Rect::new(-half, 0, half, top)], ..Frame::default() }];
            let shown = Move { frames, ..Move::for_role(role) };
            return Self { source: None, stands_in: true, shown: with_block_boxes(shown, role) };
        };
        Self::played_by(id, found, role)
    }

    /// `found` has a picture.
    pub fn played_by(id: MoveId, found: &Move, role: Role) -> Self {
        let stands_in = found.role() != Some(role);
        let numbers = frames_shown(found, role);
        let moves_itself = !stands_in && matches!(role, Role::Intro | Role::Win);
        let frame = |own: &Frame| {
            let mut frame = Frame { spawn: None, hold: None, hit: None, ..own.clone() };
            if stands_in || own.strikes() {
                frame.boxes.clear();
            }
            if !moves_itself {
                (frame.zero_x, frame.zero_y, frame.turn) = (false, false, false);
                (frame.speed_change, frame.shift, frame.shift_from_opponent, frame.weightless) = Default::default();
            }
            if stands_in {
                (frame.sound, frame.other_sounds, frame.counters, frame.effects) = Default::default();
                (frame.shake, frame.super_freeze) = Default::default();
                frame.ends_move = false;
                frame.ticks = match role {
                    Role::Land => LANDING,
                    Role::GetUp => GETTING_UP,
                    _ => own.ticks,
                };
            }
            frame
        };
        let frames: Vec<Frame> = numbers.iter().map(|&number| frame(&found.frames[number])).collect();
        let last = frames.len().saturating_sub(1);
        let own_loop = found.looping.filter(|_| numbers.iter().copied().eq(0..found.frames.len()));
        let looping = match (role, own_loop) {
            // These must end, or the fight would never go on.
            (Role::Intro | Role::Land | Role::GetUp, own) => own.filter(|own| own.repeat != Repeat::WhileHeld),
            (Role::Stand | Role::Walk | Role::Back, own) => {
                Some(Loop { repeat: Repeat::WhileHeld, first: own.map_or(0, |own| own.first.min(last)), last })
            }
            (_, Some(own)) => Some(own),
            // The last frame shows the fighter lying down, so the frame before it repeats until the fighter lands.
            (Role::Knockdown | Role::Die, None) if last > 0 => {
                Some(Loop { first: last - 1, last: last - 1, repeat: Repeat::UntilLanded })
            }
            _ if found.role() == Some(Role::Stand) => Some(Loop { first: 0, last, repeat: Repeat::WhileHeld }),
            _ => None,
        };
        let friction = if moves_itself { found.friction } else { Default::default() };
        let shown = Move { name: found.name.clone(), frames, looping, friction, ..Move::for_role(role) };
        Self { source: Some((id, numbers)), stands_in, shown: with_block_boxes(shown, role) }
    }
}

/// The numbers of the frames of `found` that are shown for `role`. `found` has a picture.
fn frames_shown(found: &Move, role: Role) -> Vec<usize> {
    let end = found.frames.iter().position(|frame| frame.ends_move).map_or(found.frames.len(), |last| last + 1);
    let cycle = found.looping.filter(|_| matches!(found.role(), Some(Role::Stand | Role::Walk | Role::Back)));
    let all = 0..cycle.map_or(end, |cycle| cycle.last.saturating_add(1).min(end));
    let rest = found.frames.iter().rposition(|frame| frame.picture.is_some());
    match (role, found.role()) {
        (_, own) if own == Some(role) => all.collect(),
        (Role::Back, Some(Role::Walk)) => all.rev().collect(),
        (Role::Land | Role::GetUp, Some(Role::Stand)) => vec![0],
        (Role::Land | Role::GetUp, _) | (_, Some(Role::Intro)) => rest.into_iter().collect(),
        _ => all.collect(),
    }
}

/// A block that has no block box at all gets one around each frame's target boxes.
fn with_block_boxes(mut shown: Move, role: Role) -> Move {
    if matches!(role, Role::Block | Role::CrouchBlock) && shown.frames.iter().all(|frame| frame.boxes.is_empty()) {
        for frame in &mut shown.frames {
            frame.contact = Contact::Block;
            frame.boxes.extend(Rect::around(frame.targets.iter().copied()));
        }
    }
    shown
}

/// The speed that a fighter keeps as a move starts or ends. On the ground it stops, so that a move goes just as far as
/// the editor shows, and in the air it carries on. `next` and `on hit` keep all the speed.
pub fn carried_speed(velocity: Velocity, airborne: bool) -> Velocity {
    if airborne { velocity } else { Velocity::default() }
}

/// Whether touching down ends `playing` and shows `land`.
/// A move that left the ground by itself, or that waits for the ground, plays on.
pub fn landing_ends(playing: &Move, began_in_air: bool) -> bool {
    began_in_air && playing.looping.is_none_or(|looping| looping.repeat != Repeat::UntilLanded)
}

/// Within this distance of an attacker or a projectile, holding back blocks instead of walking. That lasts until the
/// last frame that attacks or launches something. None for a move with no attack box and no projectile.
/// `beam` gives a projectile's [`beam_length`] in the pixels of `playing`.
pub fn threat_range(playing: &Move, build: Build, gravity: Speed, beam: impl Fn(MoveId) -> i32) -> Option<i32> {
    let threat = |pose: play::Pose<'_>| {
        // A beam hits on the tick of its launch, so the move that launches it must already count as a threat that far
        // away. The body height that is added below is enough for a short one.
        let beyond = |projectile| (beam(projectile) - build.height / 2).max(0);
        let launch = pose.frame.spawn.map(|spawn| i32::from(spawn.offset.x).abs() + beyond(spawn.projectile));
        Some(pose.body.position.pixels().0.abs() + reach(pose.frame.boxes_of(Contact::Attack)).max(launch)?)
    };
    Some(play::once(playing, gravity).filter_map(threat).max()? + build.height)
}

/// How far from where it is launched a projectile hits on that very tick.
pub fn beam_length(projectile: &Move) -> i32 {
    let first = play::as_projectile(projectile).next().filter(|pose| pose.frame.strikes());
    first.and_then(|pose| Some(pose.body.position.pixels().0.abs() + reach(&pose.frame.boxes)?)).unwrap_or(0)
}

/// How far the boxes extend from the origin, forward or back.
fn reach(boxes: &[Rect]) -> Option<i32> {
    Rect::around(boxes.iter().copied()).map(|around| i32::from(around.right).max(-i32::from(around.left)))
}

/// Whether a block box stops such a hit. In a move other than the two blocks it does so without stun or knock-back.
pub fn block_stops(guard: Guard, crouching: bool) -> bool {
    match guard {
        Guard::Mid => true,
        Guard::Low => crouching,
        Guard::Overhead => !crouching,
        Guard::Unblockable => false,
    }
}

/// The victim's speed on the ground, hit or blocking, with `left` ticks of `stun` to go, this one included. If a wall
/// stops the victim, the attacker is pushed back instead, or a corner would make every combo endless.
pub fn slide(impact: Speed, left: Ticks, stun: Ticks) -> Speed {
    Speed((i64::from(impact.0) * i64::from(left.0) / i64::from(stun.0.max(1))) as i32)
}

/// The speed with which a hit sends its victim through the air, or None if the victim slides along the ground. `floors`
/// means that the hit knocks down or knocks out. The build and gravity are the victim's. A victim who is floored or is
/// in the air always rises a little, unless the hit drives it down out of the air.
pub fn launch(hit: &Hit, floors: bool, airborne: bool, build: Build, gravity: Speed) -> Option<Velocity> {
    let Velocity { x, y } = hit.impact;
    let least = speed_to_rise(build.height / if floors { 4 } else { 10 }, gravity);
    match (airborne, floors) {
        _ if hit.reaction == Reaction::Launch => {
            Some(Velocity { x, y: y.max(speed_to_rise(build.height * 4 / 3, gravity)) })
        }
        (true, _) if y.0 < 0 => Some(hit.impact),
        (false, false) => (y.0 > 0).then_some(hit.impact),
        _ => Some(Velocity { x, y: y.max(least) }),
    }
}

/// The damage that a blocked hit still deals, which can end a round. `rank` is that of the move that began the sequence.
pub fn chip(damage: u32, rank: Rank) -> u32 {
    if rank == Rank::Normal { 0 } else { damage.div_ceil(8) }
}

/// Meter for the attacker and for the victim of a hit worth `damage`: about one super a round for the winner.
/// A move that `cost` meter earns none. Meter starts empty and is kept between rounds.
pub fn meter_for(damage: u32, blocked: bool, cost: u16) -> (u16, u16) {
    let earned = u16::try_from(if blocked { damage / 2 } else { damage }).unwrap_or(u16::MAX);
    (if cost > 0 { 0 } else { earned }, earned / 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{fighter, jab, plain};
    use crate::{Point, SoundId};

    fn with_role(role: Role, frames: Vec<Frame>) -> Character {
        let mut character = fighter();
        character.moves.add(Move { frames, ..Move::for_role(role) }).unwrap();
        character
    }

    fn moving(x: i32, y: i32) -> Frame {
        Frame { speed_change: Velocity::new(x, y), ..plain(4) }
    }

    #[test]
    fn a_role_gives_its_speed_and_the_height_gives_the_rest() {
        let gait = Gait::of(&with_role(Role::Walk, vec![moving(400, 0), plain(4)]));
        assert_eq!((gait.walk, gait.back, gait.squat), (Speed(400), Speed(300), JUMP_SQUAT));
        let gait = Gait::of(&with_role(Role::Jump, vec![plain(5), moving(0, 2000)]));
        assert_eq!((gait.walk, gait.jump, gait.squat), (Speed(711), Velocity::new(799, 2000), Ticks(5)));
    }

    #[test]
    fn a_stand_in_lends_pictures_but_no_motion_or_sound() {
        let step = Frame { sound: Some(SoundId(0)), shift: Point::new(3, 0), ..moving(400, 0) };
        let back = RoleMove::of(&with_role(Role::Walk, vec![step, plain(2)]), Role::Back);
        assert_eq!(back.source, Some((MoveId(1), vec![1, 0])));
        assert_eq!(back.shown.frames, [plain(2), plain(4)]);
    }

    #[test]
    fn a_fighter_with_no_block_blocks_with_the_whole_body() {
        for character in [fighter(), Character::blank("Nobody")] {
            let frame = &RoleMove::of(&character, Role::CrouchBlock).shown.frames[0];
            assert_eq!(frame.boxes_of(Contact::Block), frame.targets);
            assert!(!frame.targets.is_empty());
        }
    }

    #[test]
    fn a_tail_does_not_keep_a_jab_from_reaching() {
        let mut character = fighter();
        character.moves.add(jab()).unwrap();
        assert_eq!(half_width(&character), 20);
        character.amend(MoveId(0), |stand| stand.frames[0].targets[0].left = -100);
        assert_eq!(half_width(&character), 39);
    }
}
