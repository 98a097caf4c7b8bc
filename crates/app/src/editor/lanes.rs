//! Under the timeline: a bar for each branch window, defence and effect. A move with none has no lanes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use vscc_core::attribute::label_of;
use vscc_core::{Character, Frame, Move, MoveId};
use vscc_widgets::{Area, Canvas, Colour, GLYPH_HEIGHT, Point, Pointer, PointerKind, Rect, TextStyle, Ui, rect};

use super::links::{self, Link};
use super::pane::DRAG_THRESHOLD;
use super::panels::Page;
use super::{Drag, Editor, Step, Surface, branch, notes, sentences};
use crate::context::Context;

const TALLEST: i32 = 11;
/// With more lanes than this, bars of different kinds share them, so as to keep room for their words.
const ROOMY_LANES: usize = 2;
const MOST_WORDED_LANES: usize = 3;
const THINNEST: i32 = 2;
/// How near the mouse must be to take hold of a bar's end.
const REACH: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Branch(usize),
    Defence,
    Look,
    /// Its place among the effects of the bar's first frame.
    Effect(usize),
}

#[derive(Clone, Debug)]
pub struct Bar {
    kind: Kind,
    first: usize,
    last: usize,
    label: String,
    lane: usize,
    is_idle: bool,
    /// Further branches with the same window, which share its bar when there is no room for their own.
    twins: Vec<usize>,
}

/// A bar that is being dragged, and the move as it was before.
#[derive(Clone, Debug)]
pub struct Held {
    bar: Bar,
    /// Whether its start and its end follow the mouse.
    ends: [bool; 2],
    was: Arc<Move>,
    has_moved: bool,
}

impl Kind {
    /// Its face and its shadow.
    fn colours(self) -> (Colour, Colour) {
        match self {
            Self::Branch(_) => (Colour::LIGHT_GREEN, Colour::GREEN),
            Self::Defence => (Colour::ORANGE, Colour::BROWN),
            Self::Look => (Colour::MIST, Colour::STEEL),
            Self::Effect(_) => (Colour::LIGHT_CYAN, Colour::CYAN),
        }
    }

    /// What a frame has of a defence or a look. Frames in a row that have the same are one bar.
    fn words(self, frame: &Frame) -> String {
        let word = |on: bool, word: &'static str| if on { word } else { "" };
        if self == Self::Look {
            let tint = frame.tint.map(|tint| format!("{tint:?} tint").to_lowercase()).unwrap_or_default();
            return sentences::joined([word(frame.after_images, "after-images"), &tint], ", ");
        }
        let dodged = match (frame.dodges_strikes, frame.dodges_throws, frame.dodges_projectiles) {
            (false, false, false) => String::new(),
            (true, true, true) => "invulnerable".into(),
            (strikes, throws, shots) => {
                let all = [word(strikes, "strikes"), word(throws, "throws"), word(shots, "projectiles")];
                format!("dodges {}", sentences::joined(all, " and "))
            }
        };
        let armour = if frame.armour > 0 { format!("armour {}", frame.armour) } else { String::new() };
        sentences::joined([&dodged, &armour, word(frame.passes_through, "passes through")], ", ")
    }

    fn copy(self, from: &Frame, to: &mut Frame) {
        if self == Self::Look {
            (to.after_images, to.tint) = (from.after_images, from.tint);
        } else {
            (to.dodges_strikes, to.dodges_throws) = (from.dodges_strikes, from.dodges_throws);
            (to.dodges_projectiles, to.armour) = (from.dodges_projectiles, from.armour);
            to.passes_through = from.passes_through;
        }
    }
}

pub fn bars(character: &Character, id: MoveId) -> Vec<Bar> {
    let Some(shown) = character.moves.get(id).filter(|shown| !shown.frames.is_empty()) else { return Vec::new() };
    let (end, mut bars) = (shown.frames.len() - 1, Vec::new());
    let bar = |kind, first: usize, last: usize, label| Bar {
        kind,
        first,
        last,
        label,
        lane: 0,
        is_idle: false,
        twins: Vec::new(),
    };
    for (index, branch) in shown.branches.iter().enumerate() {
        let first = (branch.first as usize).min(end);
        let last = branch.last.map_or(end, |last| (last as usize).clamp(first, end));
        let (input, to) = (sentences::input(shown, branch, character), sentences::destination(&branch.to, character));
        let label = sentences::joined([&to, &input, sentences::WHENS[branch.when as usize].2], ", ");
        let is_idle = notes::of_link(character, id, Link::Branch(index)).is_some();
        bars.push(Bar { is_idle, ..bar(Kind::Branch(index), first, last, label) });
    }
    for kind in [Kind::Defence, Kind::Look] {
        for (index, label) in shown.frames.iter().map(|frame| kind.words(frame)).enumerate() {
            match bars.last_mut() {
                _ if label.is_empty() => {}
                Some(run) if run.kind == kind && run.last + 1 == index && run.label == label => run.last = index,
                _ => bars.push(bar(kind, index, index, label)),
            }
        }
    }
    for (first, frame) in shown.frames.iter().enumerate() {
        for (place, effect) in frame.effects.iter().enumerate() {
            let played = character.moves.get(effect.shows);
            let ticks = |frame: &Frame| i64::from(frame.ticks.0);
            let mut left: i64 = played.iter().flat_map(|played| &played.frames).map(ticks).sum();
            let outlasted = shown.frames[first..].iter().take_while(|frame| {
                left -= ticks(frame);
                left > 0
            });
            let label = played.map_or("(deleted)", |played| &played.name).to_owned();
            bars.push(bar(Kind::Effect(place), first, (first + outlasted.count()).min(end), label));
        }
    }
    if pack(&mut bars, |bar| bar.kind.colours()) > ROOMY_LANES {
        bars.sort_by_key(|bar| bar.first);
        if pack(&mut bars, |_| ()) > MOST_WORDED_LANES {
            bars = with_twins_joined(bars);
            pack(&mut bars, |_| ());
        }
    }
    bars
}

fn with_twins_joined(bars: Vec<Bar>) -> Vec<Bar> {
    let mut joined: Vec<Bar> = Vec::new();
    for bar in bars {
        let is_twin = |other: &&mut Bar| {
            matches!(other.kind, Kind::Branch(_)) && (other.last, other.is_idle) == (bar.last, bar.is_idle)
        };
        let twin = joined.iter_mut().rev().take_while(|other| other.first == bar.first).find(is_twin);
        match (bar.kind, twin) {
            (Kind::Branch(index), Some(twin)) => {
                twin.twins.push(index);
                twin.label = format!("{} branches", twin.twins.len() + 1);
            }
            _ => joined.push(bar),
        }
    }
    joined
}

/// Puts each bar in the first lane of its group that is free by then, and gives the number of lanes.
fn pack<Group: PartialEq>(bars: &mut [Bar], group_of: impl Fn(&Bar) -> Group) -> usize {
    let mut lanes: Vec<(Group, usize)> = Vec::new();
    for bar in bars {
        let free = lanes.iter().position(|(group, taken)| *group == group_of(bar) && *taken < bar.first);
        bar.lane = free.unwrap_or(lanes.len());
        match lanes.get_mut(bar.lane) {
            Some((_, taken)) => *taken = bar.last,
            None => lanes.push((group_of(bar), bar.last)),
        }
    }
    lanes.len()
}

fn places<'a>(editor: &'a Editor, area: Rect, cx: &Context) -> Vec<(&'a Bar, Rect)> {
    let spans: Vec<Rect> = editor.ruler.spans(area, cx.draft.frames()).map(|(_, span)| span).collect();
    let count = editor.facts.bars.iter().map(|bar| bar.lane as i32 + 1).max().unwrap_or(1);
    let height = (area.height / count).clamp(THINNEST, TALLEST);
    let place = |bar: &'a Bar| {
        let (left, right) = (spans.get(bar.first)?.x, spans.get(bar.last)?.right());
        let top = area.y + bar.lane as i32 % (area.height / height).max(1) * height;
        Some((bar, rect(left, top, right - left, height)))
    };
    editor.facts.bars.iter().filter_map(place).filter(|(_, place)| !place.intersection(area).is_empty()).collect()
}

/// The bar at a point, and which of its ends a drag would move.
fn bar_at<'a>(editor: &'a Editor, area: Rect, at: Point, cx: &Context) -> Option<(&'a Bar, [bool; 2])> {
    let all = places(editor, area, cx);
    let within = |margin: i32| all.iter().find(|(_, place)| place.inset_by(-margin, 0).contains(at));
    let &(bar, place) = within(0).or_else(|| within(REACH))?;
    let reach = REACH.min(place.width / 4);
    let ends = [at.x < place.x + reach, at.x >= place.right() - reach];
    Some((bar, if ends == [false; 2] || matches!(bar.kind, Kind::Effect(_)) { [true; 2] } else { ends }))
}

pub fn describe<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, place: Rect) {
    let parts = move |area| {
        let named = |(bar, place): (&Bar, Rect)| {
            let name =
                if let Kind::Branch(index) = bar.kind { format!("Branch {}", index + 1) } else { label_of(&bar.label) };
            let [start, end] = [place.x, place.right() - 1].map(|x| Rect { x, width: 1, ..place });
            [(format!("Start of {name}"), start), (format!("End of {name}"), end), (format!("Bar of {name}"), place)]
        };
        places(editor, area, cx).into_iter().flat_map(named).collect()
    };
    let area = Area::with_state("Lanes", move |canvas, area, state| paint(editor, canvas, area, state.hover, cx))
        .on_pointer(|pointer| pointer.is_deliberate().then_some(Step::Pointer(Surface::Lanes, pointer)))
        .help("Branch windows are green, defences orange and effects cyan.")
        .help_at(move |area, at| help(bar_at(editor, area, at, cx)?.0, cx))
        .parts(parts);
    ui.add(place, area);
}

fn help(bar: &Bar, cx: &Context) -> Option<String> {
    let (character, label) = (cx.character(), sentences::capitalised(&bar.label));
    Some(match bar.kind {
        Kind::Branch(_) if !bar.twins.is_empty() => {
            format!("{label} with one window: drag them all, or click to list them.")
        }
        Kind::Branch(index) => notes::of_link(character, cx.draft.spot().current_move, Link::Branch(index))
            .or_else(|| Some(Link::Branch(index).words(cx.draft.current_move()?, character)?.sentence))?,
        Kind::Effect(_) => format!("{label}: drag it to another frame, or click to edit it."),
        _ => format!("{label}: drag the bar or its ends, or click to edit it."),
    })
}

fn paint(editor: &Editor, canvas: &mut Canvas, area: Rect, hover: Option<Point>, cx: &Context) {
    let pointed = hover.filter(|_| editor.drag.is_none()).and_then(|at| bar_at(editor, area, at, cx));
    for (bar, place) in places(editor, area, cx) {
        let (face, shadow) = if bar.is_idle { (Colour::LIGHT_RED, Colour::RED) } else { bar.kind.colours() };
        canvas.fill(place, face);
        canvas.edges(place, face, shadow);
        if place.height >= GLYPH_HEIGHT {
            let room = place.intersection(area).inset_by(3, 0);
            canvas.text_in(&bar.label, room, TextStyle::narrow(Colour::BLACK).elided());
        }
        if let Some((_, ends)) = pointed.filter(|(under, _)| std::ptr::eq(*under, bar)) {
            for (x, _) in [place.x, place.right() - 2].into_iter().zip(ends).filter(|(_, moves)| *moves) {
                canvas.fill(Rect { x, width: 2, ..place }, Colour::BLUE);
            }
        }
    }
}

pub fn on_pointer(editor: &mut Editor, pointer: Pointer, cx: &mut Context) {
    let id = cx.draft.spot().current_move;
    match (pointer.kind, editor.drag.take()) {
        (PointerKind::Down, _) if pointer.is_left(PointerKind::Down) => {
            let found = bar_at(editor, pointer.area, pointer.at, cx).zip(cx.character().moves.shared(id));
            let held =
                found.map(|((bar, ends), was)| Held { bar: bar.clone(), ends, was: was.clone(), has_moved: false });
            editor.drag = held.map(Drag::Lane);
        }
        (PointerKind::Drag, Some(Drag::Lane(mut held))) => {
            held.has_moved |= pointer.dragged().x.abs() >= DRAG_THRESHOLD;
            let edited = held.over(held.frames_for(editor, pointer));
            links::amend(id, "Drag a lane", cx, |to| (to.frames, to.branches) = (edited.frames, edited.branches));
            editor.drag = Some(Drag::Lane(held));
        }
        (PointerKind::Up, Some(Drag::Lane(Held { bar, has_moved: false, .. }))) => {
            editor.view.playback = None;
            let page = match bar.kind {
                Kind::Branch(_) if !bar.twins.is_empty() => return editor.panels.open(Page::Branches),
                Kind::Branch(index) => return branch::open(id, Link::Branch(index), cx),
                Kind::Defence => Page::Defence,
                Kind::Look => Page::Look,
                Kind::Effect(place) => {
                    editor.items.effect = place;
                    Page::Effects
                }
            };
            editor.panels.open(page);
            editor.frames.select_range(bar.first, if page == Page::Effects { bar.first } else { bar.last }, cx);
        }
        (PointerKind::Wheel(_), drag) => editor.drag = drag,
        _ => {}
    }
}

impl Held {
    /// Each end that is dragged goes to the nearest edge of a frame.
    fn frames_for(&self, editor: &Editor, pointer: Pointer) -> RangeInclusive<usize> {
        let spans: Vec<Rect> = editor.ruler.spans(pointer.area, &self.was.frames).map(|(_, span)| span).collect();
        let nearest = |frame: usize, edge: fn(Rect) -> i32| {
            let wanted = edge(spans[frame]) + pointer.dragged().x;
            (0..spans.len()).min_by_key(|&index| (edge(spans[index]) - wanted).abs()).unwrap_or(frame)
        };
        let Bar { first, last, kind, .. } = self.bar;
        let (new_first, new_last) = (nearest(first, |span| span.x), nearest(last, Rect::right));
        match self.ends {
            _ if matches!(kind, Kind::Effect(_)) => new_first..=new_first,
            [true, true] => {
                let start = new_first.min(spans.len() - 1 - (last - first));
                start..=start + last - first
            }
            [true, false] => new_first.min(last)..=last,
            _ => first..=new_last.max(first),
        }
    }

    /// The move with the bar over these frames.
    fn over(&self, frames: RangeInclusive<usize>) -> Move {
        let (mut edited, Bar { kind, first, last, .. }) = (Move::clone(&self.was), &self.bar);
        match *kind {
            _ if frames == (*first..=*last) => {}
            Kind::Branch(index) => {
                let stops_early = *frames.end() + 1 < edited.frames.len();
                for &index in self.bar.twins.iter().chain([&index]) {
                    let branch = &mut edited.branches[index];
                    (branch.first, branch.last) = (*frames.start() as u32, stops_early.then_some(*frames.end() as u32));
                }
            }
            Kind::Effect(place) if frames.start() != first => {
                let effect = edited.frames[*first].effects.remove(place);
                edited.frames[*frames.start()].effects.push(effect);
            }
            Kind::Effect(_) => {}
            Kind::Defence | Kind::Look => {
                edited.frames[*first..=*last].iter_mut().for_each(|frame| kind.copy(&Frame::default(), frame));
                edited.frames[frames].iter_mut().for_each(|frame| kind.copy(&self.was.frames[*first], frame));
            }
        }
        edited
    }
}
