//! What lies among the poses of a sheet and is none: titles, labels, shadows and colour swatches.

use crate::{Pose, median};

/// The measures of a sheet's poses that scraps are judged against.
pub struct Usual {
    /// Of the more colourful poses, as half of a sheet may be their shadows.
    colours: usize,
    fill: i64,
    height: i32,
    mass: u32,
    bands: usize,
}

fn colours(pose: &Pose) -> usize {
    pose.firm.colours.len() - 1
}

/// How much of its bounds it covers, in per cent.
fn fill(pose: &Pose) -> i64 {
    i64::from(pose.mass) * 100 / pose.figure().size().max(1)
}

/// How many rows differ from the row above. Nearly all do in a figure, and few in a swatch.
fn bands(pose: &Pose) -> usize {
    let rows = pose.firm.pixels.chunks(usize::from(pose.firm.width).max(1));
    rows.clone().zip(rows.skip(1)).filter(|(above, row)| above != row).count()
}

impl Usual {
    pub fn among<'a>(poses: impl Iterator<Item = &'a Pose>) -> Self {
        fn typical<T: Copy + Ord + Default>(poses: &[&Pose], measure: fn(&Pose) -> T) -> T {
            median(&mut poses.iter().map(|pose| measure(pose)).collect::<Vec<_>>()).unwrap_or_default()
        }
        let mut poses: Vec<&Pose> = poses.collect();
        poses.sort_by_key(|pose| colours(pose));
        Self {
            colours: typical(&poses[poses.len() / 3..], colours),
            fill: typical(&poses, fill),
            height: typical(&poses, Pose::height),
            mass: typical(&poses, |pose| pose.mass),
            bands: typical(&poses, bands),
        }
    }

    /// Whether it has one colour, on a sheet of many.
    pub fn is_plain(&self, pose: &Pose) -> bool {
        self.colours >= 4 && colours(pose) == 1
    }

    /// Whether it is a solid rectangle, on a sheet of ragged shapes.
    pub fn is_block(&self, pose: &Pose) -> bool {
        self.fill < 75 && fill(pose) > 93
    }

    /// Whether it may be the shadow under a pose in the air.
    pub fn is_shadow(&self, pose: &Pose) -> bool {
        pose.height() * 5 < self.height && pose.figure().width() > pose.height() * 2 && pose.mass * 3 < self.mass
    }

    pub fn is_scrap(&self, pose: &Pose) -> bool {
        let is_swatch = bands(pose) * 6 < self.bands && fill(pose) > 60;
        self.is_plain(pose) || self.is_block(pose) || self.is_shadow(pose) || is_swatch
    }
}
