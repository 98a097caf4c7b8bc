//! The shipped weights, on actors that they were not trained on.

use vscc_media::{Key, Sprite};

use crate::examples::{Actor, Sheet};
use crate::{Act, Found, Seam, Standing, Viewer, find_standing, leftwardness, recognise};

const ROLES: [Act; 6] = [Act::Stand, Act::Walk, Act::Crouch, Act::Jump, Act::Struck, Act::Knockdown];
const OTHERS: [Act; 5] = [Act::Attack, Act::Attack, Act::Gesture, Act::Guard, Act::Effect];
const ACTORS: u64 = 60;

/// After the stand, the acts come in any order.
fn sheet(seed: u64) -> Sheet {
    let mut acts = [&ROLES[..], &OTHERS].concat();
    fastrand::Rng::with_seed(seed).shuffle(&mut acts[1..]);
    Sheet::of(&mut Actor::new(seed), &acts)
}

/// The runs with roles, and whether most of the poses of each are that role's. `parting` is between the animations.
fn roles(sheet: &Sheet, parting: Seam) -> Vec<(Found, bool)> {
    let seam = |at: usize| if sheet.runs.iter().any(|run| run.poses.start == at) { parting } else { Seam::Plain };
    let (poses, seams) = (sheet.sprites(), Vec::from_iter((0..sheet.examples.len()).map(seam)));
    let standing = find_standing(&poses, &seams).unwrap();
    let found = recognise(&Viewer::new(poses[standing.at], false).look(&poses), &seams, Some(standing), |_| true);
    assert!(found.iter().flat_map(|found| found.run.poses.clone()).eq(0..poses.len()), "every pose is in one run");
    let judged = |found: Found| {
        let is_own = |at: &usize| sheet.runs.iter().any(|run| run.act == found.run.act && run.poses.contains(at));
        let is_right = found.run.poses.clone().filter(is_own).count() * 2 > found.run.poses.len();
        (found, is_right)
    };
    found.into_iter().filter(|found| found.has_role).map(judged).collect()
}

#[test]
fn each_role_is_right_for_85_percent_in_rows_and_75_with_no_breaks_and_the_sure_ones_for_95() {
    let sheets: Vec<Sheet> = (0..ACTORS).map(sheet).collect();
    for (parting, percent) in [(Seam::Break, 85), (Seam::Plain, 75)] {
        let found: Vec<_> = sheets.iter().flat_map(|sheet| roles(sheet, parting)).collect();
        let right = ROLES.map(|role| found.iter().filter(|(it, is_right)| *is_right && it.run.act == role).count());
        assert!(right.iter().all(|right| right * 100 >= sheets.len() * percent), "{parting:?} {right:?}");
        let sure: Vec<bool> = found.iter().filter(|(it, _)| it.confidence >= 0.75).map(|it| it.1).collect();
        let wrong = sure.iter().filter(|is_right| !**is_right).count();
        assert!(sure.len() * 2 > found.len() && wrong * 20 <= sure.len(), "{wrong} of {}", sure.len());
    }
}

#[test]
fn a_small_sheet_is_seldom_given_a_move_that_it_lacks() {
    let sheet = |seed| Sheet::of(&mut Actor::new(seed), &[Act::Stand, Act::Walk, Act::Attack, Act::Attack]);
    let is_invented = |(found, _): &(Found, bool)| !matches!(found.run.act, Act::Stand | Act::Walk);
    let invented = (0..ACTORS).filter(|&seed| roles(&sheet(seed), Seam::Break).iter().any(is_invented)).count();
    assert!(invented as u64 * 10 <= ACTORS, "{invented}");
}

#[test]
fn the_stand_is_found_behind_effects() {
    let is_found = |&seed: &u64| {
        let sheet = Sheet::of(&mut Actor::new(seed), &[&[Act::Effect], &ROLES[..], &OTHERS].concat());
        roles(&sheet, Seam::Break).iter().any(|(found, is_right)| found.run.act == Act::Stand && *is_right)
    };
    let found = (0..ACTORS / 2).filter(is_found).count() as u64;
    assert!(found * 100 >= ACTORS / 2 * 85, "{found}");
}

#[test]
fn art_that_faces_left_is_seen_to() {
    let is_seen = |&seed: &u64| {
        let turned: Vec<Sprite> =
            sheet(seed).sprites().iter().map(|it| it.to_bitmap().mirrored().sprite(Key::None)).collect();
        leftwardness(&turned[0], &turned.iter().collect::<Vec<_>>()) > 0.0
    };
    assert!((0..ACTORS).filter(is_seen).count() as u64 * 10 >= ACTORS * 9);
}

#[test]
fn a_run_never_crosses_a_break_nor_parts_joined_poses() {
    let sheet = sheet(1);
    let (poses, standing) = (sheet.sprites(), Standing { at: 0, confidence: 1.0 });
    let seams: Vec<Seam> = (0..poses.len()).map(|at| if at % 5 == 0 { Seam::Break } else { Seam::Joined }).collect();
    let found = recognise(&Viewer::new(poses[0], false).look(&poses), &seams, Some(standing), |_| true);
    assert!(found.iter().map(|found| found.run.poses.start).eq((0..poses.len()).step_by(5)));
}

#[test]
fn a_sheet_of_thousands_of_like_poses_still_has_its_stand() {
    let sheet = Sheet::of(&mut Actor::new(1), &[Act::Stand]);
    let poses = sheet.sprites();
    let seen = Vec::from_iter(Viewer::new(poses[0], false).look(&poses).into_iter().cycle().take(6000));
    let seams = Vec::from_iter((0..seen.len()).map(|at| if at % 12 == 0 { Seam::Break } else { Seam::Joined }));
    let found = recognise(&seen, &seams, Some(Standing { at: 0, confidence: 1.0 }), |_| true);
    assert!(found[0].has_role && found[0].run.act == Act::Stand && found[0].confidence > 0.5, "{:?}", found[0]);
}

fn found_in(poses: &[&Sprite]) -> Vec<Found> {
    let seams = vec![Seam::Plain; poses.len()];
    recognise(&Viewer::new(poses[0], false).look(poses), &seams, Some(Standing { at: 0, confidence: 1.0 }), |_| true)
}

#[test]
fn of_two_walks_a_second_players_is_passed_over() {
    let takes_first = |seed: u64, change: u8| {
        let sheet = Sheet::of(&mut Actor::new(seed), &[Act::Stand, Act::Walk, Act::Walk, Act::Attack, Act::Knockdown]);
        let (mut poses, first) = (Vec::from_iter(sheet.sprites().into_iter().cloned()), &sheet.runs[1].poses);
        // The shades are so near that the networks see the same colours.
        poses[first.clone()].iter_mut().flat_map(|pose| &mut pose.colours).for_each(|colour| colour.2 ^= change);
        let is_first =
            |it: &Found| it.has_role && it.run.act == Act::Walk && it.run.overlap(first) == it.run.poses.len();
        found_in(&Vec::from_iter(&poses)).iter().any(is_first)
    };
    let [plain, recoloured] = [0, 0x10].map(|change| (0..ACTORS / 2).filter(|&seed| takes_first(seed, change)).count());
    assert!(recoloured * 2 < plain, "{recoloured} against {plain}");
}
