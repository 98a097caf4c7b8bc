//! Animated GIF, PNG and WebP files.

use std::time::Duration;

use super::{PictureFormat, gif, png, via_image};
use crate::error::guarded;
use crate::{Bitmap, Error, MAX_PIXELS};

const MAX_FRAMES: usize = u16::MAX as usize;
/// Viewers show a frame of this long or less for [`USUAL_DELAY`].
const NO_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);

/// One whole picture of an animation, as a viewer shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnimationFrame {
    pub bitmap: Bitmap,
    pub delay: Duration,
}

impl AnimationFrame {
    pub(super) fn shown(bitmap: Bitmap, delay: Duration) -> Self {
        Self { bitmap, delay: if delay <= NO_DELAY { USUAL_DELAY } else { delay } }
    }
}

pub(super) fn check_length(frames: usize, (width, height): (u16, u16)) -> Result<(), Error> {
    let most = MAX_FRAMES.min(MAX_PIXELS / (usize::from(width) * usize::from(height)));
    if frames > most { Err(Error::AnimationTooLarge) } else { Ok(()) }
}

/// Whether a picture file has more than one frame.
pub fn is_animated(bytes: &[u8]) -> bool {
    match PictureFormat::of(bytes) {
        Some(PictureFormat::Gif) => gif::count_frames(bytes) > 1,
        Some(PictureFormat::Png) => png::count_frames(bytes) > 1,
        Some(PictureFormat::WebP) => via_image::count_webp_frames(bytes) > 1,
        _ => false,
    }
}

/// Every frame of an animation, each a whole canvas. Any other picture is one frame.
pub fn decode_animation(bytes: &[u8]) -> Result<Vec<AnimationFrame>, Error> {
    let Some(format) = PictureFormat::of(bytes).filter(|_| is_animated(bytes)) else {
        return Ok(vec![AnimationFrame { bitmap: Bitmap::decode(bytes)?, delay: USUAL_DELAY }]);
    };
    guarded(format.name(), || match format {
        PictureFormat::Gif => gif::decode_frames(bytes),
        PictureFormat::Png => png::decode_frames(bytes),
        _ => via_image::decode_webp_frames(bytes),
    })
}
