//! The character's own settings. The report's last line remembers what each was given, so that converting again can
//! tell which of them the user has changed.

use vscc_core::Character;
use vscc_core::names::digest;

const MEMORY: &str = "For converting again:";

/// Gives the first character the second's setting.
type Copier = Box<dyn Fn(&mut Character, &Character)>;

struct Setting {
    name: String,
    spell: Box<dyn Fn(&Character) -> String>,
    copy: Copier,
}

fn all() -> Vec<Setting> {
    macro_rules! setting {
        ($name:literal, $field:ident, $spell:expr) => {
            Setting {
                name: $name.to_owned(),
                spell: Box::new($spell),
                copy: Box::new(|to, from| to.$field.clone_from(&from.$field)),
            }
        };
    }
    let plain = [
        setting!("name", name, |own| own.name.clone()),
        setting!("author", author, |own| own.author.clone()),
        setting!("life", life, |own| own.life.to_string()),
        setting!("gravity", gravity, |own| own.gravity.0.to_string()),
        setting!("body-width", body_width, |own| own.body_width.map_or(String::new(), |width| width.to_string())),
        setting!("art-scale", art_scale, |own| own.art_scale.0.to_string()),
        setting!("portrait", portrait, |own| own.portrait.map_or(String::new(), |slot| slot.0.to_string())),
    ];
    let palette = |index: usize| Setting {
        name: format!("palette-{}", index + 2),
        spell: Box::new(move |own| {
            let swaps = own.palettes[index].swaps.iter().map(|(from, to)| format!("{from}{to}"));
            swaps.chain([own.palettes[index].automatic.to_string()]).collect()
        }),
        copy: Box::new(move |to, from| {
            std::sync::Arc::make_mut(&mut to.palettes)[index] = from.palettes[index].clone()
        }),
    };
    plain.into_iter().chain((0..vscc_core::PALETTE_OPTIONS - 1).map(palette)).collect()
}

/// A word for the line that remembers it.
pub fn token(name: &str, bytes: &[u8]) -> String {
    format!("{name}={:08x}", digest(bytes) as u32)
}

/// What an earlier report remembers.
#[derive(Default)]
pub struct Memory(Vec<String>);

impl Memory {
    pub fn in_report(text: &str) -> Self {
        let line = text.lines().rev().find_map(|line| line.strip_prefix(MEMORY));
        Self(line.unwrap_or_default().split_whitespace().map(str::to_owned).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, token: &str) -> bool {
        self.0.iter().any(|known| known == token)
    }

    pub fn add(&mut self, token: String) {
        self.0.push(token);
    }

    pub fn line(&self) -> String {
        format!("{MEMORY} {}", self.0.join(" "))
    }
}

/// Gives `character` the settings of `converted`: all if it `is_blank`, or else those that are as `earlier` left them.
/// Says which it kept instead.
pub fn apply(
    character: &mut Character,
    converted: &Character,
    is_blank: bool,
    earlier: &Memory,
    memory: &mut Memory,
) -> Vec<String> {
    let mut kept = Vec::new();
    for setting in all() {
        let [now, new] = [&*character, converted].map(|own| token(&setting.name, (setting.spell)(own).as_bytes()));
        if now != new && (is_blank || earlier.holds(&now)) {
            (setting.copy)(character, converted);
        } else if now != new {
            kept.push(setting.name.replace('-', " "));
        }
        memory.add(new);
    }
    kept
}
