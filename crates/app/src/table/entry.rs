//! What is typed into a cell, and making it so for the selected moves.

use std::collections::BTreeSet;

use vscc_core::wording::counted;
use vscc_core::{Damage, MoveId};

use super::columns::Column;
use super::retime::retime;
use super::sheet::Sheet;
use crate::context::Context;
use crate::editor::{DamageEdit, MOST_DAMAGE, Pricing};
use crate::pricing;

const MOST_TICKS: i64 = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Set(i64),
    Add(i64),
    Percent(i64),
}

impl Wish {
    /// Where a sign belongs to the number, as in an advantage of `+2`, a change is written `++2`.
    pub fn parse(text: &str, column: Column) -> Option<Self> {
        let text: String = text.split_whitespace().collect();
        let number = |text: &str| text.parse::<i32>().ok().map(i64::from);
        Some(match text.as_bytes() {
            [.., b'%'] => Self::Percent(number(&text[..text.len() - 1]).filter(|percent| *percent >= 0)?),
            [b'+', b'+', ..] | [b'-', b'-', ..] => Self::Add(number(&text[1..])?),
            [b'+' | b'-', ..] if !column.is_signed() => Self::Add(number(&text)?),
            _ => Self::Set(number(&text)?),
        })
    }

    fn goal(self, value: i64, column: Column) -> i64 {
        let wanted = match self {
            Self::Set(wanted) => wanted,
            Self::Add(more) => value + more,
            Self::Percent(percent) => (value.saturating_mul(percent).saturating_add(50)).div_euclid(100),
        };
        let most = value.abs().max(if column == Column::Damage { MOST_DAMAGE.into() } else { MOST_TICKS });
        wanted.clamp(if column.is_signed() { -most } else { 0 }, most)
    }
}

/// One undo step. Gives what came of it, for the help line. `sheet` is up to date before and after.
pub fn apply(
    (wish, column): (Wish, Column),
    moves: &[MoveId],
    keeps_damage: bool,
    sheet: &mut Sheet,
    cx: &mut Context,
) -> String {
    let goal = |&id: &MoveId| Some((id, wish.goal(column.number(sheet.get(id)?)?, column)));
    let goals: Vec<(MoveId, i64)> = moves.iter().filter_map(goal).collect();
    if goals.is_empty() {
        return format!("{} is empty here, so there is nothing to change.", column.title());
    }
    let before: Vec<_> = sheet.entries.iter().map(|entry| (column.number(entry), entry.damage)).collect();
    if column == Column::Damage {
        goals.iter().for_each(|&(id, goal)| set_damage(id, goal, cx));
    } else {
        let asked = if keeps_damage { pricing::asked(cx.character()) } else { Vec::new() };
        cx.edit(column.title(), |character| {
            // A move can lose its figure again to a later one that shares a follow-up with it.
            goals.iter().chain(&goals).for_each(|&(id, goal)| retime(character, id, column, goal));
            pricing::ask_again(character, asked);
        });
    }
    sheet.catch_up(cx.character());

    let chosen: BTreeSet<MoveId> = moves.iter().copied().collect();
    let pairs = || sheet.entries.iter().zip(&before);
    let changed = pairs().filter(|(entry, (was, _))| column.number(entry) != *was);
    let (own, others): (Vec<_>, Vec<_>) = changed.partition(|(entry, _)| chosen.contains(&entry.id));
    let mut short = goals.iter().filter_map(|&(id, goal)| sheet.get(id).filter(|it| column.number(it) != Some(goal)));
    let repriced = pairs().filter(|(entry, (_, was))| entry.damage != *was && column != Column::Damage);
    let mut news = vec![format!("{} changed in {}.", column.title(), counted(own.len(), "move"))];
    if let Some(first) = short.next() {
        let more = Some(short.count()).filter(|more| *more > 0).map(|more| format!(", and {more} more short of it"));
        let reason = if column == Column::Damage { "" } else { " Frames keep a tick each, and gravity times a leap." };
        let (name, more) = (&first.shown.name, more.unwrap_or_default());
        news.push(format!("{name} stops at {}{more}.{reason}", column.text(first)));
    }
    if let Some((first, _)) = others.iter().find(|(entry, _)| !entry.shown.is_follow_up()) {
        news.push(format!("{} shares a part, and changed too.", first.shown.name));
    }
    match &repriced.collect::<Vec<_>>()[..] {
        [] => {}
        [(entry, (_, Some(was)))] => news.push(format!("Damage went from {was} to {}.", Column::Damage.text(entry))),
        several => news.push(format!("Damage followed in {}.", counted(several.len(), "move"))),
    }
    news.join(" ")
}

/// Follow-ups and projectiles that have their own damage pinned keep their share of the whole.
fn set_damage(id: MoveId, wanted: i64, cx: &mut Context) {
    let Some((_, score)) = cx.draft.score(id) else { return };
    let pinned = |part: MoveId| match cx.character().moves.get(part)?.damage {
        Damage::Pinned(damage) if part != id => Some((part, damage)),
        _ => None,
    };
    let parts: BTreeSet<(MoveId, u32)> = score.hits.iter().filter_map(|hit| pinned(hit.of_move)).collect();
    let has_own_hits = score.hits.iter().any(|hit| hit.damage > 0 && pinned(hit.of_move).is_none());
    cx.edit("Damage", |character| {
        for &(part, damage) in &parts {
            let share = (i64::from(damage) * wanted).checked_div(score.damage.into()).unwrap_or(0);
            character.amend(part, |edited| edited.damage = Damage::Pinned(share as u32));
        }
    });
    // This one takes what rounding has left.
    let last = parts.iter().max_by_key(|(_, damage)| *damage).filter(|_| !has_own_hits).map_or(id, |(part, _)| *part);
    let Some((_, score)) = cx.draft.score(id).filter(|(_, score)| i64::from(score.damage) != wanted) else { return };
    if let Some(field) = Pricing::of(cx.character(), last, id, &score) {
        field.edit(DamageEdit::Set((i64::from(field.damage) + wanted - i64::from(score.damage)).max(0) as u32), cx);
    }
}
