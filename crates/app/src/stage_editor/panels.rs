//! The controls beside the stage.

use vscc_core::Point;
use vscc_core::wording::counted;
use vscc_game::{Depth, Layer, Stage};
use vscc_media::Key;
use vscc_widgets::{
    Area, Button, Canvas, Checkbox, Colour, Label, List, Menu, NumberField, Rect, Row, Tabs, TextField, Ui, icons,
};

use super::handle::{Handle, Side};
use super::layers::{self, LayerEdit};
use super::{Action, StageEditor, files};
use crate::context::Context;
use crate::workspace::panels::{height, last_row, panel, row, tabbed};

pub const LAYERS: usize = 0;
pub const GROUND: usize = 1;
const LAYER_ROWS: i32 = 4;
const GROUND_ROWS: i32 = 7;
const CAPTION: i32 = 56;
const PLACES: std::ops::RangeInclusive<i16> = -9999..=i16::MAX;

pub fn stacked<'a>(editor: &'a StageEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, mut column: Rect) {
    let stage = cx.stage.current();
    let [of_stage, of_ground, of_layer] = [3, GROUND_ROWS, LAYER_ROWS].map(|rows| column.cut_bottom(height(rows)));
    let room = panel(ui, column, "LAYERS");
    list(editor, ui, stage, room);
    let room = panel(ui, of_layer, "LAYER");
    layer(editor, ui, stage, room);
    let room = panel(ui, of_ground, "GROUND");
    ground(editor, ui, stage, room);
    let room = panel(ui, of_stage, "STAGE");
    about(editor, ui, stage, room);
}

pub fn as_tabs<'a>(editor: &'a StageEditor, ui: &mut Ui<'a, Action>, cx: &'a Context, column: Rect) {
    let tabs = Tabs::new("Page", ["Layers", "Ground", "Stage"], editor.page, Action::Page);
    let (stage, mut room) = (cx.stage.current(), tabbed(ui, column, tabs));
    match editor.page {
        LAYERS => {
            let of_layer = room.cut_spaced(Rect::cut_bottom, height(LAYER_ROWS) - height(0) - 2);
            list(editor, ui, stage, room);
            layer(editor, ui, stage, of_layer);
        }
        GROUND => ground(editor, ui, stage, room),
        _ => about(editor, ui, stage, room),
    }
}

fn list<'a>(editor: &StageEditor, ui: &mut Ui<'a, Action>, stage: &'a Stage, mut room: Rect) {
    let (mut buttons, order) = (last_row(&mut room), layers::listed(stage));
    let current = order.iter().position(|&listed| listed == Some(editor.layer));
    let (count, rows, layer) = (order.len(), order.clone(), editor.layer);
    let row = move |at: usize| match rows[at] {
        Some(index) => row_for(&stage.layers[index]),
        None => Row::new("the fighters").icon(icons::FIGHTER, Colour::LIGHT_RED).colour(Colour::MIST),
    };
    let select = move |at: usize| Action::Choose(order[at].map_or(Handle::Height, Handle::Layer));
    let is_on_fighters = editor.chosen == Some(Handle::Height);
    let marked = if is_on_fighters { layers::listed(stage).iter().position(Option::is_none) } else { current };
    let list = List::new("Layer list", count, row).selected(marked, select).focused_only_by_tab();
    ui.add(room, list.help("From front to back. A layer above the fighters hides them."));

    let steps = [
        ("Forward", icons::UP, LayerEdit::Forward, current.is_some_and(|at| at > 0), "Bring the layer forward."),
        (
            "Backward",
            icons::DOWN,
            LayerEdit::Backward,
            current.is_some_and(|at| at + 1 < count),
            "Send the layer back.",
        ),
    ];
    for (name, icon, edit, is_possible, help) in steps {
        ui.add(buttons.cut_left(16), Button::icon(name, icon, Action::Layer(edit)).enabled(is_possible).help(help));
    }
    let add = Button::icon("Add a layer", icons::PLUS, Action::Run(&files::ADD));
    ui.add(buttons.cut_left(16), add.help("Add pictures. F3"));
    let remove = Button::new("Remove", Action::Remove(Handle::Layer(layer))).named("Remove layer");
    ui.add(buttons.column(0, 2), remove.enabled(current.is_some()).help("Take the layer out of the stage."));
    let is_animated = stage.layers.get(layer).is_some_and(|layer| layer.pictures.len() > 1);
    let items = [
        ("Edit outside", LayerEdit::EditOutside, true, "Open its picture in your paint program."),
        ("Replace pictures", LayerEdit::Replace, true, "Give the layer other pictures, in the same place."),
        ("Duplicate", LayerEdit::Duplicate, true, "Show the same pictures in a second place."),
        ("Split into layers", LayerEdit::Split, is_animated, "Make each picture of the animation a layer."),
        ("Join to the one behind", LayerEdit::Join, layer > 0, "Add its pictures to that layer, as an animation."),
    ];
    let menu = items.into_iter().fold(Menu::new(), |menu, (caption, edit, is_possible, help)| {
        menu.item(caption, Action::Layer(edit)).enabled(is_possible).help(help)
    });
    let more = Button::menu("More", menu).enabled(current.is_some());
    ui.add(buttons.column(1, 2), more.help("Paint over, replace, duplicate, split or join the layer."));
}

fn row_for(layer: &Layer) -> Row<'_> {
    let row = Row::new(layer.pictures.first().map_or("no picture", |picture| &picture.file));
    match layer.pictures.len() {
        _ if layer.pictures.iter().any(|picture| picture.sprite().is_err()) => {
            row.icon(icons::WARNING, Colour::LIGHT_RED).colour(Colour::LIGHT_RED)
        }
        0 | 1 => row.icon(icons::PICTURE, Colour::LIGHT_CYAN),
        count => row.icon(icons::PLAY, Colour::LIGHT_GREEN).help(format!("An animation of {count} pictures.")),
    }
}

/// A field for one way that a handle can move.
fn coordinate<'a>(name: &'a str, handle: Handle, stage: &Stage, is_x: bool) -> NumberField<'a, Action> {
    let at = handle.place(stage).unwrap_or_default();
    let moved =
        move |value| Action::Move(handle, if is_x { Point { x: value, ..at } } else { Point { y: value, ..at } });
    NumberField::new(name, if is_x { at.x } else { at.y }, PLACES, moved)
}

fn layer<'a>(editor: &StageEditor, ui: &mut Ui<'a, Action>, stage: &'a Stage, mut room: Rect) {
    let Some(layer) = stage.layers.get(editor.layer) else { return };
    let (place, handle) = (row(&mut room), Handle::Layer(editor.layer));
    let fields = [("X", "Pixels from the left."), ("Y", "Pixels from the top.")];
    for (column, (name, help)) in fields.into_iter().enumerate() {
        let mut half = place.column(column, 2);
        half.cut_left(3 * column as i32);
        ui.add(half, coordinate(name, handle, stage, column == 0).captioned(9).help(help));
    }
    let depth = |is_front| Action::Layer(LayerEdit::Depth(if is_front { Depth::Front } else { Depth::Behind }));
    let in_front = Checkbox::new("In front of the fighters", layer.depth == Depth::Front, depth);
    ui.add(row(&mut room), in_front.help("Fighters pass behind it."));

    let (mut keying, key) = (row(&mut room), layer.pictures.first().map_or(Key::None, |picture| picture.key));
    let (pick, swatch) = (keying.cut_right(32), keying.cut_right(18).inset_by(2, 1));
    let keyed = Checkbox::new("Clear colour", key != Key::None, |on| Action::Layer(LayerEdit::Keyed(on)));
    ui.add(keying, keyed.help("Let what is behind show through the picture's background colour."));
    if let Key::Colour(colour) = key {
        let paint = move |canvas: &mut Canvas, area| {
            let inside = canvas.colour(colour);
            canvas.well(area, inside);
        };
        ui.add(swatch, Area::new("Swatch", paint).value(colour.to_string()));
    }
    ui.add(
        pick,
        Button::new("Pick", Action::Pick).toggled(editor.is_picking).help("Then click the colour in the picture."),
    );

    let mut timing = row(&mut room);
    let count = timing.cut_right(56);
    let ticks = NumberField::new("Ticks", layer.ticks.0, 1..=999, |ticks| Action::Layer(LayerEdit::Ticks(ticks)));
    let ticks = ticks.captioned(28).enabled(layer.pictures.len() > 1);
    ui.add(timing, ticks.help("How long each picture of an animation shows. 60 ticks are a second."));
    ui.add(count, Label::new(counted(layer.pictures.len(), "picture")).right().elided().colour(Colour::DARK_GREY));
}

fn ground<'a>(editor: &StageEditor, ui: &mut Ui<'a, Action>, stage: &'a Stage, mut room: Rect) {
    let lines = [
        ("Floor", Handle::Floor, false),
        ("Left wall", Handle::Wall(Side::Left), true),
        ("Right wall", Handle::Wall(Side::Right), true),
    ];
    for (name, handle, is_x) in lines {
        ui.add(row(&mut room), coordinate(name, handle, stage, is_x).captioned(CAPTION).help(handle.help()));
    }
    let floor = i32::from(stage.floor);
    let resize = move |height: u16| Action::Move(Handle::Height, Point::clamped(0, floor - i32::from(height)));
    let size = NumberField::new("Size", stage.fighter_height, 4..=9999, resize).step(4);
    ui.add(row(&mut room), size.captioned(CAPTION).help("The most that a fighter stands, in pixels of the stage."));

    let buttons = row(&mut room);
    let platform = Button::new("Platform", Action::AddPlatform(None)).with_icon(icons::PLUS);
    ui.add(buttons.column(0, 2), platform.help("Add a ledge to jump onto. Ctrl+drag in the picture draws one."));
    let start = Button::new("Start", Action::AddStart(None)).with_icon(icons::PLUS);
    ui.add(buttons.column(1, 2), start.help("Say where a player starts. With too few places, all start in a row."));

    let mut title = row(&mut room);
    let (handle, fields) = match editor.chosen {
        Some(Handle::Platform(index) | Handle::PlatformEnd(index, _)) => {
            let [left, right] = [Side::Left, Side::Right].map(|side| Handle::PlatformEnd(index, side));
            (
                Handle::Platform(index),
                vec![("From", left, true), ("To", right, true), ("Top", Handle::Platform(index), false)],
            )
        }
        Some(start @ Handle::Start(_)) => (start, vec![("At", start, true)]),
        _ => {
            let counts = [counted(stage.platforms.len(), "platform"), counted(stage.starts.len(), "start")].join(", ");
            return ui.add(title, Label::new(counts).centred().elided().colour(Colour::DARK_GREY));
        }
    };
    let remove = title.cut_right(42);
    if let Handle::Platform(index) = handle {
        let is_drawn = stage.platforms.get(index).is_some_and(|ledge| ledge.plank);
        let plank = Checkbox::new("Plank", is_drawn, move |is_drawn| Action::Plank(index, is_drawn));
        ui.add(title.cut_right(42), plank.help("Draw a plank there. Untick it if your picture shows a ledge."));
    }
    ui.add(title, Label::new(handle.to_string()).elided().colour(Colour::BLUE).named("Chosen"));
    ui.add(remove, Button::new("Remove", Action::Remove(handle)).named("Remove chosen").help("Take it out. Delete"));
    let mut places = row(&mut room);
    for (name, handle, is_x) in fields {
        let caption = ui.font().width(name, vscc_widgets::Face::Narrow) + 2;
        let field = coordinate(name, handle, stage, is_x).without_arrows().captioned(caption);
        ui.add(
            places.cut_left(caption + (room.width - 62) / 3),
            field.help("In pixels of the stage, from its top left."),
        );
        places.cut_left(2);
    }
}

fn about<'a>(editor: &StageEditor, ui: &mut Ui<'a, Action>, stage: &'a Stage, mut room: Rect) {
    let name = TextField::new("Name", &*stage.name, Action::Name).help("What players see when they choose it.");
    ui.add(row(&mut room), name.longest(60).captioned(36));
    let author = TextField::new("Author", &*stage.author, Action::Author).help("Who made it, for the credits.");
    ui.add(row(&mut room), author.longest(100).captioned(36));
    ui.map(Action::Music, |ui| editor.jukebox.describe(ui, row(&mut room), &stage.music, 36));
}
