//! Names for the files in a character's directory, and digests of their contents.

use std::cmp::Ordering;
use std::path::{Component, Path};

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use crate::Character;

/// Leaves room for a number and an extension within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 200;
const LONGEST_EXTENSION: usize = 16;
const LONGEST_NAME: usize = 255;

/// The four text files of a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Gfx,
    Sfx,
    Mvs,
    Nam,
}

impl TextKind {
    pub const ALL: [Self; 4] = [Self::Gfx, Self::Sfx, Self::Mvs, Self::Nam];

    pub const fn extension(self) -> &'static str {
        ["GFX", "SFX", "MVS", "NAM"][self as usize]
    }

    /// From a file's name, in any letter case.
    pub fn of(name: &str) -> Option<Self> {
        let (_, extension) = split(name);
        Self::ALL.into_iter().find(|kind| kind.extension().eq_ignore_ascii_case(extension))
    }
}

/// A hash that is the same in every release, as `Source::digest` is stored.
pub fn digest(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

/// `walk2` before `Walk10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
}

/// A key that is equal for names that some file system treats as one: it ignores letter case and Unicode composition.
pub fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().nfc().collect() }
}

/// The stem, and the extension without its dot.
pub fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
}

pub fn has_extension(name: &str, extension: &str) -> bool {
    split(name).1.eq_ignore_ascii_case(extension)
}

/// Hidden files, and those that systems and editors leave about.
pub fn is_hidden(name: &str) -> bool {
    const SYSTEM_FILES: [&str; 5] = ["Thumbs.db", "ehthumbs.db", "desktop.ini", "__MACOSX", "Icon\r"];
    name.starts_with('.') || name.ends_with('~') || SYSTEM_FILES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The four text files and compiled characters.
pub fn is_ours(name: &str) -> bool {
    TextKind::of(name).is_some() || has_extension(name, "vsc")
}

/// Ends the name of the document that holds a converted character's files.
pub const ORIGINAL_SUFFIX: &str = "original.zip";

/// Whether it is such a name, though a clash may have given it a number.
pub fn is_original(name: &str) -> bool {
    unnumbered(name).to_ascii_lowercase().strip_suffix(ORIGINAL_SUFFIX).is_some_and(|start| start.ends_with('-'))
}

/// Whether it names a file straight inside the directory, and none that is hidden or vscc's own.
pub fn is_plain(name: &str) -> bool {
    let mut parts = Path::new(name).components();
    let is_one_part = matches!((parts.next(), parts.next()), (Some(Component::Normal(part)), None) if part == name);
    let is_special = name.contains(['\\', '\0']) || (cfg!(windows) && portable(name) != name);
    is_one_part && !is_special && name.len() <= LONGEST_NAME && !is_hidden(name) && !is_ours(name)
}

/// The nearest name that every platform allows and Refresh would see. Accents and other scripts are kept.
pub fn portable(wanted: &str) -> String {
    let cleaned = wanted.replace(|symbol: char| symbol.is_control() || r#"<>:"/\|?*"#.contains(symbol), "_");
    let cleaned = cleaned.trim_start_matches(['.', ' ']).trim_end_matches(['.', ' ', '~']);
    let (stem, extension) = Some(split(cleaned)).filter(|it| it.1.len() <= LONGEST_EXTENSION).unwrap_or((cleaned, ""));
    let stem = if stem.is_empty() { "unnamed" } else { &stem[..stem.floor_char_boundary(LONGEST_STEM)] };
    let name = joined(stem, extension);
    match name {
        _ if is_ours(&name) => format!("{name}_"),
        _ if is_device(&name) || is_hidden(&name) => format!("_{}", name.trim_end_matches('~')),
        _ => name,
    }
}

/// Windows keeps these names for itself, with any extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let unnumbered = stem.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(unnumbered, Some("com" | "lpt"))
}

/// `kick.png` for the `kick-2.png` that a clash of names gave.
pub fn unnumbered(name: &str) -> String {
    let (stem, extension) = split(name);
    let numbered = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or_else(|| name.to_owned(), |(stem, _)| joined(stem, extension))
}

fn joined(stem: &str, extension: &str) -> String {
    if extension.is_empty() { stem.to_owned() } else { format!("{stem}.{extension}") }
}

/// Hands out names that are portable and differ, in more than letter case, from all that it knows.
#[derive(Clone, Debug, Default)]
pub struct FreeNames {
    taken: FxHashSet<String>,
    /// The last number given to each wanted name, so that many clashes cost no more each than one.
    numbers: FxHashMap<String, usize>,
}

impl FreeNames {
    /// Knows the character's files. `Directory::free_names` also knows the foreign ones.
    pub fn of(character: &Character) -> Self {
        let mut names = Self::default();
        for (file, _) in character.files() {
            names.reserve(file);
        }
        names
    }

    /// Says whether the name was free.
    pub fn reserve(&mut self, name: &str) -> bool {
        self.taken.insert(folded(name))
    }

    /// `kick.png`, or else `kick-2.png` and so on.
    pub fn take(&mut self, wanted: &str) -> String {
        let wanted = portable(wanted);
        if self.reserve(&wanted) {
            return wanted;
        }
        let (stem, extension) = split(&wanted);
        let number = self.numbers.entry(folded(&wanted)).or_insert(1);
        loop {
            *number += 1;
            let name = joined(&format!("{stem}-{number}"), extension);
            if self.taken.insert(folded(&name)) {
                return name;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_a_plain_one_and_an_ordinary_name_is_kept() {
        let long = "é".repeat(300);
        for odd in ["", ".", "..", "../a.png", "/a", r"a\b", "C:a", ".git", "a.GFX", "Thumbs.db", "a~", "\n", &long] {
            assert!(is_plain(&portable(odd)), "{odd:?}");
        }
        for ordinary in ["HERO.PCX", "high kick (2).png", "épée.png", "波動拳.wav", "README"] {
            assert_eq!(portable(ordinary), ordinary);
        }
        assert_eq!(portable("aux.png"), "_aux.png");
    }

    #[test]
    fn a_name_that_leads_elsewhere_is_not_plain() {
        for name in ["", ".", "..", "../a.png", "/etc/a", "a/", "a/b.png", r"..\a.png", ".trash", "a.mvs", "a.VSC"] {
            assert!(!is_plain(name), "{name:?}");
        }
    }

    #[test]
    fn a_clash_in_any_letter_case_gets_a_number() {
        let mut names = FreeNames::default();
        let given = ["kick.png", "kick-2.png", "KICK.png", "kick.png"].map(|name| names.take(name));
        assert_eq!(given, ["kick.png", "kick-2.png", "KICK-3.png", "kick-4.png"]);
    }
}
