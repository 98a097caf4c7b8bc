//! The game editor's commands: adding to the game, opening what is in it, playing and publishing.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use vscc_core::wording::counted;
use vscc_core::{Progress, Refusal};
use vscc_game::Game;
use vscc_player::Title;
use vscc_project::game::Member;
use vscc_project::{GamePlan, Kind, Stored, disk, layers};
use vscc_widgets::{Chord, Host, Key};

use super::cast::Reader;
use super::{Action, GameEditor, Shelf};
use crate::browser::{Accept, Browser};
use crate::context::{Command, Context, Question};
use crate::files::name_of;
use crate::progress::with_progress;
use crate::roster::{self, Holding, Newcomer};
use crate::workspace::{Common, Offered, in_words, music, namer};
use crate::{help, opening, publish, saving};

pub const ADD: Command = Command {
    caption: "Add",
    keys: &[Chord::plain(Key::F(3))],
    help: "Add fighters, stages, folders of sprites, pictures or M.U.G.E.N characters.",
    run: browse,
};

const REFRESH: Command = Command {
    run: |cx| {
        (Common::<GamePlan>::REFRESH.run)(cx);
        cx.send::<GameEditor>(Action::ReadAgain);
    },
    ..Common::<GamePlan>::REFRESH
};

const PLAY: Command = Command {
    caption: "Play",
    keys: &[Chord::plain(Key::F(8))],
    help: "Play the game from its title screen.",
    run: |cx| {
        with_game(cx, "Not played", |cx, game| {
            let title = Title::new(Arc::new(game), cx);
            cx.open(title);
        });
    },
};

const PUBLISH: Command = Command {
    caption: "Publish",
    keys: &[Chord::plain(Key::F(9))],
    help: "Make a web page or a program that a friend can play.",
    run: |cx| with_game(cx, "Not published", publish::open),
};

pub static OFFERED: Offered = Offered {
    tasks: &[ADD, REFRESH, PLAY, PUBLISH],
    new: Command { help: "Start another game.", run: opening::new_game, ..opening::NEW },
    help: Command { help: "How to make a game.", run: |cx| cx.alert("Making a game", HELP), ..help::HELP },
};

const HELP: &str = "1. Press F3 and choose your fighters' folders, or drop them here. A folder of sprites becomes a \
    fighter. The game gets a copy of each. \
    Untick Own copy to have it follow a fighter's folder instead, and so take in your later edits.\n\n\
    2. Add stages, or pictures to make them of, in the same way. With none, the temple and the rooftops are played on.\n\n\
    3. Give it a title, and a picture and music if you like.\n\n\
    4. F8 plays it, F2 saves it, and F9 publishes it for a friend.\n\n\
    A double click opens a fighter or a stage in its own editor. Ctrl+Z undoes anything. Esc goes back to the \
    fighter, and the game stays open.";

fn with_game(cx: &mut Context, failure: &'static str, then: fn(&mut Context, Game)) {
    if cx.game.current().fighters.is_empty() {
        return cx.alert(failure, "The game has no fighters yet. F3 adds some.");
    }
    cx.send::<GameEditor>(Action::ReadAgain);
    let reader = Reader::of(cx);
    let work = move |progress: &Progress| reader.game().and_then(|game| progress.go_on().map(|()| game));
    with_progress(cx, "Loading", work, move |game, cx| match game {
        Ok(game) => then(cx, game),
        Err(Refusal::Cancelled) => {}
        Err(refusal) => cx.alert(failure, in_words(&refusal.problems())),
    });
}

fn accepted() -> Accept {
    Accept::kinds([vscc_media::Kind::Picture]).and(["vsc", "def", "zip", "ase", "aseprite"])
}

fn browse(cx: &mut Context) {
    let copies = Rc::new(Cell::new(true));
    let is_ticked = copies.clone();
    let take =
        move |paths, cx: &mut Context| add(paths, if is_ticked.get() { Holding::Copy } else { Holding::Follow }, cx);
    let browser = Browser::several("Add fighters and stages", accepted(), take).seeking_work().confirm("Add");
    cx.open(browser.switch("Own copy", "Copy each into the game's folder. Otherwise the game follows theirs.", copies));
}

/// A game opens, and a sound is its music.
pub fn take_drop(cx: &mut Context, paths: Vec<PathBuf>) {
    match &paths[..] {
        [path] if matches!(Kind::of_path(path), Some((Kind::Game, _))) => opening::open(path.clone(), cx),
        [path] if layers::kind_of(path) == Some(vscc_media::Kind::Sound) => music::take::<GamePlan>(path, cx),
        _ => add(paths, Holding::Copy, cx),
    }
}

fn add(paths: Vec<PathBuf>, holding: Holding, cx: &mut Context) {
    if paths.iter().all(|path| layers::kind_of(path) == Some(vscc_media::Kind::Picture)) {
        return ask_about_pictures(paths, cx);
    }
    let matches = cx.files.settings.tuning_matches();
    bring_in(cx, holding, move |game, progress| roster::read(&paths, game, matches, progress));
}

fn ask_about_pictures(paths: Vec<PathBuf>, cx: &mut Context) {
    let what = if let [only] = &paths[..] { name_of(only) } else { counted(paths.len(), "picture") };
    let (scenery, sprites, matches) = (paths.clone(), paths.clone(), cx.files.settings.tuning_matches());
    let stage = move |_: &Path, _: &Progress| Ok(vec![Newcomer::of_scenery(&scenery)?]);
    let fighter = move |_: &Path, progress: &Progress| Ok(vec![Newcomer::of_sprites(&sprites, matches, progress)?]);
    let mut question = Question::new("Add to the game", format!("What should {what} become?"))
        .answer("A stage", |cx| bring_in(cx, Holding::Copy, stage))
        .answer("A fighter", |cx| bring_in(cx, Holding::Copy, fighter));
    if let Ok([only]) = <[PathBuf; 1]>::try_from(paths) {
        question = question.answer("The title", move |cx| take_picture(&only, cx));
    }
    cx.open(question.cancel("Cancel"));
}

/// Copies what the game follows, or follows what it has a copy of.
pub fn hold(shelf: Shelf, source: PathBuf, holding: Holding, cx: &mut Context) {
    match is_there(shelf, &source) {
        true => add(vec![source], holding, cx),
        false => cx.alert(
            "Own copy",
            format!("Nothing was changed, as {} is not a {}'s folder.", source.display(), shelf.kind()),
        ),
    }
}

/// A copy of the fighter or the stage that is open in its own editor, as it is there.
pub fn add_open(shelf: Shelf, cx: &mut Context) {
    let source = cx.open_work(shelf.kind()).1.map(Path::to_owned);
    let (fighter, stage) = (cx.character().clone(), cx.stage.current().clone());
    bring_in(cx, Holding::Copy, move |game, _| match shelf {
        Shelf::Fighters => Ok(vec![Newcomer::fighter(fighter, source.as_deref(), game)]),
        Shelf::Stages => Ok(vec![Newcomer::stage(stage, source.as_deref(), game)]),
    });
}

/// Copies go into the game's folder, so a new game is saved first.
fn bring_in(
    cx: &mut Context,
    holding: Holding,
    read: impl FnOnce(&Path, &Progress) -> Result<Vec<Newcomer>, Refusal> + Send + 'static,
) {
    let go_on = move |cx: &mut Context| {
        let Some(game) = cx.files.game.path().map(Path::to_owned) else { return };
        let mut plan = cx.game.current().clone();
        let work = move |progress: &Progress| {
            roster::add(&mut plan, &game, read(&game, progress)?, holding).map(|news| (news, plan))
        };
        with_progress(cx, "Adding", work, |outcome, cx| match outcome {
            Ok((news, plan)) => {
                for shelf in [Shelf::Stages, Shelf::Fighters] {
                    let new = shelf.of(&plan).iter().position(|member| !shelf.of(cx.game.current()).contains(member));
                    new.into_iter().for_each(|index| cx.send::<GameEditor>(Action::Select(shelf, index)));
                }
                cx.change("Add to the game", |current| *current = plan);
                cx.say(news.join(". ") + ".");
            }
            Err(Refusal::Cancelled) => cx.say("Nothing was added."),
            Err(refusal) => cx.alert("Nothing was added", in_words(&refusal.problems())),
        });
    };
    if cx.files.game.folder.is_some() {
        return go_on(cx);
    }
    let question =
        Question::new("Save the game", "A game is a folder, which holds its fighters. Choose a name for it first.");
    cx.open(question.answer("Save", |cx| saving::save_work_then::<GamePlan>(cx, go_on)).cancel("Cancel"));
}

/// In its own editor. One that is missing is looked for, and a built-in stage opens as a copy.
pub fn open_member(shelf: Shelf, index: usize, cx: &mut Context) {
    let Some(member) = shelf.of(cx.game.current()).get(index).cloned() else { return };
    let game = cx.files.game.path().unwrap_or(Path::new("")).to_owned();
    match member.path(&game) {
        None => {
            let Ok(stage) = member.stage(&game) else { return };
            opening::start_new(cx, stage.detached(), |cx| cx.say("This is a copy. To use it, add it to the game."));
        }
        Some(path) if is_there(shelf, &path) => {
            opening::open(path, cx);
            cx.say(if shelf == Shelf::Fighters {
                "File, Game goes back to the game."
            } else {
                "Esc goes back to the game."
            });
        }
        Some(path) => {
            let found = move |path: PathBuf, cx: &mut Context| match disk::real_path(&path) {
                Ok(path) if is_there(shelf, &path) => cx.change("Find", |plan| {
                    shelf
                        .of_mut(plan)
                        .iter_mut()
                        .filter(|it| **it == member)
                        .for_each(|it| *it = Member::at(&path, &game));
                }),
                _ => cx.alert("Not found", format!("{} is not a {}.", name_of(&path), shelf.kind())),
            };
            cx.open(Browser::fighter(format!("Find {}", name_of(&path)), Accept::extensions(["vsc"]), found));
        }
    }
}

fn is_there(shelf: Shelf, path: &Path) -> bool {
    path.exists() && Kind::of_path(path).is_some_and(|(kind, _)| kind == shelf.kind())
}

pub fn choose_picture(cx: &mut Context) {
    let accept = Accept::kinds([vscc_media::Kind::Picture]);
    cx.open(Browser::file("Choose the title picture", accept, |path, cx| take_picture(&path, cx)));
}

fn take_picture(path: &Path, cx: &mut Context) {
    match layers::picture(path, &mut namer::<GamePlan>(cx)) {
        Ok(picture) => cx.change("Title picture", |plan: &mut GamePlan| plan.picture = Some(picture)),
        Err(problem) => cx.alert("Not used", format!("{problem}.")),
    }
}
