use std::path::{Path, PathBuf};

use vscc_arena::Level;
use vscc_arena::balance::{Trial, measure};
use vscc_arena::tune::{self, Tuned};
use vscc_core::{Character, Problem, Refusal};
use vscc_player::SAMPLE;
use vscc_project::Directory;

use super::{Outcome, one_of, output};

/// Even fighters out against each other, or one alone against the sample, and save them
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The characters' directories, or a game's
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// How many matches to play for each fighter
    #[arg(long, value_name = "N", default_value_t = tune::USUAL_MATCHES, value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    /// The same seed gives the same changes
    #[arg(long, value_name = "N", default_value_t = Trial::default().seed)]
    seed: u64,
    /// The CPU level at which the fighters should be most even
    #[arg(long, default_value = Trial::default().level.title(), ignore_case = true, value_parser = one_of(Level::ALL, Level::title))]
    level: Level,
    /// Show the changes, but do not save them
    #[arg(long)]
    dry_run: bool,
}

/// The check afterwards plays one match for so many of those that tuning did.
const MATCHES_PER_CHECK: u32 = 8;

impl Args {
    pub fn run(self) -> Outcome {
        let dirs = distinct_folders(&super::with_rosters(&self.dirs)?)?;
        let fighters = super::load_fighters(&dirs)?;
        let opponents = if fighters.len() == 1 { vec![SAMPLE.clone()] } else { Vec::new() };
        let trial = Trial { matches: self.matches, seed: self.seed, level: self.level };
        let tuned = output::with_progress("Tuning", |progress| tune::tune(&fighters, &opponents, trial, progress))?;
        for ((dir, before), Tuned { character, lines }) in dirs.iter().zip(&fighters).zip(&tuned) {
            if !self.dry_run && character != before {
                save(dir, before, character)?;
            }
            output::print(format_args!("{}\n", lines.join("\n  ")))?;
        }
        let all: Vec<Character> = tuned.into_iter().map(|tuned| tuned.character).chain(opponents).collect();
        let pairings = (all.len() * (all.len() - 1)) as u32;
        let matches = (self.matches / MATCHES_PER_CHECK).saturating_mul(all.len() as u32).max(pairings);
        let check = Trial { matches: matches - matches % pairings, ..trial };
        let report = output::with_progress("Checking", |progress| measure(&all, check, progress));
        let each = 2 * check.matches / pairings;
        output::print(format_args!("After tuning, in {each} new matches for each pair:"))?;
        output::print(super::balance::matchup_table(&report))?;
        if self.dry_run { output::print("Nothing was saved.") } else { Ok(()) }
    }
}

/// One that is named twice is tuned once.
fn distinct_folders(dirs: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let (mut distinct, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    for dir in dirs {
        let whole = vscc_project::disk::real_path(dir).map_err(|error| Problem::reading(dir, &error))?;
        if !whole.is_dir() {
            let remedy = "give the fighter's directory, or make one with vscc unpack";
            return Err(Problem::new(dir.display(), "only a directory can be tuned", remedy));
        }
        distinct.extend(seen.insert(whole).then(|| dir.clone()));
    }
    Ok(distinct)
}

fn save(dir: &Path, before: &Character, tuned: &Character) -> Outcome {
    let ((), saved) = Directory::edit(dir, |opened| {
        let character = &mut opened.character;
        if (&character.moves, character.life) != (&before.moves, before.life) {
            let problem = Problem::new(dir.display(), "it was edited while it was being tuned", "tune it again");
            return Err(Refusal::from(problem));
        }
        (character.moves, character.life) = (tuned.moves.clone(), tuned.life);
        Ok(())
    })?;
    output::warn_after_save(&saved);
    Ok(())
}
