//! The shipped weights, on actors that they were not trained on.

use vscc_media::{Key, Sprite};

use crate::examples::Actor;
use crate::{Act, Seam, Viewer, find_standing, leftwardness, recognise};

const ROLES: [Act; 6] = [Act::Stand, Act::Walk, Act::Crouch, Act::Jump, Act::Struck, Act::Knockdown];
const ACTORS: u64 = 40;

/// Each pose and its act. After the stand, the acts come in any order.
fn sheet(seed: u64) -> (Vec<Sprite>, Vec<Act>) {
    let (mut actor, mut acts) = (Actor::new(seed), [&ROLES[..], &[Act::Attack, Act::Attack, Act::Gesture]].concat());
    fastrand::Rng::with_seed(seed).shuffle(&mut acts[1..]);
    acts.into_iter().flat_map(|act| actor.perform(act).into_iter().map(move |example| (example.sprite, act))).unzip()
}

#[test]
fn most_roles_are_found_in_a_series_with_no_breaks_and_every_pose_is_in_one_run() {
    let mut right = [0; ROLES.len()];
    for (sprites, acts) in (0..ACTORS).map(sheet) {
        let poses: Vec<&Sprite> = sprites.iter().collect();
        let standing = find_standing(&poses).unwrap();
        let seen = Viewer::new(poses[standing], false).look(&poses);
        let found = recognise(&seen, &vec![Seam::Plain; poses.len()], Some(standing), |_| true);
        assert!(found.iter().flat_map(|found| found.run.poses.clone()).eq(0..poses.len()));
        for run in found.into_iter().filter(|found| found.has_role).map(|found| found.run) {
            let own = acts[run.poses.clone()].iter().filter(|&&act| act == run.act).count();
            right[ROLES.iter().position(|&role| role == run.act).unwrap()] += u64::from(own * 2 > run.poses.len());
        }
    }
    assert!(right.iter().all(|&right| right * 2 > ACTORS), "{right:?}");
}

#[test]
fn art_that_faces_left_is_seen_to() {
    let is_seen = |&seed: &u64| {
        let turned: Vec<Sprite> = sheet(seed).0.iter().map(|it| it.to_bitmap().mirrored().sprite(Key::None)).collect();
        leftwardness(&turned[0], &turned.iter().collect::<Vec<_>>()) > 0.0
    };
    assert!((0..ACTORS).filter(is_seen).count() as u64 * 10 >= ACTORS * 9);
}

#[test]
fn a_run_never_crosses_a_break_nor_parts_joined_poses() {
    let (sprites, _) = sheet(1);
    let poses: Vec<&Sprite> = sprites.iter().collect();
    let seams: Vec<Seam> = (0..poses.len()).map(|at| if at % 5 == 0 { Seam::Break } else { Seam::Joined }).collect();
    let found = recognise(&Viewer::new(poses[0], false).look(&poses), &seams, Some(0), |_| true);
    assert!(found.iter().map(|found| found.run.poses.start).eq((0..poses.len()).step_by(5)));
}
