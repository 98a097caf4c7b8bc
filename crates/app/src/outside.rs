//! Handing a file of the open work to another program. What that program saves is reloaded.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use vscc_core::Character;
use vscc_widgets::Host;

use crate::context::{Context, Edited, Question};
use crate::files::name_of;
use crate::saving::save_work_then;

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
    edit_file_of::<Character>(cx, file, editor, then);
}

/// As `edit_then`, for a file of the fighter, the stage or the game.
pub fn edit_file_of<T: Edited>(
    cx: &mut Context,
    file: String,
    editor: Editor,
    then: impl FnOnce(&mut Context) + 'static,
) {
    let on_disk = T::edits(cx).current().files().find(|(name, _)| *name == file).and_then(|(_, it)| it.path());
    let is_saved = on_disk.is_some() && on_disk == T::storage(cx).path().map(|folder| folder.join(&file));
    let text = format!("Another program can open {file} once the {} is saved.", T::KIND);
    let open = move |cx: &mut Context| {
        if let Some(path) = T::storage(cx).path().map(|folder| folder.join(file)) {
            start(cx, &path, editor, then);
        }
    };
    if is_saved {
        return open(cx);
    }
    cx.open(Question::new("Edit outside", text).answer("Save", |cx| save_work_then::<T>(cx, open)).cancel("Cancel"));
}

/// Opens any file, and does `then` once the program has started.
pub fn start(cx: &mut Context, path: &Path, editor: Editor, then: impl FnOnce(&mut Context)) {
    let file = name_of(path);
    let (program, option) = match editor {
        Editor::Text => (&cx.files.settings.text_editor, "Text editor"),
        Editor::Picture => (&cx.files.settings.picture_editor, "Picture editor"),
    };
    match run(program, path) {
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
    let words = words(program, cfg!(windows), |it| Path::new(it).is_file() || is_mac_app(it));
    let words = words.ok_or_else(|| io::Error::other("a quote is not closed"))?;
    let Some((program, arguments)) = words.split_first() else { return open::that_detached(file) };
    let mut command = command(program, arguments, file);
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// A program and its arguments. The path of a program needs no quotes, even if it has spaces in it.
fn words(line: &str, on_windows: bool, is_program: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let line = line.trim();
    let ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    let (program, rest) = ends.rev().map(|end| line.split_at(end)).find(|it| is_program(it.0)).unwrap_or(("", line));
    let rest = if on_windows { split_for_windows(rest) } else { shlex::split(rest) }?;
    Some((!program.is_empty()).then(|| program.to_owned()).into_iter().chain(rest).collect())
}

/// Backslashes and apostrophes are ordinary characters there.
fn split_for_windows(line: &str) -> Option<Vec<String>> {
    let mut is_quoted = false;
    let words = line.split(|symbol: char| {
        is_quoted ^= symbol == '"';
        symbol.is_whitespace() && !is_quoted
    });
    let words = words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect();
    (!is_quoted).then_some(words)
}

/// Such a program is a folder, which only macOS's `open` can start.
fn is_mac_app(program: &str) -> bool {
    Path::new(program).extension().is_some_and(|extension| extension == "app") && Path::new(program).is_dir()
}

fn command(program: &str, arguments: &[String], file: &Path) -> Command {
    let mut command = Command::new(if is_mac_app(program) { "open" } else { program });
    match is_mac_app(program) {
        true => command.args(["-a", program]).arg(file).arg("--args").args(arguments),
        false => command.args(arguments).arg(file),
    };
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_line_keeps_its_backslashes_and_needs_no_quotes() {
        const EDITOR: &str = r"C:\O'Neil's Tools\ed.exe";
        let words = |line: &str| words(line, true, |path| path == EDITOR);
        for line in [format!(r#"{EDITOR} -n "D:\a b""#), format!(r#" "{EDITOR}"  -n D:\"a b" "#)] {
            assert_eq!(words(&line).unwrap(), [EDITOR, "-n", r"D:\a b"]);
        }
        assert_eq!(words(r"C:\Tools\ed.exe -n").unwrap(), [r"C:\Tools\ed.exe", "-n"]);
        assert_eq!((words(""), words("\"open")), (Some(Vec::new()), None));
    }

    #[test]
    fn a_mac_app_is_started_through_open() {
        let scratch = tempfile::tempdir().unwrap();
        let app = scratch.path().join("Pixel Paint.app").display().to_string();
        std::fs::create_dir(&app).unwrap();
        let words = words(&format!("{app} -n"), false, is_mac_app).unwrap();
        let command = command(&words[0], &words[1..], Path::new("a.png"));
        assert_eq!(command.get_program(), "open");
        assert_eq!(Vec::from_iter(command.get_args()), ["-a", &app, "a.png", "--args", "-n"]);
    }
}
