//! The Files dialog: the character's slots, and its missing, unused and foreign files.

mod lines;
mod report;

use std::path::PathBuf;

use vscc_core::wording::counted;
use vscc_core::{Character, Contents, Document, names};
use vscc_media::Kind;
use vscc_widgets::{
    Area, BUTTON_HEIGHT, Button, Chord, Column, Event, Host, Key, Label, List, Rect, Screen, Selection, Tabs, Ui,
    close_row,
};

use crate::browser::{Accept, Browser, Content, Wave, sound_facts};
use crate::context::{Command, Context, Prompt, Question, undo_keys};
use crate::outside::{self, Editor};
use crate::refresh;
use crate::saving::SAVE;
use lines::{Item, Line, View, lines_of};

pub const SLOTS: Command = Command {
    caption: "Files",
    keys: &[Chord::plain(Key::F(4))],
    help: "Every picture, sound and note: missing, unused and foreign ones too.",
    run: |cx| cx.open(Slots::default()),
};

pub use report::{REFRESH, show_report};

const GAP: i32 = 3;
/// Of a text file, this many bytes are previewed.
const PREVIEW_BYTES: usize = 2000;

#[derive(Default)]
pub struct Slots {
    view: View,
    /// To be selected when the lines are next made.
    wanted: Option<String>,
    /// The draft's revision when the lines were made.
    revision: Option<u64>,
    lines: Vec<Line>,
    /// Indices of the lines in view. The selection counts among these.
    shown: Vec<usize>,
    selection: Selection,
    /// The preview of the line under the cursor.
    details: Option<(Content, String)>,
}

#[derive(Clone)]
pub enum Action {
    View(View),
    Select(Selection),
    Relink,
    Delete,
    RemoveUnused,
    GoToUse,
    Open,
    NewNote,
    Close,
}

impl Slots {
    pub fn showing(view: View) -> Self {
        Self { view, ..Self::default() }
    }

    /// With the cursor on a file.
    pub fn at(file: String) -> Self {
        Self { wanted: Some(file), ..Self::default() }
    }

    fn line(&self, row: usize) -> Option<&Line> {
        self.lines.get(*self.shown.get(row)?)
    }

    fn current(&self) -> Option<&Line> {
        self.line(self.selection.cursor()?)
    }

    /// vscc leaves foreign files alone.
    fn deletable(&self) -> impl Iterator<Item = &Line> {
        self.selection.iter().filter_map(|row| self.line(row)).filter(|line| line.item != Item::Foreign)
    }

    fn count(&self, view: View) -> usize {
        self.lines.iter().filter(|line| view.shows(line)).count()
    }

    fn buttons(&self) -> [Button<'_, Action>; 5] {
        let line = self.current();
        let slot = line.filter(|line| matches!(line.item, Item::Picture(_) | Item::Sound(_)));
        let can_open = line.is_some_and(|line| !line.missing && line.item != Item::Foreign);
        let open = match line.map(|line| line.item) {
            Some(Item::Sound(_)) => Button::new("Play", Action::Open).help("Play this sound."),
            _ => Button::new("Edit outside", Action::Open).help("Open the file in the program named in Options."),
        };
        [
            Button::new("Relink", Action::Relink)
                .enabled(slot.is_some())
                .help("Give this slot another file. Frames keep it."),
            Button::new("Delete entry", Action::Delete)
                .enabled(self.deletable().next().is_some())
                .shortcut(Key::Delete)
                .help("Blank the slot. Its file goes to .trash when you save. Delete."),
            Button::new("Go to frame", Action::GoToUse)
                .enabled(slot.is_some_and(|line| !line.unused))
                .help("Show the next frame that uses this file."),
            open.enabled(can_open),
            Button::new("New note", Action::NewNote).help("Add a text file to the fighter's folder."),
        ]
    }

    fn delete(&self, cx: &mut Context) {
        let to_delete: Vec<(Item, String)> = self.deletable().map(|line| (line.item, line.file.clone())).collect();
        match self.deletable().find(|line| !line.unused && line.item != Item::Document) {
            None => delete(cx, "Delete entry", &to_delete),
            Some(used) => {
                let text =
                    format!("{} is in use. Whatever uses it will block Compile until it gets another.", used.file);
                let question = Question::new("Delete entry", text);
                cx.open(question.answer("Delete", move |cx| delete(cx, "Delete entry", &to_delete)).cancel("Cancel"));
            }
        }
    }

    fn go_to_use(&self, cx: &mut Context) {
        let Some(line) = self.current() else { return };
        let here = (cx.draft.spot().current_move, cx.draft.spot().frame);
        let uses: Vec<_> = line.uses(cx.character()).collect();
        match uses.iter().find(|&&place| place > here).or(uses.first()) {
            Some(&(id, frame)) => {
                cx.draft.go_to(id, frame);
                cx.close();
            }
            None => cx.say("No frame uses it: it is the portrait, or in a scene."),
        }
    }
}

pub fn delete_document(cx: &mut Context, file: String) {
    delete(cx, "Delete", &[(Item::Document, file)]);
}

fn delete(cx: &mut Context, label: &str, to_delete: &[(Item, String)]) {
    cx.edit(label, |character| {
        for (item, file) in to_delete {
            match *item {
                Item::Picture(id) => drop(character.pictures.remove(id)),
                Item::Sound(id) => drop(character.sounds.remove(id)),
                Item::Document | Item::Foreign => character.documents.retain(|document| document.file != *file),
            }
        }
    });
    to_delete.iter().for_each(|(_, file)| _ = cx.files.fighter.adopted.remove(file));
    cx.say(format!("{} removed, to go to .trash at Save. Ctrl+Z undoes it.", counted(to_delete.len(), "file")));
}

fn relink(cx: &mut Context, item: Item, file: &str) {
    let kind = if matches!(item, Item::Sound(_)) { Kind::Sound } else { Kind::Picture };
    let chosen = move |path: PathBuf, cx: &mut Context| {
        cx.try_edit("Relink", |character, _| match item {
            Item::Picture(id) => vscc_project::relink::relink_picture(character, id, &path),
            Item::Sound(id) => vscc_project::relink::relink_sound(character, id, &path),
            Item::Document | Item::Foreign => Ok(()),
        });
    };
    let browser = Browser::file(format!("Relink {file}"), Accept::kinds([kind]), chosen).confirm("Relink");
    cx.open(browser.starting_in(cx.files.folder().map(PathBuf::from).unwrap_or_default()));
}

fn add_note(name: String, cx: &mut Context) {
    let name = if names::has_extension(&name, "txt") { name } else { format!("{name}.txt") };
    let file = cx.files.free_names(cx.character()).take(&name);
    let note = Document {
        file: file.clone(),
        contents: Contents::from_bytes(format!("{}\n", cx.character().name).into_bytes()),
    };
    cx.edit("New note", |character| character.set_document(note));
    outside::edit(cx, file, Editor::Text);
}

/// How a file looks, and a few words on it.
fn details_of(line: &Line, character: &Character) -> (Content, String) {
    let seen = match line.item {
        Item::Picture(id) => character.pictures.get(id).map(|picture| {
            let sprite = picture.sprite()?;
            let size = format!("{} x {}", sprite.canvas_width, sprite.canvas_height);
            Ok((Content::Pictures([(*sprite).clone()].into()), size))
        }),
        Item::Sound(id) => character.sounds.get(id).map(|sound| {
            sound.audio().map(|audio| (Content::Sound(audio.clone(), Wave::of(&audio)), sound_facts(&audio)))
        }),
        Item::Document => character.documents.iter().find(|document| document.file == line.file).map(|document| {
            let bytes = document.contents.bytes()?;
            let is_text = Kind::of(&bytes).is_none();
            let content = if is_text {
                Content::Text(vscc_media::text(&bytes[..bytes.len().min(PREVIEW_BYTES)]))
            } else {
                Content::Nothing
            };
            Ok((content, counted(bytes.len(), "byte")))
        }),
        Item::Foreign => None,
    };
    let (content, facts) = match seen {
        Some(Ok(seen)) => seen,
        Some(Err(error)) => (Content::Fault(format!("{error}.")), String::new()),
        None => (Content::Fault(line.reason.clone()), String::new()),
    };
    let frames = Some(line.uses(character).count()).filter(|&count| count > 0).map(|count| counted(count, "frame"));
    (content, [facts].into_iter().filter(|facts| !facts.is_empty()).chain(frames).collect::<Vec<_>>().join(", "))
}

impl Screen<Context> for Slots {
    type Action = Action;
    const ALLOWS_HOUSEKEEPING: bool = true;

    fn catch_up(&mut self, cx: &Context) {
        if self.revision.replace(cx.draft.revision()) != self.revision {
            let wanted = self.wanted.take().or_else(|| Some(self.current()?.file.clone()));
            self.lines = lines_of(cx.character(), &cx.files.fighter.report.foreign);
            self.shown = (0..self.lines.len()).filter(|&index| self.view.shows(&self.lines[index])).collect();
            let same = self.shown.iter().position(|&index| Some(&self.lines[index].file) == wanted.as_ref());
            let near = self.shown.len().checked_sub(1).map(|last| self.selection.cursor().unwrap_or(0).min(last));
            (self.selection, self.details) = (same.or(near).into_iter().collect(), None);
        }
        if self.details.is_none() {
            self.details = self.current().map(|line| details_of(line, cx.character()));
        }
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog("Files", cx.wider(560), cx.taller(376));
        let captions = View::ALL.map(|view| format!("{} {}", view.caption(), self.count(view)));
        let tabs = Tabs::new("Show", captions, self.view as usize, |index| Action::View(View::ALL[index]));
        let helps = [
            "Every picture, sound and note, with its slot.",
            "Files that have gone. They block Compile until restored, relinked or deleted.",
            "Pictures and sounds that nothing uses.",
            "Files in the folder that vscc cannot use. It leaves them alone.",
        ];
        ui.add(room.cut_top(BUTTON_HEIGHT - 1), tabs.helps(helps));
        room.cut_top(GAP);
        let mut last_row = room.cut_spaced(Rect::cut_bottom, BUTTON_HEIGHT);
        let button_row = room.cut_spaced(Rect::cut_bottom, BUTTON_HEIGHT);
        let mut side = room.cut_spaced(Rect::cut_right, cx.wider(cx.mode.pick(220, 104)));

        let list = List::new("Slots", self.shown.len(), |row| self.line(row).map(Line::row).unwrap_or_default());
        let list = list.columns([Column::left(42), Column::right(30)]).multiple(&self.selection, Action::Select);
        let list = list.on_activate(|_| Action::GoToUse).placeholder(self.view.when_empty()).steered().autofocus();
        ui.add(room, list.help("Slot numbers never change. Ctrl+click for several."));
        let (content, facts) =
            self.details.as_ref().map_or((&Content::Nothing, ""), |(content, facts)| (content, facts));
        ui.add(side.cut_bottom(12), Label::new(facts).named("Facts").centred().elided().help(facts));
        let words = if let Content::Fault(cause) = content { cause } else { facts };
        ui.add(side, Area::new("Preview", |canvas, area| content.paint(canvas, area)).value(words).help(words));

        let mut rest = button_row;
        let widths = [46, 70, 68, 70, 54].map(|share| share * button_row.width / 308);
        for (button, width) in self.buttons().into_iter().zip(widths) {
            ui.add(rest.cut_left(width), button);
        }
        let remove = Button::new("Remove all unused", Action::RemoveUnused).enabled(self.count(View::Unused) > 0);
        ui.add(
            last_row.cut_left(widths[0] + widths[1]),
            remove.help("Blank every slot that nothing uses. Ctrl+Z undoes it."),
        );
        close_row(ui, &mut last_row, Action::Close);
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match (action, self.current()) {
            (Action::View(view), _) => *self = Self::showing(view),
            (Action::Select(selection), _) => (self.selection, self.details) = (selection, None),
            (Action::Relink, Some(line)) => relink(cx, line.item, &line.file),
            (Action::Delete, _) => self.delete(cx),
            (Action::RemoveUnused, _) => {
                let unused = self.lines.iter().filter(|line| line.unused).map(|line| (line.item, line.file.clone()));
                delete(cx, "Remove all unused", &unused.collect::<Vec<_>>());
            }
            (Action::GoToUse, Some(line)) if matches!(line.item, Item::Picture(_) | Item::Sound(_)) && !line.unused => {
                self.go_to_use(cx);
            }
            (Action::Open | Action::GoToUse, Some(line)) => match line.item {
                Item::Sound(id) => cx.play_slot(id),
                _ if line.missing => {}
                Item::Picture(_) => outside::edit(cx, line.file.clone(), Editor::Picture),
                Item::Document => outside::edit(cx, line.file.clone(), Editor::Text),
                Item::Foreign => {}
            },
            (Action::NewNote, _) => cx.open(Prompt::new("New note", "Name", "notes", add_note)),
            (Action::Close, _) => cx.close(),
            (Action::Relink | Action::Open | Action::GoToUse, None) => {}
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
        let Event::KeyDown { chord, .. } = event else { return };
        if SAVE.keys.contains(&chord) {
            (SAVE.run)(cx);
        } else if REFRESH.keys.contains(&chord) {
            refresh::refresh::<Character>(cx).unwrap_or_else(|refusal| cx.alert("Not refreshed", refusal));
        }
    }
}
