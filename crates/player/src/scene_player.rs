//! Plays one scene in time, with its keys and sounds.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use vscc_arena::Pad;
use vscc_arena::scene::{Cue, Facts, Input, Playback};
use vscc_core::scene::{Actor, Scene};
use vscc_core::{Character, Document, Problem, Ticks};
use vscc_game::{Music, Stage, built_in};
use vscc_view::Sound;
use vscc_view::scene::{SceneView, dialogue};
use vscc_widgets::{Area, Event, Key, MouseButton, PointerKind, Ui};

use crate::{Clock, Pace, PlayerHost};

/// Music fades out over this long when its scene ends.
const LAST_FADE: Ticks = Ticks(20);

/// Who is in a scene, and where.
pub struct SceneSetup<'a> {
    /// The one whose scene it is and the opponent, each with a palette option.
    pub fighters: [(&'a Character, usize); 2],
    pub stage: Arc<Stage>,
    pub facts: Facts,
    /// The CPU plays the fighter, so the scene waits for no key.
    pub is_unattended: bool,
}

impl<'a> SceneSetup<'a> {
    pub fn outside_match(own: &'a Character, opponent: &'a Character) -> Self {
        let facts = Facts { seed: Some(RandomState::new().hash_one(())), ..Facts::fresh([own, opponent]) };
        Self { fighters: [(own, 0), (opponent, 1)], stage: built_in::temple(), facts, is_unattended: false }
    }
}

pub struct ScenePlayer {
    file: String,
    playback: Playback,
    view: SceneView,
    clock: Clock,
    /// Waiting inputs. Each tick takes one.
    inputs: VecDeque<Input>,
    /// What the gamepads held when last read. It starts full, so that a button held since the fight does nothing.
    held: Pad,
    is_skipped: bool,
    /// If not, the music of the stage plays on through it.
    has_own_music: bool,
}

impl ScenePlayer {
    pub fn new(document: &Document, setup: &SceneSetup) -> Result<Self, Vec<Problem>> {
        let fighters = setup.fighters.map(|(character, _)| character);
        let scene = Scene::read(document, fighters[0])?;
        let mut playback = Playback::new(scene.into(), fighters, &setup.facts);
        playback.is_unattended = setup.is_unattended;
        let (file, view) = (document.file.clone(), SceneView::new(setup.fighters, &setup.stage));
        let (clock, inputs) = Default::default();
        Ok(Self { file, playback, view, clock, inputs, held: Pad::all(), is_skipped: false, has_own_music: false })
    }

    pub fn is_over(&self) -> bool {
        self.playback.is_over()
    }

    /// Whether a gamepad's Pause was pressed.
    pub fn is_skipped(&self) -> bool {
        self.is_skipped
    }

    pub fn runaway(&self) -> Option<Problem> {
        self.playback.runaway().map(|runaway| runaway.in_file(&self.file))
    }

    pub fn wake_in(&self) -> u32 {
        self.clock.wake_in(Pace::FULL)
    }

    pub fn queue(&mut self, input: Input) {
        // The mouse can mark many answers in a tick, and only the last matters.
        self.inputs.pop_back_if(|last| matches!(last, Input::Mark(_)));
        self.inputs.push_back(input);
    }

    /// Takes the time, and any key that the screen has no use for.
    pub fn on_event(&mut self, event: Event, cx: &mut impl PlayerHost) {
        match event {
            Event::Time(millis) => {
                for _ in 0..self.clock.ticks_in(millis, Pace::FULL) {
                    self.read_gamepads(cx);
                    self.step(cx);
                }
            }
            Event::KeyDown { position, repeat, .. } => match (position, self.playback.menu.is_some()) {
                (Key::Up | Key::Char('w'), true) => self.queue(Input::Up),
                (Key::Down | Key::Char('s'), true) => self.queue(Input::Down),
                (Key::Char(digit @ '1'..='9'), true) => self.queue(Input::Pick(digit as usize - '1' as usize)),
                (Key::Left | Key::Right | Key::Char('a' | 'd'), true) => {}
                (key, _) if !repeat && !key.is_modifier() => self.queue(Input::Advance),
                _ => {}
            },
            _ => {}
        }
    }

    fn read_gamepads(&mut self, cx: &impl PlayerHost) {
        let gamepads = cx.gamepads();
        self.is_skipped |= cx.pad_bindings().pauses(&gamepads);
        let held = cx.pad_bindings().pad(&gamepads);
        let pressed = held - std::mem::replace(&mut self.held, held);
        self.inputs.extend(pressed.contains(Pad::U).then_some(Input::Up));
        self.inputs.extend(pressed.contains(Pad::D).then_some(Input::Down));
        self.inputs.extend((!pressed.buttons().is_empty()).then_some(Input::Advance));
    }

    pub fn step(&mut self, cx: &mut impl PlayerHost) {
        if self.is_over() {
            return;
        }
        self.playback.step(self.inputs.pop_front());
        self.has_own_music |= self.playback.cues.iter().any(|cue| matches!(cue, Cue::Music { .. }));
        let last = (self.is_over() && self.has_own_music).then_some(Cue::StopMusic { over: LAST_FADE });
        for cue in self.playback.cues.iter().copied().chain(last) {
            self.sound_of(cue).into_iter().for_each(|sound| cx.sound(sound));
        }
        cx.repaint();
    }

    fn sound_of(&self, cue: Cue) -> Option<Sound> {
        let slot = |actor: Actor, sound| self.view.costume(actor).character.sounds.get(sound);
        let millis = |ticks: Ticks| u32::from(ticks.0) * 1000 / Ticks::PER_SECOND;
        Some(match cue {
            Cue::Sound(actor, sound) => Sound::Play(slot(actor, sound)?.audio().ok()?),
            Cue::Music { sound, volume, over } => Sound::Music {
                music: Music::File(slot(Actor::Me, sound)?.clone()),
                gain: f32::from(volume.0) / 100.0,
                fade_ms: millis(over),
            },
            Cue::StopMusic { over } => Sound::StopMusic { fade_ms: millis(over) },
        })
    }

    /// Over the whole screen, with `hint` in a corner.
    pub fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, hint: &'a str) {
        let (view, playback) = (ui.screen(), &self.playback);
        let scene = Area::new("Scene", move |canvas, view| {
            self.view.paint(canvas, view, playback);
            dialogue::paint(canvas, view, playback, &self.view);
            dialogue::paint_hint(canvas, view, hint);
        });
        let said = playback.line.as_ref().map(|line| {
            let who = line.speaker.as_ref().map(|who| format!("{who}: ")).unwrap_or_default();
            format!("{who}{}", &line.text[..line.typed])
        });
        let advances =
            |kind, button| (kind, button) == (PointerKind::Down, MouseButton::Left) && playback.menu.is_none();
        let scene = scene.on_pointer(move |pointer| advances(pointer.kind, pointer.button).then_some(Input::Advance));
        ui.add(view, scene.value(said.unwrap_or_default()));
        for (number, place) in dialogue::answer_places(ui.font(), view, playback) {
            let Some(menu) = &playback.menu else { return };
            let paint = move |canvas: &mut _, place| dialogue::paint_answer(canvas, view, place, menu, number);
            let answer = Area::new(format!("Answer {}", number + 1), paint).value(&*menu.answers[number].text);
            let answer = answer.on_pointer(move |pointer| match pointer.kind {
                PointerKind::Hover => Some(Input::Mark(number)),
                PointerKind::Wheel(notches) => Some(if notches > 0 { Input::Up } else { Input::Down }),
                _ => pointer.is_left(PointerKind::Down).then_some(Input::Pick(number)),
            });
            ui.add(place, answer);
        }
    }
}
