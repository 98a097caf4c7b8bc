//! The user's options and recent characters, kept between runs.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use vscc_player::KeyBindings;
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
    /// Where files were last read from.
    pub last_folder: Option<PathBuf>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// For Test and matches.
    pub keys: KeyBindings,
    /// Keys of a later release, kept for it.
    #[serde(flatten)]
    others: toml::Table,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("{} cannot be read: {}\nCorrect it or delete it. Until then, options are not remembered.", .0.display(), .1)]
    Unreadable(PathBuf, String),
    #[error("{} cannot be written ({}), so options last only until you exit.", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

impl Settings {
    /// With no file, the defaults.
    pub fn load(folder: &Path) -> Result<Self, SettingsError> {
        let path = folder.join(FILE_NAME);
        match fs::read(&path) {
            Err(_) if !path.exists() => Ok(Self::default()),
            Err(error) => Err(SettingsError::Unreadable(path, error.to_string())),
            Ok(bytes) => toml::from_str(&vscc_media::text(&bytes))
                .map_err(|error| SettingsError::Unreadable(path, error.to_string())),
        }
    }

    fn save(&self, folder: &Path) -> Result<(), SettingsError> {
        let path = folder.join(FILE_NAME);
        let mut stored = Self { version: self.version.max(VERSION), ..self.clone() };
        // TOML holds only Unicode.
        stored.recent.retain(|recent| recent.to_str().is_some());
        stored.last_folder.take_if(|last| last.to_str().is_none());
        let write = || {
            let text = toml::to_string_pretty(&stored).map_err(io::Error::other)?;
            fs::create_dir_all(folder)?;
            super::write_whole(&path, text.as_bytes())
        };
        write().map_err(|error| SettingsError::Unwritable(path.clone(), error))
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
    let stored = Settings::load(&home.settings)?;
    let mut changed = stored.clone();
    change(&mut changed);
    if changed == stored { Ok(()) } else { changed.save(&home.settings) }
}

/// For what the user did not ask to have remembered, and so need not hear has been forgotten.
pub fn change(files: &mut Files, change: impl Fn(&mut Settings)) {
    let _ = try_change(files, change);
}
