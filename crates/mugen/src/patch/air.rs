//! The lines of one action, changed to hold its recut elements.

use std::ops::Range;

use vscc_core::Rect;

use super::code::{Code, Edit};
use super::elements::{Look, Piece, Recut};
use crate::export::air::{blending, box_list, corners, flips};
use crate::export::script::Script;
use crate::read::Number;
use crate::read::air::{Action, Element};

/// A `Clsn` header and the boxes under it.
#[derive(Clone, PartialEq)]
struct BoxList {
    header: Range<usize>,
    rows: Vec<Range<usize>>,
}

/// Where an element is written. Of the pairs, the first is for attack boxes.
#[derive(Clone, Default)]
struct Written {
    row: Range<usize>,
    own: [Option<BoxList>; 2],
    default: [Option<BoxList>; 2],
}

fn layout(code: &Code, section: Range<usize>, action: &Action) -> Vec<Written> {
    let (mut all, mut next, mut open) = (Vec::new(), Written::default(), None);
    for row in code.rows(section) {
        let (text, line) = (&code.plain[row.clone()], code.line_number(row.start));
        if action.elements.get(all.len()).is_some_and(|element| element.place.line == Some(line)) {
            all.push(Written { row, own: std::mem::take(&mut next.own), default: next.default.clone() });
        } else if let Some(rest) = text.strip_prefix("clsn") {
            let is_header = rest.contains(':') && !rest.contains('[');
            open = if is_header {
                Some((usize::from(!rest.trim_start().starts_with('1')), rest.contains("default")))
            } else {
                open
            };
            let Some((kind, is_default)) = open else { continue };
            match if is_default { &mut next.default[kind] } else { &mut next.own[kind] } {
                list if is_header => *list = Some(BoxList { header: row, rows: Vec::new() }),
                list => list.iter_mut().for_each(|list| list.rows.push(row.clone())),
            }
        }
    }
    all
}

/// `section` has the action's elements.
pub fn edits(code: &Code, section: Range<usize>, action: &Action, recuts: &[&Recut]) -> Vec<Edit> {
    let (written, mut edits) = (layout(code, section.clone(), action), Vec::new());
    let recut_of = |index: usize| recuts.iter().find(|recut| recut.element == index);
    let has_default = [0, 1].map(|kind| written.iter().any(|it| it.default[kind].is_some()));
    for (index, (at, element)) in written.iter().zip(action.elements.iter()).enumerate() {
        let Some(recut) = recut_of(index) else { continue };
        let line = code.lines_around(at.row.clone());
        let Some(main) = recut.pieces.get(recut.main()) else {
            edits.extend(at.own.iter().flatten().map(|list| code.replace(lines_of(code, list), "")));
            edits.push(code.replace(line, ""));
            continue;
        };
        let whole = |piece: &Piece, follows: bool| {
            let mut text = Script::default();
            for (kind, boxes) in piece.look.boxes.iter().enumerate() {
                let is_by_default = follows && at.own[kind].is_none() && *boxes == Look::of(element).boxes[kind];
                if !is_by_default && (has_default[kind] || !boxes.is_empty()) {
                    box_list(&mut text, kind as u8 + 1, "", boxes);
                }
            }
            text.line(code.spliced(at.row.clone(), &fields(code, at.row.clone(), element, piece))).text().to_owned()
        };
        let above = index.checked_sub(1).map_or(section.start..section.start, |before| written[before].row.clone());
        edits.extend(
            recut.pieces[..recut.main()]
                .iter()
                .map(|piece| code.insert(code.lines_around(above.clone()).end, &whole(piece, false))),
        );
        edits.extend(fields(code, at.row.clone(), element, main));
        let after: String = recut.pieces[recut.main() + 1..].iter().map(|piece| whole(piece, true)).collect();
        edits.extend((!after.is_empty()).then(|| code.insert(line.end, &after)));

        for (kind, (old, new)) in
            Look::of(element).boxes.iter().zip(&main.look.boxes).enumerate().filter(|(_, (old, new))| old != new)
        {
            let mut users = written
                .iter()
                .enumerate()
                .filter(|(_, it)| it.own[kind].is_none() && it.default[kind] == at.default[kind]);
            let all_agree = users.all(|(index, _)| {
                recut_of(index).is_some_and(|it| it.pieces.iter().all(|it| it.look.boxes[kind] == *new))
            });
            let mut list = Script::default();
            let shared = at.default[kind].as_ref().filter(|_| all_agree && at.own[kind].is_none());
            if has_default[kind] || !new.is_empty() {
                box_list(&mut list, kind as u8 + 1, if shared.is_some() { "Default" } else { "" }, new);
            }
            match at.own[kind].as_ref().or(shared) {
                Some(written) if written.rows.len() == old.len() && old.len() == new.len() => {
                    edits.extend(moved_boxes(code, written, old, new))
                }
                Some(written) => edits.push(code.replace(lines_of(code, written), list.text().replace('\r', ""))),
                None => edits.push(code.insert(line.start, list.text())),
            }
        }
    }
    edits
}

fn lines_of(code: &Code, list: &BoxList) -> Range<usize> {
    code.lines_around(list.header.start..list.rows.last().unwrap_or(&list.header).end)
}

fn moved_boxes(code: &Code, list: &BoxList, old: &[Rect], new: &[Rect]) -> Vec<Edit> {
    let moved = list.rows.iter().zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
    let value = |row: &Range<usize>| Some(code.trimmed(row.start + code.plain[row.clone()].find('=')? + 1..row.end));
    let numbers = |(list, new): (Range<usize>, Rect)| {
        let old: Vec<Option<f64>> =
            code.items(list.clone()).into_iter().map(|it| code.plain[it].parse().ok()).collect();
        let mut new: Vec<String> = corners(new).split(", ").map(str::to_owned).collect();
        // The author may have written either corner first.
        (0..2).filter(|&axis| old.get(axis) > old.get(axis + 2)).for_each(|axis| new.swap(axis, axis + 2));
        let changed = |(at, new): (usize, String)| (old.get(at) != Some(&new.parse().ok())).then_some(new);
        code.set_items(list, &new.into_iter().enumerate().map(changed).collect::<Vec<_>>(), "0")
    };
    moved.filter_map(|(row, (_, new))| Some((value(row)?, *new))).flat_map(numbers).collect()
}

/// The changes to an element's line that make it this piece.
fn fields(code: &Code, row: Range<usize>, element: &Element, Piece { look, ticks, .. }: &Piece) -> Vec<Edit> {
    let old = Look::of(element);
    let Number(group, number) = look.sprite.unwrap_or(Number(-1, 0));
    let new = [
        (look.sprite != old.sprite, group.to_string()),
        (look.sprite != old.sprite, number.to_string()),
        (look.offset.x != old.offset.x, look.offset.x.to_string()),
        (look.offset.y != old.offset.y, (-i32::from(look.offset.y)).to_string()),
        (*ticks != element.ticks.map(u32::from), ticks.map_or(-1, i64::from).to_string()),
        (look.flips != old.flips, flips(look.flips.0, look.flips.1).into()),
        (look.blend != old.blend, blending(look.blend.0, look.blend.1)),
    ];
    code.set_items(row, &new.map(|(is_changed, text)| is_changed.then_some(text)), "")
}
