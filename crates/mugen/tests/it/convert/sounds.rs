//! Hits that use the engine's common sounds.

use vscc_core::{Character, Contents, Progress};
use vscc_mugen::export::{Extras, package};

use super::fixture::*;

fn three_punches() -> Fixture {
    let entries = [(200, "x"), (210, "y"), (220, "boom")].map(|(state, command)| standing_entry(state, command));
    let sounds = [(200, "5,0\nguardsound = 6,0"), (210, "5,2\nanimtype = Hard"), (220, "S5,0")];
    let states = sounds.map(|(state, sounds)| punch(state, &format!("30\nhitsound = {sounds}"), ""));
    Fixture::new(&entries.concat(), &states.concat())
}

/// Those of the punches.
fn exported_hit_sounds(character: &Character) -> Vec<String> {
    let files = package(character, "out", &Extras::default(), &Progress::default()).unwrap().files;
    let cns = vscc_media::text(&files.iter().find(|file| file.name == "out.cns").unwrap().bytes);
    cns.lines().filter_map(|line| line.strip_prefix("hitsound = ")).take(3).map(str::to_owned).collect()
}

#[test]
fn a_hit_with_a_common_sound_gets_one_of_ours() {
    let (character, _) = three_punches().convert();
    let heard = [200, 210, 220].map(|state| {
        let hit = of_state(&character, state).1.hit_of(1);
        [hit.hit_sound, hit.block_sound].map(|sound| character.sounds.get(sound.unwrap()).unwrap().file.as_str())
    });
    assert_eq!(
        heard,
        ["box-light-hit.wav", "box-heavy-hit.wav", "box-5-0.wav"].map(|hit| [hit, "box-blocked-hit.wav"])
    );
}

#[test]
fn export_gives_the_engines_sound_back_unless_the_user_has_replaced_ours() {
    let fixture = three_punches();
    let (mut character, _) = fixture.convert();
    assert_eq!(exported_hit_sounds(&character), ["5, 0", "5, 2", "S0, 0"]);
    let light = of_state(&character, 200).1.hit_of(1).hit_sound.unwrap();
    character.sounds.get_mut(light).unwrap().contents = Contents::from_bytes(wav(9));
    fixture.convert_into(&mut character).unwrap();
    assert_eq!(exported_hit_sounds(&character), ["S0, 1", "5, 2", "S0, 0"]);
}
