//! A stroke in the picture editor, from the mouse event to the painted screen.

use vscc::App;
use vscc::editor::Editor;
use vscc_core::recolour::reference_picture;
use vscc_core::{Contents, PictureId};
use vscc_desktop::window::Program;
use vscc_media::{Bitmap, Key as Background, PictureFormat, Pixels, Rgb, Rgba};
use vscc_widgets::{Event, Key, Mode, Modifiers, MouseButton, testing};

use crate::measure::{Times, millis};

const SIDE: u16 = 1024;
const MOVES: usize = 300;

#[derive(Clone, Copy)]
enum Kind {
    Indexed,
    Rgba,
    /// Thousands of colours.
    Photo,
    /// Indexed, in a format that is encoded at the release.
    Pcx,
}

/// The editor on a picture tiled all over with the sample fighter, so that no part of it is cheap to draw.
fn editor(kind: Kind) -> App {
    let mut character = vscc_sample::fighter();
    let id: PictureId = reference_picture(&character).unwrap();
    let picture = character.pictures.get_mut(id).unwrap();
    let tile = picture.sprite().unwrap();
    let (width, height, side) = (usize::from(tile.width), usize::from(tile.height), usize::from(SIDE));
    let indices = (0..side * side).map(|at| tile.pixels[at / side % height * width + at % side % width]).collect();
    let palette: Vec<Rgba> = tile.to_bitmap().palette().unwrap().to_vec();
    let opaque = palette.iter().map(|&entry| Rgb::of(entry).opaque()).collect();
    let mut bitmap = Bitmap::from_indices(SIDE, SIDE, indices, palette);
    let mut random = fastrand::Rng::with_seed(1);
    let grainy = |&[red, green, blue, _]: &Rgba| [red ^ random.u8(..32), green ^ random.u8(..32), blue, u8::MAX];
    match kind {
        Kind::Indexed => {}
        Kind::Pcx => {
            let Pixels::Indexed { palette, .. } = &mut bitmap.pixels else { unreachable!() };
            (*palette, picture.key) = (opaque, Background::Index(0));
        }
        Kind::Rgba => bitmap = Bitmap::from_rgba(SIDE, SIDE, bitmap.rgba().into_owned()),
        Kind::Photo => bitmap = Bitmap::from_rgba(SIDE, SIDE, bitmap.rgba().iter().map(grainy).collect()),
    }
    let format = if matches!(kind, Kind::Pcx) { PictureFormat::Pcx } else { PictureFormat::Png };
    picture.contents = Contents::from_bytes(bitmap.encode(format).unwrap());
    let mut app = App::new(vscc::launch::context(Mode::Large, character).unwrap(), Editor::default());
    app.run(|cx| vscc::paint::open_picture(cx, id));
    app
}

pub fn stroke() {
    println!("{SIDE}x{SIDE} picture with the eight previews    press      move (median, 95%)    release   behind it");
    for (name, kind) in [("indexed", Kind::Indexed), ("RGBA", Kind::Rgba), ("photo", Kind::Photo), ("PCX", Kind::Pcx)] {
        for (tool, key, zoom_steps) in [("pencil, x1", 'p', 0), ("pencil, x8", 'p', 5), ("ellipse, x1", 'c', 0)] {
            let mut app = editor(kind);
            let keys = std::iter::repeat_n('=', zoom_steps).chain([key]);
            keys.flat_map(|key| Event::tap(Key::Char(key))).for_each(|event| app.event(event));
            let middle = testing::target(&app.controls(), "Picture").unwrap();
            let mut random = fastrand::Rng::with_seed(1);
            let mut somewhere = || middle.offset(random.i32(-200..200), random.i32(-150..150));
            let mut show = |event| {
                app.event(event);
                assert!(app.paint());
            };
            let (button, modifiers) = (MouseButton::Left, Modifiers::NONE);
            show(Event::hover(middle));
            let press = Times::of(1, || show(Event::PointerDown { at: middle, button, modifiers, double: false }));
            let moves = Times::of(MOVES, || show(Event::hover(somewhere())));
            let release = Times::of(1, || show(Event::PointerUp { at: middle, button, modifiers }));
            let behind = Times::of(1, || app.finish_jobs());
            assert!(app.context().draft.is_modified());
            let slow_move = millis(moves.percentile(95));
            println!("{name:8} {tool:30} {press:>9} {moves:>10} {slow_move:>10} {release:>10} {behind:>11}");
        }
    }
}
