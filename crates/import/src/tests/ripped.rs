//! Sheets and folders that hold more than one fighter's poses from one side.

use super::*;
use crate::cut::without_noisy_background;
use crate::read::Clip;

/// The poses of each character's clips.
fn characters(folder: &Folder) -> Vec<Vec<Figure>> {
    let poses = |clips: &[Clip]| clips.iter().flat_map(Clip::poses).map(|pose| figure(&pose.sprite)).collect();
    folder.pack().characters.iter().map(|character| poses(&character.clips)).collect()
}

fn mirrored(frames: &[Bitmap]) -> Vec<Bitmap> {
    frames.iter().cloned().map(Bitmap::mirrored).collect()
}

#[test]
fn panels_their_lines_and_their_captions_are_rubbed_out_and_part_the_moves() {
    let (white, rows) = (Rgb(255, 255, 255), [[poses(3), walk(RED)], [punch(RED), poses(2)], [walk(RED), fall()]]);
    let mut paper = Paper::new(520, 220, Rgb(0, 0, 110).opaque());
    for (top, row) in (0..).step_by(70).zip(&rows) {
        let mut left = 0;
        for frames in row {
            let width = 57 * frames.len() as u16;
            paper.block([left, top, width + 2, 71], white).block([left + 1, top + 1, width, 69], Rgb(70, 150, 220));
            (0..4).for_each(|letter| _ = paper.block([left + 20 + letter * 5, top + 4, 2, 7], white));
            (0..).zip(frames).for_each(|(at, pose)| _ = paper.paste(pose, left + at * 55, top + 18));
            left += width + 1;
        }
    }
    let folder = Folder::new();
    assert!(characters(folder.put("hero.png", &paper.bitmap())) == [figures(&rows.concat().concat())]);
    assert_eq!(folder.pack().characters[0].clips[0].rows, [3, 4, 3, 2, 4, 3]);
}

#[test]
fn a_numbered_frame_among_others_of_its_size_is_never_a_sheet() {
    let wide = |pose: &Bitmap| Paper::new(240, 50, CLEAR).paste(pose, 90, 0).bitmap();
    let frames = [poses(5).iter().map(wide).collect(), vec![strip(poses(4))]].concat();
    assert!(characters(Folder::new().frames("10#.png", &frames)) == [figures(&frames)]);
}

#[test]
fn numbered_pages_are_one_fighter_unless_their_colours_differ() {
    let (first, second) = ([poses(4), walk(RED)], [punch(RED), fall()]);
    let folder = Folder::new();
    folder.put("hero_0.png", &grid(&first, 0, 0, CLEAR)).put("hero_1.png", &grid(&second, 0, 0, CLEAR));
    folder.put("hero_2.png", &grid(&[walk(BLUE), punch(BLUE)], 0, 0, CLEAR));
    let found = characters(&folder);
    assert!(found.len() == 2 && found[0] == figures(&[first, second].concat().concat()));
}

#[test]
fn a_second_form_on_the_sheet_is_another_character() {
    let rows = [poses(4), walk(RED), punch(RED), walk(BLUE), punch(BLUE), walk(BLUE), punch(BLUE)];
    let found = characters(Folder::new().put("hero.png", &grid(&rows, 0, 0, CLEAR)));
    assert!(found == [figures(&rows[..3].concat()), figures(&rows[3..].concat())]);
}

#[test]
fn of_rows_in_four_directions_one_side_is_taken() {
    let frontal = |head, count| {
        let mut paper = Paper::new(CELL.0, CELL.1, CLEAR);
        paper.block([26, 10, 8, 8], head).block([21, 18, 18, 14], RED);
        vec![paper.block([23, 32, 5, 14], DARK).block([32, 32, 5, 14], DARK).bitmap(); count]
    };
    let views = |side: Vec<Bitmap>| [frontal(DARK, side.len()), mirrored(&side), frontal(SKIN, side.len()), side];
    let sheet = grid(&[views(walk(RED)), views(punch(RED))].concat(), 0, 0, CLEAR);
    assert!(characters(Folder::new().put("hero.png", &sheet)) == [figures(&[walk(RED), punch(RED)].concat())]);
    let mut late = [views(walk(RED)), views(punch(RED))].concat();
    [1, 5].into_iter().for_each(|leftward| late[leftward].rotate_left(2));
    let sheet = grid(&late, 0, 0, CLEAR);
    assert!(characters(Folder::new().put("hero.png", &sheet)) == [figures(&[walk(RED), punch(RED)].concat())]);
    let both_ways = strip([punch(RED), mirrored(&punch(RED))].concat());
    assert!(characters(Folder::new().put("punch.png", &both_ways)) == [figures(&punch(RED))]);
}

#[test]
fn a_move_that_is_drawn_only_for_the_other_side_is_turned() {
    let folder = Folder::new();
    folder.frames("quieto#.png", &poses(2)).frames("quietoIzq#.png", &mirrored(&poses(2)));
    let character = folder.frames("golpeIzq#.png", &mirrored(&punch(RED))).import();
    assert!(shown(&character, named(&character, "Golpe")) == figures(&punch(RED)));
    assert_eq!(art_pictures(&character), 5);
}

#[test]
fn poses_that_hang_from_the_top_of_their_cells_stand_on_the_floor() {
    let hung =
        |height: u16| Paper::new(CELL.0, CELL.1, CLEAR).paste(&poses(1)[0].cropped(0, 10, 60, height), 0, 0).bitmap();
    let character = Folder::new().put("idle.png", &strip([36, 33, 30, 27].map(hung).to_vec())).import();
    let frames = role(&character, Role::Stand).frames.iter();
    let feet = frames.map(|frame| character.pictures.get(frame.picture.unwrap()).unwrap().figure().unwrap().bottom);
    assert_eq!(Vec::from_iter(feet), [0; 4]);
}

#[test]
fn a_noisy_background_leaves_no_fringe() {
    let (green, mut rng, clean) = (Rgb(0, 200, 120), fastrand::Rng::with_seed(2), fighter(RED, 3, 9, 0));
    let pixels = (0..CELL.1).flat_map(|y| (0..CELL.0).map(move |x| (x, y))).map(|(x, y)| {
        let bled = Some(clean.pixel(x + 1, y))
            .filter(|&it| it != CLEAR)
            .map_or(green, |it| green.mixed(green.mixed(Rgb::of(it))));
        let own = Some(clean.pixel(x, y)).filter(|&it| it != CLEAR);
        own.unwrap_or(bled.brightened([0; 3].map(|_| rng.i16(-6..7))).opaque())
    });
    let cleared = without_noisy_background(Bitmap::from_rgba(CELL.0, CELL.1, pixels.collect()), false, None);
    let count = |bitmap: &Bitmap, test: fn(Rgba) -> bool| bitmap.rgba().iter().filter(|&&pixel| test(pixel)).count();
    assert_eq!(count(&cleared, |[red, green, ..]| red < 100 && green > 120), 0);
    assert!(count(&cleared, |pixel| pixel != CLEAR) * 10 > count(&clean, |pixel| pixel != CLEAR) * 9);
}

#[test]
fn pale_clothes_are_not_taken_for_a_noisy_white_background() {
    let (white, pale) = (Rgb(255, 255, 255), Rgb(243, 243, 240));
    let mut paper = Paper::new(40, 40, white.opaque());
    paper.block([5, 5, 30, 30], DARK).block([9, 9, 8, 20], pale).block([22, 9, 8, 20], white);
    let cleared = without_noisy_background(paper.bitmap(), true, None);
    assert_eq!([1, 12, 25].map(|x| cleared.pixel(x, 20)), [CLEAR, pale.opaque(), CLEAR]);
}

#[test]
fn the_limbs_of_a_puppet_are_not_a_character() {
    let folder = Folder::of_strips();
    for (part, colour) in [("Head", SKIN), ("Body", RED), ("Left Arm", SKIN), ("Right Leg", DARK)] {
        folder
            .put(&format!("Vector Parts/{part}.png"), &Paper::new(20, 20, CLEAR).block([2, 2, 9, 16], colour).bitmap());
    }
    assert!(characters(&folder) == characters(&Folder::of_strips()));
    let parts = Pack::read(&[folder.path().join("Vector Parts")], Cutting::default()).unwrap();
    assert!(parts.characters[0].clips[0].doubts[0].is_absurd);
}

#[test]
fn a_name_that_is_run_into_every_move_is_taken_off() {
    let folder = Folder::new();
    folder
        .frames("Yanidebout (#).png", &poses(2))
        .frames("Yanimort (#).png", &fall())
        .frames("Yanicoup (#).png", &punch(RED));
    let character = folder.import();
    assert!(shown(&character, role(&character, Role::Die)) == figures(&fall()));
    assert_eq!(folder.pack().characters[0].name, "Yani");
}

#[test]
fn a_backdrop_with_the_name_of_a_move_is_left_out_and_named() {
    let backdrop = Paper::new(200, 120, CLEAR).block([1, 1, 198, 118], BLUE).bitmap();
    let folder = Folder::of_strips();
    assert!(characters(folder.put("Victory.png", &backdrop)) == characters(&Folder::of_strips()));
    assert!(folder.plan().notes.iter().any(|note| note.contains("Victory")));
}

#[test]
fn frames_may_be_lettered_or_come_in_two_scales() {
    let folder = Folder::new();
    for (letter, pose) in ('a'..).zip(walk(RED)) {
        folder.put(&format!("walk_{letter}.png"), &pose).put(&format!("walk_{letter}@2x.png"), &fighter(BLUE, 9, 2, 0));
    }
    assert!(characters(&folder)[0] == figures(&walk(RED)));
    assert_eq!(folder.pack().characters[0].clips.len(), 1);
}

#[test]
fn frames_numbered_as_in_mugen_get_its_roles() {
    let folder = Folder::new();
    folder.frames("kfm_0-#.png", &poses(2)).frames("kfm_20-#.png", &walk(RED)).frames("kfm_5000-#.png", &poses(5)[3..]);
    let character = folder.frames("kfm_410-#.png", &punch(RED)).import();
    assert!(shown(&character, role(&character, Role::Struck)) == figures(&poses(5)[3..]));
    assert_eq!(named(&character, "Crouch Attack 410").inputs()[0].to_string(), "2A");
}

#[test]
fn dying_is_preferred_to_one_picture_of_being_dead() {
    let character = Folder::of_strips().put("Dead.png", &fall()[2]).frames("Dying#.png", &fall()).import();
    assert!(shown(&character, role(&character, Role::Die)) == figures(&fall()));
}

#[test]
fn notation_gives_the_stance_and_the_motion() {
    let folder = Folder::of_strips();
    ["cr.MK", "j.HK", "shoryuken", "214K"]
        .iter()
        .for_each(|name| _ = folder.frames(&format!("{name}_#.png"), &punch(RED)));
    let character = folder.import();
    let inputs = ["Cr MK", "Shoryuken", "214K"].map(|name| named(&character, name).inputs()[0].to_string());
    assert_eq!(inputs, ["2A", "623A", "214A"]);
    assert!(named(&character, "J HK").is_air_only());
}

#[test]
fn rows_for_two_sides_in_two_palettes_are_not_four_directions() {
    let rows = |shirt| {
        [punch(shirt).into_iter().chain([fighter(shirt, 1, 2, 9)]).collect(), walk(shirt), mirrored(&walk(shirt))]
    };
    let found = characters(Folder::new().put("hero.png", &grid(&[rows(RED), rows(BLUE)].concat(), 0, 0, CLEAR)));
    assert!(found == [figures(&[rows(RED), rows(BLUE)].concat().concat())]);
}

#[test]
fn a_second_row_that_mirrors_the_first_in_other_colours_is_left_out() {
    let sheet = grid(&[punch(RED), mirrored(&punch(BLUE))], 0, 0, CLEAR);
    assert!(characters(Folder::new().put("punch.png", &sheet)) == [figures(&punch(RED))]);
}

#[test]
fn shadows_and_blocks_are_no_poses_and_sample_colours_are_no_character() {
    let shadow = Paper::new(CELL.0, CELL.1, CLEAR).block([14, 43, 26, 2], DARK).block([17, 42, 20, 4], BLUE).bitmap();
    let block = Paper::new(CELL.0, CELL.1, CLEAR).block([8, 8, 30, 38], BLUE).bitmap();
    let rows = [poses(2), [&walk(RED)[..2], &[shadow], &walk(RED)[2..]].concat(), [punch(RED), vec![block]].concat()];
    let folder = Folder::new();
    folder.put("hero.png", &grid(&rows, 0, 0, CLEAR));
    let samples = |green| Vec::from_iter((0..3).map(|blue| fighter(Rgb(0, green, blue * 100), 0, 2, 0)));
    folder.put("colours.png", &grid(&[samples(150), samples(250)], 0, 0, CLEAR));
    assert!(characters(&folder) == [figures(&[poses(2), walk(RED), punch(RED)].concat())]);
}

#[test]
fn a_torso_that_is_drawn_apart_from_its_legs_stays_with_them() {
    let apart = |stride: u16| {
        let mut paper = Paper::new(CELL.0, CELL.1, CLEAR);
        paper.block([22, 4, 8, 8], SKIN).block([18, 12, 16, 14], RED).block([20, 27, 12 + stride, 4], DARK);
        paper.block([20, 31, 5, 15], DARK).block([27 + stride, 31, 5, 15], DARK).bitmap()
    };
    let frames = [0, 3, 6].map(apart).to_vec();
    assert!(characters(Folder::new().put("walk.png", &strip(frames.clone()))) == [figures(&frames)]);
}

#[test]
fn a_little_fighter_page_gives_its_moves_by_their_cells() {
    let in_cell = |pose: &Bitmap| Paper::new(80, 80, CLEAR).paste(pose, 10, 30).bitmap();
    let mut cells: Vec<Bitmap> = poses(70).iter().map(in_cell).collect();
    cells.splice(4..8, walk(RED).iter().map(in_cell));
    [34, 44].into_iter().for_each(|cell| cells[cell] = in_cell(&fall()[2]));
    let folder = Folder::new();
    let character =
        folder.put("hero_0.png", &grid(&Vec::from_iter(cells.chunks(10).map(<[_]>::to_vec)), 0, 0, CLEAR)).import();
    assert!(shown(&character, role(&character, Role::Walk)).starts_with(&figures(&walk(RED))));
    assert!(shown(&character, role(&character, Role::Knockdown)) == figures(&cells[30..35]));
    assert!(folder.plan().doubts()[0].text.contains("Little Fighter 2"));
}

#[test]
fn a_fighter_is_not_lost_among_effects_that_are_larger_and_more() {
    let mut sheet = Paper::new(1500, 1500, CLEAR);
    (0..30).for_each(|at| _ = sheet.paste(&fighter(RED, at % 4, 2, at), at % 10 * 63, at / 10 * 57));
    for at in 0..70 {
        let (left, top, size) = (at % 10 * 141, 200 + at / 10 * 139, 90 + at % 7 * 3);
        (0..size / 2).for_each(|step| {
            _ = sheet
                .block([left + step / 2, top + step * 2, size - step, 2], Rgb(20, 200, 150 + (step % 5 * 20) as u8))
        });
    }
    let character = Folder::new().put("sheet.png", &sheet.bitmap()).import();
    assert_eq!(character.figure_in(&role(&character, Role::Stand).frames[0]).unwrap().height(), 36);
}

#[test]
fn a_row_that_is_spaced_more_widely_than_the_others_is_still_one_move() {
    let mut sheet = Paper::new(700, 330, CLEAR);
    (0..5).for_each(|at| _ = sheet.paste(&poses(5)[usize::from(at)], at * 71 + at % 2 * 3, 0));
    (0..40).for_each(|at| _ = sheet.paste(&fighter(RED, at % 5, at % 3 * 4, 20 + at), at % 10 * 35, 61 + at / 10 * 53));
    let character = Folder::new().put("sheet.png", &sheet.bitmap()).import();
    assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(5)));
}

#[test]
fn a_figure_on_no_panel_keeps_the_colour_that_a_panel_elsewhere_has() {
    let mut sheet = Paper::new(420, 200, CLEAR);
    sheet.block([0, 100, 400, 90], DARK);
    (0..)
        .zip(poses(6))
        .for_each(|(at, pose)| _ = sheet.paste(&pose, at * 61, 10).block([at * 61 + 9, 130, 9 + at, 25], RED));
    let folder = Folder::new();
    folder.put("sheet.png", &sheet.bitmap());
    let plan = Pack::read(&[folder.path()], Cutting::default()).unwrap().plan(0, None);
    let cut: Vec<Figure> = plan.sheets[0].cuts.iter().map(|cut| figure(&cut.pose.sprite)).collect();
    assert!(cut.starts_with(&figures(&poses(6))));
}

#[test]
fn tiles_in_two_shades_are_rubbed_out_beside_a_frame_round_the_credits() {
    let (frames, white) = (Vec::from_iter((0..20).map(|at| fighter(RED, at % 4, 2, at))), Rgb(255, 255, 255));
    let mut sheet = Paper::new(900, 700, Rgb(0, 80, 120).opaque());
    for (at, pose) in (0..).zip(&frames) {
        let (left, top) = (2 + at % 5 * 62, 2 + at / 5 * 52);
        sheet.block([left, top, 60, 50], Rgb(160, 170, 160));
        sheet.block([left + at % 2 * 8, top, 40, 40], Rgb(110, 120, 110)).paste(pose, left, top);
    }
    sheet.block([400, 2, 200, 90], white).block([401, 3, 198, 88], Rgb(0, 80, 120));
    assert!(characters(Folder::new().put("hero.png", &sheet.bitmap())) == [figures(&frames)]);
}

#[test]
fn samples_with_only_the_head_in_other_colours_are_not_in_the_stand() {
    let sample =
        |head| Paper::new(CELL.0, CELL.1, CLEAR).paste(&poses(1)[0], 0, 0).block([22, 10, 8, 8], head).bitmap();
    let first_row = [poses(3), vec![sample(BLUE), sample(Rgb(0, 220, 0))]].concat();
    let character =
        Folder::new().put("x.png", &grid(&[first_row, walk(RED), punch(RED), fall()], 0, 0, CLEAR)).import();
    assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(3)));
}

#[test]
fn a_side_in_one_name_alone_does_not_turn_the_art() {
    let folder = Folder::new();
    folder.put("Idle left foot.png", &strip(poses(3))).put("Walk.png", &strip(walk(RED)));
    assert_eq!(folder.put("Punch.png", &strip(punch(RED))).plan().faces(), vscc_core::step::Facing::Right);
}

#[test]
fn the_start_of_a_caption_does_not_stick_to_the_pose_beside_it() {
    let (frames, mut sheet) = (poses(5), Paper::new(500, 120, CLEAR));
    (0..).zip(&frames).for_each(|(at, pose)| _ = sheet.paste(pose, at * 51 + at % 2 * 7, at % 3));
    // The first letter is a quotation mark, above the line.
    sheet.block([244, 20, 2, 4], BLUE);
    (0..24).for_each(|letter| _ = sheet.block([249 + letter * 4, 26, 2, 5], BLUE));
    sheet.paste(&frames[0], 30, 60);
    let found = characters(Folder::new().put("hero.png", &sheet.bitmap()));
    assert!(found[0].starts_with(&figures(&frames)));
}

#[test]
fn a_figure_that_lies_down_keeps_the_colour_of_a_panel_too() {
    let mut lying = Paper::new(70, 20, CLEAR);
    lying.block([2, 10, 60, 6], DARK).block([4, 2, 8, 8], SKIN).block([14, 5, 20, 5], RED);
    let (mut sheet, lying) = (Paper::new(420, 260, CLEAR), lying.bitmap());
    sheet.block([0, 160, 400, 90], DARK).paste(&lying, 10, 100);
    (0..)
        .zip(poses(6))
        .for_each(|(at, pose)| _ = sheet.paste(&pose, at * 61, 10).block([at * 61 + 9, 190, 9 + at, 25], RED));
    let plan = Folder::new().put("sheet.png", &sheet.bitmap()).plan();
    assert!(plan.sheets[0].cuts.iter().any(|cut| figure(&cut.pose.sprite) == figure(&lying.sprite(Key::None))));
}

#[test]
fn an_icon_well_above_a_pose_is_not_part_of_it_but_a_spark_beside_it_is() {
    let sparking = Paper::new(CELL.0, CELL.1, CLEAR).paste(&poses(1)[0], 0, 0).block([38, 20, 4, 4], BLUE).bitmap();
    let (frames, mut sheet) = ([poses(4), vec![sparking]].concat(), Paper::new(400, 130, CLEAR));
    (0..).zip(&frames).for_each(|(at, pose)| _ = sheet.paste(pose, at * 61 + at % 2 * 19, 20 + at % 3));
    sheet.block([23, 14, 6, 6], Rgb(220, 160, 0)).paste(&frames[0], 47, 71);
    assert!(characters(Folder::new().put("hero.png", &sheet.bitmap()))[0].starts_with(&figures(&frames)));
    // In a strip, it may be something that the fighter has tossed up.
    let in_strip = characters(Folder::new().put("hero.png", &sheet.bitmap().cropped(0, 0, 400, 75)));
    assert!(in_strip[0][0].2.contains(&Rgb(220, 160, 0)));
}

#[test]
fn a_row_with_a_smear_far_larger_than_the_fighter_is_an_attack() {
    let wide = |pose: &Bitmap| Paper::new(130, 90, CLEAR).paste(pose, 10, 40).bitmap();
    let mut smeared = Paper::new(130, 90, CLEAR);
    smeared.block([44, 10, 70, 76], Rgb(250, 250, 250)).paste(&poses(1)[0], 10, 40);
    let swing = vec![wide(&fighter(RED, 1, 0, 80)), smeared.bitmap(), wide(&fighter(RED, 1, 0, 81))];
    let rows = [poses(5), walk(RED), punch(RED), fall()].map(|row| Vec::from_iter(row.iter().map(wide)));
    let plan =
        Folder::new().put("x.png", &grid(&[&rows[..], std::slice::from_ref(&swing)].concat(), 0, 0, CLEAR)).plan();
    let is_swing = |it: &&crate::Animation| it.poses().map(|pose| figure(&pose.sprite)).eq(figures(&swing));
    assert!(plan.animations.iter().find(is_swing).unwrap().purpose.is_attack());
}
