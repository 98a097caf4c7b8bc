//! Draws fighters, fights and scenes on a canvas, and mixes their sound. Nothing here changes a fight.

mod camera;
mod costume;
mod effects;
mod fight;
mod figure;
mod framing;
pub mod hud;
mod mixer;
pub mod scene;
pub mod stage;
mod still;

pub use camera::Camera;
pub use costume::Costume;
pub use fight::FightView;
pub use figure::{Placement, after_image_colours, contact_colour, turned_over};
pub use framing::Framing;
pub use mixer::{Mixer, Sound};
pub use still::Still;
