//! What a Save changed, in plain words.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Serialize;
use vscc_core::{Character, attribute, names};

/// Any more are only counted.
const MOST_NAMED: usize = 4;

#[derive(Default)]
struct Changes {
    changed: Vec<String>,
    added: Vec<String>,
    removed: Vec<String>,
}

/// Such as "Changed life and Jab; added kick.png".
pub fn between(old: &Character, new: &Character) -> String {
    let mut changes = Changes::of_attributes(old, new);
    changes.changed.extend((old.palettes != new.palettes).then(|| "the palettes".into()));
    changes.compare(old.moves.iter(), new.moves.iter(), |it| &it.name);
    changes.compare(old.pictures.iter(), new.pictures.iter(), |it| &it.file);
    changes.compare(old.sounds.iter(), new.sounds.iter(), |it| &it.file);
    let [old, new] = [old, new].map(|it| it.documents.iter().map(|document| (&document.file, document)));
    changes.compare(old, new, |it| &it.file);
    changes.in_words()
}

/// Such as "Changed floor and layers".
pub fn between_records(old: &impl Serialize, new: &impl Serialize) -> String {
    Changes::of_attributes(old, new).in_words()
}

impl Changes {
    fn of_attributes(old: &impl Serialize, new: &impl Serialize) -> Self {
        let mut changes = Self::default();
        if let (Ok(old), Ok(new)) = (serde_json::to_value(old), serde_json::to_value(new)) {
            let keys = [&old, &new].into_iter().filter_map(|it| it.as_object()).flat_map(|it| it.keys());
            let differing = keys.filter(|key| old.get(key) != new.get(key));
            changes.changed.extend(differing.map(|key| attribute::label_of(key).to_lowercase()));
        }
        changes
    }

    fn in_words(self) -> String {
        let parts = [("changed", self.changed), ("added", self.added), ("removed", self.removed)];
        let parts = parts.into_iter().filter_map(|(verb, names)| Some(format!("{verb} {}", listed(names)?)));
        let mut text =
            parts.reduce(|all, part| format!("{all}; {part}")).unwrap_or("brought the files up to date".into());
        text[..1].make_ascii_uppercase();
        text
    }

    fn compare<'a, Id: Ord, T: PartialEq + 'a>(
        &mut self,
        old: impl Iterator<Item = (Id, &'a T)>,
        new: impl Iterator<Item = (Id, &'a T)>,
        name_of: fn(&T) -> &String,
    ) {
        let mut old: BTreeMap<Id, &T> = old.collect();
        for (id, now) in new {
            match old.remove(&id) {
                None => self.added.push(name_of(now).clone()),
                Some(before) if !std::ptr::eq(before, now) && before != now => self.changed.push(name_of(now).clone()),
                Some(_) => {}
            }
        }
        self.removed.extend(old.into_values().map(|before| name_of(before).clone()));
    }
}

/// "a, b and c", or "a, b, c and 9 more". None if there are no names.
pub fn listed(mut names: Vec<String>) -> Option<String> {
    let mut seen = FxHashSet::default();
    names.retain(|name| seen.insert(names::folded(name)));
    if names.len() > MOST_NAMED {
        let rest = names.drain(MOST_NAMED - 1..).len();
        names.push(format!("{rest} more"));
    }
    let last = names.pop()?;
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}
