//! A small neural network, which holds what was learnt from the examples.

use std::ops::Range;

use ndarray::{Array2, ArrayView2, Axis, Zip, linalg::general_mat_mul, s};

/// A row of numbers for each of several poses or runs. A picture is in it row by row, with each cell's channels together.
pub type Batch = Array2<f32>;

/// The form of a layer: a convolution over a square picture, which is one cell for a dense layer.
#[derive(Clone, Copy)]
pub struct Form {
    side: usize,
    channels: usize,
    window: usize,
    stride: usize,
    outputs: usize,
}

impl Form {
    pub const fn convolution(side: usize, channels: usize, stride: usize, outputs: usize) -> Self {
        Self { side, channels, window: 3, stride, outputs }
    }

    pub const fn dense(inputs: usize, outputs: usize) -> Self {
        Self { side: 1, channels: inputs, window: 1, stride: 1, outputs }
    }

    /// The number of places that the window stops at, and of the numbers in it.
    const fn patches(&self) -> (usize, usize) {
        ((self.side / self.stride).pow(2), self.window.pow(2) * self.channels)
    }

    /// Each span of a picture that is copied to the patches, with where it goes among them.
    fn spans(&self) -> Vec<(Range<usize>, usize)> {
        let Self { side, channels, window, stride, .. } = *self;
        let mut spans = Vec::new();
        let stops = || (0..side).step_by(stride);
        // The window hangs over the edge by its margin.
        let (margin, inside) = (window / 2, |at: usize| at.max(window / 2)..(at + window).min(side + window / 2));
        for (patch, (top, left)) in stops().flat_map(|top| stops().map(move |left| (top, left))).enumerate() {
            let columns = inside(left);
            for row in inside(top) {
                let from = ((row - margin) * side + columns.start - margin) * channels;
                let to = ((patch * window + row - top) * window + columns.start - left) * channels;
                spans.push((from..from + columns.len() * channels, to));
            }
        }
        spans
    }
}

/// The same numbers in rows of another length.
fn regrouped(batch: Batch, length: usize) -> Batch {
    let shape = (batch.len() / length, length);
    batch.into_shape_with_order(shape).unwrap_or_default()
}

struct Layer {
    form: Form,
    spans: Vec<(Range<usize>, usize)>,
    /// A row for each number in a patch, and a last one for the bias.
    weights: Array2<f32>,
}

impl Layer {
    fn new(form: Form, weight: impl FnMut() -> f32) -> Self {
        let weights = Array2::from_shape_simple_fn((form.patches().1 + 1, form.outputs), weight);
        Self { form, spans: form.spans(), weights }
    }

    fn factors(&self) -> ArrayView2<'_, f32> {
        self.weights.slice(s![..-1, ..])
    }

    /// A row for each place of the window on each picture.
    fn patches(&self, pictures: &Batch) -> Batch {
        let (count, length) = self.form.patches();
        let mut patches = Batch::zeros((pictures.nrows(), count * length));
        for (picture, patches) in pictures.rows().into_iter().zip(patches.rows_mut()) {
            let (picture, patches) = (picture.to_slice().unwrap_or_default(), patches.into_slice().unwrap_or_default());
            for (from, to) in &self.spans {
                patches[*to..][..from.len()].copy_from_slice(&picture[from.clone()]);
            }
        }
        regrouped(patches, length)
    }

    fn forward(&self, patches: &Batch) -> Batch {
        let mut sums = Batch::zeros((patches.nrows(), self.form.outputs));
        sums.assign(&self.weights.slice(s![-1, ..]));
        general_mat_mul(1.0, patches, &self.factors(), 1.0, &mut sums);
        regrouped(sums, self.form.patches().0 * self.form.outputs)
    }

    /// The share of `errors` that is due to each number of `pictures`, which are rectified.
    fn blame(&self, pictures: &Batch, errors: &Batch) -> Batch {
        let patches = regrouped(errors.dot(&self.factors().t()), self.form.patches().0 * self.form.patches().1);
        let mut blame = Batch::zeros(pictures.raw_dim());
        for (blame, patches) in blame.rows_mut().into_iter().zip(patches.rows()) {
            let (blame, patches) = (blame.into_slice().unwrap_or_default(), patches.to_slice().unwrap_or_default());
            for (from, to) in &self.spans {
                blame[from.clone()].iter_mut().zip(&patches[*to..]).for_each(|(sum, share)| *sum += share);
            }
        }
        Zip::from(&mut blame).and(pictures).for_each(|blame, &value| *blame *= f32::from(value > 0.0));
        blame
    }
}

/// Turns log-odds into chances that add up to 1.
pub fn softmax(odds: &mut [f32]) {
    let most = odds.iter().copied().fold(f32::MIN, f32::max);
    odds.iter_mut().for_each(|it| *it = (*it - most).exp());
    let all: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|it| *it /= all);
}

pub fn rows<const LENGTH: usize>(batch: &Batch) -> &[[f32; LENGTH]] {
    batch.as_slice().unwrap_or_default().as_chunks().0
}

/// Takes each row's numbers from `fill`.
pub fn batch<T>(items: &[T], length: usize, mut fill: impl FnMut(&T, &mut [f32])) -> Batch {
    let mut numbers = vec![0.0; items.len() * length];
    items.iter().zip(numbers.chunks_exact_mut(length)).for_each(|(item, row)| fill(item, row));
    Batch::from_shape_vec((items.len(), length), numbers).unwrap_or_default()
}

pub struct Network(Vec<Layer>);

/// A number for each weight of each layer.
pub type Gradient = Vec<Array2<f32>>;

impl Network {
    pub fn untrained(forms: &[Form], rng: &mut fastrand::Rng) -> Self {
        let layer =
            |form: &Form| Layer::new(*form, || (rng.f32() * 2.0 - 1.0) * (4.0 / form.patches().1 as f32).sqrt());
        Self(forms.iter().map(layer).collect())
    }

    /// Each layer is a scale for each output, and then a signed byte for each weight.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Layer { weights, .. } in &self.0 {
            let scales = weights.fold_axis(Axis(0), f32::EPSILON, |most, weight| most.max(weight.abs())) / 127.0;
            bytes.extend(scales.iter().flat_map(|scale| scale.to_le_bytes()));
            bytes.extend((weights / &scales).iter().map(|weight| (weight.round() as i8).cast_unsigned()));
        }
        bytes
    }

    pub fn from_bytes(forms: &[Form], bytes: &[u8]) -> Self {
        let mut bytes = bytes.iter().copied();
        let mut next = || bytes.next().unwrap_or_default();
        let layer = |form: &Form| {
            let scales: Vec<_> = (0..form.outputs).map(|_| f32::from_le_bytes([(); 4].map(|()| next()))).collect();
            let mut scales = scales.iter().cycle();
            Layer::new(*form, || scales.next().map_or(0.0, |scale| scale * f32::from(next().cast_signed())))
        };
        Self(forms.iter().map(layer).collect())
    }

    /// `keep` is given what goes into each layer, and that cut into patches.
    fn forward(&self, mut values: Batch, mut keep: impl FnMut(Batch, Batch)) -> Batch {
        for (depth, layer) in self.0.iter().enumerate() {
            if depth > 0 {
                values.mapv_inplace(|value| value.max(0.0));
            }
            let patches = layer.patches(&values);
            keep(std::mem::replace(&mut values, layer.forward(&patches)), patches);
        }
        values
    }

    pub fn outputs(&self, inputs: Batch) -> Batch {
        self.forward(inputs, |_, _| {})
    }

    /// `errors` gives the gradient of the loss at the outputs.
    pub fn gradient(&self, inputs: Batch, errors: impl FnOnce(&Batch) -> Batch) -> Gradient {
        let (mut kept, mut gradient) = (Vec::new(), Gradient::new());
        let mut errors = errors(&self.forward(inputs, |values, patches| kept.push((values, patches))));
        for (depth, (layer, (values, patches))) in self.0.iter().zip(kept).enumerate().rev() {
            errors = regrouped(errors, layer.form.outputs);
            let mut slopes = Array2::zeros(layer.weights.raw_dim());
            general_mat_mul(1.0, &patches.t(), &errors, 0.0, &mut slopes.slice_mut(s![..-1, ..]));
            slopes.slice_mut(s![-1, ..]).assign(&errors.sum_axis(Axis(0)));
            gradient.insert(0, slopes);
            if depth > 0 {
                errors = layer.blame(&values, &errors);
            }
        }
        gradient
    }

    pub fn weights(&mut self) -> impl Iterator<Item = &mut Array2<f32>> {
        self.0.iter_mut().map(|layer| &mut layer.weights)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMS: [Form; 3] = [Form::convolution(4, 2, 1, 3), Form::convolution(4, 3, 2, 4), Form::dense(16, 2)];

    fn example() -> (Network, Batch) {
        let mut rng = fastrand::Rng::with_seed(1);
        (Network::untrained(&FORMS, &mut rng), Batch::from_shape_simple_fn((3, 32), || rng.f32()))
    }

    #[test]
    fn the_gradient_is_what_a_nudge_to_each_weight_shows() {
        const NUDGE: f32 = 0.0005;
        let (mut network, inputs) = example();
        let gradient = network.gradient(inputs.clone(), |outputs| Batch::ones(outputs.raw_dim()));
        for (depth, slopes) in gradient.iter().enumerate() {
            for (at, slope) in slopes.indexed_iter() {
                let [above, below, _] = [NUDGE, -2.0 * NUDGE, NUDGE].map(|by| {
                    network.0[depth].weights[at] += by;
                    network.outputs(inputs.clone()).sum()
                });
                assert!(((above - below) / (2.0 * NUDGE) - slope).abs() < 0.05, "layer {depth} at {at:?}");
            }
        }
    }

    #[test]
    fn a_stored_network_answers_as_it_did() {
        let (network, inputs) = example();
        let stored = Network::from_bytes(&FORMS, &network.to_bytes());
        assert!((stored.outputs(inputs.clone()) - network.outputs(inputs)).iter().all(|apart| apart.abs() < 0.03));
    }
}
