//! An actor's animations, laid end to end as on a sheet.

use vscc_media::Sprite;

use super::{Actor, Dice, Example};
use crate::{Act, Run, Seam};

/// In the usual order, each with the chance that a sheet has it.
#[rustfmt::skip]
const CONTENTS: [(Act, f32); 25] = {
    use Act::*;
    [
        (Stand, 1.0), (Stand, 0.1), (Turn, 0.35), (Crouch, 0.4), (Walk, 0.7), (Walk, 0.2), (Run, 0.3), (Crouch, 0.3), (Jump, 0.75), (Tumble, 0.25),
        (Dash, 0.4), (Guard, 0.6), (Gesture, 0.5), (Attack, 0.9), (Attack, 0.7), (LowAttack, 0.45), (AirAttack, 0.45),
        (Effect, 0.6), (Turn, 0.15), (Struck, 0.8), (Struck, 0.35), (Stoop, 0.2), (Knockdown, 0.7), (Stoop, 0.5), (Gesture, 0.3),
    ]
};

pub struct Sheet {
    pub examples: Vec<Example>,
    /// The first is the stand.
    pub runs: Vec<Run>,
}

impl Sheet {
    /// The same seed gives the same sheet.
    pub fn new(seed: u64) -> Self {
        let mut actor = Actor::new(seed);
        let mut acts: Vec<Act> =
            CONTENTS.iter().filter(|(_, chance)| actor.dice.chance(*chance)).map(|it| it.0).collect();
        let orderly = actor.dice.pick(&[1, 1, 2, 3, acts.len()]).min(acts.len());
        actor.dice.0.shuffle(&mut acts[orderly..]);
        Self::of(&mut actor, &acts)
    }

    pub fn of(actor: &mut Actor, acts: &[Act]) -> Self {
        let (mut examples, mut runs) = (Vec::new(), Vec::new());
        for &act in acts {
            let (start, repeats) = (examples.len(), actor.dice.chance(0.08));
            for example in actor.perform(act) {
                // A pose is held by repeating it.
                let count =
                    if repeats && !actor.is_smooth && examples.len() < start + 6 { actor.dice.count(1, 3) } else { 1 };
                examples.extend(std::iter::repeat_n(example, count));
            }
            runs.push(Run { poses: start..examples.len(), act });
        }
        Self { examples, runs }
    }

    pub fn sprites(&self) -> Vec<&Sprite> {
        self.examples.iter().map(|example| &example.sprite).collect()
    }
}

/// The seam before each pose of `runs`, in one of the ways that sheets are laid out.
pub fn seams(runs: &[Run], seed: u64) -> Vec<Seam> {
    let mut dice = Dice(fastrand::Rng::with_seed(seed));
    // What parts the animations and how often, and what is between the poses of one.
    let (parting, often, within) = dice.pick(&[
        (Seam::Plain, 1.0, Seam::Plain),
        (Seam::Plain, 1.0, Seam::Plain),
        (Seam::Loose, 0.8, Seam::Plain),
        (Seam::Break, 0.3, Seam::Plain),
        (Seam::Break, 0.85, Seam::Plain),
        (Seam::Break, 0.95, Seam::Plain),
        (Seam::Break, 0.95, Seam::Tight),
    ]);
    // The ends of full rows, and gaps that mean nothing.
    let stray = if often < 0.85 || parting == Seam::Plain { dice.pick(&[0.0, 0.04, 0.12]) } else { 0.0 };
    let seam = |(at, run): (usize, &Run)| match () {
        () if at == 0 => Seam::Break,
        () if at == run.poses.start && dice.chance(often) => parting,
        () if dice.chance(stray) => Seam::Loose,
        () => within,
    };
    runs.iter().flat_map(|run| run.poses.clone().map(move |at| (at, run))).map(seam).collect()
}
