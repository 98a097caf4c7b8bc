use std::path::PathBuf;

use serde_json::{Value, json};
use vscc_arena::combos::{self, Route, Step};

use super::{Outcome, output};

/// List the best combos from each move, by meter and in the corner
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A character's directory or a .VSC
    who: PathBuf,
    /// Print everything as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let character = super::load_fighters(&[self.who])?.remove(0);
        let routes = output::with_progress("Searching", |progress| combos::of(&character, progress));
        let name = |step: &Step| character.moves.get(step.id).map(|found| &*found.name);
        let of_route = |route: &Route| {
            json!({
                "inputs": route.notation(), "moves": route.steps.iter().map(name).collect::<Value>(),
                "damage": route.damage, "hits": route.hits, "meter": route.meter, "corner": route.in_corner,
            })
        };
        match self.json {
            true => output::print_json(&routes.iter().map(of_route).collect::<Value>().to_string()),
            false if routes.is_empty() => {
                output::print(format_args!("No move of {} leads to another.", character.name))
            }
            false => output::print(combos::table(&routes)),
        }
    }
}
