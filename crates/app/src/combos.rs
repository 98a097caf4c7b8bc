//! The list of the fighter's best combos. A click plays one in Test.

use std::sync::Arc;

use vscc_arena::Practice;
use vscc_arena::combos::{self, Route};
use vscc_core::{Character, Progress};
use vscc_widgets::{Button, Colour, Column, Host, LINE_HEIGHT, Label, List, ProgressBar, Row, Screen, Ui, button_row};

use crate::context::{Command, Context};
use crate::test_screen;

pub const COMMAND: Command = Command {
    caption: "Combos",
    keys: &[],
    help: "Find the best combos from each move, and watch them in Test.",
    run: open,
};

/// From the right edge of the list to that of its last column, which a scroll bar may move.
const HEADING_INSET: i32 = 6;
/// Their headings and widths.
const COLUMNS: [(&str, i32); 4] = [("Where", 42), ("Meter", 30), ("Hits", 24), ("Damage", 40)];

fn open(cx: &mut Context) {
    let (progress, (_, arena)) = (Arc::<Progress>::default(), test_screen::stage(cx, cx.character()));
    cx.open(Combos { character: cx.character().clone(), progress: progress.clone(), routes: None, picked: 0 });
    cx.in_background(
        move || (combos::best(&arena, &progress), progress),
        |(routes, progress), cx| cx.send::<Combos>(Action::Found(progress, routes)),
    );
}

struct Combos {
    /// As it was searched. An outside edit may have changed it since.
    character: Character,
    progress: Arc<Progress>,
    /// None during the search.
    routes: Option<Vec<Route>>,
    picked: usize,
}

#[derive(Clone)]
enum Action {
    Found(Arc<Progress>, Vec<Route>),
    Pick(usize),
    Play(usize),
    Close,
}

impl Drop for Combos {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Screen<Context> for Combos {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog("Combos", cx.wider(cx.mode.pick(480, 320)), cx.taller(cx.mode.pick(324, 188)));
        button_row(ui, &mut room, [Button::new("Close", Action::Close).cancel()]);
        let Some(routes) = &self.routes else {
            let (done, total) = self.progress.steps();
            return ui.add(room.centred(room.width - 40, 14), ProgressBar::new("Progress", done, total));
        };
        ui.add(room.cut_bottom(LINE_HEIGHT + 3), Label::new(combos::KEY).colour(Colour::DARK_GREY).elided());
        let mut heading = room.cut_top(LINE_HEIGHT + 1);
        heading.cut_right(HEADING_INSET);
        for (caption, width) in COLUMNS.into_iter().rev() {
            ui.add(heading.cut_right(width + 4), Label::new(caption).right());
        }
        ui.add(heading, Label::new("Click a combo to see it"));
        let row = move |place: usize| {
            let route = &routes[place];
            let meter = if route.meter == 0 { String::new() } else { route.meter.to_string() };
            let cells = [
                if route.in_corner { route.place() } else { "" }.into(),
                meter,
                route.hits.to_string(),
                route.damage.to_string(),
            ];
            cells.into_iter().fold(Row::new(route.notation()), Row::cell).help(route.names(&self.character))
        };
        let list = List::new("Combo list", routes.len(), row).columns(COLUMNS.map(|(_, width)| Column::right(width)));
        let list =
            list.selected(Some(self.picked), Action::Pick).on_click(Action::Play).on_activate(Action::Play).autofocus();
        ui.add(room, list.placeholder("None. Tick Cancel on contact, add a branch, or give a hit more stun."));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Found(search, routes) if Arc::ptr_eq(&search, &self.progress) => self.routes = Some(routes),
            Action::Found(..) => {}
            Action::Pick(place) => self.picked = place,
            Action::Play(place) => {
                self.picked = place;
                if let Some(route) = self.routes.as_ref().and_then(|routes| routes.get(place)) {
                    test_screen::open_with(cx, &self.character, |arena| Practice::of_combo(arena, route));
                }
            }
            Action::Close => cx.close(),
        }
    }
}
