//! The four attribute panels. Each has a second page, behind "more", for what the 1997 screen lacked.

mod arrows;
mod collision;
mod frame;
mod motion;
mod movement;
mod the_move;

use vscc_core::{Contents, MoveId, SoundId};
use vscc_widgets::{Button, Colour, ComboBox, Panel, Rect, Row, Tabs, Ui, point, rect};

use self::arrows::Chart;
pub use self::arrows::{Arrow, on_arrow_pointer};
pub use self::frame::picture_row;
pub use self::the_move::move_row;
use super::{Editor, Step};
use crate::context::Context;

const PANEL: Rect = rect(0, 0, 160, 176);
const FIELD_HEIGHT: i32 = 12;
/// From one row of a panel to the next.
const ROW: i32 = 14;
/// The largest offset or step, in pixels, that a field takes.
const MOST_PIXELS: i16 = 999;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PanelId {
    #[default]
    Move,
    Frame,
    Movement,
    Collision,
}

impl PanelId {
    pub const ALL: [Self; 4] = [Self::Move, Self::Frame, Self::Movement, Self::Collision];

    /// Its title, its tab, and what is behind its "more".
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Move => ("MOVE", "Move", "Follow-ups, rank, meter, duplicate, delete, and ready-made specials."),
            Self::Frame => ("FRAME", "Frame", "The loop, an early end, opacity and projectiles."),
            Self::Movement => ("MOVEMENT", "Motion", "Instant steps, friction, and the path of the whole move."),
            Self::Collision => ("COLLISION", "Hit", "Grabs, and this hit's weight, guard height and sounds."),
        }
    }
}

#[derive(Default)]
pub struct Panels {
    /// At 320x200, the one on show.
    front: PanelId,
    more: [bool; 4],
    speed: Chart,
    impact: Chart,
}

impl Panels {
    pub fn show(&mut self, panel: PanelId) {
        self.front = panel;
    }

    pub fn toggle_more(&mut self, panel: PanelId) {
        self.more[panel as usize] ^= true;
    }
}

pub fn side_by_side<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, top: i32) {
    for (column, panel) in (0..).zip(PanelId::ALL) {
        ui.within(point(column * PANEL.width, top), |ui| {
            ui.add(PANEL, Panel::new(panel.words().0));
            describe(editor, ui, cx, panel);
        });
    }
}

pub fn as_tabs<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, left: i32, top: i32) {
    ui.within(point(left, top), |ui| {
        ui.add(PANEL, Panel::new(" "));
        let captions = PanelId::ALL.map(|panel| panel.words().1);
        let tabs =
            Tabs::new("Panels", captions, editor.panels.front as usize, |tab| Step::ShowPanel(PanelId::ALL[tab]));
        ui.add(rect(1, 1, 128, 11), tabs.on_title_bar().help("The four panels. Keys 1 to 4."));
        describe(editor, ui, cx, editor.panels.front);
    });
}

fn describe<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, panel: PanelId) {
    let ((_, tab, behind_more), more) = (panel.words(), editor.panels.more[panel as usize]);
    let link = Button::new(if more { "back" } else { "more" }, Step::ToggleMore(panel)).flat(Colour::LIGHT_CYAN);
    ui.add(
        rect(130, 1, 29, 11),
        link.named(format!("{tab} more")).help(if more { "Back to the first page." } else { behind_more }),
    );
    let mut rows = Rows(rect(4, 15, 152, 158));
    let (shown, frame) = (cx.draft.current_move(), cx.draft.current_frame());
    match (panel, more, shown.zip(frame)) {
        (PanelId::Move, false, _) => the_move::first_page(editor, ui, cx, &mut rows),
        (PanelId::Move, true, _) => the_move::more(ui, cx, &mut rows),
        (.., None) => ui.label(rows.next(), "There is no frame yet."),
        (PanelId::Frame, false, Some((_, frame))) => frame::first_page(editor, ui, cx, &mut rows, frame),
        (PanelId::Frame, true, Some((shown, frame))) => frame::more(editor, ui, cx, &mut rows, shown, frame),
        (PanelId::Movement, false, Some((_, frame))) => movement::first_page(editor, ui, &mut rows, frame),
        (PanelId::Movement, true, Some((shown, frame))) => movement::more(ui, cx, &mut rows, shown, frame),
        (PanelId::Collision, false, Some((shown, frame))) => {
            collision::first_page(editor, ui, cx, &mut rows, shown, frame)
        }
        (PanelId::Collision, true, Some((shown, frame))) => collision::more(editor, ui, cx, &mut rows, shown, frame),
    }
}

fn sound_box<'a>(
    editor: &'a Editor,
    name: &'a str,
    cx: &'a Context,
    current: Option<SoundId>,
    edit: impl Fn(Option<SoundId>) -> Step + 'a,
) -> ComboBox<'a, Step> {
    let row = |id| cx.character().sounds.get(id).map(|it| file_row(&it.file, &it.contents)).unwrap_or_default();
    slot_box(name, &editor.facts.sounds, current, row, edit)
}

/// Hands out a panel's room from the top.
struct Rows(Rect);

impl Rows {
    fn next(&mut self) -> Rect {
        self.tall(FIELD_HEIGHT)
    }

    fn tall(&mut self, height: i32) -> Rect {
        let row = self.0.cut_top(height);
        self.0.cut_top(ROW - FIELD_HEIGHT);
        row
    }

    fn last(&mut self) -> Rect {
        let row = self.0.cut_bottom(FIELD_HEIGHT);
        self.0.cut_bottom(ROW - FIELD_HEIGHT);
        row
    }
}

/// A row's left and right halves.
fn halves(row: Rect) -> [Rect; 2] {
    [Rect { width: row.width / 2 - 2, ..row }, Rect { width: row.width / 2 - 2, ..row.offset(row.width / 2 + 2, 0) }]
}

/// "(none)", then the filled slots in `ids`, which are in order.
pub fn slot_box<'a, Id: Copy + Ord, A: Clone + 'a>(
    name: &'a str,
    ids: &'a [Id],
    current: Option<Id>,
    row: impl Fn(Id) -> Row<'a> + 'a,
    choose: impl Fn(Option<Id>) -> A + 'a,
) -> ComboBox<'a, A> {
    let id_at = |index: usize| ids.get(index.checked_sub(1)?).copied();
    let shown = current.map_or(Some(0), |id| ids.binary_search(&id).ok().map(|index| index + 1));
    let rows = move |index| id_at(index).map_or_else(none_row, &row);
    ComboBox::new(name, ids.len() + 1, shown, rows, move |index| choose(id_at(index))).placeholder("(deleted)")
}

/// "(none)", then every move.
fn move_box<'a>(
    name: &'a str,
    cx: &'a Context,
    current: Option<MoveId>,
    choose: fn(Option<MoveId>) -> Step,
) -> ComboBox<'a, Step> {
    let moves = &cx.character().moves;
    let at = |index: usize| moves.nth(index.checked_sub(1)?);
    let shown = current.and_then(|id| moves.position(id)).map_or(0, |position| position + 1);
    let rows = move |index| at(index).map_or_else(none_row, |(_, listed)| Row::new(&*listed.name));
    ComboBox::new(name, moves.len() + 1, shown, rows, move |index| choose(at(index).map(|(id, _)| id)))
}

/// Missing files are red, as the 1997 design asks.
fn file_row<'a>(file: &'a str, contents: &Contents) -> Row<'a> {
    if contents.is_missing() { Row::new(file).colour(Colour::LIGHT_RED) } else { Row::new(file) }
}

fn none_row<'a>() -> Row<'a> {
    Row::new("(none)").colour(Colour::MIST)
}
