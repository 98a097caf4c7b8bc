//! Piskel projects: JSON with each layer's frames laid out on PNG pictures.

use base64::Engine;
use serde::Deserialize;
use vscc_core::Ticks;
use vscc_media::{Bitmap, CLEAR, Error, MAX_PIXELS, faded, over};

use super::aseprite::Drawing;

#[derive(Deserialize)]
struct Project {
    piskel: Piskel,
}

#[derive(Deserialize)]
struct Piskel {
    width: u16,
    height: u16,
    #[serde(default)]
    fps: f32,
    /// JSON again, the lowest first.
    layers: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    opacity: Option<f32>,
    frame_count: u16,
    #[serde(default)]
    chunks: Vec<Chunk>,
    /// Older versions have one strip instead of chunks.
    #[serde(rename = "base64PNG")]
    strip: Option<String>,
}

#[derive(Deserialize)]
struct Chunk {
    /// The frame in each column and row.
    layout: Vec<Vec<usize>>,
    #[serde(rename = "base64PNG")]
    picture: String,
}

fn damaged(cause: impl ToString) -> Error {
    Error::Damaged { format: "Piskel", cause: cause.to_string() }
}

/// The layers of every frame, blended.
pub fn decode(bytes: &[u8]) -> Result<Drawing, Error> {
    let Project { piskel: Piskel { width, height, fps, layers } } =
        serde_json::from_str(&vscc_media::text(bytes)).map_err(damaged)?;
    Bitmap::checked_size(width.into(), height.into())?;
    let (area, mut frames) = (usize::from(width) * usize::from(height), Vec::new());
    for layer in &layers {
        let Layer { opacity, frame_count, mut chunks, strip } = serde_json::from_str(layer).map_err(damaged)?;
        if area * usize::from(frame_count) > MAX_PIXELS {
            return Err(Error::AnimationTooLarge);
        }
        frames.resize(frames.len().max(frame_count.into()), vec![CLEAR; area]);
        let in_a_row = || (0..frame_count.into()).map(|frame| vec![frame]).collect();
        chunks.extend(strip.map(|picture| Chunk { layout: in_a_row(), picture }));
        let opacity = (opacity.unwrap_or(1.0) * 255.0) as u8;
        for Chunk { layout, picture } in chunks {
            let encoded = picture.rsplit(',').next().unwrap_or_default();
            let picture = Bitmap::decode(&base64::prelude::BASE64_STANDARD.decode(encoded).map_err(damaged)?)?;
            for (left, column) in (0..picture.width).step_by(width.max(1).into()).zip(layout) {
                for (top, frame) in (0..picture.height).step_by(height.max(1).into()).zip(column) {
                    let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
                    for (under, (x, y)) in frames.get_mut(frame).into_iter().flatten().zip(places) {
                        let [red, green, blue, alpha] = picture.pixel(x, y);
                        *under = over([red, green, blue, faded(alpha, opacity)], *under);
                    }
                }
            }
        }
    }
    let durations = vec![(fps > 0.0).then(|| Ticks::from_millis((1000.0 / fps) as u32)); frames.len()];
    let frames = frames.into_iter().map(|pixels| Bitmap::from_rgba(width, height, pixels)).collect();
    Ok(Drawing { frames, durations, tags: Vec::new() })
}
