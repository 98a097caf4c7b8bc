use super::*;
use crate::{CellSize, Layout};

const MAGENTA: Rgba = Rgb(255, 0, 255).opaque();

fn cut_with(sheet: &Bitmap, cell: Option<CellSize>) -> (Layout, Vec<Figure>) {
    let folder = Folder::new();
    folder.put("sheet.png", sheet);
    let plan = Pack::read(&[folder.path()], Cutting { cell, background: None }).unwrap().plan(0, None);
    let sheet = plan.sheets.first().expect("it was not cut");
    (sheet.layout, sheet.cuts.iter().map(|cut| figure(&cut.pose.sprite)).collect())
}

fn cut(sheet: &Bitmap) -> Vec<Figure> {
    cut_with(sheet, None).1
}

fn tight(pose: &Bitmap) -> Bitmap {
    let sprite = pose.sprite(Key::None);
    pose.cropped(sprite.left, sprite.top, sprite.width, sprite.height)
}

#[test]
fn a_strip_of_three_whose_middle_pose_is_mostly_smear_is_three_poses() {
    let wide =
        |smear| Paper::new(140, CELL.1, CLEAR).paste(&poses(1)[0], 0, 0).block([32, 12, smear, 26], BLUE).bitmap();
    let swing = [0, 66, 0].map(wide);
    let character = Folder::of_strips().put("Slash.png", &strip(swing.to_vec())).import();
    assert!(shown(&character, named(&character, "Slash")) == figures(&swing));
}

#[test]
fn a_strip_gives_its_own_cell_whichever_way_it_runs() {
    let upright: Vec<_> = punch(RED).into_iter().map(|pose| vec![pose]).collect();
    for sheet in [strip(punch(RED)), grid(&upright, 0, 0, CLEAR)] {
        assert_eq!(
            cut_with(&sheet, None),
            (Layout::Grid(CellSize::new(CELL.0, CELL.1).unwrap()), figures(&punch(RED)))
        );
    }
}

#[test]
fn any_margin_gap_or_short_last_cell_gives_every_pose_whole() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..25 {
        let (columns, count) = (rng.usize(2..6), rng.u16(4..14));
        let all: Vec<Bitmap> = (0..count).map(|mark| fighter(RED, rng.u16(0..5), rng.u16(0..22), mark)).collect();
        let rows: Vec<_> = all.chunks(columns).map(<[_]>::to_vec).collect();
        let (margin, gap) = (rng.u16(0..9), rng.u16(0..7));
        let sheet = grid(&rows, margin, gap, if rng.bool() { CLEAR } else { MAGENTA });
        let sheet = sheet.cropped(0, 0, sheet.width - rng.u16(0..5), sheet.height - rng.u16(0..4));
        for cell in [None, CellSize::new(CELL.0, CELL.1)] {
            assert!(cut_with(&sheet, cell).1 == figures(&all), "{columns} {count} {margin} {gap} {cell:?}");
        }
    }
}

#[test]
fn a_stated_cell_is_used_however_small_the_picture() {
    let tiny = Bitmap::from_rgba(5, 2, (1..=10).map(|level| [level * 20, 0, 0, 255]).collect());
    assert_eq!(cut_with(&tiny, CellSize::new(2, 2)).1.len(), 3);
}

#[test]
fn figures_that_touch_are_still_parted() {
    let frames: Vec<Bitmap> = (0..6).map(|mark| tight(&fighter(RED, 0, 6, mark))).collect();
    assert_eq!(cut(&strip(frames.clone())), figures(&frames));
}

#[test]
fn a_strip_in_the_corner_of_a_larger_picture_is_cut_though_its_figures_touch_or_its_name_counts_them() {
    let touching: Vec<Bitmap> = (0..5).map(|mark| tight(&fighter(RED, 0, 7, mark))).collect();
    let padded = |frames: &[Bitmap]| Paper::new(600, 101, CLEAR).paste(&strip(frames.to_vec()), 0, 0).bitmap();
    assert_eq!(cut(&padded(&touching)), figures(&touching));

    let character = Folder::of_strips().put("Slash_60x50_3frames.png", &padded(&punch(BLUE))).import();
    assert!(shown(&character, named(&character, "Slash")) == figures(&punch(BLUE)));
}

#[test]
fn a_loose_sheet_keeps_bits_with_their_poses_and_drops_captions() {
    let mut with_bit = Paper::new(CELL.0, CELL.1, CLEAR);
    with_bit.paste(&fighter(RED, 0, 9, 7), 0, 0).block([45, 20, 3, 3], BLUE);
    let all = [poses(2), vec![with_bit.bitmap()], punch(RED), fall()].concat();
    let (mut backdrop_colour, mut left) = (Paper::new(330, 80, MAGENTA), 3);
    for (pose, gap) in all.iter().map(tight).zip([2, 3, 9, 1, 14, 2, 5, 1, 3]) {
        backdrop_colour.paste(&pose, left, 60 - pose.height);
        left += pose.width + gap;
    }
    for letter in 0..5 {
        backdrop_colour.block([4 + letter * 6, 13, 1, 7], Rgb(0, 0, 0)).block([4 + letter * 6, 19, 4, 1], Rgb(0, 0, 0));
    }
    assert!(cut_with(&backdrop_colour.bitmap(), None) == (Layout::Loose, figures(&all)));
}

#[test]
fn a_loose_sheet_that_is_twice_as_wide_as_high_is_not_two_squares() {
    let all: Vec<Bitmap> = poses(16).iter().map(tight).collect();
    let place = |at: u16| (at % 4 / 2 * 256 + at % 2 * 70 + at * 37 % 90, at / 4 * 62 + at % 3 * 2);
    let mut sheet = Paper::new(512, 256, CLEAR);
    for (at, pose) in (0..).zip(&all) {
        sheet.paste(pose, place(at).0, place(at).1);
    }
    assert_eq!(cut(&sheet.bitmap()).len(), all.len());
}

#[test]
fn a_lone_sheet_of_ragged_rows_is_a_whole_fighter_though_it_is_named_as_one_move() {
    let rows = [poses(4), walk(RED), punch(RED), fall(), poses(9), poses(10)];
    let character = Folder::new().put("corpse.png", &grid(&rows, 0, 0, CLEAR)).import();
    assert!(shown(&character, role(&character, Role::Walk)) == figures(&walk(RED)));
}

#[test]
fn frame_lines_are_rubbed_out_even_where_feet_touch_them() {
    let (mut backdrop_colour, all) = (Paper::new(200, 70, MAGENTA), punch(RED));
    backdrop_colour.block([4, 4, 184, 1], BLUE).block([4, 51, 184, 1], BLUE);
    (0..4).for_each(|line| _ = backdrop_colour.block([4 + line * 61, 4, 1, 48], BLUE));
    (0..).zip(&all).for_each(|(cell, pose)| _ = backdrop_colour.paste(pose, 5 + cell * 61, 5));
    assert!(cut_with(&backdrop_colour.bitmap(), None) == (Layout::Ruled, figures(&all)));
}

#[test]
fn tiles_of_a_second_colour_are_background_too() {
    let on_tile = |pose: &Bitmap| Paper::new(CELL.0, CELL.1, Rgb(0, 200, 200).opaque()).paste(pose, 0, 0).bitmap();
    assert!(cut(&grid(&[walk(RED).iter().map(on_tile).collect()], 3, 3, MAGENTA)) == figures(&walk(RED)));
}

#[test]
fn a_pose_in_two_pieces_is_not_a_sheet() {
    let mut backdrop_colour = Paper::new(100, 50, CLEAR);
    backdrop_colour.paste(&fighter(RED, 0, 2, 0), 0, 0).block([70, 14, 16, 16], Rgb(255, 220, 0));
    let character = Folder::new().put("cast.png", &backdrop_colour.bitmap()).import();
    assert_eq!(art_pictures(&character), 1);
}

#[test]
fn a_sheet_with_no_names_stands_walks_hits_and_falls() {
    let rows = [poses(4), walk(RED), punch(RED), fall()];
    for sheet in
        [grid(&rows, 0, 0, CLEAR), grid(&rows.map(|row| row.into_iter().map(Bitmap::mirrored).collect()), 0, 0, CLEAR)]
    {
        let character = Folder::new().put("x.png", &sheet).import();
        assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(4)));
        assert!(shown(&character, role(&character, Role::Walk)) == figures(&walk(RED)));
        assert!(shown(&character, role(&character, Role::Die)) == figures(&fall()));
        assert!(named(&character, "Attack").frames[1].strikes());
    }
}

#[test]
fn a_fighter_whose_name_sounds_like_a_move_or_an_effect_is_still_a_fighter() {
    for name in ["death_knight.png", "Shadow Ninja.png", "magic-girl-sheet.png"] {
        let character = Folder::new().put(name, &grid(&[poses(5), walk(RED), punch(RED)], 0, 0, CLEAR)).import();
        assert!(shown(&character, role(&character, Role::Walk)) == figures(&walk(RED)), "{name}");
        assert_eq!(art_pictures(&Folder::new().put(name, &fighter(RED, 0, 2, 0)).import()), 1, "{name}");
    }
}

#[test]
fn random_pictures_never_panic_and_always_compile() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..120 {
        let (width, height) = (rng.u16(1..90), rng.u16(1..70));
        let mut backdrop_colour = Paper::new(width, height, if rng.bool() { CLEAR } else { MAGENTA });
        for _ in 0..rng.usize(1..30) {
            let (left, top, most) = (rng.u16(0..width), rng.u16(0..height), rng.u16(1..40));
            let size = [rng.u16(1..=most.min(width - left)), rng.u16(1..=most.min(height - top))];
            backdrop_colour.block([left, top, size[0], size[1]], [RED, BLUE, SKIN][rng.usize(0..3)]);
        }
        let folder = Folder::new();
        folder.put(
            ["x.png", "attack.png", "idle_strip3.png", "hurt.png", "shoot.png"][rng.usize(0..5)],
            &backdrop_colour.bitmap(),
        );
        let cell = CellSize::new(rng.u16(0..40), rng.u16(0..40)).filter(|_| rng.u8(0..4) == 0);
        if let Ok(pack) = Pack::read(&[folder.path()], Cutting { cell, background: None }) {
            let mut character = Character::blank("Noise");
            pack.plan(0, None).apply(&mut character, &mut FreeNames::default()).unwrap();
            assert_eq!(vscc_core::check::check(&character), []);
        }
    }
}
