//! Patched exports of other people's characters, as `edits` finds and changes them. If `PATCHED` names a
//! folder, the exports that Ikemen GO plays are kept there.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use vscc_core::limits::MAX_METER;
use vscc_core::{Character, Environment, Input};
use vscc_project::Directory;

use super::edits::{self, Converted, Made, Sign, patched};
use super::engine::{Engine, press};
use crate::export::plan::InputBinding;

/// Each trial has this many numbers of `map(tick)`.
const SPAN: usize = 1000;
/// The tick of a trial on which its move begins.
const BEGIN: usize = 10;
const MOST_UNTOUCHED: usize = 12;

/// How many of each kind of check passed, and how many there were.
#[derive(Debug, Default)]
struct Tally(BTreeMap<&'static str, (u32, u32)>);

impl Tally {
    fn add(&mut self, kind: &'static str, passed: bool, what: impl std::fmt::Display) {
        let (good, all) = self.0.entry(kind).or_default();
        (*good, *all) = (*good + u32::from(passed), *all + 1);
        if !passed {
            println!("{kind}: {what}");
        }
    }

    /// Those named in `always` must all pass, and nine in ten of the others.
    fn judge(&self, always: &[&str]) {
        println!("{self:?}");
        let (good, all) = self.0.values().fold((0, 0), |(good, all), it| (good + it.0, all + it.1));
        assert!(always.iter().all(|kind| self.0[kind].0 == self.0[kind].1) && good * 10 >= all * 9);
    }
}

fn files_in(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(root).unwrap().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        match path.is_dir() {
            true => files.extend(files_in(&path).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes))),
            false => files.extend((name != crate::export::RECEIPT).then(|| (name, fs::read(path).unwrap()))),
        }
    }
    files
}

#[test]
#[ignore = "needs a folder of characters"]
fn soak_characters_come_back_byte_for_byte_and_one_edit_changes_one_line() {
    let mut tally = Tally::default();
    for Converted { name, def, character } in edits::characters() {
        let scratch = tempfile::tempdir().unwrap();
        let [saved, out] = ["fighter", "out"].map(|name| scratch.path().join(name));
        Directory::create(&saved, &character).unwrap();
        let character = Directory::open(&saved).unwrap().character;
        patched(&character).write(&out).unwrap();
        tally.add("byte for byte", files_in(&out) == files_in(def.parent().unwrap()), &name);

        let rng = &mut edits::dice(&name);
        for base in edits::attacks(&character, rng).iter().take(3) {
            for (kind, edit) in [("box", edits::attack_box as edits::Edit), ("damage", edits::damage)] {
                let mut edited = character.clone();
                let Some(diff) = edit(&mut edited, base, rng).map(|_| patched(&edited).diff) else { continue };
                let count = |sign| diff.iter().filter(|line| line.starts_with(sign)).count();
                if diff.iter().any(|line| line.ends_with(", as edited")) {
                    tally.add("box in an action that other moves share, which is copied", true, "");
                    continue;
                }
                // One of each is the heading.
                let shown = diff[..diff.len().min(24)].join("\n    ");
                tally.add(kind, (count('-'), count('+')) == (2, 2), format_args!("{name}, {}\n    {shown}", base.item));
            }
        }
    }
    tally.judge(&["byte for byte"]);
}

#[derive(Clone, Debug, Default)]
struct Trial {
    state: Option<i32>,
    input: Option<Input>,
    is_near: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Tick {
    state: i32,
    x: f64,
    twins_life: f64,
    rest: String,
}

/// Each trial begins a round anew, against the unedited character.
fn play(def: &Path, twin: &Path, trials: &[Trial]) -> Result<Vec<Vec<Tick>>, String> {
    let mut zss =
        "[StateDef -4]\nignoreHitPause if !isHelper && map(tick) > 0 { assertSpecial{flag: timerFreeze}\n".to_owned();
    for (first, Trial { state, input, is_near }) in (0..).step_by(SPAN).zip(trials) {
        let (apart, begin) = (if *is_near { 15 } else { 140 }, first + BEGIN);
        writeln!(zss, "if map(tick) = {} {{ posSet{{x: const240p({apart}) * (2 * playerNo - 3)}} }}", first + 2)
            .unwrap();
        if let Some(state) = state {
            writeln!(zss, "if map(tick) = {begin} && playerNo = 1 {{ changeState{{value: {state}; ctrl: 0}} }}")
                .unwrap();
        }
        let binding = input.as_ref().map(|input| InputBinding { state: 0, input, stances: Environment::STAND });
        zss.extend(binding.map(|it| press(1, begin - 2, &super::ikemen::keys_for(&it, None))));
    }
    let lua = format!(
        "player(2) local theirs = life() player(1)
        if not trial then trial, waits = 0, true end
        if waits and (roundstate() ~= 2 or not ctrl()) then out:write('\\n') out:flush() return end
        if waits then waits, tick = false, 0 setPower({MAX_METER}) end
        tick = tick + 1
        out:write(table.concat({{trial, stateno(), posX(), theirs, posY(), anim(), animelemno(0), power()}}, ' ') .. '\\n')
        if tick == 300 or tick > 40 and ctrl() or theirs == 0 then
          trial, waits, tick = trial + 1, true, -trial * {SPAN} - {SPAN} roundReset()
          if trial == {} then out:flush() os.exit() end
        end
        for who = 1, 2 do charMapSet(who, 'tick', trial * {SPAN} + tick) end",
        trials.len()
    );
    let arguments = ["-p1", def.to_str().unwrap(), "-p2", twin.to_str().unwrap()];
    let mut traces = vec![Vec::new(); trials.len()];
    for line in Engine::new().try_run(&arguments, &(zss + "}\n"), &lua)?.0.lines().filter(|line| !line.is_empty()) {
        let words: Vec<&str> = line.splitn(5, ' ').collect();
        let [trial, state, x, twins_life] = std::array::from_fn(|at| words[at].parse::<f64>().unwrap());
        traces[trial as usize].push(Tick { state: state as i32, x, twins_life, rest: words[4].into() });
    }
    Ok(traces)
}

fn finishes_a_match(def: &Path) -> Result<(), String> {
    let def = def.to_str().unwrap();
    let arguments = ["-p1", def, "-p2", def, "-p1.ai", "8", "-p2.ai", "8", "-rounds", "1", "-time", "40"];
    let lua = "out:write(roundstate()) if roundstate() == 4 then out:flush() os.exit() end";
    let (output, log) = Engine::new().try_run(&arguments, "", lua)?;
    output.ends_with('4').then_some(()).ok_or(log)
}

/// None if the engine cannot tell, as the author's state did not play or did not hit.
fn shows(made: &Made, [old, new]: [&[Tick]; 2], [edited, back]: [&Character; 2]) -> Option<bool> {
    let own =
        |trace: &[Tick]| trace.iter().filter(|tick| made.states.contains(&tick.state)).cloned().collect::<Vec<_>>();
    let lost = |trace: &[Tick]| trace[0].twins_life - trace.iter().map(|it| it.twins_life).fold(f64::MAX, f64::min);
    let is_new = |tick: &Tick| tick.state >= 20_000 && old.iter().all(|it| it.state != tick.state);
    Some(match &made.sign {
        Sign::LastsLonger(more) => own(old).first().map(|_| own(new).len() as i32 - own(old).len() as i32 == *more)?,
        Sign::HurtsMore => (lost(old) > 0.0).then(|| lost(new) > lost(old))?,
        Sign::Starts(_) => !own(new).is_empty() || new.iter().any(is_new),
        Sign::Interrupts(_) => new.windows(2).any(|pair| made.states.contains(&pair[0].state) && is_new(&pair[1])),
        Sign::Advances => own(old).last().map(|old| new.iter().any(|new| new.x > old.x + 1.0))?,
        Sign::HasBox(wanted) => back.frames().any(|frame| frame.boxes.contains(wanted)),
        Sign::Shows(id) => {
            let wanted = edited.pictures.get(*id)?;
            let item = |picture: &vscc_core::Picture| picture.source.clone().map(|source| source.item);
            let pixels =
                |picture: &vscc_core::Picture| picture.sprite().map(|it| it.to_bitmap().rgba().into_owned()).ok();
            back.pictures.iter().any(|(_, it)| item(it) == item(wanted) && pixels(it) == pixels(wanted))
        }
    })
}

#[test]
#[ignore = "needs Ikemen GO, a display, IKEMEN_SEED and a folder of characters"]
fn in_ikemen_patched_characters_show_their_edits_and_nothing_else() {
    let mut tally = Tally::default();
    for Converted { name, def, mut character } in edits::characters() {
        let (rng, scratch) = (&mut edits::dice(&name), tempfile::tempdir().unwrap());
        let attacks = edits::attacks(&character, rng);
        let made = edits::at_random(&mut character, rng);
        let out = std::env::var_os("PATCHED").map_or(scratch.path().into(), std::path::PathBuf::from).join(&name);
        let report = patched(&character).write(&out).unwrap();

        // The untouched moves come first, while the engine's dice still fall alike.
        let states = attacks.iter().filter(|base| made.iter().all(|it| it.id != base.id));
        let untouched: Vec<_> = states.filter_map(|base| base.provenance.first_state()).take(MOST_UNTOUCHED).collect();
        let mut trials: Vec<_> =
            untouched.iter().map(|&state| Trial { state: Some(state), input: None, is_near: true }).collect();
        trials.extend(made.iter().map(|Made { states, sign, .. }| match sign {
            Sign::Starts(input) => Trial { input: Some(input.clone()), ..Trial::default() },
            Sign::Interrupts(input) => Trial { state: Some(states[0]), input: Some(input.clone()), is_near: false },
            _ => Trial { state: Some(states[0]), input: None, is_near: matches!(sign, Sign::HurtsMore) },
        }));
        trials.push(Trial::default());
        let Ok(old) = play(&def, &def, &trials) else {
            println!("{name}: left out, as the engine does not play the original");
            continue;
        };
        let played =
            play(&report.definition, &def, &trials).and_then(|new| Ok((new, finishes_a_match(&report.definition)?)));
        tally.add("finishes", played.is_ok(), format_args!("{name}: {:?}", played.as_ref().err()));
        let Ok((new, ())) = played else { continue };
        for ((state, old), new) in untouched.iter().zip(&old).zip(&new) {
            let is_untouched = |(tick, _): &(&Tick, _)| made.iter().all(|it| !it.states.contains(&tick.state));
            let first = old.iter().zip(new).take_while(is_untouched).enumerate().find(|(_, (old, new))| old != new);
            tally.add("untouched", first.is_none(), format_args!("{name}, state {state}: {first:?}"));
        }
        let back = edits::convert(&report.definition);
        for ((made, old), new) in made.iter().zip(&old[untouched.len()..]).zip(&new[untouched.len()..]) {
            let story = |trace: &[Tick]| {
                Vec::from_iter(trace.chunk_by(|a, b| a.state == b.state).map(|run| (run[0].state, run.len())))
            };
            let what = format!("{name}, {:?}, {:?}: {:?} became {:?}", made.states, made.sign, story(old), story(new));
            shows(made, [old, new], [&character, &back])
                .into_iter()
                .for_each(|passed| tally.add(made.kind, passed, &what));
        }
    }
    tally.judge(&["finishes"]);
}

#[test]
#[ignore = "needs M.U.G.E.N 1.0, named by MUGEN, a display and a folder of characters that it can play"]
fn in_mugen_patched_characters_finish_matches() {
    for Converted { name, mut character, .. } in edits::characters() {
        edits::at_random(&mut character, &mut edits::dice(&name));
        println!("{}", super::mugen::finish_a_match_as(|folder| patched(&character).write(folder).unwrap()));
    }
}
