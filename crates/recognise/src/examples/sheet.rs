//! An actor's animations, laid end to end as on a sheet.

use vscc_media::Sprite;

use super::{Actor, Dice, Example, Frames, Genre};
use crate::{Act, LONGEST, Run, Seam};

/// In the usual order, each with the chance that a sheet has it.
#[rustfmt::skip]
const fn contents(genre: Genre) -> &'static [(Act, f32)] {
    use Act::*;
    match genre {
        Genre::Fighting => &[
            (Stand, 1.0), (Stand, 0.05), (Turn, 0.45), (Crouch, 0.85), (Walk, 0.9), (Walk, 0.3), (Jump, 0.9), (Jump, 0.15),
            (Tumble, 0.25), (Run, 0.25), (Dash, 0.5), (Guard, 0.7), (Gesture, 0.5), (Attack, 0.9), (Attack, 0.6),
            (LowAttack, 0.6), (AirAttack, 0.6), (Effect, 0.6), (Turn, 0.15), (Struck, 0.95), (Struck, 0.45), (Stoop, 0.35),
            (Knockdown, 0.85), (Stoop, 0.4), (Gesture, 0.3),
        ],
        Genre::Platform => &[
            (Stand, 1.0), (Stand, 0.1), (Walk, 0.55), (Run, 0.6), (Jump, 0.7), (Jump, 0.2), (Crouch, 0.2), (Tumble, 0.15),
            (Dash, 0.15), (Attack, 1.0), (Attack, 0.6), (Attack, 0.25), (LowAttack, 0.1), (AirAttack, 0.15), (Guard, 0.15),
            (Gesture, 0.25), (Effect, 0.25), (Struck, 0.85), (Knockdown, 0.9), (Stoop, 0.1),
        ],
    }
}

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
            contents(actor.genre).iter().filter(|(_, chance)| actor.dice.chance(*chance)).map(|it| it.0).collect();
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
                let is_held = repeats && actor.frames == Frames::Usual && examples.len() < start + 6;
                let count = if is_held { actor.dice.count(1, 3) } else { 1 };
                examples.extend(std::iter::repeat_n(example, count));
            }
            examples.truncate(start + LONGEST);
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
        (Seam::Loose, 0.95, Seam::Plain),
        (Seam::Break, 0.3, Seam::Plain),
        (Seam::Break, 0.85, Seam::Plain),
        (Seam::Break, 0.95, Seam::Plain),
        (Seam::Break, 0.95, Seam::Tight),
    ]);
    // The ends of full rows, and gaps that mean nothing.
    let stray = if often < 0.85 || parting != Seam::Break { dice.pick(&[0.0, 0.0, 0.04, 0.1]) } else { 0.0 };
    let seam = |(at, run): (usize, &Run)| match () {
        () if at == 0 => Seam::Break,
        () if at == run.poses.start && dice.chance(often) => parting,
        () if dice.chance(stray) => Seam::Loose,
        () => within,
    };
    runs.iter().flat_map(|run| run.poses.clone().map(move |at| (at, run))).map(seam).collect()
}
