//! Reads the records of version 1, whose fields stand in a fixed order. Attributes that came later get their defaults.

#![allow(clippy::needless_update, reason = "so that a new attribute needs no change here")]

use std::sync::Arc;

use vscc_media::{Key, Rgb};

use super::wire::{Fault, OUT_OF_RANGE, Reader};
use crate::*;

type Read<T> = Result<T, Fault>;

/// Not `Role::ALL`, which may come to be in another order.
const ROLES: [Role; 17] = {
    use Role::*;
    [
        Intro,
        Struck,
        Knockdown,
        Win,
        Die,
        Stand,
        Walk,
        Back,
        Crouch,
        Jump,
        Fall,
        Land,
        Block,
        CrouchBlock,
        GetUp,
        CrouchStruck,
        AirStruck,
    ]
};

fn optional<T>(reader: &mut Reader, read: impl Fn(&mut Reader) -> Read<T>) -> Read<Option<T>> {
    reader.get::<bool>()?.then(|| read(reader)).transpose()
}

fn list<T>(reader: &mut Reader, read: impl Fn(&mut Reader) -> Read<T>) -> Read<Vec<T>> {
    (0..reader.get::<u32>()?).map(|_| read(reader)).collect()
}

/// One byte: the value's place in `all`.
fn one_of<T: Copy>(reader: &mut Reader, all: &[T]) -> Read<T> {
    all.get(usize::from(reader.get::<u8>()?)).copied().ok_or(OUT_OF_RANGE)
}

fn checked<T>(value: T, is_allowed: impl Fn(&T) -> bool) -> Read<T> {
    Some(value).filter(is_allowed).ok_or(OUT_OF_RANGE)
}

fn count(reader: &mut Reader) -> Read<u16> {
    checked(reader.get()?, |count| *count > 0)
}

pub fn point(reader: &mut Reader) -> Read<Point> {
    Ok(Point::new(reader.get()?, reader.get()?))
}

fn rect(reader: &mut Reader) -> Read<Rect> {
    Ok(Rect::new(reader.get()?, reader.get()?, reader.get()?, reader.get()?))
}

fn speed(reader: &mut Reader) -> Read<Speed> {
    checked(Speed(reader.get()?), |speed| speed.limited() == *speed)
}

fn velocity(reader: &mut Reader) -> Read<Velocity> {
    Ok(Velocity { x: speed(reader)?, y: speed(reader)? })
}

pub fn source(reader: &mut Reader) -> Read<Option<Source>> {
    optional(reader, |reader| Ok(Source { from: reader.get()?, item: reader.get()?, digest: reader.get()? }))
}

pub fn key(reader: &mut Reader) -> Read<Key> {
    match reader.get::<u8>()? {
        0 => Ok(Key::None),
        1 => reader.get().map(Key::Colour),
        2 => reader.get().map(Key::Index),
        _ => Err(OUT_OF_RANGE),
    }
}

fn hit(reader: &mut Reader) -> Read<Hit> {
    Ok(Hit {
        share: reader.get()?,
        impact: velocity(reader)?,
        knocks_down: reader.get()?,
        weight: one_of(reader, &[Weight::Light, Weight::Medium, Weight::Heavy])?,
        hit_stun: reader.get::<Option<_>>()?.map(Ticks),
        block_stun: reader.get::<Option<_>>()?.map(Ticks),
        freeze: reader.get::<Option<_>>()?.map(Ticks),
        hit_sound: reader.get::<Option<_>>()?.map(SoundId),
        block_sound: reader.get::<Option<_>>()?.map(SoundId),
        guard: optional(reader, |it| one_of(it, &[Guard::Mid, Guard::Low, Guard::Overhead, Guard::Unblockable]))?,
        ..Hit::default()
    })
}

pub fn frame(reader: &mut Reader) -> Read<Frame> {
    Ok(Frame {
        picture: reader.get::<Option<_>>()?.map(PictureId),
        ticks: Ticks(count(reader)?),
        sound: reader.get::<Option<_>>()?.map(SoundId),
        flip: reader.get()?,
        flip_vertical: reader.get()?,
        turn: reader.get()?,
        opacity: checked(Percent(reader.get()?), |opacity| *opacity <= Percent::FULL)?,
        offset: point(reader)?,
        zero_x: reader.get()?,
        zero_y: reader.get()?,
        speed_change: velocity(reader)?,
        shift: point(reader)?,
        targets: list(reader, rect)?,
        contact: one_of(reader, &[Contact::Attack, Contact::Block, Contact::Grab])?,
        boxes: list(reader, rect)?,
        new_hit: reader.get()?,
        hit: optional(reader, hit)?,
        cancel: reader.get()?,
        spawn: optional(reader, |reader| Ok(Spawn { projectile: reader.get()?, offset: point(reader)? }))?,
        hold: optional(reader, point)?,
        ends_move: reader.get()?,
        ..Frame::default()
    })
}

fn input(reader: &mut Reader) -> Read<Input> {
    let direction = |reader: &mut Reader| one_of(reader, &Direction::ALL);
    let (charge, stick) = (optional(reader, direction)?, list(reader, direction)?);
    Ok(Input { charge, stick, buttons: Buttons::from_bits(reader.get()?).ok_or(OUT_OF_RANGE)? })
}

pub fn trigger(reader: &mut Reader) -> Read<Trigger> {
    if reader.get()? { one_of(reader, &ROLES).map(Trigger::System) } else { list(reader, input).map(Trigger::Player) }
}

fn a_loop(reader: &mut Reader) -> Read<Loop> {
    let (first, last) = reader.get()?;
    let repeat = match reader.get::<u8>()? {
        0 => Repeat::Times(count(reader)?),
        1 => Repeat::WhileHeld,
        2 => Repeat::UntilLanded,
        _ => return Err(OUT_OF_RANGE),
    };
    Ok(Loop { first, last, repeat })
}

/// What follows its name.
pub fn a_move(reader: &mut Reader) -> Read<Move> {
    Ok(Move {
        environments: Environment::from_bits(reader.get()?).ok_or(OUT_OF_RANGE)?,
        looping: optional(reader, a_loop)?,
        next: reader.get()?,
        on_hit: reader.get()?,
        rank: one_of(reader, &[Rank::Normal, Rank::Special, Rank::Super])?,
        meter_cost: reader.get()?,
        meter_gain: reader.get()?,
        friction: Friction(reader.get()?),
        lifetime: Ticks(reader.get()?),
        damage: if reader.get()? { Damage::Pinned(reader.get()?) } else { Damage::Adjusted(reader.get()?) },
        source: source(reader)?,
        amended: reader.get()?,
        pinned: reader.get()?,
        flags: reader.get()?,
        ..Move::default()
    })
}

pub fn character(reader: &mut Reader) -> Read<Character> {
    let mut character = Character {
        name: reader.get()?,
        author: reader.get()?,
        life: checked(reader.get()?, |life| *life > 0)?,
        gravity: speed(reader)?,
        body_width: reader.get()?,
        art_scale: Percent(count(reader)?),
        portrait: reader.get::<Option<_>>()?.map(PictureId),
        ..Character::default()
    };
    for option in Arc::make_mut(&mut character.palettes) {
        option.automatic = reader.get()?;
        option.swaps.extend(reader.get::<Vec<(Rgb, Rgb)>>()?);
    }
    Ok(character)
}

pub fn picture(reader: &mut Reader) -> Read<Picture> {
    let picture = Picture::new(reader.get::<String>()?, Contents::default(), point(reader)?);
    Ok(Picture { body: reader.get()?, source: source(reader)?, ..picture })
}

pub fn sound(reader: &mut Reader) -> Read<Sound> {
    let sound = Sound::new(reader.get::<String>()?, Contents::default());
    Ok(Sound { source: source(reader)?, ..sound })
}
