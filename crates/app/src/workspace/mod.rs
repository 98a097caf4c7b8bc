//! What the editors of stages and of games share: their commands, taskbar, panels and choice of music.

pub mod music;
pub mod panels;
pub mod taskbar;

use std::marker::PhantomData;

use vscc_core::Problem;
use vscc_project::layers::Namer;
use vscc_widgets::{Chord, Host, Key};

use crate::context::{Command, Context, Edited, REDO, UNDO, say_redone, say_undone};
use crate::{opening, options, refresh, saving, versions};

/// The fighter's commands, as they work on a stage or a game.
pub struct Common<T>(PhantomData<T>);

impl<T: Edited> Common<T> {
    pub const SAVE: Command =
        Command { help: "Write it to its folder.", run: |cx| saving::save_work_then::<T>(cx, |_| {}), ..saving::SAVE };
    pub const SAVE_AS: Command =
        Command { help: "Write it to a new folder, and go on there.", run: saving::ask_where::<T>, ..saving::SAVE_AS };
    pub const VERSIONS: Command = Command { run: versions::open::<T>, ..versions::COMMAND };
    pub const UNDO: Command = Command { run: Self::undo, ..UNDO };
    pub const REDO: Command = Command { run: Self::redo, ..REDO };
    pub const REFRESH: Command = Command {
        caption: "Refresh",
        keys: &[Chord::plain(Key::F(5))],
        help: "Read again whatever other programs have changed.",
        run: Self::refresh,
    };

    fn undo(cx: &mut Context) {
        let undone = T::parts(cx).0.undo();
        say_undone(cx, undone.map(|(label, _)| label));
    }

    fn redo(cx: &mut Context) {
        let redone = T::parts(cx).0.redo();
        say_redone(cx, redone.map(|(label, _)| label));
    }

    fn refresh(cx: &mut Context) {
        match refresh::refresh::<T>(cx) {
            Ok(()) => cx.say(format!("Refreshed: {}.", T::storage(cx).report.summary())),
            Err(refusal) => cx.alert("Not refreshed", format!("{refusal}.")),
        }
    }
}

/// The commands of one editor.
pub struct Offered {
    /// On the taskbar, after Save.
    pub tasks: &'static [Command],
    pub new: Command,
    pub help: Command,
}

impl Offered {
    fn file_menu<T: Edited>(&'static self) -> [&'static Command; 6] {
        [&self.new, &opening::OPEN, &opening::RECENT, &Common::<T>::SAVE_AS, &Common::<T>::VERSIONS, &options::OPTIONS]
    }

    pub fn for_key<T: Edited>(&'static self, pressed: Chord) -> Option<&'static Command> {
        let others = [&Common::<T>::SAVE, &Common::<T>::UNDO, &Common::<T>::REDO, &saving::EXIT, &self.help];
        self.tasks.iter().chain(self.file_menu::<T>()).chain(others).find(|command| command.answers_to(pressed))
    }
}

/// Names for new files of the open stage or game.
pub fn namer<T: Edited>(cx: &Context) -> Namer {
    Namer::new(T::storage(cx).folder.as_ref(), T::edits(cx).current())
}

/// A paragraph for each.
pub fn in_words(problems: &[Problem]) -> String {
    Vec::from_iter(problems.iter().map(|problem| format!("{problem}."))).join("\n\n")
}
