use std::path::PathBuf;

use vscc_arena::personality::{USUAL_ROUNDS, learn};
use vscc_core::{Character, Problem, Refusal, Usage};
use vscc_project::Directory;

use super::{Outcome, output};
use crate::personality::{choices, sliders};

/// Show how the CPU plays a fighter, or learn the best way
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A character's directory or, without --learn, a .VSC
    who: PathBuf,
    /// Have the CPU play it against its twin, and save what wins
    #[arg(long)]
    learn: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        if !self.learn {
            return output::print(describe(&super::load_fighters(&[self.who])?[0]));
        }
        std::fs::metadata(&self.who).map_err(|error| Problem::reading(&self.who, &error))?;
        let (text, saved) = Directory::edit(&self.who, |opened| {
            let character = &mut opened.character;
            character.personality = output::with_progress("Learning", |it| learn(character, USUAL_ROUNDS, it));
            Ok::<_, Refusal>(describe(character))
        })?;
        output::warn_after_save(&saved);
        output::print(text)
    }
}

fn describe(character: &Character) -> String {
    let personality = &character.personality;
    let sliders = sliders().zip(personality.sliders()).map(|(slider, value)| format!("{}: {value}", slider.label));
    let lists = [Usage::More, Usage::Less, Usage::Never].into_iter().filter_map(|usage| {
        let moves = choices(character).filter(|(id, _)| personality.usage(*id) == usage);
        let names: Vec<&str> = moves.map(|(_, found)| &*found.name).collect();
        (!names.is_empty()).then(|| format!("{}: {}", usage.title(), names.join(", ")))
    });
    sliders.chain(lists).collect::<Vec<_>>().join("\n")
}
