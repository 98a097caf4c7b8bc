//! When the sound card is opened, let go, and opened again after it was lost. It knows nothing of devices or clocks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use vscc_view::{Mixer, Sound};

/// After this much silence the card is let go, so that a resting editor uses no processor time.
const LINGER: Duration = Duration::from_secs(5);
/// How long a card that would not open is left alone.
const RETRY_AFTER: Duration = Duration::from_secs(3);
/// A card that takes no samples for this long is lost, even if it has reported no error.
const LONGEST_STALL: Duration = Duration::from_secs(3);

/// What an open card reads from and reports to.
pub struct Feed {
    pub mixer: Mixer,
    pub was_read: bool,
    pub is_lost: bool,
}

pub type Shared = Arc<Mutex<Feed>>;

impl Feed {
    pub fn shared(rate: u32) -> Shared {
        Arc::new(Mutex::new(Self { mixer: Mixer::new(rate), was_read: false, is_lost: false }))
    }
}

pub fn lock(feed: &Shared) -> MutexGuard<'_, Feed> {
    feed.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Card<Stream> {
    _stream: Stream,
    feed: Shared,
    read_at: Instant,
    sounded_at: Instant,
}

impl<Stream> Card<Stream> {
    fn is_finished(&mut self, now: Instant) -> bool {
        let mut feed = lock(&self.feed);
        if std::mem::take(&mut feed.was_read) {
            self.read_at = now;
        }
        let is_lost = feed.is_lost || now - self.read_at >= LONGEST_STALL;
        is_lost || feed.mixer.is_silent() && now - self.sounded_at >= LINGER
    }
}

pub struct Playback<Stream, Open> {
    open: Open,
    card: Option<Card<Stream>>,
    failed_at: Option<Instant>,
    /// What is looping, to start again on the next card.
    music: Option<Sound>,
}

impl<Stream, Open: FnMut() -> Option<(Stream, Shared)>> Playback<Stream, Open> {
    /// `open` starts the system's default card, which plays until its stream is dropped.
    pub fn new(open: Open) -> Self {
        Self { open, card: None, failed_at: None, music: None }
    }

    /// Whether `update` can wait for the next sound.
    pub fn is_at_rest(&self) -> bool {
        self.card.is_none() && self.music.is_none()
    }

    pub fn update(&mut self, sound: Option<Sound>, now: Instant) {
        match &sound {
            Some(Sound::Music { .. }) => self.music = sound.clone(),
            Some(Sound::StopMusic { .. } | Sound::StopAll) => self.music = None,
            Some(Sound::Play(_)) | None => {}
        }
        self.card.take_if(|card| card.is_finished(now));
        let is_needed = self.music.is_some() || sound.as_ref().is_some_and(Sound::is_audible);
        if self.card.is_none() && is_needed && self.failed_at.is_none_or(|then| now - then >= RETRY_AFTER) {
            self.card = (self.open)().map(|(_stream, feed)| Card { _stream, feed, read_at: now, sounded_at: now });
            self.failed_at = self.card.is_none().then_some(now);
            self.play(self.music.clone(), now);
        }
        self.play(sound, now);
    }

    fn play(&mut self, sound: Option<Sound>, now: Instant) {
        if let Some((card, sound)) = self.card.as_mut().zip(sound) {
            card.sounded_at = now;
            lock(&card.feed).mixer.take(sound);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use vscc_media::Audio;

    use super::*;

    const RATE: u32 = 1000;

    #[derive(Clone, Copy)]
    enum Step {
        Blow,
        Music,
        Wait,
        /// The card reports an error, and plays no more.
        Lose,
        /// It plays no more, and says nothing.
        Stall,
        /// As `Lose`, and no card opens until `Plug`.
        Unplug,
        Plug,
    }
    use Step::*;

    /// For each step of a second, `#` if something was heard, `-` if a card was open, and `.` if none was.
    fn heard(steps: &[Step]) -> String {
        let audio = Arc::new(Audio { rate: RATE, channels: 1, samples: vec![9000; 100] });
        let (working, is_plugged) = (RefCell::new(None), Cell::new(true));
        let mut playback =
            Playback::new(|| is_plugged.get().then(|| ((), working.borrow_mut().insert(Feed::shared(RATE)).clone())));
        let mut now = Instant::now();
        let take = |step: &Step| {
            now += Duration::from_secs(1);
            let mut sound = None;
            match step {
                Blow => sound = Some(Sound::Play(audio.clone())),
                Music => sound = Some(Sound::music(&vscc_game::Music::Theme(vscc_game::Theme::Title))),
                Lose | Unplug => lock(&working.take().unwrap()).is_lost = true,
                Stall => drop(working.take()),
                Wait | Plug => {}
            }
            is_plugged.set(matches!(step, Plug) || is_plugged.get() && !matches!(step, Unplug));
            playback.update(sound, now);
            let sounding = working.borrow().as_ref().map_or(0, |feed| {
                let mut feed = lock(feed);
                feed.was_read = true;
                (0..RATE).filter(|_| feed.mixer.next_frame() != [0.0; 2]).count()
            });
            match (sounding, &playback.card) {
                (1.., _) => '#',
                (_, Some(_)) => '-',
                (_, None) => '.',
            }
        };
        steps.iter().map(take).collect()
    }

    #[test]
    fn the_next_sound_after_the_card_is_lost_is_heard() {
        assert_eq!(heard(&[Blow, Lose, Blow, Blow]), "#.##");
    }

    #[test]
    fn a_card_that_stops_without_an_error_is_replaced_too() {
        assert_eq!(heard(&[Blow, Stall, Blow, Blow, Blow]), "#---#");
    }

    #[test]
    fn music_goes_on_when_there_is_a_card_again() {
        assert_eq!(heard(&[Music, Lose, Unplug, Plug, Wait, Wait]), "##...#");
    }

    #[test]
    fn the_card_is_let_go_after_five_silent_seconds() {
        assert_eq!(heard(&[Wait, Blow, Wait, Wait, Wait, Wait, Wait, Blow]), ".#----.#");
    }
}
