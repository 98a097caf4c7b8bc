//! A column of choices, for keys, gamepads and the mouse alike.

use vscc_view::{Ink, Lettering, Ramp, Wash};
use vscc_widgets::{Align, Area, Canvas, Colour, Rect, Ui};

use crate::PlayerHost;
use crate::input::{self, Input, Press};
use crate::jingle::Jingle;
use crate::look::Look;

pub struct Row<A> {
    pub caption: &'static str,
    /// For a setting, which Left and Right change.
    pub value: Option<String>,
    pub action: A,
}

impl<A> Row<A> {
    pub fn new(caption: &'static str, action: A) -> Self {
        Self { caption, value: None, action }
    }

    pub fn setting(caption: &'static str, value: impl Into<String>, action: A) -> Self {
        Self { caption, value: Some(value.into()), action }
    }

    pub fn switch(caption: &'static str, is_on: bool, action: A) -> Self {
        Self::setting(caption, if is_on { "On" } else { "Off" }, action)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Menu {
    pub marked: usize,
}

impl Menu {
    /// The action of a row that was chosen or changed, with the press that did it.
    pub fn hear<A>(&mut self, input: Input, rows: Vec<Row<A>>, cx: &mut impl PlayerHost) -> Option<(A, Press)> {
        let before = self.marked;
        self.marked = match input.press() {
            Some(press @ (Press::Up | Press::Down)) => press.turn(before, rows.len()),
            _ => input.item().unwrap_or(before),
        };
        let (row, press) = (rows.into_iter().nth(self.marked)?, input.press());
        let is_changed = row.value.is_some() && matches!(press, Some(Press::Left | Press::Right));
        if press.is_some_and(Press::confirms) && row.value.is_none() {
            Jingle::Choose.play(cx);
        } else if is_changed || press.is_some_and(Press::confirms) || self.marked != before {
            Jingle::Move.play(cx);
        }
        press.filter(|press| is_changed || press.confirms()).map(|press| (row.action, press))
    }

    /// The rows share the height of `area`. `scale` is that of their letters.
    pub fn describe<A>(self, ui: &mut Ui<'_, Input>, mut area: Rect, rows: Vec<Row<A>>, scale: i32) {
        let (look, pitch) = (Look::of(ui.screen()), area.height / rows.len().max(1) as i32);
        let align = if rows.iter().any(|row| row.value.is_some()) { Align::Left } else { Align::Centre };
        for (number, Row { caption, value, .. }) in rows.into_iter().enumerate() {
            let (place, is_marked) = (area.cut_top(pitch), number == self.marked);
            let mut words = place.inset_by(5 * look.unit, 0);
            let lettering = Lettering::new(if is_marked { Ink::Gold } else { Ink::Steel }, scale).aligned(align);
            let paint = move |canvas: &mut Canvas, place: Rect| {
                if is_marked {
                    paint_mark(canvas, place.inset_by(2 * look.unit, look.unit / 2), look);
                }
                lettering.paint(canvas, caption, words);
            };
            let shown = value.clone().unwrap_or_else(|| if is_marked { "marked" } else { "" }.into());
            ui.add(place, input::item(Area::new(caption, paint).value(shown), number));
            let Some(value) = value else { continue };
            let mut setting = words.cut_right(words.width * 11 / 20);
            let arrows =
                [(setting.cut_left(9 * scale), "◄", Press::Left), (setting.cut_right(9 * scale), "►", Press::Right)];
            let style = look.print(if is_marked { Colour::WHITE } else { Colour::MIST }).scaled(scale).centred();
            ui.paint(setting, move |canvas, area| _ = canvas.text_in(&value, area, style));
            for (place, arrow, press) in arrows {
                let style = style.coloured(if is_marked { Colour::YELLOW } else { Colour::SLATE });
                let arrow = Area::new(format!("{caption} {press:?}"), move |canvas, area| {
                    _ = canvas.text_in(arrow, area, style)
                });
                ui.add(place, input::item_pressing(arrow, number, press));
            }
        }
    }
}

fn paint_mark(canvas: &mut Canvas, area: Rect, look: Look) {
    let wash = Wash { ramp: Ramp::FIRE, clarity: 0, glow: (125, 55), lean: 3 * look.unit };
    wash.paint(canvas, area);
    wash.paint_sides(canvas, area, look.unit, Colour::GOLD);
}
