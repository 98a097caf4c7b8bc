//! What a task button, a menu item or a function key does.

use vscc_widgets::{Chord, Event, Host, Key};

use super::Context;

pub struct Command {
    pub caption: &'static str,
    /// The first is the one shown.
    pub keys: &'static [Chord],
    pub help: &'static str,
    pub run: fn(&mut Context),
}

/// All the commands, by where they are offered. A screen finds them in the context, and so need not import the other
/// screens that they open.
pub struct Commands {
    /// The Task buttons of the 1997 design: Save, Import, Refresh, Compile and Exit.
    pub tasks: &'static [Command],
    pub file_menu: &'static [Command],
    pub tools_menu: &'static [Command],
    pub others: &'static [Command],
    /// Those of the above that also work on screens that cover the editor, because they leave the user on that screen.
    pub anywhere: &'static [Command],
    /// Goes to the editor of fighters, of stages or of games.
    pub show: fn(vscc_project::Kind, &mut Context),
}

pub const UNDO: Command =
    Command { caption: "Undo", keys: &[Chord::ctrl(Key::Char('z'))], help: "Take back the last edit.", run: undo };

pub const REDO: Command =
    Command { caption: "Redo", keys: &[Chord::ctrl(Key::Char('y'))], help: "Make an undone edit again.", run: redo };

impl Command {
    pub fn key_names(&self) -> String {
        self.keys.iter().map(Chord::to_string).collect::<Vec<_>>().join(", ")
    }

    pub fn answers_to(&self, pressed: Chord) -> bool {
        self.keys.iter().any(|key| key.matches(pressed))
    }
}

impl Commands {
    pub fn all(&self) -> impl Iterator<Item = &'static Command> {
        [self.tasks, self.file_menu, self.tools_menu, self.others].into_iter().flatten()
    }

    pub fn for_key(&self, pressed: Chord) -> Option<&'static Command> {
        self.all().find(|command| command.answers_to(pressed))
    }

    pub fn for_key_anywhere(&self, pressed: Chord) -> Option<&'static Command> {
        self.anywhere.iter().find(|command| command.answers_to(pressed))
    }
}

/// For a dialog whose changes are edits of the character.
pub fn undo_keys(event: Event, cx: &mut Context) {
    if let Event::KeyDown { chord, .. } = event {
        [UNDO, REDO].iter().filter(|command| command.answers_to(chord)).for_each(|command| (command.run)(cx));
    }
}

fn undo(cx: &mut Context) {
    let undone = cx.draft.undo();
    say_undone(cx, undone);
}

fn redo(cx: &mut Context) {
    let redone = cx.draft.redo();
    say_redone(cx, redone);
}

pub fn say_undone(cx: &mut Context, label: Option<String>) {
    cx.say(label.map_or("Nothing to undo.".into(), |label| format!("Undone: {label}")));
}

pub fn say_redone(cx: &mut Context, label: Option<String>) {
    cx.say(label.map_or("Nothing to redo.".into(), |label| format!("Redone: {label}")));
}
