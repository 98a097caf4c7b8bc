//! Counts in messages.

/// "1 picture", "2 pictures".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Each count that is not zero, worded as by [`counted`].
pub fn tally<'a>(counts: impl IntoIterator<Item = (usize, &'a str)>) -> impl Iterator<Item = String> {
    counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun))
}
