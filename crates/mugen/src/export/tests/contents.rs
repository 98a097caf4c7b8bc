//! What is in the files, as the converter's readers see it.

use std::collections::{BTreeMap, BTreeSet};

use vscc_core::recolour::Recolours;
use vscc_core::*;
use vscc_media::{Audio, Key, Palette, PaletteFormat, Rgb, Sprite};

use super::fighters;
use super::scenes::Scenes;
use crate::export::{Extras, Package, package};
use crate::read::cns::{Controller, State};
use crate::read::expr::Expr;
use crate::read::sff::{LARGE_PORTRAIT, SMALL_PORTRAIT, Sff};
use crate::read::text::Section;
use crate::read::{Number, air, cmd, cns, snd, text};

/// The common states wait for these to end.
const ENDING_ACTIONS: [i32; 26] = [
    5, 6, 10, 12, 40, 47, 120, 121, 122, 140, 141, 142, 5000, 5001, 5002, 5010, 5011, 5012, 5020, 5021, 5022, 5030,
    5100, 5170, 5120, 190,
];
const OTHER_ACTIONS: [i32; 37] = [
    0, 11, 20, 21, 41, 42, 43, 100, 105, 130, 131, 132, 150, 151, 152, 170, 175, 180, 5005, 5006, 5007, 5015, 5016,
    5017, 5025, 5026, 5027, 5040, 5050, 5070, 5080, 5090, 5110, 5160, 5200, 5210, 5300,
];
const COMMON_STATES: [i32; 10] = [0, 11, 20, 50, 120, 5030, 5040, 5050, 5100, 5110];

struct Exported(Package);

impl Exported {
    fn of(character: &Character) -> Self {
        Self(package(character, "x", &Extras::default(), &Progress::default()).unwrap())
    }

    fn file(&self, name: &str) -> &[u8] {
        &self.0.files.iter().find(|file| file.name == name).unwrap().bytes
    }

    /// Fails on anything that the reader does not understand.
    fn read<T>(&self, name: &str, read: impl FnOnce(&[Section], &mut crate::Report) -> T) -> T {
        let mut report = crate::Report::default();
        let read = read(&text::sections(name, &vscc_media::text(self.file(name)), &mut report), &mut report);
        // The reader understands added light, and says only what the converter would make of it.
        assert_eq!(report.findings().find(|finding| !finding.what.starts_with("added or")), None);
        read
    }

    fn setting(&self, name: &str, section: &str, key: &str) -> String {
        self.read(name, |all, _| all.iter().find(|it| it.is(section)).unwrap().get(key).unwrap().1.to_owned())
    }

    fn states(&self) -> Vec<State> {
        ["x.cns", "x.cmd"].into_iter().flat_map(|name| self.read(name, cns::states)).collect()
    }

    fn sff(&self) -> Sff<'_> {
        Sff::read(self.file("x.sff")).unwrap()
    }

    fn sprite(&self, number: Number, option: Option<usize>) -> (Sprite, Point) {
        let sff = self.sff();
        let entry = sff.sprites.iter().find(|entry| entry.number == number).unwrap();
        (entry.bitmap(&sff.palettes[option.unwrap_or(entry.palette)]).unwrap().sprite(Key::None), entry.axis)
    }

    fn notes(&self) -> String {
        self.0.notes.iter().map(ToString::to_string).collect()
    }

    fn note_on(&self, name: &str) -> &'static str {
        self.0.notes.iter().find(|note| note.concerns.iter().any(|it| it == name)).unwrap().difference
    }

    /// The engines pass over most of what is missing in silence.
    fn assert_complete(&self) {
        let (actions, states) = (self.read("x.air", air::read), self.states());
        let sprites: Vec<Number> = self.sff().sprites.iter().map(|entry| entry.number).collect();
        assert_eq!(sprites.iter().collect::<BTreeSet<_>>().len(), sprites.len());
        for number in ENDING_ACTIONS.iter().chain(&OTHER_ACTIONS) {
            let action = actions.get(number).unwrap_or_else(|| panic!("action {number} is missing"));
            assert!(action.elements.iter().all(|it| it.sprite.is_some() && !it.targets.is_empty()), "action {number}");
            assert!(action.length().is_some() || !ENDING_ACTIONS.contains(number), "action {number} never ends");
        }
        let shown = actions.values().flat_map(|action| action.elements.iter().filter_map(|element| element.sprite));
        let groups = [(5000, 3), (5010, 3), (5030, 6), (5040, 3), (5060, 2), (5070, 3)];
        let groups = groups.into_iter().flat_map(|(group, count)| (group..group + 3).map(move |group| (group, count)));
        let stock =
            groups.chain([(5020, 3)]).flat_map(|(group, count)| (0..count).map(move |at| Number(group, 10 * at)));
        for wanted in shown.chain(stock).chain([Number(0, 0), SMALL_PORTRAIT, LARGE_PORTRAIT]) {
            assert!(sprites.contains(&wanted), "sprite {wanted:?} is missing");
        }

        let commands = self.read("x.cmd", |sections, report| cmd::read(sections, report));
        for name in ["holdfwd", "holdback", "holdup", "holddown", "recovery", "FF", "BB"] {
            assert!(commands.contains_key(name), "command {name} is missing");
        }
        assert!(commands.len() <= 128, "M.U.G.E.N cannot load {} commands", commands.len());
        let numbers: BTreeSet<i32> = states.iter().map(|state| state.number).chain(COMMON_STATES).collect();
        assert_eq!(states.iter().map(|state| state.number).collect::<BTreeSet<_>>().len(), states.len());
        assert!([-1, 180, 191].iter().all(|number| numbers.contains(number)));
        let sounds = snd::Snd::read(self.file("x.snd")).unwrap().sounds;
        for state in &states {
            let shown = state.fields.get("anim").into_iter().flat_map(|field| choices(&field.text));
            assert!(shown.into_iter().all(|number| actions.contains_key(&number)), "state {}", state.number);
            for controller in &state.controllers {
                assert!(!controller.groups.is_empty(), "{} has no trigger", controller.place);
                assert!(controller.fields.0.iter().all(|field| field.items().is_some() || is_words(&field.key)));
                controller
                    .walk(&mut |kind| assert!(!matches!(kind, Expr::Command(name) if !commands.contains_key(name))));
                let is_refused = controller.fields.0.iter().any(|field| field.text.contains('~'));
                assert!(!is_refused, "M.U.G.E.N cannot parse {}", controller.place);
                controller.walk(&mut |expr| assert!(!matches!(expr, Expr::Unary("~", _)), "{}", controller.place));
                let number = |key| controller.fields.get(key).map(|field| choices(&field.text));
                let value = |kinds: &[&str]| kinds.contains(&&*controller.kind).then(|| number("value")).flatten();
                let entered =
                    [value(&["changestate", "selfstate", "targetstate"]), number("stateno"), number("p1stateno")];
                assert!(entered.iter().flatten().flatten().all(|to| numbers.contains(to)), "{}", controller.place);
                let played = [value(&["changeanim", "changeanim2"]), number("projanim"), number("projhitanim")];
                let shown = number("anim").filter(|_| controller.kind == "explod");
                assert!(
                    played.iter().chain([&shown]).flatten().flatten().all(|to| actions.contains_key(to)),
                    "{}",
                    controller.place
                );
                if controller.kind == "playsnd" {
                    let played = &controller.fields.get("value").unwrap().text;
                    // The engines' own sounds have an F before their group.
                    let (group, numbers) = played.split_once(", ").unwrap();
                    let is_packed =
                        |number| sounds.iter().any(|(key, _)| *key == Number(group.parse().unwrap(), number));
                    assert!(group == "F7" || choices(numbers).into_iter().all(is_packed), "{}", controller.place);
                }
            }
        }
    }
}

/// The numbers that a parameter may come to: one, or those that `ifelse` chooses among. None if it is read from the fighter.
fn choices(text: &str) -> Vec<i32> {
    if text == "Anim" || text.starts_with("var(") {
        return Vec::new();
    }
    let numbers: Vec<i32> = text.split(", ").filter_map(|part| part.trim_end_matches(')').parse().ok()).collect();
    assert_eq!(numbers.len(), text.matches("ifelse").count() + 1, "{text}");
    numbers
}

/// Parameters that are not expressions.
fn is_words(key: &str) -> bool {
    ["attr", "reversal.attr", "hitflag", "name", "value", "value2", "priority"].contains(&key)
}

pub fn block(width: u16, height: u16, colours: impl IntoIterator<Item = Rgb>) -> Picture {
    let colours: Vec<Rgb> = std::iter::once(Rgb::default()).chain(colours).collect();
    let pixels = (0..usize::from(width) * usize::from(height)).map(|at| (at % (colours.len() - 1)) as u8 + 1).collect();
    let sprite =
        Sprite { canvas_width: width, canvas_height: height, width, height, pixels, colours, ..Sprite::default() };
    Picture::new("block.png", Contents::from_sprite(sprite), Point::new(width as i16 / 2, height as i16))
}

pub fn made_of(picture: Picture) -> Character {
    let mut character = Character::blank("Block");
    for (id, _) in character.moves.clone().iter() {
        character.amend(id, |required| {
            (required.frames[0].picture, required.frames[0].targets) =
                (Some(PictureId(0)), Vec::from_iter(picture.figure()));
        });
    }
    character.pictures.set(PictureId(0), picture);
    character
}

#[test]
fn nothing_that_the_engines_need_or_that_the_code_names_is_missing() {
    let one_pixel = made_of(block(1, 1, [Rgb(9, 9, 9)]));
    for character in [vscc_sample::fighter(), fighters::bare(), fighters::acrobat(), Scenes::new().character, one_pixel]
    {
        Exported::of(&character).assert_complete();
    }
}

#[test]
fn random_moves_and_hundreds_of_them_export_whole() {
    for (seed, count) in [(1, 1), (2, 5), (3, 36), (4, 36), (5, 600)] {
        Exported::of(&fighters::random(seed, count)).assert_complete();
        Exported::of(&fighters::random_modern(seed, count)).assert_complete();
    }
}

#[test]
fn more_inputs_need_no_more_commands() {
    let [few, many] = [fighters::bare(), fighters::crowded()].map(|character| Exported::of(&character));
    many.assert_complete();
    assert_eq!(
        few.read("x.cmd", |sections, report| cmd::read(sections, report)).len(),
        many.read("x.cmd", |sections, report| cmd::read(sections, report)).len()
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn imported_packs_and_converted_characters_export_whole() {
    for pack in ["martial-hero", "streets-of-fight", "prehistoric/gif-example"] {
        Exported::of(&fighters::imported(pack)).assert_complete();
    }
    for name in ["kfm", "kfm-2001"] {
        Exported::of(&fighters::converted(name)).assert_complete();
    }
}

#[test]
fn each_palette_shows_the_fighter_as_its_option_does() {
    let sample = vscc_sample::fighter();
    let (exported, recolours) = (Exported::of(&sample), Recolours::of(&sample));
    let standing = sample.pictures.get(sample.standing_frame().unwrap().picture.unwrap()).unwrap();
    let art = standing.sprite().unwrap();
    let colours = |sprite: &Sprite| -> Vec<Option<Rgb>> {
        sprite.pixels.iter().map(|&index| (index > 0).then(|| sprite.colours[usize::from(index)])).collect()
    };
    assert_eq!(exported.sff().choices.unwrap().len(), PALETTE_OPTIONS);
    for option in 0..PALETTE_OPTIONS {
        let (shown, axis) = exported.sprite(Number(0, 0), Some(option));
        let wanted: Vec<_> = colours(&art).into_iter().map(|it| Some(recolours.colour(option, it?))).collect();
        assert_eq!(colours(&shown), wanted);
        assert_eq!((-axis.x, axis.y), (standing.bounds(&art).left, standing.bounds(&art).top));
        let act = Palette::decode_as(exported.file(&format!("x-{}.act", option + 1)), PaletteFormat::MugenAct).unwrap();
        assert!(act.colours.into_iter().eq(exported.sff().palettes[option].iter().map(|&it| Rgb::of(it))));
    }
}

#[test]
fn every_index_and_run_length_survives_packing() {
    let mut picture = block(255, 40, (0..255).map(|level| Rgb(level, 0, 7)));
    let mut sprite = Sprite::clone(&picture.sprite().unwrap());
    sprite.pixels[255..5000].fill(0x41);
    picture.contents = Contents::from_sprite(sprite.clone());
    assert_eq!(Exported::of(&made_of(picture)).sprite(Number(0, 0), None).0, sprite);
}

#[test]
fn a_projectile_keeps_its_colours_in_every_palette() {
    let exported = Exported::of(&vscc_sample::fighter());
    let palettes: BTreeMap<_, _> = exported.sff().sprites.iter().map(|entry| (entry.number, entry.palette)).collect();
    let states = exported.states();
    let shot = states.iter().flat_map(|state| &state.controllers).find_map(|it| it.fields.get("projanim")).unwrap();
    assert!(palettes[&Number(shot.text.parse().unwrap(), 0)] >= PALETTE_OPTIONS);
    assert_eq!([Number(0, 0), Number(5000, 0), Number(5062, 10)].map(|number| palettes[&number]), [0; 3]);
}

#[test]
fn small_and_large_art_stands_as_tall_as_other_fighters() {
    let cases = [(100, 100, 320), (86, 100, 320), (40, 100, 128), (400, 100, 1280), (45, 200, 160), (420, 25, 1280)];
    for (height, scale, screen) in cases {
        let art = made_of(block(height / 3, height, [Rgb(200, 0, 0)]));
        let exported = Exported::of(&Character { art_scale: Percent(scale), ..art });
        assert_eq!(exported.setting("x.def", "info", "localcoord"), format!("{screen}, {}", screen * 3 / 4));
        let sizes = [SMALL_PORTRAIT, LARGE_PORTRAIT].map(|number| exported.sprite(number, None).0);
        let usual = |pixels: u16| (f64::from(pixels) * 320.0 / f64::from(screen)).round() as u16;
        assert_eq!([&sizes[1].canvas_width, &sizes[1].canvas_height].map(|side| usual(*side)), [120, 140]);
        assert!(usual(sizes[0].canvas_width).abs_diff(25) <= 1 && sizes.iter().all(|it| it.width > 0));
    }
}

#[test]
fn text_in_another_script_is_exported_as_written() {
    for (name, on_the_bar) in [("豪鬼", "akuma"), ("Зангиев", "Zangiev"), ("김갑환", "gimgabhwan")] {
        let mut named = Character { name: name.into(), author: name.into(), ..vscc_sample::fighter() };
        named.amend(named.moves.named("Jab").unwrap().0, |jab| jab.name = format!("{name}!"));
        let extras = Extras { win_quotes: vec![format!("{name}; 一瞬千撃")], ..Extras::default() };
        let exported = Exported(package(&named, "akuma", &extras, &Progress::default()).unwrap());
        for (key, text) in [("name", name), ("displayname", name), ("author", name), ("lifebarname", on_the_bar)] {
            assert_eq!(exported.setting("akuma.def", "info", key), format!("\"{text}\""));
        }
        assert_eq!(exported.setting("akuma.cns", "quotes", "victory1"), format!("\"{name}, 一瞬千撃\""));
        assert!(str::from_utf8(exported.file("movelist.dat")).unwrap().contains(&format!("{name}!")));
        assert!(exported.notes().contains("screenpack's font"));
    }
    let [one, other] = ["豪鬼", "春麗"].map(crate::export::plain_name);
    assert!(one != other && one.starts_with("fighter-"), "{one}");
}

#[test]
fn names_stay_text() {
    let hostile = "Ry\u{16b} \"x\"; y\r\n[Statedef 77]\u{2028}type = S\u{1b}\\";
    let mut named = Character { documents: Vec::new(), ..vscc_sample::fighter() };
    (named.name, named.author) = (hostile.into(), hostile.into());
    for (id, _) in named.moves.clone().iter() {
        named.amend(id, |renamed| renamed.name = hostile.into());
    }
    let extras = Extras { win_quotes: vec!["Again?".into(), hostile.into()], ..Extras::default() };
    let exported = Exported(package(&named, "x", &extras, &Progress::default()).unwrap());
    exported.assert_complete();
    assert_eq!(exported.states().len(), Exported::of(&vscc_sample::fighter()).states().len());
    let respelt = "\"Ryu 'x', y [Statedef 77] type = S /\"";
    assert_eq!(exported.setting("x.def", "info", "displayname"), respelt);
    assert_eq!(exported.setting("x.cns", "quotes", "victory2"), respelt);
    assert!(exported.notes().contains("respelt"));
    for name in ["x.def", "x.air", "x.cmd", "x.cns"] {
        let text = str::from_utf8(exported.file(name)).unwrap();
        assert!(
            text.split("\r\n").all(|line| !line.contains(|it: char| it.is_control() || it == '\u{2028}')),
            "{name}"
        );
    }
}

#[test]
fn every_sound_is_a_wav_that_the_engines_accept() {
    let mut character = made_of(block(30, 90, [Rgb(1, 2, 3)]));
    let sounds = [(1, vec![500]), (6, vec![600; 6000]), (2, vec![700; 2000])];
    for (slot, (channels, samples)) in (0..).zip(sounds) {
        let wav = Audio { rate: 22_050, channels, samples }.to_wav();
        character.sounds.set(SoundId(slot), Sound::new("noise.wav", Contents::from_bytes(wav)));
        character.amend(MoveId(slot.into()), |role| role.frames[0].sound = Some(SoundId(slot)));
    }
    let exported = Exported::of(&character);
    let sounds = snd::Snd::read(exported.file("x.snd")).unwrap().sounds;
    assert!(sounds.iter().all(|(_, wav)| wav.len() >= 128));
    let heard = sounds.iter().map(|(_, wav)| Audio::decode(wav).unwrap()).map(|it| (it.channels, it.samples[0]));
    assert_eq!(heard.collect::<Vec<_>>(), [(1, 500), (1, 600), (2, 700)]);
    assert!(exported.notes().contains("mixed to one: noise.wav"));
}

#[test]
fn only_the_sounds_that_a_move_plays_are_packed() {
    let mut sample = vscc_sample::fighter();
    let packed = Exported::of(&sample).file("x.snd").to_vec();
    let wav = Audio { rate: 22_050, channels: 1, samples: vec![1; 3_000_000] }.to_wav();
    let music = sample.add_sounds(vec![Sound::new("music.wav", Contents::from_bytes(wav))]).unwrap()[0];
    let exported = Exported::of(&sample);
    assert!(exported.file("x.snd") == packed);
    assert!(exported.note_on("music.wav").contains("left out"));

    let jab = sample.moves.named("Jab").unwrap().0;
    sample.amend(jab, |jab| jab.frames[0].sound = Some(music));
    let exported = Exported::of(&sample);
    exported.assert_complete();
    assert!(exported.note_on("music.wav").contains("uncompressed"));
}

#[test]
fn each_setting_that_is_changed_is_reported() {
    fn role(character: &mut Character, role: Role, change: impl FnOnce(&mut Move)) {
        character.amend(character.moves.with_role(role).unwrap().0, change);
    }
    type Change = fn(&mut Character);
    let changes: [(&str, Change); 6] = [
        ("gravity", |it| it.gravity = Speed(0)),
        ("life", |it| it.life = u32::MAX),
        ("folder's name", |it| it.name.clear()),
        ("blended", |it| role(it, Role::Stand, |stand| stand.frames[0].opacity = Percent(50))),
        ("no target box", |it| role(it, Role::GetUp, |rising| rising.frames[0].targets.clear())),
        ("cut short", |it| {
            role(it, Role::Crouch, |it| it.looping = Some(Loop { first: 0, last: 0, repeat: Repeat::Times(2000) }))
        }),
    ];
    let mut plain = fighters::bare();
    let rising = Move { frames: vec![plain.standing_frame().unwrap().clone()], ..Move::for_role(Role::GetUp) };
    for own in [Role::Stand, Role::GetUp, Role::Knockdown, Role::Crouch] {
        if let Some((id, _)) = plain.moves.with_role(own) {
            plain.moves.remove(id);
        }
        plain.moves.add(Move { frames: rising.frames.clone(), ..Move::for_role(own) }).unwrap();
    }
    let plain_notes = Exported::of(&plain).notes();
    let is_unreported = |(words, change): &(&str, Change)| {
        let mut changed = plain.clone();
        change(&mut changed);
        assert!(!plain_notes.contains(words), "{plain_notes}");
        !Exported::of(&changed).notes().contains(words)
    };
    assert_eq!(changes.into_iter().filter(is_unreported).map(|(words, _)| words).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_blow_on_a_held_victim_keeps_its_sound() {
    let mut acrobat = fighters::acrobat();
    let (id, sound) = (acrobat.moves.named("Grab and knee").unwrap().0, acrobat.sounds.iter().next().unwrap().0);
    acrobat.amend(id, |knee| knee.set_hit(3, Hit { hit_sound: Some(sound), ..knee.hit_of(3) }));
    let states = Exported::of(&acrobat).states();
    let knee = states.iter().find(|state| state.heading.as_deref() == Some("Grab and knee")).unwrap();
    assert!(knee.controllers.iter().any(|controller| controller.kind == "playsnd"));
}

#[test]
fn the_pause_menu_lists_motions_buttons_and_follow_ups_and_names_stay_text() {
    let mut character = Scenes::new().character;
    character.amend(character.moves.named("taunt").unwrap().0, |it| it.name = "my_F ^A\t<#f00>".into());
    let exported = Exported::of(&character);
    assert_eq!(exported.setting("x.def", "files", "movelist"), "movelist.dat");
    let list = str::from_utf8(exported.file("movelist.dat")).unwrap();
    let rows = [
        "214X\t\t_QDB^X\r\n_!5A\t\t^A\r\n_!2A\t\t_D_+^A\r\n",
        "236A+B <#bebebe>(500)</>\t\t_QDF^A_+^B",
        "63214A\t\t_HCB^A",
        "66\t\t_AIR_XFF",
        "close\t\t_)^A",
        "my_</>F ^</>A <</>#f00>\t\t^S",
    ];
    assert_eq!(rows.into_iter().filter(|row| !list.contains(row)).collect::<Vec<_>>(), [""; 0], "{list}");
}

#[test]
fn an_effect_is_an_action_and_no_state() {
    let exported = Exported::of(&Scenes::new().character);
    assert!(exported.states().iter().all(|state| state.heading.as_deref() != Some("puff")));
    assert!(!exported.notes().contains("puff"));
    let [air, cns] = ["x.air", "x.cns"].map(|name| str::from_utf8(exported.file(name)).unwrap());
    let spark = cns.split("\r\n").find_map(|line| line.strip_prefix("guard.sparkno = S")).unwrap();
    assert!(cns.contains(&format!("\nsparkno = S{spark}")) && air.contains(&format!("puff\r\n[Begin Action {spark}]")));
    let moving = "0,0, 0,0, 5, , A\r\n0,0, 1,-1, 1\r\n0,0, 2,-2, 1\r\n";
    assert!(air.contains(moving) && air.contains("0,0, 0,0, 5, , A\r\n0,0, 0,0, 7\r\n"));
}

#[test]
fn the_cpu_keeps_to_conditions_and_starts_some_moves_only_by_a_branch() {
    let exported = Exported::of(&Scenes::new().character);
    let cmd = str::from_utf8(exported.file("x.cmd")).unwrap();
    let entry = |name: &str| {
        let is_entry = |it: &&str| it.contains("CPU: state") && it.trim_end().ends_with(&format!("; {name}"));
        cmd.split("\r\n\r\n").find(is_entry).unwrap()
    };
    assert!(entry("close").contains("triggerall = floor(abs(P2Dist X)) < 60") && entry("close").contains("= Ctrl"));
    assert!(entry("ender").contains("trigger1 = MoveHit") && !entry("ender").contains("Ctrl"));
}

#[test]
fn the_cpu_and_the_lists_of_moves_get_the_combos_and_the_personality() {
    let mut sample = vscc_sample::fighter();
    let kept = ["Jab", "Ember Palm", "Sweep"];
    let dropped = sample.moves.iter().filter(|(_, it)| !it.inputs().is_empty() && !kept.contains(&&*it.name));
    for id in dropped.map(|(id, _)| id).collect::<Vec<_>>() {
        sample.moves.remove(id);
    }
    let mut sample = vscc_core::valid::tidied(&sample);
    let texts = |character: &Character| {
        let extras = Extras { combos: vscc_arena::combos::of(character, &Progress::default()), ..Extras::default() };
        let files = package(character, "x", &extras, &Progress::default()).unwrap().files;
        ["x.cmd", "x-moves.txt", "movelist.dat"]
            .map(|name| String::from_utf8(files.iter().find(|file| file.name == name).unwrap().bytes.clone()).unwrap())
    };
    let entry = |cmd: &str, name: &str| {
        cmd.split("\r\n\r\n")
            .find(|it| it.contains("CPU: state") && it.contains(&format!("; {name}")))
            .map(String::from)
    };
    let [cmd, list, menu] = texts(&sample);
    assert!(list.contains("5A > 236A") && menu.contains("^A_!_QDF^A"), "{list}{menu}");
    assert!(entry(&cmd, "Ember Palm").unwrap().contains("= StateNo = 200\r\n"));
    assert!(entry(&cmd, "Sweep").is_some() && cmd.contains("CPU: jump in"));

    sample.personality.jumping = Percent(0);
    sample.personality.set_usage(sample.moves.named("Sweep").unwrap().0, vscc_core::Usage::Never);
    let [cmd, ..] = texts(&sample);
    assert!(entry(&cmd, "Sweep").is_none() && !cmd.contains("CPU: jump in"));
}

#[test]
fn the_dearer_and_longer_input_is_tried_first() {
    let text = String::from_utf8(Exported::of(&vscc_sample::fighter()).file("x.cmd").into()).unwrap();
    let places = ["Solar Flare: 236236A", "Dawn Fist: 623A", "Ember Palm: 236A", "Low Jab: 2A", "; Jab: 5A"];
    assert!(places.map(|entry| text.find(entry).unwrap()).is_sorted());
}

#[test]
fn the_cpu_uses_a_move_only_as_far_off_as_it_reaches() {
    let sample = vscc_sample::fighter();
    let states = Exported::of(&sample).states();
    let farthest = |name: &str| {
        let number = states.iter().find(|state| state.heading.as_deref() == Some(name)).unwrap().number;
        let is_entry = |it: &&Controller| it.label.as_deref() == Some(&format!("CPU: state {number}"));
        let entry = states.iter().flat_map(|state| &state.controllers).find(is_entry).unwrap();
        let bound = entry.always.iter().find_map(|condition| match condition {
            Expr::Within(of, range) if **of == Expr::Trigger("p2bodydist x".into(), vec![]) => Some(range.1.clone()),
            _ => None,
        });
        let Some(std::ops::Bound::Included(Expr::Integer(pixels))) = bound else { panic!("{name} has no range") };
        pixels
    };
    let jab = sample.moves.named("Jab").unwrap().1.frames.iter().flat_map(|frame| &frame.boxes);
    assert_eq!(farthest("Jab"), i32::from(jab.map(|it| it.right).max().unwrap()) - rules::half_width(&sample));
    assert!(farthest("Throw") < farthest("Side Kick") && farthest("Ember Palm") > 250);
}

#[test]
fn what_differs_is_listed_with_the_moves_that_it_concerns() {
    let acrobat = fighters::acrobat();
    let (notes, plain) = (Exported::of(&acrobat).notes(), Exported::of(&fighters::bare()).notes());
    for name in [": Parry.", ": Quickening shot."] {
        assert!(notes.contains(name) && !plain.contains(name), "{name} in {notes}");
    }
}
