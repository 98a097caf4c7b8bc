//! File, Earlier versions: the list of what Save has kept, and bringing one back.

use std::collections::HashSet;

use vscc_core::{Character, Refusal};
use vscc_project::directory::versions::{self, DAYS, LATEST, Restored, Version};
use vscc_widgets::{
    Button, Column, Host, LINE_HEIGHT, Label, List, ListAction, Row, Screen, TextView, Ui, confirm_row,
};

use crate::context::{Command, Context, Edited};
use crate::refresh;
use crate::saving::save_work_then;

const WHEN_WIDTH: i32 = 78;

pub const COMMAND: Command = Command {
    caption: "Earlier versions",
    keys: &[],
    help: "Bring back your work as it was at an earlier Save.",
    run: open::<Character>,
};

pub fn open<T: Edited>(cx: &mut Context) {
    // This follows a folder that has been renamed.
    refresh::look_outside::<T>(cx);
    match T::storage(cx).path().map_or(Ok(Vec::new()), versions::list) {
        Ok(versions) => cx.open(EarlierVersions {
            versions,
            current: 0,
            is_modified: T::edits(cx).is_modified(),
            restore: restore::<T>,
        }),
        Err(problem) => cx.alert(COMMAND.caption, format!("{problem}.")),
    }
}

struct EarlierVersions {
    /// The latest first.
    versions: Vec<Version>,
    current: usize,
    is_modified: bool,
    restore: fn(&mut Context, u32),
}

impl Screen<Context> for EarlierVersions {
    type Action = ListAction;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, ListAction>, cx: &'a Context) {
        let mut room = ui.dialog(COMMAND.caption, cx.wider(480), cx.taller(280));
        let confirm = Button::new("Restore", ListAction::Activate(self.current))
            .enabled(!self.versions.is_empty())
            .help("Make it as it was then. Ctrl+Z undoes it.");
        confirm_row(ui, &mut room, confirm, ListAction::Close);
        let note = match self.is_modified && !self.versions.is_empty() {
            true => "Restore first saves your changes, so they are kept too.".into(),
            false => format!("Kept: the last {LATEST} versions, and one a day for {DAYS} days."),
        };
        ui.add(room.cut_bottom(LINE_HEIGHT + 2), Label::new(note).named("Note"));
        let details = self.versions.get(self.current).map(|it| format!("Version {}: {}.", it.number, it.changes));
        ui.add(room.cut_bottom(3 * LINE_HEIGHT + 6), TextView::new("Changes", details.unwrap_or_default()));
        room.cut_bottom(3);
        let row = |index: usize| {
            let version = &self.versions[index];
            Row::new(format!("{}. {}", version.number, version.changes)).cell(version.when())
        };
        let list = List::new("Versions", self.versions.len(), row).columns([Column::right(WHEN_WIDTH)]);
        let list = list.selected(Some(self.current), ListAction::Select).on_activate(ListAction::Activate);
        ui.add(room, list.placeholder("None yet. Each Save keeps one.").autofocus());
    }

    fn act(&mut self, action: ListAction, cx: &mut Context) {
        match action {
            ListAction::Select(index) => self.current = index,
            ListAction::Close => cx.close(),
            ListAction::Activate(index) => {
                cx.close();
                self.versions.get(index).into_iter().for_each(|version| (self.restore)(cx, version.number));
            }
        }
    }
}

fn restore<T: Edited>(cx: &mut Context, number: u32) {
    // The text files may be damaged, and that is a reason to restore.
    let _ = refresh::refresh::<T>(cx);
    // It is read before the Save, which may drop the oldest version.
    match cx.with_folder::<T, _>(|directory| directory.version(number)) {
        Some(Ok(restored)) if T::edits(cx).is_modified() => {
            save_work_then::<T>(cx, move |cx| take(cx, number, restored))
        }
        Some(Ok(restored)) => take(cx, number, restored),
        Some(Err(refusal)) => cx.alert("Not restored", format!("{refusal}.")),
        None => {}
    }
}

fn take<T: Edited>(cx: &mut Context, number: u32, Restored { work, warnings }: Restored<T>) {
    // Save must remove the files that came later, even those that Refresh found.
    let files: HashSet<&str> = work.files().map(|(name, _)| name).collect();
    T::parts(cx).1.adopted.retain(|name| files.contains(name.as_str()));
    cx.change(&format!("Restore version {number}"), |current| *current = work);
    cx.say(format!("Version {number} is back. F2 saves it; Ctrl+Z undoes it."));
    if !warnings.is_empty() {
        cx.alert("Restored, with warnings", Refusal::Problems(warnings));
    }
}
