//! Controls that the palette options screen and the picture editor share.

use vscc_media::Rgb;
use vscc_widgets::{Button, Canvas, Colour, Mode, NumberField, Point, Rect, Slider, TextStyle, Ui, rect};

pub const ROW_HEIGHT: i32 = 12;

/// A row of buttons, each as wide as its caption.
pub struct Bar {
    pub room: Rect,
    padding: i32,
}

impl Bar {
    pub fn height(mode: Mode) -> i32 {
        mode.pick(16, 14)
    }

    pub fn new<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, room: Rect, mode: Mode) -> Self {
        ui.paint(room, |canvas, bar| canvas.bevel(bar, Colour::FACE));
        Self { room, padding: mode.pick(12, 7) }
    }

    pub fn add<'a, A: Clone + 'a>(&mut self, ui: &mut Ui<'a, A>, button: Button<'a, A>) {
        ui.add(self.room.cut_left(button.caption_width(ui.font()) + self.padding), button);
    }
}

/// Square cells in rows, as large as lets them all fit.
#[derive(Clone, Copy)]
pub struct Swatches {
    area: Rect,
    side: i32,
    count: usize,
}

impl Swatches {
    const SMALLEST: i32 = 3;
    const LARGEST: i32 = 36;
    /// In a wide area they may grow until there are so many to a row.
    const FEWEST_COLUMNS: i32 = 9;

    /// Those that do not fit even at the smallest size are left out.
    pub fn new(area: Rect, count: usize) -> Self {
        let area = area.inset(1);
        let room = |side: i32| ((area.width / side) * (area.height / side)).max(0) as usize;
        let side = (Self::SMALLEST..=Self::LARGEST.max(area.width / Self::FEWEST_COLUMNS))
            .rfind(|&side| room(side) >= count)
            .unwrap_or(Self::SMALLEST);
        Self { area, side, count: count.min(room(side)) }
    }

    pub fn cells(self) -> impl Iterator<Item = Rect> {
        let Self { area, side, count } = self;
        let columns = (area.width / side).max(1);
        let left = area.x + (area.width - columns * side) / 2;
        (0..count as i32).map(move |at| rect(left + at % columns * side, area.y + at / columns * side, side, side))
    }

    pub fn index_at(self, at: Point) -> Option<usize> {
        self.cells().position(|cell| cell.contains(at))
    }
}

/// A slider and a number for one channel.
pub fn channel<'a, A: Clone + 'a>(
    ui: &mut Ui<'a, A>,
    mut row: Rect,
    (name, ink): (&'a str, Colour),
    (value, most): (u16, u16),
    enabled: bool,
    on_change: impl Fn(u16) -> A + Copy + 'a,
) {
    const WIDE_ROW: i32 = 200;
    let help = format!("{name}, from 0 to {most}: drag, type or turn the wheel.");
    if row.width < WIDE_ROW {
        ui.label(row.cut_left(8), &name[..1]);
    } else {
        ui.label(row.cut_left(40), name);
    }
    let number = NumberField::new(name, value, 0..=most, on_change).without_arrows();
    ui.add(row.cut_right(25), number.enabled(enabled).help(help.clone()));
    row.cut_right(2);
    ui.add(
        row,
        Slider::new(format!("{name} slider"), value, 0..=most, on_change).colour(ink).enabled(enabled).help(help),
    );
}

/// Red, green and blue, in three equal rows of `area`.
pub fn rgb_channels<'a, A: Clone + 'a>(
    ui: &mut Ui<'a, A>,
    mut area: Rect,
    colour: Rgb,
    enabled: bool,
    on_change: impl Fn(Rgb) -> A + Copy + 'a,
) {
    let pitch = area.height / 3;
    let names = [("Red", Colour::LIGHT_RED), ("Green", Colour::LIGHT_GREEN), ("Blue", Colour::LIGHT_BLUE)];
    for (index, name) in names.into_iter().enumerate() {
        let with_level = move |level: u16| {
            let mut levels = colour.channels();
            levels[index] = level as u8;
            on_change(levels.into())
        };
        let level = colour.channels()[index].into();
        channel(ui, area.cut_top(pitch).cut_top(ROW_HEIGHT), name, (level, 255), enabled, with_level);
    }
}

/// The pane of one of the eight options, counted from 0. `figure` paints inside it.
pub fn option_pane(canvas: &mut Canvas, area: Rect, option: usize, figure: impl FnOnce(&mut Canvas, Rect)) {
    canvas.fill(area, Colour::PANE);
    canvas.clipped(area.inset(1), |canvas| figure(canvas, area.inset(1)));
    canvas.frame(area, Colour::MIDNIGHT);
    let style = TextStyle::narrow(Colour::WHITE).shadowed(Colour::MIDNIGHT);
    canvas.text(&(option + 1).to_string(), area.origin().offset(3, 3), style);
}
