//! The editor's preview of a scene, which starts again whenever its file is saved.

use vscc_arena::scene::Input;
use vscc_core::{Character, Problem};
use vscc_player::{PlayerHost, ScenePlayer, SceneSetup};
use vscc_view::Sound;
use vscc_widgets::{Button, Colour, Event, Host, Key, Screen, TextView, Ui, button_row};

use crate::context::Context;
use crate::outside::{self, Editor};
use crate::refresh;

/// The preview checks the folder for itself, since housekeeping waits while anything animates.
const LOOK_MS: u32 = 250;

pub struct Preview {
    file: String,
    scene: Result<ScenePlayer, Vec<Problem>>,
    /// The draft's revision when the scene was read.
    revision: u64,
    since_look: u32,
}

#[derive(Clone)]
pub enum Action {
    Input(Input),
    Again,
    Edit,
    Close,
}

impl Preview {
    pub fn new(file: String, cx: &mut Context) -> Self {
        let character = cx.character();
        let gone = || vec![Problem::new(&file, "the file is gone", "put it back, or close the preview")];
        let document = character.scene_named(&file).ok_or_else(gone);
        let mut scene =
            document.and_then(|document| ScenePlayer::new(document, &SceneSetup::outside_match(character, character)));
        cx.sound(Sound::StopAll);
        scene.iter_mut().for_each(|scene| scene.step(cx));
        cx.repaint();
        Self { file, scene, revision: cx.draft.revision(), since_look: 0 }
    }

    fn playing(&mut self) -> Option<&mut ScenePlayer> {
        self.scene.as_mut().ok().filter(|scene| !scene.is_over())
    }

    fn follow_the_file(&mut self, millis: u32, cx: &mut Context) {
        self.since_look = self.since_look.saturating_add(millis);
        if self.since_look >= LOOK_MS {
            self.since_look = 0;
            refresh::look_outside::<Character>(cx);
        }
        if self.revision != cx.draft.revision() {
            self.act(Action::Again, cx);
        }
    }
}

impl Screen<Context> for Preview {
    type Action = Action;
    const COVERS: bool = true;
    const HAS_HELP_LINE: bool = false;
    const ALLOWS_HOUSEKEEPING: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, _: &'a Context) {
        let problems = match &self.scene {
            Ok(scene) if !scene.is_over() => {
                return ui.map(Action::Input, |ui| scene.describe(ui, "Ctrl+E edits. Esc closes."));
            }
            Ok(scene) => {
                ui.map(Action::Input, |ui| scene.describe(ui, ""));
                scene.runaway().into_iter().collect()
            }
            Err(problems) => {
                ui.paint(ui.screen(), |canvas, view| canvas.fill(view, Colour::WELL));
                problems.clone()
            }
        };
        let mut room =
            if problems.is_empty() { ui.dialog(&*self.file, 260, 64) } else { ui.dialog(&*self.file, 460, 220) };
        let (again, edit) = (Button::new("Play again", Action::Again).default(), Button::new("Edit", Action::Edit));
        button_row(ui, &mut room, [again, edit, Button::new("Close", Action::Close).cancel()]);
        if problems.is_empty() {
            return ui.label(room, "The end. It plays again when the file is saved.");
        }
        let text: String = problems.iter().map(|problem| format!("{problem}.\n\n")).collect();
        ui.add(room, TextView::new("Mistakes", text + "It plays again when the file is saved.").steered());
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Input(input) => self.playing().into_iter().for_each(|scene| scene.queue(input)),
            Action::Again => *self = Self::new(self.file.clone(), cx),
            Action::Edit => outside::edit(cx, self.file.clone(), Editor::Text),
            Action::Close => {
                cx.sound(Sound::StopAll);
                cx.close();
            }
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Time(millis) => self.follow_the_file(millis, cx),
            Event::KeyDown { chord, .. } if chord.key == Key::Escape => return self.act(Action::Close, cx),
            Event::KeyDown { chord, .. } if chord.matches(super::list::EDIT_KEY) => return self.act(Action::Edit, cx),
            Event::KeyDown { chord, .. } if let Some(command) = cx.commands.for_key_anywhere(chord) => {
                return (command.run)(cx);
            }
            _ => {}
        }
        self.playing().into_iter().for_each(|scene| scene.on_event(event, cx));
    }

    fn wake_in(&self, _: &Context) -> Option<u32> {
        Some(self.scene.as_ref().ok().filter(|scene| !scene.is_over()).map_or(LOOK_MS, ScenePlayer::wake_in))
    }
}
