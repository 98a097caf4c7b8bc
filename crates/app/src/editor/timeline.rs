//! The timeline: a cell a tick, coloured by phase, under the loop's bracket.

use vscc_core::{Contact, Frame, Move, Repeat, Ticks};
use vscc_widgets::{Area, Canvas, Colour, Face, Host, Key, Point, Pointer, PointerKind, Rect, TextStyle, Ui, rect};

use super::edits::{Edit, Owner, each_frame};
use super::{Drag, Editor, Step, Surface, lanes};
use crate::context::Context;

/// Above the cells, for the loop's bracket.
const BRACKET_HEIGHT: i32 = 9;
/// Of the cells with their frame, when lanes need the rest.
const LOW_CELLS: i32 = 11;

/// The timeline's scale and scroll.
#[derive(Clone, Copy, Default)]
pub struct Ruler {
    /// Pixels a tick.
    cell: i32,
    first_tick: i64,
    /// The room above the cells. Lanes take that of the bracket, unless there is a loop.
    above: i32,
}

impl Ruler {
    /// The whole move if it fits, with room to lengthen it. Else the part around the current frame.
    pub fn to_fit(line: Rect, has_lanes: bool, cx: &Context) -> Self {
        let frames = cx.draft.frames();
        let ticks = |frames: &[Frame]| frames.iter().map(|frame| i64::from(frame.ticks.0)).sum::<i64>();
        let (usual, narrowest) = cx.mode.pick((16, 3), (8, 2));
        let (width, widest) = (i64::from(line.width - usual), i64::from(cx.wider(usual)));
        let cell = (width / ticks(frames).max(1)).clamp(narrowest, widest);
        let (in_view, before) = (width / cell, ticks(frames.get(..cx.draft.spot().frame).unwrap_or_default()));
        let has_loop = cx.draft.current_move().is_some_and(|shown| shown.looping.is_some());
        let above = if has_loop || !has_lanes { BRACKET_HEIGHT } else { 0 };
        Self { above, cell: cell as i32, first_tick: (before - in_view / 2).min(ticks(frames) - in_view).max(0) }
    }

    /// Every frame's place, in view or not.
    pub fn spans(self, line: Rect, frames: &[Frame]) -> impl Iterator<Item = (usize, Rect)> {
        let x = move |tick: i64| {
            (i64::from(line.x) + 1 + (tick - self.first_tick) * i64::from(self.cell)).clamp(-1 << 20, 1 << 20) as i32
        };
        frames.iter().enumerate().scan(0, move |tick, (index, frame)| {
            let start = std::mem::replace(tick, *tick + i64::from(frame.ticks.0));
            Some((index, Rect::from_edges(x(start), line.y + self.above + 1, x(*tick), line.bottom() - 1)))
        })
    }

    fn in_view(self, line: Rect, frames: &[Frame]) -> impl Iterator<Item = (usize, Rect)> {
        self.spans(line, frames)
            .skip_while(move |(_, span)| span.right() <= line.x)
            .take_while(move |(_, span)| span.x < line.right())
    }

    fn place_at(self, line: Rect, at: Point, cx: &Context) -> Place {
        let frames = cx.draft.frames();
        let on = |(index, span): (usize, Rect)| match at.x - span.right() {
            beyond if (-(span.width / 3).min(3)..=1).contains(&beyond) => Some(Place::Edge(index)),
            ..0 => Some(Place::Frame(index)),
            _ => None,
        };
        self.in_view(line, frames).find_map(on).unwrap_or(Place::Beyond)
    }

    fn gap_at(self, line: Rect, at: Point, cx: &Context) -> usize {
        let frames = cx.draft.frames();
        self.spans(line, frames).take_while(|(_, span)| span.centre().x <= at.x).count()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Frame(usize),
    /// The end of this frame.
    Edge(usize),
    Beyond,
}

const ACTIVE: (Colour, Colour) = (Colour::RED, Colour::DARK_RED);

/// The face of a frame's cells, and the line between them.
fn phase_colours(shown: &Move) -> impl Fn(usize) -> (Colour, Colour) {
    let is_active = |frame: &Frame| frame.strikes() || frame.spawn.is_some();
    let first_active = shown.frames.iter().position(is_active);
    move |index| match &shown.frames[index] {
        frame if frame.strikes() => ACTIVE,
        frame if !frame.boxes_of(Contact::Block).is_empty() => (Colour::BROWN, Colour::DARK_RED),
        _ if first_active.is_none() => (Colour::CYAN, Colour::DARK_CYAN),
        _ if Some(index) < first_active => (Colour::GREEN, Colour::DARK_GREEN),
        _ => (Colour::BLUE, Colour::DARK_BLUE),
    }
}

pub fn describe<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, mut place: Rect) {
    let Some(shown) = cx.draft.current_move() else { return };
    let has_lanes = !editor.facts.bars.is_empty();
    let below = place.cut_bottom(if has_lanes { place.height - editor.ruler.above - LOW_CELLS } else { 0 });
    let ticks = cx.draft.current_frame().map_or(1, |frame| frame.ticks.0);
    let named = |(index, span): (usize, Rect)| {
        let edge = rect(span.right(), span.y, 1, span.height);
        [(format!("Frame {}", index + 1), span), (format!("Edge {}", index + 1), edge)]
    };
    let area = Area::with_state("Timeline", move |canvas, line, state| {
        paint(editor, canvas, line, shown, cx);
        let pointed = state.hover.map(|at| editor.ruler.place_at(line, at, cx));
        paint_marks(editor, canvas, line, shown, pointed);
        if state.focused {
            canvas.dotted_frame(line, Colour::LIGHT_CYAN);
        }
    })
    .on_pointer(|pointer| pointer.is_deliberate().then_some(Step::Pointer(Surface::Timeline, pointer)))
    .on_key(move |chord| match chord.key {
        Key::Up => Some(Step::Edit(Edit::new(Owner::Frame, "ticks", ticks + u16::from(ticks < Frame::MOST_TICKS)))),
        Key::Down => Some(Step::Edit(Edit::new(Owner::Frame, "ticks", ticks.saturating_sub(1).max(1)))),
        _ => None,
    })
    .menu(move |_, _| Some(editor.frames.right_click_menu(cx)))
    .help("A cell is a tick. Up and Down retime; Ctrl+Shift+arrows select.")
    .help_at(move |line, at| {
        let help = match editor.ruler.place_at(line, at, cx) {
            Place::Edge(_) => "Drag the edge to retime. Right-click to insert a frame.",
            _ => "A cell is a tick. Shift-click selects several frames; drag to reorder.",
        };
        Some(help.to_owned())
    })
    .parts(move |line| editor.ruler.in_view(line, &shown.frames).flat_map(named).collect());
    ui.add(place, area);
    if has_lanes {
        lanes::describe(editor, ui, cx, Rect { height: below.height + 1, ..below });
    }
}

fn paint(editor: &Editor, canvas: &mut Canvas, line: Rect, shown: &Move, cx: &Context) {
    let colours = phase_colours(shown);
    for (index, span) in editor.ruler.in_view(line, &shown.frames) {
        let ((face, between), visible) = (colours(index), span.intersection(line));
        canvas.fill(visible, face);
        if shown.frames[index].spawn.is_some() {
            // A projectile leaves on the frame's first tick, and the rest is recovery.
            canvas.fill(Rect { width: editor.ruler.cell, ..span }, ACTIVE.0);
        }
        for x in (span.x..visible.right()).step_by(editor.ruler.cell as usize).filter(|&x| x >= line.x) {
            canvas.fill(rect(x, span.y, 1, span.height), between);
        }
        canvas.frame(Rect { width: span.width + 1, ..span }, Colour::BLACK);
        let number = (index + 1).to_string();
        if cx.font.width(&number, Face::Narrow) + 3 <= visible.width {
            canvas.text_in(&number, visible.offset(3, 0), TextStyle::narrow(Colour::WHITE));
        }
    }
    for (index, span) in
        editor.ruler.in_view(line, &shown.frames).filter(|(index, _)| editor.frames.selection.contains(*index))
    {
        let colour = if index == cx.draft.spot().frame { Colour::YELLOW } else { Colour::WHITE };
        canvas.frame(Rect { width: span.width + 1, ..span }.inset_by(0, -1), colour);
    }
}

/// The loop's bracket, the playhead, and whatever is being dragged.
fn paint_marks(editor: &Editor, canvas: &mut Canvas, line: Rect, shown: &Move, pointed: Option<Place>) {
    let span_of = |index: usize| editor.ruler.spans(line, &shown.frames).nth(index).map(|(_, span)| span);
    if let Some(looping) = shown.looping
        && let Some(span) = span_of(looping.first).zip(span_of(looping.last)).map(|(first, last)| first.union(last))
    {
        let bracket = rect(span.x, line.y + 4, span.width + 1, BRACKET_HEIGHT);
        canvas.clipped(Rect { height: BRACKET_HEIGHT - 1, ..line }, |canvas| canvas.frame(bracket, Colour::GOLD));
        let words = match looping.repeat {
            Repeat::Times(times) => format!("x{times}"),
            Repeat::WhileHeld => "held".into(),
            Repeat::UntilLanded => "until landed".into(),
        };
        let width = canvas.font().width(&words, Face::Narrow) + 3;
        let label = Rect { y: line.y, ..bracket.intersection(line).centred(width, 8) }.kept_inside(line);
        canvas.fill(label, Colour::WELL);
        canvas.text_in(&words, label, TextStyle::narrow(Colour::GOLD).centred());
    }
    let end_of = |index: usize| span_of(index).map(Rect::right);
    let bar = match (&editor.drag, &editor.view.playback, pointed) {
        (Some(Drag::Reorder { gap: Some(gap), .. }), ..) => {
            span_of(*gap).map(|span| span.x).or(end_of(gap.saturating_sub(1)))
        }
        (Some(Drag::Retime { frame, .. }), ..) => end_of(*frame),
        (_, Some(playback), _) => playback.playhead().and_then(|at| {
            Some(span_of(at.frame())?.x + i32::from(at.elapsed) * editor.ruler.cell + editor.ruler.cell / 2)
        }),
        (None, _, Some(Place::Edge(index))) => end_of(index),
        _ => None,
    };
    if let Some(x) = bar {
        canvas.fill(Rect::from_edges(x - 1, line.y + editor.ruler.above - 2, x + 2, line.bottom()), Colour::WHITE);
    }
}

pub fn on_pointer(editor: &mut Editor, pointer: Pointer, cx: &mut Context) {
    let (ruler, gap) = (editor.ruler, editor.ruler.gap_at(pointer.area, pointer.at, cx));
    match (ruler.place_at(pointer.area, pointer.at, cx), &editor.drag) {
        (_, &Some(Drag::Retime { frame, ticks })) if pointer.kind == PointerKind::Drag => {
            let more = (pointer.dragged().x + ruler.cell / 2).div_euclid(ruler.cell.max(1));
            let ticks = Ticks((i32::from(ticks) + more).clamp(1, ticks.max(Frame::MOST_TICKS).into()) as u16);
            cx.edit_move("Ticks", |edited, _| each_frame(edited, &[frame], |to| to.ticks = ticks));
        }
        (Place::Edge(frame), _) if pointer.is_left(PointerKind::Down) => {
            editor.select_if_unselected(frame, cx);
            let ticks = cx.draft.frames().get(frame).map_or(1, |frame| frame.ticks.0);
            editor.drag = Some(Drag::Retime { frame, ticks });
        }
        (Place::Frame(index), _) => editor.on_frames_pointer(pointer, Some(index), gap, cx),
        (Place::Edge(index), _) if pointer.kind == PointerKind::Down => {
            editor.on_frames_pointer(pointer, None, index + 1, cx)
        }
        (Place::Edge(_) | Place::Beyond, _) => editor.on_frames_pointer(pointer, None, gap, cx),
    }
}
