//! The definition file, which names the others.

use vscc_core::names::digest;
use vscc_core::{Character, PALETTE_OPTIONS};

use super::command_list;
use super::localcoord::Localcoord;
use super::script::{Script, ascii_line, quotable};

/// The buttons that choose each palette; `2` is with Start held.
const PALETTE_KEYS: [&str; PALETTE_OPTIONS] = ["a", "b", "c", "x", "y", "z", "a2", "b2"];
const LONGEST_STEM: usize = 40;

/// The nearest name that is safe for a file in a .def, and for a folder in select.def.
pub fn plain_name(name: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
    // Two names that cannot be spelt must not become one.
    let spelt = ascii_line(name).unwrap_or_else(|| format!("fighter-{:04x}", digest(name.as_bytes()) as u16));
    let name: String = spelt.chars().map(plain).take(LONGEST_STEM).collect();
    // A common1.cns beside the .def would be taken for the engine's.
    let is_usable = name.contains(char::is_alphanumeric) && !name.eq_ignore_ascii_case("common1");
    if is_usable { name } else { "fighter".into() }
}

/// The base name of every file but the .def. Only the .def must match the folder's name, so this is kept plain ASCII.
#[derive(Clone, Debug)]
pub struct Stem(String);

impl Stem {
    pub fn of(folder_name: &str) -> Self {
        Self(plain_name(folder_name))
    }

    pub fn file(&self, extension: &str) -> String {
        format!("{}.{extension}", self.0)
    }

    /// `option` counts from 0.
    pub fn palette(&self, option: usize) -> String {
        format!("{}-{}.act", self.0, option + 1)
    }

    pub fn move_list(&self) -> String {
        format!("{}-moves.txt", self.0)
    }
}

pub fn write(character: &Character, stem: &Stem, localcoord: Localcoord) -> Script {
    let name = if quotable(&character.name).is_empty() { &stem.0 } else { &character.name };
    let mut def = Script::default();
    def.comment(&format!("{name}, exported by vscc for M.U.G.E.N 1.0 and Ikemen GO.")).blank();
    def.section("Info").set_text("name", name).set_text("displayname", name).set_text("author", &character.author);
    if !quotable(name).is_ascii() {
        def.comment("For Ikemen GO's life bar. Delete the next line if the bar's font has the name's own letters.");
        def.set_text("lifebarname", &ascii_line(name).unwrap_or_else(|| stem.0.clone()));
    }
    def.set("mugenversion", "1.0").set("pal.defaults", "1, 2, 3, 4");
    def.set_pair("localcoord", localcoord.screen_width, localcoord.screen_height());

    def.blank().section("Files").set("cmd", stem.file("cmd")).set("cns", stem.file("cns")).set("st", stem.file("cns"));
    def.set("stcommon", "common1.cns").set("sprite", stem.file("sff")).set("anim", stem.file("air"));
    def.set("sound", stem.file("snd"));
    def.comment("Only Ikemen GO reads this one.").set("movelist", command_list::FILE);
    def.comment("The sprite file holds the same eight palettes.");
    for option in 0..PALETTE_OPTIONS {
        def.set(&format!("pal{}", option + 1), stem.palette(option));
    }

    def.blank().section("Palette Keymap");
    for (number, key) in (1..).zip(PALETTE_KEYS) {
        def.set(key, number);
    }
    def
}
