//! Turns an ordinary attack into one of the three moves that every fighter wants, ready to be adjusted.

use vscc_core::karma::{Scorer, Strength};
use vscc_core::limits::LimitReached;
use vscc_core::names::FreeNames;
use vscc_core::{
    Build, Character, Contact, Contents, Environment, Frame, Friction, Hit, Input, Loop, Measure, Move, MoveId,
    Picture, Point, Rank, Rect, Repeat, Source, Spawn, Speed, Ticks, Trigger, Velocity, VictimPose, Weight, rules,
};

use crate::flame::Flame;
use crate::rig::attacks::{ATTACK_BUTTONS, active_frames, lengthen, shorten, ticks_to_earn};
use crate::{auto_box_move, give_picture, suggested_box};

/// The `Source::from` of the moves that are parts of another, such as a fireball's flame and a throw's toss.
pub(crate) const SOURCE: &str = "Turn into";
/// The least and most active ticks of an uppercut. The bigger its attack box is beside the body, the fewer it gets.
const RISING_TICKS: [i64; 2] = [3, 8];
/// The fair damage that an uppercut's recovery must earn, before Karma charges for the distance that it travels.
const UPPERCUT_DAMAGE: f64 = 80.0;
/// What it must still earn once Karma has charged for a long reach.
const LONG_UPPERCUT_DAMAGE: f64 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Fireball,
    Uppercut,
    Throw,
}

#[derive(Debug, thiserror::Error)]
pub enum NotMade {
    #[error("This move needs pictures first. Press Enter to choose them.")]
    NoPicture,
    #[error("Every input that would suit it is taken. Give the move an input of its own first, or free one.")]
    NoInput,
    #[error("This needs at least two sounds that no move plays yet. F3 imports some.")]
    NoVoices,
    #[error(transparent)]
    Limit(#[from] LimitReached),
}

impl Special {
    /// Which of the three a move already is, judged from its frames.
    pub fn of(found: &Move) -> Option<Self> {
        match &found.frames {
            frames if frames.iter().any(|frame| frame.spawn.is_some()) => Some(Self::Fireball),
            frames if frames.iter().any(|frame| !frame.boxes_of(Contact::Grab).is_empty()) => Some(Self::Throw),
            _ => fall_of(found).map(|_| Self::Uppercut),
        }
    }

    /// Rebuilds move `id` around the frame on which it strikes or fires, and gives that frame's index.
    pub fn make(self, character: &mut Character, id: MoveId, names: &mut FreeNames) -> Result<usize, NotMade> {
        let was = character.moves.get(id).and_then(Self::of);
        let (build, (mut made, blow)) = (rules::build(character), strip(character, id)?);
        match self {
            Self::Fireball => fireball(&mut made, blow, build, character, names)?,
            Self::Uppercut => uppercut(&mut made, blow, build, rules::gravity(character)),
            Self::Throw => throw(&mut made, blow, build, character)?,
        }
        let old_motion = was.filter(|was| *was != self).and_then(|was| was.motions().next());
        let is_chosen = |input: &Input| {
            input.is_motion()
                && !input.buttons.is_empty()
                && old_motion.as_ref().is_none_or(|old| old.stick != input.stick)
        };
        if !made.inputs().iter().any(is_chosen) {
            made.trigger = Trigger::Player(vec![self.free_input(&made, character).ok_or(NotMade::NoInput)?]);
        }
        character.amend(id, |edited| *edited = Move { amended: edited.amended, ..made });
        Ok(blow)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Fireball => "Fireball",
            Self::Uppercut => "Uppercut",
            Self::Throw => "Throw",
        }
    }

    /// The usual motion, and then those for when every button of that is taken.
    fn motions(self) -> impl Iterator<Item = Input> {
        let motions: &[&str] = match self {
            Self::Fireball => &["236", "214", "41236"],
            Self::Uppercut => &["623", "421"],
            Self::Throw => &["6", "4"],
        };
        motions.iter().flat_map(|motion| motion.parse())
    }

    /// On the move's own button if that is free.
    fn free_input(self, made: &Move, character: &Character) -> Option<Input> {
        let own = made.inputs().iter().map(|input| input.buttons).filter(|buttons| !buttons.is_empty());
        let buttons = own.chain(ATTACK_BUTTONS.iter()).collect::<Vec<_>>();
        let mut inputs =
            self.motions().flat_map(|motion| buttons.iter().map(move |&buttons| Input { buttons, ..motion.clone() }));
        inputs.find(|input| {
            made.inputs().contains(input) || character.moves.iter().all(|(_, other)| !other.inputs().contains(input))
        })
    }
}

/// Makes move `id` one plain standing blow that leads nowhere. Gives it, and the index of the frame that strikes.
pub(crate) fn strip(character: &mut Character, id: MoveId) -> Result<(Move, usize), NotMade> {
    if character.moves.get(id).is_some_and(|plain| active_frames(plain).is_empty()) {
        auto_box_move(character, id);
    }
    let before = character.moves.get(id).filter(|plain| plain.has_picture()).ok_or(NotMade::NoPicture)?.clone();
    let mut made = before.clone();
    let blow = reduce_to_one_hit(&mut made, character);
    (made.environments, made.looping, made.next, made.on_hit) = (Environment::STAND, None, None, None);
    (made.branches, made.branch_only) = Default::default();
    crate::recipes::leave_chains(&mut made);
    // These belong to an air dash, an air throw or a win pose.
    made.conditions.retain(|it| match it.of {
        Measure::UsesInJump | Measure::OpponentInAir | Measure::Distance => !before.is_air_only(),
        Measure::Chance => false,
        _ => true,
    });
    character.amend(id, |edited| edited.clone_from(&made));
    before.links().for_each(|link| remove_leftover(link, character));
    Ok((made, blow))
}

/// The index of an uppercut's falling frame: the one that loops until landing, in the same pose as the hit.
pub(crate) fn fall_of(found: &Move) -> Option<usize> {
    let fall = found.looping.filter(|looping| looping.repeat == Repeat::UntilLanded)?.first;
    let (rising, falling) = (found.frames.get(fall.checked_sub(1)?)?, found.frames.get(fall)?);
    (rising.strikes() && !falling.strikes() && rising.picture == falling.picture).then_some(fall)
}

/// Leaves one attacking frame, with a frame before it and one after, and no motion or projectile. Gives its index.
pub(crate) fn reduce_to_one_hit(made: &mut Move, character: &Character) -> usize {
    if let Some(fall) = fall_of(made) {
        made.remove_frame(fall);
    }
    let active = active_frames(made);
    let mut blow = if active.is_empty() { made.frames.len() / 2 } else { active.start };
    let mut struck = Frame { hit: Some(made.hit_of(blow)), ..made.frames[blow].clone() };
    // A projectile launch or a grab has no attack box, so one is fitted, and only the old hit's sounds and sparks are kept.
    if struck.boxes_of(Contact::Attack).is_empty() {
        let projectile = struck.spawn.and_then(|spawn| character.moves.get(spawn.projectile));
        let Hit { hit_sound, block_sound, spark, block_spark, .. } =
            projectile.map_or(made.hit_of(blow), |shot| shot.hit_of(0));
        struck.boxes = suggested_box(character, &pose_only(&struck)).into_iter().collect();
        struck.hit = Some(Hit { hit_sound, block_sound, spark, block_spark, ..Hit::default() });
    }
    for frame in &mut made.frames {
        *frame = Frame { sound: frame.sound, other_sounds: frame.other_sounds.clone(), ..pose_only(frame) };
        // Setting the picture again restores the target boxes that an uppercut's start-up lacks.
        if let Some(picture) = frame.picture.take() {
            give_picture(character, frame, picture);
        }
    }
    if blow == 0 {
        made.frames.insert(0, pose_only(&made.frames[0]));
        blow = 1;
    }
    if blow + 1 == made.frames.len() {
        made.frames.push(pose_only(&made.frames[0]));
    }
    (made.frames[blow].boxes, made.frames[blow].hit) = (struck.boxes, struck.hit);
    blow
}

/// Adds a move that only `leader` starts, marked so that `remove_leftover` can tell whether the user has edited it.
pub(crate) fn add_part(
    leader: &Move,
    part: &str,
    made: Move,
    character: &mut Character,
) -> Result<MoveId, LimitReached> {
    let name = character.moves.free_name(&format!("{} {part}", leader.name));
    let mut made = Move { name, amended: false, pinned: false, flags: Vec::new(), ..made };
    made.source = Some(Source { from: SOURCE.to_owned(), item: part.to_owned(), digest: made.digest() });
    character.moves.add(made)
}

/// Removes a part that nothing leads to, and the flame's pictures. What the user has edited stays.
fn remove_leftover(id: MoveId, character: &mut Character) {
    let is_ours =
        |part: &&Move| part.is_untouched() && part.source.as_ref().is_some_and(|source| source.from == SOURCE);
    let Some(part) = character.moves.get(id).filter(is_ours) else { return };
    if character.moves.leading_to(id).is_some() {
        return;
    }
    let flickers = Flame::for_height(rules::build(character).height).frames();
    let shown = part.frames.iter().filter_map(|frame| frame.picture).zip(flickers);
    let drawn = |picture| character.pictures.get(picture)?.sprite().ok();
    let unpainted: Vec<_> =
        shown.filter(|(picture, flicker)| drawn(*picture).as_deref() == Some(flicker)).map(|(id, _)| id).collect();
    character.moves.remove(id);
    let used = character.used_pictures();
    for picture in unpainted.into_iter().filter(|picture| !used.contains(picture)) {
        character.pictures.remove(picture);
    }
}

/// A copy of the frame with only its picture, duration and target boxes.
pub(crate) fn pose_only(frame: &Frame) -> Frame {
    let Frame { picture, ticks, flip, flip_vertical, offset, .. } = *frame;
    Frame { picture, ticks, flip, flip_vertical, offset, targets: frame.targets.clone(), ..Frame::default() }
}

/// Speeds in thousandths of a body height a tick.
pub(crate) fn scaled_velocity(build: Build, x: i32, y: i32) -> Velocity {
    let speed = |thousandths: i32| Speed::from_pixels(f64::from(build.height) * f64::from(thousandths) / 1000.0);
    Velocity { x: speed(x), y: speed(y) }
}

fn fireball(
    made: &mut Move,
    blow: usize,
    build: Build,
    character: &mut Character,
    names: &mut FreeNames,
) -> Result<(), NotMade> {
    let flame @ Flame { radius } = Flame::for_height(build.height);
    let flames = (1..).zip(flame.frames()).map(|(number, sprite)| {
        Picture::new(names.take(&format!("flame-{number}.png")), Contents::from_sprite(sprite), flame.centre())
    });
    let ball = |id| Frame {
        picture: Some(id),
        ticks: Ticks(3),
        boxes: vec![Rect::new(-radius, -radius, radius, radius)],
        ..Frame::default()
    };
    let mut frames: Vec<Frame> = character.add_pictures(flames.collect())?.into_iter().map(ball).collect();
    frames[0].speed_change = scaled_velocity(build, 45, 0);
    frames[0].hit = Some(Hit { impact: scaled_velocity(build, 45, 0), knocks_down: false, ..made.hit_of(blow) });
    let projectile = add_part(made, "Flame", Move { frames, ..Move::default() }, character)?;

    let hand = Rect::around(std::mem::take(&mut made.frames[blow].boxes));
    let chest = Point::clamped(build.width, build.height * 2 / 3);
    // No farther out than an arm, or it would start behind an opponent who stands close.
    let offset = hand.map_or(chest, |hand| Point::new(hand.right.min(chest.x), hand.bottom.midpoint(hand.top)));
    (made.frames[blow].spawn, made.frames[blow].hit, made.rank) =
        (Some(Spawn { projectile, offset }), None, Rank::Special);
    lengthen(&mut made.frames[..blow], 12);
    lengthen(&mut made.frames[blow..=blow], 16);
    lengthen(&mut made.frames[blow..], 32);
    Ok(())
}

/// The hit keeps its attack boxes, which may be a sword's whole sweep. Karma charges for their area, so the timing is
/// set to leave the move a useful fair damage.
fn uppercut(made: &mut Move, blow: usize, build: Build, gravity: Speed) {
    leap(made, blow, build, gravity);
    // The start-up is invulnerable, so that the move beats an opponent's attack.
    made.frames[..blow].iter_mut().for_each(|frame| frame.targets.clear());
    let [least, most] = RISING_TICKS;
    let rising = &mut made.frames[blow];
    // The first tick's rise must not carry a high blow over an opponent who stands before it.
    let highest = Point::clamped(0, build.height * 3 / 4 - rising.speed_change.y.0 / Speed::PIXEL - 1).y;
    if let Some(lowest) = rising.boxes.iter_mut().min_by_key(|part| part.bottom) {
        lowest.bottom = lowest.bottom.min(highest);
    }
    let active = (most * build.area / Rect::union_area(&rising.boxes).max(1)).clamp(least, most);
    let in_the_air = i64::from(rising.speed_change.y.0 * 2 / gravity.0);
    rising.ticks = Ticks(active as u16);
    // Karma plays a loop once, so it only sees how long the fighter is open if the frame lasts the whole way down.
    made.frames[blow + 1].ticks = Ticks((in_the_air - active).clamp(1, Ticks::PER_SECOND.into()) as u16);
    let mut alone = Character::default();
    alone.moves.set(MoveId(0), made.clone());
    let score = Scorer::default().score_against(&alone, MoveId(0), build).unwrap_or_default();
    for damage in [UPPERCUT_DAMAGE, LONG_UPPERCUT_DAMAGE * (1.0 + score.strengths[Strength::LongReach as usize])] {
        let lacking = ticks_to_earn(made, build, damage);
        if let Some(last) = made.frames.last_mut() {
            last.ticks.0 = last.ticks.0.saturating_add(lacking);
        }
    }
}

/// The fighter leaves the ground as it strikes, falls in the same pose, and recovers.
pub(crate) fn leap(made: &mut Move, blow: usize, build: Build, gravity: Speed) {
    let rise = rules::speed_to_rise(build.height * 3 / 4, gravity);
    let hit = Hit {
        impact: Velocity { y: rise, ..scaled_velocity(build, 25, 0) },
        knocks_down: true,
        weight: Weight::Heavy,
        ..made.hit_of(blow)
    };
    let falling = pose_only(&made.frames[blow]);
    let rising = &mut made.frames[blow];
    (rising.hit, rising.ticks, rising.speed_change) =
        (Some(hit), Ticks(8), Velocity { y: rise, ..scaled_velocity(build, 12, 0) });
    made.frames.insert(blow + 1, falling);
    made.frames[blow + 2].zero_x = true;
    lengthen(&mut made.frames[blow + 2..], 22);
    made.looping = Some(Loop { first: blow + 1, last: blow + 1, repeat: Repeat::UntilLanded });
    (made.rank, made.friction) = (Rank::Special, Friction::default());
}

fn throw(made: &mut Move, blow: usize, build: Build, character: &mut Character) -> Result<(), NotMade> {
    let apart = 2 * rules::half_width(character);
    let holding = |pose: &Frame, x: i32, y: i32, ticks: u16| Frame {
        hold: Some(Point::clamped(x, y)),
        ticks: Ticks(ticks),
        targets: Vec::new(),
        ..pose_only(pose)
    };
    let (wind_up, reach) = (&made.frames[blow - 1], &made.frames[blow]);
    let mut frames = vec![
        holding(reach, apart, 0, 6),
        holding(wind_up, apart / 2, build.height / 3, 12),
        holding(reach, apart, build.height / 2, 4),
    ];
    let poses = [VictimPose::Reeling, VictimPose::DoubledOver, VictimPose::Flying];
    frames.iter_mut().zip(poses).for_each(|(frame, pose)| frame.victim_pose = Some(pose));
    frames.extend(made.frames[blow..].iter().map(pose_only));
    made.on_hit = Some(add_part(made, "Toss", Move { frames, ..Move::default() }, character)?);

    let hit =
        Hit { impact: scaled_velocity(build, 50, 35), knocks_down: true, freeze: Some(Ticks(0)), ..made.hit_of(blow) };
    let arms = Rect::between(Point::clamped(0, build.height / 3), Point::clamped(apart, build.height * 3 / 4));
    let grab = &mut made.frames[blow];
    (grab.contact, grab.boxes, grab.hit, grab.ticks) = (Contact::Grab, vec![arms], Some(hit), Ticks(3));
    shorten(&mut made.frames[..blow], 12);
    lengthen(&mut made.frames[blow..], 22);
    made.rank = Rank::Normal;
    Ok(())
}
