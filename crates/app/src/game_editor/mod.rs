//! The game editor: the roster, the stages, the title and the rules.

mod cast;
mod files;
mod panels;

use std::rc::Rc;

use vscc_game::Rules;
use vscc_project::game::Member;
use vscc_project::{GamePlan, Kind};
use vscc_widgets::{Event, Host, Key, Mode, Rect, Screen, Ui};

use self::cast::Cast;
pub use self::files::take_drop;
use crate::context::{Command, Context};
use crate::roster::Holding;
use crate::workspace::music::{self, Jukebox};
use crate::workspace::{in_words, panels as layout, taskbar};

pub const COMMAND: Command = Command {
    caption: "Game",
    keys: &[],
    help: "Put fighters and stages together as a game, to play and to publish.",
    run: |cx| cx.show(Kind::Game),
};

pub struct GameEditor {
    _claim: Rc<Kind>,
    cast: Cast,
    /// The current one of each list.
    current: [usize; 2],
    /// The list that Delete works on.
    active: Shelf,
    page: usize,
    jukebox: Jukebox,
}

/// One of the game's two lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Fighters,
    Stages,
}

#[derive(Clone)]
pub enum Action {
    Run(&'static Command),
    /// The fighters and stages, from their folders.
    ReadAgain,
    Page(usize),
    Select(Shelf, usize),
    Open(Shelf, usize),
    /// So many places later.
    Shift(Shelf, isize),
    Remove(Shelf),
    Hold(Shelf, Holding),
    AddOpen(Shelf),
    AddBuiltIn(&'static str),
    Title(String),
    Author(String),
    ChoosePicture,
    NoPicture,
    Rules(Rules),
    Music(music::Action),
    Explain,
}

impl Shelf {
    fn kind(self) -> Kind {
        if self == Self::Fighters { Kind::Fighter } else { Kind::Stage }
    }

    fn of(self, plan: &GamePlan) -> &[Member] {
        if self == Self::Fighters { &plan.fighters } else { &plan.stages }
    }

    fn of_mut(self, plan: &mut GamePlan) -> &mut Vec<Member> {
        if self == Self::Fighters { &mut plan.fighters } else { &mut plan.stages }
    }
}

impl GameEditor {
    pub fn open(cx: &mut Context) {
        let (cast, current, page, jukebox) = Default::default();
        let editor =
            Self { _claim: cx.claim_editing(Kind::Game), cast, current, active: Shelf::Fighters, page, jukebox };
        cx.open(editor);
    }

    fn member<'a>(&self, shelf: Shelf, cx: &'a Context) -> Option<&'a Member> {
        shelf.of(cx.game.current()).get(self.current[shelf as usize])
    }

    fn shift(&mut self, shelf: Shelf, places: isize, cx: &mut Context) {
        let (from, count) = (self.current[shelf as usize], shelf.of(cx.game.current()).len());
        if let Some(to) = from.checked_add_signed(places).filter(|&to| to.max(from) < count) {
            cx.change("Change the order", |plan| shelf.of_mut(plan).swap(from, to));
            self.current[shelf as usize] = to;
        }
    }
}

impl Screen<Context> for GameEditor {
    type Action = Action;
    const COVERS: bool = true;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        let mut room = Rect::default();
        ui.map(Action::Run, |ui| room = taskbar::describe::<GamePlan>(ui, cx, &files::OFFERED, Kind::Fighter));
        layout::warning(ui, &mut room, &self.cast.problems, Action::Explain);
        match cx.mode {
            Mode::Large => panels::side_by_side(self, ui, cx, room),
            Mode::Small => panels::as_tabs(self, ui, cx, room),
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        self.catch_up(cx);
        match action {
            Action::Run(command) => {
                self.jukebox.stop(cx);
                (command.run)(cx);
            }
            Action::ReadAgain => self.cast = Cast::default(),
            Action::Page(page) => {
                self.page = page;
                self.active = if page == Shelf::Stages as usize { Shelf::Stages } else { Shelf::Fighters };
            }
            Action::Select(shelf, index) => {
                (self.active, self.page, self.current[shelf as usize]) = (shelf, shelf as usize, index)
            }
            Action::Open(shelf, index) => files::open_member(shelf, index, cx),
            Action::Shift(shelf, places) => self.shift(shelf, places, cx),
            Action::Remove(shelf) if self.member(shelf, cx).is_some() => {
                let (label, index) = (format!("Remove a {}", shelf.kind()), self.current[shelf as usize]);
                cx.change(&label, |plan| drop(shelf.of_mut(plan).remove(index)));
            }
            Action::Remove(_) => {}
            Action::Hold(shelf, holding) => {
                let source = self.member(shelf, cx).and_then(Member::source).map(Into::into);
                source.into_iter().for_each(|source| files::hold(shelf, source, holding, cx));
            }
            Action::AddOpen(shelf) => files::add_open(shelf, cx),
            Action::AddBuiltIn(keyword) => {
                cx.change("Add a stage", |plan: &mut GamePlan| plan.stages.push(Member::BuiltIn(keyword)));
                self.act(Action::Select(Shelf::Stages, cx.game.current().stages.len() - 1), cx);
            }
            Action::Title(title) => cx.change("Title", |plan: &mut GamePlan| plan.title = title),
            Action::Author(author) => cx.change("Author", |plan: &mut GamePlan| plan.author = author),
            Action::ChoosePicture => files::choose_picture(cx),
            Action::NoPicture => cx.change("Title picture", |plan: &mut GamePlan| plan.picture = None),
            Action::Rules(rules) => cx.change("Rules", |plan: &mut GamePlan| plan.rules = rules),
            Action::Music(action) => self.jukebox.act::<GamePlan>(action, cx),
            Action::Explain => cx.alert("Problems", in_words(&self.cast.problems)),
        }
        self.jukebox.follow::<GamePlan>(cx);
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        let Event::KeyDown { chord, .. } = event else { return self.jukebox.follow::<GamePlan>(cx) };
        let is_listed = cx.mode == Mode::Large || self.page == self.active as usize;
        let action = match chord.key {
            Key::Delete if is_listed => Some(Action::Remove(self.active)),
            Key::Escape => Some(Action::Run(taskbar::back_to(Kind::Fighter))),
            _ => files::OFFERED.for_key::<GamePlan>(chord).map(Action::Run),
        };
        action.into_iter().for_each(|action| self.act(action, cx));
    }

    fn idle_help(&self, _: &Context) -> Option<String> {
        Some("F3 adds fighters and stages, and so does dropping them here. F8 plays. F1 for help.".into())
    }

    fn catch_up(&mut self, cx: &Context) {
        self.cast.catch_up(cx);
        for shelf in [Shelf::Fighters, Shelf::Stages] {
            let current = &mut self.current[shelf as usize];
            *current = (*current).min(shelf.of(cx.game.current()).len().saturating_sub(1));
        }
    }
}
