//! Turns an ordinary attack into one of the three moves that every fighter wants, ready to be adjusted.

use vscc_core::limits::LimitReached;
use vscc_core::names::FreeNames;
use vscc_core::{
    Build, Buttons, Character, Contact, Contents, Environment, Frame, Friction, Hit, Input, Loop, Move, MoveId,
    Picture, Point, Rank, Rect, Repeat, Spawn, Speed, Ticks, Trigger, Velocity, Weight, rules,
};
use vscc_media::{Bitmap, CLEAR, Key, Rgb};

use crate::auto_box_move;
use crate::rig::attacks::lengthen;

/// From the rim to the heart.
const FLAME: [Rgb; 4] = [Rgb::hex(0xc03018), Rgb::hex(0xff8c28), Rgb::hex(0xffe060), Rgb::hex(0xffffff)];
const FLICKERS: usize = 3;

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
    #[error(transparent)]
    Limit(#[from] LimitReached),
}

impl Special {
    /// Rebuilds move `id` around the frame on which it strikes, and gives that frame's index.
    pub fn make(self, character: &mut Character, id: MoveId, names: &mut FreeNames) -> Result<usize, NotMade> {
        if character.moves.get(id).is_some_and(|plain| plain.hit_runs().next().is_none()) {
            auto_box_move(character, id);
        }
        let mut made = character.moves.get(id).filter(|plain| plain.has_picture()).ok_or(NotMade::NoPicture)?.clone();
        let (build, blow) = (rules::build(character), single_blow(&mut made));
        // A copy is numbered, and a name of the user's choosing seldom is.
        if made.name.ends_with(|last: char| last.is_ascii_digit()) {
            made.name = character.moves.free_name(self.title());
        }
        (made.environments, made.looping, made.next, made.on_hit) = (Environment::STAND, None, None, None);
        match self {
            Self::Fireball => fireball(&mut made, blow, build, character, names)?,
            Self::Uppercut => uppercut(&mut made, blow, build, rules::gravity(character)),
            Self::Throw => throw(&mut made, blow, build, character)?,
        }
        if !made.inputs().iter().any(Input::is_motion) {
            made.trigger = Trigger::Player(self.free_input(&made, character).into_iter().collect());
        }
        character.amend(id, |edited| *edited = made);
        Ok(blow)
    }

    fn title(self) -> &'static str {
        match self {
            Self::Fireball => "Fireball",
            Self::Uppercut => "Uppercut",
            Self::Throw => "Throw",
        }
    }

    /// The usual motion, on the move's own button if that is free.
    fn free_input(self, made: &Move, character: &Character) -> Option<Input> {
        let motion = match self {
            Self::Fireball => "236",
            Self::Uppercut => "623",
            Self::Throw => "6",
        };
        let motion: Input = motion.parse().ok()?;
        let own = made.inputs().iter().map(|input| input.buttons).filter(|buttons| !buttons.is_empty());
        let mut inputs = own.chain(Buttons::all().iter()).map(|buttons| Input { buttons, ..motion.clone() });
        inputs.find(|input| {
            made.inputs().contains(input) || character.moves.iter().all(|(_, other)| !other.inputs().contains(input))
        })
    }
}

/// Leaves one attacking frame, with a frame before it and one after, and no motion or projectile. Gives its index.
fn single_blow(made: &mut Move) -> usize {
    let mut blow = made.hit_runs().next().map_or(made.frames.len() / 2, |run| run.start);
    let struck = Frame { hit: Some(made.hit_of(blow)), ..made.frames[blow].clone() };
    for frame in &mut made.frames {
        *frame = Frame { sound: frame.sound, ..still(frame) };
    }
    if blow == 0 {
        made.frames.insert(0, still(&struck));
        blow = 1;
    }
    if blow + 1 == made.frames.len() {
        made.frames.push(still(&made.frames[0]));
    }
    (made.frames[blow].boxes, made.frames[blow].hit) = (struck.boxes, struck.hit);
    blow
}

/// The pose alone.
pub(crate) fn still(frame: &Frame) -> Frame {
    let Frame { picture, ticks, flip, flip_vertical, offset, .. } = *frame;
    Frame { picture, ticks, flip, flip_vertical, offset, targets: frame.targets.clone(), ..Frame::default() }
}

/// Speeds in thousandths of a body height a tick.
fn paced(build: Build, x: i32, y: i32) -> Velocity {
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
    let radius = (build.height / 8).clamp(2, 256) as i16;
    let flames = (0..FLICKERS).map(|flicker| {
        let (contents, heart) = flame(radius, flicker);
        Picture::new(names.take(&format!("flame-{}.png", flicker + 1)), contents, heart)
    });
    let ball = |id| Frame {
        picture: Some(id),
        ticks: Ticks(3),
        boxes: vec![Rect::new(-radius, -radius, radius, radius)],
        ..Frame::default()
    };
    let mut frames: Vec<Frame> = character.add_pictures(flames.collect())?.into_iter().map(ball).collect();
    frames[0].speed_change = paced(build, 45, 0);
    frames[0].hit = Some(Hit { impact: paced(build, 45, 0), knocks_down: false, ..made.hit_of(blow) });
    let name = character.moves.free_name(&format!("{} Flame", made.name));
    let projectile = character.moves.add(Move { frames, ..Move::new(name, Trigger::Player(Vec::new())) })?;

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

/// A comet of rings with a wavering tail, and where its heart is.
fn flame(radius: i16, flicker: usize) -> (Contents, Point) {
    let (width, height, size) = (radius as u16 * 4, radius as u16 * 2 + 2, f32::from(radius));
    let heart = Point::new(radius * 3 - 1, radius + 1);
    let phase = flicker as f32 * std::f32::consts::TAU / FLICKERS as f32;
    let pixel = |column: u16, row: u16| {
        let x = (f32::from(column) + 0.5 - f32::from(heart.x)) / size;
        let y = (f32::from(row) + 0.5 - f32::from(heart.y)) / size;
        let tail = 2.1 + 0.7 * (y * 9.0 + phase).sin();
        let depth = 1.0 - y.hypot(if x < 0.0 { x / tail } else { x });
        if depth > 0.0 { FLAME[((depth * 5.0) as usize).min(FLAME.len() - 1)].opaque() } else { CLEAR }
    };
    let pixels = (0..height).flat_map(|row| (0..width).map(move |column| pixel(column, row))).collect();
    (Contents::from_sprite(Bitmap::from_rgba(width, height, pixels).sprite(Key::None)), heart)
}

pub(crate) fn uppercut(made: &mut Move, blow: usize, build: Build, gravity: Speed) {
    let rise = rules::speed_to_rise(build.height * 3 / 4, gravity);
    let hit = Hit {
        impact: Velocity { y: rise, ..paced(build, 25, 0) },
        knocks_down: true,
        weight: Weight::Heavy,
        ..made.hit_of(blow)
    };
    let overhead = Rect::between(
        Point::clamped(build.width / 4, build.height / 2),
        Point::clamped(build.width, build.height * 11 / 10),
    );
    let falling = still(&made.frames[blow]);
    let rising = &mut made.frames[blow];
    // The old boxes may be a sword's whole sweep, which with a rise would leave no fair damage at all.
    rising.boxes = vec![overhead];
    (rising.hit, rising.ticks, rising.speed_change) =
        (Some(hit), Ticks(8), Velocity { y: rise, ..paced(build, 12, 0) });
    made.frames.insert(blow + 1, falling);
    made.frames[blow + 2].zero_x = true;
    lengthen(&mut made.frames[blow + 2..], 22);
    // What makes it a reversal: nothing can hit it before it strikes.
    made.frames[..blow].iter_mut().for_each(|frame| frame.targets.clear());
    made.looping = Some(Loop { first: blow + 1, last: blow + 1, repeat: Repeat::UntilLanded });
    (made.rank, made.friction) = (Rank::Special, Friction::default());
}

fn throw(made: &mut Move, blow: usize, build: Build, character: &mut Character) -> Result<(), NotMade> {
    let apart = 2 * rules::half_width(character);
    let holding = |pose: &Frame, x: i32, y: i32, ticks: u16| Frame {
        hold: Some(Point::clamped(x, y)),
        ticks: Ticks(ticks),
        targets: Vec::new(),
        ..still(pose)
    };
    let (wind_up, reach) = (&made.frames[blow - 1], &made.frames[blow]);
    let mut frames = vec![
        holding(reach, apart, 0, 6),
        holding(wind_up, apart / 2, build.height / 3, 12),
        holding(reach, apart, build.height / 2, 4),
    ];
    frames.extend(made.frames[blow..].iter().map(still));
    let name = character.moves.free_name(&format!("{} Toss", made.name));
    made.on_hit = Some(character.moves.add(Move { frames, ..Move::new(name, Trigger::Player(Vec::new())) })?);

    let hit = Hit { impact: paced(build, 50, 35), knocks_down: true, freeze: Some(Ticks(0)), ..made.hit_of(blow) };
    let arms = Rect::between(Point::clamped(0, build.height / 3), Point::clamped(apart, build.height * 3 / 4));
    let grab = &mut made.frames[blow];
    (grab.contact, grab.boxes, grab.hit, grab.ticks) = (Contact::Grab, vec![arms], Some(hit), Ticks(3));
    lengthen(&mut made.frames[blow..], 22);
    made.rank = Rank::Normal;
    Ok(())
}
