//! A scene being played.

use std::sync::Arc;

use vscc_core::scene::{Actor, Background, Event, Layer, Scene};
use vscc_core::{Character, Percent, SoundId, Ticks};
use vscc_media::Rgb;

use super::flow::Flow;
use super::{Facts, Line, Performer, Runaway};

/// The longest that `wait WHO` waits.
const LONGEST_MOVES: u32 = 20 * Ticks::PER_SECOND;
/// How long the CPU takes over a key or a choice.
const CPU_DELAY: u32 = Ticks::PER_SECOND;
/// The most sounds and music changes in one tick. Only a loop that never waits could ask for more.
const MOST_CUES: usize = 64;
/// The widest swing of a shake, in 320ths of the screen's width.
const SWING: i32 = 5;

/// What the player does on a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Finishes the typing, leaves the line, or takes the answer that is marked.
    Advance,
    Up,
    Down,
    /// Both count the answers on offer from 0.
    Mark(usize),
    Pick(usize),
}

/// Something to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// One of this fighter's sounds.
    Sound(Actor, SoundId),
    /// Starts the music, or if it is playing changes its volume.
    Music {
        sound: SoundId,
        volume: Percent,
        over: Ticks,
    },
    StopMusic {
        over: Ticks,
    },
}

impl Cue {
    /// One sound twice at once would only be louder.
    pub(super) fn add_to(self, cues: &mut Vec<Self>) {
        if cues.len() < MOST_CUES && !(matches!(self, Self::Sound(..)) && cues.contains(&self)) {
            cues.push(self);
        }
    }
}

/// A value from 0 to 255 that changes steadily over some ticks, such as a brightness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fade {
    from: u8,
    to: u8,
    gone: u16,
    over: u16,
}

impl Fade {
    pub const NONE: Self = Self::gliding(0, 0, Ticks(0));
    pub const FULL: Self = Self::gliding(u8::MAX, u8::MAX, Ticks(0));

    const fn gliding(from: u8, to: u8, over: Ticks) -> Self {
        Self { from, to, gone: 0, over: over.0 }
    }

    pub fn now(self) -> u8 {
        let change = (i32::from(self.to) - i32::from(self.from)) * i32::from(self.gone);
        change.checked_div(self.over.into()).map_or(self.to, |change| (i32::from(self.from) + change) as u8)
    }

    fn fade(&mut self, appearing: bool, over: Ticks) {
        *self = if appearing { Self::gliding(0, u8::MAX, over) } else { Self::gliding(self.now(), 0, over) };
    }

    fn step(&mut self) {
        self.gone += u16::from(self.gone < self.over);
    }
}

/// A choice that waits for its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menu {
    pub answers: Vec<Line>,
    pub marked: usize,
    starts: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Waiting {
    Ticks(u32),
    Line {
        is_automatic: bool,
    },
    /// Until a choice's question has been typed out.
    Typing,
    Key,
    Moves(Actor),
    Answer,
    Over(Option<Runaway>),
}

#[derive(Clone, Debug)]
pub struct Playback {
    pub background: Background,
    /// How bright the background is, and then how bright the whole picture is, apart from the words.
    pub background_light: Fade,
    pub light: Fade,
    pub flash: (Rgb, Fade),
    /// The fighter, the opponent and the extras.
    pub performers: Vec<Performer>,
    pub has_box: bool,
    /// What is in the box, or the caption.
    pub line: Option<Line>,
    pub menu: Option<Menu>,
    /// What to play, from the last tick.
    pub cues: Vec<Cue>,
    pub tick: u32,
    /// Nobody is there to press keys: lines go on by themselves, and first answers are taken.
    pub is_unattended: bool,
    scene: Arc<Scene>,
    flow: Flow,
    waiting: Waiting,
    /// Ticks spent in this wait so far.
    waited: u32,
    shake: Fade,
    voice: Option<SoundId>,
    music: Option<SoundId>,
    volume: Percent,
}

impl Playback {
    /// `scene` was parsed for the first of `fighters`, and has no mistakes.
    pub fn new(scene: Arc<Scene>, fighters: [&Character; 2], facts: &Facts) -> Self {
        let fighters = Actor::FIGHTERS.into_iter().zip(fighters).map(|(actor, it)| Performer::fighter(actor, it));
        let extras = scene.extras.iter().enumerate().map(|(at, &picture)| Performer::extra(Actor::Extra(at), picture));
        Self {
            background: Background::Venue,
            background_light: Fade::FULL,
            light: Fade::FULL,
            flash: (Rgb::default(), Fade::NONE),
            performers: fighters.chain(extras).collect(),
            has_box: false,
            line: None,
            menu: None,
            cues: Vec::new(),
            tick: 0,
            is_unattended: false,
            flow: Flow::new(&scene, facts),
            scene,
            waiting: Waiting::Ticks(0),
            waited: 0,
            shake: Fade::NONE,
            voice: None,
            music: None,
            volume: Percent::FULL,
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.waiting, Waiting::Over(_))
    }

    /// The loop that ended it, if one did.
    pub fn runaway(&self) -> Option<Runaway> {
        if let Waiting::Over(runaway) = self.waiting { runaway } else { None }
    }

    /// Whether nothing more will happen until a key is pressed.
    pub fn wants_key(&self) -> bool {
        let is_typed = self.line.as_ref().is_some_and(Line::is_typed);
        !self.is_unattended
            && (self.waiting == Waiting::Key || is_typed && self.waiting == Waiting::Line { is_automatic: false })
    }

    /// How far a shake has thrown the picture to the right, in 320ths of the screen's width.
    pub fn jolt(&self) -> i32 {
        let swing = (SWING * i32::from(self.shake.now()) + i32::from(u8::MAX - 1)) / i32::from(u8::MAX);
        if self.tick % 4 < 2 { swing } else { -swing }
    }

    pub fn step(&mut self, input: Option<Input>) {
        self.cues.clear();
        (self.tick, self.waited) = (self.tick.wrapping_add(1), self.waited.saturating_add(1));
        for level in [&mut self.light, &mut self.background_light, &mut self.flash.1, &mut self.shake] {
            level.step();
        }
        self.performers.iter_mut().for_each(|performer| performer.opacity.step());
        if self.has_waited(input) {
            self.line.take_if(|line| line.is_caption);
            (self.waiting, self.waited) = (self.run(), 0);
        }
        self.performers.iter_mut().for_each(|performer| performer.step(&mut self.cues));
    }

    fn has_waited(&mut self, input: Option<Input>) -> bool {
        let pressed = input == Some(Input::Advance);
        let has_pondered = self.is_unattended && self.waited >= CPU_DELAY;
        let (was_typed, is_read) = self.line.as_mut().map_or((true, true), |line| {
            let was_typed = line.is_typed();
            line.type_on(pressed, &mut self.cues);
            (was_typed, line.has_been_read())
        });
        match self.waiting {
            Waiting::Ticks(ticks) => self.waited >= ticks,
            Waiting::Line { is_automatic } => was_typed && (pressed || is_read && (is_automatic || self.is_unattended)),
            Waiting::Typing => was_typed,
            Waiting::Key => pressed || has_pondered,
            Waiting::Moves(actor) => !self.performers[actor.number()].is_busy() || self.waited >= LONGEST_MOVES,
            Waiting::Answer => self.answer(if has_pondered { Some(Input::Pick(0)) } else { input }),
            Waiting::Over(_) => false,
        }
    }

    fn answer(&mut self, input: Option<Input>) -> bool {
        let Some(menu) = &mut self.menu else { return true };
        let count = menu.starts.len();
        menu.marked = match input {
            Some(Input::Up) => (menu.marked + count - 1) % count,
            Some(Input::Down) => (menu.marked + 1) % count,
            Some(Input::Mark(answer) | Input::Pick(answer)) if answer < count => answer,
            _ => menu.marked,
        };
        let is_taken = input == Some(Input::Advance) || input == Some(Input::Pick(menu.marked));
        if is_taken {
            self.flow.go_to(menu.starts[menu.marked]);
            self.menu = None;
        }
        is_taken
    }

    /// Carries out events until one takes time.
    fn run(&mut self) -> Waiting {
        let scene = self.scene.clone();
        self.flow.rest();
        loop {
            match self.flow.next(&scene) {
                Ok(Some(event)) => match self.carry_out(event) {
                    None | Some(Waiting::Ticks(0)) => {}
                    Some(waiting) => return waiting,
                },
                outcome => return Waiting::Over(outcome.err()),
            }
        }
    }

    fn carry_out(&mut self, event: &Event) -> Option<Waiting> {
        match *event {
            Event::Show { actor, ref at, facing, picture } => {
                let (at, performer) = (at.as_ref().map(|at| self.flow.evaluate(at)), self.bring_on(actor));
                at.into_iter().for_each(|at| performer.put(at));
                facing.into_iter().for_each(|facing| performer.face(facing));
                (performer.picture, performer.opacity) = (picture.or(performer.picture), Fade::FULL);
            }
            Event::Hide(actor) => self.performers[actor.number()].is_on = false,
            Event::Play { actor, animation, queued } => self.bring_on(actor).play(animation, queued),
            Event::Background(background) => self.background = background,
            Event::Say(ref speech) => {
                self.line = Some(Line::new(speech, &self.flow.values, self.voice));
                self.has_box = !speech.is_caption;
                let is_automatic = speech.is_automatic;
                return Some(if speech.is_question { Waiting::Typing } else { Waiting::Line { is_automatic } });
            }
            Event::DialogueBox(shown) => (self.has_box, self.line) = (shown, None),
            Event::Voice(voice) => self.voice = voice,
            Event::WaitForKey => return Some(Waiting::Key),
            Event::WaitFor(actor) => return self.performers[actor.number()].is_busy().then_some(Waiting::Moves(actor)),
            Event::Delay(ref ticks) => return Some(Waiting::Ticks(self.flow.evaluate(ticks).try_into().unwrap_or(0))),
            Event::Sound(sound) => Cue::Sound(Actor::Me, sound).add_to(&mut self.cues),
            Event::Music(music) => {
                self.music = music;
                self.play_music(self.volume, Ticks(0));
            }
            Event::Volume { level, over } => {
                self.volume = level;
                self.play_music(level, over);
            }
            Event::Fade { layer, appearing, over } => return self.fade(layer, appearing, over),
            Event::Flash { colour, over } => self.flash = (colour, Fade::gliding(u8::MAX, 0, over)),
            Event::Shake(over) => self.shake = Fade::gliding(u8::MAX, 0, over),
            Event::Black(black) => return self.fade(Layer::All, !black, Ticks(0)),
            Event::Choice { ref answers, skip_to } => {
                let offered = self.flow.offer(answers, skip_to);
                let answers = offered.iter().map(|answer| Line::new(&answer.text, &self.flow.values, None)).collect();
                let starts = offered.iter().map(|answer| answer.start).collect();
                self.menu = (!offered.is_empty()).then_some(Menu { answers, marked: 0, starts });
                return self.menu.as_ref().map(|_| Waiting::Answer);
            }
            Event::Set(..) | Event::If { .. } | Event::Jump(_) | Event::Stop => {}
        }
        None
    }

    fn bring_on(&mut self, actor: Actor) -> &mut Performer {
        let performer = &mut self.performers[actor.number()];
        if !std::mem::replace(&mut performer.is_on, true) {
            performer.opacity = Fade::FULL;
        }
        performer
    }

    fn fade(&mut self, layer: Layer, appearing: bool, over: Ticks) -> Option<Waiting> {
        match layer {
            Layer::All => {
                self.light.fade(appearing, over);
                (self.has_box, self.line) = (false, None);
            }
            Layer::Background => self.background_light.fade(appearing, over),
            Layer::Actor(actor) if appearing => self.bring_on(actor).opacity.fade(true, over),
            Layer::Actor(actor) => self.performers[actor.number()].opacity.fade(false, over),
            Layer::Music if appearing => {
                self.play_music(Percent(0), Ticks(0));
                self.play_music(self.volume, over);
            }
            Layer::Music => {
                self.music = None;
                self.play_music(self.volume, over);
            }
        }
        (layer != Layer::Music).then_some(Waiting::Ticks(over.0.into()))
    }

    fn play_music(&mut self, volume: Percent, over: Ticks) {
        self.music.map_or(Cue::StopMusic { over }, |sound| Cue::Music { sound, volume, over }).add_to(&mut self.cues);
    }
}
