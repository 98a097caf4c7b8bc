//! Palette options to and from files, for the screen and for `vscc palette`.

use std::path::Path;

use vscc_core::recolour::{ArtPalette, Pairing, Recolours, option_from_copy};
use vscc_core::{Character, Contents, PaletteOption, Place, Problem, names};
use vscc_media::{Kind, Palette, PaletteFormat};
use vscc_widgets::Host;

use super::set_option;
use crate::browser::{Accept, Browser};
use crate::context::Context;
use crate::files::{outputs, read_small};

/// The fighter's colours in their own order, or in that of the palette file `order`.
pub fn art_palette(character: &Character, order: Option<&Path>) -> Result<ArtPalette, Problem> {
    let art = ArtPalette::of(character);
    if art.is_empty() {
        return Err(Problem::new(&character.name, "the fighter has no colours yet", "import some pictures first"));
    }
    let Some(path) = order else { return Ok(art) };
    let base = Palette::decode(&read_small(path)?).map_err(|error| Problem::of(path.display(), error))?;
    let foreign =
        || Problem::new(path.display(), "it lacks many of the fighter's colours", "name the art's own palette");
    art.ordered_as(&base).ok_or_else(foreign)
}

pub fn option_from_palette(art: &ArtPalette, path: &Path) -> Result<(PaletteOption, Pairing), Problem> {
    art.option_from(&read_small(path)?).map_err(|error| Problem::of(path.display(), error))
}

pub fn option_from_picture(character: &Character, path: &Path) -> Result<PaletteOption, Problem> {
    let copy =
        Contents::at(Place::Disk(path.to_owned())).bitmap().map_err(|error| Problem::of(path.display(), error))?;
    option_from_copy(character, &copy).map_err(|error| Problem::of(path.display(), error))
}

/// `option` counts from 0.
pub fn option_as_file(character: &Character, art: &ArtPalette, option: usize, format: PaletteFormat) -> Vec<u8> {
    art.palette(&Recolours::of(character), option).encode(format, &format!("{} {}", character.name, option + 1))
}

pub(super) fn load(cx: &mut Context, option: usize) {
    const TITLE: &str = "Load palette";
    cx.open(Browser::file(TITLE, Accept::kinds([Kind::Palette]), move |path, cx| {
        match art_palette(cx.character(), None).and_then(|art| option_from_palette(&art, &path)) {
            Ok((loaded, pairing)) => {
                set_option(cx, TITLE, option, loaded);
                cx.say(format!("Loaded {}.", pairing.explanation()));
            }
            Err(problem) => cx.alert(TITLE, problem),
        }
    }));
}

pub(super) fn derive(cx: &mut Context, option: usize) {
    const TITLE: &str = "Colours from a picture";
    cx.open(Browser::file(TITLE, Accept::kinds([Kind::Picture]), move |path, cx| {
        let character = cx.character().clone();
        cx.say("Looking for the fighter in that picture...");
        cx.in_background(
            move || option_from_picture(&character, &path),
            move |found, cx| match found {
                Ok(found) => {
                    cx.say(format!("Option {} now has that picture's colours.", option + 1));
                    set_option(cx, TITLE, option, found);
                }
                Err(problem) => cx.alert(TITLE, problem),
            },
        );
    }));
}

pub(super) fn save(cx: &mut Context, option: usize, format: PaletteFormat) {
    const TITLE: &str = "Save palette";
    let name = names::portable(&format!("{}{}.{}", cx.character().name, option + 1, format.extension()));
    cx.open(Browser::new_file(TITLE, Accept::extensions([format.extension()]), name, move |path, cx| {
        let character = cx.character();
        let file = art_palette(character, None).map(|art| option_as_file(character, &art, option, format));
        match file.and_then(|file| outputs::write(cx.files.home.as_ref(), &path, &file)) {
            Ok(Some(kept)) => cx.alert(TITLE, format!("Wrote {}. {kept}.", path.display())),
            Ok(None) => cx.say(format!("Wrote {}.", path.display())),
            Err(problem) => cx.alert(TITLE, problem),
        }
    }));
}
