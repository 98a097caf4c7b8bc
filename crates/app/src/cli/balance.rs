use std::fmt::Write;
use std::path::PathBuf;

use serde_json::{Value, json};
use vscc_arena::Level;
use vscc_arena::balance::{Matchup, MoveRecord, Record, Report, Trial, Verdict, measure};

use super::{Outcome, one_of, output};

/// Play CPU against CPU, and report win rates and each move's use and damage
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Directories, .VSC files or a game. Every pair meets in turn, and one alone meets its twin
    #[arg(required = true)]
    who: Vec<PathBuf>,
    /// How many matches in all, each won by two rounds
    #[arg(long, value_name = "N", default_value_t = Trial::default().matches, value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    /// The same seed gives the same matches
    #[arg(long, value_name = "N", default_value_t = Trial::default().seed)]
    seed: u64,
    /// How well the CPU plays
    #[arg(long, default_value = Trial::default().level.title(), ignore_case = true, value_parser = one_of(Level::ALL, Level::title))]
    level: Level,
    /// Print everything as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let characters = super::load_fighters(&super::with_rosters(&self.who)?)?;
        let trial = Trial { matches: self.matches, seed: self.seed, level: self.level };
        let report = output::with_progress("Fighting", |progress| measure(&characters, trial, progress));
        if self.json {
            output::print_json(&json(&report, trial).to_string())
        } else {
            output::print(table(&report, trial)?)
        }
    }
}

fn json(report: &Report, trial: Trial) -> Value {
    let of_move = |MoveRecord { name, tally, verdict, .. }: &MoveRecord| {
        json!({
            "name": name, "uses": tally.uses, "hits": tally.hits, "blocked": tally.blocked, "damage": tally.damage,
            "verdict": verdict.map(Verdict::words),
        })
    };
    let of_matchup =
        |Matchup { played, wins, draws }: &Matchup| json!({"played": played, "wins": wins, "draws": draws});
    let of_fighter = |record: &Record| {
        json!({
            "name": record.name, "played": record.played, "wins": record.wins, "win_rate": record.win_rate(),
            "interval": record.interval(), "moves": record.moves.iter().map(of_move).collect::<Value>(),
            "endless_combos": record.endless,
            "matchups": record.matchups.iter().map(of_matchup).collect::<Value>(),
        })
    };
    json!({
        "matches": report.matches, "seed": trial.seed, "level": trial.level.title(),
        "wins": report.fighters.iter().map(|record| record.wins).collect::<Value>(),
        "draws": report.draws, "ticks": report.ticks,
        "fighters": report.fighters.iter().map(of_fighter).collect::<Value>(),
    })
}

fn table(report: &Report, trial: Trial) -> Result<String, std::fmt::Error> {
    let Report { matches, draws, ticks, .. } = report;
    let mut text = format!(
        "Matches: {matches}, drawn: {draws}, ticks: {ticks}, CPU: {}, seed: {}",
        trial.level.title(),
        trial.seed
    );
    for (number, record) in (1..).zip(&report.fighters) {
        let (rate, (low, high)) = (100.0 * record.win_rate(), record.interval());
        write!(text, "\n\n{number}. {} won {} of {}: {rate:.1}%", record.name, record.wins, record.played)?;
        writeln!(text, " (95% interval {:.1}% to {:.1}%)", 100.0 * low, 100.0 * high)?;
        let width = record.moves.iter().map(|found| found.name.chars().count()).fold(4, usize::max).min(40);
        write!(
            text,
            "   {:width$} {:>8} {:>8} {:>8} {:>10} {:>6}",
            "Move", "Uses", "Hits", "Blocked", "Damage", "Share"
        )?;
        let total = record.damage().max(1) as f64;
        for MoveRecord { name, tally, verdict, .. } in &record.moves {
            write!(
                text,
                "\n   {name:width$} {:>8} {:>8} {:>8} {:>10}",
                tally.uses, tally.hits, tally.blocked, tally.damage
            )?;
            write!(text, " {:>5.1}%", 100.0 * tally.damage as f64 / total)?;
            verdict.iter().try_for_each(|verdict| write!(text, "  {}", verdict.words()))?;
        }
        record.endless.iter().try_for_each(|moves| write!(text, "\n   Endless combo: {}", moves.join(", ")))?;
    }
    if report.fighters.len() > 2 {
        write!(text, "\n\n{}", matchup_table(report))?;
    }
    Ok(text)
}

/// How often the fighter of each row beat the one of each column.
pub fn matchup_table(report: &Report) -> String {
    let names: Vec<String> = (1..).zip(&report.fighters).map(|(number, it)| format!("{number}. {}", it.name)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("Wins against".len(), usize::max).min(40);
    let heading: String = (1..=names.len()).map(|number| format!("{number:>5}.")).collect();
    let mut text = format!("{:width$}{heading}", "Wins against");
    for (name, record) in names.iter().zip(&report.fighters) {
        let cell =
            |matchup: &Matchup| matchup.percent().map_or(format!("{:>6}", "-"), |percent| format!("{percent:>5}%"));
        text += &format!("\n{name:width$}{}", record.matchups.iter().map(cell).collect::<String>());
    }
    text
}
