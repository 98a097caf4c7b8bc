//! Half-clear pixels and flat pictures, from import to export.

use vscc_core::recolour::Recolours;
use vscc_core::{Character, Contents, PaletteOption, Picture, Point, Rect};
use vscc_media::{Bitmap, CLEAR, OPAQUE, PictureFormat, Rgb, Rgba, decode_animation};
use vscc_project::load;

use crate::commands::Shell;

const WIDTH: usize = 80;
const HEIGHT: usize = 64;
const SUIT: Rgb = Rgb(200, 60, 40);
const SMEAR: Rgba = [90, 220, 250, 110];
const SMEAR_AREA: [usize; 4] = [44, 16, 32, 32];
const GLOW: Rgba = [250, 240, 60, 70];

fn block(pixels: &mut [Rgba], [left, top, width, height]: [usize; 4], pixel: Rgba) {
    (top..top + height).for_each(|y| pixels[y * WIDTH + left..][..width].fill(pixel));
}

/// A fighter 44 pixels high, whose arm reaches this far. `mark` moves a button, so that poses differ.
fn pose(reach: usize, mark: usize) -> Vec<Rgba> {
    let (mut pixels, skin, legs) = (vec![CLEAR; WIDTH * HEIGHT], [240, 200, 150, 255], [40, 50, 90, 255]);
    let parts = [([24, 12, 10, 10], skin), ([22, 22, 14, 18], SUIT.opaque()), ([36, 25, reach, 4], skin)];
    let more = [([22, 40, 5, 16], legs), ([31, 40, 5, 16], legs), ([23 + mark, 30, 1, 1], [255; 4])];
    parts.into_iter().chain(more).for_each(|(area, pixel)| block(&mut pixels, area, pixel));
    pixels
}

fn poses() -> [(&'static str, Vec<Vec<Rgba>>); 2] {
    [("idle", vec![pose(2, 0), pose(2, 1), pose(2, 2)]), ("punch", vec![pose(1, 3), pose(14, 4), pose(5, 5)])]
}

/// Paints the clear pixels within `reach` of the figure.
fn edged(pixels: &[Rgba], reach: usize, mut edge: impl FnMut() -> Rgba) -> Vec<Rgba> {
    let is_near = |at: usize| {
        let near = |middle: usize, side: usize| middle.saturating_sub(reach)..side.min(middle + reach + 1);
        near(at / WIDTH, HEIGHT).any(|y| near(at % WIDTH, WIDTH).any(|x| pixels[y * WIDTH + x] != CLEAR))
    };
    (0..pixels.len()).map(|at| if pixels[at] == CLEAR && is_near(at) { edge() } else { pixels[at] }).collect()
}

fn bitmap(pixels: Vec<Rgba>) -> Bitmap {
    Bitmap::from_rgba(WIDTH as u16, HEIGHT as u16, pixels)
}

fn write_frames(shell: &Shell, folder: &str, mut change: impl FnMut(&str, Vec<Rgba>) -> Vec<Rgba>) {
    for (name, frames) in poses() {
        for (number, pixels) in (1..).zip(frames) {
            let name = format!("{name}-{number}");
            shell.write(&format!("{folder}/{name}.png"), bitmap(change(&name, pixels)).to_png());
        }
    }
}

fn count(bitmap: &Bitmap, pixel: Rgba) -> usize {
    bitmap.rgba().iter().filter(|&&own| own == pixel).count()
}

/// The most that any picture of a fighter shows of a pixel.
fn shown(shell: &Shell, who: &str, pixel: Rgba) -> usize {
    let character = load(&shell.path(who)).unwrap();
    character.pictures.iter().map(|(_, it)| count(&it.sprite().unwrap().to_bitmap(), pixel)).max().unwrap()
}

fn assert_unpacks_to_the_same_bytes(shell: &Shell) {
    shell.run("compile Hero -o a.vsc");
    shell.run("unpack a.vsc Again");
    shell.run("compile Again -o b.vsc");
    assert!(shell.read("a.vsc") == shell.read("b.vsc"));
}

/// With the fighter in `Hero`.
fn with_a_smear() -> Shell {
    let shell = Shell::new();
    write_frames(&shell, "art", |name, mut pixels| {
        if name == "punch-2" {
            block(&mut pixels, SMEAR_AREA, SMEAR);
        }
        pixels
    });
    shell.run("import Hero art");
    shell
}

/// Seven pixels in sixteen is the nearest pattern to the smear's alpha. Two more go where it meets the arm's rim.
const DITHERED_SMEAR: usize = 32 * 32 * 7 / 16 - 2;

#[test]
fn a_smear_hits_and_cannot_be_hit() {
    let hero = load(&with_a_smear().path("Hero")).unwrap();
    let blow = &hero.moves.named("Punch").unwrap().1.frames[1];
    let reach = |boxes: &[Rect]| boxes.iter().map(|it| it.right).max().unwrap();
    assert!(reach(&blow.boxes) > 45 && reach(&blow.targets) < 25, "{blow:?}");
}

#[test]
fn a_smear_is_exact_after_compile_and_in_a_png_and_dithered_in_a_gif() {
    let shell = with_a_smear();
    assert_unpacks_to_the_same_bytes(&shell);
    shell.run("render a.vsc --move punch -o punch.png");
    shell.run("render a.vsc --move punch -o punch.gif");
    assert_eq!(count(&Bitmap::decode(&shell.read("punch.png")).unwrap(), SMEAR), 32 * 32);
    let frames = decode_animation(&shell.read("punch.gif")).unwrap();
    assert_eq!(count(&frames[1].bitmap, Rgb::of(SMEAR).opaque()), DITHERED_SMEAR);
    assert_eq!(shown(&shell, "Again", SMEAR), 32 * 32);
}

#[test]
fn a_smear_is_exported_as_a_pattern() {
    let shell = with_a_smear();
    shell.run("export Hero out");
    shell.run("import Back out/out.def");
    assert_eq!(shown(&shell, "Back", Rgb::of(SMEAR).opaque()), DITHERED_SMEAR);
}

#[test]
fn a_fireball_that_is_faint_all_over_is_imported_with_its_box() {
    let shell = Shell::new();
    write_frames(&shell, "art", |_, pixels| pixels);
    for number in 1..=3 {
        let mut fireball = vec![CLEAR; WIDTH * HEIGHT];
        block(&mut fireball, [30, 20, 12 + number, 12], SMEAR);
        shell.write(&format!("art/fireball-{number}.png"), bitmap(fireball).to_png());
        shell.write(&format!("art/shoot-{number}.png"), bitmap(pose(4 * number, 6)).to_png());
    }
    shell.run("import Hero art");
    let hero = load(&shell.path("Hero")).unwrap();
    let first = &hero.moves.named("Fireball").unwrap().1.frames[0];
    assert_eq!((shown(&shell, "Hero", SMEAR), first.boxes[0].width()), (15 * 12, 13));
}

/// All the poses in a row, at uneven steps that leave 4 to 6 pixels between them.
fn loose_sheet(change: impl Fn(&[Rgba]) -> Vec<Rgba>) -> Bitmap {
    const ACROSS: usize = 4 * WIDTH;
    let (mut sheet, mut left) = (vec![CLEAR; ACROSS * HEIGHT], 0);
    for (mark, (reach, gap)) in [(2, 4), (2, 6), (3, 5), (14, 4), (2, 6), (9, 4)].into_iter().enumerate() {
        for (at, pixel) in change(&pose(reach, mark)).into_iter().enumerate().filter(|(_, pixel)| *pixel != CLEAR) {
            sheet[at / WIDTH * ACROSS + left + at % WIDTH] = pixel;
        }
        left += 14 + reach + gap;
    }
    Bitmap::from_rgba(ACROSS as u16, HEIGHT as u16, sheet)
}

#[test]
fn a_glow_is_kept_and_moves_no_cut_foot_or_box() {
    let shell = Shell::new();
    let glowing = |pixels: &[Rgba]| edged(pixels, 3, || GLOW);
    write_frames(&shell, "hard/frames", |_, pixels| pixels);
    write_frames(&shell, "soft/frames", |_, pixels| glowing(&pixels));
    shell.write("hard/sheet/idle.png", loose_sheet(<[Rgba]>::to_vec).to_png());
    shell.write("soft/sheet/idle.png", loose_sheet(glowing).to_png());
    for form in ["frames", "sheet"] {
        let [hard, soft] = ["hard", "soft"].map(|art| {
            shell.run(&format!("import {art}-{form} {art}/{form}"));
            let hero = load(&shell.path(&format!("{art}-{form}"))).unwrap();
            let feet = |picture| hero.pictures.get(picture)?.solid_figure();
            Vec::from_iter(hero.frames().map(|it| (it.picture.and_then(feet), it.targets.clone(), it.boxes.clone())))
        });
        assert_eq!(hard, soft, "{form}");
        assert!(shown(&shell, &format!("soft-{form}"), GLOW) > 300, "{form}");
    }
}

#[test]
fn a_soft_edge_of_many_colours_leaves_the_solid_ones_exact() {
    let (shell, mut random) = (Shell::new(), fastrand::Rng::with_seed(5));
    let shades: Vec<Rgba> = (0..240).map(|level| [level, 60, 41, OPAQUE]).collect();
    write_frames(&shell, "art", |_, mut pixels| {
        let suit = pixels.iter_mut().filter(|pixel| **pixel == SUIT.opaque());
        suit.zip(&shades).for_each(|(pixel, shade)| *pixel = *shade);
        edged(&pixels, 1, || Rgb::hex(random.u32(..)).with_alpha(random.u8(8..OPAQUE)))
    });
    shell.run("import Hero art");
    assert_unpacks_to_the_same_bytes(&shell);
    let again = load(&shell.path("Again")).unwrap();
    let standing = again.pictures.get(again.standing_frame().unwrap().picture.unwrap()).unwrap();
    let standing = standing.sprite().unwrap().to_bitmap();
    assert!(standing.is_soft() && shades.iter().all(|&shade| count(&standing, shade) == 1));
}

#[test]
fn a_soft_edge_follows_the_swap_of_its_colour_and_changes_no_measure() {
    let fighter = |pixels| {
        let mut character = Character::new("Hero");
        let picture = Picture::new("a.png", Contents::from_bytes(bitmap(pixels).to_png()), Point::new(29, 56));
        character.add_pictures(vec![picture]).unwrap();
        std::sync::Arc::make_mut(&mut character.palettes)[0] = PaletteOption::fixed([(SUIT, Rgb(1, 2, 250))]);
        character
    };
    let fringe = Rgb(204, 58, 45);
    let (hard, soft) = (fighter(pose(2, 0)), fighter(edged(&pose(2, 0), 6, || fringe.with_alpha(90))));
    assert_eq!(hard.build().unwrap(), soft.build().unwrap());
    let (hard, soft) = (Recolours::of(&hard), Recolours::of(&soft));
    assert_eq!([hard.colour(1, fringe), soft.colour(1, fringe)], [fringe, Rgb(1, 2, 250)]);
    assert!((0..8).all(|option| hard.colour(option, SUIT) == soft.colour(option, SUIT)));
}

#[test]
fn a_picture_of_one_flat_colour_stays_visible() {
    let flat = |side: u16, pixel: Rgba| Bitmap::from_rgba(side, side, vec![pixel; usize::from(side).pow(2)]);
    let (shell, bar, backdrop, dropped) = (Shell::new(), [9, 200, 9, 255], [9, 9, 200, 255], [200, 9, 200, 255]);
    write_frames(&shell, "art", |_, pixels| pixels);
    shell.write("art/shoot.png", bitmap(pose(9, 6)).to_png());
    shell.write("art/fireball.bmp", flat(10, bar).encode(PictureFormat::Bmp).unwrap());
    shell.write("art/portrait.png", flat(210, backdrop).to_png());
    shell.run("import Hero art");
    shell.write("Hero/sky.png", flat(30, dropped).to_png());
    shell.run("refresh Hero");
    assert_eq!([bar, backdrop, dropped].map(|pixel| shown(&shell, "Hero", pixel)), [10 * 10, 210 * 210, 30 * 30]);
}
