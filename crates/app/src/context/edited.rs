//! One fighter, one stage and one game are open at a time. This lets Save, Refresh and the rest work on any of them.

use std::path::Path;
use std::rc::Rc;

use vscc_core::history::Gesture;
use vscc_core::{Character, Refusal, names};
use vscc_game::Stage;
use vscc_project::directory::name_for;
use vscc_project::game::load_plan;
use vscc_project::{Folder, GamePlan, Kind, Stored};
use vscc_widgets::Host;

use super::{Context, NEW_GAME};
use crate::draft::{Draft, Edits, Spot};
use crate::files::{Storage, settings};

pub(crate) trait Edited: Stored {
    type Spot: Clone + 'static;

    fn edits(cx: &Context) -> &Edits<Self, Self::Spot>;
    fn storage(cx: &Context) -> &Storage<Self>;
    fn parts(cx: &mut Context) -> (&mut Edits<Self, Self::Spot>, &mut Storage<Self>);

    /// Opens it in place of the one that was, with nothing to undo.
    fn begin(self, cx: &mut Context) {
        *Self::parts(cx).0 = Edits::new(self);
    }

    /// Makes it the open one, as an undo step.
    fn commit(self, cx: &mut Context, label: &str, gesture: Option<Gesture>);

    /// Goes to where the open one differs from `old`.
    fn show_change(_old: &Self, _cx: &mut Context) {}

    /// The open one is about to be closed, and has been saved if it is to be.
    fn close(_cx: &mut Context) {}

    fn save_as(cx: &mut Context, path: &Path) -> Result<Folder<Self>, Refusal> {
        Folder::create(path, Self::edits(cx).current())
    }

    /// As a question names it.
    fn title(&self) -> String {
        if Self::KIND == Kind::Fighter { self.name().into() } else { format!("the {} {}", Self::KIND, self.name()) }
    }
}

impl Edited for Character {
    type Spot = Spot;

    fn edits(cx: &Context) -> &Edits<Self, Spot> {
        &cx.draft.edits
    }

    fn storage(cx: &Context) -> &Storage<Self> {
        &cx.files.fighter
    }

    fn parts(cx: &mut Context) -> (&mut Edits<Self, Spot>, &mut Storage<Self>) {
        (&mut cx.draft.edits, &mut cx.files.fighter)
    }

    fn begin(self, cx: &mut Context) {
        cx.draft = Draft::new(self);
    }

    fn commit(self, cx: &mut Context, label: &str, gesture: Option<Gesture>) {
        cx.draft.commit(label, gesture, self, cx.draft.spot());
    }

    /// The first move that differs, at its first frame that does.
    fn show_change(old: &Self, cx: &mut Context) {
        let Some((id, new)) = cx.character().moves.iter().find(|&(id, new)| old.moves.get(id) != Some(new)) else {
            return;
        };
        let frame =
            old.moves.get(id).and_then(|was| was.frames.iter().zip(&new.frames).position(|(was, is)| was != is));
        cx.draft.go_to(id, frame.unwrap_or(0));
    }
}

impl Edited for Stage {
    type Spot = ();

    fn edits(cx: &Context) -> &Edits<Self> {
        &cx.stage
    }

    fn storage(cx: &Context) -> &Storage<Self> {
        &cx.files.stage
    }

    fn parts(cx: &mut Context) -> (&mut Edits<Self>, &mut Storage<Self>) {
        (&mut cx.stage, &mut cx.files.stage)
    }

    fn commit(self, cx: &mut Context, label: &str, gesture: Option<Gesture>) {
        cx.stage.commit(label, gesture, self, [(); 2]);
    }

    /// One that has only its picture's name, such as "background", is named after its first folder.
    fn save_as(cx: &mut Context, path: &Path) -> Result<Folder<Self>, Refusal> {
        let stage = cx.stage.current();
        let mut pictures = stage.layers.iter().flat_map(|layer| &layer.pictures);
        if cx.files.stage.path().is_none() && pictures.any(|picture| names::split(&picture.file).0 == stage.name) {
            cx.change("Name", |stage: &mut Self| stage.name = name_for(path));
        }
        Folder::create(path, cx.stage.current())
    }
}

impl Edited for GamePlan {
    type Spot = ();

    fn edits(cx: &Context) -> &Edits<Self> {
        &cx.game
    }

    fn storage(cx: &Context) -> &Storage<Self> {
        &cx.files.game
    }

    fn parts(cx: &mut Context) -> (&mut Edits<Self>, &mut Storage<Self>) {
        (&mut cx.game, &mut cx.files.game)
    }

    fn commit(self, cx: &mut Context, label: &str, gesture: Option<Gesture>) {
        // A gesture marks the user's own edit. What another program took out of the text is left alone.
        if gesture.is_some() {
            cx.members_seen.extend(self.members().chain(cx.game.current().members()).cloned());
        }
        cx.game.commit(label, gesture, self, [(); 2]);
    }

    /// Only now can no Undo want the copies that were removed, or that were added and never saved.
    fn close(cx: &mut Context) {
        let seen = std::mem::take(&mut cx.members_seen);
        let Some(folder) = cx.files.game.path().filter(|_| !seen.is_empty()) else { return };
        let open = [cx.files.fighter.path(), cx.files.stage.path()];
        let idle = seen.iter().filter(|member| !open.contains(&member.path(folder).as_deref()));
        let _ = load_plan(folder).map(|saved| saved.discard_unlisted(folder, idle));
    }

    /// One that has no title yet is named after its folder.
    fn save_as(cx: &mut Context, path: &Path) -> Result<Folder<Self>, Refusal> {
        if cx.game.current().title == NEW_GAME {
            cx.change("Title", |plan: &mut Self| plan.title = name_for(path));
        }
        cx.game.current().save_as(cx.files.game.path().unwrap_or(path), path)
    }
}

impl Context {
    /// Whose editor is on show.
    pub fn editing(&self) -> Kind {
        self.editing.upgrade().map_or(Kind::Fighter, |kind| *kind)
    }

    /// For the screen that edits a stage or a game, to hold while it is open.
    pub(crate) fn claim_editing(&mut self, kind: Kind) -> Rc<Kind> {
        let claim = Rc::new(kind);
        self.editing = Rc::downgrade(&claim);
        claim
    }

    /// Goes to the editor of that kind. The other work stays open, saved or not.
    pub fn show(&mut self, kind: Kind) {
        (self.commands.show)(kind, self);
    }

    /// The name of the open work of that kind, marked if it is unsaved, and its folder.
    pub fn open_work(&self, kind: Kind) -> (String, Option<&Path>) {
        fn of<T: Edited>(cx: &Context) -> (String, Option<&Path>) {
            let mark = if T::edits(cx).is_modified() { "*" } else { "" };
            (format!("{}{mark}", T::edits(cx).current().name()), T::storage(cx).path())
        }
        match kind {
            Kind::Fighter => of::<Character>(self),
            Kind::Stage => of::<Stage>(self),
            Kind::Game => of::<GamePlan>(self),
        }
    }

    /// Changes the open stage or game, as one undo step with the rest of the gesture.
    pub(crate) fn change<T: Edited>(&mut self, label: &str, edit: impl FnOnce(&mut T)) {
        let mut work = T::edits(self).current().clone();
        edit(&mut work);
        work.commit(self, label, Some(self.gesture()));
        self.repaint();
    }

    /// Works on the folder, if there is one. If that turns out to have moved, the journal and the list of recent work
    /// follow it.
    pub(crate) fn with_folder<T: Edited, R>(&mut self, work: impl FnOnce(&mut Folder<T>) -> R) -> Option<R> {
        let storage = T::parts(self).1;
        let folder = storage.folder.as_mut()?;
        let old = folder.path().to_owned();
        let outcome = work(folder);
        let new = folder.path().to_owned();
        if new != old {
            let _ = storage.journal.as_ref().map(|journal| journal.lock.set_origin(folder));
            settings::change(&mut self.files, |settings| {
                settings.recent.retain(|recent| *recent != old);
                settings.remember(&new);
            });
        }
        Some(outcome)
    }
}
