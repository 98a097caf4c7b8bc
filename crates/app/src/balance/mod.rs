//! The balance dialog: the CPU plays the character against others, off the window's thread, and Tune evens it out.

mod chart;
mod table;

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use vscc_arena::balance::{Record, Report, Trial, measure};
use vscc_arena::tune::{self, Tuned};
use vscc_core::{Character, Progress};
use vscc_player::{Chosen, PlayerHost, Roster, SAMPLE};
use vscc_widgets::{
    Area, BUTTON_HEIGHT, Button, Colour, Event, Host, Key, LINE_HEIGHT, Label, NumberField, PointerKind, ProgressBar,
    Rect, Screen, Tabs, TextView, Ui, button_row,
};

use crate::context::{Command, Context};
use crate::progress::with_progress;

pub const BALANCE: Command = Command {
    caption: "Balance",
    keys: &[],
    help: "Have the CPU play a thousand matches, see who wins and with which moves, and even it out.",
    run: open,
};

const MOST_MATCHES: u32 = 100_000;
const FIELD_HEIGHT: i32 = 12;

fn open(cx: &mut Context) {
    let mut roster = Roster::new([], cx);
    tune::styles(&SAMPLE).iter().chain([cx.character()]).for_each(|opponent| roster.add(opponent));
    let mut dialog = Balance {
        roster,
        opponent: SAMPLE.clone(),
        ticked: [0].into(),
        tab: Tab::Moves,
        shows_changes: false,
        trial: Trial::default(),
        progress: Arc::default(),
        report: None,
        first_row: 0,
        last_top: Cell::new(0),
    };
    dialog.run(cx);
    cx.open(dialog);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Moves,
    Matchups,
    Changes,
}

const TABS: [(Tab, &str, &str); 3] = [
    (Tab::Moves, "Moves", "What each move does against one opponent."),
    (Tab::Matchups, "Match-ups", "Who beats whom, among several fighters."),
    (Tab::Changes, "Changes", "What Tune has changed, and why."),
];

struct Balance {
    /// The possible opponents.
    roster: Roster,
    opponent: Character,
    /// The places in the roster of those in the match-up table.
    ticked: BTreeSet<usize>,
    /// Moves or Match-ups, which decides who plays. The changes are shown over either.
    tab: Tab,
    shows_changes: bool,
    trial: Trial,
    /// Of the latest run.
    progress: Arc<Progress>,
    /// None while it runs. The character's moves are in the order shown.
    report: Option<Report>,
    first_row: usize,
    /// The furthest that the moves can scroll, as last laid out.
    last_top: Cell<usize>,
}

#[derive(Clone)]
enum Action {
    /// None asks for one from disk.
    Opponent(Chosen),
    Tick(usize, bool),
    Tab(Tab),
    Tune,
    Tuned(Box<Tuned>),
    Matches(u32),
    Again,
    Done(Arc<Progress>, Report),
    Scroll(isize),
    Edit(String),
    Close,
}

impl Drop for Balance {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Balance {
    fn opponents(&self) -> Vec<Character> {
        match self.tab {
            Tab::Matchups => self.ticked.iter().map(|&place| self.roster.fighters()[place].1.clone()).collect(),
            _ => vec![self.opponent.clone()],
        }
    }

    fn tune(&mut self, cx: &mut Context) {
        // It would only slow Tune down.
        std::mem::take(&mut self.progress).cancel();
        let (own, opponents, trial) = ([cx.character().clone()], self.opponents(), self.trial);
        with_progress(
            cx,
            "Tuning",
            move |progress| tune::tune(&own, &opponents, trial, progress),
            |tuned, cx| {
                let tuned = tuned.ok().and_then(|mut tuned| tuned.pop());
                cx.send::<Self>(tuned.map_or(Action::Again, |tuned| Action::Tuned(Box::new(tuned))));
            },
        );
    }

    fn describe_table<'a>(&'a self, ui: &mut Ui<'a, Action>, room: Rect, report: &'a Report, cx: &'a Context) {
        let own = table::Entry { title: &cx.character().name, number: 0, place: Some(0) };
        let others = self.roster.fighters().iter().enumerate().map(|(number, (title, _))| {
            let place = self.ticked.iter().position(|&ticked| ticked == number).map(|place| place + 1);
            table::Entry { title, number, place }
        });
        table::describe(ui, room, std::iter::once(own).chain(others).collect(), report, Action::Tick);
    }

    fn run(&mut self, cx: &mut Context) {
        std::mem::take(&mut self.progress).cancel();
        (self.report, self.first_row) = (None, 0);
        let (trial, progress) = (self.trial, self.progress.clone());
        let fighters: Vec<Character> = std::iter::once(cx.character().clone()).chain(self.opponents()).collect();
        cx.in_background(
            move || (measure(&fighters, trial, &progress), progress),
            |(report, progress), cx| cx.send::<Self>(Action::Done(progress, report)),
        );
    }

    fn describe_report<'a>(&'a self, ui: &mut Ui<'a, Action>, mut room: Rect, report: &'a Report, cx: &'a Context) {
        let Some(own) = report.fighters.first() else { return };
        let names = [&*own.name, if self.opponent.name == own.name { "Opponent" } else { &self.opponent.name }];
        let rates =
            Area::new("Win rates", move |canvas, area| chart::paint_win_rates(canvas, area, &report.fighters, names))
                .value(format!("{:.1}%", 100.0 * own.win_rate()))
                .help("Matches won. The true rate is within the white whisker 19 times in 20.");
        ui.add(room.cut_top(cx.mode.pick(40, 26)), rates);
        let colour = if own.endless.is_empty() { Colour::TEXT } else { Colour::RED };
        let verdict = Label::new(verdict(report, own)).colour(colour).elided().wrapped().named("Verdict");
        ui.add(room.cut_top(2 * LINE_HEIGHT + 3).inset_by(1, 1).offset(0, 1), verdict);
        self.last_top.set(own.moves.len().saturating_sub(chart::rows_in(room)));
        let first = self.first_row;
        let moves = Area::new("Moves", move |canvas, area| chart::paint_moves(canvas, area, own, first))
            .on_pointer(move |pointer| match pointer.kind {
                PointerKind::Wheel(notches) => Some(Action::Scroll(-2 * notches as isize)),
                _ if pointer.is_double_click() => {
                    Some(Action::Edit(own.moves.get(first + chart::row_at(pointer.area, pointer.at.y)?)?.name.clone()))
                }
                _ => None,
            })
            .value(own.moves.iter().map(|found| &*found.name).collect::<Vec<_>>().join("\n"))
            .help("What each move did. Double-click one to edit it. The wheel and the arrows scroll.");
        ui.add(room, moves);
    }
}

fn verdict(report: &Report, own: &Record) -> String {
    let (low, high) = own.interval();
    let even = f64::from(report.matches - report.draws) / f64::from(2 * report.matches.max(1));
    let standing = if report.draws == report.matches {
        "Nobody won."
    } else if low > even {
        "Stronger than this opponent."
    } else if high < even {
        "Weaker than this opponent."
    } else {
        "An even match, as far as these can tell."
    };
    let loops: Vec<String> = own.endless.iter().map(|moves| moves.join(", ")).collect();
    match loops.is_empty() {
        true => format!("{standing} Draws: {}.\nNo endless combo was found.", report.draws),
        false => format!("{standing} Draws: {}.\nEndless combo: {}.", report.draws, loops.join("; ")),
    }
}

impl Screen<Context> for Balance {
    type Action = Action;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = ui.dialog("Balance", cx.wider(cx.mode.pick(460, 320)), cx.taller(cx.mode.pick(320, 188)));
        let again = Button::new("Again", Action::Again).help("Play as many other matches.");
        let help = match self.tab {
            Tab::Matchups => "Even the fighter out against all that are ticked. One Undo takes it back.",
            _ => "Even the fighter out against this opponent. One Undo takes it back.",
        };
        let (tune, last_row) = (Button::new("Tune", Action::Tune).help(help), { room }.cut_bottom(BUTTON_HEIGHT));
        button_row(ui, &mut room, [tune, again, Button::new("Close", Action::Close).cancel()]);
        let shown = if self.shows_changes { Tab::Changes } else { self.tab };
        let tabs = Tabs::new("Show", TABS.map(|(_, title, _)| title), shown as usize, |at| Action::Tab(TABS[at].0));
        ui.add({ last_row }.cut_left(cx.mode.pick(190, 152)), tabs.helps(TABS.map(|(.., help)| help)));
        let mut row = room.cut_top(FIELD_HEIGHT);
        room.cut_top(3);
        let matches = NumberField::new("Matches", self.trial.matches, 1..=MOST_MATCHES, Action::Matches).step(1000);
        ui.add(row.cut_right(116), matches.captioned(48).help("Four times as many halve the uncertainty."));
        row.cut_right(6);
        let opponent = self.roster.chooser("Against".into(), &self.opponent, Action::Opponent);
        ui.add(row, opponent.captioned(46).help("The opponent. The CPU plays both, and they change sides each match."));
        match &self.report {
            _ if self.shows_changes => {
                let first = cx.draft.tuning_report.first().map_or("Nothing has been tuned yet.", |first| first);
                let changes = cx.draft.tuning_report.iter().skip(1).map(String::as_str);
                ui.add(room, changes.fold(TextView::new("What changed", "").heading(first), TextView::paragraph));
            }
            Some(report) if self.tab == Tab::Matchups => self.describe_table(ui, room, report, cx),
            Some(report) => self.describe_report(ui, room, report, cx),
            None => {
                let (played, all) = (self.progress.steps().0, self.trial.matches as usize);
                let bar = ProgressBar::new("Progress", played, all).text(format!("{played} of {all}"));
                ui.add(room.centred(room.width - 40, 14), bar);
            }
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Opponent(Chosen::Stored(recent)) => {
                cx.open_fighter(recent, |opened, cx| cx.send::<Self>(Action::Opponent(Chosen::Fighter(opened.into()))))
            }
            Action::Opponent(Chosen::Fighter(opponent)) => {
                let opponent = *opponent;
                self.roster.add(&opponent);
                self.ticked.extend(self.roster.position(&opponent));
                (self.opponent, self.shows_changes) = (opponent, false);
                self.run(cx);
            }
            Action::Tick(place, true) => {
                self.ticked.insert(place);
                self.run(cx);
            }
            Action::Tick(place, false) if self.ticked.len() > 1 => {
                self.ticked.remove(&place);
                self.run(cx);
            }
            Action::Tick(..) => cx.say("The table needs an opponent. Tick another one first."),
            Action::Tab(tab) => {
                self.shows_changes = tab == Tab::Changes;
                if !self.shows_changes && std::mem::replace(&mut self.tab, tab) != tab {
                    self.run(cx);
                }
            }
            Action::Tune => self.tune(cx),
            Action::Tuned(tuned) => {
                let Tuned { character: Character { moves, life, .. }, lines } = *tuned;
                cx.edit("Tune", |edited| (edited.moves, edited.life) = (moves, life));
                (cx.draft.tuning_report, self.shows_changes) = (lines, true);
                self.run(cx);
            }
            Action::Matches(matches) => {
                self.trial.matches = matches;
                self.run(cx);
            }
            Action::Again => {
                (self.trial.seed, self.shows_changes) = (self.trial.seed + 1, false);
                self.run(cx);
            }
            Action::Done(run, mut report) if Arc::ptr_eq(&run, &self.progress) => {
                for record in &mut report.fighters {
                    record.moves.sort_by_key(|found| (found.verdict.is_none(), Reverse(found.tally.damage)));
                }
                self.report = Some(report);
            }
            Action::Done(..) => {}
            Action::Scroll(rows) => {
                self.first_row = self.first_row.saturating_add_signed(rows).min(self.last_top.get())
            }
            Action::Edit(name) => {
                if let Some(id) = cx.character().moves.named(&name).map(|(id, _)| id) {
                    cx.draft.go_to(id, 0);
                    cx.close();
                }
            }
            Action::Close => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        let Event::KeyDown { chord, .. } = event else { return };
        let steps = [(Key::Up, -1), (Key::Down, 1), (Key::PageUp, -6), (Key::PageDown, 6)];
        if let Some((_, rows)) = steps.into_iter().find(|(key, _)| chord.is(*key)) {
            self.act(Action::Scroll(rows), cx);
        }
    }
}
