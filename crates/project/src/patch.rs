//! Editing TOML in place. Only what has changed is touched, and the comments of whatever goes stay behind.

use std::mem::take;
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffTag};
use toml_edit::{Array, Decor, DocumentMut, Item, RawString, TableLike};
use toml_parser::lexer::TokenKind;
use vscc_core::attribute::{Record, Value};
use vscc_media::Rgb;

/// After this, a long list that has changed throughout is matched up roughly.
const DIFF_TIME: Duration = Duration::from_millis(100);

/// Changes `text`, which means `old`, until it means `new`. Values that it lacks are taken from `fresh`, which is `new`
/// written out. With no `old` it means just what it spells. None if it is not TOML.
pub fn document(text: &str, old: Option<Record>, new: &Record, fresh: &str) -> Option<String> {
    let old = old.or_else(|| toml::from_str(text).ok())?;
    let (mut edited, fresh) = (text.parse::<DocumentMut>().ok()?, fresh.parse::<DocumentMut>().ok()?);
    let mut orphans = String::new();
    table(edited.as_table_mut(), false, &old, new, fresh.as_table(), &mut orphans);
    edited.set_trailing(orphans + text_of(Some(edited.trailing())));
    Some(edited.to_string())
}

/// toml_edit writes Unix line endings, so a file that has those of Windows gets them back.
pub fn keeping_line_endings(text: &str, edit: impl FnOnce(&str) -> Option<String>) -> Option<String> {
    if !text.contains("\r\n") {
        return edit(text);
    }
    let plain = text.replace("\r\n", "\n");
    edit(&plain).map(|edited| if edited == plain { text.to_owned() } else { edited.replace('\n', "\r\n") })
}

/// Each on a line of its own.
pub fn comments_in(text: &str) -> String {
    let comments = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    comments.flat_map(|token| [&text[token.span().start()..token.span().end()], "\n"]).collect()
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// A colour is the same key in any letter case.
fn entry_in<'a>(record: &'a Record, key: &str) -> Option<(&'a String, &'a Value)> {
    record.get_key_value(key).or_else(|| record.get_key_value(&key.parse::<Rgb>().ok()?.to_string()))
}

/// `orphans` are comments whose lines have gone. They are put above the next line that stays.
fn table(
    edited: &mut dyn TableLike,
    is_inline: bool,
    old: &Record,
    new: &Record,
    fresh: &dyn TableLike,
    orphans: &mut String,
) {
    let entries: Vec<_> =
        edited.iter().filter_map(|(name, item)| Some((edited.key(name)?.clone(), item.clone()))).collect();
    edited.clear();
    let present: FxHashSet<&String> = entries.iter().filter_map(|(key, _)| Some(entry_in(new, key)?.0)).collect();
    // Each new key goes after the one that `new` has before it.
    let mut added = FxHashMap::<Option<&String>, Vec<_>>::default();
    let mut last = None;
    for (name, value) in new {
        if present.contains(name) {
            last = Some(name);
        } else if let Some((key, item)) = fresh.get_key_value(name).filter(|_| old.get(name) != Some(value)) {
            added.entry(last).or_default().push((key.clone(), if is_inline { inlined(item) } else { unplaced(item) }));
        }
    }
    let mut is_reshaped = !added.is_empty();
    let mut kept = added.remove(&None).unwrap_or_default();
    for (mut key, mut item) in entries {
        let (before, after) = (entry_in(old, &key).map(|(_, it)| it), entry_in(new, &key));
        if before.is_some() && after.is_none() {
            let mut gone = DocumentMut::new();
            gone.insert_formatted(&key, item);
            *orphans += &comments_in(&gone.to_string());
            is_reshaped = true;
            continue;
        }
        if !is_inline {
            adopt(orphans, key.leaf_decor_mut(), &mut item);
        }
        if let Some(((name, after), fresh)) = after.and_then(|it| Some((it, fresh.get(it.0)?))) {
            if before != Some(after) {
                change(&mut item, before, after, fresh, orphans);
            }
            kept.push((key, item));
            kept.extend(added.remove(&Some(name)).into_iter().flatten());
        } else {
            kept.push((key, item));
        }
    }
    let ends_a_line = |decor: &Decor| [decor.prefix(), decor.suffix()].into_iter().any(|it| text_of(it).contains('\n'));
    let has_lines = kept
        .iter()
        .any(|(key, item)| ends_a_line(key.leaf_decor()) || item.as_value().is_some_and(|it| ends_a_line(it.decor())));
    for (key, item) in kept {
        edited.entry_format(&key).or_insert(item);
        // An inline table takes only the key's name.
        edited.key_mut(&key).into_iter().for_each(|mut new| *new.leaf_decor_mut() = key.leaf_decor().clone());
    }
    if is_inline && is_reshaped && !has_lines {
        edited.fmt();
    }
}

fn adopt(orphans: &mut String, key: &mut Decor, item: &mut Item) {
    let decor = match item {
        _ if orphans.is_empty() => return,
        Item::Value(value) if !value.as_inline_table().is_some_and(|table| table.is_dotted()) => key,
        Item::Table(table) if !table.is_implicit() && !table.is_dotted() => table.decor_mut(),
        _ => return,
    };
    decor.set_prefix(take(orphans) + text_of(decor.prefix()));
}

/// A copy that follows the table before it, wherever it stood in its own document.
fn unplaced(item: &Item) -> Item {
    let mut copy = item.clone();
    if let Item::Table(table) = &mut copy {
        table.set_position(None);
        table.iter_mut().for_each(|(_, inner)| *inner = unplaced(inner));
    }
    copy
}

fn inlined(item: &Item) -> Item {
    item.clone().into_value().map_or(Item::None, Item::Value)
}

fn change(item: &mut Item, old: Option<&Value>, new: &Value, fresh: &Item, orphans: &mut String) {
    let nothing = Record::new();
    fn record<'a>(value: Option<&'a Value>, nothing: &'a Record) -> &'a Record {
        value.and_then(Value::as_object).unwrap_or(nothing)
    }
    let is_inline = item.is_value();
    if let (Some(edited), Some(new), Some(fresh)) = (item.as_table_like_mut(), new.as_object(), fresh.as_table_like()) {
        return table(edited, is_inline, record(old, &nothing), new, fresh, orphans);
    }
    match (&mut *item, old, new, fresh) {
        (Item::ArrayOfTables(edited), Some(Value::Array(old)), Value::Array(new), Item::ArrayOfTables(fresh)) => {
            for (((edited, old), new), fresh) in edited.iter_mut().zip(old).zip(new).zip(fresh) {
                table(edited, false, record(Some(old), &nothing), record(Some(new), &nothing), fresh, orphans);
            }
        }
        (
            Item::Value(toml_edit::Value::Array(edited)),
            Some(Value::Array(old)),
            Value::Array(new),
            Item::Value(toml_edit::Value::Array(fresh)),
        ) if edited.len() == old.len() && old.iter().chain(new).all(Value::is_object) => {
            list(edited, old, new, fresh, orphans);
        }
        (Item::Value(edited), ..) => {
            let decor = take(edited.decor_mut());
            *orphans += &comments_in(&edited.to_string());
            *item = inlined(fresh);
            item.as_value_mut().into_iter().for_each(|value| *value.decor_mut() = decor.clone());
        }
        _ => {
            let mut gone = DocumentMut::new();
            gone.insert("gone", std::mem::replace(item, unplaced(fresh)));
            *orphans += &comments_in(&gone.to_string());
        }
    }
}

/// A list of tables, one a line or all on one. What stands before an item is the end of the line above it and the lines between.
fn list(edited: &mut Array, old: &[Value], new: &[Value], fresh: &Array, orphans: &mut String) {
    let [old_lines, new_lines] = [old, new].map(|all| all.iter().map(Value::to_string).collect::<Vec<_>>());
    let steps = similar::capture_diff_slices_deadline(
        Algorithm::Myers,
        &old_lines,
        &new_lines,
        Some(Instant::now() + DIFF_TIME),
    );
    let mut items: Vec<_> = edited.iter().cloned().collect();
    let mut gaps: Vec<String> = items.iter().map(|item| text_of(item.decor().prefix()).to_owned()).collect();
    // With no comma after the last item, the rest of the list hangs on that item.
    let after_last = items.last_mut().filter(|_| !edited.trailing_comma()).map(|last| {
        let suffix = text_of(last.decor().suffix()).to_owned();
        last.decor_mut().set_suffix("");
        suffix
    });
    gaps.push(after_last.unwrap_or_default() + text_of(Some(edited.trailing())));
    let is_on_one_line = !old.is_empty() && !gaps.iter().any(|gap| gap.contains('\n'));
    edited.clear();
    for (tag, from, to) in steps.iter().map(|step| step.as_tag_tuple()) {
        let paired = from.len().min(to.len());
        for (was, now) in from.clone().zip(to.clone()) {
            let mut item = Item::Value(items[was].clone());
            if let Some(fresh) = fresh.get(now).filter(|_| tag != DiffTag::Equal) {
                change(&mut item, Some(&old[was]), &new[now], &Item::Value(fresh.clone()), orphans);
            }
            push(edited, item.into_value().ok(), take(&mut gaps[was]));
        }
        for was in from.clone().skip(paired) {
            let above = gaps[was].trim_end().to_owned()
                + comments_in(&items[was].clone().decorated("", "").to_string()).trim_end();
            let is_ended = above.is_empty() || gaps[was + 1].contains('\n');
            gaps[was + 1].insert_str(0, &(above + if is_ended { "" } else { "\n  " }));
        }
        for now in to.skip(paired) {
            let next = &mut gaps[from.end];
            let line_end: String = next.drain(..next.find('\n').unwrap_or(0)).collect();
            push(edited, fresh.get(now).cloned(), line_end + "\n  ");
        }
    }
    if is_on_one_line && steps.iter().any(|step| step.old_range().len() != step.new_range().len()) {
        edited
            .iter_mut()
            .enumerate()
            .for_each(|(at, item)| item.decor_mut().set_prefix(if at == 0 { "" } else { " " }));
    }
    let end = gaps.pop().unwrap_or_default();
    let is_afresh = end.trim().is_empty() && (old.is_empty() || new.is_empty());
    edited.set_trailing(if is_afresh { text_of(Some(fresh.trailing())) } else { &end });
    edited.set_trailing_comma(edited.trailing_comma() || old.is_empty());
}

fn push(list: &mut Array, item: Option<toml_edit::Value>, gap: String) {
    if let Some(mut item) = item {
        item.decor_mut().set_prefix(gap);
        list.push_formatted(item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_on_one_line_stays_so_as_it_loses_and_gains_its_first_item() {
        let (long, short) = ("all = [{ a = 1 }, { b = 2 }]\n", "all = [{ b = 2 }]\n");
        for (from, to) in [(long, short), (short, long)] {
            assert_eq!(document(from, None, &toml::from_str(to).unwrap(), to).unwrap(), to);
        }
    }

    #[test]
    fn an_empty_list_gains_a_line_for_its_first_item_and_loses_it_again() {
        let (long, short) = ("all = [\n  { a = 1 },\n]\n", "all = []\n");
        for (from, to) in [(long, short), (short, long)] {
            assert_eq!(document(from, None, &toml::from_str(to).unwrap(), to).unwrap(), to);
        }
    }
}
