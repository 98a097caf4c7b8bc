//! The layout of the picture editor, and the controls around the zoomed view.

use vscc_core::PictureId;
use vscc_media::{CLEAR, Key, MAX_SIDE, OPAQUE, Rgb, is_clear};
use vscc_widgets::{
    Area, Button, Canvas, Checkbox, Colour, ComboBox, Host, Label, Menu, Mode, NumberField, Panel, PointerKind, Rect,
    Tabs, TextStyle, Ui, icons, point,
};

use super::drawing::{Drawing, PaintButton, Tool};
use super::image::{Flip, Ink};
use super::tools::TOOLBOX;
use super::view::chequer;
use super::{Action, Painter};
use crate::context::Context;
use crate::palettes::controls::{Bar, ROW_HEIGHT, Swatches, rgb_channels};

const WIDEST_SIDE: i32 = 280;

/// The side panels, which the small screen shows one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Colours,
    Slot,
    RealSize,
}

pub struct Layout {
    bar: Rect,
    toolbox: Rect,
    pub view: Rect,
    side: Rect,
    options: Rect,
}

impl Layout {
    pub fn new(cx: &Context, shows_options: bool) -> Self {
        let (mode, mut room) = (cx.mode, cx.room().rect());
        let bar = room.cut_top(Bar::height(mode));
        let options = room.cut_bottom(if shows_options { cx.taller(mode.pick(112, 42)) } else { 0 });
        let (toolbox, side) =
            (room.cut_left(mode.pick(46, 34)), room.cut_right(cx.wider(mode.pick(160, 94)).min(WIDEST_SIDE)));
        Self { bar, toolbox, view: room, side, options }
    }
}

fn paint_ink(canvas: &mut Canvas, area: Rect, ink: Ink) {
    chequer(canvas, area, 3);
    let colour = canvas.colour(Rgb::of(ink));
    canvas.dither(area, colour, ink[3]);
}

pub fn ink_name(ink: Ink) -> String {
    match ink {
        _ if is_clear(ink) => "clear".into(),
        [.., OPAQUE] => Rgb::of(ink).to_string(),
        [.., alpha] => format!("{} {}%", Rgb::of(ink), u32::from(alpha) * 100 / u32::from(OPAQUE)),
    }
}

impl Painter {
    pub(super) fn describe_panels<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let Layout { bar, toolbox, view, mut side, options } = self.layout(cx);
        self.bar(ui, cx, bar);
        self.toolbox(ui, cx.mode, toolbox);
        self.zoomed_view(ui, cx, view);
        if cx.mode == Mode::Large {
            let mut panel = |title: &'a str, area: Rect| {
                ui.add(area, Panel::new(title));
                Panel::inside(area).inset(2)
            };
            let (real, slot) = (panel("REAL SIZE", side.cut_top(cx.taller(124))), panel("SLOT", side.cut_bottom(60)));
            let colours = panel("COLOURS", side);
            self.real_size(ui, real, view);
            self.colours(ui, colours);
            self.slot(ui, cx.mode, slot);
        } else {
            const TABS: [Tab; 3] = [Tab::Colours, Tab::Slot, Tab::RealSize];
            ui.add(side, Panel::new(""));
            let tabs = Tabs::new("Panel", ["Ink", "Slot", "1:1"], self.tab as usize, |index| Action::Tab(TABS[index]));
            let helps = ["The colours to paint with.", "Background, origin and body art.", "The picture at real size."];
            ui.add(side.cut_top(13), tabs.helps(helps));
            match self.tab {
                Tab::Colours => self.colours(ui, side.inset(2)),
                Tab::Slot => self.slot(ui, cx.mode, side.inset(2)),
                Tab::RealSize => self.real_size(ui, side.inset(1), view),
            }
        }
        if self.shows_options {
            self.eight_options(ui, options);
        }
    }

    fn bar<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context, area: Rect) {
        let mut bar = Bar::new(ui, area, cx.mode);
        let (can_undo, can_redo) = (self.history.undo_label().is_some(), self.history.redo_label().is_some());
        bar.add(ui, Button::new("Done", Action::Close).help("Back to the moves. The file is written at Save. Esc"));
        bar.add(ui, Button::new("Undo", Action::Undo).enabled(can_undo).help("Take back the last stroke. Ctrl+Z"));
        let switches = [
            ("Grid", "G", self.shows_grid, Action::Grid, "Lines between the pixels, once they are large enough."),
            ("Onion", "T", self.shows_onion, Action::Onion, "The frame before in blue, and the frame after in red."),
            ("Options", "8", self.shows_options, Action::Options, "The eight palette options, along the bottom."),
        ];
        let redo_help = "Make an undone stroke again. Ctrl+Y";
        let mut edit = Menu::new();
        match cx.mode {
            Mode::Large => bar.add(ui, Button::new("Redo", Action::Redo).enabled(can_redo).help(redo_help)),
            Mode::Small => edit = edit.item("Redo", Action::Redo).hint("Ctrl+Y").enabled(can_redo).separator(),
        }
        bar.add(ui, Button::menu("Edit", self.edit_menu(edit)).help("Cut, copy, paste and flip."));
        bar.add(ui, Button::menu("Canvas", Self::canvas_menu()).help("Its size, new pictures, and other programs."));
        if cx.mode == Mode::Large {
            bar.room.cut_left(6);
            for (caption, key, is_on, action, help) in switches {
                bar.add(ui, Button::new(caption, action).toggled(is_on).help(format!("{help} {key}")));
            }
            bar.add(ui, Button::new("Fit", Action::Frame).help("Zoom to show the whole figure. Home"));
            bar.room.cut_left(6);
        } else {
            let menu = switches.into_iter().fold(Menu::new(), |menu, (caption, key, is_on, action, help)| {
                menu.item(caption, action).hint(key).checked(is_on).help(help)
            });
            let menu = menu.separator().item("Fit", Action::Frame).hint("Home");
            bar.add(ui, Button::menu("View", menu).help("Grid, onion skin and the palette options."));
        }

        let mut room = bar.room;
        let help = "The picture of the frame before, or after. Left and Right";
        ui.add(room.cut_left(area.height), Button::icon("Previous picture", icons::LEFT, Action::Step(-1)).help(help));
        ui.add(room.cut_right(area.height), Button::icon("Next picture", icons::RIGHT, Action::Step(1)).help(help));
        let pictures = &cx.character().pictures;
        let ids: Vec<PictureId> = pictures.iter().map(|(id, _)| id).collect();
        let (count, current, names) = (ids.len(), ids.binary_search(&self.id).ok(), ids.clone());
        let name = move |index: usize| pictures.get(names[index]).map_or("", |picture| &*picture.file);
        let files = ComboBox::new("File", count, current, name, move |index| Action::Go(ids[index]));
        ui.add(room.inset(1), files.help("Edit any other picture of the fighter."));
    }

    fn edit_menu<'a>(&self, menu: Menu<'a, Action>) -> Menu<'a, Action> {
        let has_selection = self.drawing.selection.is_some();
        let whole = "The selection or, with none, the whole picture.";
        let items = [
            ("Cut", "Ctrl+X", Action::Cut, has_selection, "Take the selection out, to paste it."),
            ("Copy", "Ctrl+C", Action::Copy, true, whole),
            (
                "Paste",
                "Ctrl+V",
                Action::Paste,
                self.clipboard.is_some(),
                "Into this picture or another, ready to drag.",
            ),
            ("Delete", "Del", Action::Delete, has_selection, "Turn the selection into background."),
            ("Select all", "Ctrl+A", Action::SelectAll, true, "Then the arrow keys move it a pixel at a time."),
            ("Flip left-right", "X", Action::Flip(Flip::LeftRight), true, whole),
            ("Flip top-bottom", "Y", Action::Flip(Flip::TopBottom), true, whole),
        ];
        items.into_iter().fold(menu, |menu, (caption, key, action, enabled, help)| {
            menu.item(caption, action).hint(key).enabled(enabled).help(help)
        })
    }

    fn canvas_menu<'a>() -> Menu<'a, Action> {
        let menu = Menu::new().item("Canvas size", Action::AskSize).help("Add room around the figure, or cut it away.");
        let menu = menu.item("Crop", Action::Crop);
        let menu = menu.help("To the selection or, with none, to the figure.").separator();
        let menu = menu.item("New blank picture", Action::NewBlank).hint("Ins").help("Of this size, in a new frame.");
        let menu = menu.item("New copy of this", Action::NewCopy).help("In a new frame, to paint the next pose from.");
        let menu = menu.separator().item("Open in paint program", Action::OpenOutside);
        menu.help("The one named in Options, or else the system's own.")
    }

    fn toolbox<'a>(&'a self, ui: &mut Ui<'a, Action>, mode: Mode, area: Rect) {
        ui.add(area, Panel::new(""));
        let (mut room, side) = (area.inset(1), mode.pick(22, 15));
        for pair in TOOLBOX.chunks(2) {
            let row = room.cut_top(side);
            for (column, tool) in pair.iter().enumerate() {
                let button =
                    Button::icon(tool.name, tool.icon, Action::Tool(tool.tool)).toggled(tool.tool == self.drawing.tool);
                let help = format!("{}: {} {}", tool.name, tool.help, tool.key.to_ascii_uppercase());
                ui.add(
                    row.column(column, 2),
                    button
                        .colour(if tool.tool == self.drawing.tool { Colour::RED } else { Colour::TEXT })
                        .mouse_only()
                        .help(help),
                );
            }
        }
        let mut zoom = room.cut_bottom(mode.pick(16, 13));
        let help = format!("Zoom, now {}. The wheel, + and -", self.camera.zoom);
        ui.add(
            zoom.cut_left(zoom.width / 2),
            Button::icon("Zoom out", icons::MINUS, Action::Zoom(-1)).help(help.clone()),
        );
        ui.add(zoom, Button::icon("Zoom in", icons::PLUS, Action::Zoom(1)).help(help));
        if mode == Mode::Large {
            ui.add(room.cut_bottom(13), Label::new(self.camera.zoom.to_string()).centred().named("Zoom"));
            let size = format!("{}\nx {}", self.drawing.image.bitmap.width, self.drawing.image.bitmap.height);
            let size = Label::new(size).wrapped().centred().colour(Colour::DARK_GREY).named("Size");
            ui.add(room.cut_bottom(26), size.help("The size of the canvas, in pixels."));
            room.cut_top(4);
        }
        self.tool_settings(ui, mode, room);
    }

    fn tool_settings<'a>(&'a self, ui: &mut Ui<'a, Action>, mode: Mode, mut room: Rect) {
        let Drawing { tool, brush, solid, .. } = self.drawing;
        let height = mode.pick(16, 13);
        if matches!(tool, Tool::Pencil | Tool::Eraser | Tool::Line | Tool::Rectangle | Tool::Ellipse) {
            let field = NumberField::new("Brush", brush, 1..=Drawing::LARGEST_BRUSH, Action::Brush);
            let field = field.help("The width of the brush, in pixels. [ and ]");
            if mode == Mode::Large {
                ui.add(room.cut_top(11), Label::new("Brush").centred().named("Brush caption"));
                ui.add(room.cut_top(height).cut_top(ROW_HEIGHT), field);
            } else {
                ui.add(room.cut_top(height), field.without_arrows().suffix("px"));
            }
        }
        let switch = match tool {
            Tool::Rectangle | Tool::Ellipse => {
                Button::new("Solid", Action::Solid(!solid)).toggled(solid).help("Fill the shape, or draw its outline.")
            }
            Tool::Replace => Button::new("All", Action::Everywhere(!self.replaces_everywhere))
                .toggled(self.replaces_everywhere)
                .help("Replace the colour in all of the fighter's pictures."),
            _ => return,
        };
        ui.add(room.cut_top(height), switch);
    }

    fn colours<'a>(&'a self, ui: &mut Ui<'a, Action>, mut room: Rect) {
        let inks = room.cut_top(14);
        for (column, (button, name)) in
            [(PaintButton::Left, "Left"), (PaintButton::Right, "Right")].into_iter().enumerate()
        {
            let ink = self.drawing.ink(button);
            let well = Area::new(format!("{name} colour"), move |canvas, mut area| {
                canvas.text_in(&name[..1], area.cut_left(10), TextStyle::narrow(Colour::TEXT).centred());
                canvas.well(area, Colour::BLACK);
                paint_ink(canvas, area.inset(1), ink);
            });
            let well = well.on_pointer(|pointer| pointer.is_left(PointerKind::Down).then_some(Action::SwapInks));
            let help = format!("The {} button paints {}. Click to swap the two. W", name.to_lowercase(), ink_name(ink));
            ui.add(inks.column(column, 2), well.value(ink_name(ink)).help(help));
        }
        let sliders = room.cut_bottom(3 * ROW_HEIGHT);
        self.swatches(ui, room.inset_by(0, 2));
        rgb_channels(ui, sliders, Rgb::of(self.drawing.ink(PaintButton::Left)), true, |it| {
            Action::Ink(PaintButton::Left, it.opaque())
        });
    }

    fn swatches<'a>(&'a self, ui: &mut Ui<'a, Action>, area: Rect) {
        let grid = Swatches::new(area, self.swatches.len() + 1);
        let cells =
            move || std::iter::once(CLEAR).chain(self.swatches.iter().map(|colour| colour.opaque())).zip(grid.cells());
        let ink_at = move |at| cells().find(|(_, cell)| cell.contains(at)).map(|(ink, _)| ink);
        let swatches = Area::new("Colours", move |canvas, area| {
            canvas.well(area, Colour::WELL);
            for (ink, cell) in cells() {
                paint_ink(canvas, cell, ink);
                if ink == self.drawing.ink(PaintButton::Left) {
                    canvas.frame(cell, Colour::WHITE);
                    canvas.frame(cell.inset(1), Colour::BLACK);
                } else if ink == self.drawing.ink(PaintButton::Right) {
                    canvas.dotted_frame(cell, Colour::WHITE);
                }
            }
        });
        let swatches = swatches
            .on_pointer(move |pointer| {
                let button = PaintButton::of(pointer.button);
                ink_at(pointer.at).filter(|_| pointer.kind == PointerKind::Down).map(|ink| Action::Ink(button, ink))
            })
            .help_at(move |_, at| {
                ink_at(at).map(|ink| format!("Click with either button to have it paint {}.", ink_name(ink)))
            })
            .parts(move |_| cells().map(|(ink, cell)| (ink_name(ink), cell)).collect());
        ui.add(area, swatches.help("The fighter's colours."));
    }

    fn slot<'a>(&'a self, ui: &mut Ui<'a, Action>, mode: Mode, mut room: Rect) {
        let image = &self.drawing.image;
        let mut captioned_row = |ui: &mut Ui<'a, Action>, caption: &'a str| {
            let mut row = room.cut_top(mode.pick(14, 28));
            let place = if mode == Mode::Large { row.cut_left(36) } else { row.cut_top(12) };
            ui.add(place, Label::new(caption).named(format!("{caption} caption")));
            row.cut_top(13)
        };
        let key = match image.key {
            Key::None => "None".into(),
            Key::Colour(colour) => colour.to_string(),
            Key::Index(index) => format!("Index {index}"),
        };
        let menu = Menu::new().item("Pick on the picture", Action::Tool(Tool::Background)).hint("K");
        let menu = menu.help("Then click the colour that is to be clear.");
        let menu = menu.item("Guess from the border", Action::GuessKey).help("The colour that most of the border has.");
        let menu = menu.item("None", Action::Key(Key::None)).help("Only the file's own clear pixels are clear.");
        let row = captioned_row(ui, "Clear");
        ui.add(
            row,
            Button::menu(key, menu)
                .named("Background key")
                .help("The colour of the picture that counts as background."),
        );

        let (row, origin, reach) = (captioned_row(ui, "Origin"), image.origin, i32::from(MAX_SIDE));
        let x = NumberField::new("Origin X", origin.x, -reach..=reach, move |x| Action::Origin(point(x, origin.y)));
        let y = NumberField::new("Origin Y", origin.y, -reach..=reach, move |y| Action::Origin(point(origin.x, y)));
        for (column, field) in [x, y].into_iter().enumerate() {
            let field = field.help("The point between the feet, from the picture's top-left corner.");
            ui.add(row.column(column, 2), if mode == Mode::Large { field } else { field.without_arrows() });
        }
        let body = Checkbox::new("Body art", self.analysis.recolours.is_some(), Action::Body);
        ui.add(
            room.cut_top(ROW_HEIGHT),
            body.help("Body art shares one palette, and the palette options recolour it."),
        );
    }
}
