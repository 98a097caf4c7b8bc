//! An AnimationPlayer, whose tracks set the texture and the frame of a sprite node as time goes by.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use vscc_core::Ticks;

use super::{Section, Textures, as_json};
use crate::Area;
use crate::read::described::{Description, Piece, numbers, pixels};

/// The properties that change which picture a node shows.
const SHOWING: [&str; 4] = ["frame", "frame_coords", "texture", "region_rect"];
const OTHERS: [&str; 3] = ["hframes", "vframes", "visible"];
/// In keys. A longer track is no move.
const LONGEST_TRACK: usize = 1000;

#[derive(Clone)]
enum Value {
    Texture(Box<Piece>),
    Text(String),
}

impl Value {
    fn of(text: &str, textures: &Textures) -> Self {
        let texture = textures.get(as_json(text).trim_matches('"'));
        texture.map_or_else(|| Self::Text(text.to_owned()), |piece| Self::Texture(Box::new(piece.clone())))
    }

    fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    fn whole(&self) -> Option<i32> {
        self.text().parse().ok().map(pixels)
    }
}

struct Track {
    node: String,
    property: String,
    /// With their times in seconds.
    keys: Vec<(f64, Value)>,
}

/// What stands between the brackets of the list called `key`, split at its own commas.
fn items<'a>(text: &'a str, key: &str) -> Option<Vec<&'a str>> {
    let line = text.split_once(&format!("\"{key}\": "))?.1.lines().next()?;
    let (inside, mut depth) = (line.get(line.find(['(', '['])? + 1..line.rfind([')', ']'])?)?, 0);
    let parts = inside.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    Some(parts.map(str::trim).take(LONGEST_TRACK).collect())
}

impl Track {
    fn read(section: &Section<'_>, number: usize, textures: &Textures) -> Option<Self> {
        let property = |name: &str| section.property(&format!("tracks/{number}/{name}"));
        let (node, changed) = property("path")?.split('"').nth(1)?.split_once(':')?;
        let keys =
            section.starting_at(&format!("tracks/{number}/keys")).filter(|_| property("enabled") != Some("false"));
        let keys = keys?.split("\n}").next()?;
        let timed = items(keys, "times")?.into_iter().zip(items(keys, "values")?);
        let timed = timed.filter_map(|(time, value)| Some((time.parse().ok()?, Value::of(value, textures))));
        let mut track = Self { node: node.replace('%', ""), property: changed.to_owned(), keys: timed.collect() };
        if changed == "frame" && keys.contains("\"update\": 0") && property("interp") != Some("0") {
            track.fill_in();
        }
        Some(track)
    }

    /// A continuous track passes through the frames between its keys.
    fn fill_in(&mut self) {
        let between = self.keys.windows(2).filter_map(|pair| {
            let ((start, end), from, to) = ((pair[0].0, pair[1].0), pair[0].1.whole()?, pair[1].1.whole()?);
            let time = move |frame| start + (end - start) * f64::from(frame - from) / f64::from(to - from);
            Some((from + 1..to).map(move |frame| (time(frame), Value::Text(frame.to_string()))))
        });
        self.keys.extend(Vec::from_iter(between.flatten().take(LONGEST_TRACK)));
        self.keys.sort_by(|a, b| a.0.total_cmp(&b.0));
    }

    fn shows(&self) -> bool {
        SHOWING.contains(&self.property.as_str())
    }
}

struct Animation {
    /// In seconds.
    length: f64,
    tracks: Vec<Track>,
}

/// Nodes and animations by their names. Those of a later file replace an earlier one's.
#[derive(Default)]
pub struct Scene {
    /// By the node's path and the property.
    values: BTreeMap<(String, &'static str), Value>,
    animations: BTreeMap<String, Animation>,
    files: BTreeSet<String>,
}

/// The name and the id of an animation in a line of a library, or of a Godot 3 player.
fn entry(line: &str) -> Option<(&str, &str)> {
    let (name, id) = line.split_once(" SubResource(")?;
    let name = name.strip_suffix(':').or_else(|| name.strip_suffix(" =").filter(|name| name.contains("anims/")))?;
    Some((name.trim_matches(['&', '"']).trim_start_matches("anims/"), id.trim_matches([' ', '"', ')', ','])))
}

impl Scene {
    /// Whether this is the first time that the file is asked for.
    pub fn is_new(&mut self, path: &str) -> bool {
        self.files.insert(path.to_owned())
    }

    pub(super) fn add(&mut self, sections: &[Section<'_>], textures: &Textures) {
        let entries = sections.iter().flat_map(|section| section.body.lines()).filter_map(entry);
        let names: BTreeMap<&str, &str> = entries.map(|(name, id)| (id, name)).collect();
        for section in sections {
            if let Some(name) = section.attribute("name") {
                let node = match section.attribute("parent") {
                    None => ".".to_owned(),
                    Some(".") => name.to_owned(),
                    Some(parent) => format!("{parent}/{name}"),
                };
                let is_whole = section.property("region_enabled") != Some("true");
                for key in SHOWING.into_iter().chain(OTHERS).filter(|&key| key != "region_rect" || !is_whole) {
                    let value = section.property(key).map(|text| Value::of(text, textures));
                    self.values.extend(value.map(|value| ((node.clone(), key), value)));
                }
            }
            let listed = section.attribute("id").and_then(|id| names.get(id).copied());
            let name = listed.or_else(|| Some(section.property("resource_name")?.trim_matches('"')));
            let numbers = (0..).take_while(|number| section.property(&format!("tracks/{number}/type")).is_some());
            let tracks = Vec::from_iter(numbers.filter_map(|number| Track::read(section, number, textures)));
            if let Some(name) = name.filter(|&name| name != "RESET" && tracks.iter().any(Track::shows)) {
                let length = section.property("length").and_then(|it| it.parse().ok()).unwrap_or(1.0);
                self.animations.insert(name.to_owned(), Animation { length, tracks });
            }
        }
    }

    fn value<'a>(&'a self, (animation, node, time): Moment<'a>, property: &'static str) -> Option<&'a Value> {
        let track = animation.tracks.iter().find(|track| track.node == node && track.property == property);
        let key = track.and_then(|track| track.keys.iter().rfind(|key| key.0 <= time).or(track.keys.first()));
        key.map(|(_, value)| value).or_else(|| self.values.get(&(self.node_at(node)?.clone(), property)))
    }

    /// A track's path starts from its player, so it is matched by its end. Of namesakes, the outermost is taken.
    fn node_at(&self, path: &str) -> Option<&String> {
        let matched = |node: &str| node.rsplit('/').zip(path.rsplit('/')).take_while(|(own, its)| own == its).count();
        let nodes = self.values.keys().map(|(node, _)| node).filter(|node| matched(node) > 0);
        nodes.max_by_key(|node| (matched(node), Reverse(node.matches('/').count())))
    }

    fn piece(&self, moment: Moment<'_>) -> Option<Piece> {
        let value = |property| self.value(moment, property);
        let Value::Texture(texture) = value("texture")? else { return None };
        let [columns, rows] = ["hframes", "vframes"].map(|it| value(it).and_then(Value::whole).unwrap_or(1).max(1));
        let frame = value("frame").and_then(Value::whole).unwrap_or(0);
        let coordinates = value("frame_coords").and_then(|it| numbers(it.text()).ok());
        let [column, row] = coordinates.unwrap_or([frame % columns, frame / columns]);
        let region = value("region_rect").and_then(|it| numbers(it.text()).ok());
        let region = region.map(|[x, y, width, height]| Area::sized(x, y, width, height)).or(texture.region);
        let is_inside = (0..columns).contains(&column) && (0..rows).contains(&row);
        is_inside.then(|| Piece { region, cell: Some([(column, columns), (row, rows)]), ..Piece::clone(texture) })
    }

    /// The fighter is the visible node that most animations change. The others are weapons and effects.
    pub(super) fn played(&self) -> Description {
        let mut uses = BTreeMap::<&str, usize>::new();
        for track in self.animations.values().flat_map(|animation| &animation.tracks).filter(|track| track.shows()) {
            *uses.entry(&track.node).or_default() += 1;
        }
        let mut description = Description::default();
        for (name, animation) in &self.animations {
            let showing = animation.tracks.iter().filter(|track| track.shows());
            let is_visible = |node| self.value((animation, node, 0.0), "visible").is_none_or(|it| it.text() != "false");
            let drawn = showing.clone().rev().filter(|track| self.piece((animation, &track.node, 0.0)).is_some());
            let nodes = drawn.map(|track| track.node.as_str());
            let Some(node) = nodes.max_by_key(|&node| (is_visible(node), uses.get(node))) else { continue };
            let times = showing.filter(|track| track.node == node).flat_map(|track| &track.keys).map(|key| key.0);
            let mut times: Vec<f64> = times.filter(|&time| time <= animation.length).collect();
            times.sort_by(f64::total_cmp);
            times.dedup();
            let ends = times.iter().skip(1).chain([&animation.length]);
            let piece = |(&start, end): (&f64, &f64)| {
                let ticks = (times.len() > 1).then(|| Ticks::from_millis(((end - start) * 1000.0).round() as u32));
                Some(Piece { ticks, ..self.piece((animation, node, start))? })
            };
            description.add(name.clone(), times.iter().zip(ends).filter_map(piece));
        }
        description
    }
}

/// A node at a time in an animation.
type Moment<'a> = (&'a Animation, &'a str, f64);
