//! What frames do for show: sounds, effects, tints, after-images, shakes and the freeze of a super.

use std::ops::Range;

use vscc_core::{Effect, Frame, Percent, Ticks};

use crate::export::localcoord::Localcoord;
use crate::export::plan::Plan;
use crate::export::script::{Script, When};

/// In pixels of the usual screen. Less than 0 goes down first.
const SHAKE: i32 = -3;
/// Fighters are drawn at priorities 0 to 2, and helpers at 3.
const BEHIND: i32 = -2;
const IN_FRONT: i32 = 4;
/// Three fading copies in blue light, four ticks apart.
const TRAIL: [(&str, &str); 8] = [
    ("length", "13"),
    ("framegap", "4"),
    ("trans", "add"),
    ("palcolor", "0"),
    ("palbright", "20, 30, 90"),
    ("palcontrast", "60, 150, 220"),
    ("paladd", "0, 0, 0"),
    ("palmul", "0.65, 0.65, 0.65"),
];

/// Each run of frames that have the same `value`, other than None.
pub fn runs<T: PartialEq>(frames: &[Frame], value: impl Fn(&Frame) -> Option<T>) -> Vec<(Range<usize>, T)> {
    let (mut start, mut runs) = (0, Vec::new());
    for run in frames.chunk_by(|a, b| value(a) == value(b)) {
        runs.extend(value(&run[0]).map(|value| (start..start + run.len(), value)));
        start += run.len();
    }
    runs
}

/// The value of a PlaySnd for the frame's sound, or for one of its sounds by chance.
pub fn sound(plan: &Plan, frame: &Frame) -> Option<String> {
    if frame.other_sounds.is_empty() {
        return frame.sound.map(|only| plan.host.sound(only));
    }
    let mut sounds = frame.sound.iter().chain(&frame.other_sounds).rev();
    let last = sounds.next()?.0.to_string();
    let pick = |others, (among, sound): (u32, &vscc_core::SoundId)| {
        format!("ifelse(Random < {}, {}, {others})", 1000 / among, sound.0)
    };
    Some(format!("{}, {}", plan.host.sound_group, (2..).zip(sounds).fold(last, pick)))
}

/// The parameters of a trail. A Projectile has them with a prefix.
pub fn trail(cns: &mut Script, prefix: &str) {
    for (key, value) in TRAIL {
        cns.set(&format!("{prefix}{key}"), value);
    }
}

/// The parameters of a shake. A HitDef has them with a prefix.
pub fn shake(cns: &mut Script, plan: &Plan, prefix: &str, length: Ticks) {
    cns.set(&format!("{prefix}time"), length.0).set(&format!("{prefix}ampl"), Localcoord::of(plan).pixels(SHAKE));
}

/// Writes controllers into one state, for frames that either a move or a role is showing.
pub struct Show<'a> {
    pub cns: &'a mut Script,
    pub plan: &'a Plan<'a>,
    pub state: i32,
    /// A projectile's frames freeze nobody, and nothing follows it.
    pub is_shot: bool,
}

impl Show<'_> {
    pub fn controller(&mut self, label: &str, kind: &str, when: &When) -> &mut Script {
        self.cns.controller(self.state, label, kind, when)
    }

    /// All that a frame shows as it begins, but its sound.
    pub fn enter(&mut self, frame: &Frame, entering: &When) {
        let (plan, freeze) = (self.plan, if self.is_shot { 0 } else { frame.super_freeze.0 });
        if freeze > 0 {
            let cns = self.controller("Freeze of a super", "SuperPause", entering);
            cns.set("time", freeze).set("endcmdbuftime", freeze).set("anim", -1);
            cns.set("p2defmul", 1).set("unhittable", 0);
        }
        if frame.shake.0 > 0 {
            shake(self.controller("Shake", "EnvShake", entering), plan, "", frame.shake);
        }
        for &effect in &frame.effects {
            self.effect(effect, "p1", freeze, entering);
        }
    }

    /// It is placed from the fighter that `from` names, and plays on through a freeze of this length.
    pub fn effect(&mut self, effect: Effect, from: &str, freeze: u16, when: &When) {
        let (moves, follows) = (&self.plan.character.moves, effect.follows && !self.is_shot);
        let (Some(action), Some(shown)) = (self.plan.effects.action(moves, effect), moves.get(effect.shows)) else {
            return;
        };
        let host = self.plan.host;
        let cns = self.controller("Effect", "Explod", when).comment(&shown.name);
        cns.set("anim", action).set("postype", from).set("pos", host.place(effect.offset));
        cns.set("sprpriority", if effect.behind { BEHIND } else { IN_FRONT }).set("ownpal", 1);
        if follows {
            cns.set("bindtime", -1);
        }
        let scale = host.length(f64::from(effect.scale.0) / f64::from(Percent::FULL.0));
        if scale != 1.0 {
            cns.set_pair("scale", scale, scale);
        }
        if freeze > 0 {
            cns.set("supermovetime", u32::from(freeze) + 1).set("pausemovetime", u32::from(freeze) + 1);
        }
        if let Some(sound) = shown.frames.first().and_then(|frame| frame.sound) {
            self.controller("Sound of the effect", "PlaySnd", when).set("value", host.sound(sound));
        }
    }

    /// What lasts for as long as its frames show. `during` gives the triggers for a run of frames, and `begins` those
    /// for starting a trail at one.
    pub fn last(&mut self, frames: &[Frame], during: impl Fn(Range<usize>) -> When, begins: impl Fn(usize) -> When) {
        for (run, tint) in runs(frames, |frame| frame.tint) {
            let [red, green, blue] = tint.added();
            let cns = self.controller("Tint", "PalFX", &during(run));
            cns.set("add", format_args!("{red}, {green}, {blue}")).set("time", 1).set("ignorehitpause", 1);
        }
        for (run, ()) in runs(frames, |frame| frame.after_images.then_some(())) {
            trail(self.controller("After-images", "AfterImage", &begins(run.start)).set("time", 2), "");
            let cns = self.controller("Keep the after-images", "AfterImageTime", &during(run));
            cns.set("time", 2).set("ignorehitpause", 1);
        }
    }
}
