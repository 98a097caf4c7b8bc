//! The pages of a Little Fighter 2 character. The game's template fixes which cells have the basic moves.

use crate::names::Name;
use crate::read::Clip;
use crate::{ArtFrame, Doubt, Remedy};

const CELL: i32 = 80;
const COLUMNS: i32 = 10;
const ROWS: i32 = 7;
/// The cells of each move, counted across the pages. Being hurt is on the second page, or else the first.
const MOVES: [(&str, &[i32]); 11] = [
    ("idle", &[0, 1, 2, 3]),
    ("walk", &[4, 5, 6, 7, 6, 5]),
    ("run", &[20, 21, 22, 21]),
    ("attack 1", &[10, 11, 12, 13]),
    ("attack 2", &[14, 15, 16]),
    ("knockdown", &[30, 31, 32, 33, 34]),
    ("block", &[56]),
    ("crouch", &[60]),
    ("jump", &[61, 62]),
    ("hurt", &[120, 121]),
    ("hurt", &[53, 54]),
];
/// Lying on the back, and on the face.
const LYING: [i32; 2] = [34, 44];

fn frame_in(pages: &[Clip], cell: i32) -> Option<&ArtFrame> {
    let (page, cell) = (pages.get((cell / (COLUMNS * ROWS)) as usize)?, cell % (COLUMNS * ROWS));
    let sheet = page.sheet.as_ref().filter(|sheet| (i32::from(sheet.width) + 1) / CELL == COLUMNS)?;
    let cut = sheet.cuts.iter().find(|cut| {
        let figure = cut.pose.figure();
        let (x, y) = (cut.area.left + cut.pose.torso, cut.area.top + (figure.top + figure.bottom) / 2);
        y / CELL * COLUMNS + x / CELL == cell
    })?;
    page.frames.iter().find(|frame| frame.pose.fingerprint == cut.pose.fingerprint)
}

/// Named clips for the basic moves, if these pages follow the template.
pub fn moves_of(pages: &[Clip]) -> Option<Vec<Clip>> {
    let standing = &frame_in(pages, 0)?.pose;
    let is_lying = |cell| frame_in(pages, cell).is_some_and(|frame| frame.pose.is_lying(standing));
    LYING.into_iter().all(is_lying).then_some(())?;
    let clip = |(name, cells): (&str, &[i32])| {
        let frames = cells.iter().map(|&cell| frame_in(pages, cell).cloned()).collect::<Option<_>>()?;
        Some(Clip { name: Name::of(name), ..pages[0].with_rows(vec![frames]) })
    };
    let mut clips: Vec<Clip> = MOVES.into_iter().filter_map(clip).collect();
    clips.dedup_by(|a, b| a.name == b.name);
    let text = "The art is laid out as for Little Fighter 2, so its moves were taken from that game's usual cells";
    clips.first_mut()?.doubts.push(Doubt::new(text, Remedy::Moves));
    Some(clips)
}
