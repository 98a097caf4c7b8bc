//! Plays scenes one after another, and then closes.

use std::collections::VecDeque;

use vscc_arena::scene::Input;
use vscc_view::Sound;
use vscc_widgets::{Event, Key, Question, Screen, Ui};

use crate::{PlayerHost, ScenePlayer};

pub struct SceneScreen {
    scenes: VecDeque<ScenePlayer>,
}

impl SceneScreen {
    pub fn new(scenes: impl IntoIterator<Item = ScenePlayer>, cx: &mut impl PlayerHost) -> Self {
        let mut scenes: VecDeque<ScenePlayer> = scenes.into_iter().collect();
        // A scene that opens in the dark must not be seen before its first tick.
        scenes.iter_mut().take(1).for_each(|first| first.step(cx));
        Self { scenes }
    }

    /// Opens it, and says whether there was anything to show.
    pub fn open(scenes: Vec<ScenePlayer>, cx: &mut impl PlayerHost) -> bool {
        let screen = Some(scenes).filter(|scenes| !scenes.is_empty()).map(|scenes| Self::new(scenes, cx));
        screen.map(|screen| cx.open(screen)).is_some()
    }
}

impl<C: PlayerHost> Screen<C> for SceneScreen {
    type Action = Input;
    const COVERS: bool = true;
    const HAS_HELP_LINE: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Input>, _: &'a C) {
        self.scenes.front().into_iter().for_each(|scene| scene.describe(ui, "Esc skips"));
    }

    fn act(&mut self, input: Input, _: &mut C) {
        self.scenes.front_mut().into_iter().for_each(|scene| scene.queue(input));
    }

    fn unhandled(&mut self, event: Event, cx: &mut C) {
        let Some(scene) = self.scenes.front_mut() else { return cx.close() };
        scene.on_event(event, cx);
        if scene.is_skipped()
            || matches!(event, Event::KeyDown { chord, repeat: false, .. } if chord.key == Key::Escape)
        {
            cx.sound(Sound::StopAll);
            cx.close();
        } else if scene.is_over() {
            let runaway = scene.runaway();
            *self = Self::new(self.scenes.drain(1..), cx);
            if self.scenes.is_empty() {
                cx.close();
            }
            if let Some(problem) = runaway {
                cx.open(Question::new("Scene stopped", format!("{problem}.")).cancel("OK"));
            }
        }
    }

    fn wake_in(&self, _: &C) -> Option<u32> {
        Some(self.scenes.front().map_or(0, ScenePlayer::wake_in))
    }
}
