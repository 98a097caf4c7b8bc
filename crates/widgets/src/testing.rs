//! Support for driving screens without a window: finding controls by name, and comparing screenshots.

use std::fs;
use std::io;
use std::path::Path;

use vscc_media::{Bitmap, Rgb};

use crate::{Canvas, Point, Rect};

/// Set this variable to accept new screenshots in place of the stored ones.
pub const BLESS_VARIABLE: &str = "VSCC_BLESS";

/// A control, or a part of one: a row, tab, menu item, or the `-` or `+` arrow of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ControlInfo {
    pub name: String,
    /// For a part, the name of its control.
    pub owner: Option<String>,
    pub area: Rect,
    /// What it shows. A checkbox or toggle shows `on` or `off`; a list, its selected rows, one a line.
    pub value: String,
    pub help: String,
    pub enabled: bool,
    /// A dialog, popup or other control lies over it.
    pub covered: bool,
    pub focused: bool,
    pub interactive: bool,
}

impl ControlInfo {
    /// `Control`, or `Control/NamedArea`.
    pub fn path(&self) -> String {
        self.owner.as_ref().map_or_else(|| self.name.clone(), |owner| format!("{owner}/{}", self.name))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FindError {
    #[error("no control is named {name:?}; there are {present:?}")]
    Absent { name: String, present: Vec<String> },
    #[error("{0:?} is covered")]
    Covered(String),
    #[error("{0:?} is disabled")]
    Disabled(String),
    #[error("several controls answer to {0:?}")]
    Ambiguous(String),
}

/// The visible control called `name`, or part called `name` or `Control/name`. Controls come before parts, and
/// both before labels.
pub fn find<'a>(controls: &'a [ControlInfo], name: &str) -> Result<&'a ControlInfo, FindError> {
    let rank = |control: &ControlInfo| (control.covered, !control.interactive, control.owner.is_some());
    let mut named: Vec<_> = controls.iter().filter(|control| control.name == name || control.path() == name).collect();
    named.sort_by_key(|control| rank(control));
    match named[..] {
        [] => {
            let present = controls.iter().filter(|control| !control.covered).map(ControlInfo::path).collect();
            Err(FindError::Absent { name: name.to_owned(), present })
        }
        [best, ..] if best.covered => Err(FindError::Covered(name.to_owned())),
        [best, next, ..] if rank(best) == rank(next) && best.interactive => Err(FindError::Ambiguous(name.to_owned())),
        [best, ..] => Ok(best),
    }
}

/// Where to click a control that is visible and enabled.
pub fn target(controls: &[ControlInfo], name: &str) -> Result<Point, FindError> {
    let control = find(controls, name)?;
    if control.enabled { Ok(control.area.centre()) } else { Err(FindError::Disabled(name.to_owned())) }
}

/// The screen as an indexed PNG file.
pub fn screenshot(canvas: &Canvas) -> io::Result<Vec<u8>> {
    encode(canvas, canvas.pixels(), &canvas.palette())
}

/// Compares the screen with a stored PNG. If they differ, writes `.new.png` and `.diff.png` beside it and fails.
pub fn compare_screenshot(canvas: &Canvas, path: &Path) -> io::Result<()> {
    let stored = fs::read(path).ok().and_then(|bytes| Bitmap::decode(&bytes).ok());
    let stored = stored.as_ref().map(Bitmap::rgba).unwrap_or_default();
    let palette = canvas.palette();
    let same = |(index, &pixel): (usize, &u8)| stored.get(index) == Some(&palette[usize::from(pixel)].opaque());
    let differences: Vec<u8> = canvas.pixels().iter().enumerate().map(|pixel| u8::from(!same(pixel))).collect();
    let count = differences.iter().filter(|&&differs| differs != 0).count();
    if count == 0 && stored.len() == differences.len() {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    if std::env::var_os(BLESS_VARIABLE).is_some() {
        return fs::write(path, screenshot(canvas)?);
    }
    fs::write(path.with_extension("new.png"), screenshot(canvas)?)?;
    fs::write(path.with_extension("diff.png"), encode(canvas, &differences, &[Rgb(0, 0, 0), Rgb(255, 0, 255)])?)?;
    Err(io::Error::other(format!(
        "{count} pixels differ from {}; see .new.png and .diff.png beside it, and set {BLESS_VARIABLE}=1 to accept",
        path.display()
    )))
}

/// Smaller than `Bitmap::to_png` makes them, as screenshots are kept in the repository.
fn encode(canvas: &Canvas, pixels: &[u8], palette: &[Rgb]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.size().width as u32, canvas.size().height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(palette.iter().flat_map(|&Rgb(red, green, blue)| [red, green, blue]).collect::<Vec<_>>());
    encoder.write_header()?.write_image_data(pixels)?;
    Ok(bytes)
}
