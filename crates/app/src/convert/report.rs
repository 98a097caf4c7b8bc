//! What a conversion made, and what it did not carry over.

use std::path::PathBuf;

use vscc_mugen::{Finding, Report};
use vscc_widgets::{Button, Colour, Column, Host, List, Row, Screen, TextStyle, TextView, Ui, button_row};

use crate::context::Context;

pub fn open(cx: &mut Context, report: &Report, def: PathBuf) {
    let has_flags = cx.character().moves.iter().any(|(_, found)| !found.flags.is_empty());
    let findings = |kind| report.findings().filter(|finding| finding.kind == kind).map(Finding::flag).collect();
    let kinds = report.counts().into_iter().map(|(kind, count)| (kind.title(), count, findings(kind))).collect();
    let kept =
        report.file.iter().map(|file| format!("Saving puts the whole report in the fighter's folder, as {file}."));
    let summary = report.summary.iter().cloned().chain(kept).collect::<Vec<_>>().join("\n");
    cx.open(ReportDialog { summary, kinds, kind: 0, has_flags, lacking: report.lacks_commands.then_some(def) });
}

struct ReportDialog {
    summary: String,
    /// Each kind of finding: its title, its count and the findings themselves.
    kinds: Vec<(&'static str, usize, Vec<String>)>,
    kind: usize,
    has_flags: bool,
    /// The .def, if it lacks commands that its game may define.
    lacking: Option<PathBuf>,
}

#[derive(Clone)]
enum Action {
    Select(usize),
    Flags,
    Locate,
    Close,
}

impl Screen<Context> for ReportDialog {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog("Converted", cx.wider(560), cx.taller(400));
        let flags = Button::new("Flags", Action::Flags).help("List what needs a look, move by move.");
        let locate =
            Button::new("Locate common.cmd", Action::Locate).help("Convert again with the game's own commands.");
        let buttons = [Button::new("OK", Action::Close).default().cancel(), flags.enabled(self.has_flags)];
        button_row(
            ui,
            &mut room,
            buttons.into_iter().chain(self.lacking.is_some().then_some(locate)).collect::<Vec<_>>(),
        );
        ui.add(room.cut_top(cx.mode.pick(66, 46)), TextView::new("Summary", &*self.summary));
        room.cut_top(3);
        let row = |row: usize| Row::new(self.kinds[row].0).cell(self.kinds[row].1.to_string()).colour(Colour::YELLOW);
        let kinds = List::new("Kinds", self.kinds.len(), row);
        let kinds = kinds.columns([Column::right(40)]).placeholder("Everything was carried over exactly.");
        let kinds = kinds.selected((self.kind < self.kinds.len()).then_some(self.kind), Action::Select).autofocus();
        ui.add(room.cut_top(room.height * 9 / 20), kinds.help("What was not carried over exactly. Pick a kind."));
        room.cut_top(3);
        let findings = self.kinds.get(self.kind).map_or(&[][..], |(.., findings)| findings);
        // A long finding wraps, so they take turns in two colours.
        let shaded = findings.iter().zip([Colour::WHITE, Colour::MIST].map(TextStyle::narrow).into_iter().cycle());
        let view = shaded.fold(TextView::new("Findings", ""), |view, (text, style)| view.styled(&**text, style));
        ui.add(room, view.help("Each with its move, file and line."));
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Select(kind) => self.kind = kind,
            Action::Close => cx.close(),
            Action::Locate => {
                cx.close();
                self.lacking.take().into_iter().for_each(|def| super::locate_common_commands(cx, def));
            }
            Action::Flags => {
                cx.close();
                super::flags::open(cx);
            }
        }
    }
}
