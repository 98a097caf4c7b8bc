//! The table as a file: CSV for a spreadsheet, or one web page that holds each move's animation.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rayon::prelude::*;
use vscc_core::runner::MoveSet;
use vscc_core::{Character, Problem, Progress, Rect, Refusal};
use vscc_view::{Costume, Still};

use super::columns::Column;
use super::query::{Line, Query};
use super::sheet::{Entry, Sheet};
use crate::files::{Home, outputs};
use crate::html::escaped;
use crate::{art, csv};

/// Without it, Excel takes UTF-8 for the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A longer animation is cut short.
const MOST_STILLS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    WebPage,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Self::Csv),
            "html" | "htm" => Some(Self::WebPage),
            _ => None,
        }
    }
}

/// Writes the moves that `query` shows, and gives what to tell the user.
pub fn save(
    character: &Character,
    query: &Query,
    (path, format): (&Path, Format),
    home: Option<&Home>,
    progress: &Progress,
) -> Result<String, Refusal> {
    let sheet = Sheet::of(character);
    let lines = query.lines(&sheet);
    let text = match format {
        Format::Csv => format!("{BYTE_ORDER_MARK}{}\n", as_csv(&sheet, &lines)),
        Format::WebPage => as_web_page(character, &sheet, &lines, progress)?,
    };
    let kept = outputs::write(home, path, text.as_bytes())?.map(|kept| format!(" {kept}.")).unwrap_or_default();
    let count = vscc_core::wording::counted(lines.iter().filter_map(Line::id).count(), "move");
    Ok(format!("Wrote {count} to {}.{kept}", path.display()))
}

/// With no line end after the last row.
pub fn as_csv(sheet: &Sheet, lines: &[Line]) -> String {
    let cell = |entry: &Entry, column: Column| match column {
        Column::Flags => csv::field(&entry.shown.flags.join(" | ")),
        _ if column.is_text() => csv::field(&column.text(entry)),
        _ => column.number(entry).map(|number| number.to_string()).unwrap_or_default(),
    };
    let row = |entry| format!("\n{},{}", Column::ALL.map(|column| cell(entry, column)).join(","), entry.kind.word());
    let rows: String = lines.iter().filter_map(|line| sheet.get(line.id()?)).map(row).collect();
    format!("{},Kind{rows}", Column::ALL.map(Column::title).join(","))
}

/// Flags are notes for the maker, so the page leaves them out.
fn as_web_page(character: &Character, sheet: &Sheet, lines: &[Line], progress: &Progress) -> Result<String, Refusal> {
    let columns: Vec<Column> = Column::ALL.into_iter().filter(|column| *column != Column::Flags).collect();
    let class = |column: Column| if column.is_text() { " class=text" } else { "" };
    let row = |costume: &mut Costume, line: &Line| {
        progress.step()?;
        let entry = match line {
            Line::Title(title) => {
                return Ok(format!("<tbody><tr class=group><th colspan={}>{}\n", columns.len() + 1, escaped(title)));
            }
            Line::Move(id) => sheet.get(*id).ok_or(Refusal::Cancelled)?,
        };
        let cell = |&column: &Column| {
            let is_advantage = matches!(column, Column::OnHit | Column::OnBlock);
            let lead = column.number(entry).filter(|lead| is_advantage && *lead != 0);
            let class = lead.map_or(class(column), |lead| if lead > 0 { " class=plus" } else { " class=minus" });
            format!("<td{class}>{}", escaped(&column.text(entry)))
        };
        Ok(format!("<tr><td>{}{}\n", animation(costume, entry)?, columns.iter().map(cell).collect::<String>()))
    };
    progress.begin(lines.len());
    let rows = lines.par_iter().map_init(|| Costume::new(character, 0), row).collect::<Result<String, Refusal>>()?;
    let heading = |&column: &Column| format!("<th{}><button>{}</button>", class(column), column.title());
    let by = if character.author.is_empty() { String::new() } else { format!("By {}. ", escaped(&character.author)) };
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        name = escaped(&character.name),
        by = by,
        life = character.life,
        headings = columns.iter().map(heading).collect::<String>(),
        rows = rows,
    ))
}

/// An `img` of the move and those that follow it, or nothing if it has no picture.
fn animation(costume: &Costume, entry: &Entry) -> Result<String, Problem> {
    let (character, moves) = (&costume.character, &costume.character.moves);
    let followers = moves.index_of(entry.id).map(|index| moves.followers(index)).unwrap_or_default();
    let played = std::iter::once(&*entry.shown).chain(followers.into_iter().map(|index| moves.at(index)));
    let played: Vec<_> = played.flat_map(|part| Still::played(character, part)).take(MOST_STILLS).collect();
    let bounds = Rect::around(played.iter().flat_map(|(_, still, _)| still.bounds(character, false)));
    let Some(bounds) = bounds.filter(|bounds| bounds.width() > 0 && bounds.height() > 0) else {
        return Ok(String::new());
    };
    let gif = art::animation(&played, bounds, |still| still.bitmap(costume, false, bounds));
    let gif = gif.map_err(|error| Problem::of(&entry.shown.name, error))?;
    Ok(format!("<img alt=\"{}\" src=\"data:image/gif;base64,{}\">", escaped(&entry.shown.name), STANDARD.encode(gif)))
}
