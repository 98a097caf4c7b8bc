//! A small neural network, which holds what was learnt from the examples.

use std::sync::LazyLock;

use crate::Label;
use crate::features::{INPUTS, Inputs};

const FIRST: usize = 160;
const SECOND: usize = 64;
/// The outputs are the log-odds of each label, then that the art faces left, and that the reference is not a stand.
pub const FACES_LEFT: usize = Label::ALL.len();
pub const WRONG_REFERENCE: usize = FACES_LEFT + 1;
pub const OUTPUTS: usize = WRONG_REFERENCE + 1;

/// Written by `examples/train.rs`.
pub static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

/// A row of weights for each input, and a last one for the bias.
struct Layer<const WIDTH: usize>(Vec<[f32; WIDTH]>);

impl<const WIDTH: usize> Layer<WIDTH> {
    fn new(inputs: usize, mut weight: impl FnMut() -> f32) -> Self {
        Self((0..=inputs).map(|_| std::array::from_fn(|_| weight())).collect())
    }

    fn forward(&self, inputs: &Inputs) -> [f32; WIDTH] {
        let mut sums = self.0[self.0.len() - 1];
        for &(input, value) in inputs {
            sums.iter_mut().zip(&self.0[usize::from(input)]).for_each(|(sum, weight)| *sum += weight * value);
        }
        sums
    }

    /// The share of `errors` that is due to each of `inputs`.
    fn blame<const BEFORE: usize>(&self, inputs: &Inputs, errors: &[f32; WIDTH]) -> [f32; BEFORE] {
        let mut blame = [0.0; BEFORE];
        for input in inputs.iter().map(|&(input, _)| usize::from(input)) {
            blame[input] = self.0[input].iter().zip(errors).map(|(weight, error)| weight * error).sum();
        }
        blame
    }

    fn correct(&mut self, inputs: &Inputs, errors: &[f32; WIDTH]) {
        let bias = (self.0.len() as u16 - 1, 1.0);
        for &(input, value) in inputs.iter().chain([&bias]) {
            self.0[usize::from(input)].iter_mut().zip(errors).for_each(|(weight, error)| *weight -= error * value);
        }
    }

    /// Each row is a scale and then a signed byte for each weight.
    fn write(&self, bytes: &mut Vec<u8>) {
        for row in &self.0 {
            let scale = row.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs())) / f32::from(i8::MAX);
            bytes.extend(
                scale.to_le_bytes().into_iter().chain(row.map(|it| ((it / scale).round() as i8).cast_unsigned())),
            );
        }
    }

    fn read(inputs: usize, bytes: &mut &[u8]) -> Self {
        let rows = bytes.split_off(..(inputs + 1) * (4 + WIDTH)).unwrap_or_default().chunks_exact(4 + WIDTH);
        let row = |row: &[u8]| {
            let scale = f32::from_le_bytes([row[0], row[1], row[2], row[3]]);
            std::array::from_fn(|at| f32::from(row[4 + at].cast_signed()) * scale)
        };
        Self(rows.map(row).collect())
    }
}

fn rectified(sums: &[f32]) -> Inputs {
    (0..).zip(sums.iter().copied()).filter(|(_, sum)| *sum > 0.0).collect()
}

/// Turns log-odds into chances that add up to 1.
pub fn softmax(odds: &mut [f32]) {
    let most = odds.iter().copied().fold(f32::MIN, f32::max);
    odds.iter_mut().for_each(|it| *it = (*it - most).exp());
    let all: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|it| *it /= all);
}

pub struct Network(Layer<FIRST>, Layer<SECOND>, Layer<OUTPUTS>);

impl Network {
    pub fn untrained(rng: &mut fastrand::Rng) -> Self {
        let mut weight = |most: f32| (rng.f32() * 2.0 - 1.0) * most;
        Self(Layer::new(INPUTS, || weight(0.08)), Layer::new(FIRST, || weight(0.2)), Layer::new(SECOND, || weight(0.2)))
    }

    fn from_bytes(mut bytes: &[u8]) -> Self {
        Self(Layer::read(INPUTS, &mut bytes), Layer::read(FIRST, &mut bytes), Layer::read(SECOND, &mut bytes))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.write(&mut bytes);
        self.1.write(&mut bytes);
        self.2.write(&mut bytes);
        bytes
    }

    pub fn outputs(&self, inputs: &Inputs) -> [f32; OUTPUTS] {
        self.2.forward(&rectified(&self.1.forward(&rectified(&self.0.forward(inputs)))))
    }

    /// One step of gradient descent. `errors` gives the step for each output.
    pub fn learn(&mut self, inputs: &Inputs, errors: impl FnOnce([f32; OUTPUTS]) -> [f32; OUTPUTS]) {
        let first = rectified(&self.0.forward(inputs));
        let second = rectified(&self.1.forward(&first));
        let errors = errors(self.2.forward(&second));
        let second_errors = self.2.blame(&second, &errors);
        let first_errors = self.1.blame(&first, &second_errors);
        self.2.correct(&second, &errors);
        self.1.correct(&first, &second_errors);
        self.0.correct(inputs, &first_errors);
    }
}
