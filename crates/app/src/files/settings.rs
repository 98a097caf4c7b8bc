//! The user's options and recent characters, kept between runs.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use vscc_player::{KeyBindings, Options, PadBindings};
use vscc_project::patch;
use vscc_widgets::Mode;

use super::Files;

const VERSION: u32 = 1;
const FILE_NAME: &str = "settings.toml";
const MOST_RECENT: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    version: u32,
    pub autosave: bool,
    pub autosave_on_exit: bool,
    pub mode: Mode,
    /// A program and its arguments. If empty, the desktop chooses.
    pub text_editor: String,
    pub picture_editor: String,
    /// How many matches Import plays to tune a new fighter, if not the usual number.
    pub tuning_matches: Option<u32>,
    /// Where files were last read from.
    pub last_folder: Option<PathBuf>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    #[serde(skip_serializing_if = "WindowSettings::is_default")]
    pub window: WindowSettings,
    /// For Test and matches.
    pub keys: KeyBindings,
    #[serde(skip_serializing_if = "PadBindings::is_empty")]
    pub gamepads: PadBindings,
    #[serde(skip_serializing_if = "Options::is_usual")]
    pub playing: Options,
}

/// The window as it was left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct WindowSettings {
    /// With none, the largest that the window has room for.
    pub scale: Option<u32>,
    /// Its width and height while it is neither maximised nor full screen.
    pub size: Option<[i32; 2]>,
    pub maximised: bool,
    pub full_screen: bool,
}

impl WindowSettings {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("{} cannot be read: {}\nCorrect it or delete it. Until then, options are not remembered.", .0.display(), .1)]
    Unreadable(PathBuf, String),
    #[error("{} cannot be written ({}), so options last only until you exit.", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

impl Settings {
    pub fn tuning_matches(&self) -> u32 {
        self.tuning_matches.unwrap_or(vscc_arena::tune::IMPORT_MATCHES)
    }

    /// With no file, the defaults.
    pub fn load(folder: &Path) -> Result<Self, SettingsError> {
        Self::read(&folder.join(FILE_NAME)).map(|(settings, _)| settings)
    }

    /// Also gives the text.
    fn read(path: &Path) -> Result<(Self, String), SettingsError> {
        let unreadable = |error: &dyn Display| SettingsError::Unreadable(path.to_owned(), error.to_string());
        let text = if path.exists() {
            vscc_media::text(&fs::read(path).map_err(|it| unreadable(&it))?)
        } else {
            String::new()
        };
        Ok((toml::from_str(&text).map_err(|it| unreadable(&it))?, text))
    }

    /// Edits `text`, which holds `old`, in place. So comments survive, and so do the keys of a later release.
    fn save(mut self, path: &Path, old: &Self, text: &str) -> io::Result<()> {
        self.version = self.version.max(VERSION);
        // TOML holds only Unicode.
        self.recent.retain(|recent| recent.to_str().is_some());
        self.last_folder.take_if(|last| last.to_str().is_none());
        let fresh = toml::to_string_pretty(&self).map_err(io::Error::other)?;
        let [old, new] = [old, &self].map(|it| toml::to_string(it).ok().and_then(|text| toml::from_str(&text).ok()));
        let edit = |text: &str| patch::document(text, old, &new?, &fresh).filter(|_| !text.is_empty());
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        super::write_whole(path, patch::keeping_line_endings(text, edit).as_ref().unwrap_or(&fresh).as_bytes())
    }

    pub fn remember(&mut self, character: &Path) {
        self.recent.retain(|recent| recent != character);
        self.recent.insert(0, character.to_owned());
        self.recent.truncate(MOST_RECENT);
    }
}

/// Changes the settings here and on disk. The file is read again first, since another window may have changed it.
pub fn try_change(files: &mut Files, change: impl Fn(&mut Settings)) -> Result<(), SettingsError> {
    change(&mut files.settings);
    let Some(home) = &files.home else { return Ok(()) };
    let path = home.settings.join(FILE_NAME);
    let (stored, text) = Settings::read(&path)?;
    let mut changed = stored.clone();
    change(&mut changed);
    if changed == stored {
        Ok(())
    } else {
        changed.save(&path, &stored, &text).map_err(|it| SettingsError::Unwritable(path, it))
    }
}

/// For what the user did not ask to have remembered, and so need not hear has been forgotten.
pub fn change(files: &mut Files, change: impl Fn(&mut Settings)) {
    let _ = try_change(files, change);
}
