//! The four attribute panels. Each has further pages, behind "more", for what the 1997 screen lacked.

mod arrows;
mod collision;
mod frame;
mod lists;
mod more;
mod motion;
mod movement;
mod the_move;

use std::sync::LazyLock;

use serde_json::json;
use vscc_core::{Frame, Hit, Move, rules};
use vscc_widgets::{Button, Colour, Mode, Panel, Rect, Size, Tabs, Ui, rect};

use self::arrows::Chart;
pub use self::arrows::{Arrow, on_arrow_pointer};
pub use self::more::Page;
pub use self::the_move::move_row;
use super::edits::Owner;
use super::form::Form;
use super::{Editor, Step, notes};
use crate::context::Context;

/// The least size of a panel.
pub const SIZE: Size = Size::new(160, 176);
/// Those whose further pages are used most come first.
const SPREADING_ORDER: [PanelId; 4] = [PanelId::Move, PanelId::Collision, PanelId::Frame, PanelId::Movement];
const FIELD_HEIGHT: i32 = 12;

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
            Self::Move => {
                ("MOVE", "Move", "Branches, conditions, rank, meter, duplicate, delete, and ready-made moves.")
            }
            Self::Frame => ("FRAME", "Frame", "The loop, projectiles, effects, after-images and counters."),
            Self::Movement => ("MOVEMENT", "Motion", "Instant steps, friction, and the path of the whole move."),
            Self::Collision => {
                ("COLLISION", "Hit", "Grabs, this hit's weight, result and sparks, and invulnerability.")
            }
        }
    }
}

#[derive(Default)]
pub struct Panels {
    /// At 320x200, the one on show.
    front: PanelId,
    /// For each panel, the page behind "more" that is on.
    pages: [Option<Page>; 4],
    speed: Chart,
    impact: Chart,
}

impl Panels {
    pub fn show(&mut self, panel: PanelId) {
        self.front = panel;
    }

    pub fn turn_page(&mut self, panel: PanelId) {
        let page = &mut self.pages[panel as usize];
        *page = Page::of(panel).next().filter(|_| page.is_none());
    }

    pub fn open(&mut self, page: Page) {
        (self.front, self.pages[page.panel() as usize]) = (page.panel(), Some(page));
    }

    /// The move's name is on the first page of the Move panel, and on the small screen under the timeline too.
    pub fn hides_name(&self, mode: Mode) -> bool {
        mode == Mode::Large && self.pages[PanelId::Move as usize].is_some()
    }

    pub fn shows(&self, page: Page) -> bool {
        self.pages[page.panel() as usize] == Some(page)
    }
}

/// In a wide `row`, the pages behind "more" get panels of their own.
pub fn side_by_side<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, row: Rect) {
    let spare = (row.width / SIZE.width) as usize - PanelId::ALL.len();
    let spread = &SPREADING_ORDER[..spare.min(SPREADING_ORDER.len())];
    let count = PanelId::ALL.len() + spread.len();
    let mut places = (0..count).map(|column| row.column(column, count));
    for panel in PanelId::ALL {
        let (title, page, is_spread) = (panel.words().0, editor.panels.pages[panel as usize], spread.contains(&panel));
        let pages = if is_spread { vec![None, page.or(Page::of(panel).next())] } else { vec![page] };
        for (page, place) in pages.into_iter().zip(&mut places) {
            let title = if is_spread && page.is_some() { format!("{title}: MORE") } else { title.to_owned() };
            ui.add(place, Panel::new(title));
            if !is_spread {
                more_link(editor, ui, place, panel);
            }
            describe(editor, ui, cx, place, (panel, page));
        }
    }
}

pub fn as_tabs<'a>(editor: &'a Editor, ui: &mut Ui<'a, Step>, cx: &'a Context, place: Rect) {
    ui.add(place, Panel::new(" "));
    let (captions, front) = (PanelId::ALL.map(|panel| panel.words().1), editor.panels.front);
    let tabs = Tabs::new("Panels", captions, front as usize, |tab| Step::ShowPanel(PanelId::ALL[tab]));
    ui.add(rect(place.x + 1, place.y + 1, 128, 11), tabs.on_title_bar().help("The four panels. Keys 1 to 4."));
    more_link(editor, ui, place, front);
    describe(editor, ui, cx, place, (front, editor.panels.pages[front as usize]));
}

fn more_link(editor: &Editor, ui: &mut Ui<'_, Step>, place: Rect, panel: PanelId) {
    let (_, tab, behind_more) = panel.words();
    let (caption, help) = match editor.panels.pages[panel as usize] {
        None => ("more", behind_more),
        Some(_) => ("back", "Back to the first page."),
    };
    let link = Button::new(caption, Step::TurnPage(panel)).flat(Colour::LIGHT_CYAN);
    ui.add(place.inset(1).cut_top(11).cut_right(29), link.named(format!("{tab} more")).help(help));
}

fn describe<'a>(
    editor: &'a Editor,
    ui: &mut Ui<'a, Step>,
    cx: &'a Context,
    place: Rect,
    (panel, page): (PanelId, Option<Page>),
) {
    let rows = &mut Rows::new(Rect::from_edges(place.x + 4, place.y + 15, place.right() - 4, place.bottom() - 3));
    if (panel, page) == (PanelId::Move, None) {
        return the_move::describe(ui, rows, editor, cx);
    }
    let frame = cx.draft.current_frame().or((panel == PanelId::Move).then_some(&*NO_FRAME));
    let Some((shown, frame)) = cx.draft.current_move().zip(frame) else {
        return ui.label(rows.next(), "There is no frame yet.");
    };
    let subject = &Subject { editor, cx, shown, frame };
    match (panel, page) {
        (PanelId::Frame, None) => frame::describe(ui, rows, subject),
        (PanelId::Movement, None) => movement::describe(ui, rows, subject),
        (_, None) => collision::describe(ui, rows, subject),
        (_, Some(page)) => more::describe(ui, &mut rows.close_set(), subject, page),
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
            Owner::Effect(place) => Form::new(owner, &self.frame.effects.get(place), character, slots, Step::Edit),
            Owner::Change(place) => Form::new(owner, &self.frame.counters.get(place), character, slots, Step::Edit),
            Owner::Counter(place) => Form::new(owner, &character.counters.get(place), character, slots, Step::Edit),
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

    /// The row, less a warning sign at its end if the attribute has no effect.
    fn signed(&self, ui: &mut Ui<'a, Step>, row: Rect, owner: Owner, key: &str) -> Rect {
        notes::sign(ui, row, &owner.attribute(key).label, self.editor.facts.notes.about(owner, key))
    }

    fn damage_of_hit(&self) -> Option<u32> {
        let (spot, (_, score)) = (self.cx.draft.spot(), self.editor.facts.score.as_ref()?);
        Some(score.damage_of(spot.current_move, self.shown.hit_run(spot.frame)?.start))
    }
}

/// Hands out a panel's room from the top.
struct Rows {
    room: Rect,
    gap: i32,
}

impl Rows {
    fn new(room: Rect) -> Self {
        Self { room, gap: 2 }
    }

    /// For a page behind "more", which has its tabs to fit in as well.
    fn close_set(&self) -> Self {
        Self { room: self.room.inset_by(0, -1), gap: 1 }
    }

    fn next(&mut self) -> Rect {
        self.tall(FIELD_HEIGHT)
    }

    fn tall(&mut self, height: i32) -> Rect {
        let row = self.room.cut_top(height);
        self.room.cut_top(self.gap);
        row
    }

    fn last(&mut self) -> Rect {
        let row = self.room.cut_bottom(FIELD_HEIGHT);
        self.room.cut_bottom(self.gap);
        row
    }
}
