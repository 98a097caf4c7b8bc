use vscc_core::timing::FrameData;
use vscc_core::{Percent, Rect};
use vscc_media::{AnimationFrame, Audio, encode_animation};

use super::*;

fn names(pack: &Pack) -> Vec<&str> {
    pack.characters.iter().map(|character| character.name.as_str()).collect()
}

fn input(character: &Character, name: &str) -> String {
    named(character, name).inputs()[0].to_string()
}

/// Where each frame's figure is about the origin.
fn places(character: &Character, of: &Move) -> Vec<Rect> {
    of.frames.iter().map(|frame| character.pictures.get(frame.picture.unwrap()).unwrap().figure().unwrap()).collect()
}

fn gif(frames: Vec<Bitmap>, millis: u64) -> Vec<u8> {
    encode_animation(
        frames.into_iter().map(|bitmap| AnimationFrame { bitmap, delay: std::time::Duration::from_millis(millis) }),
    )
    .unwrap()
}

#[test]
fn every_usual_way_to_name_frames_gives_the_same_fighter() {
    for layout in [
        "@#.png",
        "@ (#).png",
        "__@00#.PNG",
        "adventurer-@-0#.png",
        "0_Golem_@_00#.png",
        "@/#.png",
        "PNG Sequences/@/HeroKnight_@_#.png",
        "@/frame_0#_delay-0.1s.png",
        "#_@.png",
        "@_ninja_#.jpg",
        "héros 勇者 @ #.png",
    ] {
        let folder = Folder::new();
        for (name, frames) in [("Idle", poses(10)), ("Walking", walk(RED)), ("Attack", punch(RED))] {
            folder.frames(&layout.replace('@', name), &frames);
        }
        assert_eq!(folder.pack().characters.len(), 1, "{layout}");
        let character = folder.import();
        assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(10)), "{layout}");
        assert!(shown(&character, role(&character, Role::Walk)) == figures(&walk(RED)), "{layout}");
        assert_eq!(input(&character, "Attack"), "5A", "{layout}");
    }
}

#[test]
fn numbered_pictures_with_no_meaning_are_one_move() {
    let character = Folder::new().frames("P#.png", &poses(4)).import();
    assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(4)));
}

#[test]
fn a_strip_with_only_the_fighters_name_stands_if_nothing_else_does() {
    let folder = Folder::new();
    folder
        .put("Tom.png", &strip(poses(3)))
        .put("Tom_run.png", &strip(walk(RED)))
        .put("Tom_jab.png", &strip(punch(RED)));
    let character = folder.import();
    assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(3)));
}

#[test]
fn a_single_picture_stands_and_lunges() {
    let character = Folder::new().put("me.png", &fighter(RED, 0, 2, 0)).import();
    assert_eq!((art_pictures(&character), input(&character, "Lunge").as_str()), (1, "5A"));
}

#[test]
fn the_quickest_attack_is_on_a_and_each_stance_has_its_own_buttons() {
    let folder = Folder::of_strips();
    folder.put("Attack_1.png", &strip([poses(3), punch(RED)].concat()));
    folder.put("air-attack1.png", &strip(punch(RED))).put("crouch attack.png", &strip(punch(RED)));
    let character = folder.import();
    let inputs = ["Punch", "Attack 1", "Air Attack 1", "Crouch Attack"].map(|name| input(&character, name));
    assert_eq!(inputs, ["5A", "5B", "5A", "2A"]);
    assert!(named(&character, "Air Attack 1").is_air_only());
}

#[test]
fn an_attack_of_any_timing_can_be_seen_coming_and_does_not_lead_into_itself() {
    let kick = |reaches: &[u16]| reaches.iter().map(|&reach| fighter(RED, 1, reach, 0)).collect();
    for (frames, millis) in [(kick(&[1, 20, 5]), 20), (kick(&[1, 20, 5]), 900), (kick(&[20, 21]), 100)] {
        let folder = Folder::of_strips();
        folder.write("Kick.gif", gif(frames, millis));
        let character = folder.import();
        let data = FrameData::of(&character, character.moves.named("Kick").unwrap().0);
        assert!((3..=30).contains(&data.startup) && data.active >= 2 && data.recovery >= 5, "{data:?}");
        assert!(data.on_hit.is_none_or(|lead| (0..3).contains(&lead)), "{data:?}");
    }
}

#[test]
fn strips_with_other_cells_and_trimmed_frames_keep_the_feet_in_place() {
    let usual = Folder::of_strips().import();
    let wide = punch(RED).into_iter().map(|pose| Paper::new(100, 70, CLEAR).paste(&pose, 7, 13).bitmap());
    let trim = |pose: Bitmap| {
        let sprite = pose.sprite(Key::None);
        pose.cropped(sprite.left, sprite.top, sprite.width, sprite.height)
    };
    let folder = Folder::of_strips();
    folder
        .put("Kick.png", &strip(wide.collect()))
        .frames("Jab#.png", &punch(RED).into_iter().map(trim).collect::<Vec<_>>());
    let character = folder.import();
    for name in ["Kick", "Jab"] {
        assert_eq!(places(&character, named(&character, name)), places(&usual, named(&usual, "Punch")), "{name}");
    }
}

#[test]
fn art_that_faces_left_is_turned_unless_the_user_says_otherwise() {
    let folder = Folder::new();
    for (name, frames) in [("idle#.png", poses(2)), ("punch#.png", punch(RED))] {
        folder.frames(name, &frames.into_iter().map(Bitmap::mirrored).collect::<Vec<_>>());
    }
    let character = folder.import();
    assert!(shown(&character, named(&character, "Punch")) == figures(&punch(RED)));
    assert_eq!(folder.pack().plan(0, Some(vscc_core::step::Facing::Right)).faces(), vscc_core::step::Facing::Right);
}

#[test]
fn of_art_in_every_direction_the_right_side_is_taken() {
    let folder = Folder::new();
    for (way, shirt) in [("down", BLUE), ("left", BLUE), ("right", RED)] {
        folder
            .put(&format!("walk_{way}.png"), &strip(walk(shirt)))
            .put(&format!("attack_{way}.png"), &strip(punch(shirt)));
    }
    let character = folder.import();
    assert!(shown(&character, role(&character, Role::Walk)) == figures(&walk(RED)));
    assert_eq!(art_pictures(&character), 7);
}

#[test]
fn forms_of_one_character_merge_and_other_characters_are_offered() {
    let folder = Folder::new();
    folder.put("Sheets/Red/idle.png", &strip(poses(3))).put("Sheets/Red/punch.png", &strip(punch(RED)));
    folder.write("Previews/red/idle.gif", gif(poses(3), 200)).write("Previews/red/walk.gif", gif(walk(RED), 100));
    folder.put("Sheets/Blue/idle.png", &fighter(BLUE, 0, 2, 0)).put("Sheets/Blue/punch.png", &strip(punch(BLUE)));
    folder
        .put("preview.png", &Paper::new(300, 200, DARK.opaque()).bitmap())
        .write("License.txt", "CC0")
        .write("._idle.png", "x");
    assert_eq!(names(&folder.pack()), ["Red", "Blue"]);
    assert_eq!((folder.pack().find("BLU").unwrap(), folder.pack().find("green").is_err()), (1, true));
    let character = folder.import();
    assert_eq!((art_pictures(&character), role(&character, Role::Stand).frames[0].ticks.0), (10, 12));
}

#[test]
fn characters_in_one_folder_are_told_apart_by_their_names() {
    let folder = Folder::new();
    for (who, shirt) in [("fire_knight", RED), ("spr_mage", BLUE)] {
        folder
            .put(&format!("{who}_idle.png"), &fighter(shirt, 0, 2, 0))
            .put(&format!("{who}_run_strip4.png"), &strip(walk(shirt)));
    }
    assert_eq!(names(&folder.pack()), ["Fire Knight", "Mage"]);
}

#[test]
fn a_projectile_is_launched_and_an_effect_is_left_out() {
    let ball = Paper::new(16, 16, CLEAR).block([2, 5, 12, 6], Rgb(255, 220, 0)).bitmap();
    let folder = Folder::of_strips();
    folder
        .put("Shot.png", &strip(punch(RED)))
        .put("Arrow.png", &ball)
        .put("fx/dust.png", &ball)
        .put("Shadow.png", &ball);
    let character = folder.import();
    let arrow = character.moves.named("Arrow").unwrap();
    assert!(arrow.1.frames[0].strikes() && named(&character, "Shot").links().eq([arrow.0]));
    assert_eq!(art_pictures(&character), 11);
}

#[test]
fn a_shot_with_nothing_to_shoot_gets_a_flame_until_the_art_has_an_arrow() {
    let folder = Folder::of_strips();
    let mut character = folder.put("Shoot.png", &strip(punch(RED))).import();
    let (id, flame) = character.moves.named("Shoot Flame").unwrap();
    let spawn = named(&character, "Shoot").frames[1].spawn.unwrap();
    assert!(flame.frames[0].strikes() && spawn.projectile == id && (22..=26).contains(&spawn.offset.y), "{spawn:?}");
    assert!(folder.import_into(&mut character).summary.contains("nothing has changed"));
    folder.put("Arrow.png", &Paper::new(16, 16, CLEAR).block([2, 5, 12, 6], BLUE).bitmap()).import_into(&mut character);
    assert!(named(&character, "Shoot").links().eq([character.moves.named("Arrow").unwrap().0]));
    assert!(character.moves.named("Shoot Flame").is_none());
}

#[test]
fn a_pose_that_is_made_a_shot_stays_in_its_role_and_launches_the_packs_arrow() {
    let folder = Folder::of_strips();
    folder.put("Arrow.png", &Paper::new(16, 16, CLEAR).block([2, 5, 12, 6], BLUE).bitmap());
    for picked in [&[(0, 1)][..], &[(0, 0), (0, 1), (0, 2)]] {
        let (mut plan, mut character) = (folder.plan(), Character::blank("Hero"));
        plan.group(picked, crate::Use::Shoot(vscc_core::Environment::STAND));
        plan.apply(&mut character, &mut FreeNames::default()).unwrap();
        assert!(shown(&character, role(&character, Role::Stand)) == figures(&poses(3)));
        assert!(named(&character, "Shoot").links().eq([character.moves.named("Arrow").unwrap().0]));
    }
}

#[test]
fn sounds_are_used_by_their_names() {
    let wav = |level| Audio { rate: 8000, channels: 1, samples: vec![level; 80] }.to_wav();
    let folder = Folder::of_strips();
    folder
        .write("sfx/hit1.wav", wav(1))
        .write("sfx/whoosh.wav", wav(2))
        .put("Hurt.png", &strip(poses(2)))
        .write("sfx/hurt.wav", wav(3));
    let character = folder.import();
    let file = |id: Option<_>| character.sounds.get(id.unwrap()).unwrap().file.as_str();
    let punch = named(&character, "Punch");
    let heard = [punch.hit_of(1).hit_sound, punch.frames[1].sound, role(&character, Role::Struck).frames[0].sound];
    assert_eq!(heard.map(file), ["hit1.wav", "whoosh.wav", "hurt.wav"]);
}

#[test]
fn art_of_any_size_is_shown_about_as_high_and_jumps_as_long() {
    for (times, scale) in [(1, 300), (3, 100), (8, 33)] {
        let small = fighter(RED, 0, 2, 0);
        let pixels = (0..CELL.1 * times).flat_map(|y| (0..CELL.0 * times).map(move |x| (x / times, y / times)));
        let big = Bitmap::from_rgba(CELL.0 * times, CELL.1 * times, pixels.map(|(x, y)| small.pixel(x, y)).collect());
        let character = Folder::new().put("idle.png", &big).import();
        assert_eq!(character.art_scale, Percent(scale));
        let rise = vscc_core::rules::Gait::of(&character).jump.y.0 / character.gravity.0;
        assert!((20..27).contains(&rise), "{rise}");
    }
}

#[test]
fn a_damaged_file_is_an_error_if_named_and_a_note_if_found() {
    let folder = Folder::of_strips();
    folder.write("Kick.png", &strip(punch(RED)).to_png()[..60]);
    assert!(folder.plan().notes.iter().any(|note| note.contains("Kick.png") && note.contains("damaged")));
    let error =
        Pack::read(&[folder.path().join("Idle.png"), folder.path().join("Kick.png")], Cutting::default()).unwrap_err();
    assert!(error.to_string().contains("Kick.png"), "{error}");
}

#[test]
fn plain_blows_get_the_buttons_before_quicker_odd_ones_and_a_copy_gets_none() {
    let slow = || strip([poses(3), punch(RED)].concat());
    let folder = Folder::new();
    folder.put("Idle.png", &strip(poses(3))).put("Dash Attack.png", &strip(punch(RED)));
    let character =
        folder.put("H. Kick.png", &slow()).put("L. Punch.png", &slow()).put("L. Punch no dust.png", &slow()).import();
    assert_eq!(["L Punch", "H Kick", "Dash Attack"].map(|name| input(&character, name)), ["5A", "5B", "5C"]);
    assert!(named(&character, "L Punch No Dust").inputs().is_empty());
}

#[test]
fn a_projectile_goes_to_the_attack_that_it_is_named_after_or_drawn_behind() {
    let ball = |colour| {
        Paper::new(CELL.0, CELL.1, CLEAR).block([20, 22, 14, 6], colour).block([23, 19, 6, 12], colour).bitmap()
    };
    let folder = Folder::of_strips();
    let blow = Vec::from_iter((80..).zip([1, 20, 6]).map(|(mark, reach)| fighter(RED, 0, reach, mark)));
    folder
        .put("Zork.png", &strip([poses(12).split_off(11), blow.clone()].concat()))
        .put("Zork projectile.png", &ball(BLUE));
    let character = folder.put("Hadouken.png", &strip([blow.clone(), vec![ball(Rgb(0, 255, 255))]].concat())).import();
    for name in ["Zork", "Hadouken"] {
        let (own, _) = character.moves.named(&format!("{name} Projectile")).unwrap();
        assert!(named(&character, name).links().eq([own]), "{name}");
        assert!(shown(&character, named(&character, name)).ends_with(&figures(&blow)), "{name}");
    }
}

#[test]
fn a_ready_pose_stands_only_if_nothing_else_does() {
    let folder = Folder::new();
    folder.put("Ready.png", &strip(poses(2))).put("Walk.png", &strip(walk(RED)));
    assert_eq!(role(&folder.import(), Role::Stand).name, "Ready");
    assert_eq!(role(&folder.put("Idle.png", &strip(poses(3))).import(), Role::Intro).name, "Ready");
}
