//! The same keys, pressed for a character in Ikemen GO and for its conversion in the arena. Each fights its twin, who
//! does nothing.
//!
//! `MUGEN_CHARACTERS` is a folder with a character in each of its folders. If `IKEMEN_RECORDS` names a folder, what the
//! engine did is kept there and not played again.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vscc_arena::{Arena, Keys, Kit, Pad, Round};
use vscc_core::limits::MAX_METER;
use vscc_core::names::digest;
use vscc_core::{Character, Move};

use super::engine::Engine;

/// The tick of the first button. Until shortly before it, the fighter walks up to its twin.
const START: u32 = 100;
const LONGEST: u32 = 600;
/// The engine goes on to the next script after this many ticks in which nobody is busy.
const CALM: u32 = 100;
const TOLERANCE: f64 = 0.05;

/// Each with its name: every button standing, crouching, forward and in a jump; five motions; and two-button strings.
fn scripts() -> Vec<(String, String)> {
    let span = |first: i32, last: i32, keys: &str| format!("{}-{}:{keys},", START as i32 + first, START as i32 + last);
    let mut all = Vec::new();
    for button in ["A", "B", "C", "X", "Y", "Z"] {
        all.push((format!("5{button}"), span(0, 0, button)));
        all.push((format!("2{button}"), span(-6, 15, "D") + &span(0, 0, button)));
        all.push((format!("6{button}"), span(-2, 2, "R") + &span(0, 0, button)));
        all.push((format!("j{button}"), span(-4, -3, "U") + &span(24, 24, button)));
    }
    let main = ["X", "Y", "A", "B"];
    for (motion, button) in ["236", "214", "623", "236236", "214214"].iter().flat_map(|it| main.map(|key| (it, key))) {
        let stick = |digit: u8| ["D+L", "D", "D+R", "L", "", "R"][usize::from(digit - b'1')];
        let steps: String =
            (0..).zip(motion.bytes()).map(|(at, digit)| span(2 * at, 2 * at + 1, stick(digit))).collect();
        let (end, last) = (2 * motion.len() as i32, stick(motion.as_bytes()[motion.len() - 1]));
        all.push((format!("{motion}{button}"), steps + &span(end, end, &format!("{last}+{button}"))));
    }
    for (first, second) in main.iter().flat_map(|first| main.map(|second| (first, second))) {
        all.push((format!("{first},{second}"), span(0, 0, first) + &span(14, 14, second)));
    }
    all.into_iter().map(|(name, keys)| (name, format!("1-{}:R,{keys}", START - 20))).collect()
}

/// The share of the twin's life that a script took, and the story of it, by the tick.
type Outcome = (f64, String);

/// A line for each script. Each begins a round anew, with a full meter.
fn record(def: &Path) -> Result<String, String> {
    let key = |(name, pad): (&str, Pad)| {
        let flag = if "UDLR".contains(name) { name.to_owned() } else { name.to_lowercase() };
        format!(
            "if floor(cond(isHelper, root, map(keys), map(keys))) & {} {{ assertInput{{flag: {flag}}} }}\n",
            pad.bits()
        )
    };
    let keys: String = Pad::all().iter_names().map(key).collect();
    let states =
        format!("[StateDef -4]\nignoreHitPause if teamSide = 1 {{\n{keys}assertSpecial{{flag: timerFreeze}}\n}}\n");
    let mut pads = String::new();
    for (_, keys) in scripts() {
        let keys: Keys = keys.parse().unwrap();
        // A key that is set after one tick is asserted on the next, and acts on the one after that.
        let held: Vec<String> = (3..START + 30).map(|tick| keys.at(tick).bits().to_string()).collect();
        write!(pads, "{{{}}},", held.join(",")).unwrap();
    }
    let lua = format!(
        "pads = pads or {{{pads}}}
        player(2) local life, theirs, there = life(), ctrl(), posX() player(1)
        if not script then script, waits = 1, true end
        if waits and (roundstate() ~= 2 or not ctrl()) then return end
        if waits then waits, tick, calm, least, full, state, story = false, 0, 0, life, life, 0, '' setPower({MAX_METER}) end
        tick, calm = tick + 1, (tick > {START} and ctrl() and theirs) and calm + 1 or 0
        charMapSet(1, 'keys', pads[script][tick] or 0)
        if stateno() ~= state and tick >= {START} then
          story = story .. string.format(' %d:[%d]', tick, stateno())
        end
        state = stateno()
        if life < least then
          story, least = story .. string.format(' %d:-%d@%d', tick, least - life, math.floor(there - posX())), life
        end
        if tick == {LONGEST} or calm == {CALM} or life == 0 then
          out:write((full - least) / full .. ' ' .. story .. '\\n') out:flush()
          if script == #pads then os.exit() end
          script, waits = script + 1, true roundReset()
        end"
    );
    let def = def.to_str().unwrap();
    Ok(Engine::new().try_run(&["-p1", def, "-p2", def], &states, &lua)?.0)
}

fn in_engine(def: &Path, name: &str) -> Result<Vec<Outcome>, String> {
    let file = format!("{name}-{:x}.txt", digest(format!("{:?}", scripts()).as_bytes()));
    let kept = std::env::var_os("IKEMEN_RECORDS").map(|folder| PathBuf::from(folder).join(file));
    let text = kept.iter().find_map(|path| fs::read_to_string(path).ok()).map_or_else(|| record(def), Ok)?;
    kept.iter().for_each(|path| fs::write(path, &text).unwrap());
    let lines = text.lines().map(|line| line.split_once(' ').unwrap());
    let outcomes: Vec<Outcome> = lines.map(|(share, story)| (share.parse().unwrap(), story.to_owned())).collect();
    if outcomes.len() == scripts().len() { Ok(outcomes) } else { Err(format!("only {} scripts ran", outcomes.len())) }
}

fn in_arena(character: &Character, arena: &Arena, keys: &Keys) -> Outcome {
    let (mut round, mut life, mut showing, mut story) = (Round::new(arena), character.life, None, String::new());
    round.fighters[0].meter = MAX_METER;
    for tick in 1..=LONGEST {
        round.step(arena, &[keys.at(tick)]);
        let (own, twin) = (&round.fighters[0], &round.fighters[1]);
        let now = own.showing(&arena.kits[0]).map(|(id, _)| id);
        if let Some(id) = now.filter(|_| std::mem::replace(&mut showing, now) != now && tick >= START) {
            let Move { name, source, .. } = character.moves.get(id).unwrap();
            let state = source.as_ref().and_then(|source| crate::Origin::of(source)?.state);
            write!(story, " {tick}:[{}]", state.map_or(name.clone(), |state| state.to_string())).unwrap();
        }
        if twin.life < life {
            let apart = twin.body.position.pixels().0 - own.body.position.pixels().0;
            write!(story, " {tick}:-{}@{}", life - twin.life, apart * i32::from(character.art_scale.0) / 100).unwrap();
            life = twin.life;
        }
    }
    (f64::from(character.life - life) / f64::from(character.life), story)
}

/// How many scripts there were and how many agreed: of all, and of those in which either side dealt damage.
#[derive(Clone, Copy, Default)]
struct Score([(u32, u32); 2]);

impl Score {
    fn add(&mut self, agrees: bool, hurts: bool) {
        for (count, agreed) in &mut self.0[..1 + usize::from(hurts)] {
            (*count, *agreed) = (*count + 1, *agreed + u32::from(agrees));
        }
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [all, hurting] = self.0.map(|(count, agreed)| {
            format!("{agreed} of {count} ({:.1}%)", 100.0 * f64::from(agreed) / f64::from(count.max(1)))
        });
        write!(f, "{all}, and {hurting} with damage")
    }
}

#[test]
#[ignore = "needs Ikemen GO, a display and a folder of characters"]
fn conversions_deal_what_their_originals_deal_in_ikemen() {
    let folder = std::env::var_os("MUGEN_CHARACTERS").expect("MUGEN_CHARACTERS is a folder of characters");
    let mut folders: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    let mut total = Score::default();
    for folder in folders.into_iter().filter(|folder| folder.is_dir()) {
        let name = folder.file_name().unwrap().to_string_lossy().into_owned();
        let def = vscc_project::disk::real_path(crate::definition_among(&[folder]).unwrap().unwrap()).unwrap();
        let originals = match in_engine(&def, &name) {
            Ok(originals) => originals,
            Err(log) => {
                println!("{name}: left out, as the engine does not play it: {:?}", log.lines().last());
                continue;
            }
        };
        let (mut character, mut score) = (Character::blank(""), Score::default());
        crate::convert(&mut character, &def, Default::default(), Default::default(), &Default::default()).unwrap();
        let kit = Arc::new(Kit::new(&character, character.art_scale));
        let arena = Arena::flat([kit.clone(), kit]);
        for ((script, keys), (wanted, their_story)) in scripts().into_iter().zip(originals) {
            let (dealt, story) = in_arena(&character, &arena, &keys.parse().unwrap());
            let agrees = (dealt - wanted).abs() <= TOLERANCE * wanted;
            [&mut score, &mut total].into_iter().for_each(|score| score.add(agrees, dealt + wanted > 0.0));
            if !agrees {
                println!("  {script}: engine {:.0}{their_story}\n    arena {:.0}{story}", wanted * 1e3, dealt * 1e3);
            }
        }
        println!("{name}: {score}");
    }
    println!("In all: {total}");
    let (count, agreed) = total.0[0];
    assert!(count > 0 && agreed * 10 >= count * 9, "{total}");
}
