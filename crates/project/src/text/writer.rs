//! Writing the four files. A picture, a sound, a frame and a colour swap are each one line, so that diffs are small.

use std::fmt::Write;

use toml_writer::{TomlStringBuilder, TomlWrite};
use vscc_core::*;
use vscc_media::{Key, Rgb};

use super::mvs::default_name;
use super::values::Keyword;

trait Value {
    fn write(&self, text: &mut String);
}

/// Keys and their values: one a line, or side by side between braces.
struct Table<'a> {
    text: &'a mut String,
    is_inline: bool,
    is_empty: bool,
}

impl<'a> Table<'a> {
    fn lines(text: &'a mut String) -> Self {
        Self { text, is_inline: false, is_empty: true }
    }

    fn under(header: &str, text: &'a mut String) -> Self {
        text.extend(["\n", header, "\n"]);
        Self::lines(text)
    }

    fn inline(text: &mut String, fill: impl FnOnce(&mut Table)) {
        text.push('{');
        let mut table = Table { text, is_inline: true, is_empty: true };
        fill(&mut table);
        table.text.push_str(if table.is_empty { "}" } else { " }" });
    }

    fn set(&mut self, key: &str, value: &impl Value) {
        if self.is_inline {
            self.text.push_str(if self.is_empty { " " } else { ", " });
        }
        self.text.extend([key, " = "]);
        value.write(self.text);
        if !self.is_inline {
            self.text.push('\n');
        }
        self.is_empty = false;
    }

    fn unless<T: Value + PartialEq>(&mut self, key: &str, value: &T, usual: &T) {
        if value != usual {
            self.set(key, value);
        }
    }

    fn any<T: Value + PartialEq + Default>(&mut self, key: &str, value: &T) {
        self.unless(key, value, &T::default());
    }
}

/// Writes each field, under its own name, unless it is as in `usual`.
macro_rules! unusual {
    ($table:ident, $value:expr, $usual:expr; $($field:ident),+) => {
        $($table.unless(stringify!($field), &$value.$field, &$usual.$field);)+
    };
}

macro_rules! shown {
    ($($kind:ty),+; |$value:ident| $shown:expr) => {
        $(impl Value for $kind {
            fn write(&self, text: &mut String) {
                let $value = self;
                let _ = write!(text, "{}", $shown);
            }
        })+
    };
}

shown!(bool, u8, u16, i16, u32, i32, usize; |plain| plain);
shown!(Ticks, Percent, Friction, PictureId, SoundId, MoveId; |wrapped| wrapped.0);
shown!(Speed; |speed| speed.as_pixels());
shown!(Rgb, Input; |spelled| format_args!("\"{spelled}\""));
shown!(Role, Rank, Weight, Guard, Repeat; |keyword| format_args!("\"{}\"", keyword.word()));

impl Value for String {
    fn write(&self, text: &mut String) {
        let _ = text.value(TomlStringBuilder::new(self).as_basic());
    }
}

impl<T: Value> Value for Option<T> {
    fn write(&self, text: &mut String) {
        self.iter().for_each(|value| value.write(text));
    }
}

impl<T: Value> Value for [T] {
    fn write(&self, text: &mut String) {
        text.push('[');
        for (index, value) in self.iter().enumerate() {
            text.push_str(if index == 0 { "" } else { ", " });
            value.write(text);
        }
        text.push(']');
    }
}

impl<T: Value> Value for Vec<T> {
    fn write(&self, text: &mut String) {
        self.as_slice().write(text);
    }
}

impl Value for Point {
    fn write(&self, text: &mut String) {
        [self.x, self.y].write(text);
    }
}

impl Value for Velocity {
    fn write(&self, text: &mut String) {
        [self.x, self.y].write(text);
    }
}

impl Value for Rect {
    fn write(&self, text: &mut String) {
        [self.left, self.bottom, self.right, self.top].write(text);
    }
}

impl Value for Environment {
    fn write(&self, text: &mut String) {
        self.iter().map(|one| one.word().to_owned()).collect::<Vec<_>>().write(text);
    }
}

impl Value for Source {
    fn write(&self, text: &mut String) {
        Table::inline(text, |table| {
            table.set("from", &self.from);
            table.set("item", &self.item);
            table.set("digest", &format!("{:016x}", self.digest));
        });
    }
}

impl Value for Picture {
    fn write(&self, text: &mut String) {
        Table::inline(text, |table| {
            table.set("file", &self.file);
            table.any("origin", &self.origin);
            match self.key {
                Key::None => {}
                Key::Colour(colour) => table.set("key", &colour),
                Key::Index(index) => table.set("key_index", &index),
            }
            table.any("body", &self.body);
            table.any("source", &self.source);
        });
    }
}

impl Value for Sound {
    fn write(&self, text: &mut String) {
        Table::inline(text, |table| {
            table.set("file", &self.file);
            table.any("source", &self.source);
        });
    }
}

impl Value for Loop {
    fn write(&self, text: &mut String) {
        Table::inline(text, |table| {
            table.set("first", &self.first);
            table.set("last", &self.last);
            match self.repeat {
                Repeat::Times(times) => table.set("times", &times),
                repeat => table.set("repeat", &repeat),
            }
        });
    }
}

impl Value for Spawn {
    fn write(&self, text: &mut String) {
        Table::inline(text, |table| {
            table.set("move", &self.projectile);
            table.any("offset", &self.offset);
        });
    }
}

impl Value for Hit {
    fn write(&self, text: &mut String) {
        let usual = Self::default();
        Table::inline(text, |table| {
            unusual!(table, self, usual; share, impact, knocks_down, weight, hit_stun, block_stun, freeze);
            unusual!(table, self, usual; hit_sound, block_sound, guard);
        });
    }
}

impl Value for Frame {
    fn write(&self, text: &mut String) {
        let usual = Self::default();
        Table::inline(text, |table| {
            unusual!(table, self, usual; picture, ticks, sound, flip, flip_vertical, turn, opacity, offset);
            unusual!(table, self, usual; zero_x, zero_y, speed_change, shift, targets);
            match self.contact {
                Contact::Attack => table.any("attacks", &self.boxes),
                Contact::Block => table.set("blocks", &self.boxes),
                Contact::Grab => table.set("grabs", &self.boxes),
            }
            unusual!(table, self, usual; new_hit, hit, cancel, spawn, hold, ends_move);
        });
    }
}

fn slots<Id: SlotId, T: Value + Clone + Eq>(text: &mut String, header: &str, slots: &Slots<Id, T>) {
    let mut table = Table::under(header, text);
    slots.iter().for_each(|(id, filled)| table.set(&id.number().to_string(), filled));
}

pub fn gfx(text: &mut String, character: &Character) {
    Table::lines(text).any("portrait", &character.portrait);
    slots(text, "[pictures]", &character.pictures);
    for (number, option) in (2..).zip(&*character.palettes).filter(|(_, option)| **option != PaletteOption::default()) {
        let mut table = Table::under(&format!("[palette.{number}]"), text);
        table.unless("automatic", &option.automatic, &true);
        option.swaps.iter().for_each(|(from, to)| table.set(&format!("swaps.\"{from}\""), to));
    }
}

pub fn sfx(text: &mut String, character: &Character) {
    slots(text, "[sounds]", &character.sounds);
}

pub fn mvs(text: &mut String, character: &Character) {
    for (id, found) in character.moves.iter() {
        Table::under("[[move]]", text).set("id", &id);
        one_move(text, found);
    }
}

/// A move as .MVS spells it, without its id. Defaults are left out, so a new attribute leaves the text as it was.
pub fn one_move(text: &mut String, found: &Move) {
    let (mut table, usual) = (Table::lines(text), Move::new("", Trigger::Player(Vec::new())));
    match &found.trigger {
        Trigger::Player(inputs) => table.any("inputs", inputs),
        Trigger::System(role) => table.set("role", role),
    }
    unusual!(table, found, usual; environments, rank, meter_cost, meter_gain, friction, lifetime);
    match found.damage {
        Damage::Adjusted(adjustment) => table.any("adjustment", &adjustment),
        Damage::Pinned(damage) => table.set("damage", &damage),
    }
    table.any("loop", &found.looping);
    unusual!(table, found, usual; next, on_hit, source, amended, pinned, flags);
    text.push_str("frames = [\n");
    for frame in &found.frames {
        text.push_str("  ");
        frame.write(text);
        text.push_str(",\n");
    }
    text.push_str("]\n");
}

pub fn nam(text: &mut String, character: &Character) {
    let (mut table, usual) = (Table::lines(text), Character::new(""));
    table.set("name", &character.name);
    unusual!(table, character, usual; author, life, gravity, body_width, art_scale);
    let mut table = Table::under("[moves]", text);
    for (id, found) in character.moves.iter() {
        table.unless(&id.0.to_string(), &found.name, &default_name(id, found.role()));
    }
}
