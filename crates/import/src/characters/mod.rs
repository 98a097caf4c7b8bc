//! Which clips show one character. A pack may have several, each in several forms, sizes and colours.

mod directions;
mod little_fighter;
mod looks;
mod numbers;
mod views;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::Role;

use crate::names::{Meaning, Name, Vocabulary, is_number};
use crate::read::{Clip, Form, passed_over};
use crate::{Doubt, Pose, Remedy};
use looks::Look;
pub(crate) use views::side_views;

const LONGEST_MOVE: usize = 30;
const MOST_PICTURES_OF_A_PART: usize = 4;
/// Two sets of moves are compared by the first poses of this many.
const MOST_STARTS: usize = 4;
const WORTH_OF_A_MOVE: usize = 20;
const WORTH_OF_A_NAMED_POSE: usize = 45;
/// With fewer poses than this beside a whole character, it is a portrait or a row of sample colours.
const FEWEST_SHAPES: usize = 8;

/// One of the characters in a pack.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Unique within the pack.
    pub name: String,
    pub(crate) clips: Vec<Clip>,
    pub(crate) notes: Vec<String>,
    place: Vec<String>,
    fingerprints: FxHashSet<u64>,
    /// It shares a sheet with another, which comes first.
    is_second: bool,
    /// How many words its clips have before or after the move. A variant, such as `hero_carrying`, has more.
    name_length: usize,
}

/// The last name in a path that says more than "sprites", "left" or "no outline".
pub(crate) fn label(place: &[String]) -> String {
    let names = place.iter().rev().map(|folder| Name::of(folder).plain());
    let says_little =
        |word: &String| is_number(word) || Vocabulary::is_direction(word) || Vocabulary::VARIANT.holds(word);
    names
        .filter(|name| !name.words.iter().all(says_little))
        .map(|name| name.title())
        .next()
        .unwrap_or_else(|| "Fighter".to_owned())
}

fn role_of(clip: &Clip) -> Option<Role> {
    if let Some(Meaning::Role(role, _)) = clip.name.meaning() { Some(role) } else { None }
}

/// Handles packs with one folder or file a move: the clip takes that folder's name, and moves up to the folder above.
/// `depth` is how deep the folder that the user chose is; the names of folders above it are ignored.
fn lift_out_of_move_folders(clips: &mut [Clip], depth: usize) {
    // Two passes, for paths such as Attack/1/0.png.
    for _ in 0..2 {
        let mut occupants = FxHashMap::<Vec<String>, (usize, bool)>::default();
        for clip in clips.iter() {
            let stands = matches!(role_of(clip), Some(Role::Stand));
            for length in depth.min(clip.place.len())..=clip.place.len() {
                let entry = occupants.entry(clip.place[..length].to_vec()).or_default();
                *entry = (entry.0 + 1, entry.1 || stands);
            }
        }
        let folder_of = |clip: &Clip| Name::of(clip.place.last().map_or("", String::as_str));
        let parent_of = |clip: &Clip| clip.place[..clip.place.len().saturating_sub(1)].to_vec();
        let is_alone = |clip: &Clip| occupants.get(&clip.place).is_some_and(|(count, _)| *count == 1);
        let has_move_folders: FxHashSet<Vec<String>> =
            clips.iter().filter(|clip| is_alone(clip) && folder_of(clip).has_action()).map(parent_of).collect();
        for clip in clips.iter_mut().filter(|clip| clip.place.len() >= depth.max(1)) {
            let (folder, is_alone) = (folder_of(clip), is_alone(clip));
            let is_own_folder = clip.place.len() == depth;
            let is_character = !is_alone && occupants.get(&clip.place).is_some_and(|(_, stands)| *stands);
            let is_numbered = is_alone && !is_own_folder && !folder.has_words() && !clip.name.plain().has_words();
            let is_unnamed_move = is_alone && !clip.name.plain().has_words() && clip.rows.is_empty() && !is_own_folder;
            let is_move = (folder.has_action() && (!is_character || folder.plain().words.len() == 1))
                || (is_alone && has_move_folders.contains(&parent_of(clip)))
                || (is_unnamed_move && folder.plain().has_words());
            // A sheet of several rows that happens to lie in "my punch game" is not one punch.
            let is_whole_sheet = is_own_folder && clip.rows.len() > 1 && folder.plain().words.len() > 1;
            if (is_numbered || is_move) && !is_whole_sheet {
                let says_more = clip.name.has_action() && (clip.name.meaning() != folder.meaning() || !is_alone);
                let is_distinct = !is_alone || (!clip.name.has_words() && !clip.name.words.is_empty());
                clip.name = match () {
                    () if says_more && folder.has_action() && is_alone => folder,
                    () if says_more => clip.name.clone(),
                    () if is_distinct => folder.followed_by(&clip.name),
                    () => folder,
                };
                clip.place.pop();
            }
        }
    }
}

/// The words that say whose clips these are, as `adventurer` does in `adventurer-idle` and `adventurer-run`.
fn character_words(clips: &[Clip]) -> Vec<Vec<String>> {
    let is_rest =
        |word: &str| [Vocabulary::STAND, Vocabulary::WALK, Vocabulary::RUN].iter().any(|rest| rest.holds(word));
    let stands = clips.iter().any(|clip| role_of(clip) == Some(Role::Stand));
    let mut found: Vec<Vec<String>> = Vec::new();
    for clip in clips.iter().filter(|clip| !stands || role_of(clip) == Some(Role::Stand)) {
        let words = &clip.name.words;
        let action = words
            .iter()
            .rposition(|word| is_rest(word))
            .or_else(|| words.iter().position(|word| Vocabulary::is_action(word)));
        let Some(action) = action else { continue };
        let after = words[action + 1..]
            .iter()
            .filter(|word| !is_number(word) && !Vocabulary::is_direction(word) && !Vocabulary::is_action(word));
        let is_turning = |word: &&String| word.len() > 1 && Vocabulary::LEFTWARD.holds(word);
        let before: Vec<String> = words[..action].iter().filter(|word| !is_turning(word)).cloned().collect();
        let whole: Vec<String> = before.iter().chain(after).cloned().collect();
        let unnumbered: Vec<String> = whole.iter().filter(|word| !is_number(word)).cloned().collect();
        let is_shared = |identity: &Vec<String>| {
            let owned = clips.iter().filter(|other| identity.iter().all(|word| other.name.words.contains(word)));
            let meanings: Vec<_> = owned.map(|other| other.name.meaning()).collect();
            let is_varied = meanings.iter().any(|meaning| *meaning != meanings[0]);
            // Without a standing clip to go by, "strong" in "strong kick" and "strong jump" would be someone's name.
            let moves_about = || meanings.iter().any(|meaning| matches!(meaning, Some(Meaning::Role(Role::Walk, _))));
            if meanings.len() == clips.len() { stands || is_varied } else { is_varied && (stands || moves_about()) }
        };
        let is_stance_word = |identity: &Vec<String>| {
            identity
                .iter()
                .all(|word| [Vocabulary::AIR, Vocabulary::LOW, Vocabulary::NON_COMBAT].iter().any(|it| it.holds(word)))
        };
        let choices = [whole, unnumbered, before].into_iter();
        found.extend(choices.filter(|identity| !is_stance_word(identity)).find(is_shared));
    }
    // With no stand, a picture that has only the start of the other names shows who they are of.
    for bare in clips.iter().filter(|clip| !stands && clip.name.has_words() && !clip.name.has_action()) {
        let is_move = |other: &Clip| other.name.has_action() && other.name.words.starts_with(&bare.name.words);
        found.extend(clips.iter().any(is_move).then(|| bare.name.words.clone()));
    }
    let cast = clips.iter().flat_map(|clip| &clip.name.words).filter(|word| Vocabulary::CAST.holds(word));
    let cast: BTreeSet<&String> = cast.collect();
    found.extend(cast.iter().filter(|_| cast.len() > 1).map(|&word| vec![word.clone()]));
    found.sort_by_key(|identity| Reverse(identity.len()));
    found
}

/// Whether a sheet holds several moves although its name has an action word, as `death_knight` does. A single move that
/// wraps over several rows fills every row but the last.
fn holds_many_moves(clip: &Clip, is_alone: bool) -> bool {
    let Some((_, rows)) = clip.rows.split_last().filter(|(_, rows)| rows.len() > 1) else { return false };
    let is_just_an_action = clip.name.plain().words.iter().all(|word| is_number(word) || Vocabulary::is_action(word));
    let is_ragged = rows.iter().any(|length| *length != rows[0]);
    match is_alone && clip.frames.len() > LONGEST_MOVE {
        true => is_ragged || !is_just_an_action,
        false => is_ragged && !is_just_an_action && clip.frames.len() > LONGEST_MOVE / 3,
    }
}

/// Takes the character's name off the front of clips that all start with it, as it may hide a move's name, as in
/// `yaniair`, or sound like one, as in `dead_eye_idle`.
fn take_shared_name(clips: &mut [Clip]) -> Option<Name> {
    let titles: Vec<String> = clips.iter().map(|clip| clip.name.words.join(" ")).collect();
    let first = titles.first().filter(|_| titles.len() > 2)?;
    let shared =
        |title: &String| first.chars().zip(title.chars()).take_while(|(a, b)| a == b).map(|it| it.0.len_utf8()).sum();
    let (name, _) = first.split_at(titles.iter().map(shared).min()?);
    // It ends between words, or else inside a first word that is not known.
    let whole_words = name.rfind(' ').map(|space| &name[..=space]);
    let name = whole_words.or(Some(name).filter(|name| name.len() > 2 && !Name::of(name).has_action()))?;
    let rests: Vec<Name> = titles.iter().map(|title| Name::of(&title[name.len()..])).collect();
    let is_at_rest = |name: &Name| matches!(name.meaning(), Some(Meaning::Role(Role::Stand | Role::Walk, _)));
    let understood =
        |names: &mut dyn Iterator<Item = &Name>| FxHashSet::from_iter(names.filter_map(Name::meaning)).len();
    let is_better = understood(&mut rests.iter()) > understood(&mut clips.iter().map(|clip| &clip.name));
    (is_better && rests.iter().any(is_at_rest)).then(|| {
        clips.iter_mut().zip(rests).for_each(|(clip, rest)| clip.name = rest);
        Name::of(name)
    })
}

/// Adds a sheet with no names to the characters. It is the next page of one that has its name and looks, if there is one.
fn add_sheet(sheets: &mut Vec<Candidate>, name: &str, place: &[String], sheet: Clip) {
    let unnumbered = |name: &str| Name::of(name).without_frame_number().0;
    for (order, clip) in looks::by_look(sheet).into_iter().enumerate() {
        let is_earlier_page = |earlier: &&mut Candidate| {
            earlier.name != name
                && unnumbered(&earlier.name) == unnumbered(name)
                && !earlier.is_prop()
                && Look::of(&earlier.clips[0].frames).is_like(&Look::of(&clip.frames))
        };
        let earlier = sheets.iter_mut().find(is_earlier_page);
        match earlier {
            Some(earlier) => {
                earlier.name =
                    Some(unnumbered(name).title()).filter(|name| !name.is_empty()).unwrap_or_else(|| label(place));
                earlier.fingerprints.extend(clip.poses().map(|pose| pose.fingerprint));
                earlier.clips.push(clip);
            }
            None => {
                sheets.push(Candidate { is_second: order > 0, ..Candidate::new(name.to_owned(), place, vec![clip]) })
            }
        }
    }
}

/// Splits the clips of one folder and format into characters.
fn split_by_character(place: &[String], mut clips: Vec<Clip>) -> Vec<Candidate> {
    numbers::name_mugen_groups(&mut clips);
    let shared_name = take_shared_name(&mut clips).unwrap_or_default();
    let character_words = character_words(&clips);
    let mut owners = BTreeMap::<Vec<String>, Vec<Clip>>::new();
    let mut sheets = Vec::new();
    let is_alone = clips.len() == 1;
    let are_moves_named = clips.iter().any(|clip| matches!(role_of(clip), Some(Role::Stand | Role::Walk)));
    for mut clip in clips {
        let is_long = !are_moves_named && clip.frames.len() > LONGEST_MOVE;
        let identity =
            character_words.iter().find(|identity| identity.iter().all(|word| clip.name.words.contains(word)));
        let is_whole_sheet = (!clip.name.has_action() && (clip.rows.len() > 1 || is_alone || is_long))
            || holds_many_moves(&clip, is_alone);
        if is_whole_sheet {
            let name = if clip.name.plain().has_words() { clip.name.plain().title() } else { label(place) };
            if !clip.name.is_of_a_prop() || holds_many_moves(&clip, is_alone) {
                clip.name = Name::default();
            }
            add_sheet(&mut sheets, &name, place, clip);
            continue;
        }
        for word in identity.into_iter().flatten() {
            clip.name.words.iter().position(|own| own == word).map(|at| clip.name.words.remove(at));
        }
        owners.entry(identity.cloned().unwrap_or_default()).or_default().push(clip);
    }
    let candidate = |(words, clips): (Vec<String>, _)| {
        let (name_length, identity) = (words.len(), shared_name.followed_by(&Name { words }).plain());
        let name = if identity.has_words() { identity.title() } else { label(place) };
        Candidate { name_length, ..Candidate::new(name, place, clips) }
    };
    owners.into_iter().map(candidate).chain(sheets).collect()
}

/// Two clips with the same name, or the same meaning and poses, are one animation supplied in two formats.
#[derive(PartialEq, Eq, Hash)]
enum ClipKey {
    Name(Name),
    Poses(Option<Meaning>, Vec<u64>),
}

impl ClipKey {
    fn of(clip: &Clip) -> [Self; 2] {
        let fingerprints = clip.frames.iter().map(|frame| frame.pose.fingerprint).collect();
        [Self::Name(clip.name.plain()), Self::Poses(clip.name.meaning(), fingerprints)]
    }
}

impl Candidate {
    fn new(name: String, place: &[String], clips: Vec<Clip>) -> Self {
        let fingerprints = clips.iter().flat_map(Clip::poses).map(|pose| pose.fingerprint).collect();
        Self { name, clips, notes: Vec::new(), place: place.to_vec(), fingerprints, is_second: false, name_length: 0 }
    }

    /// A representative pose: standing if there is one, else walking, else the first.
    pub fn likeness(&self) -> Option<&Pose> {
        let with_role = |role| self.clips.iter().find(|clip| role_of(clip) == Some(role));
        with_role(Role::Stand).or_else(|| with_role(Role::Walk)).or(self.clips.first())?.poses().next()
    }

    pub(crate) fn is_named(&self) -> bool {
        self.clips.iter().any(|clip| clip.name.meaning().is_some())
    }

    /// The number of leading folders that the two paths have in common.
    fn shared_folders(&self, other: &Self) -> usize {
        self.place.iter().zip(&other.place).take_while(|(own, theirs)| own == theirs).count()
    }

    fn has_stand(&self) -> bool {
        self.clips.iter().any(|clip| role_of(clip) == Some(Role::Stand))
    }

    /// How many poses it has, not counting the same one in other colours.
    fn shapes(&self) -> usize {
        FxHashSet::from_iter(self.clips.iter().flat_map(Clip::poses).map(Pose::shape)).len()
    }

    fn is_prop(&self) -> bool {
        !self.has_stand()
            && (Name::of(&self.name).is_of_a_prop() && self.clips.len() < 5
                || self.clips.iter().all(|clip| clip.name.is_of_a_prop()))
    }

    /// Whether it is the limbs of a cut-out puppet, which another program puts together.
    fn is_in_pieces(&self) -> bool {
        let is_part = |clip: &&Clip| clip.name.has(Vocabulary::PART) && clip.poses().count() <= MOST_PICTURES_OF_A_PART;
        let parts = self.clips.iter().filter(is_part).count();
        parts >= 3 && parts * 2 > self.clips.len()
    }

    fn completeness(&self) -> usize {
        let meanings: Vec<Meaning> = self.clips.iter().filter_map(|clip| clip.name.meaning()).collect();
        let roles: FxHashSet<Role> = self.clips.iter().filter_map(role_of).collect();
        let attacks = meanings.iter().filter(|meaning| matches!(meaning, Meaning::Attack(_))).count();
        let essentials = [roles.contains(&Role::Stand), roles.contains(&Role::Walk), attacks > 0];
        let named =
            essentials.iter().filter(|has| **has).count() * 100 + (roles.len() + attacks.min(12)) * WORTH_OF_A_MOVE;
        // A big sheet with no names is worth more than a stray named picture, and less than a named fighter.
        let poses = self.fingerprints.len();
        let worth = named.min(poses * WORTH_OF_A_NAMED_POSE)
            + if self.is_named() { poses.min(WORTH_OF_A_MOVE - 1) } else { poses.min(60) * 3 };
        if self.is_prop() || self.is_in_pieces() { 0 } else { worth }
    }

    /// Whether `other` is this fighter again: the same pictures in another format, or more moves in another folder.
    fn is_same_as(&self, other: &Self) -> bool {
        if other.is_second || other.is_in_pieces() {
            return false;
        }
        if self.has_stand() && other.has_stand() {
            return other.likeness().is_some_and(|pose| self.fingerprints.contains(&pose.fingerprint));
        }
        let shared = self.fingerprints.intersection(&other.fingerprints).count();
        if shared * 2 > self.fingerprints.len().min(other.fingerprints.len()) {
            return true;
        }
        let Some(own) = self.likeness() else { return false };
        let names: FxHashSet<&Name> = self.clips.iter().map(|clip| &clip.name).collect();
        // Blows of the same names may be other takes of them, but a second walk is another character's.
        let clashes =
            |clip: &Clip| names.contains(&clip.name) && !matches!(clip.name.meaning(), Some(Meaning::Attack(_)));
        let is_rest_of_it = self.is_named() && !other.clips.iter().any(clashes);
        let is_loose_move =
            other.is_named() || (other.place == self.place && other.clips.iter().all(|clip| clip.rows.len() < 2));
        // Some moves start with a weapon raised or an effect, so one that starts like the stand is enough.
        let starts = other.clips.iter().filter_map(|clip| clip.poses().next());
        let sized =
            starts.filter(|theirs| theirs.height() * 2 > own.height() && theirs.height() * 2 < own.height() * 3);
        let has_same_colours = |theirs: &Pose| {
            own.colour_overlap(theirs) > 0.55 || (other.clips.len() > 1 && self.look().is_like(&other.look()))
        };
        is_rest_of_it && is_loose_move && sized.take(MOST_STARTS).any(has_same_colours)
    }

    fn look(&self) -> Look {
        Look::of(&Vec::from_iter(self.clips.iter().filter_map(|clip| clip.frames.first().cloned())))
    }

    /// Takes out the clips that have a move's name but show a backdrop, a banner or an effect, and names them.
    fn drop_scenery(&mut self) -> Vec<String> {
        let Some(standing) = self.likeness().filter(|_| self.has_stand()).cloned() else { return Vec::new() };
        let look = Look::of(&[standing.clone().into()]);
        let is_solid = |pose: &Pose| i64::from(pose.mass) * 100 > pose.figure().size() * 97;
        let is_scenery = |clip: &mut Clip| {
            let largest = if clip.frames.len() == 1 { 3 } else { 8 };
            let is_foreign = |pose: &Pose| {
                let is_other_size = pose.mass * 2 < standing.mass || pose.mass > standing.mass * 2;
                (is_solid(pose) && !is_solid(&standing))
                    || pose.mass / largest > standing.mass
                    || (is_other_size && !Look::of(&[pose.clone().into()]).shows(&look))
            };
            !clip.name.is_of_a_prop() && clip.poses().all(is_foreign)
        };
        self.clips.extract_if(.., is_scenery).map(|clip| clip.name.title()).filter(|name| !name.is_empty()).collect()
    }

    /// Merges in `other`'s clips. Where both have an animation, the preferred `Form` wins, and takes the other's timing
    /// if it has none.
    fn merge(&mut self, other: Self) {
        let brings_no_names = self.is_named() && !other.is_named();
        let mut places = FxHashMap::default();
        for (at, own) in self.clips.iter().enumerate() {
            ClipKey::of(own).into_iter().for_each(|key| _ = places.entry(key).or_insert(at));
        }
        for mut clip in other.clips {
            let keys = ClipKey::of(&clip);
            if let Some(&at) = keys.iter().filter_map(|key| places.get(key)).min() {
                let own = &mut self.clips[at];
                // A still beside an animation of the same name is its thumbnail.
                let rank = |clip: &Clip| (clip.frames.len() == 1, clip.form);
                if rank(&clip) < rank(own) && !brings_no_names {
                    std::mem::swap(own, &mut clip);
                }
                if own.frames.len() == clip.frames.len() {
                    own.frames.iter_mut().zip(clip.frames).for_each(|(own, twin)| own.ticks = own.ticks.or(twin.ticks));
                }
            } else if clip.name.meaning().is_some()
                || !clip.poses().any(|pose| self.fingerprints.contains(&pose.fingerprint))
            {
                places.extend(keys.map(|key| (key, self.clips.len())));
                self.clips.push(clip);
            }
        }
        self.fingerprints.extend(other.fingerprints);
    }
}

/// Groups clips into characters, the most complete first. `depth` is how deep the folder that the user chose is.
pub(crate) fn candidates(mut clips: Vec<Clip>, depth: usize) -> Vec<Candidate> {
    let mut groups = BTreeMap::<(Form, Vec<String>), Vec<Clip>>::new();
    clips.sort_by_key(|clip| clip.form);
    for same_form in clips.chunk_by_mut(|a, b| a.form == b.form) {
        lift_out_of_move_folders(same_form, depth);
    }
    for clip in clips.into_iter().flat_map(directions::from_the_side) {
        groups.entry((clip.form, clip.place.clone())).or_default().push(clip);
    }
    let mut found: Vec<Candidate> =
        groups.into_iter().flat_map(|((_, place), clips)| split_by_character(&place, clips)).collect();
    found.sort_by_cached_key(|candidate| {
        (!candidate.is_named(), !candidate.has_stand(), Reverse(candidate.completeness()))
    });

    let (mut characters, mut props): (Vec<Candidate>, Vec<Candidate>) = Default::default();
    for candidate in found {
        let same = characters.iter_mut().rev().filter(|other| other.is_same_as(&candidate));
        match same.max_by_key(|other| (other.shared_folders(&candidate), Reverse(other.name_length))) {
            Some(character) => character.merge(candidate),
            None if candidate.is_prop() => props.push(candidate),
            None => characters.push(candidate),
        }
    }
    if characters.is_empty() {
        // With no fighter beside it, "shadow" or "rocket" is the fighter's name.
        characters = std::mem::take(&mut props);
        let clips = characters.iter_mut().flat_map(|character| &mut character.clips);
        clips.for_each(|clip| {
            clip.name.words.retain(|word| !Vocabulary::PROJECTILE.holds(word) && !Vocabulary::EFFECT.holds(word))
        });
    }
    for character in &mut characters {
        let moves = (!character.is_named()).then(|| little_fighter::moves_of(&character.clips)).flatten();
        character.clips.extend(moves.into_iter().flatten());
        let scenery = character.drop_scenery();
        character.notes.extend(passed_over("they do not show the fighter", &scenery));
        let text = format!("{} animations are so unlike the stand that they were left out", scenery.len());
        let doubt = (scenery.len() > character.clips.len()).then(|| Doubt::new(text, Remedy::Cell));
        character.clips.iter_mut().take(1).for_each(|clip| clip.doubts.extend(doubt.clone()));
    }
    props.into_iter().for_each(|prop| assign_prop(&prop, &mut characters));
    characters.sort_by_cached_key(|character| {
        let completeness = character.completeness();
        (
            character.is_second,
            Reverse(completeness / WORTH_OF_A_MOVE),
            character.name_length,
            Reverse(completeness),
            character.name.clone(),
        )
    });
    if let Some(first) = characters.first().map(Candidate::shapes) {
        let is_scrap = |other: &mut Candidate| !other.has_stand() && other.shapes() < FEWEST_SHAPES.min(first / 4);
        let scraps: Vec<String> = characters.extract_if(1.., is_scrap).map(|scrap| scrap.name).collect();
        characters[0].notes.extend(passed_over("they have too few poses to be a character", &scraps));
    }
    if characters.first().is_some_and(|first| !first.is_in_pieces()) {
        characters.retain(|character| !character.is_in_pieces());
    }
    for puppet in characters.iter_mut().filter(|character| character.is_in_pieces()) {
        let text = "these are the limbs of a puppet, and not whole poses; export its animations as frames";
        puppet.clips[0].doubts.push(Doubt { is_absurd: true, ..Doubt::new(text, Remedy::Files) });
    }
    make_names_unique(&mut characters);
    characters
}

/// Gives a projectile, effect or portrait to the characters whose folders are closest to its own.
fn assign_prop(prop: &Candidate, characters: &mut [Candidate]) {
    let nearest = characters.iter().map(|character| character.shared_folders(prop)).max();
    let own = Name::of(&prop.name);
    for character in characters.iter_mut().filter(|character| Some(character.shared_folders(prop)) == nearest) {
        let labelled = |clip: &Clip| {
            let needs_label = prop.place != character.place && clip.name != own;
            Clip { name: if needs_label { own.followed_by(&clip.name) } else { clip.name.clone() }, ..clip.clone() }
        };
        let clips: Vec<Clip> = prop.clips.iter().map(labelled).collect();
        character.clips.extend(clips);
    }
}

/// Adds a distinguishing folder, or else a number, to each repeated name. The most complete character keeps the plain
/// name.
fn make_names_unique(characters: &mut [Candidate]) {
    let mut taken = FxHashMap::<String, Vec<String>>::default();
    for character in characters {
        if let Some(namesake) = taken.get(&character.name) {
            let differing = character.place.iter().filter(|folder| !namesake.contains(folder));
            let folders = differing.map(|folder| format!("{} ({folder})", character.name));
            let numbers = (2..).map(|number| format!("{} ({number})", character.name));
            character.name = folders.chain(numbers).find(|name| !taken.contains_key(name)).unwrap_or_default();
        }
        taken.insert(character.name.clone(), character.place.clone());
    }
}
