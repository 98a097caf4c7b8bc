//! Save edits the text in place.

use fastrand::Rng;

use super::text::{read, written};
use super::*;
use crate::patch::comments_in;

fn edited(texts: &[String; 4], old: Option<&Character>, new: &Character) -> [String; 4] {
    TextKind::ALL.map(|part| crate::text::edited(part, &texts[part as usize], old, new))
}

/// Lines taken out, and lines put in.
fn difference(before: &str, after: &str) -> (Vec<String>, Vec<String>) {
    let [before, after] = [before, after].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let steps = similar::capture_diff_slices(similar::Algorithm::Myers, &before, &after);
    let changed = || steps.iter().filter(|step| step.tag() != similar::DiffTag::Equal);
    let taken = changed().flat_map(|step| &before[step.old_range()]).map(|line| line.to_string());
    (taken.collect(), changed().flat_map(|step| &after[step.new_range()]).map(|line| line.to_string()).collect())
}

/// A comment above and beside every line, each with its own number.
fn annotated(text: &str) -> String {
    text.lines().enumerate().map(|(at, line)| format!("# above {at}.\n{line} # beside {at}.\n")).collect()
}

fn random_edit(character: &mut Character, rng: &mut Rng) {
    let ids: Vec<MoveId> = character.moves.iter().map(|(id, _)| id).collect();
    let id = if rng.bool() { MoveId(30) } else { *rng.choice(&ids).unwrap() };
    let (colour, at) = (Rgb(rng.u8(198..202), 40, 40), rng.usize(..4));
    let option = &mut Arc::make_mut(&mut character.palettes)[rng.usize(..3) * 3];
    match rng.u8(..20) {
        0 => _ = option.swaps.insert(colour, Rgb(rng.u8(..), 0, 0)),
        1 => _ = option.swaps.remove(&colour),
        2 => option.automatic ^= true,
        3 => character.life = [1000, 7][rng.usize(..2)],
        4 => character.portrait = rng.bool().then_some(PictureId(0)),
        5 => _ = character.pictures.remove(PictureId(rng.u16(..6))),
        6 => character
            .pictures
            .set(PictureId(rng.u16(..8)), Picture::new("a #1.png", Contents::default(), Point::new(0, rng.i16(..)))),
        7 if ids.len() > 3 => _ = character.moves.remove(id),
        8 => character
            .moves
            .set(MoveId(rng.u32(..34)), Move { frames: vec![plain(2); at], ..Move::for_role(Role::Walk) }),
        9 => character.amend(id, |it| it.name = format!("# {}", rng.u8(..))),
        10 => character.amend(id, |it| it.rank = Rank::ALL[rng.usize(..3)]),
        11 => {
            character.amend(id, |it| it.damage = [Damage::Adjusted(0), Damage::Adjusted(3), Damage::Pinned(0)][at % 3])
        }
        12 => character.amend(id, |it| it.insert_frames(at, vec![attacking(rng.u16(1..4))])),
        13 => character.amend(id, |it| _ = it.remove_frame(at)),
        14 => character.amend(id, |it| it.reorder_frame(at, rng.usize(..3))),
        15 => character.amend(id, |it| it.set_hit(at, Hit { knocks_down: rng.bool(), ..Hit::default() })),
        16 => character.amend(id, |it| it.trigger = Trigger::Player(vec![Input::button(Buttons::C); at % 2])),
        17 => character.amend(id, |it| it.frames.iter_mut().for_each(|frame| frame.contact = Contact::Grab)),
        18 => character.amend(id, |it| it.frames.iter_mut().for_each(|frame| frame.targets.clear())),
        _ => {
            character.amend(id, |it| it.frames.iter_mut().take(at).for_each(|frame| frame.ticks = Ticks(rng.u16(3..6))))
        }
    }
}

fn assert_holds(texts: &[String; 4], character: &Character, seed: u64) {
    let found = read(texts).unwrap_or_else(|problems| panic!("seed {seed}: {}\n{}", problems[0], texts.concat()));
    assert_eq!(written(&found), written(character), "seed {seed}:\n{}", texts.concat());
}

/// The same character as other tools and hands might write it.
fn layouts() -> Vec<[String; 4]> {
    let plain = written(&complete());
    let by_tool = |pretty: fn(&toml::Table) -> String| plain.each_ref().map(|text| pretty(&text.parse().unwrap()));
    let inline = |table: &toml::Table| table.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
    let by_hand = plain.each_ref().map(|text| {
        let text =
            text.replace("[[move]]\n", " [[ \"move\" ]]\n\n").replace(",\n]", "\n]").replace("#c82828", "#C82828");
        text.replace("{ picture = 0,", "{\n ticks = 4, flip = false,\n picture = 0,")
            .replace("{\n ticks = 4, flip = false,\n picture = 0, ticks", "{ picture = 0, ticks")
    });
    vec![by_tool(|table| toml::to_string(table).unwrap()), by_tool(inline), by_hand, plain]
}

#[test]
fn any_edits_to_any_layout_read_back_and_keep_every_comment() {
    let layouts = layouts();
    for seed in 0..240 {
        let mut rng = Rng::with_seed(seed);
        let mut texts = layouts[seed as usize % layouts.len()].clone();
        // A comment cannot stand inside a string.
        if rng.bool() {
            texts = texts.map(|text| if text.contains("\"\"\"") { text } else { annotated(&text) });
        }
        let comments = texts.each_ref().map(|text| comments_in(text));
        let mut character = read(&texts).unwrap();
        for _ in 0..5 {
            let old = character.clone();
            (0..rng.u8(1..4)).for_each(|_| random_edit(&mut character, &mut rng));
            character = valid::tidied(&character);
            texts = edited(&texts, Some(&old).filter(|_| rng.u8(..5) > 0), &character);
            assert_holds(&texts, &character, seed);
        }
        for (text, comments) in texts.iter().zip(comments) {
            let lost: Vec<&str> = comments.lines().filter(|comment| !text.contains(comment)).collect();
            assert!(lost.is_empty(), "seed {seed} lost {lost:?}:\n{text}");
        }
    }
}

#[test]
fn a_file_that_only_vscc_has_written_stays_as_a_new_one_would_be() {
    for seed in 0..100 {
        let (mut character, mut rng) = (complete(), Rng::with_seed(seed));
        let mut texts = written(&character);
        for _ in 0..6 {
            let old = character.clone();
            random_edit(&mut character, &mut rng);
            character = valid::tidied(&character);
            texts = edited(&texts, Some(&old), &character);
            assert_eq!(difference(&texts.concat(), &written(&character).concat()), (vec![], vec![]), "seed {seed}");
        }
    }
}

#[test]
fn one_edit_of_a_commented_windows_file_changes_one_line() {
    let mut bench = Bench::new();
    let commented_out = "# [[move]]\n# id = 31\n# frames = [{ picture = 1 }]\n";
    let mine = format!("\u{feff}{}{commented_out}", annotated(&bench.text("Fighter.MVS"))).replace('\n', "\r\n");
    let mine = mine.replace("\"heavy\"", "'Heavy'");
    bench.write("Fighter.MVS", &mine);
    bench.refresh();
    bench.character.amend(MoveId(30), |kick| kick.frames[2].ticks = Ticks(8));
    bench.save().unwrap();
    assert_eq!(bench.text("Fighter.MVS"), mine.replace("ticks = 7", "ticks = 8"));

    bench.character.moves.remove(MoveId(30));
    bench.save().unwrap();
    assert!(bench.text("Fighter.MVS").ends_with(&commented_out.replace('\n', "\r\n")));
}

#[test]
fn a_comment_stays_with_its_frame() {
    let old = complete();
    let mut texts = written(&old);
    texts[2] = texts[2].replace("  {},\n", "  {}, # wind-up\n  # the parry\n");
    let mut new = old.clone();
    new.amend(MoveId(30), |kick| kick.frames.insert(1, plain(9)));
    let text = &edited(&texts, Some(&old), &new)[2];
    assert!(text.contains("  {}, # wind-up\n  { picture = 0, ticks = 9, targets = [[-20, 0, 20, 100]] },\n  # the parry\n  { picture = 0, ticks = 1,"), "{text}");
}

#[test]
fn only_a_file_that_changes_gets_the_new_version() {
    let old = complete();
    let texts = written(&old).map(|text| text.replace("version = 3", "version = 1"));
    let after = edited(&texts, Some(&old), &Character { life: 5, ..old.clone() });
    assert_eq!(after[..3], texts[..3]);
    assert_eq!(difference(&texts[3], &after[3]).1, ["version = 3\n", "life = 5\n"]);
}
