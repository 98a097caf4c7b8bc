//! What the taskbar, its menus and the function keys do. Each is a function of the context.

use vscc_widgets::{Chord, Event, Key};

use crate::context::Context;
use crate::{editor, fight, files, help};

pub struct Command {
    pub caption: &'static str,
    /// The first is the one shown.
    pub keys: &'static [Chord],
    pub help: &'static str,
    pub run: fn(&mut Context),
}

/// The Task buttons of the 1997 design: Save, Import, Refresh, Compile and Exit.
pub const TASKS: &[Command] = &[files::SAVE, files::IMPORT, files::REFRESH, files::COMPILE, files::EXIT];

pub const FILE_MENU: &[Command] =
    &[files::NEW, files::OPEN, files::RECENT, files::SAVE_AS, files::SLOTS, files::OPTIONS];

pub const TOOLS_MENU: &[Command] = &[
    FIGHTER,
    KARMA,
    crate::palettes::COMMAND,
    crate::scenes::COMMAND,
    fight::BALANCE,
    fight::PLAY,
    crate::export::EXPORT,
    crate::convert::FLAGS,
];

pub const FIGHTER: Command = Command {
    caption: "Fighter settings",
    keys: &[],
    help: "The fighter's name, author, life, gravity, size and portrait.",
    run: editor::open_fighter_settings,
};

pub const KARMA: Command = Command {
    caption: "Karma",
    keys: &[],
    help: "The fighter's Karma: black is power, white is weakness. Click for each move's part.",
    run: editor::open_karma,
};

pub const UNDO: Command =
    Command { caption: "Undo", keys: &[Chord::ctrl(Key::Char('z'))], help: "Take back the last edit.", run: undo };

pub const REDO: Command =
    Command { caption: "Redo", keys: &[Chord::ctrl(Key::Char('y'))], help: "Make an undone edit again.", run: redo };

pub const HELP: Command = Command {
    caption: "Help",
    keys: &[Chord::plain(Key::F(1))],
    help: "The keys, and a walk through a first fighter.",
    run: help::open,
};

impl Command {
    pub fn key_names(&self) -> String {
        self.keys.iter().map(Chord::to_string).collect::<Vec<_>>().join(", ")
    }

    fn answers_to(&self, pressed: Chord) -> bool {
        self.keys.iter().any(|key| key.matches(pressed))
    }
}

pub fn all() -> impl Iterator<Item = &'static Command> {
    [TASKS, FILE_MENU, TOOLS_MENU, &[UNDO, REDO, HELP, fight::TEST, crate::paint::COMMAND]].into_iter().flatten()
}

pub fn for_key(pressed: Chord) -> Option<&'static Command> {
    all().find(|command| command.answers_to(pressed))
}

/// For a dialog whose changes are edits of the character.
pub fn undo_keys(event: Event, cx: &mut Context) {
    if let Event::KeyDown { chord, .. } = event {
        [UNDO, REDO].iter().filter(|command| command.answers_to(chord)).for_each(|command| (command.run)(cx));
    }
}

/// The commands that also work on screens that cover the editor, because they leave the user on that screen.
pub fn for_key_anywhere(pressed: Chord) -> Option<&'static Command> {
    let listed = [&files::SAVE, &files::REFRESH, &files::COMPILE, &files::EXIT, &HELP, &fight::TEST];
    listed.into_iter().find(|command| command.answers_to(pressed))
}

fn undo(cx: &mut Context) {
    let undone = cx.draft.undo();
    cx.say(undone.map_or("Nothing to undo.".into(), |label| format!("Undone: {label}")));
}

fn redo(cx: &mut Context) {
    let redone = cx.draft.redo();
    cx.say(redone.map_or("Nothing to redo.".into(), |label| format!("Redone: {label}")));
}
