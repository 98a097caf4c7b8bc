//! The game that needs no files: the sample, and rivals of his school who dress and think differently.

use std::sync::Arc;

use vscc_core::recolour::{Recolours, body_colours};
use vscc_core::{Character, Contents, Document, PaletteOption, Personality};
use vscc_media::{Rgb, Sprite};

use crate::Game;

struct Rival {
    name: &'static str,
    /// The sample's palette option that he wears.
    outfit: usize,
    /// Rush, jumping, throws and patience.
    temper: [u16; 4],
    greeting: &'static str,
    boast: &'static str,
}

const RIVALS: [Rival; 4] = [
    Rival {
        name: "Tarak",
        outfit: 1,
        temper: [95, 45, 50, 10],
        greeting: "Bow quickly. I have a temper to lose.",
        boast: "I counted to ten first.[pause] [fast]It didn't help you.[/]",
    },
    Rival {
        name: "Neel",
        outfit: 3,
        temper: [5, 25, 15, 65],
        greeting: "That is close enough, {opponent}.",
        boast: "We must do this again.[pause] From [cyan]further away[/].",
    },
    Rival {
        name: "Pavan",
        outfit: 6,
        temper: [60, 100, 25, 35],
        greeting: "If you need me, look up.",
        boast: "So this is the ground.[pause] You seem to like it.",
    },
    Rival {
        name: "Nishan",
        outfit: 4,
        temper: [65, 15, 100, 80],
        greeting: "Come here, {opponent}. Shake my hand.",
        boast: "People say that I never let go.[pause] [slow]I do, at the top.[/]",
    },
];

pub fn game() -> Game {
    let sample = vscc_sample::fighter();
    let (recolours, colours) = (Recolours::of(&sample), body_colours(&sample));
    let rivals = RIVALS.map(|rival| rival.made_from(&sample, &recolours, &colours));
    Game { author: sample.author.clone(), ..Game::new("Dawn Fist", [sample].into_iter().chain(rivals).collect()) }
}

impl Rival {
    fn made_from(&self, sample: &Character, recolours: &Recolours, colours: &[Rgb]) -> Character {
        let mut made = sample.clone();
        for id in sample.body_pictures().into_iter().chain(sample.portrait) {
            let Some(picture) = made.pictures.get_mut(id) else { continue };
            let Ok(sprite) = picture.sprite() else { continue };
            let colours = recolours.palette(self.outfit, &sprite.colours);
            picture.contents = Contents::from_sprite(Sprite { colours, ..Sprite::clone(&sprite) });
        }
        // His outfit and the sample's change places among the options.
        made.palettes = Arc::new(std::array::from_fn(|place| {
            let option = if place + 1 == self.outfit { 0 } else { place + 1 };
            PaletteOption::fixed(
                colours.iter().map(|&it| (recolours.colour(self.outfit, it), recolours.colour(option, it))),
            )
        }));
        let scene = |file: &str, staging: &str, line: &str| {
            let text = format!(
                "version 1\nshow opponent at right\nshow me at left\n{staging}\nfade in 15\nsay me \"{line}\" auto\nfade out 15\n"
            );
            Document { file: file.into(), contents: Contents::from_bytes(text.as_bytes()) }
        };
        made.documents = vec![
            scene("INTRO.SCN", "", self.greeting),
            scene("WIN.SCN", "play opponent die hold\nplay me win hold", self.boast),
        ];
        Character { name: self.name.into(), personality: Personality::with_sliders(self.temper), ..made }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rival_has_his_own_colours_and_sound_scenes() {
        let fighters = game().fighters;
        let mut outfits: Vec<_> = fighters.iter().map(body_colours).collect();
        outfits.sort();
        outfits.dedup();
        assert_eq!(outfits.len(), RIVALS.len() + 1);
        assert!(fighters.iter().flat_map(vscc_core::scene::problems).next().is_none());
    }
}
