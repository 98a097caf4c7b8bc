//! A hit's numbers, in the HitDef that they came from.

use std::ops::Range;

use vscc_core::{Contact, Hit, Speed, Ticks, rules};

use super::amendment::{Amendment, Versions};
use super::block::Block;
use super::code::pattern;
use super::values::Change;
use crate::export::states::hits::{
    COMMON_BLOCK_SOUND, COMMON_HIT_SOUNDS, animation_type, guard_flag, hit_flag, rank_letter,
};
use crate::original::Armed;

const ATTACKS: [&str; 2] = ["hitdef", "projectile"];
const PATCHED: [&str; 16] = [
    "weight",
    "guard",
    "hits_grounded",
    "hits_airborne",
    "hits_lying",
    "hit_sound",
    "block_sound",
    "spark",
    "block_spark",
    "shake",
    "fall_damage",
    "hit_stun",
    "block_stun",
    "freeze",
    "impact",
    "knocks_down",
];
const ONE_HIT_DEF: &str = "Hits that come from one HitDef all deal the same, and have the same settings";
/// The engine's `air.hittime` when it is left out.
const USUAL_AIR_TIME: f64 = 20.0;

/// One hit: its frames in the baseline and in the edited move.
struct Pair<'a> {
    old: Range<usize>,
    new: Range<usize>,
    armed: &'a Armed,
}

impl<'a> Amendment<'a> {
    pub fn amend_hits(&mut self) {
        let (base, shown) = (&self.base.made, &self.base.provenance.frames);
        if shown.iter().all(|it| it.state.is_none() && it.hit.is_none()) {
            return;
        }
        let mut pairs = Vec::<Pair<'a>>::new();
        for new in self.now.hit_runs() {
            let mut olds: Vec<_> =
                self.pairs[new.clone()].iter().flatten().filter_map(|&was| base.hit_run(was)).collect();
            olds.dedup();
            olds.retain(|old| pairs.iter().all(|known| known.old != *old));
            match (&olds[..], olds.first().and_then(|old| shown[old.start].hit.as_ref())) {
                ([], _) => self.add_hit(new),
                ([old], Some(armed)) => pairs.push(Pair { old: old.clone(), new, armed }),
                _ => self.cannot_patch("Joining two hits"),
            }
        }
        for (place, pair) in pairs.iter().enumerate() {
            let alike: Vec<&Pair> = pairs.iter().filter(|other| other.armed.place == pair.armed.place).collect();
            let Some(block) = self.versions.sources.block(&pair.armed.place, &ATTACKS) else {
                return self.cannot_patch("A hit whose HitDef was not found");
            };
            self.arm_in_time(&block, pair);
            if pairs[..place].iter().all(|earlier| earlier.armed.place != pair.armed.place) {
                self.amend_damage(&block, &alike);
                self.amend_settings(&block, &alike);
            }
        }
    }

    /// A HitDef of its own takes the place of whichever the author has armed by then.
    fn add_hit(&mut self, run: Range<usize>) {
        let (now, at) = (self.now, self.spots[run.start].anchor);
        let is_armed_already =
            |shown: &crate::original::Shown| shown.hit.as_ref().is_some_and(|armed| armed.since <= at);
        let mut later = self.pairs[run.end..].iter().flatten().map(|&was| &self.base.provenance.frames[was]);
        let attacks = self.base.made.frames.iter().any(|frame| frame.strikes());
        if !attacks
            || now.role().is_some()
            || now.frames[run.start].contact != Contact::Attack
            || later.any(is_armed_already)
        {
            return self.cannot_patch("A new hit");
        }
        self.add("A new hit", |added| {
            run.clone().for_each(|index| added.frames[index].boxes.clone_from(&now.frames[index].boxes));
            (added.frames[run.start].hit, added.frames[run.start].new_hit) = (Some(now.hit_of(run.start)), true);
        });
    }

    /// Moves the HitDef's trigger, if the hit now begins before it would fire.
    fn arm_in_time(&mut self, block: &Block<'a>, Pair { new, armed, .. }: &Pair<'a>) {
        let fires_in_time = self.pairs[..=new.start].iter().flatten().any(|&was| was >= armed.since);
        let is_armed_at_once = armed.since == 0 && !block.code.plain[block.triggers()].contains("animelem");
        if fires_in_time || is_armed_at_once {
            return;
        }
        let element = self.base.provenance.frames.get(armed.since).map(|shown| (shown.element + 1).to_string());
        let named = block.code.find(pattern!(r"\banimelem(?:\s*=|time\s*\()\s*(\d+)"), block.triggers());
        let mut named =
            named.into_iter().filter(|[_, number]| Some(&block.code.plain[number.clone()]) == element.as_deref());
        let same_action =
            self.base.provenance.frames.get(armed.since).is_some_and(|it| it.action == self.shown(new.start).action);
        match named.next().filter(|_| same_action && !self.versions.sources.is_in_a_function(block)) {
            Some([_, number]) => self.earlier_hits.push((block.code.replace(number, ""), new.start)),
            None => self.cannot_patch("A hit that begins earlier"),
        }
    }

    fn amend_damage(&mut self, block: &Block<'a>, alike: &[&Pair<'a>]) {
        let Versions { sources, .. } = self.versions;
        let each: Vec<[f64; 2]> = alike
            .iter()
            .map(|it| self.versions.damage([(self.base.id, it.old.start), (self.id, it.new.start)]))
            .collect();
        // Later boxes of a hit that has landed deal nothing.
        let dealing: Vec<_> =
            each.iter().filter(|[old, _]| *old > 0.0 || each.iter().all(|[old, _]| *old == 0.0)).collect();
        let [old, new] = [0, 1].map(|version| dealing.iter().map(|it| it[version]).sum::<f64>() / dealing.len() as f64);
        if old == new {
            return;
        }
        if dealing.iter().any(|[_, own]| *own != new) {
            self.remarks.push(ONE_HIT_DEF);
        }
        let (own, more, hurts) = (alike[0].armed.damage, new - old, self.hurts());
        let is_thrown = !hurts.is_empty() && (own == 0.0 || own + more < 0.0);
        let is_all_its_own =
            hurts.is_empty() && old > 0.0 && ["p2stateno", "fall.damage"].iter().all(|key| block.value(key).is_none());
        match &hurts[..] {
            _ if (self.base.provenance.is_launched || is_all_its_own) && own > 0.0 => {
                self.revalue(block, "damage", &[Change::ScaleWhole(new, old)])
            }
            [only] if is_thrown && old - own + more >= 0.0 => self.revalue(only, "value", &[Change::Add(-more)]),
            [.., last]
                if is_thrown
                    && last.plain("value").and_then(|it| it.parse().ok()).is_some_and(|value: f64| value <= more) =>
            {
                self.revalue(last, "value", &[Change::Add(-more)])
            }
            _ if is_thrown && old > own && old - own + more >= 0.0 => hurts
                .iter()
                .for_each(|it| self.revalue(it, "value", &[Change::ScaleWhole(old - own + more, old - own)])),
            _ if own + more < 0.0 => self.cannot_patch("Damage that the victim's states deal"),
            _ if own > 0.0 => self.revalue(block, "damage", &[Change::ScaleWhole(own + more, own)]),
            _ => self.revalue(block, "damage", &[Change::To((more / sources.baseline.units.attack).round())]),
        }
    }

    /// The TargetLifeAdds of the move and of those that follow it.
    fn hurts(&self) -> Vec<Block<'a>> {
        let sources = self.versions.sources;
        let follower = |base: &&'a crate::original::BaseMove| {
            sources.baseline.moves.iter().find(|it| Some(it.id) == base.made.on_hit.or(base.made.next))
        };
        let chain = std::iter::successors(Some(self.base), follower).take(sources.baseline.moves.len());
        let mut places: Vec<_> = chain.flat_map(|base| &base.provenance.hurts).collect();
        places.dedup();
        places.into_iter().filter_map(|place| sources.block(place, &["targetlifeadd"])).collect()
    }

    fn amend_settings(&mut self, block: &Block<'a>, alike: &[&Pair<'a>]) {
        let (base, now, character) = (&self.base.made, self.now, self.versions.now);
        let of =
            |pair: &&Pair| [base.hit_of(pair.old.start), now.hit_of(pair.new.start)].map(|hit| Hit { share: 1, ..hit });
        if base.rank != now.rank {
            let attribute = block.items("attr");
            let (stance, kind) = (attribute.first().cloned(), attribute.get(1).and_then(|kind| kind.chars().nth(1)));
            self.set_word(
                block,
                "attr",
                format!("{}, {}{}", stance.unwrap_or_default(), rank_letter(now.rank), kind.unwrap_or('A')),
            );
        }
        let Some((pair, [old, new])) = alike.iter().map(|pair| (pair, of(pair))).find(|(_, [old, new])| old != new)
        else {
            return;
        };
        if alike.iter().any(|other| of(other)[1] != new) {
            self.remarks.push(ONE_HIT_DEF);
        }
        if old.weight != new.weight {
            self.set_word(block, "animtype", animation_type(new.weight));
        }
        if old.guard != new.guard {
            let flag = guard_flag(now.guard_of(pair.new.start, rules::build(character)));
            self.set_word(block, "guardflag", flag.unwrap_or_default());
        }
        if hit_flag(&old, "AF") != hit_flag(&new, "AF") {
            self.set_word(block, "hitflag", hit_flag(&new, "AF"));
        }
        let common = [format!("{COMMON_HIT_SOUNDS}, {}", new.weight as u8), COMMON_BLOCK_SOUND.into()];
        let sounds = [("hitsound", old.hit_sound, new.hit_sound), ("guardsound", old.block_sound, new.block_sound)];
        for ((key, _, sound), common) in sounds.into_iter().zip(common).filter(|((_, old, new), _)| old != new) {
            self.set_word(
                block,
                key,
                sound.map_or(common, |id| format!("S{}", self.versions.sources.sound_number(character, id))),
            );
        }
        for (key, old, spark, usual) in
            [("sparkno", old.spark, new.spark, 1), ("guard.sparkno", old.block_spark, new.block_spark, 40)]
        {
            match spark {
                _ if old == spark => {}
                Some(shows) if !self.versions.sources.is_in_a_function(block) => {
                    self.sparks.push((block.clone(), key, shows))
                }
                _ => self.set_word(block, key, usual),
            }
        }
        if old.shake != new.shake {
            self.revalue(block, "envshake.time", &[Change::To(new.shake.0.into())]);
        }
        if old.fall_damage != new.fall_damage {
            self.revalue(block, "fall.damage", &[Change::Add(f64::from(new.fall_damage) - f64::from(old.fall_damage))]);
        }
        self.amend_times(block, &old, &new);
        self.amend_flight(block, &old, &new, now.frames[pair.new.start].contact == Contact::Grab);

        let unpatched = super::amendment::differing(&old, &new).into_iter().filter(|it| !PATCHED.contains(&&*it.key));
        unpatched.for_each(|attribute| self.cannot_patch(&attribute.label));
    }

    fn amend_times(&mut self, block: &Block<'a>, old: &Hit, new: &Hit) {
        let more = |of: fn(&Hit) -> Ticks| f64::from(of(new).0) - f64::from(of(old).0);
        let has = |key: &&str| block.value(key).is_some();
        let flies = |hit: &Hit| !hit.hits_grounded && hit.hits_airborne || hit.impact.y != Speed(0) && !hit.knocks_down;
        let mut block_stun = more(Hit::block_stun);
        let guard_key = ["guard.ctrltime", "guard.slidetime", "guard.hittime"].into_iter().find(has);
        let key = if flies(new) { "air.hittime" } else { "ground.hittime" };
        match more(Hit::hit_stun) {
            _ if flies(old) != flies(new) => self.revalue(block, key, &[Change::To(f64::from(new.hit_stun().0) - 1.0)]),
            0.0 => {}
            more if flies(new) && !has(&key) => self.revalue(block, key, &[Change::To(USUAL_AIR_TIME + more)]),
            more => {
                self.revalue(block, key, &[Change::Add(more)]);
                // With no time of its own, a block stuns for as long as a hit.
                block_stun -= if guard_key.is_none() && !flies(new) { more } else { 0.0 };
            }
        }
        match guard_key {
            _ if block_stun == 0.0 => {}
            Some(key) => self.revalue(block, key, &[Change::Add(block_stun)]),
            None => self.revalue(block, "guard.hittime", &[Change::To(new.block_stun().0.into())]),
        }
        let freeze = Change::Add(more(Hit::freeze));
        for key in ["pausetime", "guard.pausetime"]
            .into_iter()
            .filter(|key| freeze != Change::Add(0.0) && (*key == "pausetime" || has(key)))
        {
            self.revalue(block, key, &[if self.base.provenance.is_launched { Change::Keep } else { freeze }, freeze]);
        }
    }

    fn amend_flight(&mut self, block: &Block<'a>, old: &Hit, new: &Hit, is_grab: bool) {
        if (old.impact, old.knocks_down) == (new.impact, new.knocks_down) {
            return;
        }
        if is_grab || block.value("p2stateno").is_some() {
            return self.cannot_patch("The flight that the victim's states give");
        }
        if old.knocks_down != new.knocks_down {
            self.revalue(block, "fall", &[Change::To(u8::from(new.knocks_down).into())]);
            if block.plain("ground.type").is_some_and(|kind| kind.starts_with('t')) {
                self.set_word(block, "ground.type", "Low");
            }
        }
        let (character, scale) = (self.versions.now, self.versions.sources.baseline.units.scale);
        let launch = rules::launch(new, true, false, rules::build(character), rules::gravity(character));
        let speed = launch.filter(|_| new.knocks_down && !old.knocks_down).unwrap_or(new.impact);
        // A push along the ground was adjusted to slide as far as in the engine, so it is changed in proportion.
        let slides = |hit: &Hit| !hit.knocks_down && hit.impact.y <= Speed(0);
        let x = match (old.impact.x, speed.x) {
            (old, new) if old == new => Change::Keep,
            (was, is) if was != Speed(0) && slides(old) && slides(new) => {
                Change::Scale(is.as_pixels(), was.as_pixels())
            }
            (_, is) => Change::To(-is.as_pixels() * scale),
        };
        let y = if old.impact.y == speed.y { Change::Keep } else { Change::To(-speed.y.as_pixels() * scale) };
        self.revalue(block, if new.hits_grounded { "ground.velocity" } else { "air.velocity" }, &[x, y]);
    }
}
