//! The model as bytes. One list of fields serves for writing and for reading, so the two cannot disagree.

use std::collections::BTreeMap;

use vscc_media::{Key, Rgb};

use crate::*;

/// What is wrong with some bytes.
pub type Fault = &'static str;

pub struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.bytes.len()
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Fault> {
        let taken = self.bytes[self.position..].get(..length).ok_or("it ends too soon")?;
        self.position += length;
        Ok(taken)
    }

    /// Bytes that follow their number.
    pub fn blob(&mut self) -> Result<&'a [u8], Fault> {
        let length: u32 = self.get()?;
        self.take(length as usize)
    }

    pub fn get<T: Wire>(&mut self) -> Result<T, Fault> {
        T::get(self)
    }

    /// Memory grows only as items are really found, whatever `count` claims.
    pub fn many<T: Wire>(&mut self, count: u32) -> Result<Vec<T>, Fault> {
        let mut items: Vec<T> = (0..count).map(|_| self.get()).collect::<Result<_, _>>()?;
        items.shrink_to_fit();
        Ok(items)
    }
}

pub trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn get(reader: &mut Reader) -> Result<Self, Fault>;
}

pub fn put_blob(bytes: &[u8], out: &mut Vec<u8>) {
    (bytes.len() as u32).put(out);
    out.extend_from_slice(bytes);
}

const UNKNOWN_CODE: Fault = "it holds a code that has no meaning";

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Wire for $number {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            fn get(reader: &mut Reader) -> Result<Self, Fault> {
                Ok(Self::from_le_bytes(reader.take(size_of::<Self>())?.try_into().unwrap_or_default()))
            }
        }
    )+};
}

/// The listed fields, in order. Any others are read as in the expression after `..`.
macro_rules! record {
    ($name:ty { $($field:tt),+ } $(..$rest:expr)?) => {
        impl $crate::vsc::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)+
            }

            fn get(reader: &mut $crate::vsc::wire::Reader) -> Result<Self, $crate::vsc::wire::Fault> {
                Ok(Self { $($field: reader.get()?,)+ $(..$rest)? })
            }
        }
    };
}
pub(crate) use record;

/// One byte: the value's place in a list.
macro_rules! listed {
    ($($name:ty: $all:expr),+) => {$(
        impl Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                out.push($all.iter().position(|listed| listed == self).unwrap_or(0) as u8);
            }

            fn get(reader: &mut Reader) -> Result<Self, Fault> {
                $all.get(usize::from(reader.get::<u8>()?)).copied().ok_or(UNKNOWN_CODE)
            }
        }
    )+};
}

macro_rules! flags {
    ($($name:ty),+) => {$(
        impl Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                out.push(self.bits());
            }

            fn get(reader: &mut Reader) -> Result<Self, Fault> {
                Self::from_bits(reader.get()?).ok_or(UNKNOWN_CODE)
            }
        }
    )+};
}

/// One byte that says which kind it is, and then that kind's value.
macro_rules! choice {
    ($name:ty { $($code:literal => $kind:ident $(($value:ident))?),+ }) => {
        impl Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$kind $(($value))? => {
                        out.push($code);
                        $($value.put(out);)?
                    })+
                }
            }

            fn get(reader: &mut Reader) -> Result<Self, Fault> {
                match reader.get::<u8>()? {
                    $($code => {
                        $(let $value = reader.get()?;)?
                        Ok(Self::$kind $(($value))?)
                    })+
                    _ => Err(UNKNOWN_CODE),
                }
            }
        }
    };
}

numbers!(u8, u16, i16, u32, i32, u64);
flags!(Environment, Buttons);
listed!(
    bool: [false, true],
    Role: Role::ALL,
    Rank: Rank::ALL,
    Weight: Weight::ALL,
    Guard: Guard::ALL,
    Direction: Direction::ALL,
    Contact: [Contact::Attack, Contact::Block, Contact::Grab]
);

impl Wire for usize {
    fn put(&self, out: &mut Vec<u8>) {
        (*self as u32).put(out);
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        Ok(reader.get::<u32>()? as Self)
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_blob(self.as_bytes(), out);
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        str::from_utf8(reader.blob()?).map(str::to_owned).map_err(|_| "it holds text that is not UTF-8")
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        reader.get::<bool>()?.then(|| reader.get()).transpose()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        self.iter().for_each(|item| item.put(out));
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        let count = reader.get()?;
        reader.many(count)
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        reader.many(N as u32)?.try_into().map_err(|_| UNKNOWN_CODE)
    }
}

impl<T: Wire + Clone> Wire for std::sync::Arc<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        reader.get().map(Self::new)
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        Ok((reader.get()?, reader.get()?))
    }
}

impl Wire for BTreeMap<Rgb, Rgb> {
    fn put(&self, out: &mut Vec<u8>) {
        self.clone().into_iter().collect::<Vec<_>>().put(out);
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        Ok(reader.get::<Vec<_>>()?.into_iter().collect())
    }
}

record!(Ticks { 0 });
record!(Speed { 0 });
record!(Friction { 0 });
record!(Percent { 0 });
record!(PictureId { 0 });
record!(SoundId { 0 });
record!(MoveId { 0 });
record!(Rgb { 0, 1, 2 });
record!(Point { x, y });
record!(Velocity { x, y });
record!(Rect { left, bottom, right, top });
record!(Source { from, item, digest });
record!(Input { charge, stick, buttons });
record!(Loop { first, last, repeat });
record!(Spawn { projectile, offset });
record!(PaletteOption { automatic, swaps });
record!(karma::PricedHit { of_move, first_frame, damage });
choice!(Repeat { 0 => Times(times), 1 => WhileHeld, 2 => UntilLanded });
choice!(Damage { 0 => Adjusted(adjustment), 1 => Pinned(damage) });
choice!(Trigger { 0 => Player(inputs), 1 => System(role) });
choice!(Key { 0 => None, 1 => Colour(colour), 2 => Index(index) });
record!(Hit { share, impact, knocks_down, weight, hit_stun, block_stun, freeze, hit_sound, block_sound, guard });
record!(Frame {
    picture,
    ticks,
    sound,
    flip,
    flip_vertical,
    turn,
    opacity,
    offset,
    zero_x,
    zero_y,
    speed_change,
    shift,
    targets,
    contact,
    boxes,
    new_hit,
    hit,
    cancel,
    spawn,
    hold,
    ends_move
});
// A move's frames and its trigger are stored apart, as are a character's moves and files.
record!(
    Move {
        name,
        environments,
        looping,
        next,
        on_hit,
        rank,
        meter_cost,
        meter_gain,
        friction,
        lifetime,
        damage,
        source,
        amended,
        pinned,
        flags
    }..Self::new("", Trigger::Player(Vec::new()))
);
record!(Character { name, author, life, gravity, body_width, art_scale, portrait, palettes }..Self::new(""));
