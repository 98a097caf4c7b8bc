use std::collections::BTreeSet;

use vscc_core::karma::Scorer;
use vscc_core::recolour::Recolours;
use vscc_core::timing::FrameData;
use vscc_core::{Character, Guard, Move, PALETTE_OPTIONS, Rect, Role, play};
use vscc_media::{Key, Rgb, Sprite};

use crate::{SHOWCASE_FRAME, SHOWCASE_MOVE, fighter, stages};

fn named<'a>(kavi: &'a Character, name: &str) -> &'a Move {
    kavi.moves.named(name).unwrap_or_else(|| panic!("no move is called {name}")).1
}

fn poses(kavi: &Character) -> Vec<(&str, Sprite)> {
    let poses = kavi.pictures.iter().filter(|(id, picture)| Some(*id) != kavi.portrait && picture.body.is_none());
    poses.map(|(_, picture)| (picture.file.as_str(), Sprite::clone(&picture.sprite().unwrap()))).collect()
}

#[test]
fn he_has_every_role() {
    let kavi = fighter();
    for role in Role::ALL {
        assert!(kavi.moves.with_role(role).is_some_and(|(_, found)| found.has_picture()), "{role:?}");
    }
}

#[test]
fn every_picture_and_sound_is_used_and_none_is_lacking() {
    let kavi = fighter();
    assert_eq!(kavi.used_pictures(), kavi.pictures.iter().map(|(id, _)| id).collect());
    assert_eq!(kavi.used_sounds(), kavi.sounds.iter().map(|(id, _)| id).collect());
    let names: BTreeSet<_> = kavi.pictures.iter().map(|(_, picture)| &picture.file).collect();
    assert_eq!(names.len(), kavi.pictures.count());
}

#[test]
fn poses_share_one_canvas_and_none_touches_its_edge() {
    for (file, sprite) in poses(&fighter()) {
        assert_eq!((sprite.canvas_width, sprite.canvas_height), crate::art::CANVAS, "{file}");
        let (right, bottom) = (sprite.left + sprite.width, sprite.top + sprite.height);
        assert!(
            sprite.left > 0 && sprite.top > 0 && right < sprite.canvas_width && bottom < sprite.canvas_height,
            "{file}"
        );
    }
}

#[test]
fn he_is_about_ninety_pixels_tall_in_under_forty_colours() {
    let kavi = fighter();
    assert!((86..=96).contains(&kavi.build().unwrap().height));
    let colours: BTreeSet<_> = poses(&kavi).into_iter().flat_map(|(_, sprite)| sprite.colours).collect();
    assert!((20..40).contains(&colours.len()), "{}", colours.len());
}

#[test]
fn he_is_the_same_each_time_and_after_saving() {
    let (first, second) = (fighter(), fighter());
    assert_eq!(first.moves, second.moves);
    for ((_, held), (_, other)) in first.pictures.iter().zip(second.pictures.iter()) {
        assert_eq!(*held.sprite().unwrap(), other.contents.bitmap().unwrap().sprite(Key::None), "{}", held.file);
    }
    for ((_, one), (_, other)) in first.sounds.iter().zip(second.sounds.iter()) {
        assert_eq!(one.audio().unwrap(), other.audio().unwrap(), "{}", one.file);
    }
}

#[test]
fn sounds_are_audible_and_end_without_a_click() {
    for (_, sound) in fighter().sounds.iter() {
        let audio = sound.audio().unwrap();
        let loud = audio.samples.iter().filter(|sample| sample.abs() > 2000).count();
        assert!(loud * 10 > audio.samples.len(), "{}", sound.file);
        assert!(audio.samples.last().unwrap().abs() < 200, "{}", sound.file);
    }
}

#[test]
fn inputs_are_as_documented() {
    let kavi = fighter();
    for (name, input) in
        [("Jab", "5A"), ("Ember Palm", "236A"), ("Dawn Fist", "623A"), ("Solar Flare", "236236A"), ("Throw", "5Z")]
    {
        assert_eq!(named(&kavi, name).inputs()[0].to_string(), input);
    }
    let linked: BTreeSet<_> = kavi.moves.iter().flat_map(|(_, found)| found.links()).collect();
    let is_led_to = |found: &Move| found.is_follow_up() || found.branch_only;
    assert_eq!(linked, kavi.moves.iter().filter(|(_, found)| is_led_to(found)).map(|(id, _)| id).collect());
    let spark = named(&kavi, "Jab").hit_of(1).spark.and_then(|id| kavi.moves.get(id));
    assert_eq!(spark.map(|found| &*found.name), Some("Light spark"));
    assert!(named(&kavi, SHOWCASE_MOVE).frames[SHOWCASE_FRAME].strikes());
}

#[test]
fn he_attacks_at_every_height() {
    let kavi = fighter();
    for (name, guard) in [
        ("Jab", Guard::Mid),
        ("Low Jab", Guard::Mid),
        ("Shin Kick", Guard::Low),
        ("Sweep", Guard::Low),
        ("Axe Kick", Guard::Overhead),
    ] {
        let attack = named(&kavi, name);
        assert_eq!(attack.guard_of(attack.hit_runs().next().unwrap().start, kavi.build().unwrap()), guard, "{name}");
    }
}

#[test]
fn boxes_hug_the_picture() {
    const SLACK: i16 = 6;
    let kavi = fighter();
    for frame in kavi.frames() {
        let picture = kavi.pictures.get(frame.picture.unwrap()).unwrap();
        let figure = picture.figure().unwrap();
        let loose = Rect::new(figure.left - SLACK, figure.bottom - SLACK, figure.right + SLACK, figure.top + SLACK);
        let boxes = frame.targets.iter().chain(frame.boxes.iter().filter(|_| frame.strikes()));
        assert_eq!(Rect::around(boxes.copied().chain([loose])), Some(loose), "{}", picture.file);
    }
}

#[test]
fn his_karma_is_near_zero_and_heavy_blows_hurt_more() {
    let (kavi, mut scorer) = (fighter(), Scorer::default());
    assert!(scorer.total(&kavi).abs() <= 10);
    let damage = ["Jab", "Side Kick", "Roundhouse", "Solar Flare"]
        .map(|name| scorer.score(&kavi, kavi.moves.named(name).unwrap().0).unwrap().damage);
    assert!(damage.is_sorted() && damage[0] >= 20, "{damage:?}");
}

#[test]
fn a_blocked_sweep_or_uppercut_can_be_punished_and_a_jab_cannot() {
    let kavi = fighter();
    let data = |name| FrameData::of(&kavi, kavi.moves.named(name).unwrap().0);
    let punishable = |name| data(name).on_block.unwrap() < -(data("Jab").startup as i32);
    assert_eq!(["Sweep", "Dawn Fist", "Jab", "Side Kick"].map(punishable), [true, true, false, false]);
}

#[test]
fn he_can_jump_to_every_platform() {
    const LEAP_ACROSS: i32 = 50;
    let kavi = fighter();
    let apex = play::to_the_ground(named(&kavi, "Jump"), kavi.gravity)
        .map(|beat| beat.body.position.pixels().1)
        .max()
        .unwrap();
    let platforms = stages::ROOFTOPS.platforms;
    for high in platforms.iter().filter(|platform| platform.height >= apex) {
        let near = |low: &&stages::Platform| (low.left - high.right).max(high.left - low.right) <= LEAP_ACROSS;
        assert!(platforms.iter().filter(near).any(|low| (1..apex).contains(&(high.height - low.height))), "{high:?}");
    }
}

#[test]
fn a_stage_fills_the_screen_in_sixty_four_colours_the_same_each_time() {
    for stage in stages::ALL {
        let scenery = stage.scenery();
        let (backdrop, foreground) = (&scenery.backdrop, &scenery.foreground);
        assert_eq!((backdrop.width, backdrop.height), (stages::WIDTH, stages::HEIGHT));
        assert!(!backdrop.pixels.contains(&0), "{} has a hole", stage.name);
        assert!(foreground.width > 0 && i32::from(foreground.top) < stage.floor, "{}", stage.name);
        assert!(backdrop.colours.iter().chain(&foreground.colours).collect::<BTreeSet<_>>().len() <= 64);
        assert!(scenery == stage.scenery(), "{}", stage.name);
    }
}

#[test]
fn any_two_outfits_differ_in_about_half_his_pixels() {
    let kavi = fighter();
    let standing = kavi.pictures.get(kavi.standing_frame().unwrap().picture.unwrap()).unwrap().sprite().unwrap();
    let look = |option| {
        let colours = Recolours::of(&kavi).palette(option, &standing.colours);
        standing.pixels.iter().filter(|&&index| index > 0).map(|&index| colours[usize::from(index)]).collect()
    };
    let looks: Vec<Vec<Rgb>> = (0..PALETTE_OPTIONS).map(look).collect();
    for (option, one) in looks.iter().enumerate() {
        for other in &looks[..option] {
            let changed = one.iter().zip(other).filter(|(one, other)| one != other).count();
            assert!((30..65).contains(&(changed * 100 / one.len())), "option {option} changes {changed} pixels");
        }
    }
}
