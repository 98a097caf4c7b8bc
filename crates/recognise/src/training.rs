//! Teaches the network from made-up actors. Nothing else goes into it.

use fastrand::Rng;

use crate::examples::{Actor, Example};
use crate::features::{Grid, Inputs, Reference};
use crate::network::{FACES_LEFT, Network, OUTPUTS, WRONG_REFERENCE, softmax};
use crate::{Act, Label};

/// Lessons are drawn at random from this many of the latest, and each is used about `REPEATS` times.
const LESSONS_KEPT: usize = 20_000;
const REPEATS: usize = 2;
const FASTEST_RATE: f32 = 0.003;
/// This share of the inputs is hidden in each lesson, so that the network relies on no one detail of the examples.
const HIDDEN: f32 = 0.1;

struct Lesson {
    inputs: Inputs,
    label: Label,
    faces_left: bool,
    has_wrong_reference: bool,
}

/// A sheet of one actor's animations, in any order.
fn lessons(rng: &mut Rng) -> Vec<Lesson> {
    let mut actor = Actor::new(rng.u64(..));
    let mut sheet = actor.perform(Act::Stand);
    let standing = sheet.len();
    let mut acts =
        [&Act::ALL[1..], &[Act::Attack, Act::Attack, Act::Struck, Act::Struck, Act::Crouch, Act::Jump]].concat();
    rng.shuffle(&mut acts);
    sheet.extend(acts.into_iter().take(9).flat_map(|act| actor.perform(act)));
    let chosen = if rng.f32() < 0.1 { rng.usize(standing..sheet.len()) } else { rng.usize(..standing) };
    let faces_left = rng.f32() < 0.15;
    let reference = Reference::new(&sheet[chosen].sprite, faces_left);
    let grids: Vec<Grid> = sheet.iter().map(|example| reference.grid_of(&example.sprite)).collect();
    let lesson = |(at, &Example { label, .. }): (usize, &Example)| Lesson {
        inputs: reference.inputs(&grids, at),
        label,
        faces_left,
        has_wrong_reference: chosen >= standing,
    };
    sheet.iter().enumerate().map(lesson).collect()
}

impl Lesson {
    /// The gradient of the cross-entropy. Labels are taught only for art that is seen rightly.
    fn errors(&self, mut outputs: [f32; OUTPUTS]) -> [f32; OUTPUTS] {
        for (output, is_so) in [(FACES_LEFT, self.faces_left), (WRONG_REFERENCE, self.has_wrong_reference)] {
            outputs[output] = (1.0 / (1.0 + (-outputs[output]).exp()) - f32::from(is_so)) / 2.0;
        }
        let labels = &mut outputs[..Label::ALL.len()];
        softmax(labels);
        labels[self.label as usize] -= 1.0;
        if self.faces_left || self.has_wrong_reference {
            labels.fill(0.0);
        }
        outputs
    }
}

/// The contents of `weights.bin`, after learning from this many actors.
pub fn train(actors: u32) -> Vec<u8> {
    let mut rng = Rng::with_seed(1);
    let (mut network, mut kept) = (Network::untrained(&mut rng), Vec::new());
    for done in 0..actors {
        let rate = FASTEST_RATE * (1.0 - done as f32 / actors as f32);
        for lesson in lessons(&mut rng) {
            if kept.len() < LESSONS_KEPT {
                kept.push(lesson);
                continue;
            }
            kept[rng.usize(..LESSONS_KEPT)] = lesson;
            for _ in 0..REPEATS {
                let lesson: &Lesson = &kept[rng.usize(..LESSONS_KEPT)];
                let shown = lesson.inputs.iter().filter(|_| rng.f32() >= HIDDEN);
                let inputs = shown.map(|&(input, value)| (input, value / (1.0 - HIDDEN))).collect();
                network.learn(&inputs, |outputs| lesson.errors(outputs).map(|error| error * rate));
            }
        }
    }
    network.to_bytes()
}
