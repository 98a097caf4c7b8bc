//! The editor's list of scenes, with the mistakes of the one selected and ways to fix them.

use vscc_core::scene::{self, EXTENSION, Mistake, Scene};
use vscc_core::wording::counted;
use vscc_core::{Character, Contents, Document, names};
use vscc_widgets::{
    BUTTON_HEIGHT, Button, Chord, Colour, Column, ComboBox, Event, Host, Key, List, Menu, Rect, Row, Screen, TextStyle,
    TextView, Ui, icons,
};

use super::preview::Preview;
use super::templates;
use crate::context::{Context, undo_keys};
use crate::outside::{self, Editor};

pub const EDIT_KEY: Chord = Chord::ctrl(Key::Char('e'));
/// How much of a long scene is shown beside the list.
const PREVIEW_LINES: usize = 200;
const PREVIEW_WIDTH: usize = 300;

pub fn open(cx: &mut Context) {
    cx.open(Scenes::default());
}

/// On the scene in `file`.
pub fn open_at(file: &str, cx: &mut Context) {
    cx.open(Scenes { selected: Some(file.into()), ..Scenes::default() });
}

#[derive(Default)]
struct Scenes {
    files: Vec<SceneFile>,
    /// The draft's revision when they were read.
    revision: Option<u64>,
    selected: Option<String>,
}

struct SceneFile {
    file: String,
    /// Or why it cannot be read.
    text: Result<String, String>,
    mistakes: Vec<Mistake>,
}

#[derive(Clone)]
enum Action {
    Select(usize),
    Preview(usize),
    New(usize),
    Edit,
    Delete,
    /// Writes this text in place of the first mistake.
    Write(String),
    SkipLine,
    Close,
}

impl SceneFile {
    fn of(document: &Document, character: &Character) -> Self {
        let text = document.text().map_err(|problem| problem.to_string());
        let mistakes = text.as_ref().map(|text| Scene::parse(text, character).mistakes).unwrap_or_default();
        Self { file: document.file.clone(), text, mistakes }
    }

    fn row(&self) -> Row<'_> {
        let row = Row::new(&*self.file);
        match &*names::split(&self.file).0.to_uppercase() {
            _ if self.text.is_err() => row.icon(icons::WARNING, Colour::LIGHT_RED).cell("unreadable"),
            _ if !self.mistakes.is_empty() => {
                row.icon(icons::WARNING, Colour::LIGHT_RED).cell(counted(self.mistakes.len(), "mistake"))
            }
            scene::INTRO => row.icon(icons::PAGE, Colour::PALE).cell("before a match"),
            scene::WIN => row.icon(icons::PAGE, Colour::PALE).cell("after a win"),
            scene::ENDING => row.icon(icons::PAGE, Colour::PALE).cell("after WIN"),
            _ => row.icon(icons::PAGE, Colour::PALE).cell("not in matches"),
        }
    }

    fn details(&self) -> TextView<'_> {
        let text = match &self.text {
            Ok(text) => text,
            Err(why) => return TextView::new("Script", format!("{why}.")),
        };
        let cut = |line: &str| line.chars().take(PREVIEW_WIDTH).collect::<String>();
        let mut view = TextView::new("Script", "");
        for mistake in &self.mistakes {
            let place =
                format!("Line {}, column {}: {}", mistake.line, mistake.column, cut(mistake.line_in(text).trim()));
            view = view.styled(place, TextStyle::narrow(Colour::LIGHT_RED));
            view = view.paragraph(format!("{}; {}.", mistake.cause, mistake.remedy));
        }
        for line in text.lines().take(if self.mistakes.is_empty() { PREVIEW_LINES } else { 0 }) {
            let colour = if line.trim_start().starts_with('#') { Colour::STEEL } else { Colour::PALE };
            view = view.styled(cut(line) + "\n", TextStyle::narrow(colour));
        }
        view
    }
}

impl Scenes {
    fn row(&self) -> Option<usize> {
        let selected = self.files.iter().position(|scene_file| Some(&scene_file.file) == self.selected.as_ref());
        selected.or((!self.files.is_empty()).then_some(0))
    }

    fn scene_file(&self) -> Option<&SceneFile> {
        self.files.get(self.row()?)
    }

    fn buttons<'a>(&'a self, ui: &mut Ui<'a, Action>, row: Rect, cx: &'a Context) {
        let new = templates::ALL.iter().enumerate().fold(Menu::new(), |menu, (number, template)| {
            let is_taken = template.is_for_matches() && cx.character().scene_named(template.file).is_some();
            menu.item(template.caption, Action::New(number)).help(template.help).enabled(!is_taken)
        });
        let (any, preview) = (self.row().is_some(), Action::Preview(self.row().unwrap_or(0)));
        let buttons = [
            Button::menu("New", new).help("Start a scene from a template."),
            Button::new("Edit", Action::Edit)
                .shortcut(EDIT_KEY)
                .enabled(any)
                .help("Open it in your text editor, and preview it on every save."),
            Button::new("Preview", preview).default().enabled(any).help("Play it, against the fighter's twin."),
            Button::new("Delete", Action::Delete)
                .enabled(any)
                .help("Remove it. No fighter needs scenes, and Ctrl+Z brings it back."),
            Button::new("Close", Action::Close).cancel(),
        ];
        let count = buttons.len();
        for (index, button) in buttons.into_iter().enumerate() {
            ui.add(row.column(index, count).inset_by(1, 0), button);
        }
    }

    /// Ways to fix the first mistake without a text editor.
    fn fix_buttons<'a>(ui: &mut Ui<'a, Action>, mut row: Rect, mistake: &'a Mistake, cx: &'a Context) {
        let skip = Button::new(format!("Skip line {}", mistake.line), Action::SkipLine).named("Skip line");
        ui.add(row.cut_right(92), skip.help("Make the line a comment, so that the scene plays without it."));
        row.cut_right(3);
        if let Some(kind) = mistake.lacking {
            let mut known = kind.all(cx.character());
            known.sort_by_key(|name| Some(*name) != mistake.meant.as_deref());
            let (rows, count) = (known.clone(), known.len());
            let choice = ComboBox::new(
                "Use instead",
                count,
                None,
                move |at| rows[at],
                move |at| Action::Write(known[at].into()),
            );
            let choice = choice.placeholder(format!("Use another {}", kind.noun()));
            ui.add(row, choice.help("Write this name in place of the one that the fighter lacks."));
        } else if let Some(meant) = &mistake.meant {
            let write = Button::new("Take the suggestion", Action::Write(meant.clone()));
            ui.add(row, write.help(format!("Write \"{meant}\" there.")));
        }
    }

    fn apply_fix(&self, cx: &mut Context, fix: impl FnOnce(&Mistake, &str) -> String) {
        let Some(SceneFile { file, text: Ok(text), mistakes }) = self.scene_file() else { return };
        let Some(mistake) = mistakes.first() else { return };
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return cx.say(format!("{file} is not in UTF-8, and writing it here would lose letters. Press Edit."));
        }
        write(cx, "Mend the scene", file, fix(mistake, text));
        cx.say(format!("Line {} of {file} is changed. Ctrl+Z takes it back.", mistake.line));
    }
}

fn write(cx: &mut Context, label: &str, file: &str, text: String) {
    let document = Document { file: file.into(), contents: Contents::from_bytes(text.into_bytes()) };
    cx.edit(label, |character| character.set_document(document));
}

/// Opens the text editor, and the preview too, so that the first save plays at once.
fn edit(file: String, cx: &mut Context) {
    outside::edit_then(cx, file.clone(), Editor::Text, move |cx| preview(file, cx));
}

fn preview(file: String, cx: &mut Context) {
    let preview = Preview::new(file, cx);
    cx.open(preview);
}

impl Screen<Context> for Scenes {
    type Action = Action;
    const ALLOWS_HOUSEKEEPING: bool = true;

    fn catch_up(&mut self, cx: &Context) {
        if self.revision.replace(cx.draft.revision()) != Some(cx.draft.revision()) {
            self.files = cx.character().scenes().map(|document| SceneFile::of(document, cx.character())).collect();
        }
    }

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog("Scenes", cx.wider(440), cx.taller(380));
        self.buttons(ui, room.cut_bottom(BUTTON_HEIGHT), cx);
        room.cut_bottom(3);
        let list = List::new("Scene list", self.files.len(), |row| self.files[row].row());
        let list = list.columns([Column::right(90)]).placeholder("None yet. Scenes are optional: New starts one.");
        let list = list.selected(self.row(), Action::Select).on_activate(Action::Preview).autofocus();
        ui.add(room.cut_top(cx.taller(cx.mode.pick(64, 44))), list.help("Double-click a scene to watch it."));
        room.cut_top(3);
        if let Some(mistake) = self.scene_file().and_then(|scene_file| scene_file.mistakes.first()) {
            Self::fix_buttons(ui, room.cut_bottom(13), mistake, cx);
            room.cut_bottom(2);
        }
        ui.add(room, self.scene_file().map_or_else(|| TextView::new("Script", ""), SceneFile::details));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        let file_at = |row: Option<usize>| Some(self.files.get(row?)?.file.clone());
        match action {
            Action::Select(row) => self.selected = file_at(Some(row)),
            Action::Preview(row) => file_at(Some(row)).into_iter().for_each(|file| preview(file, cx)),
            Action::Edit => file_at(self.row()).into_iter().for_each(|file| edit(file, cx)),
            Action::New(number) => {
                let template = &templates::ALL[number];
                let file = cx.files.free_names(cx.character()).take(&format!("{}.{EXTENSION}", template.file));
                write(cx, "New scene", &file, template.text.into());
                cx.say(format!("{file} is ready. Edit opens it in your text editor."));
                self.selected = Some(file);
            }
            Action::Delete => {
                let file = file_at(self.row());
                file.into_iter().for_each(|file| crate::slots::delete_document(cx, file));
            }
            Action::Write(right) => self.apply_fix(cx, |mistake, text| mistake.replaced(text, &right)),
            Action::SkipLine => self.apply_fix(cx, Mistake::commented_out),
            Action::Close => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        undo_keys(event, cx);
    }
}
