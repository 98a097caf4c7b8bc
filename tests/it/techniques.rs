//! Each modern technique is built in the editor, on imported art, in at most ten actions, and then shown to work in a
//! fight. An action is a click, a key, or typing a word.

use std::collections::BTreeSet;

use vscc_arena::{Arena, Event, FighterId, FigureKind, Impact, Keys, Kit, Pad, Round, balance};
use vscc_core::step::Facing;
use vscc_core::{Character, Input, Move, Progress, Rank, Role, Sound, Speed, rules};
use vscc_import::recipes::{Recipe, System, blank_fighter};
use vscc_media::{Bitmap, CLEAR};
use vscc_widgets::Mode;

use self::Action::{Click, Key, Type};
use crate::files::Desk;
use crate::harness::Harness;

#[derive(Clone, Copy, Debug)]
enum Action {
    Click(&'static str),
    Key(&'static str),
    Type(&'static str),
}

/// Goes to a move, opens the page that has Turn into, and goes on with `clicks`.
fn on(name: &'static str, clicks: &[&'static str]) -> Vec<Action> {
    let there = [Key("Ctrl+F"), Type(name), Key("Enter"), Click("Move more")];
    there.into_iter().chain(clicks.iter().copied().map(Click)).collect()
}

fn turn(name: &'static str, recipe: &'static str) -> Vec<Action> {
    on(name, &["Turn into", recipe])
}

fn turn_copy(name: &'static str, recipe: &'static str) -> Vec<Action> {
    on(name, &["Duplicate", "Turn into", recipe])
}

fn then(first: Vec<Action>, clicks: &[&'static str]) -> Vec<Action> {
    first.into_iter().chain(clicks.iter().copied().map(Click)).collect()
}

/// A fighter against its twin.
pub struct Fight<'a> {
    character: &'a Character,
    arena: Arena,
    round: Round,
    twin: Pad,
    events: Vec<Event>,
    /// The names of the moves that the fighter and its effects and projectiles have shown.
    shown: BTreeSet<String>,
    highest: i32,
}

impl<'a> Fight<'a> {
    /// `gap` is the room between their bodies, in hundredths of their height.
    fn new(character: &'a Character, gap: i32) -> Self {
        let arena = Arena::flat(Kit::for_all([character, character]));
        let mut round = Round::new(&arena);
        let half = rules::half_width(character) + rules::build(character).height * gap / 200;
        (round.fighters[0].body.position.x, round.fighters[1].body.position.x) = (-half * 256, half * 256);
        round.fighters[0].meter = 1000;
        Self { character, arena, round, twin: Pad::empty(), events: Vec::new(), shown: BTreeSet::new(), highest: 0 }
    }

    fn step(&mut self, pad: Pad) {
        self.round.step(&self.arena, &[pad, self.twin]);
        self.events.extend(self.round.events.iter().cloned());
        self.highest = self.highest.max(self.at(0).1);
        let own = self.round.fighters[0].showing(&self.arena.kits[0]).and_then(|(id, _)| self.character.moves.get(id));
        self.shown.extend(own.map(|found| found.name.clone()));
    }

    pub fn hold(mut self, keys: &str, ticks: u32) -> Self {
        let pad = if keys.is_empty() { Pad::empty() } else { format!("1:{keys}").parse::<Keys>().unwrap().at(1) };
        (0..ticks).for_each(|_| self.step(pad));
        self
    }

    pub fn wait(self, ticks: u32) -> Self {
        self.hold("", ticks)
    }

    fn twin_holds(self, twin: Pad) -> Self {
        Self { twin, ..self }
    }

    fn enter(mut self, input: &Input) -> Self {
        let mut pad = Pad::empty();
        for &direction in &input.stick {
            let next = Pad::toward(direction, Facing::Right);
            [Pad::empty(), next].into_iter().skip(usize::from(next != pad)).for_each(|pad| self.step(pad));
            pad = next;
        }
        self.step(pad | Pad::pressing(input.buttons));
        // A single direction counts as the move starts, so it is held through a freeze.
        while input.stick.len() == 1 && self.round.fighters[1].shake_ticks() > 0 {
            self.step(pad);
        }
        (0..if input.stick.len() == 1 { 5 } else { 0 }).for_each(|_| self.step(pad));
        self
    }

    /// Enters the input of the move with this name, if there is one.
    pub fn perform(self, name: &str) -> Self {
        let input = self.character.moves.named(name).and_then(|(_, found)| found.inputs().first());
        self.enter(&input.cloned().unwrap_or_default())
    }

    fn until(mut self, is_over: impl Fn(&Self) -> bool) -> Self {
        for _ in 0..150 {
            if !is_over(&self) {
                self.step(Pad::empty());
            }
        }
        self
    }

    pub fn until_hit(self) -> Self {
        let before = self.hits().len();
        self.until(|fight| fight.hits().len() > before).wait(1)
    }

    /// In hundredths of the fighter's height.
    fn at(&self, fighter: usize) -> (i32, i32) {
        let (x, y) = self.round.fighters[fighter].body.position.pixels();
        (x * 100 / self.arena.kits[0].build.height, y * 100 / self.arena.kits[0].build.height)
    }

    pub fn hits(&self) -> Vec<Impact> {
        self.events.iter().filter_map(|event| if let Event::Hit(hit) = event { Some(*hit) } else { None }).collect()
    }

    fn lost(&self) -> [u32; 2] {
        [0, 1].map(|number| self.character.life - self.round.fighters[number].life)
    }

    /// The moves of the longest combo.
    pub fn combo(&self) -> Vec<&str> {
        let hits = self.hits();
        let end = (0..hits.len()).max_by_key(|&at| hits[at].combo.hits).map_or(0, |last| last + 1);
        let length = end.checked_sub(1).map_or(0, |last| hits[last].combo.hits as usize);
        let name = |hit: &Impact| self.character.moves.get(hit.of_move).unwrap().name.as_str();
        let mut moves: Vec<_> = hits[end - length..end].iter().map(name).collect();
        moves.dedup();
        moves
    }

    fn starts(&self, name: &str) -> usize {
        let is_it = |wanted| self.character.moves.named(name).is_some_and(|(id, _)| id == wanted);
        let started = |event: &&Event| matches!(event, Event::Started { fighter: FighterId(0), id, .. } if is_it(*id));
        self.events.iter().filter(started).count()
    }

    fn saw(&self, is_wanted: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(is_wanted)
    }

    fn figures(&self, kind: FigureKind) -> usize {
        self.round.figures(&self.arena).iter().filter(|figure| figure.kind == kind).count()
    }
}

pub fn close(character: &Character) -> Fight<'_> {
    Fight::new(character, 2)
}

fn far(character: &Character) -> Fight<'_> {
    Fight::new(character, 300)
}

/// The twin jabs as soon as the fighter has begun the move.
fn jabbed_during<'a>(character: &'a Character, name: &str) -> Fight<'a> {
    let jab = Pad::pressing(character.moves.named("Jab").unwrap().1.inputs()[0].buttons);
    close(character).perform(name).twin_holds(jab).wait(120)
}

/// What must be so, each with a few words for the failure.
type Claims = Vec<(&'static str, bool)>;
type Proof = fn(&Character) -> Claims;

fn chain(it: &Character) -> Claims {
    let second = it.moves.iter().find(|(_, found)| found.inputs().iter().any(|input| input.to_string() == "5B"));
    let second = second.unwrap().1.name.as_str();
    let [forward, backward] = [["Jab", second], [second, "Jab"]]
        .map(|[one, other]| close(it).perform(one).until_hit().perform(other).wait(60));
    vec![("light to heavy", forward.combo() == ["Jab", second]), ("not back", backward.starts("Jab") == 0)]
}

fn run_and_back_dash(it: &Character) -> Claims {
    let gone = |fight: Fight<'_>| fight.at(0).0 - far(it).at(0).0;
    let run = || far(it).enter(&"66".parse().unwrap()).hold("R", 30);
    let is_run = |(_, found): &(_, &Move)| found.inputs().iter().any(|input| input.to_string() == "66");
    let dash = far(it).enter(&"44".parse().unwrap()).wait(14);
    vec![
        ("faster than a walk", gone(run()) > gone(far(it).hold("R", 34)) * 3 / 2),
        (
            "plays whole in the editor",
            it.moves
                .iter()
                .filter(is_run)
                .all(|(id, found)| vscc_core::timing::FrameData::of(it, id).total() as usize == 3 * found.frames.len()),
        ),
        ("stops on release", gone(run().wait(20)) == gone(run())),
        ("can be left for an attack", run().hold("R+A", 1).starts("Jab") == 1),
        ("dashes back", gone(dash) < gone(far(it).hold("L", 18)) * 3 / 2),
    ]
}

fn showy_super(it: &Character, name: &str) -> Claims {
    let fight = close(it).perform(name).wait(5);
    let is_frozen = fight.round.super_freeze.is_some() && fight.figures(FigureKind::Effect) > 0;
    let trails = it.moves.named(name).is_some_and(|(_, found)| found.frames.iter().all(|frame| frame.after_images));
    let fight = fight.wait(200);
    vec![("freezes and flashes", is_frozen), ("trails", trails), ("hurts", fight.lost()[1] >= 150)]
}

fn has_sparks(it: &Character) -> bool {
    let fight = close(it).perform("Jab").until_hit();
    fight.hits().iter().any(|hit| hit.has_spark) && fight.figures(FigureKind::Effect) > 0
}

#[rustfmt::skip]
fn techniques() -> [(&'static str, Vec<Action>, Proof); 24] {
    [
        ("Chain combo", ["Move more", "Turn into", "A chain combo"].map(Click).into(), chain),
        ("Target combo", turn("Jab", "A target combo"), |it| {
            let [pressed, missed] = [close(it).perform("Jab").until_hit(), far(it).perform("Jab").wait(9)]
                .map(|fight| fight.perform("Jab").wait(60));
            vec![("combos", pressed.combo() == ["Jab", "Jab Ender"]), ("only on contact", missed.starts("Jab Ender") == 0)]
        }),
        ("Rekka with a choice of enders", turn_copy("Kick", "A rekka"), |it| {
            let ends_in = |ender| close(it).perform("Rekka").until_hit().perform(ender).wait(70).combo() == ["Rekka", ender];
            let from_rest = far(it).perform("Rekka High").wait(9).starts("Rekka High");
            vec![("high", ends_in("Rekka High")), ("low", ends_in("Rekka Low")), ("not from rest", from_rest == 0)]
        }),
        ("Light, heavy and EX special", then(turn_copy("Kick", "A fireball"), &["Turn into", "Light, heavy, EX"]), |it| {
            let names = ["Fireball", "Fireball Heavy", "Fireball EX"];
            let fights = names.map(|name| Fight::new(it, 200).perform(name).until_hit());
            let flames: BTreeSet<_> = names.iter().filter_map(|name| it.moves.named(name)).flat_map(|(_, found)| {
                found.frames.iter().filter_map(|frame| Some(frame.spawn?.projectile))
            }).collect();
            vec![
                ("each comes out", fights.iter().zip(names).all(|(fight, name)| fight.combo() == [name])),
                ("each is stronger", fights.is_sorted_by(|one, next| one.lost()[1] < next.lost()[1])),
                ("EX costs meter", fights[2].round.fighters[0].meter == 500),
                ("own projectiles", flames.len() == 3),
            ]
        }),
        ("Close and far normal", turn("Jab", "Close and far"), |it| {
            let [near, apart] = [close(it), far(it)].map(|fight| fight.perform("Jab").wait(30));
            vec![("close", near.combo() == ["Close Jab"]), ("far", apart.starts("Jab") == 1)]
        }),
        ("Jump cancel and air combo", turn("Kick", "A launcher"), |it| {
            let jumps = |delay| close(it).perform("Kick").until_hit().hold("U+R", 18).wait(delay).hold("A", 1).wait(40);
            let combos = [4, 8, 12].map(|delay| jumps(delay).combo().len() == 2);
            vec![("the air attack combos, early or late", combos == [true; 3])]
        }),
        ("Command grab", turn_copy("Kick", "A command grab"), |it| {
            let mut fight = Fight::new(it, 15).perform("Command Grab").wait(2);
            for _ in 0..60 {
                fight = fight.twin_holds(Pad::S).wait(1).twin_holds(Pad::empty()).wait(1);
            }
            vec![("cannot be broken", fight.lost()[1] >= 100 && fight.combo() == ["Command Grab"])]
        }),
        ("Air throw", turn_copy("Kick", "An air throw"), |it| {
            let jump = |twin| close(it).twin_holds(twin).hold("U", 1).twin_holds(Pad::empty()).wait(12).perform("Air Throw").wait(90);
            vec![("throws a jumper", jump(Pad::U).combo() == ["Air Throw"]), ("only a jumper", jump(Pad::empty()).starts("Air Throw") == 0)]
        }),
        ("Throw break", turn_copy("Kick", "A throw"), |it| {
            let held = || close(it).perform("Throw").until(|fight| fight.round.fighters[1].is_reeling());
            let [broken, late] = [3, 15].map(|delay| held().wait(delay).twin_holds(Pad::S).wait(90));
            let is_broken = broken.saw(|event| matches!(event, Event::ThrowBroken { .. }));
            vec![("breaks", is_broken && broken.lost() == [0, 0]), ("not late", late.lost()[1] > 0)]
        }),
        ("Parry that counters", turn_copy("Kick", "A parry"), |it| {
            let (lost, idle) = (jabbed_during(it, "Parry").lost(), close(it).perform("Parry").wait(90).lost());
            vec![("counters", lost[0] == 0 && lost[1] >= 50), ("only a blow", idle == [0, 0])]
        }),
        ("Armoured move", turn("Kick", "An armoured move"), |it| {
            let hits = jabbed_during(it, "Kick").hits();
            vec![("absorbs and hits", hits.len() >= 2 && hits[0].absorbed && hits[1].victim == FighterId(1))]
        }),
        ("Invulnerable reversal", turn_copy("Kick", "A reversal"), |it| {
            let startup = vscc_core::timing::FrameData::of(it, it.moves.named("Jab").unwrap().0).startup;
            // The jab becomes active just after the reversal has begun.
            let fight = close(it).hold("R", 1).hold("D", 1).twin_holds(Pad::A).hold("D+R", startup.saturating_sub(2).max(1));
            let button = it.moves.named("Reversal").map_or(Pad::empty(), |(_, found)| Pad::pressing(found.inputs()[0].buttons));
            let mut fight = fight;
            fight.step(Pad::D | Pad::R | button);
            let fight = fight.wait(60);
            vec![("beats a jab", fight.lost()[0] == 0 && fight.combo() == ["Reversal"])]
        }),
        ("Run and back dash", then(turn("Walk", "A run"), &["Duplicate", "Turn into", "A back dash"]), run_and_back_dash),
        ("Double jump, once", ["Fighter", "More", "Air jumps/+", "Close"].map(Click).into(), |it| {
            let highest = |jumps| (0..jumps).fold(far(it), |fight, _| fight.hold("U", 1).wait(24)).wait(40).highest;
            vec![("jumps again", highest(2) > highest(1) * 3 / 2), ("once", highest(3) == highest(2))]
        }),
        ("Air dash, once", turn("Walk", "An air dash"), |it| {
            let dash = far(it).hold("U", 1).wait(16).perform("Air Dash");
            let (x, y) = dash.at(0);
            let dash = dash.wait(10);
            let is_level = dash.at(0).1 == y && dash.at(0).0 > x + 50;
            vec![("level", is_level), ("once", dash.wait(6).perform("Air Dash").wait(9).starts("Air Dash") == 1)]
        }),
        ("Teleport behind the opponent", turn_copy("Kick", "A teleport"), |it| {
            let ends_behind = |fight: Fight<'_>| {
                let fight = fight.perform("Teleport").wait(20);
                fight.at(0).0 > fight.at(1).0 && fight.round.fighters[0].body.facing == Facing::Left
            };
            vec![("from near and far", ends_behind(close(it)) && ends_behind(far(it)))]
        }),
        ("Super with freeze and after-images", turn_copy("Kick", "A super"), |it| {
            let hits = close(it).perform("Super").wait(200).hits();
            [showy_super(it, "Super"), vec![("four hits", hits.last().is_some_and(|hit| hit.combo.hits == 4))]].concat()
        }),
        ("Own sparks and dust", turn("Jab", "Sparks and dust"), |it| {
            let dust = far(it).perform("Jab").until(|fight| fight.figures(FigureKind::Effect) > 0);
            vec![("sparks", has_sparks(it)), ("dust", dust.figures(FigureKind::Effect) == 1)]
        }),
        ("Wall and ground bounce", then(turn_copy("Kick", "A wall bounce"), &["Duplicate", "Turn into", "A ground bounce"]), |it| {
            let bounces = |name, wall| close(it).perform(name).wait(150).saw(|event| matches!(event, Event::Bounced { off_wall, .. } if *off_wall == wall));
            vec![("wall", bounces("Wall Bounce", true)), ("ground", bounces("Ground Bounce", false))]
        }),
        ("Stance", turn_copy("Kick", "A stance"), |it| {
            let switched = |times| (0..times).fold(close(it), |fight, _| fight.perform("Stance").wait(40));
            let strikes = [0, 1, 2].map(|times| switched(times).perform("Stance Strike").wait(40).combo() == ["Stance Strike"]);
            vec![("its attack", strikes == [false, true, false]), ("its pose", switched(1).shown.contains("Stance Stand"))]
        }),
        ("Timed power-up with a gauge", turn_copy("Kick", "A power-up"), |it| {
            let jab_after = |ticks| close(it).perform("Power Up").wait(ticks).perform("Jab").wait(40).lost()[1];
            let has_gauge = it.counters.iter().any(|counter| counter.gauge);
            vec![("stronger, for a time", jab_after(60) > jab_after(560) && jab_after(560) > 0), ("gauge", has_gauge)]
        }),
        ("Taunt", turn_copy("Kick", "A taunt"), |it| {
            let fight = close(it).hold("S", 1).wait(70);
            vec![("on Start, harmless", fight.starts("Taunt") == 1 && fight.lost() == [0, 0])]
        }),
        ("Several win poses", turn_copy("Kick", "Another win pose"), |it| {
            let frail = Character { life: 1, ..it.clone() };
            let pose = |delay: u32| {
                let keys = format!("1-{}:R,{}:A", 70 + delay, 72 + delay).parse().unwrap();
                vscc_arena::trace::rows([&frail, &frail], &keys, 0).nth(200).unwrap()[0].move_name
            };
            let poses: BTreeSet<_> = (0..16).map(pose).collect();
            let wins = |name: &&str| it.moves.named(name).unwrap().1.role() == Some(Role::Win);
            vec![("two poses", poses.len() == 2 && poses.iter().all(wins))]
        }),
        ("Random voice", turn("Jab", "A random voice"), |it| {
            let fight = (0..12).fold(far(it), |fight, _| fight.perform("Jab").wait(70));
            let heard = |file: &str| fight.saw(|event| matches!(event, Event::Sound { sound, .. } if it.sounds.get(*sound).unwrap().file == file));
            vec![("both are heard", heard("voice1.wav") && heard("voice2.wav"))]
        }),
    ]
}

/// Imports a folder into a new fighter, and gives it two voices.
fn import(folder: &std::path::Path) -> Character {
    let mut character = blank_fighter("Mine");
    let plan = vscc_import::Pack::read(&[folder.to_owned()], Default::default()).unwrap().plan(0, None);
    plan.apply(&mut character, &mut Default::default()).unwrap();
    let sample = vscc_sample::fighter();
    let voice =
        |(number, (_, sound)): (u8, (_, &Sound))| Sound::new(format!("voice{number}.wav"), sound.contents.clone());
    character.add_sounds((1..=2).zip(sample.sounds.iter()).map(voice).collect()).unwrap();
    character
}

/// Strips of the sample's poses, at `percent` of their size.
fn own_pack(percent: u32) -> Character {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("pack")).unwrap();
    let kick = vscc_sample::SHOWCASE_MOVE;
    for (file, shown) in [("idle", "Stand"), ("walk", "Walk"), ("jab", "Jab"), ("kick", kick), ("hurt", "Struck")] {
        let strip = Bitmap::decode(&crate::import::sheet(&[shown], CLEAR)).unwrap();
        let [width, height] = [strip.width, strip.height].map(|side| (u32::from(side) * percent / 100) as u16);
        let source = |at: u16| (u32::from(at) * 100 / percent) as u16;
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (source(x), source(y))));
        let resized = Bitmap::from_rgba(width, height, pixels.map(|(x, y)| strip.pixel(x, y)).collect());
        desk.write(&format!("pack/{file}.png"), resized.to_png());
    }
    import(&desk.path("pack"))
}

/// Takes away what an import gives for nothing, so that the recipes have it all to do.
fn without_modern_moves(mut character: Character) -> Character {
    System::Cancels.apply(&mut character);
    let is_given = |found: &Move| found.rank == Rank::Super || found.inputs().iter().any(|it| it.buttons.is_empty());
    let given = character.moves.iter().filter(|(_, found)| is_given(found)).map(|(id, _)| id);
    for id in given.chain(character.effects()).collect::<Vec<_>>() {
        character.moves.remove(id);
    }
    character
}

fn failed(claims: Claims) -> Vec<&'static str> {
    claims.into_iter().filter(|(_, holds)| !holds).map(|(claim, _)| claim).collect()
}

fn endless_combos(character: &Character) -> Vec<Vec<String>> {
    let trial = balance::Trial { matches: 1, ..Default::default() };
    balance::measure(&[character.clone(), character.clone()], trial, &Progress::default()).fighters.remove(0).endless
}

/// What goes wrong, of all the techniques.
fn faults_in(imported: Character) -> Vec<String> {
    let (plain, mut faults) = (without_modern_moves(imported), Vec::new());
    for (name, actions, proof) in techniques() {
        assert!(actions.len() <= 10, "{name} takes {} actions", actions.len());
        assert!(!failed(proof(&plain)).is_empty(), "{name} seems to work before it is built");
        let mut ui = Harness::new(plain.clone(), Mode::Large);
        for action in actions {
            match action {
                Click(control) => ui.click(control),
                Key(key) => ui.keys(key),
                Type(text) => ui.type_text(text),
            };
        }
        faults.extend(failed(proof(ui.character())).into_iter().map(|claim| format!("{name}: {claim}")));
        faults.extend(endless_combos(ui.character()).into_iter().map(|moves| format!("{name}: endless {moves:?}")));
        let scores = vscc_core::karma::Scorer::default().all(ui.character());
        let karma: i32 = scores.iter().map(|(_, score)| score.karma).sum();
        faults.extend((karma != 0).then(|| format!("{name}: Karma {karma}")));
        assert_eq!(vscc_core::check::check(ui.character()), [], "{name}");
    }
    faults
}

#[test]
fn each_technique_is_built_in_ten_actions_and_works() {
    assert_eq!(faults_in(own_pack(100)), [""; 0]);
}

#[test]
fn the_techniques_work_on_small_and_large_art() {
    assert_eq!([30, 200].map(|percent| faults_in(own_pack(percent))), [[""; 0]; 2]);
}

fn assert_modern(character: &Character) {
    let claims = [chain(character), run_and_back_dash(character), showy_super(character, "Super Strike")].concat();
    assert_eq!(failed(claims), [""; 0]);
    assert!(has_sparks(character) && character.air_block && character.throw_break.0 > 0 && character.scaling.0 > 0);
    assert_eq!(endless_combos(character), [[""; 0]; 0]);

    // A low blow that is set to hit the fallen does so.
    let mut stamper = character.clone();
    let (jab, reach) = (stamper.moves.named("Jab").unwrap().0, rules::build(character).height as i16);
    stamper.amend(jab, |stamp| {
        let blow = stamp.hit_runs().next().unwrap().start;
        stamp.frames[blow].boxes = vec![vscc_core::Rect::new(0, 0, 2 * reach, reach / 3)];
        let impact = vscc_core::Velocity { x: Speed(0), y: Speed(0) };
        stamp.set_hit(blow, vscc_core::Hit { hits_lying: true, knocks_down: true, impact, ..stamp.hit_of(blow) });
    });
    let lying =
        close(&stamper).perform("Jab").until(|it| it.saw(|event| matches!(event, Event::Landed { floored: true, .. })));
    assert_eq!(lying.wait(8).perform("Jab").wait(40).hits().last().unwrap().combo.hits, 2);
}

#[test]
fn an_imported_pack_is_modern_from_the_start() {
    assert_modern(&own_pack(100));
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_techniques_and_the_defaults_suit_real_packs() {
    let packs = [("martial-hero", ["Attack 2", "Attack 1", "Run"]), ("streets-of-fight", ["Jab", "Kick", "Walk"])];
    let faults = packs.map(|(pack, names)| {
        let data = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/fighters");
        let mut character = import(&data.join(pack));
        for (own, usual) in names.into_iter().zip(["Jab", "Kick", "Walk"]) {
            character.amend(character.moves.named(own).unwrap().0, |renamed| renamed.name = usual.into());
        }
        assert_modern(&character);
        faults_in(character)
    });
    assert_eq!(faults, [[""; 0]; 2]);
}

#[test]
fn every_recipe_is_one_undo_step_says_what_it_made_and_suits_any_move() {
    let character = own_pack(30);
    for recipe in Recipe::all() {
        let mut ui = Harness::new(without_modern_moves(character.clone()), Mode::Large);
        let news = ui.go_to("Jab", 0).click("Move more").choose("Turn into", recipe.title()).help_line();
        assert!(news.contains("Jab") && news.ends_with('.'), "{recipe:?}: {news}");
        assert!(ui.cx().draft.is_modified() && !ui.keys("Ctrl+Z").cx().draft.is_modified(), "{recipe:?}");
    }
    // On roles, effects and what other recipes made, a recipe leaves a fighter that compiles, or says why it cannot.
    let mut luck = fastrand::Rng::with_seed(15);
    for _ in 0..12 {
        let mut mixed = character.clone();
        for _ in 0..25 {
            let (recipe, id) =
                (luck.choice(Vec::from_iter(Recipe::all())).unwrap(), luck.choice(mixed.moves.iter()).unwrap().0);
            let mut next = mixed.clone();
            if recipe.make(&mut next, id, &mut vscc_core::names::FreeNames::of(&mixed)).is_ok() {
                mixed = next;
            }
        }
        assert_eq!(vscc_core::check::check(&mixed), []);
        assert_eq!(vscc_core::valid::tidied(&mixed), mixed);
    }
}

#[test]
fn the_recipes_fit_the_screen() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        ui.click("Move more").click("Turn into").assert_screen("turn-into");
        assert!(!ui.keys("Esc").has("A rekka") && !ui.cx().draft.is_modified());
    }
}
