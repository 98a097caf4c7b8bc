//! Opens what a .def names. Only the sprites and the actions are indispensable.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use vscc_core::{Problem, names};
use vscc_media::{Palette, PaletteFormat, Rgba};

use super::common_commands;
use super::engine::{COMMON_STATES, Script};
use crate::original::AuthorsFiles;
use crate::read::def::{Def, Named};
use crate::read::folder::{Folder, MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES, Unavailable};
use crate::read::text::{self, Section};
use crate::read::{air, cmd, cns, sff, zss};
use crate::report::{Kind, Place, Report};

/// An ACT file is 768 bytes, and some programs add a few.
const MAX_PALETTE_BYTES: u64 = 4096;
const KNOWN_SECTIONS: [&str; 8] = ["data", "size", "velocity", "movement", "command", "remap", "defaults", "constants"];
const USUAL_ENCODINGS: [&Encoding; 7] = [SHIFT_JIS, GBK, BIG5, EUC_KR, WINDOWS_1252, WINDOWS_1251, WINDOWS_1250];

pub struct Files {
    pub def: Def,
    /// The .def's own name.
    pub name: String,
    pub path: PathBuf,
    pub folder: Folder,
    /// Of the files that are not Unicode. They share one, as a command's name must read alike in all of them.
    encoding: &'static Encoding,
}

fn decode(bytes: &[u8], legacy: &'static Encoding) -> String {
    if str::from_utf8(bytes).is_ok() { vscc_media::unicode_text(bytes) } else { legacy.decode(bytes).0.into_owned() }
}

/// The encoding in which the .def names the most files that are there, and of those the one that its text looks like.
fn encoding_of(folder: &Folder, def: &Arc<[u8]>) -> &'static Encoding {
    let read_as = |encoding| {
        let mut ignored = Report::default();
        Def::read(&text::sections("", &decode(def, encoding), &mut ignored), &mut ignored)
    };
    let texts = read_as(WINDOWS_1252)
        .into_iter()
        .flat_map(|def| def.code().cloned().chain([def.actions.clone()]).collect::<Vec<_>>());
    let texts = texts.filter_map(|named| folder.read(&folder.find(&named.path).ok()?, MAX_TEXT_BYTES).ok());
    let texts: Vec<_> = [def.clone()].into_iter().chain(texts).filter(|it| str::from_utf8(it).is_err()).collect();
    let guess = vscc_media::legacy_encoding(texts.iter().flat_map(|it| it.split_inclusive(|&byte| byte == b'\n')));
    let missing = |encoding: &&'static Encoding| {
        let is_missing = |named: &&Named| !named.path.is_ascii() && folder.find_exactly(&named.path).is_err();
        read_as(encoding).map_or(usize::MAX, |def| def.files().filter(is_missing).count())
    };
    [guess].into_iter().chain(USUAL_ENCODINGS).min_by_key(missing).unwrap_or(guess)
}

/// The engines read only UTF-8, so a name may be in that though the comments around it are in an older encoding.
fn take_unicode_names(def: &mut Def, bytes: &[u8]) {
    let ignored = &mut Report::default();
    let Some(unicode) = Def::read(&text::sections("", &vscc_media::unicode_text(bytes), ignored), ignored) else {
        return;
    };
    // A character or two of another encoding can be valid UTF-8 by chance.
    let is_utf8 =
        |text: &String| !text.contains('\u{fffd}') && text.bytes().filter(|byte| !byte.is_ascii()).count() > 5;
    def.name = unicode.name.filter(is_utf8).or(def.name.take());
    if is_utf8(&unicode.author) {
        def.author = unicode.author;
    }
}

/// The file's name without its folders, as the report is shared and must not show the author's paths.
pub fn place_of(named: &Named) -> Place {
    let name = named.path.rsplit(['/', '\\']).next().unwrap_or_default();
    Place { file: name.replace(char::is_control, " ").into(), line: None }
}

impl Files {
    pub fn open(path: &Path, report: &mut Report) -> Result<Self, Problem> {
        let (folder, bytes) = super::locate::open(path)?;
        Self::in_folder(folder, path, &bytes, report)
    }

    /// `path` ends in the name of the .def among `files`.
    pub fn in_memory(files: AuthorsFiles, path: &Path, report: &mut Report) -> Result<Self, Problem> {
        let (folder, name) = (Folder::InMemory(files), path.file_name().unwrap_or_default().to_string_lossy());
        let bytes = folder.read(&name, MAX_TEXT_BYTES).map_err(|error| Problem::of(path.display(), error))?;
        Self::in_folder(folder, path, &bytes, report)
    }

    /// `bytes` are those of the .def, and `path` is what messages call it.
    pub fn in_folder(folder: Folder, path: &Path, bytes: &Arc<[u8]>, report: &mut Report) -> Result<Self, Problem> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        let encoding = encoding_of(&folder, bytes);
        let mut def = Def::read(&text::sections(&name, &decode(bytes, encoding), report), report).ok_or_else(|| {
            let cause = "it is not a character, as its [Files] section names no sprite and anim files";
            Problem::new(path.display(), cause, "give the .def that is named after the character")
        })?;
        take_unicode_names(&mut def, bytes);
        Ok(Self { def, name, path: path.to_owned(), folder, encoding })
    }

    fn read(&self, named: &Named, limit: u64) -> Result<Arc<[u8]>, Unavailable> {
        self.folder.read(&self.folder.find(&named.path)?, limit)
    }

    fn text(&self, path: &str) -> Result<String, Unavailable> {
        Ok(decode(&self.folder.read(path, MAX_TEXT_BYTES)?, self.encoding))
    }

    /// The path of a file of states. Ikemen GO also looks for its name followed by `.zss`.
    pub fn find_code(&self, named: &Named) -> Result<String, Unavailable> {
        self.folder.find(&named.path).or_else(|error| self.folder.find(&format!("{}.zss", named.path)).or(Err(error)))
    }

    /// About a file that the .def names. `error` reads "cause; remedy".
    pub fn problem(&self, named: &Named, error: impl std::fmt::Display) -> Problem {
        let problem = Problem::of(self.path.display(), format_args!("{}: {error}", named.path.escape_debug()));
        problem.at(named.place.line.map_or(vscc_core::Site::File, vscc_core::Site::Line))
    }

    pub fn sprites(&self) -> Result<Arc<[u8]>, Problem> {
        self.read(&self.def.sprites, MAX_ARCHIVE_BYTES).map_err(|error| self.problem(&self.def.sprites, error))
    }

    pub fn sounds(&self, report: &mut Report) -> Option<(Arc<[u8]>, &Named)> {
        let named = self.def.sounds.as_ref()?;
        Some((self.read(named, MAX_ARCHIVE_BYTES).map_err(|error| skipped(named, error, report)).ok()?, named))
    }

    /// Any 768 bytes make a palette, so only a file that is named and shaped as one is taken. Otherwise a .def could
    /// turn the start of some private file into colours. Each comes with its path.
    pub fn palettes(&self, report: &mut Report) -> Vec<(String, Vec<Rgba>)> {
        let read = |named: &Named| {
            let path = self.folder.find(&named.path).map_err(|error| error.to_string())?;
            let is_named_so = ["act", "pal"].iter().any(|end| names::has_extension(&path, end));
            let bytes = is_named_so.then(|| self.folder.read(&path, MAX_PALETTE_BYTES).ok()).flatten();
            let palette = bytes.and_then(|bytes| Palette::decode_as(&bytes, PaletteFormat::MugenAct).ok());
            let palette = palette.ok_or("it is not an .act palette; save it as one")?;
            Ok::<_, String>((path, sff::palette(palette.colours.into_iter().map(|colour| colour.opaque()))))
        };
        let listed = self.def.palettes.iter();
        listed.filter_map(|named| read(named).map_err(|error| skipped(named, error, report)).ok()).collect()
    }

    /// `common` is the game's own file of commands, if the user has given it.
    pub fn script(&self, common: Option<&[u8]>, report: &mut Report) -> Result<Script, Problem> {
        let def = &self.def;
        let actions = self.folder.find(&def.actions.path).and_then(|path| self.text(&path));
        let actions = actions.map_err(|error| self.problem(&def.actions, error))?;
        let actions = air::read(&text::sections(&place_of(&def.actions).file, &actions, report), report);

        let (mut texts, mut states) = (BTreeMap::<String, Vec<Section>>::new(), BTreeMap::<i32, cns::State>::new());
        let mut zss = zss::Reader::default();
        for named in def.code() {
            let path = self.find_code(named);
            // Every engine brings its own common states, so their absence is no fault.
            let is_common = def.common_states.as_ref().is_some_and(|common| std::ptr::eq(common, named));
            if path.as_ref().map_or(is_common, |path| texts.contains_key(path)) {
                continue;
            }
            let read = path.and_then(|path| Ok((self.text(&path)?, path)));
            let Ok((text, path)) = read.map_err(|error| skipped(named, error, report)) else { continue };
            let (file, is_zss) = (place_of(named).file, names::has_extension(&path, "zss"));
            let sections = if is_zss { Vec::new() } else { text::sections(&file, &text, report) };
            if sections.is_empty() && !is_zss {
                skipped(named, "it has no sections; restore it from the download", report);
            }
            note_settings(&sections, report);
            for mut state in if is_zss { zss.states(&file, &text, report) } else { cns::states(&sections, report) } {
                match states.entry(state.number) {
                    Entry::Vacant(vacant) => drop(vacant.insert(state)),
                    // Ikemen GO joins the states that run on every tick.
                    Entry::Occupied(known) if state.number < 0 && (is_zss || def.is_for_ikemen) => {
                        known.into_mut().controllers.append(&mut state.controllers);
                    }
                    Entry::Occupied(_) => report.add(Kind::Duplicate, &state.place, format!("state {}", state.number)),
                }
            }
            texts.insert(path, sections);
        }
        let sections_of = |named: &Option<Named>| {
            let path = named.as_ref().and_then(|named| self.folder.find(&named.path).ok());
            path.and_then(|path| texts.get(&path)).map_or(&[][..], Vec::as_slice)
        };
        let beside = self.folder.find(common_commands::IN_THE_GAME).and_then(|path| self.text(&path)).ok();
        let common = common.map(vscc_media::text).or(beside).unwrap_or_default();
        let common = text::sections(common_commands::NAME, &common, report);
        let commands = cmd::read(sections_of(&def.commands).iter().chain(&common), report);
        let constants = cns::constants(sections_of(&def.constants));
        let mut script = Script::new(actions, commands, states, constants, def.width);
        common_commands::note_undefined(&script, report);
        add_common_states(&mut script);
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

/// Those that the character leaves to the engine. The run and the hop back are among them, and a CMD leads to those.
fn add_common_states(script: &mut Script) {
    let [run, hop, rise] =
        ["run.fwd.x", "run.back.x", "run.back.y"].map(|name| script.constant(&format!("velocity.{name}")));
    let states = format!(
        "; Run\n[Statedef 100]\nanim = 100\nvelset = {run:.4}, 0\n\
         [State]\ntype = ChangeState\ntrigger1 = command != \"holdfwd\"\nvalue = 0\n\
         ; Hop Back\n[Statedef 105]\ntype = A\nphysics = A\nanim = 105\nctrl = 0\nvelset = {hop:.4}, {rise:.4}\n\
         [State]\ntype = CtrlSet\ntrigger1 = Time = 2\nvalue = 1\n"
    );
    let mut ignored = Report::default();
    let dashes = cns::states(&text::sections("the engine", &states, &mut ignored), &mut ignored);
    for mut state in dashes.into_iter().chain(zss::Reader::default().states("the engine", COMMON_STATES, &mut ignored))
    {
        state.place.line = None;
        script.states.entry(state.number).or_insert(state);
    }
}
