//! Changing the keys that people fight with.

use vscc_widgets::{Button, Event, Key, Label, Screen, Ui, button_row};

use crate::controls::CONTROLS;
use crate::gamepad_dialog::GamepadDialog;
use crate::{KeyBindings, PlayerHost, Seat};

const ROW: i32 = 12;
const NAME_WIDTH: i32 = 40;

#[derive(Default)]
pub struct KeysDialog {
    /// The control that the next key goes to.
    waiting: Option<(Seat, usize)>,
}

#[derive(Clone, Copy)]
pub enum Action {
    Choose(Seat, usize),
    Gamepad,
    Defaults,
    Close,
}

const fn title(seat: Seat) -> &'static str {
    match seat {
        Seat::Alone => "Alone",
        Seat::Left => "Left player",
        Seat::Right => "Right player",
    }
}

impl<C: PlayerHost> Screen<C> for KeysDialog {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a C) {
        let mut room = ui.dialog("Keys", 272, 55 + ROW * CONTROLS.len() as i32);
        // While a key is awaited nothing else is live, so that Enter and the arrows can be chosen too.
        let idle = self.waiting.is_none();
        let gamepad =
            Button::new("Gamepad", Action::Gamepad).help("Choose the buttons of a gamepad or an arcade stick.");
        let defaults = Button::new("Defaults", Action::Defaults).help("Put every key back as it was at first.");
        let close = Button::new("Close", Action::Close).default().cancel();
        button_row(ui, &mut room, [gamepad.enabled(idle), defaults.enabled(idle), close.enabled(idle)]);
        let mut names = room.cut_left(NAME_WIDTH);
        names.cut_top(ROW - 1);
        for control in CONTROLS {
            ui.label(names.cut_top(ROW), control.name);
        }
        for seat in Seat::ALL {
            let mut column = room.column(seat as usize, Seat::ALL.len()).inset_by(2, 0);
            ui.add(column.cut_top(ROW - 1), Label::new(title(seat)).centred());
            for (control, key) in cx.key_bindings().keys(seat).into_iter().enumerate() {
                let waits = self.waiting == Some((seat, control));
                let caption = if waits { "Press a key".into() } else { cx.key_caps().at(key).to_string() };
                let help = match seat {
                    Seat::Alone => "Click, then press a key. These are for Test, and for one person in a match.",
                    _ => "Click, then press a key. These are for two people at one keyboard.",
                };
                let button = Button::new(caption, Action::Choose(seat, control)).toggled(waits).help(help);
                let button = button.named(format!("{} {}", title(seat), CONTROLS[control].name));
                ui.add(column.cut_top(ROW), if idle { button } else { button.mouse_only() });
            }
        }
    }

    fn act(&mut self, action: Action, cx: &mut C) {
        match action {
            Action::Choose(seat, control) => self.waiting = Some((seat, control)),
            Action::Gamepad => cx.open(GamepadDialog::default()),
            Action::Defaults => cx.change_key_bindings(|bindings| *bindings = KeyBindings::default()),
            Action::Close => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        let Event::KeyDown { chord, position, repeat: false } = event else { return };
        let Some((seat, control)) = self.waiting.take() else { return };
        match chord.key {
            Key::Escape => {}
            key if KeyBindings::is_reserved(key) => cx.say(format!("{key} has a job already. Choose another key.")),
            _ => cx.change_key_bindings(|bindings| bindings.assign(seat, control, position)),
        }
        cx.repaint();
    }
}
