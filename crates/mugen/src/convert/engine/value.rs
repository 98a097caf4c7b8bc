//! The engine's numbers and operators.

/// Beyond any speed, place or count that means something. It keeps sums finite.
const LARGEST: f64 = i32::MAX as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub number: f64,
    /// Integers divide without a remainder.
    pub is_float: bool,
    /// Whether it rests on a guess about the match, such as where the opponent is.
    pub guessed: bool,
}

impl Value {
    pub fn integer(number: i32) -> Self {
        Self { number: number.into(), is_float: false, guessed: false }
    }

    pub fn float(number: f64) -> Self {
        let number = if number.is_nan() { 0.0 } else { number.clamp(-LARGEST, LARGEST) };
        Self { number, is_float: true, guessed: false }
    }

    pub fn truth(is_true: bool) -> Self {
        Self::integer(is_true.into())
    }

    pub fn guess(self) -> Self {
        self.guessed_if(true)
    }

    pub fn guessed_if(self, doubted: bool) -> Self {
        Self { guessed: self.guessed || doubted, ..self }
    }

    pub fn is_true(self) -> bool {
        self.number != 0.0
    }

    pub fn is_surely(self, truth: bool) -> bool {
        !self.guessed && self.is_true() == truth
    }

    pub fn whole(self) -> i32 {
        self.number as i32
    }

    /// `&&` of them all. One that is surely false settles it, whatever was guessed.
    pub fn all(values: impl IntoIterator<Item = Self>) -> Self {
        let mut result = Self::truth(true);
        for value in values {
            if value.is_surely(false) {
                return Self::truth(false);
            }
            result = Self::truth(result.is_true() && value.is_true()).guessed_if(result.guessed || value.guessed);
        }
        result
    }

    /// `||` of them all.
    pub fn any(values: impl IntoIterator<Item = Self>) -> Self {
        Self::all(values.into_iter().map(|value| value.unary("!"))).unary("!")
    }

    pub fn unary(self, operator: &str) -> Self {
        match operator {
            "!" => Self::truth(!self.is_true()),
            "~" => Self::integer(!self.whole()),
            _ => Self { number: -self.number, ..self },
        }
        .guessed_if(self.guessed)
    }

    pub fn binary(self, operator: &str, other: Self) -> Self {
        let (left, right) = (self.number, other.number);
        let arithmetic = |number: f64| match self.is_float || other.is_float {
            true => Self::float(number),
            false => Self::integer(number as i32),
        };
        match operator {
            "+" => arithmetic(left + right),
            "-" => arithmetic(left - right),
            "*" => arithmetic(left * right),
            "/" => arithmetic(if right == 0.0 { 0.0 } else { left / right }),
            "**" => arithmetic(left.powf(right)),
            "%" => Self::integer(self.whole().checked_rem(other.whole()).unwrap_or(0)),
            "&" => Self::integer(self.whole() & other.whole()),
            "|" => Self::integer(self.whole() | other.whole()),
            "^" => Self::integer(self.whole() ^ other.whole()),
            "^^" => Self::truth(self.is_true() != other.is_true()),
            "<" => Self::truth(left < right),
            "<=" => Self::truth(left <= right),
            ">" => Self::truth(left > right),
            ">=" => Self::truth(left >= right),
            "!=" => Self::truth(left != right),
            _ => Self::truth(left == right),
        }
        .guessed_if(self.guessed || other.guessed)
    }
}
