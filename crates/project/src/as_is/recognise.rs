//! Knowing files by their contents, whatever they and their folders are called now.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::names::{self, FreeNames};
use vscc_core::sources::{DifferentSource, Look};
use vscc_core::{Character, Contents, Source};

use super::Arrival;
use crate::intake::Found;

fn imported(character: &Character) -> impl Iterator<Item = (&Source, &Contents)> {
    let pictures = character.pictures.iter().filter_map(|(_, it)| Some((it.source.as_ref()?, &it.contents)));
    pictures.chain(character.sounds.iter().filter_map(|(_, it)| Some((it.source.as_ref()?, &it.contents))))
}

/// Gives a renamed or copied folder or file the source that it had when it was first imported.
pub(super) fn copies(character: &Character, arrivals: &mut [Arrival]) {
    let mut by_digest = FxHashMap::<u64, Vec<&Source>>::default();
    imported(character).for_each(|(source, _)| by_digest.entry(source.digest).or_default().push(source));
    let known: FxHashSet<&str> = imported(character).map(|(source, _)| source.from.as_str()).collect();
    let mut folders: FxHashSet<String> = arrivals.iter().map(|arrival| arrival.source.from.clone()).collect();
    for folder in arrivals.chunk_by_mut(|a, b| a.source.from == b.source.from) {
        let twins = |arrival: &Arrival| by_digest.get(&arrival.source.digest).into_iter().flatten();
        let mut shared = BTreeMap::<&str, usize>::new();
        for arrival in folder.iter().filter(|arrival| !known.contains(arrival.source.from.as_str())) {
            let holders: FxHashSet<&str> = twins(arrival).map(|twin| twin.from.as_str()).collect();
            holders.into_iter().for_each(|from| *shared.entry(from).or_default() += 1);
        }
        let original = shared.into_iter().filter(|(from, _)| !folders.contains(*from)).max_by_key(|(_, count)| *count);
        if let Some((from, _)) = original.filter(|(_, count)| count * 2 > folder.len()) {
            folders.insert(from.to_owned());
            folder.iter_mut().for_each(|it| (it.source.from, it.is_from_copy) = (from.to_owned(), true));
        }
        let mut items: FxHashSet<String> = folder.iter().map(|arrival| arrival.source.item.clone()).collect();
        for arrival in folder.iter_mut() {
            let Source { from, item, .. } = &arrival.source;
            let own = || twins(arrival).filter(|twin| twin.from == *from);
            // A twin that still lies beside it is the same pose at another place in the animation.
            let is_renamed = |twin: &&&Source| {
                is_copy_of(item, &twin.item)
                    || (!items.contains(&twin.item) && !arrival.path.with_file_name(&twin.item).exists())
            };
            if let Some(twin) = own().find(is_renamed).filter(|_| own().all(|twin| twin.item != *item)) {
                items.insert(twin.item.clone());
                arrival.source.item.clone_from(&twin.item);
            }
        }
    }
}

/// `kick (1).png` or `kick - Copy.png` for `kick.png`.
fn is_copy_of(name: &str, original: &str) -> bool {
    let mark = names::split(name).0.strip_prefix(names::split(original).0).unwrap_or_default();
    mark.trim_start().starts_with('(') || mark.to_lowercase().contains("copy")
}

/// The folders, by `Source::from`, whose files would replace earlier ones that they mostly do not resemble.
pub(super) fn different(character: &Character, arrivals: &[Arrival]) -> BTreeMap<String, DifferentSource> {
    let mut earlier = FxHashMap::<(&str, &str), Vec<(&Source, &Contents)>>::default();
    imported(character).for_each(|it| earlier.entry((&it.0.from, &it.0.item)).or_default().push(it));
    let look = |contents: &Contents| contents.bitmap().ok().map(|it| Look::of(&it.sprite(it.guess_key())));
    let is_different = |arrival: &Arrival| {
        let versions = earlier.get(&(&*arrival.source.from, &*arrival.source.item))?;
        if versions.iter().any(|(source, _)| source.digest == arrival.source.digest) {
            return Some(false);
        }
        let is_untouched =
            |(source, old): &&(&Source, &Contents)| old.bytes().is_ok_and(|it| names::digest(&it) == source.digest);
        let (_, old) = versions.iter().rfind(is_untouched)?;
        Some(look(old).zip(look(&arrival.contents)).is_none_or(|(old, new)| !old.likeness(&new).is_retouched()))
    };
    let folders = arrivals.chunk_by(|a, b| a.source.from == b.source.from).filter_map(|folder| {
        let verdicts: Vec<_> = folder.par_iter().filter_map(|it| Some((it, is_different(it)?))).collect();
        let changed: Vec<&Arrival> = verdicts.iter().filter(|(_, is_different)| *is_different).map(|it| it.0).collect();
        let first = changed.first().filter(|first| first.is_from_copy || changed.len() * 2 > verdicts.len())?;
        let (name, earlier) = match changed.len() {
            1 => (first.path.display().to_string(), first.source.item.clone()),
            _ => (first.path.parent()?.display().to_string(), first.source.from.rsplit_once(' ')?.0.to_owned()),
        };
        Some((first.source.from.clone(), DifferentSource { name, earlier }))
    });
    folders.collect()
}

/// The name to ask for, for each file. Where only the folder tells files apart, `walk/1.png` becomes `walk-1.png`.
pub(super) fn file_names(arrivals: &[Arrival], taken: &FreeNames) -> Vec<String> {
    let mut counts = FxHashMap::<String, usize>::default();
    arrivals.iter().for_each(|arrival| *counts.entry(names::folded(&arrival.source.item)).or_default() += 1);
    let (mut taken, mut wanted) = (taken.clone(), Vec::new());
    let is_number = |arrival: &Arrival| is_only_a_number(&arrival.source.item);
    for folder in arrivals.chunk_by(|a, b| a.source.from == b.source.from) {
        let is_one_of_several = folder.len() < arrivals.len();
        let numbers_clash =
            is_one_of_several || folder.iter().any(|it| is_number(it) && !taken.reserve(&it.source.item));
        wanted.extend(folder.iter().map(|arrival| {
            let (item, parent) = (&arrival.source.item, arrival.path.parent().and_then(|parent| parent.file_name()));
            let clashes =
                if is_number(arrival) { numbers_clash } else { is_one_of_several && counts[&names::folded(item)] > 1 };
            match parent.filter(|_| clashes && !matches!(arrival.found, Found::Document)) {
                Some(parent) => format!("{}-{item}", parent.to_string_lossy()),
                None => item.clone(),
            }
        }));
    }
    wanted
}

/// Whether a file's name says nothing without its folder's.
pub fn is_only_a_number(file: &str) -> bool {
    !names::split(file).0.contains(char::is_alphabetic)
}
