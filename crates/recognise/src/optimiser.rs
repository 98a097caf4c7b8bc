//! Gradient descent, by the AdamW method.

use ndarray::{Array2, Zip};

use crate::network::{Gradient, Network};

const FASTEST_RATE: f32 = 0.002;
/// The share of a course in which the rate rises to that. It then falls to nothing.
const WARM_UP: f32 = 0.03;
const WEIGHT_DECAY: f32 = 0.1;

/// A network, with the running means of its gradient and of the square of that.
pub struct Optimiser {
    pub network: Network,
    means: Vec<[Array2<f32>; 2]>,
}

impl Optimiser {
    pub fn new(mut network: Network) -> Self {
        Self { means: network.weights().map(|weights| [&*weights * 0.0, &*weights * 0.0]).collect(), network }
    }

    /// Takes a step down the sum of the gradients of `lessons`. `done` is the share of the course that is over.
    pub fn learn<L: Sync>(&mut self, lessons: &[L], done: f32, gradient: impl Fn(&Network, &L) -> Gradient + Sync) {
        let rate = FASTEST_RATE * (done / WARM_UP).min(1.0 - done);
        let sum = |half: &[L]| {
            let gradients = half.iter().map(|lesson| gradient(&self.network, lesson));
            gradients.reduce(|sums, next| sums.into_iter().zip(next).map(|(sum, next)| sum + next).collect())
        };
        let (first, second) = lessons.split_at(lessons.len() / 2);
        let (Some(first), Some(second)) = rayon::join(|| sum(first), || sum(second)) else { return };
        for ((weights, [mean, square]), slopes) in
            self.network.weights().zip(&mut self.means).zip(first.iter().zip(&second))
        {
            Zip::from(weights).and(mean).and(square).and(slopes.0).and(slopes.1).for_each(
                |weight, mean, square, a, b| {
                    // Numbers that dwindle to nothing become slow to work with.
                    let slope = a + b + 1e-12;
                    (*mean, *square) = (*mean * 0.9 + slope * 0.1, *square * 0.99 + slope * slope * 0.01);
                    *weight -= rate * (*mean / (square.sqrt() + 1e-6) + WEIGHT_DECAY * *weight);
                },
            );
        }
    }
}
