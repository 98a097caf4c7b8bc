//! Giving a fighter a clip's pictures and sounds, unless it has them.

use std::collections::{BTreeMap, HashMap};

use vscc_core::names::{self, FreeNames};
use vscc_core::{
    Character, Contents, Frame, Picture, PictureId, Problem, Progress, Refusal, SlotId, Slots, Sound, SoundId,
};

/// The fighter's slot for each of the clip's.
pub struct SlotMap {
    pictures: BTreeMap<PictureId, PictureId>,
    sounds: BTreeMap<SoundId, SoundId>,
}

/// A picture or a sound.
trait Filed: Clone + Eq {
    fn file(&self) -> (&str, &Contents);

    /// The same as another file, with no record of an import.
    fn refiled(&self, file: String, contents: Contents) -> Self;
}

impl Filed for Picture {
    fn file(&self) -> (&str, &Contents) {
        (&self.file, &self.contents)
    }

    fn refiled(&self, file: String, contents: Contents) -> Self {
        Self { file, contents, source: None, ..self.clone() }
    }
}

impl Filed for Sound {
    fn file(&self) -> (&str, &Contents) {
        (&self.file, &self.contents)
    }

    fn refiled(&self, file: String, contents: Contents) -> Self {
        Self::new(file, contents)
    }
}

struct Arrivals<Id, T> {
    known: BTreeMap<Id, Id>,
    new: (Vec<Id>, Vec<T>),
}

impl SlotMap {
    /// `is_home` says that `from` was cut out of this very fighter, whose own slots then serve even if repainted since.
    pub fn fill(
        into: &mut Character,
        from: &Character,
        is_home: bool,
        mut names: FreeNames,
        progress: &Progress,
    ) -> Result<Self, Refusal> {
        progress.begin(from.pictures.count() + from.sounds.count());
        let mut pictures = sort_out((&into.pictures, &from.pictures), is_home, &mut names, progress)?;
        let mut sounds = sort_out((&into.sounds, &from.sounds), is_home, &mut names, progress)?;
        let past_limit = |limit| Problem::of(&from.name, limit);
        pictures.known.extend(pictures.new.0.into_iter().zip(into.add_pictures(pictures.new.1).map_err(past_limit)?));
        sounds.known.extend(sounds.new.0.into_iter().zip(into.add_sounds(sounds.new.1).map_err(past_limit)?));
        Ok(Self { pictures: pictures.known, sounds: sounds.known })
    }

    pub fn apply(&self, frame: &mut Frame) {
        let sound = |id: SoundId| self.sounds.get(&id).copied();
        frame.picture = frame.picture.and_then(|id| self.pictures.get(&id).copied());
        frame.sound = frame.sound.and_then(sound);
        frame.other_sounds = frame.other_sounds.iter().copied().filter_map(sound).collect();
        if let Some(hit) = &mut frame.hit {
            (hit.hit_sound, hit.block_sound) = (hit.hit_sound.and_then(sound), hit.block_sound.and_then(sound));
        }
    }
}

/// A clash of names gives a file a number, so `kick-2.png` may be a copy of `kick.png`, and `kick-2-2.png` of that.
fn family_name(file: &str) -> String {
    let shorter = |name: &String| Some(names::unnumbered(name)).filter(|shorter| shorter != name);
    std::iter::successors(Some(names::folded(file)), shorter).last().unwrap_or_default()
}

fn sort_out<Id: SlotId, T: Filed>(
    (own, arriving): (&Slots<Id, T>, &Slots<Id, T>),
    is_home: bool,
    names: &mut FreeNames,
    progress: &Progress,
) -> Result<Arrivals<Id, T>, Refusal> {
    let mut families = HashMap::<String, Vec<_>>::new();
    for (id, resident) in own.iter() {
        families.entry(family_name(resident.file().0)).or_default().push((id, resident, None));
    }
    let mut arrivals = Arrivals { known: BTreeMap::new(), new: (Vec::new(), Vec::new()) };
    for (id, item) in arriving.iter() {
        progress.step()?;
        let (file, contents) = item.file();
        if is_home && own.get(id).is_some_and(|resident| resident.file().0 == file) {
            arrivals.known.insert(id, id);
            continue;
        }
        let bytes = contents.bytes().map_err(|error| Problem::of(file, error))?;
        let nameless = |of: &T| of.refiled(String::new(), contents.clone());
        let twin = families.get_mut(&family_name(file)).into_iter().flatten().find_map(|(id, resident, read)| {
            let is_twin = nameless(resident) == nameless(item)
                && read.get_or_insert_with(|| resident.file().1.bytes().ok()).as_ref() == Some(&bytes);
            is_twin.then_some(*id)
        });
        match twin {
            Some(twin) => _ = arrivals.known.insert(id, twin),
            // The other fighter's `Contents` must not be shared: Save would take its file for this one's.
            None => arrivals.new.extend([(id, item.refiled(names.take(file), Contents::from_bytes(bytes)))]),
        }
    }
    Ok(arrivals)
}
