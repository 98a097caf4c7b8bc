//! Why work on a character's files was refused.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::sources::DifferentSource;
use crate::{MoveId, PictureId, Role, SoundId};

/// Where the editor goes to show a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// The file as a whole.
    File,
    /// Of the file, counted from 1.
    Line(usize),
    /// In a scene. Both count from 1.
    Column {
        line: usize,
        column: usize,
    },
    Picture(PictureId),
    Sound(SoundId),
    /// The frame is counted from 0.
    Frame(MoveId, usize),
    Move(MoveId),
    /// No move has this role.
    Role(Role),
    Portrait,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Problem {
    /// A name in the character's directory, or else a path.
    pub file: String,
    pub cause: String,
    pub remedy: String,
    pub site: Site,
}

impl Problem {
    pub fn new(file: impl Display, cause: impl Display, remedy: impl Display) -> Self {
        Self { file: file.to_string(), cause: cause.to_string(), remedy: remedy.to_string(), site: Site::File }
    }

    /// From an error that reads "cause; remedy", as all of ours do.
    pub fn of(file: impl Display, error: impl Display) -> Self {
        let message = error.to_string();
        let (cause, remedy) = message.rsplit_once("; ").unwrap_or((&message, "correct it and try again"));
        Self::new(file, cause, remedy)
    }

    pub fn at(self, site: Site) -> Self {
        Self { site, ..self }
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        let (cause, remedy) = match error.kind() {
            ErrorKind::NotFound => ("there is no such file or folder".into(), "check the spelling of its path"),
            ErrorKind::NotADirectory => ("this is not a folder".into(), "give a folder in its place"),
            _ => (format!("it cannot be read ({error})"), "check that it is there and that you may read it"),
        };
        Self::new(path.display(), cause, remedy)
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        let (cause, remedy) = match error.kind() {
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                ("it is read-only, or you have no permission".into(), "make it writable, or choose another folder")
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                ("the disk is full".into(), "free some space and try again, or choose another disk")
            }
            ErrorKind::NotFound => ("its folder does not exist".into(), "make the folder, or choose another"),
            _ => (error.to_string(), "try again, or choose another place"),
        };
        Self::new(path.display(), format_args!("it cannot be written: {cause}"), remedy)
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        match self.site {
            Site::Line(line) => write!(f, ", line {line}")?,
            Site::Column { line, column } => write!(f, ", line {line}, column {column}")?,
            _ => {}
        }
        write!(f, ": {}; {}", self.cause, self.remedy)
    }
}

/// It prints as one problem a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    Problems(Vec<Problem>),
    /// Save would replace these files, which someone else has changed. Ask, and save with `Overwrite::Yes`.
    ChangedOutside(Vec<String>),
    /// Ask, and import again with the answer as `IfDifferent`.
    Different(DifferentSource),
    Cancelled,
}

impl Refusal {
    pub fn problems(&self) -> Vec<Problem> {
        let changed =
            |file| Problem::new(file, "another program has changed it meanwhile", "open it again, or overwrite it");
        match self {
            Self::Problems(problems) => problems.clone(),
            Self::ChangedOutside(files) => files.iter().map(changed).collect(),
            Self::Different(source) => vec![Problem::new(&source.name, source, "replace that, or keep both")],
            Self::Cancelled => Vec::new(),
        }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Problems(vec![problem])
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cancelled => f.write_str("cancelled; nothing was changed"),
            _ => f.write_str(&self.problems().iter().map(Problem::to_string).collect::<Vec<_>>().join("\n")),
        }
    }
}
