//! What stages and games share: each is one text file, with some pictures and perhaps music.

use std::fmt::Debug;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use vscc_core::attribute::{Record, Value, spelling};
use vscc_core::vsc::wire::{Fault, Reader, Wire};
use vscc_core::{Contents, ContentsError, Picture, Problem, Refusal};
use vscc_game::Music;
use vscc_media::AudioLoop;

use crate::directory::versions::changes;
use crate::directory::{Listing, name_for};
use crate::journal::Journal;
use crate::text::{Section, Text};
use crate::{Folder, Kind, Refreshed, Stored, patch};

const VERSION: u32 = 1;

pub trait OneFile: Clone + PartialEq + Debug + Send + Sync + 'static {
    const HOLDS: Kind;
    /// What to do about a picture that cannot be used, if not to restore it.
    const WITHOUT_A_PICTURE: &str;
    /// As the text file has it.
    type Spelled: Serialize + DeserializeOwned;

    fn empty(name: String) -> Self;
    fn title(&self) -> &str;
    fn media(&self) -> (impl Iterator<Item = &Picture>, &Music);
    fn media_mut(&mut self) -> (impl Iterator<Item = &mut Picture>, &mut Music);
    /// Paths are given from `folder`, or in full if that is empty.
    fn spelled(&self, folder: &Path) -> Self::Spelled;
    /// `name` serves if the file gives none.
    fn meant(spelled: Self::Spelled, folder: &Path, name: String) -> Self;
}

impl<T: OneFile> Stored for T {
    const KIND: Kind = T::HOLDS;

    fn blank(name: String) -> Self {
        Self::empty(name)
    }

    fn name(&self) -> &str {
        self.title()
    }

    fn files(&self) -> impl Iterator<Item = (&str, &Contents)> {
        let (pictures, music) = self.media();
        pictures.map(|it| (&*it.file, &it.contents)).chain(music.file().map(|it| (&*it.file, &it.contents)))
    }

    fn edit_files(&mut self, mut edit: impl FnMut(&mut String, &mut Contents)) {
        let (pictures, music) = self.media_mut();
        pictures.for_each(|picture| edit(&mut picture.file, &mut picture.contents));
        music.file_mut().into_iter().for_each(|sound| edit(&mut sound.file, &mut sound.contents));
    }

    fn missing_files(&self) -> Vec<Problem> {
        let missing = |contents: &Contents| contents.is_missing().then_some(ContentsError::Missing);
        unusable(self, |picture| missing(&picture.contents), missing)
    }

    fn read(
        &self,
        texts: &[Text],
        folder: &Path,
        mut contents_of: impl FnMut(&str) -> Contents + Send,
    ) -> Result<(Self, Self), Vec<Problem>> {
        let mut work: Self = parse(texts[0], folder, name_for(folder)).map_err(|problem| vec![problem])?;
        work.edit_files(|name, contents| *contents = contents_of(name));
        Ok((work.clone(), work))
    }

    fn text(&self, _: usize, folder: &Path, old: Option<(&str, Option<&Self>)>) -> String {
        let (new, fresh) = (record(self, folder), layout(&record(self, folder)));
        let Some((text, old)) = old else { return fresh };
        let old = old.map(|old| record(old, folder));
        if old.as_ref() == Some(&new) {
            return text.to_owned();
        }
        let edited = patch::keeping_line_endings(text, |text| patch::document(text, old, &new, &fresh));
        edited.unwrap_or_else(|| patch::comments_in(text) + &fresh)
    }

    fn changes_since(&self, old: &Self) -> String {
        changes::between_records(&old.spelled(Path::new("")), &self.spelled(Path::new("")))
    }

    fn adopt(&mut self, folder: &mut Folder<Self>, listing: &Listing, names: Vec<String>, _: &mut Refreshed) {
        folder.pass_over(listing, names, &format!("the {} does not use it", T::HOLDS), "add it, or keep it elsewhere");
    }

    fn put_in_journal(&self, journal: &mut Journal, out: &mut Vec<u8>) {
        self.text(0, Path::new(""), None).put(out);
        Vec::from_iter(self.files().map(|(_, contents)| journal.digest_of(contents))).put(out);
    }

    fn from_journal(
        reader: &mut Reader,
        _: u32,
        mut contents_of: impl FnMut(&str, Option<u64>) -> Contents,
    ) -> Result<Self, Fault> {
        let (text, digests): (String, Vec<Option<u64>>) = (reader.get()?, reader.get()?);
        let parsed = parse(Text { file: "", text: &text }, Path::new(""), String::new());
        let (mut work, mut digests): (Self, _) =
            (parsed.or(Err("another version of vscc wrote it"))?, digests.into_iter());
        work.edit_files(|name, contents| *contents = contents_of(name, digests.next().flatten()));
        Ok(work)
    }
}

/// The work in a folder that must have its text file. Nothing on disk is changed.
pub fn read<T: OneFile>(path: &Path) -> Result<(Folder<T>, T), Refusal> {
    if path.is_dir() && Kind::of_folder(path).is_none() {
        let cause = format!("it has no .{} file, so it is not a {}", T::HOLDS.extensions()[0], T::HOLDS);
        return Err(Problem::new(path.display(), cause, "restore that file, or give another folder").into());
    }
    Folder::read(path).map(|(folder, work, _)| (folder, work)).map_err(|refusal| inside(path, refusal.problems()))
}

/// Gives each file that is known only by its name the path of the folder that it is in.
pub fn inside(folder: &Path, problems: Vec<Problem>) -> Refusal {
    let placed = |problem: Problem| match Path::new(&problem.file) {
        file if file == folder || file.components().count() > 1 => problem,
        file => Problem { file: folder.join(file).display().to_string(), ..problem },
    };
    Refusal::Problems(problems.into_iter().map(placed).collect())
}

/// Its pictures and music that are missing or damaged. It decodes the pictures that have not been yet.
pub fn bad_files(work: &impl OneFile) -> Vec<Problem> {
    unusable(work, |picture| picture.sprite().err(), |music| check_music(music).err())
}

/// Music is streamed, so only its start is decoded.
pub fn check_music(contents: &Contents) -> Result<(), ContentsError> {
    Ok(AudioLoop::open(contents.bytes()?).map(drop)?)
}

fn unusable<T: OneFile>(
    work: &T,
    of_picture: impl Fn(&Picture) -> Option<ContentsError>,
    of_music: impl Fn(&Contents) -> Option<ContentsError>,
) -> Vec<Problem> {
    let problem = |file: &str, error, or: &str| match error {
        ContentsError::Missing => Problem::new(file, "the file is missing", format_args!("put it back, or {or}")),
        error => Problem::of(file, error),
    };
    let (pictures, music) = work.media();
    let pictures = pictures.filter_map(|it| Some(problem(&it.file, of_picture(it)?, T::WITHOUT_A_PICTURE)));
    let music = music.file().and_then(|it| Some(problem(&it.file, of_music(&it.contents)?, "choose other music")));
    let mut problems: Vec<Problem> = pictures.chain(music).collect();
    problems.dedup();
    problems
}

fn parse<T: OneFile>(text: Text, folder: &Path, name: String) -> Result<T, Problem> {
    let file = Section::whole(text);
    Ok(T::meant(file.read(file.table_up_to(VERSION)?.1)?, folder, name))
}

fn record(work: &impl OneFile, folder: &Path) -> Record {
    let keys = match serde_json::to_value(work.spelled(folder)) {
        Ok(Value::Object(keys)) => keys,
        _ => Record::new(),
    };
    [("version".to_owned(), VERSION.into())].into_iter().chain(keys).collect()
}

/// Each table of a list has a line of its own, so that diffs are small.
fn layout(file: &Record) -> String {
    let line = |(key, value): (&String, &Value)| match value.as_array().filter(|all| all.iter().any(Value::is_object)) {
        Some(tables) => {
            format!("{key} = [\n{}]\n", String::from_iter(tables.iter().map(|it| format!("  {},\n", spelling(it)))))
        }
        None => format!("{key} = {}\n", spelling(value)),
    };
    file.iter().map(line).collect()
}
