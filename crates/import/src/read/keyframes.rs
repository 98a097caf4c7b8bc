//! Keyframe tables: a line `* Animation 0`, and then a frame number and its duration in ticks on each line.

use vscc_core::Ticks;

use super::files::File;
use super::{Clip, Error};
use crate::ArtFrame;
use crate::names::{Name, is_number};

struct Row {
    line: usize,
    frame: u64,
    ticks: Ticks,
}

/// The name that a heading gives: what follows its number, or else the heading itself.
fn heading(line: &str) -> Option<Name> {
    let name = Name::of(line.trim_start().trim_start_matches(['"', '\'']).strip_prefix('*')?);
    let [first, rest @ ..] = name.words.as_slice() else { return None };
    let own = Name { words: rest.iter().skip_while(|word| is_number(word)).cloned().collect() };
    (first == "animation").then(|| if own.has_words() { own } else { name.clone() })
}

pub fn is_table(start: &str) -> bool {
    start.split(['\n', '\r']).any(|line| heading(line).is_some())
}

fn parse(text: &str) -> Result<Vec<(Name, Vec<Row>)>, String> {
    let mut animations: Vec<(Name, Vec<Row>)> = Vec::new();
    for (line, written) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        if let Some(name) = heading(written) {
            animations.push((name, Vec::new()));
            continue;
        }
        let mut fields = written
            .split(|letter: char| letter.is_whitespace() || ",;\"'".contains(letter))
            .filter(|field| !field.is_empty());
        let (Some((_, rows)), Some(Ok(frame))) = (animations.last_mut(), fields.next().map(str::parse)) else {
            continue;
        };
        match fields.next() {
            // As in "13 keyframes".
            Some(word) if word.starts_with(char::is_alphabetic) && rows.is_empty() => {}
            duration => {
                let ticks = duration.and_then(|ticks| ticks.parse::<u16>().ok());
                let bad =
                    || format!("line {line} is not a frame and a duration; write two whole numbers, as in \"0 8\"");
                rows.push(Row { line, frame, ticks: Ticks(ticks.ok_or_else(bad)?.max(1)) });
            }
        }
    }
    animations.retain(|(_, rows)| !rows.is_empty());
    Ok(animations)
}

/// Replaces the numbered pictures or the sheet that the table is about with the table's animations.
pub fn apply(file: &File, clips: &mut Vec<Clip>) -> Result<(), Error> {
    let fault = |problem: String| Error::in_file(&file.path, problem);
    let animations = parse(&file.text()?).map_err(fault)?;
    let (folders, title) = (file.folders(), Name::of(&file.stem()));
    let is_untimed = |clip: &Clip| clip.frames.iter().all(|frame| frame.ticks.is_none());
    let nearby = clips.iter().enumerate().filter(|(_, clip)| is_untimed(clip));
    let fit = |clip: &Clip| {
        let is_near = clip.place.starts_with(&folders);
        (is_near && (clip.name == title || clip.place == file.inside()), is_near, clip.frames.len())
    };
    let (at, pictures) = nearby.max_by_key(|(_, clip)| fit(clip)).ok_or_else(|| {
        fault("there are no numbered pictures for this table; import it together with them".to_owned())
    })?;
    // A table counts from 0 even where the pictures are numbered from 1.
    let counts_from_zero = animations.iter().flat_map(|(_, rows)| rows).any(|row| row.frame == 0);
    let by_position = pictures.numbers.is_empty() || (counts_from_zero && !pictures.numbers.contains(&0));
    let frame = |row: &Row| {
        let position =
            if by_position { Some(row.frame as usize) } else { pictures.numbers.binary_search(&row.frame).ok() };
        let missing = || {
            fault(format!(
                "line {} names frame {}, which has no picture; add it or correct the line",
                row.line, row.frame
            ))
        };
        let found = position.and_then(|position| pictures.frames.get(position)).ok_or_else(missing)?;
        Ok(ArtFrame::new(found.pose.clone(), Some(row.ticks)))
    };
    let clip = |(name, rows): &(Name, Vec<Row>)| {
        let frames = rows.iter().map(frame).collect::<Result<_, Error>>()?;
        Ok(Clip { sheet: pictures.sheet.clone(), ..Clip::new(file.inside(), name.clone(), pictures.form, frames) })
    };
    let mut made = animations.iter().map(clip).collect::<Result<Vec<_>, Error>>()?;
    if !made.is_empty() {
        let shown: rustc_hash::FxHashSet<u64> =
            made.iter().flat_map(Clip::poses).map(|pose| pose.fingerprint).collect();
        let unused = pictures.poses().filter(|pose| !shown.contains(&pose.fingerprint));
        let frames = unused.map(|pose| pose.clone().into()).collect();
        made.push(Clip::new(file.inside(), Name::of("unused"), pictures.form, frames));
        made[0].files = [pictures.files.as_slice(), &[file.source()]].concat();
        clips.splice(at..=at, made);
    }
    Ok(())
}
