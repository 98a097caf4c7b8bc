//! The panels of the game editor.

use std::path::Path;

use vscc_arena::Level;
use vscc_game::{Rules, built_in};
use vscc_project::game::Member;
use vscc_view::Costume;
use vscc_view::stage::Scenery;
use vscc_widgets::{
    Area, Button, Canvas, Checkbox, Colour, Face, Grid, Host, Label, Menu, NumberField, Rect, SelectBox, Size,
    SpriteStyle, Tabs, TextField, TextStyle, Ui, Zoom, icons, point,
};

use super::{Action, GameEditor, Shelf, files};
use crate::art;
use crate::context::Context;
use crate::files::name_of;
use crate::roster::Holding;
use crate::workspace::panels::{WIDTH, height, last_row, panel, row, tabbed};

const CAPTION: i32 = 42;
const STAGE_CELL: Size = Size::new(120, 104);
/// What a grid's border and the gap under it take.
const GRID_EDGES: i32 = 6;

pub fn side_by_side<'a>(editor: &'a GameEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, mut screen: Rect) {
    let mut column = screen.cut_right(cx.wider(WIDTH * 3 / 2).min(2 * WIDTH));
    let of_stages = screen.cut_bottom(height(1) + GRID_EDGES + cx.grown(STAGE_CELL).height);
    let room = panel(ui, screen, "FIGHTERS");
    shelf(editor, ui, cx, Shelf::Fighters, room);
    let room = panel(ui, of_stages, "STAGES");
    shelf(editor, ui, cx, Shelf::Stages, room);

    let of_title = column.cut_top((height(4) + column.width * 3 / 4).min(column.height - height(3) - height(1)));
    let mut room = panel(ui, of_title, "TITLE");
    let picture = room.cut_spaced(Rect::cut_top, of_title.height - height(4) - 3);
    title_picture(editor, ui, cx, picture);
    title(editor, ui, cx, &mut room);
    let room = panel(ui, column.cut_top(height(3)), "RULES");
    rules(ui, cx.game.current().rules, room);
    let room = panel(ui, column, "SELECTED");
    selected(editor, ui, cx, room);
}

pub fn as_tabs<'a>(editor: &'a GameEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, screen: Rect) {
    let tabs = Tabs::new("Page", ["Fighters", "Stages", "Title and rules"], editor.page, Action::Page);
    let mut room = tabbed(ui, screen, tabs);
    if let Some(&listed) = [Shelf::Fighters, Shelf::Stages].get(editor.page) {
        return shelf(editor, ui, cx, listed, room);
    }
    let picture = room.cut_spaced(Rect::cut_left, room.width * 9 / 20);
    title_picture(editor, ui, cx, Rect { height: picture.height.min(picture.width * 3 / 4), ..picture });
    title(editor, ui, cx, &mut room);
    room.cut_top(4);
    rules(ui, cx.game.current().rules, room);
}

impl GameEditor {
    /// Its own name and author if it can be read, and otherwise the name of its folder.
    fn credit(&self, shelf: Shelf, member: &Member) -> (String, String) {
        let known = match shelf {
            Shelf::Fighters => self
                .cast
                .fighters
                .get(member)
                .and_then(|it| it.as_ref().ok())
                .map(|it| (&it.character.name, &it.character.author)),
            Shelf::Stages => self.scenery(member).map(|it| (&it.stage.name, &it.stage.author)),
        };
        let unread = || (member.path(Path::new("")).as_deref().map(name_of).unwrap_or_default(), String::new());
        known.map_or_else(unread, |(name, author)| (name.clone(), author.clone()))
    }

    fn scenery(&self, member: &Member) -> Option<&Scenery> {
        self.cast.stages.get(member)?.as_ref().ok()
    }

    fn paint_member(&self, canvas: &mut Canvas, pane: Rect, shelf: Shelf, member: &Member) {
        match (shelf, self.cast.fighters.get(member), self.scenery(member)) {
            (Shelf::Fighters, Some(Ok(costume)), _) => costume.paint_face(canvas, pane, false),
            (Shelf::Stages, _, Some(scenery)) => {
                let screen = pane.centred(pane.width, pane.height.min(pane.width * 3 / 4));
                scenery.paint_empty(canvas, screen, 0, |colour| colour);
            }
            _ => {
                canvas.fill(pane, Colour::DARK_RED);
                canvas.icon_scaled(icons::WARNING, pane.centred(24, 21).origin(), 3, Colour::YELLOW);
            }
        }
    }
}

fn shelf<'a>(editor: &'a GameEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, shelf: Shelf, mut room: Rect) {
    let (members, index, kind) = (shelf.of(cx.game.current()), editor.current[shelf as usize], shelf.kind());
    let (mut buttons, current) = (last_row(&mut room), members.get(index));
    let (name, cell, empty) = match shelf {
        Shelf::Fighters => (
            "Roster",
            cx.mode.pick(Size::new(72, 76), Size::new(52, 58)),
            "Press F3, or drop folders of fighters or sprites here.",
        ),
        Shelf::Stages => (
            "Stage list",
            cx.mode.pick(STAGE_CELL, Size::new(72, 60)),
            "With none, the temple and the rooftops are played on.",
        ),
    };
    let paint = move |canvas: &mut Canvas, pane, at: usize| editor.paint_member(canvas, pane, shelf, &members[at]);
    let grid = Grid::new(name, members.len(), cx.grown(cell), paint)
        .captions(move |at| editor.credit(shelf, &members[at]).0)
        .selected(current.map(|_| index), move |at| Action::Select(shelf, at))
        .on_click(move |at| Action::Select(shelf, at))
        .on_activate(move |at| Action::Open(shelf, at));
    ui.add(room, grid.placeholder(empty).help("A double click opens it in its own editor."));

    let open = cx.open_work(kind).0;
    let mut menu = Menu::new().item("From folders…", Action::Run(&files::ADD)).hint("F3").help(files::ADD.help);
    menu =
        menu.item(format!("The open {kind}"), Action::AddOpen(shelf)).help(format!("A copy of {open}, as it is now."));
    if shelf == Shelf::Stages {
        menu = menu.enabled(!cx.stage.current().layers.is_empty()).separator();
        for keyword in built_in::KEYWORDS {
            let item = menu.item(format!("The {keyword}"), Action::AddBuiltIn(keyword));
            menu = item.enabled(!members.contains(&Member::BuiltIn(keyword)));
        }
    }
    let is_lost = current.and_then(|it| it.path(cx.files.game.path()?)).is_some_and(|path| !path.exists());
    let (edit, help) = if is_lost {
        ("Find", "Say where it is now.")
    } else {
        ("Edit", "Open it in its own editor. The game stays open.")
    };
    let add = Button::menu("Add", menu).with_icon(icons::PLUS).named(format!("Add a {kind}"));
    ui.add(buttons.cut_left(42), add.help(format!("Put another {kind} in the game.")));
    let others = [
        (34, Button::new(edit, Action::Open(shelf, index)).named(format!("{edit} {kind}")).help(help), true),
        (
            48,
            Button::new("Remove", Action::Remove(shelf))
                .named(format!("Remove {kind}"))
                .help("Take it out of the game. Delete"),
            true,
        ),
        (
            16,
            Button::icon(format!("Earlier {kind}"), icons::LEFT, Action::Shift(shelf, -1)).help("Move it earlier."),
            index > 0,
        ),
        (
            16,
            Button::icon(format!("Later {kind}"), icons::RIGHT, Action::Shift(shelf, 1)).help("Move it later."),
            index + 1 < members.len(),
        ),
    ];
    for (width, button, is_possible) in others {
        ui.add(buttons.cut_left(width), button.enabled(is_possible && current.is_some()));
    }
    let hold = move |copies| Action::Hold(shelf, if copies { Holding::Copy } else { Holding::Follow });
    let copy =
        Checkbox::new("Own copy", matches!(current, Some(Member::Inside { .. })), hold).named(format!("Own {kind}"));
    let copy = copy.enabled(current.and_then(Member::source).is_some());
    ui.add(
        buttons.cut_right(62),
        copy.help("The game keeps a copy of its own. Unticked, it follows the original folder."),
    );
}

fn selected<'a>(editor: &'a GameEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, mut room: Rect) {
    let Some(member) = editor.member(editor.active, cx) else { return };
    let (name, author) = editor.credit(editor.active, member);
    if let Some(Ok(Costume { character, .. })) = editor.cast.fighters.get(member) {
        let side = room.height.min(room.width / 2);
        let well = Rect { height: side, ..room.cut_spaced(Rect::cut_left, side * 3 / 4) };
        ui.paint(well, move |canvas, well| {
            canvas.well(well, Colour::PANE);
            if let Some(picture) = character.standing_frame().and_then(|frame| character.pictures.get(frame.picture?)) {
                art::thumbnail(canvas, well.inset(2), picture, 4);
            }
        });
    }
    ui.add(row(&mut room), Label::new(name).bold().elided().colour(Colour::BLUE).named("Selected"));
    let place = match member {
        Member::BuiltIn(_) => "It is built in, and takes no room.".into(),
        Member::Inside { original: Some(original), .. } => {
            format!("The game has its own copy, made from {}", original.display())
        }
        Member::Inside { path, .. } => format!("It is in the game's folder, as {}", path.display()),
        Member::Followed(path) => format!("The game follows {}", path.display()),
    };
    let text = if author.is_empty() { place } else { format!("By {author}.\n{place}") };
    let shown = text.clone();
    let paint = move |canvas: &mut Canvas, area| {
        _ = canvas.text_wrapped(&shown, area, TextStyle::narrow(Colour::TEXT).elided())
    };
    ui.add(room, Area::new("Whereabouts", paint).value(text));
}

fn title_picture<'a>(editor: &'a GameEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, place: Rect) {
    let plan = cx.game.current();
    let paint = move |canvas: &mut Canvas, well: Rect| {
        canvas.well(well, Colour::BLACK);
        let pane = well.inset(1);
        match plan.picture.as_ref().map(|picture| picture.sprite()) {
            Some(Ok(sprite)) => {
                let (width, height) = (i32::from(sprite.canvas_width).max(1), i32::from(sprite.canvas_height).max(1));
                let is_wide = width * pane.height > height * pane.width;
                let zoom = if is_wide { Zoom::new(pane.height, height) } else { Zoom::new(pane.width, width) };
                let style = SpriteStyle { origin: point(width / 2, height / 2), ..SpriteStyle::zoomed(zoom) };
                canvas.clipped(pane, |canvas| canvas.sprite(&sprite, pane.centre(), style));
            }
            Some(Err(_)) => {}
            None => {
                let first = plan.stages.first().and_then(|member| editor.scenery(member)).cloned();
                first
                    .unwrap_or_else(|| Scenery::new(&built_in::temple()))
                    .paint_empty(canvas, pane, 0, |colour| colour);
            }
        }
        let scale = (pane.width * 9 / 10 / cx.font.width(&plan.title, Face::Bold).max(1)).clamp(1, 3);
        let style = TextStyle::bold(Colour::YELLOW).scaled(scale).shadowed(Colour::BLACK).centred().elided();
        canvas.text_in(&plan.title, Rect { height: pane.height / 2, ..pane }, style);
    };
    let file = plan.picture.as_ref().map_or("", |picture| &picture.file);
    ui.add(
        place,
        Area::new("Title picture", paint).value(file).help("Behind the title: your picture, or else a stage."),
    );
}

fn title<'a>(editor: &GameEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, room: &mut Rect) {
    let plan = cx.game.current();
    let title = TextField::new("Title", &*plan.title, Action::Title).help("The game's name, on its title screen.");
    ui.add(row(room), title.longest(60).captioned(CAPTION));
    let author = TextField::new("Author", &*plan.author, Action::Author).help("Who made it, for the credits.");
    ui.add(row(room), author.longest(100).captioned(CAPTION));
    let mut buttons = row(room);
    ui.label(buttons.cut_left(CAPTION), "Picture");
    let choose = Button::new("Choose", Action::ChoosePicture)
        .help("A picture for the title screen. You can also drop one here.");
    ui.add(buttons.column(0, 2), choose);
    let none = Button::new("No picture", Action::NoPicture).enabled(plan.picture.is_some());
    ui.add(buttons.column(1, 2), none.help("Show a stage behind the title."));
    ui.map(Action::Music, |ui| editor.jukebox.describe(ui, row(room), &plan.music, CAPTION));
}

fn rules(ui: &mut Ui<'_, Action>, rules: Rules, mut room: Rect) {
    let rounds = move |rounds_to_win| Action::Rules(Rules { rounds_to_win, ..rules });
    let rounds = NumberField::new("Rounds", rules.rounds_to_win, 1..=Rules::MOST_ROUNDS, rounds).suffix(" to win");
    ui.add(
        row(&mut room),
        rounds.captioned(CAPTION).help("How many rounds win a match. Players can change the rules."),
    );
    let time = move |seconds| Action::Rules(Rules { seconds: (seconds > 0).then_some(seconds), ..rules });
    let time = NumberField::new("Time", rules.seconds.unwrap_or(0), 0..=Rules::MOST_SECONDS, time);
    let time = time.suffix(if rules.seconds.is_some() { " seconds" } else { ": no limit" });
    ui.add(row(&mut room), time.captioned(CAPTION).help("How long a round lasts. 0 is no limit."));
    let current = Level::ALL.iter().position(|&level| level == rules.level);
    let choose = move |index: usize| Action::Rules(Rules { level: Level::ALL[index], ..rules });
    let level = SelectBox::new("CPU", Level::ALL.len(), current, |index| Level::ALL[index].title(), choose);
    ui.add(row(&mut room), level.captioned(CAPTION).help("How well the computer plays."));
}
