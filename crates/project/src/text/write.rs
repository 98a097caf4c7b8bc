//! Writing the four files. A picture, a sound, a frame and a colour swap are each one line, so that diffs are small.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use vscc_core::attribute::{Declared, Record, Value, assignments, spelling};
use vscc_core::names::TextKind;
use vscc_core::{Character, Move, MoveId, PaletteOption, SlotId, Slots};

use super::{Text, VERSION, default_name, moves};
use crate::patch::{self, comments_in};

/// A new file. The character must have been through `valid::tidied`.
pub fn write(part: TextKind, character: &Character) -> String {
    let mut text = layout(&record(part, character));
    if part == TextKind::Mvs {
        let moves: Vec<_> = character.moves.iter().collect();
        text.par_extend(moves.into_par_iter().map(|(id, found)| format!("\n{}", move_text(id, found))));
    }
    text
}

/// `text` with as few changes as make it hold `new`, so that its comments and layout survive. `old` is the character
/// that it holds now, if that is known.
pub fn edited(part: TextKind, text: &str, old: Option<&Character>, new: &Character) -> String {
    if old.is_some_and(|old| is_unchanged(part, old, new)) {
        return text.to_owned();
    }
    let edit = |text: &str| match part {
        TextKind::Mvs => edited_moves(text, old, new),
        _ => {
            let (old, new) = (old.map(|old| record(part, old)), record(part, new));
            if old.as_ref() == Some(&new) { Some(text.to_owned()) } else { edited_file(text, old, &new) }
        }
    };
    patch::keeping_line_endings(text, edit).unwrap_or_else(|| comments_in(text) + &write(part, new))
}

/// A quick way to see it, for the files that may be long.
fn is_unchanged(part: TextKind, old: &Character, new: &Character) -> bool {
    match part {
        TextKind::Gfx => (old.portrait, &old.palettes, &old.pictures) == (new.portrait, &new.palettes, &new.pictures),
        TextKind::Sfx => old.sounds == new.sounds,
        TextKind::Mvs => old.moves == new.moves,
        TextKind::Nam => false,
    }
}

/// A file that changes at all gets today's version.
fn edited_file(text: &str, mut old: Option<Record>, new: &Record) -> Option<String> {
    old.iter_mut().for_each(|old| old["version"] = Value::Null);
    patch::document(text, old, new, &layout(new))
}

fn edited_moves(text: &str, old: Option<&Character>, new: &Character) -> Option<String> {
    let sections = moves::sections(Text { file: "", text });
    let mut unwritten = new.moves.iter().collect::<std::collections::BTreeMap<_, _>>();
    let mut edited = Vec::new();
    for section in &sections[1..] {
        let id = id_in(section.text)?;
        let text = match (old.and_then(|old| old.moves.get(id)), unwritten.remove(&id)) {
            (_, None) => comments_in(section.text),
            (Some(before), Some(after)) if before == after => section.text.to_owned(),
            (before, Some(after)) => {
                let before = before.map(|before| move_record(id, before));
                patch::document(section.text, before, &move_record(id, after), &move_text(id, after))?
            }
        };
        edited.push((id, text));
    }
    if unwritten.is_empty() && edited.iter().zip(&sections[1..]).all(|((_, now), was)| now == was.text) && old.is_some()
    {
        return Some(text.to_owned());
    }
    // Moves that were written as an inline list are dropped here, and are among the unwritten.
    let mut whole = edited_file(sections[0].text, None, &record(TextKind::Mvs, new))?;
    for next in edited.iter().map(Some).chain([None]) {
        while let Some(first) = unwritten.first_entry().filter(|it| next.is_none_or(|(id, _)| it.key() < id)) {
            while !whole.ends_with("\n\n") {
                whole.push('\n');
            }
            let (id, found) = first.remove_entry();
            whole.extend([&*move_text(id, found), if next.is_some() { "\n" } else { "" }]);
        }
        whole.extend(next.map(|(_, text)| &**text));
    }
    // The blank line before a move goes with it.
    if whole.ends_with("\n\n") && !text.ends_with("\n\n") {
        whole.pop();
    }
    Some(whole)
}

/// Without parsing the whole move, if its id is written as vscc writes it.
fn id_in(section: &str) -> Option<MoveId> {
    let plain = section.lines().nth(1).and_then(|line| line.strip_prefix("id = ")?.parse().ok());
    plain.or_else(|| toml::from_str::<Value>(section).ok()?["move"][0]["id"].as_u64()?.try_into().ok()).map(MoveId)
}

fn move_text(id: MoveId, found: &Move) -> String {
    format!("[[move]]\nid = {}\n{}", id.0, found.lines())
}

fn move_record(id: MoveId, found: &Move) -> Record {
    let frames = ("frames".to_owned(), found.frames.iter().map(|frame| Value::from(frame.record())).collect());
    let table: Record = [("id".to_owned(), json!(id))].into_iter().chain(found.record()).chain([frames]).collect();
    Record::from_iter([("move".to_owned(), vec![table].into())])
}

/// Of .MVS, only what comes before the moves.
fn record(part: TextKind, character: &Character) -> Record {
    let mut file = Record::from_iter([("version".to_owned(), VERSION.into())]);
    let mut set = |key: &str, value: Value| _ = file.insert(key.to_owned(), value);
    match part {
        TextKind::Gfx => {
            character.portrait.into_iter().for_each(|portrait| set("portrait", json!(portrait)));
            set("pictures", slots(&character.pictures));
            let options = (2..).zip(&*character.palettes).filter(|(_, option)| **option != PaletteOption::default());
            let options: Record =
                options.map(|(number, option): (u8, _)| (number.to_string(), json!(option))).collect();
            if !options.is_empty() {
                set("palette", options.into());
            }
        }
        TextKind::Sfx => set("sounds", slots(&character.sounds)),
        TextKind::Mvs => {}
        TextKind::Nam => {
            set("name", json!(character.name));
            character.record().into_iter().filter(|(key, _)| key != "portrait").for_each(|(key, it)| set(&key, it));
            let named = character.moves.iter().filter(|(id, found)| found.name != default_name(*id, found.role()));
            set("moves", named.map(|(id, found)| (id.0.to_string(), &*found.name)).collect());
        }
    }
    file
}

fn slots<Id: SlotId, T: Serialize + Clone + Eq>(slots: &Slots<Id, T>) -> Value {
    slots.iter().map(|(id, filled)| (id.number().to_string(), json!(filled))).collect()
}

/// Plain values first, and then each table under its header.
fn layout(file: &Record) -> String {
    let plain: Record =
        file.iter().filter(|(_, it)| !it.is_object()).map(|(key, it)| (key.clone(), it.clone())).collect();
    let mut lines: Vec<String> = assignments(&plain).collect();
    for (key, table) in file.iter().filter_map(|(key, value)| Some((key, value.as_object()?))) {
        if key != "palette" {
            lines.push(format!("\n[{key}]"));
            lines.extend(assignments(table));
            continue;
        }
        for (number, option) in table {
            lines.push(format!("\n[palette.{number}]"));
            lines.extend(option.get("automatic").map(|automatic| format!("automatic = {automatic}")));
            let swaps = option["swaps"].as_object().into_iter().flatten();
            lines.extend(swaps.map(|(from, to)| format!("swaps.\"{from}\" = {}", spelling(to))));
        }
    }
    lines.join("\n") + "\n"
}
