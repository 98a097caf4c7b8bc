//! Import: choosing files, and bringing them in as they are or by way of the preview.

mod as_is;
mod preview;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use vscc_media::Kind;
use vscc_project::as_is::Transfer;
use vscc_widgets::{Chord, Host, Key};

use self::as_is::import_as_is;
use crate::browser::{Accept, Browser};
use crate::context::{Command, Context};
use crate::draft::Spot;

pub const IMPORT: Command = Command {
    caption: "Import",
    keys: &[Chord::plain(Key::F(3))],
    help: "Bring in pictures, sounds and whole folders.",
    run: |cx| open(cx, None),
};

pub const IMPORT_FOR_FRAME: Command = Command { keys: &[], run: |cx| open(cx, Some(cx.draft.spot())), ..IMPORT };

pub fn accepted() -> Accept {
    let accept = Accept::kinds([Kind::Picture, Kind::Sound, Kind::Palette]);
    accept.and(["scn", "def"]).and(vscc_import::EXTENSIONS)
}

/// Does what Import does when neither of its boxes is ticked.
pub fn bring_in(cx: &mut Context, paths: Vec<PathBuf>) {
    if !crate::convert::take(cx, &paths) {
        preview::open(cx, paths);
    }
}

/// With a `frame`, one sound that is chosen alone goes on it.
fn open(cx: &mut Context, frame: Option<Spot>) {
    let (as_is, moving) = (Rc::new(Cell::new(false)), Rc::new(Cell::new(false)));
    let chosen = {
        let (as_is, moving) = (as_is.clone(), moving.clone());
        move |paths: Vec<PathBuf>, cx: &mut Context| {
            if !as_is.get() && crate::convert::take(cx, &paths) {
                return;
            }
            if !as_is.get() && !moving.get() && crate::copy::offer(cx, &paths, preview::open) {
                return;
            }
            let frame = frame.filter(|_| matches!(&paths[..], [path] if is_sound(path)));
            match (moving.get(), as_is.get() || frame.is_some()) {
                (true, _) => import_as_is(cx, paths, Transfer::Move, frame),
                (_, true) => import_as_is(cx, paths, Transfer::Copy, frame),
                _ => preview::open(cx, paths),
            }
        }
    };
    let browser = Browser::several("Import", accepted(), chosen).confirm("Import");
    let browser = browser.switch("As is", "Only fill picture and sound slots, and make no moves.", as_is);
    cx.open(browser.switch("Move", "As is, and remove the originals once the fighter is saved.", moving));
}

fn is_sound(path: &Path) -> bool {
    Accept::kinds([Kind::Sound]).takes(path)
}
