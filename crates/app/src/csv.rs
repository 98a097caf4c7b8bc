//! Text in a CSV file.

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. It may also end a cell at a
/// semicolon or a tab. Other control codes are replaced, as the file may go to a terminal.
pub fn field(text: &str) -> String {
    let text = text.replace(|symbol: char| symbol.is_control() && !matches!(symbol, '\n' | '\t'), "\u{fffd}");
    let mark = if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { "'" } else { "" };
    let quote = if text.contains([',', ';', '"', '\t', '\n']) { "\"" } else { "" };
    format!("{quote}{mark}{}{quote}", text.replace('"', "\"\""))
}
