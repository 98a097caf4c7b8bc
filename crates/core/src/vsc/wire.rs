//! Values as bytes, for the .VSC and the journal. Numbers are little-endian. Whatever has attributes is a JSON record
//! under their text keys, so that a new attribute needs no new reader.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use vscc_media::Rgb;

use super::v1;
use crate::attribute::Declared;
use crate::{Character, Frame, Move, MoveId, Picture, Sound, Trigger};

/// What is wrong with some bytes.
pub type Fault = &'static str;

pub const NEWER: Fault = "it has a setting that this vscc does not know";
pub const BAD_NAME: Fault = "a file's name is not allowed";
pub const OUT_OF_RANGE: Fault = "a value is out of its range, or a link leads nowhere";

pub struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
    /// Of the format, once the file has said.
    pub version: u32,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0, version: super::VERSION }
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

    fn json<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        serde_json::from_slice(self.blob()?).map_err(|error| match error.to_string() {
            cause if cause.starts_with("unknown ") => NEWER,
            cause if cause.contains("plain name") => BAD_NAME,
            _ => OUT_OF_RANGE,
        })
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

fn put_json(value: &impl Serialize, out: &mut Vec<u8>) {
    put_blob(&serde_json::to_vec(value).unwrap_or_default(), out);
}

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

/// The listed fields, in order.
macro_rules! record {
    ($name:ty { $($field:tt),+ }) => {
        impl $crate::vsc::wire::Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)+
            }

            fn get(reader: &mut $crate::vsc::wire::Reader) -> Result<Self, $crate::vsc::wire::Fault> {
                Ok(Self { $($field: reader.get()?,)+ })
            }
        }
    };
}
pub(crate) use record;

numbers!(u8, u16, i16, u32, i32, u64);

impl Wire for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        reader.get::<u8>()?.try_into().map_err(|_| OUT_OF_RANGE)
    }
}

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

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        Ok((reader.get()?, reader.get()?))
    }
}

record!(MoveId { 0 });
record!(Rgb { 0, 1, 2 });

/// A JSON record of what `$stored` gives. Version 1 had its fields in a fixed order, which `$old` reads.
macro_rules! json {
    ($($name:ty: $stored:expr, $old:expr;)+) => {$(
        impl Wire for $name {
            fn put(&self, out: &mut Vec<u8>) {
                put_json(&$stored(self), out);
            }

            fn get(reader: &mut Reader) -> Result<Self, Fault> {
                if reader.version == 1 { $old(reader) } else { reader.json() }
            }
        }
    )+};
}

json! {
    Frame: Frame::record, v1::frame;
    Trigger: std::convert::identity, v1::trigger;
    Picture: std::convert::identity, v1::picture;
    Sound: std::convert::identity, v1::sound;
}

/// Its frames and its trigger are stored apart.
impl Wire for Move {
    fn put(&self, out: &mut Vec<u8>) {
        let mut record = self.record();
        record.retain(|key, _| key != "role" && key != "inputs");
        self.name.put(out);
        put_json(&record, out);
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        let name = reader.get()?;
        Ok(Self { name, ..if reader.version == 1 { v1::a_move(reader)? } else { reader.json()? } })
    }
}

/// Its moves and files are stored apart.
impl Wire for Character {
    fn put(&self, out: &mut Vec<u8>) {
        put_json(&self.record(), out);
        put_json(&*self.palettes, out);
    }

    fn get(reader: &mut Reader) -> Result<Self, Fault> {
        if reader.version == 1 {
            return v1::character(reader);
        }
        let attributes: Self = reader.json()?;
        Ok(Self { palettes: Arc::new(reader.json()?), ..attributes })
    }
}
