//! A small neural network, which holds what was learnt from the examples.

/// The network's inputs that are not zero, by index.
pub type Inputs = Vec<(u16, f32)>;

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
            blame[input] = dot(&self.0[input], errors);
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

/// Several sums are kept, so that they can be added side by side.
fn dot(one: &[f32], other: &[f32]) -> f32 {
    let ((one, one_rest), (other, other_rest)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let add = |sums: [f32; 8], (a, b): (&[f32; 8], &[f32; 8])| std::array::from_fn(|at| sums[at] + a[at] * b[at]);
    let rest = one_rest.iter().zip(other_rest).map(|(a, b)| a * b);
    one.iter().zip(other).fold([0.0; 8], add).into_iter().chain(rest).sum()
}

fn rectified(sums: &[f32]) -> Inputs {
    sparse(sums.iter().copied(), |sum| sum > 0.0)
}

/// The `values` that matter, with their indices. It has no branch to mispredict, which halves the time of a network.
pub fn sparse(values: impl ExactSizeIterator<Item = f32>, matters: impl Fn(f32) -> bool) -> Inputs {
    let (mut inputs, mut count) = (vec![(0, 0.0); values.len()], 0);
    for (index, value) in values.enumerate() {
        inputs[count] = (index as u16, value);
        count += usize::from(matters(value));
    }
    inputs.truncate(count);
    inputs
}

/// Turns log-odds into chances that add up to 1.
pub fn softmax(odds: &mut [f32]) {
    let most = odds.iter().copied().fold(f32::MIN, f32::max);
    odds.iter_mut().for_each(|it| *it = (*it - most).exp());
    let all: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|it| *it /= all);
}

pub struct Network<const FIRST: usize, const SECOND: usize, const OUTPUTS: usize>(
    Layer<FIRST>,
    Layer<SECOND>,
    Layer<OUTPUTS>,
);

impl<const FIRST: usize, const SECOND: usize, const OUTPUTS: usize> Network<FIRST, SECOND, OUTPUTS> {
    pub fn untrained(inputs: usize, rng: &mut fastrand::Rng) -> Self {
        let first = (3.5 / (inputs as f32).sqrt()).min(0.25);
        let mut weight = |most: f32| (rng.f32() * 2.0 - 1.0) * most;
        Self(
            Layer::new(inputs, || weight(first)),
            Layer::new(FIRST, || weight(0.2)),
            Layer::new(SECOND, || weight(0.2)),
        )
    }

    pub fn from_bytes(inputs: usize, mut bytes: &[u8]) -> Self {
        Self(Layer::read(inputs, &mut bytes), Layer::read(FIRST, &mut bytes), Layer::read(SECOND, &mut bytes))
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
