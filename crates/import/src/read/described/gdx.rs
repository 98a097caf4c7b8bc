//! libGDX atlases, old and new: a line naming each page and each region, with `key: values` lines under it.

use rustc_hash::FxHashMap;
use vscc_media::Kind;

use super::{Description, Parsed, Piece, numbers};
use crate::Area;

fn is_page(line: &str) -> bool {
    line.rsplit_once('.').is_some_and(|(_, ending)| Kind::of_extension(ending) == Some(Kind::Picture))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

pub fn is_atlas(start: &str) -> bool {
    lines(start).next().is_some_and(is_page) && lines(start).any(|line| line.starts_with("filter:"))
}

pub fn parse(text: &str) -> Parsed {
    let mut entries: Vec<(&str, FxHashMap<&str, &str>)> = Vec::new();
    for line in lines(text) {
        match (line.split_once(':'), entries.last_mut()) {
            (Some((key, value)), Some((_, fields))) => _ = fields.insert(key.trim(), value.trim()),
            (Some(_), None) => {}
            (None, _) => entries.push((line, FxHashMap::default())),
        }
    }
    let (mut pieces, mut page) = (Vec::new(), "");
    for (name, fields) in entries {
        let both = |a, b| Some(format!("{},{}", fields.get(a)?, fields.get(b)?));
        let four = |new, old: Option<String>| fields.get(new).map(|&it| it.to_owned()).or(old).map(|it| numbers(&it));
        let Some([x, y, width, height]) = four("bounds", both("xy", "size")).transpose()? else {
            page = Some(name).filter(|name| is_page(name)).ok_or(format!("\"{name}\" lacks a position or a size"))?;
            continue;
        };
        let is_turned = matches!(fields.get("rotate"), Some(&"true" | &"90"));
        let offsets = four("offsets", both("offset", "orig")).transpose()?;
        pieces.push(Piece {
            name: fields.get("index").filter(|&&index| index != "-1").map_or(name.into(), |it| format!("{name} {it}")),
            picture: page.to_owned(),
            region: Some(if is_turned { Area::sized(x, y, height, width) } else { Area::sized(x, y, width, height) }),
            turns: if is_turned { 3 } else { 0 },
            trimmed: offsets.map(|[left, below, across, down]| ((left, down - below - height), (across, down))),
            ..Piece::default()
        });
    }
    Ok(Description::of(pieces))
}
