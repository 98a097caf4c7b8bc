//! AIR files: each action's pictures, timing and boxes.

use std::collections::BTreeMap;
use std::rc::Rc;

use vscc_core::{Blend, Percent, Point, Rect};

use super::Number;
use super::text::{Row, Section, after, leading_integer, leading_number};
use crate::report::{Kind, Place, Report};

/// More boxes of one kind than any author draws on a frame. It bounds the work of measuring them.
const MAX_BOXES: usize = 64;

/// One line of an action: a picture with its timing and boxes. y is up, as in a `Frame`.
#[derive(Clone, Debug)]
pub struct Element {
    pub place: Place,
    /// None draws nothing.
    pub sprite: Option<Number>,
    pub offset: Point,
    /// None is shown for ever.
    pub ticks: Option<u16>,
    /// The ticks from the start of the action to this element.
    pub start: i32,
    pub flip: bool,
    pub flip_vertical: bool,
    pub opacity: Percent,
    pub blend: Blend,
    pub attacks: Rc<[Rect]>,
    pub targets: Rc<[Rect]>,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub number: i32,
    pub heading: Option<String>,
    /// Never empty, and only the last is shown for ever.
    pub elements: Rc<[Element]>,
    /// The element that it starts again from.
    pub loop_start: usize,
}

impl Action {
    /// None if it never ends.
    pub fn length(&self) -> Option<i32> {
        let last = self.elements.last()?;
        Some(last.start.saturating_add(last.ticks?.into()).max(1))
    }

    /// Ticks until it ends or reaches the element that stays.
    pub fn moving_ticks(&self) -> i32 {
        self.length().or(self.elements.last().map(|last| last.start)).unwrap_or(0)
    }

    /// The element that shows this many ticks into the first pass.
    pub fn element_at(&self, time: i32) -> usize {
        self.elements.partition_point(|element| element.start <= time).saturating_sub(1)
    }
}

/// Of two actions with one number the first is kept.
pub fn read(sections: &[Section], report: &mut Report) -> BTreeMap<i32, Action> {
    let mut actions = BTreeMap::new();
    // An action with no elements shares those of the next.
    let mut waiting = Vec::new();
    for section in sections {
        let Some(number) = section.titled("begin action").and_then(leading_integer) else {
            report.add(Kind::Unreadable, &section.place, "a section that is not an action");
            continue;
        };
        waiting.push((number, section));
        let (elements, loop_start) = elements(&section.rows, report);
        if elements.is_empty() {
            continue;
        }
        let elements: Rc<[Element]> = elements.into();
        for (number, Section { place, heading, .. }) in waiting.drain(..) {
            if actions.contains_key(&number) {
                report.add(Kind::Duplicate, place, format!("action {number}"));
                continue;
            }
            let (heading, elements) = (heading.clone(), elements.clone());
            actions.insert(number, Action { number, heading, elements, loop_start });
        }
    }
    for (number, section) in waiting {
        report.add(Kind::Missing, &section.place, format!("action {number} has no elements"));
    }
    actions
}

/// The boxes of one kind that the coming elements get.
#[derive(Default)]
struct Boxes {
    default: Vec<Rect>,
    next: Option<Vec<Rect>>,
}

impl Boxes {
    fn take(&mut self) -> Rc<[Rect]> {
        self.next.take().as_deref().unwrap_or(&self.default).into()
    }
}

fn elements(rows: &[Row], report: &mut Report) -> (Vec<Element>, usize) {
    let (mut elements, mut loop_start) = (Vec::<Element>::new(), 0);
    let (mut attacks, mut targets) = (Boxes::default(), Boxes::default());
    // Box lines belong to the header above them, whatever they call themselves.
    let (mut attacking, mut by_default, mut room) = (false, false, 0);
    for row in rows {
        let Some(rest) = after(&row.text, "clsn") else {
            let start = elements.last().map_or(Some(0), |last| Some(last.start.saturating_add(last.ticks?.into())));
            match (element(row, &mut attacks, &mut targets, report), start) {
                (Some(element), Some(start)) => elements.push(Element { start, ..element }),
                (Some(_), None) => report.add(Kind::Unused, &row.place, "an element after one that shows for ever"),
                _ if after(&row.text, "loopstart").is_some() => loop_start = elements.len(),
                _ if after(&row.text, "interpolate").is_some() => report.add(Kind::Effect, &row.place, "interpolation"),
                _ => report.add(Kind::Unreadable, &row.place, "neither an element nor a box"),
            }
            continue;
        };
        let header = rest.split_once(':').filter(|_| !rest.contains('['));
        if let Some((kind, count)) = header {
            (attacking, by_default) =
                (kind.trim_start().starts_with('1'), kind.to_ascii_lowercase().contains("default"));
            room = usize::try_from(leading_integer(count).unwrap_or(0)).unwrap_or(0).min(MAX_BOXES);
        }
        let boxes = if attacking { &mut attacks } else { &mut targets };
        let list =
            if by_default { &mut boxes.default } else { boxes.next.get_or_insert_with(|| boxes.default.clone()) };
        match rest.split_once('=').and_then(|(_, sides)| rectangle(sides)) {
            _ if header.is_some() => list.clear(),
            Some(rectangle) if list.len() < room => list.push(rectangle),
            Some(_) => report.add(Kind::Unused, &row.place, "a box beyond those that its header counts"),
            None => report.add(Kind::Unreadable, &row.place, "a box without four numbers"),
        }
    }
    let loop_start = if loop_start < elements.len() { loop_start } else { 0 };
    (elements, loop_start)
}

/// The engine's box includes both of its edges, and ours lies between pixels.
fn rectangle(sides: &str) -> Option<Rect> {
    let mut sides =
        sides.split(',').map(|side| leading_integer(side).unwrap_or(0).clamp(i16::MIN.into(), i16::MAX.into()));
    let (x1, y1, x2, y2) = (sides.next()?, sides.next()?, sides.next()?, sides.next()?);
    Some(Rect::between(Point::clamped(x1.min(x2), -y1.min(y2)), Point::clamped(x1.max(x2) + 1, -y1.max(y2) - 1)))
}

fn element(row: &Row, attacks: &mut Boxes, targets: &mut Boxes, report: &mut Report) -> Option<Element> {
    let fields: Vec<&str> = row.text.split(',').map(str::trim).collect();
    let [group, number, x, y, ticks, extras @ ..] = fields.as_slice() else { return None };
    let (group, integer) = (leading_integer(group)?, |text| leading_integer(text).unwrap_or(0));
    let extra = |index: usize| extras.get(index).copied().unwrap_or_default();
    let differs = |index, usual| leading_number(extra(index)).is_some_and(|value| value != usual);
    if differs(2, 1.0) || differs(3, 1.0) || differs(4, 0.0) {
        report.add(Kind::Effect, &row.place, "a scaled or rotated element");
    }
    let (blend, opacity) = blend(&extra(1).to_ascii_uppercase(), &row.place, report);
    Some(Element {
        place: row.place.clone(),
        sprite: (group >= 0 && integer(number) >= 0).then(|| Number(group, integer(number))),
        offset: Point::clamped(integer(x), integer(y).saturating_neg()),
        ticks: (integer(ticks) >= 0).then(|| u16::try_from(integer(ticks)).unwrap_or(u16::MAX)),
        start: 0,
        flip: extra(0).contains(['H', 'h']),
        flip_vertical: extra(0).contains(['V', 'v']),
        opacity,
        blend,
        attacks: attacks.take(),
        targets: targets.take(),
    })
}

/// The engine has separate weights, out of 256, for the picture and what is behind it.
fn blend(blend: &str, place: &Place, report: &mut Report) -> (Blend, Percent) {
    const FULL: f64 = 256.0;
    let weight = |text| leading_number(text).unwrap_or(FULL).clamp(0.0, FULL);
    let (picture, behind) =
        match blend.strip_prefix("AS").map(|weights| weights.split_once('D').unwrap_or((weights, ""))) {
            Some((picture, behind)) => (weight(picture), weight(behind)),
            None if blend == "A1" => (FULL, FULL / 2.0),
            None if blend.starts_with(['A', 'S']) => (FULL, FULL),
            None => return (Blend::Solid, Percent::FULL),
        };
    if blend.starts_with('S') {
        report.add(Kind::Effect, place, "subtracted light, shown as a see-through picture");
    } else if picture + behind > FULL + 1.0 {
        return (Blend::Add, Percent((100.0 * picture / FULL).round() as u16));
    }
    (Blend::Solid, Percent((100.0 * picture / (picture + behind).max(FULL)).round() as u16))
}
