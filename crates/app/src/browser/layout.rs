//! Where the browser's controls go.

use std::path::{Path, PathBuf};

use directories::UserDirs;
use vscc_core::wording::counted;
use vscc_media::Kind;
use vscc_widgets::{
    Area, BUTTON_HEIGHT, Button, Canvas, Checkbox, Chord, Colour, Face, Host, Icon, Key, Label, List, Menu, Rect, Row,
    TextField, TextStyle, Ui, confirm_row, icons,
};

use super::listing::size_text;
use super::{Action, Browser, Content, FileType, Goal};
use crate::context::Context;

const BAR_HEIGHT: i32 = 14;
const GAP: i32 = 3;

impl Browser {
    pub(super) fn lay_out<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog(&*self.title, cx.wider(560), cx.taller(376));
        let path_bar = room.cut_spaced(Rect::cut_top, BAR_HEIGHT);
        let mut buttons = room.cut_spaced(Rect::cut_bottom, BUTTON_HEIGHT);
        let name = room.cut_bottom(BAR_HEIGHT - 1);
        let status = room.cut_bottom(BAR_HEIGHT - 1);
        let preview = room.cut_spaced(Rect::cut_right, cx.wider(cx.mode.pick(220, 104)));

        self.name_field(ui, name);
        self.list(ui, room);
        self.preview_pane(ui, preview);
        self.status_line(ui, status);
        let mut switches = buttons;
        for (index, switch) in self.switches.iter().enumerate() {
            let checkbox =
                Checkbox::new(switch.caption, switch.on.get(), move |on| Action::Switch(index, on)).help(switch.help);
            ui.add(switches.cut_left(cx.font.width(switch.caption, Face::Narrow) + 20), checkbox);
        }
        confirm_row(ui, &mut buttons, Button::new(self.confirm, Action::Confirm), Action::Cancel);
        self.path_bar(ui, path_bar, cx);
    }

    fn path_bar<'a>(&'a self, ui: &mut Ui<'a, Action>, mut bar: Rect, cx: &'a Context) {
        let up = Button::new("Up", Action::Up).with_icon(icons::UP).enabled(self.folder.parent().is_some());
        let up = up.shortcut(Chord::alt(Key::Up));
        ui.add(bar.cut_left(30), up.help("Go to the folder that holds this one. Alt+Up"));
        let menu = places(cx).into_iter().fold(Menu::new(), |menu, (caption, path)| {
            let help = path.display().to_string();
            menu.item(caption, Action::Go(path)).help(help)
        });
        ui.add(bar.cut_left(42), Button::menu("Places", menu).help("Go to your home folder, or another usual place."));
        if self.writes() {
            ui.add(bar.cut_right(62), Button::new("New folder", Action::AskForFolderName).help("Make a folder here."));
        } else if self.goal == Goal::Several {
            ui.add(
                bar.cut_right(24),
                Button::new("All", Action::SelectAll).help("Select every file in the list. Ctrl+A."),
            );
        }
        let path = self.folder.to_string_lossy();
        let paint = move |canvas: &mut Canvas, area: Rect| {
            canvas.well(area, Colour::WELL);
            let shown = cx.font.shortened_at_start(&path, Face::Narrow, area.width - 2 * GAP);
            canvas.text_in(&shown, area.inset_by(GAP, 0), TextStyle::narrow(Colour::LIGHT_CYAN));
        };
        let shown = self.folder.to_string_lossy();
        ui.add(bar.inset_by(2, 0), Area::new("Folder", paint).value(shown.clone()).help(shown));
    }

    fn name_field<'a>(&'a self, ui: &mut Ui<'a, Action>, place: Rect) {
        let (placeholder, help) = match self.goal {
            Goal::NewFolder => ("a name for the new folder", "The folder to write. It is made inside the one on show."),
            Goal::NewFile => ("a name for the file", "The file to write, in the folder on show."),
            _ => ("type to search, or type a path", "Type part of a name to narrow the list, or a whole path."),
        };
        let field = TextField::new("Name", &*self.typed, Action::Type).placeholder(placeholder).help(help);
        ui.add(place, field.on_enter(Action::Enter).showing_end().autofocus().captioned(30));
    }

    fn list<'a>(&'a self, ui: &mut Ui<'a, Action>, place: Rect) {
        let row = |index| {
            let Some(entry) = self.entry(index) else { return Row::default() };
            let (icon, colour) = match entry.file_type {
                FileType::Folder => (icons::FOLDER, Colour::GOLD),
                FileType::Work(kind) => icon_of(kind),
                FileType::Media(Kind::Sound) => (icons::SOUND, Colour::LIGHT_GREEN),
                FileType::Media(_) => (icons::PICTURE, Colour::LIGHT_CYAN),
                FileType::Other => (icons::PAGE, Colour::PALE),
            };
            let row = Row::new(&*entry.name).icon(icon, colour);
            if entry.file_type.is_folder() { row } else { row.cell(size_text(entry.bytes)) }
        };
        let empty = if self.typed.is_empty() || self.writes() { "Nothing to list here." } else { "No name matches." };
        let list = List::new("Files", self.shown.len(), row)
            .on_activate(Action::Activate)
            .placeholder(empty)
            .steered()
            .focused_only_by_tab();
        let list = match self.goal {
            Goal::Several => {
                list.multiple(&self.selection, Action::Select).help("Ctrl+click or Shift+click for several.")
            }
            _ => list.selected(self.selection.cursor(), Action::SelectOne).help("Double-click a folder to go into it."),
        };
        ui.add(place, list);
    }

    fn preview_pane<'a>(&'a self, ui: &mut Ui<'a, Action>, mut place: Rect) {
        let content = self.preview.as_ref().map_or(&Content::Nothing, |preview| &preview.content);
        let facts = self.preview.as_ref().map_or("", |preview| &preview.facts);
        let mut line = place.cut_bottom(BAR_HEIGHT);
        let value = if let Content::Fault(cause) = content { cause } else { facts };
        ui.add(place, Area::new("Preview", |canvas, area| content.paint(canvas, area)).value(value).help(value));
        line.cut_top(1);
        if matches!(content, Content::Sound(..)) {
            let play = Button::icon("Play", icons::PLAY, Action::Play).colour(Colour::GREEN).help("Play this sound.");
            ui.add(line.cut_right(16), play);
        }
        ui.add(line, Label::new(facts).named("Facts").centred().elided().help(facts));
    }

    fn status_line<'a>(&'a self, ui: &mut Ui<'a, Action>, place: Rect) {
        let passed_over = self.listing.as_ref().map_or(0, |listing| listing.passed_over);
        let label = match (&self.complaint, self.goal) {
            (Some(complaint), _) => Label::new(&**complaint).colour(Colour::RED).help(&**complaint),
            (_, Goal::Several) if self.selection.len() > 1 => Label::new(format!("{} selected", self.selection.len())),
            (_, Goal::Several) if self.selection.is_empty() && self.typed.is_empty() => {
                Label::new(format!("With nothing selected, {} takes this whole folder.", self.confirm))
            }
            (_, Goal::Several | Goal::File) if passed_over > 0 => {
                Label::new(format!("Not listed: {} of other types.", counted(passed_over, "file")))
            }
            _ => Label::new(""),
        };
        ui.add(place, label.named("Status").elided());
    }
}

pub fn icon_of(kind: vscc_project::Kind) -> (Icon, Colour) {
    const STAGE: Icon = Icon(&["...##...", ".######.", "########", ".#.##.#.", ".#.##.#.", ".#.##.#.", "########"]);
    const GAME: Icon = Icon(&["........", ".######.", "##.###.#", "#...#.##", "##.#####", "###..###", ".#....#."]);
    match kind {
        vscc_project::Kind::Fighter => (icons::FIGHTER, Colour::LIGHT_RED),
        vscc_project::Kind::Stage => (STAGE, Colour::LIGHT_GREEN),
        vscc_project::Kind::Game => (GAME, Colour::LIGHT_MAGENTA),
    }
}

/// Folders worth a shortcut. None is looked at until it is chosen.
fn places(cx: &Context) -> Vec<(String, PathBuf)> {
    static USER: std::sync::LazyLock<Option<UserDirs>> = std::sync::LazyLock::new(UserDirs::new);
    let of_user = |folder: fn(&UserDirs) -> Option<&Path>| USER.as_ref().and_then(folder).map(Path::to_owned);
    let named = [
        ("This fighter", cx.files.folder().map(Path::to_owned)),
        ("Where vscc started", std::env::current_dir().ok()),
        ("Home", of_user(|user| Some(user.home_dir()))),
        ("Desktop", of_user(UserDirs::desktop_dir)),
        ("Documents", of_user(UserDirs::document_dir)),
        ("Downloads", of_user(UserDirs::download_dir)),
        ("Pictures", of_user(UserDirs::picture_dir)),
    ];
    let drives = vscc_desktop::drives().into_iter().map(|root| (format!("Drive {}", root.display()), root));
    named.into_iter().filter_map(|(caption, path)| Some((caption.to_owned(), path?))).chain(drives).collect()
}
