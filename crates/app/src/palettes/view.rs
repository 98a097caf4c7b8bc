//! The layout and painting of the palette options screen.

use std::sync::Arc;

use vscc_core::PALETTE_OPTIONS;
use vscc_media::{PaletteFormat, Rgb, Sprite, Tone};
use vscc_widgets::{
    Area, Button, Canvas, Checkbox, Colour, Host, Label, Menu, Mode, Panel, Point, Pointer, PointerKind, Rect, Size,
    SpriteStyle, Tabs, TextStyle, Ui, Zoom, icons,
};

use super::controls::{Bar, ROW_HEIGHT, Swatches, channel, option_pane, rgb_channels};
use super::{Action, PaletteScreen};
use crate::context::{Context, REDO, UNDO};

/// The chroma at the end of the Vivid slider: about the most that a screen shows.
const FULL_CHROMA: f32 = 0.3;

/// A small figure is enlarged no more than it takes to fill a pane with one that is this tall.
const SMALLEST_FIGURE: i32 = 52;

fn largest_zoom(area: Rect) -> i32 {
    (area.height / SMALLEST_FIGURE).max(2)
}

/// The colour at a point of the screen, where the figure has been drawn in the middle of `area`.
fn colour_at(sprite: &Sprite, area: Rect, at: Point) -> Option<Rgb> {
    let figure = Size::new(sprite.width.into(), sprite.height.into());
    let zoom = Zoom::to_fit(figure, area.size(), largest_zoom(area));
    let from_corner = at - area.centred(zoom.apply(figure.width), zoom.apply(figure.height)).origin();
    let [x, y] = [from_corner.x, from_corner.y].map(|length| usize::try_from(zoom.undo(length)));
    let row = sprite.pixels.chunks(sprite.width.max(1).into()).nth(y.ok()?)?;
    let index = row.get(x.ok()?).filter(|&&index| index != 0)?;
    sprite.colours.get(usize::from(*index)).copied()
}

fn is_picking(pointer: &Pointer) -> bool {
    pointer.is_left(PointerKind::Down) || pointer.is_left(PointerKind::Drag)
}

impl PaletteScreen {
    pub(super) fn view<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let (mut room, mode, sprite) = (ui.screen(), cx.mode, self.sprite(cx));
        self.bar(ui, cx, room.cut_top(Bar::height(mode)));
        let row = room.cut_top(cx.taller(mode.pick(140, 58)));
        for option in 0..PALETTE_OPTIONS {
            self.line_up(ui, row.column(option, PALETTE_OPTIONS), option, sprite.clone());
        }
        self.close_up(ui, room.cut_left(cx.wider(mode.pick(320, 96))), sprite);
        let title = match (mode, self.option) {
            (Mode::Small, _) => String::new(),
            (_, 0) => "OPTION 1: THE ART".into(),
            (_, option) => format!("OPTION {}", option + 1),
        };
        ui.add(room, Panel::new(title));
        let mut room = mode.pick(Panel::inside(room).inset(5), room.inset(3));
        if mode == Mode::Large {
            let pitch = ROW_HEIGHT + 3;
            rgb_channels(ui, room.cut_bottom(3 * pitch), self.shown(self.picked), self.option > 0, Action::SetRgb);
            room.cut_bottom(5);
            self.tone_channels(ui, room.cut_bottom(3 * pitch));
            room.cut_bottom(6);
            let mut row = room.cut_bottom(16);
            self.ramp_controls(ui, row.cut_right(170));
            self.before_and_after(ui, row);
        } else {
            let sliders = room.cut_bottom(3 * ROW_HEIGHT);
            match self.by_hue {
                true => self.tone_channels(ui, sliders),
                false => rgb_channels(ui, sliders, self.shown(self.picked), self.option > 0, Action::SetRgb),
            }
            room.cut_bottom(2);
            let mut row = room.cut_bottom(13);
            let tabs = Tabs::new("Sliders", ["Hue", "RGB"], usize::from(!self.by_hue), |tab| Action::ByHue(tab == 0));
            ui.add(row.cut_left(58), tabs.help("Change the colour by hue, or by red, green and blue."));
            row.cut_left(4);
            self.ramp_controls(ui, row);
        }
        room.cut_bottom(mode.pick(6, 2));
        self.swatches(ui, room);
    }

    fn bar<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context, area: Rect) {
        let mut bar = Bar::new(ui, area, cx.mode);
        let can_change = self.option > 0;
        bar.add(ui, Button::new("Done", Action::Close).help("Back to the moves. Esc"));
        for (command, label) in [(&UNDO, cx.draft.undo_label()), (&REDO, cx.draft.redo_label())] {
            bar.add(ui, Button::new(command.caption, Action::Run(command)).enabled(label.is_some()).help(command.help));
        }
        let help = "Take this option's colours from a .pal, .gpl or .act file.";
        bar.add(ui, Button::new("Load", Action::Load).enabled(can_change).help(help));
        let formats = [
            ("GIMP .gpl", PaletteFormat::Gimp, "For GIMP, Aseprite, Krita and GrafX2."),
            ("JASC .pal", PaletteFormat::Jasc, "For Paint Shop Pro, Aseprite and GrafX2."),
            ("Photoshop .act", PaletteFormat::Act, "With index 0 first."),
            ("M.U.G.E.N .act", PaletteFormat::MugenAct, "With index 0 last."),
        ];
        let menu = formats
            .into_iter()
            .fold(Menu::new(), |menu, (name, format, help)| menu.item(name, Action::Save(format)).help(help));
        bar.add(ui, Button::menu("Save as", menu).help("Write this option as a palette for a paint program."));
        let help = "Take this option's colours from a recoloured copy of a pose or sheet.";
        bar.add(ui, Button::new("From picture", Action::FromCopy).enabled(can_change).help(help));
        let start = Menu::new().item("Automatic", Action::Automatic);
        let start =
            start.help("The costume recolour that the option began with.").item("The art", Action::CopyOption(0));
        let others = (1..PALETTE_OPTIONS).filter(|&other| other != self.option);
        let menu = others.fold(start.separator(), |menu, other| {
            menu.item(format!("As option {}", other + 1), Action::CopyOption(other))
        });
        bar.add(ui, Button::menu("Reset", menu).enabled(can_change).help("Start this option again."));
        if cx.mode == Mode::Large {
            ui.add(bar.room.inset_by(6, 1), Label::new("PALETTE OPTIONS").bold().right().colour(Colour::BLUE));
        }
    }

    fn paint_figure(&self, canvas: &mut Canvas, area: Rect, sprite: &Sprite, option: usize) {
        let colours = self.recolours.palette(option, &sprite.colours);
        let style =
            SpriteStyle { colours: Some(&colours), ..SpriteStyle::zoomed(Zoom::times(largest_zoom(area.inset(1)))) };
        canvas.sprite_fitted(sprite, area.inset(1), style);
    }

    fn line_up<'a>(&'a self, ui: &mut Ui<'a, Action>, area: Rect, option: usize, sprite: Arc<Sprite>) {
        let pane = Area::new(format!("Option {}", option + 1), move |canvas, area| {
            option_pane(canvas, area, option, |canvas, inside| self.paint_figure(canvas, inside, &sprite, option));
            if option == self.option {
                canvas.frame(area, Colour::YELLOW);
            }
        });
        let help = match option {
            0 => "Option 1 is the art itself. Change it in the picture editor.".into(),
            _ => format!("Click, or press {}, to work on this option.", option + 1),
        };
        ui.add(
            area,
            pane.on_pointer(move |it| it.is_left(PointerKind::Down).then_some(Action::Choose(option))).help(help),
        );
    }

    fn close_up<'a>(&'a self, ui: &mut Ui<'a, Action>, area: Rect, sprite: Arc<Sprite>) {
        let painted = sprite.clone();
        let pane = Area::new("Close-up", move |canvas, area| {
            canvas.fill(area, Colour::PANE);
            self.paint_figure(canvas, area, &painted, self.option);
            canvas.frame(area, Colour::MIDNIGHT);
        });
        let pane = pane.on_pointer(move |it| {
            colour_at(&sprite, area.inset(1), it.at).filter(|_| is_picking(&it)).map(Action::Pick)
        });
        ui.add(area, pane.help("Click a part of the fighter to pick its colour."));
        let mut row = area.inset(2).cut_bottom(13);
        let has_others = self.poses.len() > 1;
        let previous = Button::icon("Previous pose", icons::LEFT, Action::StepPose(-1)).help("See another pose. PgUp");
        let next = Button::icon("Next pose", icons::RIGHT, Action::StepPose(1)).help("See another pose. PgDn");
        ui.add(row.cut_left(13), previous.repeating().enabled(has_others));
        ui.add(row.cut_right(13), next.repeating().enabled(has_others));
    }

    fn swatches<'a>(&'a self, ui: &mut Ui<'a, Action>, area: Rect) {
        let grid = Swatches::new(area, self.colours.len());
        let cells = move || self.colours.iter().copied().zip(grid.cells());
        let colour_at = move |at| grid.index_at(at).map(|index| self.colours[index]);
        let swatches = Area::new("Colours", move |canvas, area| {
            canvas.well(area, Colour::WELL);
            for (art, cell) in cells() {
                let mut inside = cell.inset(if cell.width > 8 { 2 } else { 1 });
                let (old, new) = (canvas.colour(art), canvas.colour(self.shown(art)));
                canvas.fill(inside.cut_top(inside.height / 4), old);
                canvas.fill(inside, new);
                if self.is_picked(art) {
                    canvas.frame(cell, if art == self.picked { Colour::YELLOW } else { Colour::MIST });
                }
            }
        });
        let swatches = swatches
            .on_pointer(move |pointer| colour_at(pointer.at).filter(|_| is_picking(&pointer)).map(Action::Pick))
            .help_at(move |_, at| {
                colour_at(at).map(|art| format!("{art} in the art is {} here. Click to pick it.", self.shown(art)))
            })
            .parts(move |_| cells().map(|(art, cell)| (art.to_string(), cell)).collect());
        ui.add(
            area,
            swatches.value(self.picked.to_string()).help("The fighter's colours: the art above, this option below."),
        );
    }

    fn before_and_after<'a>(&'a self, ui: &mut Ui<'a, Action>, area: Rect) {
        ui.paint(area, |canvas, mut area| {
            for (colour, after) in
                [(self.picked, ">"), (self.shown(self.picked), &*self.shown(self.picked).to_string())]
            {
                let entry = canvas.colour(colour);
                canvas.well(area.cut_left(26), entry);
                let width = if after.len() == 1 { 12 } else { 54 };
                canvas.text_in(after, area.cut_left(width), TextStyle::narrow(Colour::TEXT).centred());
            }
        });
    }

    fn ramp_controls<'a>(&'a self, ui: &mut Ui<'a, Action>, mut row: Rect) {
        let keep = Button::new("As the art", Action::KeepArtColour).enabled(self.option > 0);
        ui.add(row.cut_right(66), keep.help("Give the picked colours back those of the art."));
        let ramp = Checkbox::new("Whole ramp", self.whole_ramp, Action::WholeRamp);
        ui.add(row, ramp.help("Change every shade of the material together, or only the picked colour."));
    }

    fn tone_channels<'a>(&'a self, ui: &mut Ui<'a, Action>, mut area: Rect) {
        let (tone, pitch, enabled) = (self.picked_shades.now, area.height / 3, self.option > 0);
        let mut row = || area.cut_top(pitch).cut_top(ROW_HEIGHT);
        let percent = |share: f32| (((share * 100.0).round() as u16).min(100), 100);
        let with_hue = move |hue: u16| {
            // Turning a grey would show nothing, so it gets a little colour.
            let chroma = if tone.chroma < 0.03 { 0.1 } else { tone.chroma };
            Action::SetTone(Tone { hue: hue.into(), chroma, ..tone })
        };
        let with_chroma = move |it: u16| Action::SetTone(Tone { chroma: f32::from(it) / 100.0 * FULL_CHROMA, ..tone });
        let with_light = move |it: u16| Action::SetTone(Tone { lightness: f32::from(it) / 100.0, ..tone });
        channel(ui, row(), ("Hue", Colour::GOLD), (tone.hue as u16, 359), enabled, with_hue);
        channel(ui, row(), ("Vivid", Colour::LIGHT_MAGENTA), percent(tone.chroma / FULL_CHROMA), enabled, with_chroma);
        channel(ui, row(), ("Light", Colour::PALE), percent(tone.lightness), enabled, with_light);
    }
}
