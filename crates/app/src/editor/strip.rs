//! The comic strip: the current pane between its neighbours, and the gaps where frames go in.

use vscc_view::contact_colour;
use vscc_widgets::{Area, Canvas, Colour, Label, Point, Pointer, PointerKind, Rect, TextStyle, Ui, rect};

use super::frames::{FrameCommand, NewFrame, frame_count};
use super::{Drag, Editor, Step, Surface, pane};
use crate::art::{paint_ground, paint_pose};
use crate::context::Context;

pub const PLACE: Rect = rect(0, 18, 640, 230);
const CURRENT_WIDTH: i32 = 264;
const SIDE_WIDTH: i32 = 82;
const SIDE_HEIGHT: i32 = 116;
const GAP: i32 = 9;
/// The band of sprocket holes above and below.
const FILM_EDGE: i32 = 7;
const SIDE_PANES: isize = 2;

/// What lies at a point of the strip.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Frame(usize),
    /// Before this frame.
    Gap(usize),
    /// The empty pane after the last frame.
    Spare,
}

/// The pane that is `from_current` places to the right of the current one.
pub fn pane_rect(strip: Rect, from_current: isize) -> Rect {
    // Lanes may cover the bottom of the film, which moves no pane.
    let strip = Rect { height: PLACE.height, ..strip };
    let current = strip.centred(CURRENT_WIDTH, strip.height - 2 * FILM_EDGE);
    let beyond = (from_current.abs() as i32 - 1) * (SIDE_WIDTH + GAP) + GAP;
    let side = strip.centred(SIDE_WIDTH, SIDE_HEIGHT);
    match from_current {
        0 => current,
        1.. => Rect { x: current.right() + beyond, ..side },
        _ => Rect { x: current.x - beyond - SIDE_WIDTH, ..side },
    }
}

/// Each pane in view and the index of its frame, the spare one included.
fn panes(strip: Rect, cx: &Context) -> impl Iterator<Item = (usize, Rect)> {
    let (current, count) = (cx.draft.spot().frame, frame_count(cx));
    let index = move |away: isize| current.checked_add_signed(away).filter(|&index| index <= count);
    (-SIDE_PANES..=SIDE_PANES).filter_map(move |away| Some((index(away)?, pane_rect(strip, away))))
}

fn gap_rect(pane: Rect) -> Rect {
    rect(pane.x - GAP, pane.centre().y - SIDE_HEIGHT / 2, GAP, SIDE_HEIGHT)
}

/// The gap nearest to a point.
fn gap_at(strip: Rect, at: Point, cx: &Context) -> usize {
    let passed = panes(strip, cx).filter(|(_, pane)| at.x >= pane.centre().x).last().map(|(index, _)| index + 1);
    passed.or(panes(strip, cx).next().map(|(index, _)| index)).unwrap_or(0).min(frame_count(cx))
}

fn place_at(strip: Rect, at: Point, cx: &Context) -> Place {
    // The film above and below a pane is a handle for it, which the current pane needs.
    match panes(strip, cx).find(|(_, pane)| (pane.x..pane.right()).contains(&at.x)) {
        Some((index, _)) if index == frame_count(cx) => Place::Spare,
        Some((index, _)) => Place::Frame(index),
        None => Place::Gap(gap_at(strip, at, cx)),
    }
}

pub fn describe<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, place: Rect) {
    let parts = move |strip| {
        let named = |(index, pane): (usize, Rect)| {
            let name = if index == frame_count(cx) { "+ frame".into() } else { format!("Pane {}", index + 1) };
            let handle = if index == cx.draft.spot().frame {
                Rect { height: FILM_EDGE, ..pane.offset(0, -FILM_EDGE) }
            } else {
                pane
            };
            [(name, handle), (format!("Gap {}", index + 1), gap_rect(pane))]
        };
        panes(strip, cx).flat_map(named).collect()
    };
    let area = Area::with_state("Strip", move |canvas, strip, state| paint(editor, canvas, strip, state.hover, cx))
        .on_pointer(|pointer| pointer.is_deliberate().then_some(Step::Pointer(Surface::Strip, pointer)))
        .menu(move |_, _| Some(editor.frames.right_click_menu(cx)))
        .help_at(move |strip, at| {
            let help = match place_at(strip, at, cx) {
                Place::Frame(_) => "Click a pane to edit it, drag it to reorder, right-click for more.",
                Place::Gap(_) => "Right-click between panes to insert a frame.",
                Place::Spare => "Click to add a frame at the end.",
            };
            Some(help.to_owned())
        })
        .parts(parts);
    ui.add(place, area);
    pane::describe(editor, ui, cx, pane_rect(place, 0));
    // A copy made by Save As has the same name as its original.
    let folder = cx.files.folder().and_then(|folder| folder.file_name()).map(|name| name.to_string_lossy());
    if let Some(folder) = folder.filter(|folder| *folder != cx.character().name) {
        let corner = rect(pane_rect(place, 0).right() + GAP, place.y + FILM_EDGE + 2, 2 * SIDE_WIDTH + GAP, 10);
        ui.add(
            corner,
            Label::new(format!("in the folder {folder}")).colour(Colour::MIST).right().elided().named("Home"),
        );
    }
}

fn paint(editor: &Editor, canvas: &mut Canvas, strip: Rect, hover: Option<Point>, cx: &Context) {
    for x in (2..strip.width).step_by(12) {
        canvas.fill(rect(x, strip.y + 2, 6, 3), Colour::SLATE);
        canvas.fill(rect(x, PLACE.bottom() - 5, 6, 3), Colour::SLATE);
    }
    let Some(shown) = cx.draft.current_move() else { return };
    let pointed = hover.map(|at| place_at(strip, at, cx));
    let marked_gap = match (&editor.drag, pointed) {
        (Some(Drag::Reorder { gap, .. }), _) => gap.map(|gap| (gap, Colour::YELLOW)),
        (None, Some(Place::Gap(gap))) => Some((gap, Colour::STEEL)),
        _ => None,
    };
    for (index, pane) in panes(strip, cx) {
        for (gap, beside) in [(index, pane), (index + 1, pane.offset(pane.width + GAP, 0))] {
            if let Some((_, colour)) = marked_gap.filter(|&(marked, _)| marked == gap) {
                canvas.fill(gap_rect(beside).inset_by(3, 0), colour);
            }
        }
        let Some(frame) = shown.frames.get(index) else {
            let colour = if pointed == Some(Place::Spare) { Colour::LIGHT_CYAN } else { Colour::CYAN };
            canvas.frame(pane, Colour::SLATE);
            canvas.text_in("+ frame", pane, TextStyle::narrow(colour).centred());
            continue;
        };
        if index == cx.draft.spot().frame {
            continue;
        }
        canvas.clipped(pane, |canvas| {
            let placement = editor.view.camera.fitted(pane);
            paint_ground(canvas, pane, placement.feet.y);
            paint_pose(canvas, pane, placement, cx.character(), frame);
            for &hitbox in frame.boxes.iter().filter(|_| !editor.boxes.are_hidden) {
                canvas.frame(placement.rect(hitbox), contact_colour(frame.contact));
            }
        });
        canvas.text(&(index + 1).to_string(), pane.origin().offset(4, 4), TextStyle::narrow(Colour::PALE));
        let border = match pointed {
            _ if editor.frames.selection.contains(index) => Colour::YELLOW,
            Some(Place::Frame(at)) if at == index => Colour::MIST,
            _ => Colour::BLACK,
        };
        canvas.frame(pane, border);
    }
}

pub fn on_pointer(editor: &mut Editor, pointer: Pointer, cx: &mut Context) {
    let gap = gap_at(pointer.area, pointer.at, cx);
    match place_at(pointer.area, pointer.at, cx) {
        Place::Spare if pointer.is_left(PointerKind::Down) => {
            editor.frame_command(FrameCommand::Insert(frame_count(cx), NewFrame::CopyOfPrevious), cx);
        }
        Place::Frame(index) => editor.on_frames_pointer(pointer, Some(index), gap, cx),
        Place::Gap(_) | Place::Spare => editor.on_frames_pointer(pointer, None, gap, cx),
    }
}
