//! Opens what a .def names. Only the sprites and the actions are indispensable.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use vscc_core::{Problem, names};
use vscc_media::{Palette, PaletteFormat, Rgba};

use super::engine::Script;
use crate::read::def::{Def, Named};
use crate::read::folder::{self, Folder, MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES, Unavailable};
use crate::read::text::{self, Section};
use crate::read::{air, cmd, cns, sff};
use crate::report::{Kind, Place, Report};

/// An ACT file is 768 bytes, and some programs add a few.
const MAX_PALETTE_BYTES: u64 = 4096;
/// Folders in folders that are searched for a character, as an archive often unpacks into one of its own.
const SEARCH_DEPTH: usize = 2;
const KNOWN_SECTIONS: [&str; 7] = ["data", "size", "velocity", "movement", "command", "remap", "defaults"];

pub struct Files {
    pub def: Def,
    /// The .def's own name.
    pub name: String,
    path: PathBuf,
    folder: Folder,
}

/// The .def to convert, if `paths` is one .def or a folder that holds a character. `None` if it is anything else.
pub fn definition_among(paths: &[PathBuf]) -> Result<Option<PathBuf>, Problem> {
    let found: Vec<PathBuf> = paths.iter().flat_map(|path| definitions(path)).collect();
    match (found.as_slice(), paths) {
        ([], _) => Ok(None),
        ([only], [_]) => Ok(Some(only.clone())),
        ([_, ..], [folder]) => {
            let names: Vec<_> = found.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
            Err(Problem::new(folder.display(), format_args!("it holds {}", names.join(", ")), "give one of them"))
        }
        ([first, ..], _) => Err(Problem::new(first.display(), "this is a whole character", "import it on its own")),
    }
}

fn definitions(path: &Path) -> Vec<PathBuf> {
    match path.is_dir() {
        true => search(path, SEARCH_DEPTH),
        false => Vec::from_iter(is_def(path).then(|| path.to_owned())),
    }
}

fn is_def(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("def"))
}

/// The characters in a folder. If one is named after the folder, only that one is returned, as in the engine.
fn search(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut entries: Vec<_> = entries.filter(|entry| !names::is_hidden(&entry.file_name().to_string_lossy())).collect();
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let is_character = |path: &PathBuf| is_def(path) && Files::open(path, &mut Report::default()).is_ok();
    let found: Vec<PathBuf> = entries.iter().map(std::fs::DirEntry::path).filter(is_character).collect();
    let own_name = folder.canonicalize().ok().and_then(|whole| Some(whole.file_name()?.to_owned())).unwrap_or_default();
    let own = found.iter().find(|path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(&own_name)));
    match (own, entries.as_slice()) {
        (Some(own), _) => vec![own.clone()],
        (None, [only]) if depth > 0 && only.file_type().is_ok_and(|kind| kind.is_dir()) => {
            search(&only.path(), depth - 1)
        }
        _ => found,
    }
}

/// The file's name without its folders, as the report is shared and must not show the author's paths.
pub fn place_of(named: &Named) -> Place {
    let name = named.path.rsplit(['/', '\\']).next().unwrap_or_default();
    Place { file: name.replace(char::is_control, " ").into(), line: None }
}

impl Files {
    pub fn open(path: &Path, report: &mut Report) -> Result<Self, Problem> {
        let reading = |error| Problem::reading(path, &error);
        let folder = std::fs::metadata(path).and_then(|_| Folder::holding(path)).map_err(reading)?;
        let bytes = folder::read(path, MAX_TEXT_BYTES).map_err(|error| Problem::of(path.display(), error))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        let def = Def::read(&text::sections(&name, &bytes, report), report).ok_or_else(|| {
            let cause = "it is not a character, as its [Files] section names no sprite and anim files";
            Problem::new(path.display(), cause, "give the .def that is named after the character")
        })?;
        Ok(Self { def, name, path: path.to_owned(), folder })
    }

    fn read(&self, named: &Named, limit: u64) -> Result<Vec<u8>, Unavailable> {
        folder::read(&self.folder.find(&named.path)?, limit)
    }

    /// About a file that the .def names. `error` reads "cause; remedy".
    pub fn problem(&self, named: &Named, error: impl std::fmt::Display) -> Problem {
        let problem = Problem::of(self.path.display(), format_args!("{}: {error}", named.path.escape_debug()));
        problem.at(named.place.line.map_or(vscc_core::Site::File, vscc_core::Site::Line))
    }

    pub fn sprites(&self) -> Result<Vec<u8>, Problem> {
        self.read(&self.def.sprites, MAX_ARCHIVE_BYTES).map_err(|error| self.problem(&self.def.sprites, error))
    }

    pub fn sounds(&self, report: &mut Report) -> Option<(Vec<u8>, &Named)> {
        let named = self.def.sounds.as_ref()?;
        Some((self.read(named, MAX_ARCHIVE_BYTES).map_err(|error| skipped(named, error, report)).ok()?, named))
    }

    /// Any 768 bytes make a palette, so only a file that is named and shaped as one is taken. Otherwise a .def could
    /// turn the start of some private file into colours.
    pub fn palettes(&self, report: &mut Report) -> Vec<Vec<Rgba>> {
        let read = |named: &Named| {
            let path = self.folder.find(&named.path).map_err(|error| error.to_string())?;
            let is_named_so =
                path.extension().is_some_and(|end| end.eq_ignore_ascii_case("act") || end.eq_ignore_ascii_case("pal"));
            let bytes = is_named_so.then(|| folder::read(&path, MAX_PALETTE_BYTES).ok()).flatten();
            let palette = bytes.and_then(|bytes| Palette::decode_as(&bytes, PaletteFormat::MugenAct).ok());
            let palette = palette.ok_or("it is not an .act palette; save it as one")?;
            Ok::<_, String>(sff::palette(palette.colours.into_iter().map(|colour| colour.opaque())))
        };
        let listed = self.def.palettes.iter();
        listed.filter_map(|named| read(named).map_err(|error| skipped(named, error, report)).ok()).collect()
    }

    pub fn script(&self, report: &mut Report) -> Result<Script, Problem> {
        let def = &self.def;
        let bytes = self.read(&def.actions, MAX_TEXT_BYTES).map_err(|error| self.problem(&def.actions, error))?;
        let actions = air::read(&text::sections(&place_of(&def.actions).file, &bytes, report), report);

        // Every engine brings its own common states, so their absence is no fault.
        let common = def.common_states.iter().filter(|named| self.folder.find(&named.path).is_ok());
        let mut texts: Vec<(PathBuf, Vec<Section>)> = Vec::new();
        let mut states = BTreeMap::new();
        for named in def.states.iter().chain(&def.commands).chain(&def.constants).chain(common) {
            let path = self.folder.find(&named.path);
            if path.as_ref().is_ok_and(|path| texts.iter().any(|(known, _)| known == path)) {
                continue;
            }
            if names::has_extension(&named.path, "zss") {
                skipped(named, "ZSS, Ikemen's own language, is not read; its moves are kept as plain actions", report);
                continue;
            }
            let read = path.and_then(|path| Ok((folder::read(&path, MAX_TEXT_BYTES)?, path)));
            let Ok((bytes, path)) = read.map_err(|error| skipped(named, error, report)) else { continue };
            let sections = text::sections(&place_of(named).file, &bytes, report);
            if sections.is_empty() {
                skipped(named, "it has no sections; restore it from the download", report);
            }
            note_settings(&sections, report);
            for state in cns::states(&sections, report) {
                match states.contains_key(&state.number) {
                    true => report.add(Kind::Duplicate, &state.place, format!("state {}", state.number)),
                    false => drop(states.insert(state.number, state)),
                }
            }
            texts.push((path, sections));
        }
        let sections_of = |named: &Option<Named>| {
            let path = named.as_ref().and_then(|named| self.folder.find(&named.path).ok());
            texts.iter().find(|(known, _)| Some(known) == path.as_ref()).map_or(&[][..], |(_, sections)| sections)
        };
        let (commands, constants) =
            (cmd::read(sections_of(&def.commands), report), cns::constants(sections_of(&def.constants)));
        let mut script = Script::new(actions, commands, states, constants, def.width);
        add_dashes(&mut script);
        Ok(script)
    }
}

fn skipped(named: &Named, error: impl std::fmt::Display, report: &mut Report) {
    report.add(Kind::File, &named.place, format!("\"{}\": {error}", place_of(named).file));
}

fn note_settings(sections: &[Section], report: &mut Report) {
    const SETTINGS: [(&str, &str, f64, &str); 2] = [
        ("data", "attack", 100.0, ", which is worked into each hit's damage"),
        ("data", "defence", 100.0, ", which is worked into the life"),
    ];
    for section in sections.iter().filter(|section| section.titled("state").is_none()) {
        if section.title.to_ascii_lowercase().ends_with("quotes") {
            report.add(Kind::Setting, &section.place, "victory quotes; a WIN scene can say them");
        } else if !KNOWN_SECTIONS.iter().any(|known| section.is(known)) {
            report.add(Kind::Unreadable, &section.place, "a section of an unknown kind");
        }
        let number = |key| section.get(key).and_then(|(row, value)| Some((row, text::leading_number(value)?)));
        let uneven = ("size", "yscale", number("xscale").map_or(1.0, |(_, scale)| scale), "");
        for (_, key, usual, fate) in SETTINGS.into_iter().chain([uneven]).filter(|(title, ..)| section.is(title)) {
            if let Some((row, value)) = number(key).filter(|(_, value)| *value != usual) {
                report.add(Kind::Setting, &row.place, format!("{key} = {value}{fate}"));
            }
        }
    }
}

/// The run and the hop back are common states that a CMD leads to, so they are written out here.
fn add_dashes(script: &mut Script) {
    let [run, hop, rise] =
        ["run.fwd.x", "run.back.x", "run.back.y"].map(|name| script.constant(&format!("velocity.{name}")));
    let states = format!(
        "; Run\n[Statedef 100]\nanim = 100\nvelset = {run:.4}, 0\n\
         [State]\ntype = ChangeState\ntrigger1 = command != \"holdfwd\"\nvalue = 0\n\
         ; Hop Back\n[Statedef 105]\ntype = A\nphysics = A\nanim = 105\nctrl = 0\nvelset = {hop:.4}, {rise:.4}\n\
         [State]\ntype = CtrlSet\ntrigger1 = Time = 2\nvalue = 1\n"
    );
    let mut ignored = Report::default();
    for mut state in cns::states(&text::sections("the engine", states.as_bytes(), &mut ignored), &mut ignored) {
        state.place.line = None;
        script.states.entry(state.number).or_insert(state);
    }
}
