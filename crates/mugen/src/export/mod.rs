//! A fighter as a M.U.G.E.N 1.0 character, which Ikemen GO loads too.

pub(crate) mod air;
pub(crate) mod branches;
pub(crate) mod cmd;
pub(crate) mod cns;
mod command_list;
pub(crate) mod conditions;
mod cpu;
mod def;
mod differences;
pub(crate) mod effects;
mod folder;
mod gauges;
pub(crate) mod host;
pub(crate) mod inputs;
mod jumps;
mod keys;
pub(crate) mod localcoord;
mod move_list;
mod palettes;
pub(crate) mod plan;
pub(crate) mod portraits;
pub(crate) mod report;
mod roles;
pub(crate) mod script;
pub(crate) mod sff;
pub(crate) mod snd;
mod sprites;
pub mod stage;
pub(crate) mod states;
mod stock_poses;
pub(crate) mod variables;
mod variants;

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use vscc_arena::combos::Route;
use vscc_core::wording::{counted, tally};
use vscc_core::{Character, Contact, Frame, Problem, Progress, Refusal, Repeat, Ticks, check};
use vscc_media::{Palette, PaletteFormat};

use air::Action;
use def::Stem;
pub use def::plain_name;
pub(crate) use folder::RECEIPT;
pub use folder::name_of;
use localcoord::Localcoord;
use plan::{Plan, State, StateKind};
pub use report::{Note, Notes, Report};
use roles::Roles;

/// The states that the engines enter before a round and after winning one.
const INTRO_STATE: i32 = 191;
const WIN_STATE: i32 = 180;

/// What an export can hold besides the fighter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// The engines show one of these, at random, on the victory screen.
    pub win_quotes: Vec<String>,
    /// For the lists of moves, and for the CPU to do.
    pub combos: Vec<Route>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// An exported character that is not on the disk yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Package {
    /// The .def is the first.
    pub files: Vec<File>,
    /// What it holds, a sentence each.
    pub summary: Vec<String>,
    pub notes: Notes,
    /// For a patched character, how it differs from the author's, as the lines of a unified diff.
    pub diff: Vec<String>,
    /// The digests of the author's files, by lower-case path.
    pub(crate) authors: BTreeMap<String, u64>,
}

impl Package {
    /// Writes all of it into `folder`, or nothing.
    pub fn write(self, folder: &Path) -> Result<Report, Refusal> {
        let (name, def) = (name_of(folder)?, self.files.first().map_or("", |def| &def.name));
        let mut summary = self.summary;
        let replaced = folder::write(folder, &self.files, &self.authors)?;
        let listed = if def.eq_ignore_ascii_case(&format!("{name}.def")) { name } else { format!("{name}/{def}") };
        let shown = report::one_line(&listed);
        summary.push(match replaced {
            Some(kept) => format!("The author's files that it replaced are in {}.", kept.display()),
            None if listed.contains([',', ';']) => {
                "Rename the folder and its .def to play it: select.def cannot list a comma or a semicolon.".into()
            }
            None => {
                format!("Copy the folder into the engine's chars, and add {shown} to [Characters] in data/select.def.")
            }
        });
        Ok(Report { definition: folder.join(def), summary, notes: self.notes })
    }
}

/// Builds the whole character and writes it into `folder`, or nothing.
pub fn export(character: &Character, folder: &Path, extras: &Extras, progress: &Progress) -> Result<Report, Refusal> {
    let package = package(character, &name_of(folder)?, extras, progress)?;
    progress.go_on()?;
    package.write(folder)
}

/// Whatever blocks Compile blocks an export too.
pub(crate) fn check(character: &Character) -> Result<(), Refusal> {
    let is_sound = check::missing_files(character).is_empty() && check::mistakes(character).is_empty();
    if is_sound { Ok(()) } else { Err(Refusal::Problems(check::check(character))) }
}

/// The files for a folder called `name`, all built anew.
pub fn package(character: &Character, name: &str, extras: &Extras, progress: &Progress) -> Result<Package, Refusal> {
    check(character)?;
    let (plan, roles, stem) = (Plan::of(character)?, Roles::of(character), Stem::of(name));
    let localcoord = Localcoord::of(&plan);
    let poses = variants::poses(&plan, &roles);
    let common = roles.actions(&plan);
    let own = poses.iter().chain(&plan.states).map(action_of);
    let shown = plan.effects.actions.iter().map(|(_, action)| action);
    let mut actions: Vec<Action> = common.iter().chain(shown).cloned().chain(own).collect();
    actions.sort_by_key(|action| action.number);
    actions.dedup_by_key(|action| action.number);

    let mut notes = Notes::default();
    differences::list(&plan, &roles, extras, &mut notes);
    let sprites = sprites::collect(&plan, &roles, &actions, progress, &mut notes)?;
    let sounds = snd::played(&plan, &roles);
    let mut animations = air::write(&character.name, &actions, |id| sprites.keys.get(&id).copied());
    states::throws::poses_action(&mut animations, &plan);
    gauges::actions(&mut animations, character);
    let mut files = vec![
        (format!("{name}.def"), def::write(character, &stem, localcoord).into_bytes()),
        (stem.file("sff"), sprites.sff.to_bytes().ok_or_else(|| too_large("pictures"))?),
        (stem.file("snd"), snd::write(&plan, &sounds, &mut notes)?),
        (stem.file("air"), animations.into_bytes()),
        (stem.file("cmd"), cmd::write(&plan, &extras.combos).into_bytes()),
        (stem.file("cns"), cns::write(&plan, &roles, &common, &poses, extras).into_bytes()),
        (command_list::FILE.into(), command_list::write(&plan, &extras.combos).into_bytes()),
        (stem.move_list(), move_list::write(&plan, &extras.combos, &notes).into_bytes()),
    ];
    for (option, colours) in sprites.options.into_iter().enumerate() {
        files.push((stem.palette(option), Palette { colours }.encode(PaletteFormat::MugenAct, "")));
    }
    let files = files.into_iter().map(|(name, bytes)| File { name, bytes }).collect();
    let summary = summary(&plan, sounds.len(), localcoord);
    Ok(Package { files, summary, notes, diff: Vec::new(), authors: BTreeMap::new() })
}

pub(crate) fn action_of<'a>(state: &State<'a>) -> Action<'a> {
    let (playing, count) = (state.playing, state.playing.frames.len());
    let mut frames = Cow::Borrowed(&playing.frames[..]);
    let mut loop_start = if state.kind == StateKind::Win { count.saturating_sub(1) } else { 0 };
    if state.kind.is_shot() {
        // Projectiles meet one another by their target boxes.
        for Frame { targets, boxes, contact, .. } in frames.to_mut() {
            if *contact == Contact::Block {
                boxes.clear();
            } else if targets.is_empty() {
                targets.clone_from(boxes);
            }
        }
        let endless = state.looping().filter(|own| own.last + 1 == count && !matches!(own.repeat, Repeat::Times(_)));
        loop_start = endless.map_or(0, |looping| looping.first);
    }
    if state.has_armour() {
        // The one more at the end is where a blow on the last tick leaves the animation.
        let elements = playing.frames.iter().flat_map(|frame| {
            let (count, ticks) = if frame.armour > 0 { (frame.ticks.0.max(1), Ticks(1)) } else { (1, frame.ticks) };
            std::iter::repeat_n(Frame { ticks, ..frame.clone() }, count.into())
        });
        let last = playing.frames.last().map(|last| Frame { boxes: Vec::new(), ..last.clone() });
        frames = elements.chain(last).collect();
    }
    Action { number: state.action, title: Cow::Borrowed(&playing.name), frames, loop_start }
}

fn summary(plan: &Plan, sounds: usize, localcoord: Localcoord) -> Vec<String> {
    let Character { moves, pictures, .. } = plan.character;
    let counts = [(moves.len(), "move"), (pictures.count(), "picture"), (sounds, "sound")];
    let palettes = counted(vscc_core::PALETTE_OPTIONS, "palette");
    let mut summary = vec![format!("It has {} and {palettes}.", tally(counts).collect::<Vec<_>>().join(", "))];
    if localcoord.is_adjusted {
        let (width, height) = (localcoord.screen_width, localcoord.screen_height());
        summary.push(format!("Its localcoord is {width}x{height}, so that it stands as tall as other fighters."));
    }
    summary
}

fn too_large(what: &str) -> Problem {
    Problem::new("the export", format_args!("there are more {what} than the engines' files can hold"), "remove some")
}
