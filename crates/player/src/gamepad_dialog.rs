//! Choosing the buttons of a gamepad or an arcade stick, by pressing them.

use std::ops::Range;

use vscc_widgets::{Button, Event, Gamepad, Key, Label, Screen, Ui, button_row};

use crate::PlayerHost;
use crate::pad_bindings::pad_controls;

const ROW: i32 = 17;
const NAME_WIDTH: i32 = 36;
const COLUMNS: usize = 2;
const POLL_MS: u32 = 16;

#[derive(Default)]
pub struct GamepadDialog {
    /// The gamepad that was pressed last, with its number.
    shown: Option<(usize, Gamepad)>,
    /// The controls that the next presses go to.
    waiting: Range<usize>,
    /// What the last control was given. The next waits until it is let go, so that a diagonal sets only one.
    given: Option<String>,
}

#[derive(Clone)]
pub enum Action {
    Choose(Range<usize>),
    Defaults,
    Close,
}

impl GamepadDialog {
    fn awaited(&self) -> Option<&'static str> {
        pad_controls().nth(self.waiting.clone().next()?).map(|(name, _)| name)
    }

    fn read_gamepads(&mut self, cx: &mut impl PlayerHost) {
        let plugged = cx.gamepads().into_iter().enumerate().filter_map(|(number, gamepad)| Some((number, gamepad?)));
        let last = self.shown.as_ref().map(|(number, _)| *number);
        let shown = plugged.min_by_key(|(number, gamepad)| (gamepad.pressed.is_empty(), Some(*number) != last));
        if shown != self.shown {
            self.shown = shown;
            cx.repaint();
        }
        let Some((_, gamepad)) = &self.shown else { return self.waiting = 0..0 };
        self.given.take_if(|given| !gamepad.held.contains(given));
        if let (Some(control), Some(input), None) = (self.awaited(), gamepad.pressed.first(), &self.given) {
            cx.change_pad_bindings(|bindings| bindings.assign(&gamepad.kind, control, input));
            self.given = Some(input.clone());
            self.waiting.next();
        }
    }
}

impl<C: PlayerHost> Screen<C> for GamepadDialog {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a C) {
        let (count, gamepad) = (pad_controls().count(), self.shown.as_ref().map(|(_, gamepad)| gamepad));
        let rows = count.div_ceil(COLUMNS);
        let mut room = ui.dialog("Gamepad", 312, 48 + ROW * (rows as i32 + 2));
        let idle = self.waiting.is_empty();
        let all = Button::new("Set all", Action::Choose(0..count)).help("Press each direction and button in turn.");
        let defaults = Button::new("Defaults", Action::Defaults).help("Forget your choices for this kind of gamepad.");
        let [all, defaults] = [all, defaults].map(|button| button.enabled(idle && gamepad.is_some()));
        button_row(
            ui,
            &mut room,
            [all, defaults, Button::new("Close", Action::Close).default().cancel().enabled(idle)],
        );

        let title = self.shown.as_ref().map(|(number, gamepad)| format!("Gamepad {}: {}", number + 1, gamepad.kind));
        let title = title.unwrap_or_else(|| "No gamepad is plugged in.".into());
        ui.add(room.cut_top(ROW), Label::new(title).elided().named("Kind"));
        let prompt = match self.awaited() {
            Some(control) => format!("Press {control} on the gamepad. Esc stops."),
            None => "Click Set all, or one control.".into(),
        };
        ui.add(room.cut_top(ROW), Label::new(prompt).bold().elided().named("Prompt"));

        let mut columns: [_; COLUMNS] = std::array::from_fn(|column| room.column(column, COLUMNS).inset_by(2, 0));
        for (place, (name, usual)) in pad_controls().enumerate() {
            let inputs = gamepad.map_or(usual.to_vec(), |gamepad| cx.pad_bindings().inputs(&gamepad.kind, name));
            let is_lit = match self.awaited() {
                Some(awaited) => awaited == name,
                None => gamepad.is_some_and(|gamepad| cx.pad_bindings().holds(gamepad, name)),
            };
            let mut row = columns[place / rows].cut_top(ROW);
            ui.label(row.cut_left(NAME_WIDTH), name);
            let button = Button::new(inputs.first().copied().unwrap_or("None"), Action::Choose(place..place + 1))
                .named(format!("Gamepad {name}"))
                .help(format!("{}. Click, then press another.", inputs.join(" or ")));
            ui.add(row, button.toggled(is_lit).enabled(gamepad.is_some()));
        }
    }

    fn act(&mut self, action: Action, cx: &mut C) {
        match (action, &self.shown) {
            (Action::Choose(controls), _) => self.waiting = controls,
            (Action::Defaults, Some((_, gamepad))) => cx.change_pad_bindings(|bindings| bindings.reset(&gamepad.kind)),
            (Action::Defaults, None) => {}
            (Action::Close, _) => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        match event {
            Event::Time(_) => self.read_gamepads(cx),
            Event::KeyDown { chord, .. } if chord.is(Key::Escape) => self.waiting = 0..0,
            _ => {}
        }
    }

    fn wake_in(&self, _: &C) -> Option<u32> {
        Some(POLL_MS)
    }
}
