//! The controls, one kind a file.

mod area;
mod button;
mod check_edit_box;
mod checkbox;
mod choice;
mod chooser;
mod drop_down;
mod grid;
mod label;
mod list;
mod menu;
mod number_field;
mod panel;
mod progress_bar;
mod scroller;
mod slider;
mod spinner;
mod table;
mod tabs;
mod text_edit;
mod text_field;
mod text_view;
pub(crate) mod widget;

pub use area::{Area, AreaState};
pub use button::Button;
pub use check_edit_box::CheckEditBox;
pub use checkbox::Checkbox;
pub use choice::{ComboBox, SelectBox};
pub use chooser::Selection;
pub use grid::Grid;
pub use label::Label;
pub use list::{Column, List, Row};
pub use menu::Menu;
pub use number_field::NumberField;
pub use panel::Panel;
pub(crate) use panel::Shade;
pub use progress_bar::ProgressBar;
pub use slider::Slider;
pub use table::{Heading, Table, TableAction, TableRow};
pub use tabs::Tabs;
pub(crate) use text_edit::TextEdit;
pub use text_field::TextField;
pub use text_view::TextView;

/// What most controls use.
mod kit {
    pub(crate) use crate::controls::widget::common_options;
    pub use crate::controls::widget::{Anchor, Common, Context, Focusability, Input, NamedArea, Popup, Text, Widget};
    pub use crate::{
        Canvas, Chord, Colour, Face, Icon, Key, LINE_HEIGHT, Point, Pointer, PointerKind, Rect, TextStyle, icons,
        point, rect,
    };

    /// Between the edge of a well and its text.
    pub const PADDING: i32 = 3;

    pub type Handler<'a, T, A> = Box<dyn Fn(T) -> A + 'a>;

    pub fn on_or_off(on: bool) -> String {
        if on { "on" } else { "off" }.to_owned()
    }

    /// The colour of text on a face.
    pub fn ink(enabled: bool) -> Colour {
        if enabled { Colour::TEXT } else { Colour::DISABLED }
    }

    /// Paints the well of a field, and returns the style of its text.
    pub fn field_well(canvas: &mut Canvas, area: Rect, enabled: bool, focused: bool) -> TextStyle {
        canvas.well(area, if enabled { Colour::WELL } else { Colour::FACE });
        if focused {
            canvas.frame(area, Colour::LIGHT_CYAN);
        }
        TextStyle::narrow(if enabled { Colour::VALUE } else { Colour::DISABLED }).elided()
    }

    /// Paints a small button that bears an icon.
    pub fn icon_button(canvas: &mut Canvas, area: Rect, icon: Icon, enabled: bool, pressed: bool) {
        canvas.button_face(area, Colour::FACE, pressed);
        let shift = i32::from(pressed);
        canvas.icon_centred(icon, area.offset(shift, shift), if enabled { Colour::TEXT } else { Colour::MID_GREY });
    }

    /// Follows a press on a button or checkbox, and returns whether this input completes a click.
    pub fn clicked(input: Input, context: &mut Context) -> bool {
        match input {
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Down) => context.memory.held = Some(0),
            Input::Pointer(pointer) if pointer.is_left(PointerKind::Up) => {
                return context.memory.held.is_some() && context.area.contains(pointer.at);
            }
            Input::Key(chord) => return chord.is(Key::Space),
            Input::Shortcut(_) => return true,
            _ => {}
        }
        false
    }

    /// `index` moved by `steps`, and kept among `count` items.
    pub fn stepped(index: usize, steps: isize, count: usize) -> usize {
        index.saturating_add_signed(steps).min(count.saturating_sub(1))
    }
}
