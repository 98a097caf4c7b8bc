//! What the screens of a game have in common: their scale, backdrop, heading and footer.

use vscc_core::Character;
use vscc_view::stage::Scenery;
use vscc_view::{Costume, Ink, Lettering, Ramp, Wash, hud};
use vscc_widgets::{Area, Canvas, Colour, Face, Rect, TextStyle, Ui, point, rect};

use crate::input::{self, Input, Press};

/// The scale of a screen. Layouts are measured in pixels of a 320x200 one.
#[derive(Clone, Copy)]
pub struct Look {
    pub view: Rect,
    /// Screen pixels to one of those.
    pub unit: i32,
    /// The scale of small print.
    pub fine: i32,
}

impl Look {
    pub fn of(view: Rect) -> Self {
        let unit = (view.width / 320).min(view.height / 200).max(1);
        Self { view, unit, fine: (unit + 1) / 2 }
    }

    pub fn print(self, colour: Colour) -> TextStyle {
        TextStyle::narrow(colour).scaled(self.fine).shadowed(Colour::BLACK).elided()
    }

    pub fn bold_print(self, colour: Colour) -> TextStyle {
        TextStyle::bold(colour).scaled(self.fine).shadowed(Colour::BLACK).elided()
    }

    /// The height of a line of small print.
    pub fn line(self) -> i32 {
        8 * self.fine + 2 * self.unit
    }

    fn heading_height(self) -> i32 {
        if self.unit > 1 { 22 * self.unit } else { 16 }
    }

    pub fn footer(self) -> Rect {
        { self.view }.cut_bottom(self.line() + 3 * self.unit - 1)
    }

    /// Between the heading and the footer.
    pub fn body(self) -> Rect {
        Rect::from_edges(self.view.x, self.view.y + self.heading_height(), self.view.right(), self.footer().y)
    }

    /// A stage by moonlight, which anything can be read against.
    pub fn paint_backdrop(self, canvas: &mut Canvas, scenery: &Scenery, tick: u32) {
        scenery.paint_empty(canvas, self.view, tick, |colour| Ramp::NIGHT.like(colour));
        Wash { clarity: 62, glow: (36, 12), ..Wash::GLASS }.paint(canvas, self.view);
    }

    /// Dark glass between two gold rules.
    pub fn paint_band(self, canvas: &mut Canvas, area: Rect) {
        Wash::GLASS.paint(canvas, area);
        for y in [area.y, area.bottom() - self.fine] {
            canvas.fill(rect(area.x, y, area.width, self.fine), Colour::GOLD);
        }
    }

    /// Dark glass in a frame with gold corners.
    pub fn paint_panel(self, canvas: &mut Canvas, area: Rect) {
        Wash::GLASS.paint(canvas, area);
        canvas.frame(area.inset(-1), Colour::BLACK);
        thick_frame(canvas, area, self.fine, Colour::STEEL);
        let side = 5 * self.unit;
        for x in [area.x, area.right() - side] {
            for y in [area.y, area.bottom() - side] {
                canvas.clipped(rect(x, y, side, side), |canvas| thick_frame(canvas, area, self.unit, Colour::GOLD));
            }
        }
    }

    pub fn paint_heading(self, canvas: &mut Canvas, text: &str) {
        let area = { self.view }.cut_top(self.heading_height());
        self.paint_band(canvas, Rect::from_edges(area.x, area.y - self.fine, area.right(), area.bottom()));
        Lettering::new(Ink::Gold, self.unit * 3 / 2).paint(canvas, text, area.inset_by(4 * self.unit, 0).offset(0, -1));
    }

    /// Says what to do. `back` names a button for those who have only a mouse or a finger.
    pub fn describe_footer<'a>(self, ui: &mut Ui<'a, Input>, hint: impl Into<String>, back: Option<&'static str>) {
        let (mut area, hint) = (self.footer(), hint.into());
        let width = back.map_or(0, |_| 34 * self.fine + 6 * self.unit);
        let paint = {
            let hint = hint.clone();
            move |canvas: &mut Canvas, mut area: Rect| {
                canvas.fill(area, Colour::MIDNIGHT);
                canvas.fill(area.cut_top(self.fine), Colour::SLATE);
                area.cut_left(width);
                area.cut_right(if self.unit > 1 { width } else { 0 });
                canvas.text_in(&hint, area, self.print(Colour::MIST).centred());
            }
        };
        ui.add(area, Area::new("Hint", paint).value(hint));
        if let Some(caption) = back {
            let paint = move |canvas: &mut Canvas, area| {
                canvas.text_in(&format!("◄ {caption}"), area, self.print(Colour::GOLD).centred());
            };
            ui.add(area.cut_left(width), input::button(Area::new(caption, paint), Press::Back));
        }
    }

    /// A face on a tile of the ramp's colour.
    pub fn paint_portrait(self, canvas: &mut Canvas, area: Rect, costume: &Costume, ramp: Ramp) {
        self.paint_tile(canvas, area, ramp);
        costume.paint_face(canvas, area.inset(self.fine), false);
    }

    /// Over the portrait of a fighter who has lost.
    pub fn paint_beaten(self, canvas: &mut Canvas, tile: Rect) {
        Wash { clarity: 60, ..Wash::GLASS }.paint(canvas, tile);
        Lettering::new(Ink::Blood, self.unit).paint(canvas, "KO", tile);
    }

    /// In lettering, or in small print if that shows more of a name that is too long.
    pub fn paint_name(self, canvas: &mut Canvas, name: &str, area: Rect, lettering: Lettering) {
        if canvas.font().width(name, Face::Bold) < area.width {
            lettering.paint(canvas, name, area);
        } else {
            let colour = if lettering.ink == Ink::Gold { Colour::YELLOW } else { Colour::WHITE };
            canvas.text_in(name, area, self.print(colour).scaled(1).centred());
        }
    }

    pub fn paint_tile(self, canvas: &mut Canvas, area: Rect, ramp: Ramp) {
        Wash { ramp, clarity: 0, glow: (50, 140), lean: 0 }.paint(canvas, area);
        canvas.frame(area.inset(-1), Colour::BLACK);
        let rim = canvas.colour(ramp.shade(5));
        thick_frame(canvas, area, self.fine, rim);
    }

    /// Flecks that drift across the screen: up for a negative `fall`, which is in pixels a second.
    pub fn paint_flecks(self, canvas: &mut Canvas, tick: u32, count: u32, fall: i32, colours: &[Colour]) {
        let mut rng = fastrand::Rng::with_seed(1);
        for (_, &colour) in (0..count).zip(colours.iter().cycle()) {
            let (tick, pace) = ((tick % 100_000) as i32 + rng.i32(0..6000), rng.i32(6..14));
            let sway = (tick * pace / 40 % 32 - 16).abs() * self.unit / 2;
            let x = rng.i32(0..1024) * self.view.width / 1024 + sway;
            let y = (tick * pace / 10 * fall * self.unit / 60).rem_euclid(self.view.height.max(1));
            let height = if tick / 9 % 3 == 0 { self.fine } else { self.unit };
            canvas.fill(rect(x, y, self.unit * (1 + i32::from(fall > 0)), height), colour);
        }
    }

    /// Small print that can be read over any scenery, with its top at `y`.
    pub fn paint_note(self, canvas: &mut Canvas, text: &str, y: i32, colour: Colour) {
        let style = TextStyle::narrow(colour).scaled(self.fine).centred();
        let text = canvas.font().shortened(text, style.face, self.view.width / self.fine - 4);
        hud::outlined(canvas, &text, point(self.view.centre().x, y), style);
    }
}

pub fn thick_frame(canvas: &mut Canvas, area: Rect, thickness: i32, colour: Colour) {
    (0..thickness).for_each(|inset| canvas.frame(area.inset(inset), colour));
}

/// What is left of `distance` after `age` ticks, of a slide that slows to a stop in `ticks`.
pub fn sliding(distance: i32, age: u32, ticks: u32) -> i32 {
    distance * ticks.saturating_sub(age).pow(2) as i32 / ticks.pow(2) as i32
}

pub fn name_of(character: &Character) -> &str {
    Some(character.name.trim()).filter(|name| !name.is_empty()).unwrap_or("Nameless")
}

/// Such as "by Ann", or nothing.
pub fn byline(author: &str) -> String {
    if author.trim().is_empty() { String::new() } else { format!("by {}", author.trim()) }
}
