//! The palette, sprites and clipping.

use vscc_media::{Bitmap, Key, Rgb, Sprite};
use vscc_widgets::{Canvas, Colour, FIXED_COLOURS, Size, SpriteStyle, Zoom, point, rect};

use crate::bench::font;

fn canvas() -> Canvas {
    Canvas::new(&font(), Size::new(256, 16))
}

/// One row with a pixel of each colour.
fn strip(colours: impl Iterator<Item = Rgb>) -> Sprite {
    let colours: Vec<Rgb> = [Rgb::default()].into_iter().chain(colours).collect();
    let pixels: Vec<u8> = (1..colours.len()).map(|index| index as u8).collect();
    Sprite { width: pixels.len() as u16, height: 1, pixels, colours, ..Sprite::default() }
}

/// Shows each strip on its own row. Returns the worst error in each, and how often the picture was painted.
fn show(canvas: &mut Canvas, strips: &[Sprite]) -> (Vec<u8>, usize) {
    let mut passes = 0;
    canvas.repaint(|canvas| {
        passes += 1;
        strips.iter().zip(0..).for_each(|(strip, y)| _ = canvas.sprite(strip, point(0, y), SpriteStyle::default()));
    });
    let error = |wanted: Rgb, shown: Rgb| (0..3).map(|at| wanted.channels()[at].abs_diff(shown.channels()[at])).max();
    let worst = |(strip, y): (&Sprite, i32)| {
        strip.colours[1..].iter().zip(0..).filter_map(|(&wanted, x)| error(wanted, canvas.shown_at(point(x, y))?)).max()
    };
    (strips.iter().zip(0..).filter_map(worst).collect(), passes)
}

#[test]
fn overflowing_colours_share_the_palette_fairly_and_are_exact_again_when_they_fit() {
    let reds = strip((0..224).map(|level| Rgb(level, 9, 9)));
    let greens = strip((0..224).map(|level| Rgb(9, level, 40)));
    let (mut canvas, both) = (canvas(), [reds, greens]);
    assert_eq!(show(&mut canvas, &both[..1]), (vec![0], 1));
    let (errors, passes) = show(&mut canvas, &both);
    assert!(passes == 2 && errors.iter().all(|error| (1..=8).contains(error)), "{errors:?}");
    assert_eq!(show(&mut canvas, &both), (errors, 1));
    assert_eq!(canvas.palette()[..FIXED_COLOURS.len()], FIXED_COLOURS);
    assert_eq!(show(&mut canvas, &both[1..]).0, [0]);
}

#[test]
fn a_sprite_is_zoomed_and_mirrored_about_its_origin() {
    let sprite = Sprite {
        left: 5,
        ..strip([Colour::RED, Colour::GREEN].map(|it| FIXED_COLOURS[usize::from(it.0)]).into_iter())
    };
    let mut canvas = canvas();
    let style = SpriteStyle { origin: point(4, 0), zoom: Zoom::times(2), ..SpriteStyle::default() };
    assert_eq!(canvas.sprite(&sprite, point(6, 0), style), rect(8, 0, 4, 2));
    canvas.sprite(&sprite, point(6, 0), SpriteStyle { flip_x: true, ..style });
    assert_eq!(canvas.pixels()[..13], [2, 2, 4, 4, 0, 0, 0, 0, 4, 4, 2, 2, 0]);
}

#[test]
fn opacity_sets_the_share_of_pixels_drawn() {
    for (opacity, expected) in [(0, 0), (64, 64), (128, 128), (255, 256)] {
        let mut canvas = canvas();
        let style =
            SpriteStyle { zoom: Zoom::times(16), opacity, silhouette: Some(Colour::BLUE), ..Default::default() };
        canvas.sprite(&strip([Rgb(1, 2, 3)].into_iter()), point(3, 0), style);
        assert_eq!(canvas.pixels().iter().filter(|&&pixel| pixel == Colour::BLUE.0).count(), expected);
    }
}

#[test]
fn a_half_clear_pixel_covers_its_share_and_less_in_a_see_through_frame() {
    let sprite = Bitmap::from_rgba(2, 1, vec![[1, 2, 3, 64], [1, 2, 3, 192]]).sprite(Key::None);
    for (opacity, flip_x, expected) in [(255, false, [64, 192]), (128, false, [32, 96]), (255, true, [192, 64])] {
        let mut canvas = canvas();
        let style = SpriteStyle { opacity, flip_x, origin: point(1, 0), ..SpriteStyle::zoomed(Zoom::times(16)) };
        canvas.sprite(&sprite, point(16, 0), style);
        let covered =
            |left| canvas.pixels().chunks(256).flat_map(|row| &row[left..][..16]).filter(|it| **it != 0).count();
        assert_eq!([0, 16].map(covered), expected);
    }
}

#[test]
fn nothing_is_drawn_outside_the_clip_however_far_away_it_reaches() {
    let (mut canvas, mut random, clip) = (canvas(), fastrand::Rng::with_seed(3), rect(9, 3, 40, 9));
    let sprite = strip((0..50).map(|level| Rgb(level, 200, 0)));
    for _ in 0..3000 {
        let mut any = || random.i32(..) >> random.u32(..32);
        let (from, to, zoom) = (point(any(), any()), point(any(), any()), Zoom::new(any(), any()));
        canvas.clipped(clip, |canvas| {
            canvas.arrow(from, to, 2, Colour::RED);
            canvas.frame(rect(from.x, from.y, to.x, to.y), Colour::RED);
            canvas.sprite(&sprite, from, SpriteStyle { origin: to, zoom, flip_x: to.x & 1 == 0, ..Default::default() });
        });
    }
    let inked: Vec<_> = canvas.pixels().iter().zip(0..).filter(|(pixel, _)| **pixel != 0).collect();
    assert!(!inked.is_empty() && inked.iter().all(|(_, index)| clip.contains(point(index % 256, index / 256))));
}
