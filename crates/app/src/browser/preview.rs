//! A preview of the file or folder under the browser's cursor.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use vscc_media::{Audio, Bitmap, Kind, Sprite};
use vscc_widgets::{Canvas, Colour, Rect, Size, SpriteStyle, TextStyle, Zoom, icons, rect};

use super::listing::{Accept, FileType, ListedFile, Listing, size_text};

/// Larger files are not read merely to be looked at.
const LARGEST_FILE: u64 = 64 << 20;
/// Of a folder's pictures, this many are shown.
const CONTACT_SHEET: usize = 9;
const LARGEST_ZOOM: i32 = 3;
const WAVE_COLUMNS: usize = 256;

#[derive(Clone)]
pub struct Preview {
    pub path: PathBuf,
    pub facts: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Nothing,
    Pictures(Arc<[Sprite]>),
    Sound(Arc<Audio>, Wave),
    Text(String),
    Fault(String),
}

impl Preview {
    /// May take a while.
    pub fn of(entry: &ListedFile) -> Self {
        let seen = match entry.file_type {
            FileType::Folder | FileType::Work(_) => folder(&entry.path),
            FileType::Media(kind) if entry.bytes <= LARGEST_FILE => media(&entry.path, kind),
            FileType::Media(_) | FileType::Other => Ok((size_text(entry.bytes), Content::Nothing)),
        };
        let (facts, content) = seen.unwrap_or_else(|error| (size_text(entry.bytes), Content::Fault(error.to_string())));
        Self { path: entry.path.clone(), facts, content }
    }
}

type Described = Result<(String, Content), Box<dyn std::error::Error>>;

fn media(path: &Path, claimed: Kind) -> Described {
    let bytes = std::fs::read(path)?;
    Ok(match Kind::of(&bytes).unwrap_or(claimed) {
        Kind::Picture => {
            let bitmap = Bitmap::decode(&bytes)?;
            let sprite = bitmap.sprite(bitmap.guess_key());
            (format!("{} x {}", bitmap.width, bitmap.height), Content::Pictures([sprite].into()))
        }
        Kind::Sound => {
            let audio = Arc::new(Audio::decode(&bytes)?);
            (sound_facts(&audio), Content::Sound(audio.clone(), Wave::of(&audio)))
        }
        Kind::Palette => {
            let colours = vscc_media::Palette::decode(&bytes)?.colours;
            (format!("{} colours", colours.len()), Content::Pictures([swatches(&colours)].into()))
        }
    })
}

pub fn sound_facts(audio: &Audio) -> String {
    format!("{:.2} s, {} kHz", audio.duration().as_secs_f32(), audio.rate / 1000)
}

/// Sixteen squares a row.
fn swatches(colours: &[vscc_media::Rgb]) -> Sprite {
    const SQUARE: usize = 4;
    const SIDE: usize = 16 * SQUARE;
    let colours: Vec<_> = colours.iter().copied().take(256).collect();
    let index_at = |at: usize| at / SIDE / SQUARE * 16 + at % SIDE / SQUARE;
    let pixels =
        (0..SIDE * SIDE).map(index_at).map(|index| if index < colours.len() { index as u8 } else { 0 }).collect();
    Sprite { width: SIDE as u16, height: SIDE as u16, pixels, colours, ..Sprite::default() }
}

fn folder(path: &Path) -> Described {
    let accept = Accept::kinds([Kind::Picture, Kind::Sound]);
    let entries = Listing::of(path, &accept)?.entries;
    let of_type = |file_type| entries.iter().filter(move |entry| entry.file_type == file_type);
    let counts = [
        (FileType::Media(Kind::Picture), "picture"),
        (FileType::Media(Kind::Sound), "sound"),
        (FileType::Folder, "folder"),
    ]
    .map(|(file_type, noun)| (of_type(file_type).count(), noun));
    let facts: Vec<_> = vscc_core::wording::tally(counts).collect();
    let is_small_picture =
        |entry: &ListedFile| entry.file_type == FileType::Media(Kind::Picture) && entry.bytes <= LARGEST_FILE / 64;
    let mut samples: Vec<ListedFile> = entries.iter().filter(|entry| is_small_picture(entry)).cloned().collect();
    if samples.is_empty() {
        // A pack often has a folder for each move.
        let inner =
            of_type(FileType::Folder).take(CONTACT_SHEET).filter_map(|entry| Listing::of(&entry.path, &accept).ok());
        samples.extend(inner.filter_map(|listing| listing.entries.into_iter().find(is_small_picture)));
    }
    let shown =
        samples.iter().step_by((samples.len() / CONTACT_SHEET).max(1)).take(CONTACT_SHEET).filter_map(|entry| {
            let bitmap = Bitmap::decode(&std::fs::read(&entry.path).ok()?).ok()?;
            Some(bitmap.sprite(bitmap.guess_key()))
        });
    Ok((facts.join(", "), Content::Pictures(shown.collect())))
}

/// The lowest and highest sample of each slice of a sound.
#[derive(Clone)]
pub struct Wave(Arc<[(i16, i16)]>);

impl Wave {
    pub fn of(audio: &Audio) -> Self {
        let slices = audio.samples.chunks(audio.samples.len().div_ceil(WAVE_COLUMNS).max(1));
        Self(
            slices
                .map(|slice| slice.iter().fold((0, 0), |(low, high), &level| (level.min(low), level.max(high))))
                .collect(),
        )
    }

    fn paint(&self, canvas: &mut Canvas, area: Rect) {
        let reach = |level: i16| i32::from(level) * area.height.min(area.width) / (1 << 16);
        for x in 0..area.width {
            let Some(&(low, high)) = self.0.get(x as usize * self.0.len() / area.width as usize) else { return };
            canvas.fill(
                rect(area.x + x, area.centre().y - reach(high), 1, reach(high) - reach(low) + 1),
                Colour::LIGHT_GREEN,
            );
        }
    }
}

impl Content {
    pub fn paint(&self, canvas: &mut Canvas, area: Rect) {
        canvas.well(area, if matches!(self, Self::Pictures(_) | Self::Nothing) { Colour::PANE } else { Colour::WELL });
        let inside = area.inset(3);
        match self {
            Self::Nothing => {}
            Self::Pictures(sprites) if sprites.is_empty() => {
                canvas.icon_scaled(icons::FOLDER, inside.centred(32, 28).origin(), 4, Colour::STEEL);
            }
            Self::Pictures(sprites) => contact_sheet(canvas, inside, sprites),
            Self::Sound(_, wave) => wave.paint(canvas, inside),
            Self::Text(text) => _ = canvas.text_wrapped(text, inside, TextStyle::narrow(Colour::PALE).elided()),
            Self::Fault(cause) => _ = canvas.text_wrapped(cause, inside, TextStyle::narrow(Colour::LIGHT_RED).elided()),
        }
    }
}

/// Poses of one figure are shown at one size.
fn contact_sheet(canvas: &mut Canvas, area: Rect, sprites: &[Sprite]) {
    let columns = (sprites.len() - 1).isqrt() + 1;
    let cell = Size::new(area.width / columns as i32, area.height / sprites.len().div_ceil(columns) as i32);
    let room = cell.rect().inset(1);
    let zoom_for =
        |sprite: &Sprite| Zoom::to_fit(Size::new(sprite.width.into(), sprite.height.into()), room.size(), LARGEST_ZOOM);
    let zoom = Zoom::times(sprites.iter().map(|sprite| zoom_for(sprite).apply(1)).min().unwrap_or(1));
    for (index, sprite) in sprites.iter().enumerate() {
        let corner =
            area.origin().offset((index % columns) as i32 * cell.width, (index / columns) as i32 * cell.height);
        canvas.sprite_fitted(sprite, room.offset(corner.x, corner.y), SpriteStyle::zoomed(zoom));
    }
}
