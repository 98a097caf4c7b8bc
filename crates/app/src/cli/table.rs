use std::path::PathBuf;

use super::{Outcome, output};
use crate::files::Home;
use crate::table::{self, Column, Format, Grouping, Query, Sheet, Show};

/// Print the frame data as CSV, or save it as CSV or as a web page with animations
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A character's directory or a .VSC
    who: PathBuf,
    /// Where to write it [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE.csv|html", value_parser = target)]
    output: Option<(PathBuf, Format)>,
    /// Which moves to list
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    show: Show,
    /// List only the moves with these words in their name, input, kind or properties
    #[arg(long, value_name = "WORDS")]
    find: Option<String>,
    /// Order the moves by this column, lowest first
    #[arg(long, value_name = "COLUMN", ignore_case = true)]
    sort: Option<Column>,
    /// Highest first
    #[arg(long, requires = "sort")]
    reverse: bool,
    /// Put the moves in groups
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    group: Grouping,
}

fn target(name: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = Format::of(name.as_ref()).ok_or("end the name in .csv for a spreadsheet, or .html for a web page")?;
    Ok((name.into(), format))
}

impl Args {
    pub fn run(self) -> Outcome {
        let character = super::load_fighters(&[self.who])?.remove(0);
        let sort = self.sort.map(|column| (column, !self.reverse));
        let query = Query { find: self.find.unwrap_or_default(), show: self.show, grouping: self.group, sort };
        let Some((path, format)) = self.output else {
            let sheet = Sheet::of(&character);
            return output::print(table::as_csv(&sheet, &query.lines(&sheet)));
        };
        let save = |progress: &_| table::save(&character, &query, (&path, format), Home::usual().as_ref(), progress);
        output::print(output::with_progress("Drawing", save)?)
    }
}
