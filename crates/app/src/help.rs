//! F1: a walk through a first fighter, and the keys.

use vscc_widgets::{Chord, Column, Host, Key, List, Row, Screen, Tabs, TextView, Ui, close_row};

use crate::context::{Command, Context};

pub const HELP: Command = Command {
    caption: "Help",
    keys: &[Chord::plain(Key::F(1))],
    help: "The keys, and a walk through a first fighter.",
    run: open,
};

/// Enough for the longer topic.
const TALLEST: i32 = 560;

const WALK_THROUGH: [(&str, &str); 8] = [
    (
        "1. Bring in your art",
        "File, New starts a fighter. Press F3 and pick a folder of sprites, a sheet, GIFs or an Aseprite file. vscc cuts the poses, makes moves from their names and draws the boxes.",
    ),
    (
        "2. Look it over",
        "PgUp and PgDn step through the moves, Left and Right through the frames, and Space plays. A move whose name is red is required and still needs a picture: press Enter to choose one.",
    ),
    (
        "3. Make a move",
        "Click New in the Move panel and name it. Press Enter and select its pictures; each becomes a frame. It starts on a free input. Click a motion into the joystick pad (its middle clears it), and a button beneath it, which replaces the lit one. Behind \"more\", Turn into makes it a fireball, a rekka, a super, a parry or another technique.",
    ),
    (
        "4. Make it hit",
        "Go to the frame that strikes and tick Attack. Drag the red box over the fist or foot. Cyan boxes are where you can be hit. Drag the impact arrow to push the victim, and an edge in the timeline to retime.",
    ),
    (
        "5. Mind the Karma",
        "Damage follows from how open the move leaves you. Raise it and the yin-yang shows a black number, for power; lower it and the number is white. Click the yin-yang for the sum.",
    ),
    ("6. Try it", "F8 performs the move on a dummy and hands you the controls. Esc comes back."),
    (
        "7. Add sounds and colours",
        "F3 imports sounds too; pick one under Sound in the Frame panel. Tools, Palette options recolours the fighter, and Edit repaints a picture.",
    ),
    (
        "8. Take it away",
        "F2 saves, and F9 compiles a .VSC. Tools has a match to play, stages, games to publish, and the export to Ikemen GO and M.U.G.E.N. Ctrl+Z undoes anything.",
    ),
];

/// Besides those of the commands.
const KEYS: [(&str, &str); 29] = [
    ("Left, Right", "Previous, next frame"),
    ("Home, End", "First, last frame"),
    ("PgUp, PgDn", "Previous, next move"),
    ("Space", "Play or stop"),
    ("Enter", "Choose a picture"),
    ("Insert, Delete", "New frame after, remove frame"),
    ("Ctrl+X, C, V", "Cut, copy, paste frames"),
    ("Ctrl+Shift+C", "Copy the move, for any fighter"),
    ("Ctrl+Left, Right", "Move the frame earlier, later"),
    ("Ctrl+Shift+arrows", "Select several frames"),
    ("Ctrl+A", "Select every frame"),
    ("A, T", "Pick the attack, target box"),
    ("L-Shift+arrows", "Move the box"),
    ("R-Shift+arrows", "Resize the box"),
    ("Backspace", "Delete the box"),
    ("Ctrl+drag", "Draw a box"),
    ("Shift+drag", "Move the picture"),
    ("O, B", "Onion skin, boxes"),
    ("L, P", "Align pictures, pin the onion skin"),
    ("+, -, 0", "Zoom in, out, to fit"),
    ("Alt+arrows", "Pan"),
    ("Ctrl+M, D, F", "New, duplicate, find a move"),
    ("R", "Rename the move"),
    ("Ctrl+K", "Keep the damage as it was"),
    ("1 to 4", "The panels, at 320x200"),
    ("Alt+F, Alt+T", "File menu, Tools menu"),
    ("Tab, Menu", "Next control, its popup menu"),
    ("F11, Alt+Enter", "Full screen, or back"),
    ("Esc", "Close, or let go"),
];

fn open(cx: &mut Context) {
    let keyed = cx.commands.all().filter(|command| !command.keys.is_empty());
    let of_commands = keyed.map(|command| (command.key_names(), command.caption));
    cx.open(Help {
        tab: 0,
        keys: of_commands.chain(KEYS.map(|(keys, meaning)| (keys.to_owned(), meaning))).collect(),
        row: 0,
    });
}

struct Help {
    tab: usize,
    keys: Vec<(String, &'static str)>,
    row: usize,
}

#[derive(Clone)]
enum Action {
    Tab(usize),
    Row(usize),
    Close,
}

impl Screen<Context> for Help {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog(
            concat!("VersuS Character Creator ", env!("CARGO_PKG_VERSION")),
            440,
            cx.taller(436).min(TALLEST),
        );
        ui.add(
            room.cut_top(13),
            Tabs::new("Topic", ["A first fighter", "Keys"], self.tab, Action::Tab)
                .autofocus()
                .help("Left and Right change the topic; Up and Down scroll."),
        );
        room.cut_top(3);
        close_row(ui, &mut room, Action::Close);
        if self.tab == 0 {
            let step = |view: TextView<'a>, (title, text)| view.heading(title).paragraph(text).paragraph("\n");
            ui.add(room, WALK_THROUGH.into_iter().fold(TextView::new("Walk-through", ""), step).steered());
        } else {
            let list = List::new("Key list", self.keys.len(), |row: usize| {
                Row::new(&*self.keys[row].0).cell(self.keys[row].1)
            });
            ui.add(
                room,
                list.columns([Column::left(cx.mode.pick(280, 186))]).selected(Some(self.row), Action::Row).steered(),
            );
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Tab(tab) => self.tab = tab,
            Action::Row(row) => self.row = row,
            Action::Close => cx.close(),
        }
    }
}
