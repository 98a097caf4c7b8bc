//! Converts a M.U.G.E.N or Ikemen GO character into a fighter.
//!
//! Sprites, sounds and actions carry over as they are. For the rest, `entries` finds which input starts which state,
//! `engine` runs each state with no opponent, `trace` cuts the run into segments, and `frames` makes a move of each.
//! `routes` tries the inputs again throughout those, to find what can follow. `sparring` then checks each move's
//! damage against that of the original in a match.

mod art;
mod colours;
mod common_commands;
mod conventions;
mod counters;
mod drafts;
mod earlier;
mod effects;
mod engine;
mod entries;
mod files;
mod frames;
mod hits;
mod keeping;
mod leftovers;
mod locate;
mod merge;
mod motion;
mod moves;
mod projectiles;
mod provenance;
mod roles;
mod routes;
mod search;
mod settings;
mod sparring;
mod trace;
mod typist;
mod victims;
mod wording;

use std::path::Path;
use std::sync::Arc;

use vscc_core::limits::{LimitReached, MAX_FRAMES};
use vscc_core::names::{FreeNames, ORIGINAL_SUFFIX};
use vscc_core::sources::{DifferentSource, IfDifferent, Receipt, named_digest};
use vscc_core::wording::counted;
use vscc_core::{Character, Contents, Document, Percent, Problem, Progress, Refusal, Role};

pub(crate) use self::art::is_edited;
use self::art::{Art, Destination};
use self::colours::Colours;
pub use self::common_commands::keep_common_commands;
pub use self::drafts::Origin;
use self::earlier::{Earlier, V1Report};
use self::engine::{Script, Vector};
use self::files::{Files, place_of};
use self::keeping::Kept;
pub use self::keeping::take_in;
pub use self::locate::definition_among;
use self::merge::{Merged, V1};
use self::moves::Converter;
use crate::original::{Baseline, Original, Paths, Units, document_of};
use crate::read::sff::{self, Sff, SffSprite};
use crate::read::snd::Snd;
use crate::report::{Kind, Report};

/// The limit for all sprites together: about 30,000 of 512x512. Links and compression let a small file claim far more.
const MAX_TOTAL_PIXELS: u64 = 8_000_000_000;
const MAX_AIR_JUMPS: f64 = 9.0;
const AIR_GUARD_ACTION: i32 = 132;
const REPORT_SUFFIX: &str = "report.txt";

/// Converts the character that `def` describes into `character`, or changes nothing. It only reads from disk: the new
/// pictures, sounds and report are held until Save. `names` knows the files that new ones must not clash with.
pub fn convert(
    character: &mut Character,
    def: &Path,
    if_different: IfDifferent,
    names: FreeNames,
    progress: &Progress,
) -> Result<Report, Refusal> {
    let mut report = Report::default();
    let mut files = Files::open(def, &mut report)?;
    let kept = Kept::new(keeping::gather(&files), character);
    if !kept.edited.is_empty() {
        files = Files::in_memory(kept.current(), &files.path, &mut Report::default())?;
    }
    convert_files(character, &files, &kept, if_different, names, progress, report)
}

fn convert_files(
    character: &mut Character,
    files: &Files,
    kept: &Kept,
    if_different: IfDifferent,
    names: FreeNames,
    progress: &Progress,
    mut report: Report,
) -> Result<Report, Refusal> {
    let common = common_commands::kept(character);
    let (sprites, script) = (files.sprites()?, files.script(common.as_deref(), &mut report)?);
    let sff = Sff::read(&sprites).map_err(|error| files.problem(&files.def.sprites, error))?;
    let readable = sff.sprites.iter().map(SffSprite::area).filter(|&area| area <= vscc_media::MAX_PIXELS as u64);
    if readable.sum::<u64>() > MAX_TOTAL_PIXELS {
        let fault =
            "its sprites are past the limit of 8 billion pixels in all; remove those that the character does not use";
        return Err(files.problem(&files.def.sprites, fault).into());
    }
    let too_much = |limit: LimitReached| Problem::of(files.path.display(), limit);
    if script.actions.values().map(|action| action.elements.len()).sum::<usize>() > MAX_FRAMES {
        return Err(too_much(LimitReached { what: "frames", limit: MAX_FRAMES }).into());
    }
    let (palette_files, palettes) = match &sff.choices {
        Some(choices) => (Vec::new(), choices.iter().map(|&choice| sff.palettes[choice].clone()).collect()),
        None => files.palettes(&mut report).into_iter().unzip(),
    };
    let (colours, paths) = (Colours(palettes), keeping::paths(files, palette_files));
    let attempt = |from: &str, script: &Script| -> Result<_, Refusal> {
        let (mut edited, mut report) = (character.clone(), report.clone());
        let dest = Destination { character: &mut edited, names: names.clone(), from, progress };
        let conversion = Conversion { files, kept, paths: &paths, script, if_different, dest, report: &mut report };
        let merged = conversion.run(&sff, &colours, &too_much)?;
        progress.go_on()?;
        let fault = "no action in it shows any of the sprites; check that the two files belong together";
        Ok((merged.ok_or_else(|| files.problem(&files.def.actions, fault))?, edited, report))
    };
    let (earlier, new_name) = (Earlier::find(character, &files.name, &sff, &colours), &files.name);
    let (merged, mut edited, mut report) = attempt(earlier.as_ref().map_or(new_name, |it| &it.from), &script)?;
    match (earlier.filter(|earlier| earlier.is_another_character(&merged)), if_different) {
        (None, _) | (_, IfDifferent::Replace) => {}
        (Some(Earlier { from, .. }), IfDifferent::Ask) => {
            return Err(Refusal::Different(DifferentSource { name: files.name.clone(), earlier: from }));
        }
        // The first attempt has used up some of the script's running time.
        (Some(_), IfDifferent::Add) => {
            (_, edited, report) = attempt(
                &character.free_source_name(new_name),
                &files.script(common.as_deref(), &mut Report::default())?,
            )?;
        }
    }
    vscc_core::valid::within_limits(&edited).map_err(too_much)?;
    *character = edited;
    Ok(report)
}

struct Conversion<'a> {
    files: &'a Files,
    kept: &'a Kept,
    paths: &'a Paths,
    script: &'a Script,
    if_different: IfDifferent,
    dest: Destination<'a>,
    report: &'a mut Report,
}

impl Conversion<'_> {
    /// None if no move has a picture.
    fn run(
        mut self,
        sff: &Sff<'_>,
        colours: &Colours,
        too_much: &dyn Fn(LimitReached) -> Problem,
    ) -> Result<Option<Merged>, Problem> {
        let is_blank = self.dest.character.frames().all(|frame| frame.picture.is_none());
        let place = place_of(&self.files.def.sprites);
        let mut art = Art::default();
        let usage = art.add_sprites(&mut self.dest, (sff, &place), colours, self.report).map_err(too_much)?;
        if sff.lost > 0 {
            self.report.add(Kind::Damaged, &place, format!("the file ends {} short", counted(sff.lost, "sprite")));
        }
        let (sounds, sound_groups) = self.add_sounds(&mut art).map_err(too_much)?;

        let mut maker = Converter::new(self.script, &art);
        maker.add_roles();
        maker.add_entries();
        maker.add_unreached_states();
        maker.link_routes();
        maker.add_unshown_actions();
        let input_buffer = entries::input_buffer(&maker.entries).filter(|_| !self.script.is_export);
        let (input_buffer, scaling) = (input_buffer.unwrap_or(vscc_core::rules::BUFFER), maker.scaling());
        let mut converted = Character { counters: maker.counters(), input_buffer, scaling, ..self.settings(&art) };
        maker.drafts.match_damage(&converted);
        let def = &self.files.def;
        maker.drafts.guess_inputs_if_none(&def.commands.as_ref().unwrap_or(&def.actions).place);
        maker.note_leftovers();
        let drafts = maker.drafts;
        drafts.iter().map(|draft| &draft.notes).chain([&drafts.notes]).for_each(|notes| self.report.include(notes));
        if self.script.is_exhausted() {
            let what = "the states take too long to run, so the later ones are kept as plain actions";
            self.report.add(Kind::File, &self.files.def.actions.place, what);
        }
        let v1 = self.documents(REPORT_SUFFIX).find_map(|(_, old)| V1Report::read(&old));
        let V1Report { digests, moves } = v1.unwrap_or_default();
        let earlier = self.dest.character.receipt(self.dest.from).map_or(digests, |receipt| receipt.digests.clone());
        let v1 = V1 { moves, keeps_differences: self.if_different != IfDifferent::Replace };
        let mut merged = merge::merge(&mut self.dest, &drafts.list, v1, self.report).map_err(too_much)?;

        let mut digests = Vec::new();
        converted.palettes = Arc::new(colours.options(&usage, &place, self.report));
        let kept_settings = settings::apply(self.dest.character, &converted, is_blank, &earlier, &mut digests);
        art.remove_outdated(&mut self.dest);
        for (suffix, bytes) in colours.extra_files() {
            digests.push(named_digest(&suffix, &bytes));
            self.add_document(&suffix, &bytes, |old| earlier.contains(&named_digest(&suffix, old)));
        }

        let playable = drafts.iter().filter(|draft| !draft.made.inputs().is_empty()).count();
        let counts = [
            (art.pictures.len(), "sprite"),
            (sounds, "sound"),
            (colours.0.len(), "palette"),
            (drafts.list.len(), "move"),
        ];
        let counts = counts.map(|(count, noun)| counted(count, noun)).join(", ");
        self.report.summary.push(format!("Converted {}: {counts} ({playable} with an input).", self.files.name));
        self.summarise(&merged, &art.kept, &kept_settings, is_blank);
        // A character that is added to another is not the one to export.
        if !merged.taken_roles.contains(&Role::Stand.keyword()) {
            let baseline = Baseline {
                from: self.dest.from.to_owned(),
                paths: self.paths.clone(),
                palettes: converted.palettes.to_vec(),
                settings: converted,
                moves: std::mem::take(&mut merged.baseline),
                commands: keeping::commands(self.script),
                units: self.units(),
                spare_colours: (1..=u8::MAX).filter(|&index| usage[usize::from(index)] == 0).collect(),
                free_sprite_group: keeping::free_group(sff.sprites.iter().map(|sprite| sprite.number.0)),
                free_sound_group: keeping::free_group(sound_groups).into(),
                copies: self.kept.working_copies(
                    self.paths,
                    self.dest.character,
                    &mut self.dest.names,
                    &mut self.report.summary,
                ),
            };
            let known = document_of(self.dest.character).map(|document| document.file.clone());
            let file = known.unwrap_or_else(|| self.dest.names.take(&self.dest.file_name(ORIGINAL_SUFFIX)));
            Original { baseline, files: self.kept.files.clone() }.keep_in(self.dest.character, file)?;
        }
        let text = self.report.to_string();
        let is_ours = |old: &[u8]| earlier.contains(&named_digest(REPORT_SUFFIX, old)) || V1Report::read(old).is_some();
        self.report.file = Some(self.add_document(REPORT_SUFFIX, text.as_bytes(), is_ours));
        digests.push(named_digest(REPORT_SUFFIX, text.as_bytes()));
        let receipt = Receipt { from: self.dest.from.to_owned(), moves: merged.made.clone(), digests, modern: false };
        self.dest.character.set_receipt(receipt);
        Ok(drafts.iter().any(|draft| draft.made.has_picture()).then_some(merged))
    }

    fn units(&self) -> Units {
        let [attack, defence] = ["data.attack", "data.defence"].map(|name| self.script.strength(name));
        Units { width: self.files.def.width, scale: self.script.scale, attack, defence }
    }

    /// Returns how many it added, and the groups in the file.
    fn add_sounds(&mut self, art: &mut Art) -> Result<(usize, Vec<i32>), LimitReached> {
        let Some((bytes, named)) = self.files.sounds(self.report) else { return Ok(Default::default()) };
        let place = place_of(named);
        let Some(snd) = Snd::read(&bytes) else {
            self.report.add(Kind::File, &named.place, format!("\"{}\": it is not an SND sound file", place.file));
            return Ok(Default::default());
        };
        if snd.lost > 0 {
            self.report.add(Kind::Damaged, &place, format!("the file ends {} short", counted(snd.lost, "sound")));
        }
        let added = art.add_sounds(&mut self.dest, (&snd.sounds, &place), self.report)?;
        Ok((added, snd.sounds.iter().map(|(number, _)| number.0).collect()))
    }

    fn settings(&self, art: &Art) -> Character {
        let (def, script) = (&self.files.def, self.script);
        let name = def.name.as_deref().unwrap_or(vscc_core::names::split(&self.files.name).0);
        let width = script.touching() / script.scale;
        let air_jumps = script.constant("movement.airjump.num").min(MAX_AIR_JUMPS) as u8;
        let [x, y] = ["velocity.airjump.fwd.x", "velocity.airjump.y"].map(|name| script.constant(name));
        let air_jump_height = (script.constant("movement.airjump.height") / script.scale).round() as u16;
        Character {
            air_jumps,
            air_jump_speed: (air_jumps > 0).then(|| script.velocity(Vector { x, y })),
            air_jump_height: if air_jumps > 0 { air_jump_height } else { 0 },
            air_block: script.actions.contains_key(&AIR_GUARD_ACTION),
            author: def.author.replace(char::is_control, " "),
            life: ((script.constant("data.life") * script.strength("data.defence")).round() as u32).max(1),
            gravity: script.speed(script.gravity()),
            body_width: Some((width.round() as u16).max(1)),
            art_scale: Percent(((100.0 * script.scale / script.unit()).round() as u16).max(1)),
            portrait: [sff::LARGE_PORTRAIT, sff::SMALL_PORTRAIT]
                .iter()
                .find_map(|sprite| art.pictures.get(sprite).copied()),
            ..Character::new(name.replace(char::is_control, " "))
        }
    }

    /// The documents that an earlier conversion may have written under this suffix, whatever number a clash gave them.
    fn documents(&self, suffix: &str) -> impl Iterator<Item = (&Document, Arc<[u8]>)> {
        let wanted = self.dest.file_name(suffix).to_lowercase();
        let named = self.dest.character.documents.iter().filter(move |old| {
            let file = old.file.to_lowercase();
            file == wanted || vscc_core::names::unnumbered(&file) == wanted
        });
        named.filter_map(|old| Some((old, old.contents.bytes().ok()?)))
    }

    /// Adds a document, or replaces an earlier one that `is_ours` accepts. Returns its file name.
    fn add_document(&mut self, suffix: &str, bytes: &[u8], is_ours: impl Fn(&[u8]) -> bool) -> String {
        let ours = self.documents(suffix).find(|(_, old)| **old == *bytes || is_ours(old));
        let file = match ours.map(|(old, held)| (old.file.clone(), *held == *bytes)) {
            Some((file, true)) => return file,
            Some((file, false)) => file,
            None => self.dest.names.take(&self.dest.file_name(suffix)),
        };
        self.dest.character.set_document(Document { file: file.clone(), contents: Contents::from_bytes(bytes) });
        file
    }

    fn summarise(&mut self, merged: &Merged, files: &[String], settings: &[String], is_blank: bool) {
        let summary = &mut self.report.summary;
        if !is_blank {
            let Merged { added, updated, removed, .. } = merged;
            summary.push(format!("Moves: {added} added, {updated} updated, {removed} removed."));
        }
        let roles: Vec<String> = merged.taken_roles.iter().map(ToString::to_string).collect();
        for (what, kept) in
            [("moves", merged.kept.as_slice()), ("files", files), ("settings", settings), ("roles", &roles)]
        {
            summary.extend((!kept.is_empty()).then(|| format!("Kept your {what}: {}.", kept.join(", "))));
        }
        if !merged.deleted.is_empty() {
            summary.push(format!("Not made again, as you deleted them: {}.", merged.deleted.join(", ")));
        }
        if self.report.lacks_commands {
            summary.push(common_commands::ADVICE.to_owned());
        }
        let flagged = self.dest.character.moves.iter().filter(|(_, found)| !found.flags.is_empty()).count();
        summary.extend((flagged > 0).then(|| format!("Flagged for a look: {}.", counted(flagged, "move"))));
    }
}
