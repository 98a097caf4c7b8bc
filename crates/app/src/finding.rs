//! Finding moves and files by what the user types.

use vscc_core::{Environment, Input, Move};

/// Whether `text` has every word of `wanted`, in any letter case and whatever joins its own words.
pub fn matches(text: &str, wanted: &str) -> bool {
    let text = folded(text);
    wanted.split_whitespace().all(|word| text.contains(&folded(word)))
}

/// `attack1` for `Attack_1`.
pub fn folded(text: &str) -> String {
    text.chars().filter(|letter| !" -_".contains(*letter)).flat_map(char::to_lowercase).collect()
}

/// Its role, or its inputs and where they work if they do not say so.
pub fn trigger_words(listed: &Move) -> String {
    match listed.role() {
        Some(role) => role.keyword().to_owned(),
        None => {
            let places = [(Environment::AIR, "air"), (Environment::CROUCH, "crouch")];
            let is_plain = listed.inputs().iter().any(|input| input.stick.is_empty());
            let place =
                places.into_iter().find(|(only, _)| listed.environments == *only && (is_plain || listed.is_air_only()));
            place
                .map(|(_, word)| word.to_owned())
                .into_iter()
                .chain(listed.inputs().iter().map(Input::to_string))
                .collect::<Vec<_>>()
                .join(" ")
        }
    }
}
