//! A retained widget tree on an 8-bit framebuffer.
//!
//! A screen describes itself into a [`Ui`], which borrows the app's state and is thrown away after each event or
//! paint. The [`Tree`] outlives descriptions and keeps focus, capture, carets, scrolling and open popups by control
//! name. Controls report actions and never change a value themselves. A [`ScreenStack`] does all this for a
//! program made of [`Screen`]s and dialogs.
//!
//! ```text
//! let mut ui = Ui::new(&font, size);
//! ui.add(rect(4, 4, 60, 13), Button::new("Compile", Action::Compile).hint("F9").help("Write the .VSC"));
//! ui.add(rect(4, 20, 96, 12), NumberField::new("Ticks", ticks, 1..=999, Action::SetTicks).captioned(36));
//! let response = tree.event(&ui, &event);          // or: canvas.repaint(|canvas| tree.paint(&ui, canvas));
//! ```

mod canvas;
pub mod clipboard;
mod controls;
mod dialogs;
mod event;
mod font;
mod geometry;
mod key;
mod mode;
mod ports;
mod screen;
pub mod testing;
mod tree;

pub use canvas::{Align, Canvas, Colour, FIXED_COLOURS, Icon, SpriteStyle, TextStyle, Zoom, icons};
pub use controls::{
    Area, AreaState, Button, CheckEditBox, Checkbox, Column, ComboBox, Grid, Label, List, Menu, NumberField, Panel,
    ProgressBar, Row, SelectBox, Selection, Slider, Tabs, TextField, TextView,
};
pub use controls::{Heading, Table, TableAction, TableRow};
pub use dialogs::{BUTTON_HEIGHT, ListAction, Prompt, Question, button_row, close_row, confirm_row};
pub use event::{Event, Gamepad, Gesture, MouseButton, Pointer, PointerKind};
pub use font::{Face, Font, FontError, GLYPH_HEIGHT, LINE_HEIGHT};
pub use geometry::{Point, Rect, Size, point, rect};
pub use key::{Chord, Key, KeyCaps, Modifiers, NotAKey};
pub use mode::{Fit, Mode};
pub use ports::{PadEvent, Ports};
pub use screen::{Callback, Host, Screen, ScreenStack, Shell};
pub use tree::{Report, Response, Tree, Ui};
