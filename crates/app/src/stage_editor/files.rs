//! The stage editor's commands: starting a stage, adding pictures, fighting on it and exporting it.

use std::path::PathBuf;
use std::sync::Arc;

use vscc_core::wording::counted;
use vscc_game::{Layer, Stage, built_in};
use vscc_media::{Key, Kind};
use vscc_player::{Lineup, Match};
use vscc_project::{Stored, layers};
use vscc_widgets::{Button, Chord, Colour, Host, Key::F, Label, Rect, Ui};

use super::handle::Handle;
use super::{Action, StageEditor, view};
use crate::browser::{Accept, Browser};
use crate::context::{Command, Context, NEW_STAGE};
use crate::progress::with_progress;
use crate::workspace::{Common, Offered, in_words, namer};
use crate::{dropped, help, opening};

pub const ADD: Command = Command {
    caption: "Add",
    keys: &[Chord::plain(F(3))],
    help: "Add pictures as layers. A GIF or a numbered series becomes an animation.",
    run: browse,
};

const FIGHT: Command =
    Command { caption: "Fight", keys: &[Chord::plain(F(8))], help: "Fight here now, against the CPU.", run: fight };

const EXPORT: Command =
    Command { caption: "Export", keys: &[], help: "Write a stage for M.U.G.E.N and Ikemen GO.", run: export };

const BEGINNINGS: [Command; 3] = [
    Command { caption: "Pictures", keys: &[], help: "Choose one picture, or several from back to front.", run: browse },
    Command {
        caption: "Temple",
        keys: &[],
        help: "A copy of the temple, to paint over.",
        run: |cx| opening::start_new(cx, built_in::temple().detached(), |_| {}),
    },
    Command {
        caption: "Rooftops",
        keys: &[],
        help: "A copy of the rooftops, which have platforms.",
        run: |cx| opening::start_new(cx, built_in::rooftops().detached(), |_| {}),
    },
];

pub static OFFERED: Offered = Offered {
    tasks: &[ADD, Common::<Stage>::REFRESH, FIGHT, EXPORT],
    new: Command { help: "Start another stage.", run: opening::new_stage, ..opening::NEW },
    help: Command { help: "How to make a stage.", run: |cx| cx.alert("Making a stage", HELP), ..help::HELP },
};

const INVITATION: &str =
    "Make a stage of your own pictures, or start from a built-in one and paint over it. One picture is enough.";

const HELP: &str = "1. Press F3 and choose a picture, or drop one here. More pictures become layers, and a GIF or a \
    numbered series an animation.\n\n\
    2. Drag the yellow floor to where fighters should stand, and the orange walls to where they should stop. Drag the \
    dotted line above their heads to change their size.\n\n\
    3. Ctrl+drag draws a platform. A right click adds a platform or a start place there. The arrow keys move what you \
    clicked last, faster with Shift, and Delete removes it. The wheel zooms.\n\n\
    4. F8 fights here, and F2 saves. File, Game in the fighter's editor puts stages into a game.\n\n\
    Ctrl+Z undoes anything. Esc goes back, and the stage stays open.";

/// In place of the view, while the stage has no picture.
pub fn describe_beginnings(ui: &mut Ui<'_, &'static Command>, room: Rect) {
    let mut card = room.centred(240.min(room.width - 12), 84);
    ui.add(card.cut_top(14), Label::new("A NEW STAGE").bold().centred().colour(Colour::YELLOW));
    let buttons = card.cut_bottom(17);
    ui.add(card, Label::new(INVITATION).wrapped().centred().colour(Colour::PALE));
    for (column, command) in BEGINNINGS.iter().enumerate() {
        ui.add(
            buttons.column(column, BEGINNINGS.len()).inset_by(1, 0),
            Button::new(command.caption, command).help(command.help),
        );
    }
}

fn browse(cx: &mut Context) {
    cx.open(Browser::several("Add pictures", Accept::kinds([Kind::Picture]), add).confirm("Add"));
}

pub fn take_drop(cx: &mut Context, paths: Vec<PathBuf>) {
    if let Some(pictures) = dropped::open_any_work(cx, paths) {
        add(pictures, cx);
    }
}

fn add(paths: Vec<PathBuf>, cx: &mut Context) {
    let (mut stage, mut namer) = (cx.stage.current().clone(), namer::<Stage>(cx));
    if stage.name == NEW_STAGE && stage.layers.is_empty() {
        stage.name = layers::name_after(&paths);
    }
    let work = move |progress: &vscc_core::Progress| {
        let added = layers::add(&mut stage, &paths, &mut namer)?;
        progress.go_on().map(|()| (added, stage))
    };
    with_progress(cx, "Adding", work, |outcome, cx| match outcome {
        Ok((0, stage)) => cx.change("Music", |current: &mut Stage| current.music = stage.music),
        Ok((added, stage)) => {
            let last = stage.layers.len() - 1;
            cx.change("Add pictures", |current| *current = stage);
            cx.send::<StageEditor>(Action::Choose(Handle::Layer(last)));
            cx.say(format!(
                "Added {}. Drag the floor into place, and press F8 to fight here.",
                counted(added, "layer")
            ));
        }
        Err(refusal) => cx.alert("Nothing was added", format!("{refusal}.")),
    });
}

/// Gives a layer other pictures. It keeps its place, and the hindmost stays solid.
pub fn replace(index: usize, cx: &mut Context) {
    let take = move |paths: Vec<PathBuf>, cx: &mut Context| match layers::one_layer(&paths, &mut namer::<Stage>(cx)) {
        Ok(Layer { mut pictures, .. }) => cx.change("Replace pictures", |stage: &mut Stage| {
            if let Some(layer) = stage.layers.get_mut(index) {
                pictures.iter_mut().filter(|_| index == 0).for_each(|picture| picture.key = Key::None);
                layer.pictures = pictures;
            }
        }),
        Err(refusal) => cx.alert("Not replaced", format!("{refusal}.")),
    };
    cx.open(Browser::several("Replace the layer's pictures", Accept::kinds([Kind::Picture]), take).confirm("Replace"));
}

fn fight(cx: &mut Context) {
    let (stage, fighters) = (cx.stage.current().clone(), [view::fighter(cx).clone()]);
    let fight = Match::new(Lineup { stage: Arc::new(stage), scenes: false, ..Lineup::of(&fighters) }, cx);
    cx.open(fight);
}

fn export(cx: &mut Context) {
    let stage = cx.stage.current().clone();
    let problems = vscc_project::stage::problems(&stage);
    if !problems.is_empty() {
        return cx.alert("Not exported", in_words(&problems));
    }
    let suggestion = format!("{}-mugen", vscc_mugen::export::plain_name(&stage.name));
    let start = move |folder: PathBuf, cx: &mut Context| {
        with_progress(
            cx,
            "Exporting",
            move |_| vscc_mugen::stage::export(&stage, &folder),
            |outcome, cx| match outcome {
                Ok(report) => cx.alert("Exported", report),
                Err(refusal) => cx.alert("Not exported", format!("Nothing was written.\n\n{refusal}.")),
            },
        );
    };
    cx.open(Browser::new_folder("Export to a folder", suggestion, start).confirm("Export"));
}
