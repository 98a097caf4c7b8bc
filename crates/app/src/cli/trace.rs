use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use vscc_arena::trace::{self, Driver, Row};
use vscc_arena::{Keys, Level};
use vscc_core::limits::MAX_METER;

use super::{Outcome, one_of, output};

/// Play scripted keys, and print each tick as CSV
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Player 1: a character's directory or a .VSC
    who: PathBuf,
    /// Player 2 [default: player 1's twin]
    #[arg(value_name = "WHO")]
    other: Option<PathBuf>,
    /// Player 1's keys from U D L R A B C X Y Z S, by tick, as in '5-40:R,45:D+A'
    #[arg(long, default_value = "", hide_default_value = true)]
    keys: Keys,
    /// Player 2's keys. L and R are the screen's left and right
    #[arg(long, default_value = "", hide_default_value = true)]
    keys2: Keys,
    /// Give player 2 to the CPU, at this level
    #[arg(long, value_name = "LEVEL", conflicts_with = "keys2", ignore_case = true, value_parser = one_of(Level::ALL, Level::title))]
    cpu: Option<Level>,
    /// The same seed gives the same choices by the CPU
    #[arg(long, value_name = "N", default_value_t = 1, requires = "cpu")]
    seed: u64,
    /// How many ticks to play, at 60 a second
    #[arg(long, value_name = "N", default_value_t = 120)]
    ticks: u32,
    /// The meter that player 1 starts with
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=i64::from(MAX_METER)))]
    meter: u16,
    /// The meter that player 2 starts with
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=i64::from(MAX_METER)))]
    meter2: u16,
}

impl Args {
    pub fn run(self) -> Outcome {
        let paths: Vec<PathBuf> = std::iter::once(self.who).chain(self.other).collect();
        let players = super::load_fighters(&paths)?;
        let players = [&players[0], &players[players.len() - 1]];
        let second = self.cpu.map_or(Driver::Keys(self.keys2), |level| Driver::Cpu { level, seed: self.seed });
        let rows = trace::rows_of_both(players, [Driver::Keys(self.keys), second], [self.meter, self.meter2])
            .take(self.ticks as usize)
            .flatten();
        output::written(write_csv(&mut BufWriter::new(io::stdout().lock()), rows))
    }
}

fn write_csv<'a>(out: &mut impl Write, rows: impl Iterator<Item = Row<'a>>) -> io::Result<()> {
    writeln!(out, "tick,player,move,frame,x,y,life")?;
    for Row { tick, player, move_name, frame, x, y, life } in rows {
        writeln!(out, "{tick},{player},{},{frame},{x},{y},{life}", crate::csv::field(move_name))?;
    }
    out.flush()
}
