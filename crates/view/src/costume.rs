//! How one fighter looks and sounds: its pictures in its palette option.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use vscc_arena::{Event, Impact};
use vscc_core::recolour::Recolours;
use vscc_core::{Character, Picture, PictureId, Weight};
use vscc_media::{Audio, Crop, PortraitSource, Rgb, Sprite};
use vscc_sample::Noise;
use vscc_widgets::{Canvas, Rect, SpriteStyle, Zoom, point};

use crate::Sound;

/// Art with more colours than this is approximated anyway.
const MOST_RESERVED: usize = 256;

pub struct Costume {
    pub character: Character,
    /// The palette option, counted from 0.
    option: usize,
    pub(crate) recolours: Recolours,
    /// The pictures that palette options recolour. Finding them reads every frame, so option 0 never does.
    body: OnceCell<FxHashSet<PictureId>>,
    face: OnceCell<Crop>,
    shown: RefCell<Shown>,
}

/// The pictures that have been shown so far.
#[derive(Default)]
struct Shown {
    colours_of: FxHashMap<PictureId, Rc<[Rgb]>>,
    all_colours: FxHashSet<Rgb>,
}

/// A picture that is ready to draw.
pub struct Recoloured<'a> {
    pub picture: &'a Picture,
    pub sprite: Arc<Sprite>,
    pub colours: Rc<[Rgb]>,
}

impl Costume {
    pub fn new(character: &Character, option: usize) -> Self {
        let (recolours, body) = (Recolours::of(character), OnceCell::new());
        Self { character: character.clone(), option, recolours, body, face: OnceCell::new(), shown: RefCell::default() }
    }

    /// None if there is no such picture or it cannot be read.
    pub fn picture(&self, id: Option<PictureId>) -> Option<Recoloured<'_>> {
        let id = id?;
        let picture = self.character.pictures.get(id)?;
        let sprite = picture.sprite().ok()?;
        let Shown { colours_of, all_colours } = &mut *self.shown.borrow_mut();
        let colours = colours_of.entry(id).or_insert_with(|| {
            let is_recoloured =
                self.option > 0 && self.body.get_or_init(|| self.character.body_pictures()).contains(&id);
            let colours = self.recolours.palette(if is_recoloured { self.option } else { 0 }, &sprite.colours);
            all_colours.extend(colours.iter().skip(1).take(MOST_RESERVED.saturating_sub(all_colours.len())));
            colours.into()
        });
        Some(Recoloured { picture, sprite, colours: colours.clone() })
    }

    /// Keeps every colour shown so far in the screen's palette. Many fighters can overflow the palette, which
    /// would otherwise be quantised again whenever a fireball came or went.
    pub fn reserve_colours(&self, canvas: &mut Canvas) {
        for &colour in &self.shown.borrow().all_colours {
            canvas.colour(colour);
        }
    }

    /// The portrait, or else the face of the standing figure.
    pub fn paint_face(&self, canvas: &mut Canvas, area: Rect, flip_x: bool) {
        let (source, face, flip_x) = match (self.picture(self.character.portrait), self.character.standing_frame()) {
            (None, Some(frame)) => (PortraitSource::Figure, self.picture(frame.picture), flip_x != frame.flip),
            (portrait, _) => (PortraitSource::Portrait, portrait, flip_x),
        };
        let Some(Recoloured { sprite, colours, .. }) = &face else { return };
        let height = i32::from(sprite.height);
        let crop = *self.face.get_or_init(|| sprite.face(source, height / 4));
        // A face that is a little too large is better than one of half the size.
        let spare = if source == PortraitSource::Figure { crop.height / 4 } else { 0 };
        let fitting = (area.height + spare) / crop.height;
        let zoom = if crop.height < area.height { Zoom::times(fitting) } else { Zoom::new(area.height, crop.height) };
        let origin = point(i32::from(sprite.left) + crop.left + crop.width / 2, i32::from(sprite.top) + crop.top);
        let style = SpriteStyle { origin, zoom, flip_x, colours: Some(colours), ..SpriteStyle::default() };
        let top = area.y + (area.height - zoom.apply(height - crop.top)).max(0) / 2;
        canvas.clipped(area, |canvas| canvas.sprite(sprite, point(area.centre().x, top), style));
    }
}

/// For what has no sound of its own.
fn common_sound(event: &Event) -> Option<Arc<Audio>> {
    static SOUNDS: [OnceLock<Arc<Audio>>; Noise::ALL.len()] = [const { OnceLock::new() }; Noise::ALL.len()];
    let noise = match *event {
        Event::Hit(Impact { absorbed: true, .. }) | Event::ThrowBroken { .. } => Noise::Chime,
        Event::Hit(Impact { has_sound: true, .. }) => return None,
        Event::Hit(Impact { blocked: true, .. }) => Noise::Block,
        Event::Hit(Impact { weight: Weight::Heavy, .. } | Impact { is_counter_hit: true, .. }) => Noise::HeavyHit,
        Event::Hit(_) => Noise::LightHit,
        Event::Bounced { .. } => Noise::Thud,
        _ => return None,
    };
    Some(SOUNDS[noise as usize].get_or_init(|| Arc::new(noise.audio())).clone())
}

/// The sounds among a tick's events. One that two fighters make together plays once, and not twice as loud.
pub fn sounds_of(events: &[Event], costumes: &[Costume]) -> Vec<Sound> {
    let mut playing = Vec::new();
    let audio_of = |event: &Event| match *event {
        Event::Sound { fighter, sound } => costumes[fighter.index()].character.sounds.get(sound)?.audio().ok(),
        _ => common_sound(event),
    };
    for audio in events.iter().filter_map(audio_of) {
        if !playing.iter().any(|other| Arc::ptr_eq(other, &audio)) {
            playing.push(audio);
        }
    }
    playing.into_iter().map(Sound::Play).collect()
}
