//! The pages behind "more". Each attribute that is not laid out by hand gets a row here, made from its declaration.

use vscc_core::attribute::Attribute;
use vscc_core::{Point, rules};
use vscc_widgets::{Colour, Label, Ui};

use super::{PanelId, Rows, Subject, collision, frame, movement, the_move};
use crate::editor::Step;
use crate::editor::edits::Owner;
use crate::editor::form;

const ROWS_A_PAGE: usize = 11;

/// Those that the panels lay out by hand, or that the user does not set.
const PLACED: [(Owner, &[&str]); 3] = [
    (Owner::Move, &["role", "adjustment", "damage", "amended", "pinned"]),
    (
        Owner::Frame,
        &[
            "picture",
            "ticks",
            "sound",
            "flip",
            "turn",
            "offset",
            "zero_x",
            "zero_y",
            "speed_change",
            "new_hit",
            "cancel",
        ],
    ),
    (Owner::Hit, &["impact", "knocks_down"]),
];

fn panel_of(owner: Owner, key: &str) -> PanelId {
    match (owner, key) {
        (Owner::Move, "friction") | (Owner::Frame, "shift") => PanelId::Movement,
        (Owner::Frame, "hold") | (Owner::Hit, _) => PanelId::Collision,
        (Owner::Frame, _) => PanelId::Frame,
        _ => PanelId::Move,
    }
}

/// The rows of each page. The first has fewer, as it also has controls that are no attributes.
pub fn pages(panel: PanelId) -> Vec<Vec<(Owner, &'static Attribute)>> {
    let all = PLACED.into_iter().flat_map(|(owner, placed)| form::unplaced(owner, placed).map(move |it| (owner, it)));
    let all: Vec<_> = all.filter(|(owner, attribute)| panel_of(*owner, &attribute.key) == panel).collect();
    let room = match panel {
        PanelId::Move | PanelId::Frame => 6,
        PanelId::Movement => 4,
        PanelId::Collision => 10,
    };
    let (first, rest) = all.split_at(all.len().min(room));
    [first].into_iter().chain(rest.chunks(ROWS_A_PAGE)).map(Vec::from).collect()
}

/// `page` counts from 0.
pub fn describe<'a>(ui: &mut Ui<'a, Step>, rows: &mut Rows, subject: &Subject<'a>, panel: PanelId, page: usize) {
    match (panel, page) {
        (PanelId::Frame, 0) => frame::loop_fields(ui, rows, subject),
        (PanelId::Collision, 0) => collision::grab_and_new_hit(ui, rows, subject),
        _ => {}
    }
    // A new hold point starts in front of the feet, where it is easy to see and drag.
    let start = Point::clamped(rules::build(subject.cx.character()).width, 0);
    for (owner, attribute) in pages(panel).into_iter().nth(page).unwrap_or_default() {
        let mut row = rows.next();
        if let Some(damage) = subject.damage_of_hit().filter(|_| attribute.key == "share") {
            ui.add(
                row.cut_right(46).inset_by(2, 0),
                Label::new(format!("deals {damage}")).colour(Colour::DARK_GREY).elided(),
            );
        }
        subject.form(owner).row(ui, row, attribute, start);
    }
    match (panel, page) {
        (PanelId::Move, 0) => the_move::commands(ui, rows, subject),
        (PanelId::Frame, 0) => frame::spawn_fields(ui, rows, subject),
        (PanelId::Movement, 0) => movement::path(ui, rows, subject),
        _ => {}
    }
}
