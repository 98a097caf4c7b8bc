//! Reading .MVS. The TOML reader needs some forty times a text's size in memory, so it gets one move at a time.

use std::ops::Range;

use rayon::prelude::*;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;
use vscc_core::limits::{LimitReached, MAX_FRAMES, MAX_ITEMS};
use vscc_core::{Move, MoveId, Moves, Problem, valid};

use super::parse::Section;
use super::{Text, default_name};

struct ReadMove<'a> {
    section: Section<'a>,
    id: Spanned<MoveId>,
    found: Move,
}

/// What comes before the first `[[move]]`, and then each move up to the next.
pub fn sections(of: Text<'_>) -> Vec<Section<'_>> {
    let strings = strings_of_several_lines(of.text);
    let (mut starts, mut offset) = (vec![0], 0);
    for line in of.text.split_inclusive('\n') {
        let header = line.trim_ascii_start().strip_prefix("[[").and_then(|rest| rest.split_once("]]"));
        let is_in_a_string =
            || strings.get(strings.partition_point(|it| it.end <= offset)).is_some_and(|it| it.start < offset);
        if header.is_some_and(|(name, _)| name.trim_matches([' ', '\t', '"', '\'']) == "move") && !is_in_a_string() {
            starts.push(offset);
        }
        offset += line.len();
    }
    starts.push(offset);
    starts.array_windows().map(|&[start, end]| Section { of, start, text: &of.text[start..end] }).collect()
}

/// Only in one of these can a line be other than it seems.
pub fn strings_of_several_lines(text: &str) -> Vec<Range<usize>> {
    if !text.contains("\"\"\"") && !text.contains("'''") {
        return Vec::new();
    }
    let tokens = toml_parser::Source::new(text).lex();
    let strings = tokens.filter(|token| matches!(token.kind(), TokenKind::MlBasicString | TokenKind::MlLiteralString));
    strings.map(|token| token.span().start()..token.span().end()).collect()
}

/// Also gives the file's version.
pub fn read(text: Text) -> Result<(u32, Moves), Problem> {
    let sections = sections(text);
    let frame_lines = text.text.lines().filter(|line| line.trim_ascii_start().starts_with('{')).count();
    within_limits(text, sections.len() - 1, frame_lines)?;
    let (version, head) = sections[0].versioned_table()?;
    let mut all = moves_in(sections[0], head)?;
    for read in sections[1..].par_iter().map(|&it| moves_in(it, it.table()?)).collect::<Vec<_>>() {
        all.extend(read?);
    }
    within_limits(text, all.len(), all.iter().map(|read| read.found.frames.len()).sum())?;

    all.sort_by_key(|read| *read.id.get_ref());
    if let Some([_, second]) = all.array_windows().find(|[a, b]| a.id == b.id) {
        let cause = format_args!("another move has the id {} too", second.id.get_ref().0);
        return Err(second.section.problem(second.id.span(), cause, "give this one a number of its own"));
    }
    let is_unknown = |id: &MoveId| all.binary_search_by_key(id, |read| *read.id.get_ref()).is_err();
    for ReadMove { section, id, found } in &all {
        if let Some(link) = found.links().find(is_unknown) {
            let is_link = |key: &str, value: &DeValue| {
                ["next", "on_hit", "move", "spark", "block_spark"].contains(&key)
                    && value.as_integer().is_some_and(|it| it.as_str() == link.0.to_string())
            };
            let span = find(&DeValue::Table(section.table()?), &is_link).unwrap_or(id.span());
            let cause = format_args!("no move has the id {}", link.0);
            return Err(section.problem(span, cause, "give the id of a move in this file"));
        }
    }
    let mut moves = Moves::default();
    all.into_iter().for_each(|read| moves.set(read.id.into_inner(), read.found));
    Ok((version, moves))
}

fn within_limits(text: Text, moves: usize, frames: usize) -> Result<(), Problem> {
    match (moves > MAX_ITEMS, frames > MAX_FRAMES) {
        (true, _) => Err(Problem::of(text.file, LimitReached { what: "moves", limit: MAX_ITEMS })),
        (_, true) => Err(Problem::of(text.file, LimitReached { what: "frames", limit: MAX_FRAMES })),
        _ => Ok(()),
    }
}

/// Where the first key and value that are `wanted` stand, at any depth.
fn find(value: &DeValue, wanted: &impl Fn(&str, &DeValue) -> bool) -> Option<Range<usize>> {
    match value {
        DeValue::Array(items) => items.iter().find_map(|item| find(item.get_ref(), wanted)),
        DeValue::Table(table) => table.iter().find_map(|(key, value)| match wanted(key.get_ref(), value.get_ref()) {
            true => Some(key.span()),
            false => find(value.get_ref(), wanted),
        }),
        _ => None,
    }
}

/// The tables under `move`, each with its id taken out.
fn move_tables<'a>(
    section: Section<'a>,
    mut table: DeTable<'a>,
) -> Result<Vec<(Spanned<MoveId>, DeTable<'a>)>, Problem> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Rest {
        #[serde(rename = "move")]
        _moves: Option<()>,
    }
    let listed = table.remove("move");
    section.read::<Rest>(table)?;
    let misplaced = |span| section.problem(span, "this is not a move", "begin each move with a line [[move]]");
    let Some(listed) = listed else { return Ok(Vec::new()) };
    let span = listed.span();
    let DeValue::Array(listed) = listed.into_inner() else { return Err(misplaced(span)) };
    let split = |one: Spanned<DeValue<'a>>| {
        let span = one.span();
        let DeValue::Table(mut table) = one.into_inner() else { return Err(misplaced(span)) };
        let Some(id) = table.remove("id") else {
            let unnumbered = section.problem(span, "this move has no id", "give it a number");
            return Err(section.mistake_in_move(table).unwrap_or(unnumbered));
        };
        Ok((section.value(id)?, table))
    };
    listed.into_iter().map(split).collect()
}

fn moves_in<'a>(section: Section<'a>, table: DeTable<'a>) -> Result<Vec<ReadMove<'a>>, Problem> {
    let read = |(id, table): (Spanned<MoveId>, DeTable<'a>)| {
        let loop_span = table.get("loop").map(Spanned::span).unwrap_or_default();
        let found: Move = section.read(table).map_err(|vague| placed(section, &id).unwrap_or(vague))?;
        if found.looping.is_some_and(|looping| !valid::loop_fits(looping, found.frames.len())) {
            let cause = format_args!("the loop does not lie within the move's {} frames", found.frames.len());
            return Err(section.problem(loop_span, cause, "count from 0, with first no later than last"));
        }
        Ok(ReadMove { section, found: Move { name: default_name(*id.get_ref(), found.role()), ..found }, id })
    };
    move_tables(section, table)?.into_iter().map(read).collect()
}

/// Reads a faulty move again, to find the line at fault.
fn placed(section: Section, id: &Spanned<MoveId>) -> Option<Problem> {
    let tables = move_tables(section, section.table().ok()?).ok()?;
    section.mistake_in_move(tables.into_iter().find(|(other, _)| other == id)?.1)
}
