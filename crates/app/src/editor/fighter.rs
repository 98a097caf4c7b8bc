//! The character's own settings. Each change is an edit at once.

use serde_json::json;
use vscc_core::{Point, rules};
use vscc_widgets::{Area, Button, Checkbox, Colour, Event, Host, Rect, Screen, Ui, close_row};

use super::edits::{Edit, Owner};
use super::form::{self, Form, SlotLists};
use super::notes::{self, Notes};
use crate::art;
use crate::context::{Context, undo_keys};

const CAPTION: i32 = 60;
/// The first page is laid out by hand. Every other attribute gets a row on a further one.
const FIRST_PAGE: [&str; 7] = ["name", "author", "portrait", "life", "gravity", "art_scale", "body_width"];

pub fn open(cx: &mut Context) {
    cx.open(Settings { slots: SlotLists::of(cx.character()), page: 0 });
}

struct Settings {
    slots: SlotLists,
    page: usize,
}

#[derive(Clone)]
enum Action {
    Edit(Edit),
    Page(usize),
    Counters,
    Close,
}

impl Screen<Context> for Settings {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let character = cx.character();
        let width = u16::try_from(2 * rules::half_width(character)).unwrap_or(u16::MAX);
        let form = Form::new(Owner::Fighter, character, character, &self.slots, Action::Edit);
        let form = form.with_automatic(json!({ "body_width": width }));
        let mut room = ui.dialog("Fighter settings", 300, 152);
        let (mut rows, wide) = (room, room.width);
        let mut row = |width: i32| Rect { width, height: 13, ..rows.cut_top(15) };
        let further: Vec<_> = form::unplaced(Owner::Fighter, &FIRST_PAGE).collect();
        let pages: Vec<_> = further.chunks(FIRST_PAGE.len()).collect();
        if let Some(page) = self.page.checked_sub(1).and_then(|page| pages.get(page)) {
            let notes = Notes::of_fighter(character);
            for attribute in *page {
                let (mut place, note) = (row(wide), notes.about(Owner::Fighter, &attribute.key));
                form.row(ui, place.cut_left(200), attribute, Point::default());
                notes::sign(ui, place.cut_left(14), &attribute.label, note);
            }
        } else {
            ui.add(row(wide), form.text("name").captioned(CAPTION).autofocus());
            ui.add(row(wide), form.text("author").captioned(CAPTION));
            ui.add(row(wide), form.list("portrait").captioned(CAPTION));
            let [first, .., last] = ["life", "gravity", "art_scale", "body_width"].map(|key| {
                let place = row(132);
                ui.add(place, form.number(key).captioned(CAPTION));
                place
            });
            let set = move |on: bool| Action::Edit(Edit::new(Owner::Fighter, "body_width", (!on).then_some(width)));
            let automatic = Checkbox::new("Automatic", character.body_width.is_none(), set);
            let help = "Take the width from the standing target boxes.";
            ui.add(Rect { width: 70, ..last.offset(138, 0) }, automatic.help(help));

            let preview = Area::new("Portrait picture", move |canvas, well| {
                canvas.well(well, Colour::PANE);
                match character.portrait.and_then(|id| character.pictures.get(id)) {
                    Some(picture) => art::thumbnail(canvas, well.inset(1), picture, 1),
                    None => vscc_view::Costume::new(character, 0).paint_face(canvas, well.inset(1), false),
                }
            });
            ui.add(Rect::from_edges(room.right() - 62, first.y, room.right(), last.bottom()), preview);
        }
        if !pages.is_empty() {
            let (caption, page) = if self.page < pages.len() { ("More", self.page + 1) } else { ("Back", 0) };
            let place = Rect { width: 50, ..{ room }.cut_bottom(13) };
            ui.add(place, Button::new(caption, Action::Page(page)).named("More").help("The next page of settings."));
        }
        let place = Rect { width: 60, ..{ room }.cut_bottom(13).offset(53, 0) };
        ui.add(place, Button::new("Counters", Action::Counters).help(super::COUNTERS.help));
        close_row(ui, &mut room, Action::Close);
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Edit(edit) => edit.apply(&[], cx),
            Action::Page(page) => self.page = page,
            Action::Counters => (super::COUNTERS.run)(cx),
            Action::Close => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
    }
}
