//! What a conversion did not carry over exactly, by kind, with file and line.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Place {
    /// Only the file's name, as the report travels with the character and must not show the user's paths.
    pub file: Arc<str>,
    /// From 1. A binary file has none.
    pub line: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// The most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    File,
    Damaged,
    Missing,
    Input,
    Expression,
    Condition,
    Approximated,
    Unsupported,
    Unreadable,
    Background,
    CommonSound,
    Effect,
    Setting,
    Duplicate,
    Unused,
}

impl Kind {
    pub const fn title(self) -> &'static str {
        match self {
            Self::File => "Files not read",
            Self::Damaged => "Damaged sprites and sounds",
            Self::Missing => "Missing sprites, sounds, actions and states",
            Self::Input => "Inputs changed or left out",
            Self::Expression => "Values worked out from expressions",
            Self::Condition => "Conditions that were assumed",
            Self::Approximated => "Carried over roughly",
            Self::Unsupported => "Controllers with no counterpart",
            Self::Unreadable => "Lines not understood",
            Self::Background => "Code for the CPU or for every tick",
            Self::CommonSound => "Sounds that belong to the engine",
            Self::Effect => "Visual effects left out",
            Self::Setting => "Settings with no counterpart",
            Self::Duplicate => "Second definitions, which the engine ignores",
            Self::Unused => "Code that no move reaches",
        }
    }

    /// Whether it may change how a move plays, and so is flagged on that move.
    pub fn is_flagged(self) -> bool {
        (Self::Missing..=Self::Unreadable).contains(&self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Finding {
    pub kind: Kind,
    pub place: Place,
    pub what: String,
}

impl Finding {
    /// As it is flagged on a move.
    pub fn flag(&self) -> String {
        let mut letters = self.what.chars();
        let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
        format!("{capital}{} ({})", letters.as_str(), self.place)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// What was made and what was kept, a sentence each.
    pub summary: Vec<String>,
    /// The name of the character's document that holds the full report.
    pub file: Option<String>,
    /// Whether moves ask for commands that the game's own `common.cmd` may define.
    pub lacks_commands: bool,
    findings: BTreeSet<Finding>,
    /// It takes no findings, so none need be worded.
    pub(crate) is_muted: bool,
}

impl Report {
    pub(crate) fn muted() -> Self {
        Self { is_muted: true, ..Self::default() }
    }

    pub(crate) fn add(&mut self, kind: Kind, place: &Place, what: impl AsRef<str>) {
        if self.is_muted {
            return;
        }
        // The text quotes the character's files and is printed on terminals, so control characters are removed.
        let what = what.as_ref().replace(char::is_control, " ");
        self.findings.insert(Finding { kind, place: place.clone(), what });
    }

    pub(crate) fn forget(&mut self, kind: Kind) {
        self.findings.retain(|finding| finding.kind != kind);
    }

    pub(crate) fn include(&mut self, other: &Self) {
        self.findings.extend(other.findings.iter().cloned());
    }

    pub(crate) fn reword(&mut self, words: impl Fn(&Finding) -> String) {
        for finding in std::mem::take(&mut self.findings) {
            self.add(finding.kind, &finding.place, words(&finding));
        }
    }

    /// By kind, then by file and line.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter()
    }

    pub fn counts(&self) -> Vec<(Kind, usize)> {
        let kinds: Vec<Kind> = self.findings().map(|finding| finding.kind).collect();
        kinds.chunk_by(PartialEq::eq).map(|same| (same[0], same.len())).collect()
    }

    /// The summary, the files that were not read, and the counts.
    pub fn brief(&self) -> Vec<String> {
        let mut lines = self.summary.clone();
        lines.extend(self.file.iter().map(|file| format!("The whole report is in {file}.")));
        lines.extend(self.findings().filter(|finding| finding.kind == Kind::File).map(Finding::flag));
        if !self.findings.is_empty() {
            lines.extend([String::new(), "Not carried over exactly:".to_owned()]);
            lines.extend(self.counts().iter().map(|(kind, count)| format!("{count:6}  {}", kind.title())));
        }
        lines
    }

    /// Every finding under its kind's title.
    pub fn details(&self) -> Vec<String> {
        let mut findings = self.findings();
        let mut lines = Vec::new();
        for (kind, count) in self.counts() {
            lines.extend([String::new(), format!("{} ({count})", kind.title())]);
            lines.extend(findings.by_ref().take(count).map(|finding| format!("  {}: {}", finding.place, finding.what)));
        }
        lines
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.brief().iter().chain(&self.details()).try_for_each(|line| writeln!(f, "{line}"))
    }
}
