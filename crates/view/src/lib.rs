//! Draws fighters, fights and scenes on a canvas, and mixes their sound. Nothing here changes a fight.

mod camera;
mod costume;
mod effects;
mod fight;
mod figure;
mod framing;
pub mod hud;
mod lettering;
mod mixer;
mod pose;
pub mod scene;
pub mod stage;
mod still;
mod wash;

pub use camera::Camera;
pub use costume::Costume;
pub use fight::FightView;
pub use figure::{Placement, after_image_colours, contact_colour, turned_over};
pub use framing::Framing;
pub use lettering::{Ink, Lettering};
pub use mixer::{Mixer, Sound};
pub use pose::Pose;
pub use still::Still;
pub use wash::{Ramp, Wash};
