//! Attack and block boxes.

use vscc_core::{Contact, Frame, Guard, Hit, Rank, Rect, SoundId, Speed, Velocity, Weight, rules};

use super::{Var, Writer};
use crate::export::plan::{Plan, State};
use crate::export::script::{Pixels, Script, When};
use crate::export::snd::SoundKey;

/// The groups of the engines' common sounds.
const COMMON_HIT_SOUNDS: u8 = 5;
const COMMON_BLOCK_SOUND: &str = "6, 0";

impl Writer<'_> {
    /// Gives the boxes of frame `index` their effect.
    pub(super) fn write_boxes(&mut self, index: usize, frame: &Frame, entering: &When) {
        if !frame.boxes_of(Contact::Block).is_empty() && !self.state.kind.is_shot() {
            let freeze = Hit::default().freeze().0;
            let cns = self.controller("Block", "ReversalDef", entering);
            cns.set("reversal.attr", "SCA, AA").set_pair("pausetime", freeze, freeze);
            cns.set("sparkno", 40).set("hitsound", COMMON_BLOCK_SOUND);
        }
        let is_loop_start = self.state.looping().is_some_and(|looping| looping.first == index);
        let begins = match self.loop_alters_hit().filter(|_| is_loop_start) {
            Some(again) => entering.clone().and(format_args!("{} {} 0", Var::Passes, if again { '>' } else { '=' })),
            None if frame.begins_hit(self.state.playing.frames[..index].last()) => entering.clone(),
            None => return,
        };
        if frame.contact == Contact::Grab && !self.state.kind.is_shot() {
            return self.grab(index, &begins);
        }
        let begins = self.strike_held_victim(index, begins);
        let (plan, state, stance) = (self.plan, self.state, self.attack_stance());
        parameters(self.controller("Hit", "HitDef", &begins), plan, state, index, stance);
    }

    pub(super) fn attack_stance(&self) -> char {
        match self.state_type() {
            'U' => 'S',
            stance => stance,
        }
    }
}

pub fn rank_letter(rank: Rank) -> char {
    match rank {
        Rank::Normal => 'N',
        Rank::Special => 'S',
        Rank::Super => 'H',
    }
}

/// The hit that frame `index` is part of, for a HitDef or a Projectile.
pub fn parameters(cns: &mut Script, plan: &Plan, state: &State, index: usize, stance: char) {
    let (playing, leader) = (state.playing, state.leader);
    let (hit, damage) = (playing.hit_of(index), state.damage_of(index));
    let guard = playing.guard_of(index, plan.build);
    let kind = if state.kind.is_shot() { 'P' } else { 'A' };
    cns.set("attr", format_args!("{stance}, {}{kind}", rank_letter(leader.rank)));
    if !hit.hits_grounded || !hit.hits_airborne {
        cns.set("hitflag", hit_flag(&hit, "AF"));
    }
    cns.set_pair("damage", damage, rules::chip(damage, leader.rank));
    match guard {
        Guard::Mid => cns.set("guardflag", "MA"),
        Guard::Low => cns.set("guardflag", "L"),
        Guard::Overhead => cns.set("guardflag", "HA"),
        Guard::Unblockable => cns.comment("With no guardflag it cannot be blocked."),
    };
    let (strength, weight) = match hit.weight {
        Weight::Light => (0, "Light"),
        Weight::Medium => (1, "Medium"),
        Weight::Heavy => (2, "Hard"),
    };
    let boxes = playing.frames.get(index).and_then(|frame| Rect::around(frame.boxes.iter().copied()));
    let height = boxes.map_or(0, |boxes| (i32::from(boxes.bottom) + i32::from(boxes.top)) / 2);
    let is_low = !state.kind.is_shot() && !playing.is_air_only() && height < plan.build.height * 3 / 5;
    cns.set("animtype", weight).set("ground.type", if is_low { "Low" } else { "High" });
    cns.set_pair("pausetime", hit.freeze().0, hit.freeze().0);
    reaction(cns, plan, &hit);
    if guard != Guard::Unblockable {
        let stun = hit.block_stun().0;
        cns.set("guard.hittime", stun).set("guard.slidetime", stun).set("guard.ctrltime", stun);
        cns.set("guard.velocity", Pixels(-hit.impact.x));
    }
    let [(earned, given), (earned_blocked, given_blocked)] =
        [false, true].map(|blocked| rules::meter_for(damage, blocked, leader.meter_cost));
    cns.set_pair("getpower", earned, earned_blocked).set_pair("givepower", given, given_blocked);
    cns.set("sparkno", strength).set_pair("sparkxy", 0, -height);
    let sound = |own: Option<SoundId>, common: String| own.map_or(common, |own| format!("S{}", SoundKey(own)));
    cns.set("hitsound", sound(hit.hit_sound, format!("{COMMON_HIT_SOUNDS}, {strength}")));
    cns.set("guardsound", sound(hit.block_sound, COMMON_BLOCK_SOUND.into()));
}

/// Whom it can touch. `airborne` are the letters for those in the air.
pub fn hit_flag(hit: &Hit, airborne: &str) -> String {
    let letters = [if hit.hits_grounded { "M" } else { "" }, if hit.hits_airborne { airborne } else { "" }].concat();
    // The flag cannot be empty, and F without A touches nobody.
    if letters.is_empty() { "F".into() } else { letters }
}

/// How the victim moves, and for how long.
pub fn reaction(cns: &mut Script, plan: &Plan, hit: &Hit) {
    // The engines count the stun from 0.
    let stun = hit.hit_stun().0.saturating_sub(1);
    cns.set("ground.hittime", stun).set("ground.slidetime", stun).set("air.hittime", stun);
    for (key, airborne) in [("ground.velocity", false), ("air.velocity", true)] {
        let speed = flight(plan, hit, airborne);
        cns.set_pair(key, Pixels(-speed.x), Pixels(-speed.y));
    }
    cns.set("yaccel", Pixels(plan.gravity));
    if hit.knocks_down {
        cns.set("fall", 1).set("fall.recover", 0).set("fall.yvelocity", 0);
    }
}

pub fn flight(plan: &Plan, hit: &Hit, airborne: bool) -> Velocity {
    let launch = rules::launch(hit, hit.knocks_down, airborne, plan.build, plan.gravity);
    launch.unwrap_or(Velocity { x: hit.impact.x, y: Speed(0) })
}
