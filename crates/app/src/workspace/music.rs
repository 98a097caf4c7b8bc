//! Choosing the music of a stage or a game, and listening to it.

use std::path::Path;

use vscc_game::{Music, Stage, Theme};
use vscc_media::Kind;
use vscc_project::{GamePlan, layers};
use vscc_view::Sound;
use vscc_widgets::{Button, Colour, ComboBox, Host, Rect, Ui, icons};

use super::namer;
use crate::browser::{Accept, Browser};
use crate::context::{Context, Edited};

pub trait HasMusic: Edited {
    fn music(&self) -> &Music;
    fn set_music(&mut self, music: Music);
}

impl HasMusic for Stage {
    fn music(&self) -> &Music {
        &self.music
    }

    fn set_music(&mut self, music: Music) {
        self.music = music;
    }
}

impl HasMusic for GamePlan {
    fn music(&self) -> &Music {
        &self.music
    }

    fn set_music(&mut self, music: Music) {
        self.music = music;
    }
}

#[derive(Clone)]
pub enum Action {
    Choose(Music),
    Browse,
    Listen,
}

#[derive(Default)]
pub struct Jukebox {
    playing: Option<Music>,
}

impl Jukebox {
    pub fn describe<'a>(&self, ui: &mut Ui<'a, Action>, mut row: Rect, music: &Music, caption_width: i32) {
        let (icon, help) =
            if self.playing.is_some() { (icons::PAUSE, "Stop.") } else { (icons::PLAY, "Listen to it.") };
        let listen = Button::icon("Listen", icon, Action::Listen).colour(Colour::GREEN).help(help);
        let button = row.cut_right(15);
        let mut choices = vec![Music::Silence];
        choices.extend(Theme::ALL.map(Music::Theme).into_iter().chain(music.file().map(|_| music.clone())));
        let (current, count, titled) = (choices.iter().position(|it| it == music), choices.len() + 1, choices.clone());
        let title = move |index: usize| match titled.get(index) {
            Some(Music::Silence) => "None".into(),
            Some(Music::Theme(theme)) => format!("{theme:?} theme"),
            Some(Music::File(sound)) => sound.file.clone(),
            None => "A file…".into(),
        };
        let choose = move |index: usize| choices.get(index).cloned().map_or(Action::Browse, Action::Choose);
        let chooser = ComboBox::new("Music", count, current, title, choose).captioned(caption_width);
        ui.add(row, chooser.help("A built-in theme, or a sound file of your own. It plays over and over."));
        ui.add(button, listen.enabled(*music != Music::Silence));
    }

    pub fn act<T: HasMusic>(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Choose(music) => cx.change("Music", |work: &mut T| work.set_music(music)),
            Action::Browse => {
                self.stop(cx);
                cx.open(Browser::file("Choose music", Accept::kinds([Kind::Sound]), |path, cx| take::<T>(&path, cx)));
            }
            Action::Listen if self.playing.is_some() => self.stop(cx),
            Action::Listen => self.playing = Some(Music::Silence),
        }
        self.follow::<T>(cx);
    }

    /// Call after anything that may have changed the music.
    pub fn follow<T: HasMusic>(&mut self, cx: &mut Context) {
        let music = T::edits(cx).current().music();
        if self.playing.as_ref().is_some_and(|playing| playing != music) {
            self.playing = Some(music.clone()).filter(|music| *music != Music::Silence);
            cx.sounds.push(Sound::music(music));
        }
    }

    pub fn stop(&mut self, cx: &mut Context) {
        cx.sounds.extend(self.playing.take().map(|_| Sound::music(&Music::Silence)));
    }
}

pub fn take<T: HasMusic>(path: &Path, cx: &mut Context) {
    match layers::music(path, &mut namer::<T>(cx)) {
        Ok(music) => cx.change("Music", |work: &mut T| work.set_music(music)),
        Err(problem) => cx.alert("Not used", format!("{problem}.")),
    }
}
