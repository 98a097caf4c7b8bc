//! Painting at 640x480, beside a plain copy of as many bytes.

use std::hint::black_box;

use vscc::launch;
use vscc_desktop::window::Program;
use vscc_media::{Rgb, Sprite};
use vscc_widgets::{Canvas, Host, Mode, SpriteStyle, Zoom, point};

use crate::measure::Times;

const RUNS: usize = 300;

/// A picture of 255 colours, none of which a picture with another `green` has.
fn backdrop(width: u16, height: u16, green: u8) -> Sprite {
    let pixels = (0..usize::from(width) * usize::from(height)).map(|at| (at * 7 % 255 + 1) as u8).collect();
    Sprite { width, height, pixels, colours: (0..=255).map(|red| Rgb(red, green, !red)).collect(), ..Sprite::default() }
}

pub fn painting() {
    let mut app = launch::editor_app(None, Some(Mode::Large), None).expect("the sample opens");
    let mut canvas = Canvas::new(&app.context().font, Mode::Large.size());
    let mut copy = canvas.pixels().to_vec();
    let baseline = Times::of(RUNS, || black_box(&mut copy).copy_from_slice(canvas.pixels()));
    let report = |what: &str, times: Times| println!("{what:<48}{times:>10}{:>8.0} copies", times.over(&baseline));

    let mut repaint = || {
        app.run(|cx| cx.repaint());
        app.paint();
    };
    report("the whole editor, described and painted", Times::of(RUNS, &mut repaint));
    let (full, half, other) = (backdrop(640, 480, 9), backdrop(320, 240, 9), backdrop(640, 480, 200));
    let mut draw = |sprite: &Sprite, zoom| {
        canvas.repaint(|canvas| _ = canvas.sprite(sprite, point(0, 0), SpriteStyle { zoom, ..SpriteStyle::default() }));
    };
    report("a full-screen picture", Times::of(RUNS, || draw(&full, Zoom::ONE)));
    report("a full-screen picture at x2", Times::of(RUNS, || draw(&half, Zoom::times(2))));
    let mut pictures = [&full, &other].into_iter().cycle();
    report(
        "a full-screen picture of 255 new colours",
        Times::of(RUNS, || draw(pictures.next().unwrap_or(&full), Zoom::ONE)),
    );
}
