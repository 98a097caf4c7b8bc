//! Feeds the mixer to the sound card. With no sound card it is silent, and says nothing about it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use cpal::ErrorKind::{DeviceNotAvailable, HostUnavailable, StreamInvalidated};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use vscc_view::Sound;

use crate::playback::{Feed, Playback, Shared, lock};

/// How often an open card is checked on.
const LOOK_INTERVAL: Duration = Duration::from_millis(250);
/// About a tick, so that a blow is heard when it is seen.
const BUFFER_FRAMES: u32 = 1024;
/// A device with no clock, such as ALSA's null one, is kept from running further ahead of real time than this.
const LONGEST_LEAD: Duration = Duration::from_millis(250);
/// No real card's clock is this much faster than the computer's.
const CLOCK_TOLERANCE: f64 = 1.01;

/// The card is opened on another thread, and only while there is something to play.
#[derive(Default)]
pub struct Speaker {
    sounds: Option<Sender<Sound>>,
}

impl Speaker {
    /// Never waits.
    pub fn send(&mut self, sound: Sound) {
        let sounds = self.sounds.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let _ = std::thread::Builder::new().name("speaker".into()).spawn(move || serve(&receiver));
            sender
        });
        let _ = sounds.send(sound);
    }
}

/// Plays what arrives, until the speaker is dropped.
fn serve(sounds: &Receiver<Sound>) {
    // ALSA would print its complaints about a missing card.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let mut playback = Playback::new(open);
    loop {
        let sound = match sounds.recv_timeout(if playback.is_at_rest() { Duration::MAX } else { LOOK_INTERVAL }) {
            Err(RecvTimeoutError::Disconnected) => return,
            sound => sound.ok(),
        };
        playback.update(sound, Instant::now());
    }
}

fn open() -> Option<(Stream, Shared)> {
    let device = cpal::default_host().default_output_device()?;
    let supported = device.default_output_config().ok()?;
    let start = match supported.sample_format() {
        SampleFormat::I16 => start::<i16>,
        SampleFormat::U16 => start::<u16>,
        SampleFormat::I24 => start::<cpal::I24>,
        SampleFormat::I32 => start::<i32>,
        SampleFormat::U8 => start::<u8>,
        _ => start::<f32>,
    };
    let sizes = [BufferSize::Fixed(BUFFER_FRAMES), BufferSize::Default];
    sizes.into_iter().find_map(|buffer_size| start(&device, StreamConfig { buffer_size, ..supported.config() }))
}

fn start<T: SizedSample + FromSample<f32>>(device: &Device, config: StreamConfig) -> Option<(Stream, Shared)> {
    let feed = Feed::shared(config.sample_rate);
    let (channels, rate) = (usize::from(config.channels.max(1)), f64::from(config.sample_rate.max(1)));
    let (playing, began, mut frames_played) = (feed.clone(), Instant::now(), 0);
    let fill = move |output: &mut [T], _: &_| {
        let mut feed = lock(&playing);
        feed.was_read = true;
        for frame in output.chunks_mut(channels) {
            frame.fill(T::EQUILIBRIUM);
            match (feed.mixer.next_frame(), frame) {
                ([left, right], [only]) => *only = T::from_sample((left + right) / 2.0),
                (stereo, frame) => frame.iter_mut().zip(stereo).for_each(|(out, level)| *out = T::from_sample(level)),
            }
        }
        drop(feed);
        frames_played += output.len() / channels;
        let played = Duration::from_secs_f64(frames_played as f64 / rate / CLOCK_TOLERANCE);
        std::thread::sleep(played.saturating_sub(began.elapsed() + LONGEST_LEAD));
    };
    let failed = feed.clone();
    let on_error = move |error: cpal::Error| {
        let is_fatal = matches!(error.kind(), DeviceNotAvailable | HostUnavailable | StreamInvalidated);
        lock(&failed).is_lost |= is_fatal;
    };
    let stream = device.build_output_stream(config, fill, on_error, None).ok()?;
    stream.play().ok()?;
    Some((stream, feed))
}
