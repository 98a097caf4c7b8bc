//! The comic strip: the current pane between its neighbours, and the gaps where frames go in.

use std::cmp::Ordering;

use vscc_view::contact_colour;
use vscc_widgets::{Area, Canvas, Colour, Label, Point, Pointer, PointerKind, Rect, Size, TextStyle, Ui, rect};

use super::dropping::Target;
use super::frames::{FrameCommand, NewFrame, frame_count};
use super::layout::Layout;
use super::{Drag, Editor, Step, Surface, pane};
use crate::art::{paint_ground, paint_pose};
use crate::context::Context;

/// The sizes at 640x480.
const FILM: Size = Size::new(640, 230);
const CURRENT_WIDTH: i32 = 264;
const SIDE: Size = Size::new(82, 116);
const GAP: i32 = 9;
/// The band of sprocket holes above and below.
const FILM_EDGE: i32 = 7;
const MARGIN: i32 = 6;
/// Kept clear of the rows of panes, half above them and half below, for the name of the folder.
const CAPTION: i32 = 28;
/// Another column or row of panes comes when each can still have this much.
const ROOMY_SIDE: Size = Size::new(112, 96);

/// The places of the panes. Where there is room, those on each side run in rows, as on a comic's page.
#[derive(Clone, Copy)]
pub struct Film {
    whole: Rect,
    /// Lanes may cover the bottom of the film, which moves no pane.
    covered: i32,
    pub current: Rect,
    side: Size,
    columns: i32,
    rows: i32,
}

/// What lies at a point of the strip.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Frame(usize),
    /// Before this frame.
    Gap(usize),
    /// The empty pane after the last frame.
    Spare,
}

impl Film {
    pub fn new(whole: Rect, covered: i32) -> Self {
        let width =
            (CURRENT_WIDTH * whole.height / FILM.height).min(CURRENT_WIDTH + (whole.width - FILM.width) * 3 / 5);
        let current = whole.centred(width, whole.height - 2 * FILM_EDGE);
        let (across, down) = (current.x - whole.x - MARGIN, current.height - CAPTION + GAP);
        let columns = (across / (ROOMY_SIDE.width + GAP)).max(2);
        let width = across / columns - GAP;
        let tallest = SIDE.height * width / SIDE.width;
        let rows = (down / (ROOMY_SIDE.height.max(width * 4 / 5) + GAP)).max(1);
        Self { whole, covered, current, side: Size::new(width, tallest.min(down / rows - GAP)), columns, rows }
    }

    /// Each pane in view and the index of its frame, the spare one included.
    fn panes(self, cx: &Context) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let (current, most) = (cx.draft.spot().frame, (self.columns * self.rows) as usize);
        let (before, after) = (current.min(most), frame_count(cx).saturating_sub(current).min(most));
        (current - before..=current + after).map(move |index| match index.cmp(&current) {
            Ordering::Equal => (index, self.current),
            Ordering::Greater => (index, self.beside(index - current - 1, after)),
            // Half a turn about the current pane.
            Ordering::Less => {
                let (pane, middle) = (self.beside(current - index - 1, before), self.current);
                let x = middle.x + middle.right() - pane.right();
                (index, Rect { x, y: middle.y + middle.bottom() - pane.bottom(), ..pane })
            }
        })
    }

    /// The place of one of `count` panes that follow the current one.
    fn beside(self, place: usize, count: usize) -> Rect {
        let (place, Size { width, height }) = (place as i32, self.side);
        let rows = (count as i32 - 1) / self.columns + 1;
        let top = self.whole.centred(0, rows * (height + GAP) - GAP).y;
        let first = rect(self.current.right() + GAP, top, width, height);
        first.offset(place % self.columns * (width + GAP), place / self.columns * (height + GAP))
    }

    fn gap_before(self, pane: Rect) -> Rect {
        rect(pane.x - GAP, pane.centre().y - self.side.height / 2, GAP, self.side.height)
    }

    /// The film above and below a pane is a handle for it, which the current pane needs.
    fn nearest(self, at: Point, cx: &Context) -> Option<(usize, Rect)> {
        let outside = |at: i32, start: i32, end: i32| at.abs_diff(at.max(start).min(end - 1));
        let distance = |pane: Rect| (outside(at.x, pane.x, pane.right()), outside(at.y, pane.y, pane.bottom()));
        // A gap belongs to the row that it is in, though another row may have a pane nearer to it.
        let in_row = self.panes(cx).find(|(_, pane)| *pane != self.current && pane.inset_by(-GAP, 0).contains(at));
        let nearest = self.panes(cx).min_by_key(|&(_, pane)| distance(pane));
        nearest.filter(|&(_, pane)| distance(pane).0 == 0).or(in_row).or(nearest)
    }

    /// The gap nearest to a point.
    fn gap_at(self, at: Point, cx: &Context) -> usize {
        self.nearest(at, cx)
            .map_or(0, |(index, pane)| index + usize::from(at.x >= pane.centre().x))
            .min(frame_count(cx))
    }

    /// The pane or the gap that has this very point.
    pub fn target_at(self, at: Point, cx: &Context) -> Option<Target> {
        self.panes(cx).find_map(|(index, pane)| match pane.contains(at) {
            true if index < frame_count(cx) => Some(Target::Frame(index)),
            is_spare => (is_spare || self.gap_before(pane).contains(at)).then_some(Target::Gap(index)),
        })
    }

    fn place_at(self, at: Point, cx: &Context) -> Place {
        match self.nearest(at, cx).filter(|(_, pane)| (pane.x..pane.right()).contains(&at.x)) {
            Some((index, _)) if index == frame_count(cx) => Place::Spare,
            Some((index, _)) => Place::Frame(index),
            None => Place::Gap(self.gap_at(at, cx)),
        }
    }
}

pub fn describe<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, film: Film) {
    let parts = move |_| {
        let named = |(index, pane): (usize, Rect)| {
            let name = if index == frame_count(cx) { "+ frame".into() } else { format!("Pane {}", index + 1) };
            let handle = if index == cx.draft.spot().frame {
                Rect { height: FILM_EDGE, ..pane.offset(0, -FILM_EDGE) }
            } else {
                pane
            };
            [(name, handle), (format!("Gap {}", index + 1), film.gap_before(pane))]
        };
        film.panes(cx).flat_map(named).collect()
    };
    let area = Area::with_state("Strip", move |canvas, _, state| paint(editor, canvas, film, state.hover, cx))
        .on_pointer(|pointer| pointer.is_deliberate().then_some(Step::Pointer(Surface::Strip, pointer)))
        .menu(move |_, _| Some(editor.frames.right_click_menu(cx)))
        .help_at(move |_, at| {
            let help = match film.place_at(at, cx) {
                Place::Frame(_) => "Click a pane to edit it, drag it to reorder, right-click for more.",
                Place::Gap(_) => "Right-click between panes to insert a frame.",
                Place::Spare => "Click to add a frame at the end.",
            };
            Some(help.to_owned())
        })
        .parts(parts);
    ui.add(Rect { height: film.whole.height - film.covered, ..film.whole }, area);
    pane::describe(editor, ui, cx, film.current);
    // A copy made by Save As has the same name as its original.
    let folder = cx.files.folder().and_then(|folder| folder.file_name()).map(|name| name.to_string_lossy());
    if let Some(folder) = folder.filter(|folder| *folder != cx.character().name) {
        let (left, top) = (film.current.right() + GAP, film.current.y + 2);
        let corner = Rect::from_edges(left, top, film.whole.right() - MARGIN, top + 10);
        ui.add(
            corner,
            Label::new(format!("in the folder {folder}")).colour(Colour::MIST).right().elided().named("Home"),
        );
    }
}

fn paint(editor: &Editor, canvas: &mut Canvas, film: Film, hover: Option<Point>, cx: &Context) {
    for x in (film.whole.x + 2..film.whole.right()).step_by(12) {
        canvas.fill(rect(x, film.whole.y + 2, 6, 3), Colour::SLATE);
        canvas.fill(rect(x, film.whole.bottom() - 5, 6, 3), Colour::SLATE);
    }
    let Some(shown) = cx.draft.current_move() else { return };
    let pointed = hover.map(|at| film.place_at(at, cx));
    let marked_gap = match (&editor.drag, pointed) {
        (Some(Drag::Reorder { gap, .. }), _) => gap.map(|gap| (gap, Colour::YELLOW)),
        (None, Some(Place::Gap(gap))) => Some((gap, Colour::STEEL)),
        _ => None,
    };
    for (index, pane) in film.panes(cx) {
        for (gap, beside) in [(index, pane), (index + 1, pane.offset(pane.width + GAP, 0))] {
            if let Some((_, colour)) = marked_gap.filter(|&(marked, _)| marked == gap) {
                canvas.fill(film.gap_before(beside).inset_by(3, 0), colour);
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
    let Some(film) = Layout::of(editor, cx).film else { return };
    let gap = film.gap_at(pointer.at, cx);
    match film.place_at(pointer.at, cx) {
        Place::Spare if pointer.is_left(PointerKind::Down) => {
            editor.frame_command(FrameCommand::Insert(frame_count(cx), NewFrame::CopyOfPrevious), cx);
        }
        Place::Frame(index) => editor.on_frames_pointer(pointer, Some(index), gap, cx),
        Place::Gap(_) | Place::Spare => editor.on_frames_pointer(pointer, None, gap, cx),
    }
}
