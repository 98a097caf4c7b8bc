//! Seeded edits to converted characters. `MUGEN_CHARACTERS` is a folder with a character in each of its folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use vscc_core::karma::Scorer;
use vscc_core::{
    Branch, Character, Contents, Damage, Destination, Environment, Input, Move, MoveId, PictureId, Rect, Ticks, Trigger,
};
use vscc_media::Bitmap;

use crate::export::Package;
use crate::original::{BaseMove, Original};

pub struct Converted {
    pub name: String,
    pub def: PathBuf,
    pub character: Character,
}

pub fn convert(def: &Path) -> Character {
    let mut character = Character::blank("");
    crate::convert(&mut character, def, Default::default(), Default::default(), &Default::default()).unwrap();
    character
}

pub fn characters() -> impl Iterator<Item = Converted> {
    let folder = std::env::var_os("MUGEN_CHARACTERS").expect("MUGEN_CHARACTERS is a folder of characters");
    let folders: BTreeSet<PathBuf> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.into_iter().filter(|folder| folder.is_dir()).map(|folder| {
        let name = folder.file_name().unwrap().to_string_lossy().into_owned();
        let def = vscc_project::disk::real_path(crate::definition_among(&[folder]).unwrap().unwrap()).unwrap();
        Converted { name, character: convert(&def), def }
    })
}

/// `SEED` gives other edits.
pub fn dice(name: &str) -> Rng {
    Rng::with_seed(vscc_core::names::digest((std::env::var("SEED").unwrap_or_default() + name).as_bytes()))
}

pub fn patched(character: &Character) -> Package {
    crate::patch::package(character, &Default::default()).unwrap().unwrap()
}

/// The attacks that an input starts on the ground, one for each state, shuffled.
pub fn attacks(character: &Character, rng: &mut Rng) -> Vec<BaseMove> {
    let (mut all, mut seen) = (Original::of(character).unwrap().unwrap().baseline.moves, BTreeSet::new());
    all.retain(|BaseMove { made, provenance, .. }| {
        let is_attack = !provenance.entries.is_empty() && made.hit_runs().next().is_some() && !made.is_air_only();
        is_attack && provenance.first_state().is_some_and(|state| seen.insert(state))
    });
    rng.shuffle(&mut all);
    all
}

/// How to tell that an export has an edit.
#[derive(Clone, Debug)]
pub enum Sign {
    LastsLonger(i32),
    HurtsMore,
    /// The input starts the move.
    Starts(Input),
    /// The input starts a new move while it plays.
    Interrupts(Input),
    Advances,
    HasBox(Rect),
    Shows(PictureId),
}

pub type Edit = fn(&mut Character, &BaseMove, &mut Rng) -> Option<Sign>;

pub const EDITS: [(&str, Edit); 9] = [
    ("damage", damage),
    ("ticks", ticks),
    ("new frame", new_frame),
    ("removed frame", removed_frame),
    ("input", input),
    ("new move", new_move),
    ("rewritten", shift),
    ("box", attack_box),
    ("repainted", repaint),
];

pub fn damage(character: &mut Character, base: &BaseMove, rng: &mut Rng) -> Option<Sign> {
    let is_alone = base.made.hit_runs().count() == 1 && base.made.links().all(|id| character.effects().contains(&id));
    let dealt = Scorer::default().score(character, base.id).filter(|_| is_alone)?.damage;
    character.amend(base.id, |edited| edited.damage = Damage::Pinned(dealt + rng.u32(10..40)));
    Some(Sign::HurtsMore)
}

pub fn attack_box(character: &mut Character, base: &BaseMove, rng: &mut Rng) -> Option<Sign> {
    let index = base.made.hit_runs().next()?.start;
    let old = *base.made.frames[index].boxes.first()?;
    let new = Rect { right: old.right + rng.i16(5..30), ..old };
    // The conversion may have cut the element into several frames.
    let shown = &base.provenance.frames;
    let same = (0..shown.len())
        .filter(|&at| (shown[at].action, shown[at].element) == (shown[index].action, shown[index].element));
    let same = same.filter(|&at| base.made.frames[at].boxes.first() == Some(&old));
    character.amend(base.id, |edited| same.for_each(|at| edited.frames[at].boxes[0] = new));
    Some(Sign::HasBox(new))
}

/// A frame that does not strike, of a move that plays each of its frames once.
fn quiet_frame(BaseMove { made, .. }: &BaseMove, rng: &mut Rng) -> Option<usize> {
    let is_plain =
        made.looping.is_none() && made.frames.iter().all(|it| it.speed_change.y.0 == 0 && it.super_freeze.0 == 0);
    let quiet: Vec<usize> = (1..made.frames.len() - 1).filter(|&index| !made.frames[index].strikes()).collect();
    rng.choice(quiet).filter(|_| is_plain)
}

fn ticks(character: &mut Character, base: &BaseMove, rng: &mut Rng) -> Option<Sign> {
    let (index, more) = (quiet_frame(base, rng)?, rng.u16(1..6));
    character.amend(base.id, |edited| edited.frames[index].ticks.0 += more);
    Some(Sign::LastsLonger(more.into()))
}

fn new_frame(character: &mut Character, base: &BaseMove, rng: &mut Rng) -> Option<Sign> {
    let (index, ticks) = (quiet_frame(base, rng)?, rng.u16(1..6));
    let (picture, targets) = (character.standing_frame()?.picture, base.made.frames[index].targets.clone());
    let new = vscc_core::Frame { picture, targets, ticks: Ticks(ticks), ..Default::default() };
    character.amend(base.id, |edited| edited.insert_frames(index + 1, vec![new]));
    Some(Sign::LastsLonger(ticks.into()))
}

fn removed_frame(character: &mut Character, base: &BaseMove, rng: &mut Rng) -> Option<Sign> {
    let index = quiet_frame(base, rng).filter(|&index| !base.made.frames[index - 1].strikes())?;
    character.amend(base.id, |edited| _ = edited.remove_frame(index));
    Some(Sign::LastsLonger(-i32::from(base.made.frames[index].ticks.0)))
}

fn can_start_at_once(made: &Move) -> bool {
    made.conditions.is_empty() && !made.branch_only && made.environments.contains(Environment::STAND)
}

fn input(character: &mut Character, base: &BaseMove, _: &mut Rng) -> Option<Sign> {
    let input: Input = "42Z".parse().ok().filter(|_| can_start_at_once(&base.made))?;
    character.amend(base.id, |edited| edited.trigger = Trigger::Player(vec![input.clone()]));
    Some(Sign::Starts(input))
}

/// A copy, which can interrupt the move that it was copied from.
fn new_move(character: &mut Character, base: &BaseMove, rng: &mut Rng) -> Option<Sign> {
    quiet_frame(base, rng).filter(|_| base.made.rank == vscc_core::Rank::default())?;
    let input: Input = "62C".parse().ok().filter(|_| can_start_at_once(&base.made))?;
    let trigger = Trigger::Player(vec![input.clone()]);
    let new = character.moves.add(Move { name: "A new move".into(), trigger, ..base.made.clone() }).ok()?;
    character.amend(base.id, |edited| edited.branches.push(Branch::to(Destination::Move(new))));
    Some(Sign::Interrupts(input))
}

fn shift(character: &mut Character, base: &BaseMove, rng: &mut Rng) -> Option<Sign> {
    let index = quiet_frame(base, rng)?;
    character.amend(base.id, |edited| edited.frames[index].shift.x += 20);
    Some(Sign::Advances)
}

fn repaint(character: &mut Character, base: &BaseMove, _: &mut Rng) -> Option<Sign> {
    let id = base.made.frames.iter().find_map(|frame| frame.picture)?;
    let picture = character.pictures.get_mut(id)?;
    let bitmap = picture.contents.bitmap().ok()?;
    let flipped = bitmap.rgba().iter().rev().copied().collect();
    picture.contents = Contents::from_bytes(Bitmap::from_rgba(bitmap.width, bitmap.height, flipped).to_png());
    Some(Sign::Shows(id))
}

pub struct Made {
    pub kind: &'static str,
    pub id: MoveId,
    pub states: Vec<i32>,
    pub sign: Sign,
}

/// One edit of each kind, each to another move, as far as the character has moves for them.
pub fn at_random(character: &mut Character, rng: &mut Rng) -> Vec<Made> {
    let (mut attacks, mut kinds) = (attacks(character, rng), EDITS);
    rng.shuffle(&mut kinds);
    let made = kinds.into_iter().filter_map(|(kind, edit)| {
        let (place, sign) =
            attacks.iter().enumerate().find_map(|(at, base)| Some((at, edit(character, base, rng)?)))?;
        let base = attacks.remove(place);
        Some(Made { kind, id: base.id, states: base.provenance.states(), sign })
    });
    made.collect()
}
