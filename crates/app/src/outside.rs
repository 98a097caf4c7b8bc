//! Handing a file of the character to another program. What that program saves is reloaded.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use vscc_widgets::Host;

use crate::context::{Context, Question};
use crate::saving::save_then;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editor {
    Text,
    Picture,
}

/// `file` is a name in the character's directory. If it is not there yet, this offers to save first.
pub fn edit(cx: &mut Context, file: String, editor: Editor) {
    edit_then(cx, file, editor, |_| {});
}

/// As `edit`, and does `then` once the program has started.
pub fn edit_then(cx: &mut Context, file: String, editor: Editor, then: impl FnOnce(&mut Context) + 'static) {
    let on_disk = cx.character().files().find(|(name, _)| *name == file).and_then(|(_, contents)| contents.path());
    if on_disk.is_some() && on_disk == cx.files.folder().map(|folder| folder.join(&file)) {
        return start(cx, &file, editor, then);
    }
    let question = Question::new("Edit outside", format!("Another program can open {file} once the fighter is saved."));
    cx.open(
        question.answer("Save", move |cx| save_then(cx, move |cx| start(cx, &file, editor, then))).cancel("Cancel"),
    );
}

fn start(cx: &mut Context, file: &str, editor: Editor, then: impl FnOnce(&mut Context)) {
    let Some(path) = cx.files.folder().map(|folder| folder.join(file)) else { return };
    let (program, option) = match editor {
        Editor::Text => (&cx.files.settings.text_editor, "Text editor"),
        Editor::Picture => (&cx.files.settings.picture_editor, "Picture editor"),
    };
    match run(program, &path) {
        Ok(()) => {
            cx.say(format!("Opening {file}. Save it there, and it is reloaded here."));
            then(cx);
        }
        Err(error) => {
            let program = if program.is_empty() { "The desktop's opener" } else { program };
            cx.alert(
                "Edit outside",
                format!("{program} cannot be started ({error}). Set {option} under File, Options."),
            );
        }
    }
}

/// No shell is involved, so the file's name is never taken for a command.
fn run(program: &str, file: &Path) -> io::Result<()> {
    // A path with spaces or backslashes in it needs no quotes.
    let words = if Path::new(program).is_file() { Some(vec![program.to_owned()]) } else { shlex::split(program) };
    let words = words.ok_or_else(|| io::Error::other("a quote is not closed"))?;
    let Some((program, arguments)) = words.split_first() else { return open::that_detached(file) };
    let mut command = Command::new(program);
    let mut child =
        command.args(arguments).arg(file).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
