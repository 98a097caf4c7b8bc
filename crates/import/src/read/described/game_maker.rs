//! A GameMaker sprite: a `.yy` file that lists the pictures beside it, whose own names say nothing.

use serde_json::Value;
use vscc_core::Ticks;

use super::{Description, Parsed, Piece};

/// New sprites have this many frames a second, and games then set the speed in their code.
const DEFAULT_SPEED: f64 = 30.0;

pub fn parse(text: &str, name: String) -> Parsed {
    let sprite: Value = jsonc_parser::parse_to_serde_value(text, &Default::default()).map_err(|it| it.to_string())?;
    // Before version 2.3 there was no sequence.
    let sequence = sprite.get("sequence").unwrap_or(&sprite);
    let is_per_second = sequence["playbackSpeedType"].as_i64() == Some(0);
    let speed = sequence["playbackSpeed"].as_f64().filter(|it| is_per_second && (1.0..DEFAULT_SPEED).contains(it));
    let ticks = speed.map(|speed| Ticks::from_millis((1000.0 / speed) as u32));
    let piece = |frame: &Value| {
        let id = frame["name"].as_str().or(frame["id"].as_str())?;
        Some(Piece { picture: format!("{id}.png"), ticks, ..Piece::default() })
    };
    let mut description = Description::default();
    description.add(name, sprite["frames"].as_array().into_iter().flatten().filter_map(piece));
    Ok(description)
}
