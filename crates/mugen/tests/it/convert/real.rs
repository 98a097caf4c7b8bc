//! Real characters. What is expected of them is read from their files here, by other means than the converter's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use vscc_arena::{Arena, Kit, Pad, Round};
use vscc_core::names::FreeNames;
use vscc_core::step::Facing;
use vscc_core::{Character, Input, Progress, Speed};
use vscc_mugen::Origin;

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/mugen").join(name)
}

fn converted(name: &str) -> Character {
    let def = vscc_mugen::definition_among(&[folder(name)]).unwrap().expect("../shared/data is there");
    let mut character = Character::blank(name);
    vscc_mugen::convert(&mut character, &def, Default::default(), FreeNames::default(), &Progress::default()).unwrap();
    character
}

/// A section's title and rows, in lower case and without spaces, but for a command's keys.
struct Block(String, Vec<(String, String)>);

impl Block {
    fn all_in(path: &Path) -> Vec<Self> {
        let mut blocks: Vec<Self> = Vec::new();
        for line in String::from_utf8_lossy(&std::fs::read(path).unwrap()).lines() {
            let line: String = line.split(';').next().unwrap().split_whitespace().collect();
            match (line.strip_prefix('['), line.split_once('='), blocks.last_mut()) {
                (Some(title), ..) => blocks.push(Self(title.trim_end_matches(']').to_lowercase(), Vec::new())),
                (_, Some(("command", keys)), Some(block)) => block.1.push(("command".into(), keys.into())),
                (_, Some((key, value)), Some(block)) => block.1.push((key.to_lowercase(), value.to_lowercase())),
                _ => {}
            }
        }
        blocks
    }

    fn get(&self, key: &str) -> &str {
        self.1.iter().find(|(found, _)| found == key).map_or("", |(_, value)| value)
    }

    fn number(&self, key: &str) -> Option<i32> {
        self.get(key).split(',').next()?.parse().ok()
    }

    fn triggers(&self) -> impl Iterator<Item = &(String, String)> {
        self.1.iter().filter(|(key, _)| key.starts_with("trigger"))
    }

    fn mentions(&self, text: &str) -> bool {
        self.triggers().any(|(_, trigger)| trigger.contains(text))
    }
}

/// Of all its hits at close range, and those of the states that it runs into without a further input.
fn authors_damage(states: &BTreeMap<i32, Vec<Block>>, state: i32) -> i32 {
    let of = |block: &Block| match block.get("type") {
        "hitdef" if !block.mentions("p2bodydistx>=") => {
            let firings = block.triggers().map(|(key, _)| key).collect::<BTreeSet<_>>().len() as i32;
            firings * block.number("damage").unwrap_or(0)
                + block.number("p1stateno").map_or(0, |next| authors_damage(states, next))
        }
        "targetlifeadd" => -block.number("value").unwrap(),
        "changestate" if !block.mentions("command") => {
            block.number("value").map_or(0, |next| authors_damage(states, next))
        }
        _ => 0,
    };
    states.get(&state).map_or(0, |blocks| blocks.iter().map(of).sum())
}

/// The keys of a ChangeState's commands, as a player would press them, three ticks a direction.
fn presses(entry: &Block, commands: &[Block]) -> Vec<Pad> {
    let pad = |key: &str| {
        let numpad = ["", "DB", "D", "DF", "B", "", "F", "UB", "U", "UF"].iter().position(|name| *name == key);
        let input: Input = numpad.map_or(key.to_owned(), |digit| digit.to_string()).parse().unwrap();
        input.stick.first().map_or(Pad::pressing(input.buttons), |&direction| Pad::toward(direction, Facing::Right))
    };
    let wanted = entry
        .triggers()
        .filter(|(key, _)| key != "trigger2")
        .filter_map(|(_, trigger)| trigger.strip_prefix("command="));
    let (mut pads, mut held) = (Vec::<Pad>::new(), Pad::empty());
    for name in wanted {
        for step in commands.iter().find(|command| command.get("name") == name).unwrap().get("command").split(',') {
            let (keys, last) =
                (pad(step.trim_start_matches(['~', '/', '$'])), pads.last().copied().unwrap_or_default());
            match step {
                _ if step.starts_with('/') => held |= keys,
                _ if !keys.buttons().is_empty() => pads.push(last | keys),
                _ => pads.extend((keys == last).then_some(Pad::empty()).into_iter().chain([keys; 3])),
            }
        }
    }
    [held; 3].into_iter().chain(pads.into_iter().map(|pad| pad | held)).collect()
}

/// The state that comes out and the life that it takes, against a twin who stands `gap` pixels away when it is entered.
fn play(character: &Character, arena: &Arena, pads: &[Pad], gap: i32) -> (Option<i32>, i32) {
    let (mut round, mut state) = (Round::new(arena), None);
    round.fighters[0].meter = 3000;
    for tick in 0..300 {
        if tick + 1 == pads.len() {
            round.fighters[1].body.position.x = round.fighters[0].body.position.x + gap * Speed::PIXEL;
        }
        round.step(arena, &[pads.get(tick).copied().unwrap_or_default()]);
        let shown = round.fighters[0].showing(&arena.kits[0]).and_then(|(id, _)| character.moves.get(id));
        let shown = shown.filter(|shown| shown.role().is_none() && tick + 1 >= pads.len());
        state = state.or(shown.and_then(|shown| Origin::of(shown.source.as_ref()?)?.state));
    }
    (state, (character.life - round.fighters[1].life) as i32)
}

#[test]
#[ignore = "needs ../shared/data"]
fn nine_in_ten_of_kung_fu_mans_attacks_play_with_their_input_and_damage() {
    for (name, count) in [("kfm", 30), ("kfm-2001", 24)] {
        let (character, cmd) = (converted(name), Block::all_in(&folder(name).join("kfm.cmd")));
        let mut states = BTreeMap::<i32, Vec<Block>>::new();
        let mut current = 0;
        for block in Block::all_in(&folder(name).join("kfm.cns")) {
            current = block.0.strip_prefix("statedef").map_or(current, |number| number.parse().unwrap());
            states.entry(current).or_default().push(block);
        }
        let arena = Arena::flat([0, 1].map(|_| Kit::new(&character, character.art_scale)));
        let entries = cmd.iter().filter(|block| block.get("type") == "changestate");
        let attacks = entries.map(|entry| (entry, entry.number("value").unwrap()));
        let attacks: Vec<_> = attacks.filter(|(_, state)| authors_damage(&states, *state) > 0).collect();
        let mut failed = Vec::new();
        for &(entry, state) in &attacks {
            let (wanted, keys) = ((Some(state), authors_damage(&states, state)), presses(entry, &cmd));
            let jumps = entry.mentions("statetype=a");
            let jump = |wait| {
                std::iter::once(Pad::toward(vscc_core::Direction::Up, Facing::Right)).chain(vec![Pad::empty(); wait])
            };
            let pads: Vec<Pad> = jump(26).filter(|_| jumps).chain(keys).collect();
            // A move that lunges first needs room, and one that hits twice needs the victim near.
            let tries = [32, 45, 60].map(|gap| play(&character, &arena, &pads, gap));
            failed.extend((!tries.contains(&wanted)).then(|| format!("{wanted:?}, but {tries:?}")));
        }
        println!("{name}: {} of {} attacks; not {failed:#?}", attacks.len() - failed.len(), attacks.len());
        assert_eq!(attacks.len(), count);
        assert!(failed.len() * 10 <= attacks.len());
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_characters_keep_every_sprite_sound_and_action_and_compile() {
    for (name, air, sprites, sounds) in
        [("kfm", "kfm.air", 281, 12), ("kfm-2001", "kfm.air", 253, 12), ("training", "Training.air", 283, 16)]
    {
        let character = converted(name);
        assert_eq!((character.pictures.count(), character.sounds.count()), (sprites, sounds));
        let out = tempfile::tempdir().unwrap();
        vscc_project::compiled::compile(&character, &out.path().join("OUT.VSC"), &Progress::default()).unwrap();

        let item = |id| character.pictures.get(id).unwrap().source.as_ref().unwrap().item.clone();
        let shown: BTreeSet<String> = character.frames().filter_map(|frame| frame.picture).map(item).collect();
        let held: BTreeSet<String> = character.pictures.iter().map(|(id, _)| item(id)).collect();
        let text = String::from_utf8_lossy(&std::fs::read(folder(name).join(air)).unwrap()).into_owned();
        for fields in text.lines().map(|line| line.split(',').map(str::trim).collect::<Vec<_>>()) {
            if let [group, number, _, _, ticks, ..] = fields[..] {
                let sprite = format!("sprite {group},{number}");
                assert!(
                    shown.contains(&sprite) || !held.contains(&sprite) || ticks == "0",
                    "{name} never shows {sprite}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_converted_kung_fu_man_survives_export_and_another_conversion() {
    let once = converted("kfm");
    super::round_trip::assert_keeps_its_moves(&once, &super::round_trip::there_and_back(&once));
}

/// The figures are those of the original in Ikemen GO 0.99.
#[test]
#[ignore = "needs ../shared/data"]
fn kung_fu_man_chains_follows_up_and_jumps_as_in_the_engine() {
    use super::modern::{bounces_off_the_wall, exchange, highest};
    let kfm = converted("kfm");
    let dealt = |keys: &str| exchange(&kfm, [&format!("1-60:R,{keys}"), ""], 3000)[1];
    let smash_upper = "80-81:D,82-83:D+L,84-85:L,86-87:D,88-89:D+L,90-91:L,92:X";
    assert_eq!(dealt("70:X,84:Y"), 80);
    assert_eq!(["80-81:R,84-86:R,86:A", "80-81:R,84-86:R,86:A,112:A"].map(dealt), [80, 115]);
    assert_eq!(dealt(smash_upper), 201);
    assert_eq!(exchange(&kfm, [&format!("1-60:R,{smash_upper}"), "92:X"], 3000), [0, 201]);
    assert_eq!(["1:U", "1:U,22:U"].map(|keys| highest(&kfm, keys)), [84, 162]);
    let palm = |buttons| bounces_off_the_wall(&kfm, &format!("1-60:R,80-81:D,82-83:D+R,84-85:R,85:{buttons}"));
    assert_eq!(["X", "X+Y"].map(palm), [false, true]);
}
