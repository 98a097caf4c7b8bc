//! Auto box, held against the boxes that Kung Fu Man's authors drew.

use std::path::Path;

use vscc_core::names::FreeNames;
use vscc_core::{Character, Frame, Move, Progress, Rect};
use vscc_mugen::Origin;

/// Later actions are for being hit and thrown.
const FIRST_GET_HIT_ACTION: i32 = 5000;

fn intersection_over_union(ours: &[Rect], theirs: &[Rect]) -> f64 {
    let union = Rect::union_area(&[ours, theirs].concat());
    (Rect::union_area(ours) + Rect::union_area(theirs) - union) as f64 / union as f64
}

/// Each action as its author boxed it, and as Auto box does from its pictures alone.
fn boxed_both_ways(def: &str) -> Vec<(Move, Move)> {
    let mut character = Character::blank("Kung Fu Man");
    let def = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/mugen").join(def);
    vscc_mugen::convert(&mut character, &def, Default::default(), FreeNames::default(), &Progress::default()).unwrap();
    let mut seen = Vec::new();
    let both = character.moves.iter().filter_map(|(id, theirs)| {
        let action = Origin::of(theirs.source.as_ref()?)?.action;
        if action >= FIRST_GET_HIT_ACTION || seen.contains(&action) {
            return None;
        }
        seen.push(action);
        let mut bare = character.clone();
        for frame in &mut bare.moves.get_mut(id)?.frames {
            (frame.targets, frame.boxes, frame.hit) = Default::default();
        }
        vscc_import::auto_box_move(&mut bare, id).then(|| (theirs.clone(), bare.moves.get(id).unwrap().clone()))
    });
    both.collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn auto_box_agrees_with_the_authors_of_kung_fu_man() {
    let moves = boxed_both_ways("kfm/kfm.def");
    let frames = moves.iter().flat_map(|(theirs, ours)| theirs.frames.iter().zip(&ours.frames));
    let boxed = frames.filter(|(theirs, _)| !theirs.targets.is_empty() && theirs.picture.is_some());
    let mut overlaps: Vec<f64> =
        boxed.map(|(theirs, ours)| intersection_over_union(&ours.targets, &theirs.targets)).collect();
    overlaps.sort_by(f64::total_cmp);
    let median = overlaps[overlaps.len() / 2];

    let attacks: Vec<_> = moves.iter().filter(|(theirs, _)| theirs.frames.iter().any(Frame::strikes)).collect();
    let is_right = |(theirs, ours): &&&(Move, Move)| {
        ours.frames.iter().position(Frame::strikes).is_some_and(|first| theirs.frames[first].strikes())
    };
    let right = attacks.iter().filter(is_right).count();
    println!(
        "median overlap {median:.3} over {} frames; first active frame right in {right} of {}",
        overlaps.len(),
        attacks.len()
    );
    assert!(overlaps.len() > 200 && attacks.len() > 25, "too little was compared");
    assert!(median >= 0.70, "{median}");
    assert!(right * 100 >= attacks.len() * 80, "{right} of {}", attacks.len());
}
