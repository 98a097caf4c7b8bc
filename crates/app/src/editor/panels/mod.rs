//! The four attribute panels. Each has further pages, behind "more", for what the 1997 screen lacked.

mod arrows;
mod collision;
mod frame;
mod more;
mod motion;
mod movement;
mod the_move;

use std::sync::LazyLock;

use serde_json::json;
use vscc_core::{Frame, Hit, Move, rules};
use vscc_widgets::{Button, Colour, Panel, Rect, Tabs, Ui, point, rect};

use self::arrows::Chart;
pub use self::arrows::{Arrow, on_arrow_pointer};
pub use self::the_move::move_row;
use super::edits::Owner;
use super::form::Form;
use super::{Editor, Step};
use crate::context::Context;

const PANEL: Rect = rect(0, 0, 160, 176);
const FIELD_HEIGHT: i32 = 12;
/// From one row of a panel to the next.
const ROW: i32 = 14;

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
    /// For each panel: 0, or which page behind "more".
    pages: [usize; 4],
    speed: Chart,
    impact: Chart,
}

impl Panels {
    pub fn show(&mut self, panel: PanelId) {
        self.front = panel;
    }

    pub fn turn_page(&mut self, panel: PanelId) {
        let page = &mut self.pages[panel as usize];
        *page = (*page + 1) % (1 + more::pages(panel).len());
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
    let ((_, tab, behind_more), page) = (panel.words(), editor.panels.pages[panel as usize]);
    let (caption, help) = match page {
        0 => ("more", behind_more),
        _ if page < more::pages(panel).len() => ("more", "A further page."),
        _ => ("back", "Back to the first page."),
    };
    let link = Button::new(caption, Step::TurnPage(panel)).flat(Colour::LIGHT_CYAN);
    ui.add(rect(130, 1, 29, 11), link.named(format!("{tab} more")).help(help));
    let rows = &mut Rows(rect(4, 15, 152, 158));
    if (panel, page) == (PanelId::Move, 0) {
        return the_move::describe(ui, rows, editor, cx);
    }
    let frame = cx.draft.current_frame().or((panel == PanelId::Move).then_some(&*NO_FRAME));
    let Some((shown, frame)) = cx.draft.current_move().zip(frame) else {
        return ui.label(rows.next(), "There is no frame yet.");
    };
    let subject = &Subject { editor, cx, shown, frame };
    match (panel, page) {
        (PanelId::Frame, 0) => frame::describe(ui, rows, subject),
        (PanelId::Movement, 0) => movement::describe(ui, rows, subject),
        (_, 0) => collision::describe(ui, rows, subject),
        _ => more::describe(ui, rows, subject, panel, page - 1),
    }
}

/// Stands in where a move with no frames is shown.
static NO_FRAME: LazyLock<Frame> = LazyLock::new(Frame::default);

/// What the panels show: the current move and frame.
#[derive(Clone, Copy)]
struct Subject<'a> {
    editor: &'a Editor,
    cx: &'a Context,
    shown: &'a Move,
    frame: &'a Frame,
}

impl<'a> Subject<'a> {
    fn form(&self, owner: Owner) -> Form<'a, Step> {
        let (character, slots, index) = (self.cx.character(), &self.editor.facts.slots, self.cx.draft.spot().frame);
        match owner {
            Owner::Frame => Form::new(owner, self.frame, character, slots, Step::Edit),
            Owner::Move => Form::new(owner, self.shown, character, slots, Step::Edit),
            Owner::Fighter => Form::new(owner, character, character, slots, Step::Edit),
            Owner::Hit => {
                let hit = if self.frame.strikes() { self.shown.hit_of(index) } else { Hit::default() };
                let automatic = json!({
                    "hit_stun": hit.hit_stun(),
                    "block_stun": hit.block_stun(),
                    "freeze": hit.freeze(),
                    "guard": hit.guard.is_none().then(|| self.shown.guard_of(index, rules::build(character))),
                });
                let form = Form::new(owner, &hit, character, slots, Step::Edit);
                form.with_automatic(automatic).enabled(self.frame.strikes())
            }
        }
    }

    fn damage_of_hit(&self) -> Option<u32> {
        let (spot, (_, score)) = (self.cx.draft.spot(), self.editor.facts.score.as_ref()?);
        Some(score.damage_of(spot.current_move, self.shown.hit_run(spot.frame)?.start))
    }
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
