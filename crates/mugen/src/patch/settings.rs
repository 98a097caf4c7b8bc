//! The fighter's own settings, in the .def and among the constants.

use vscc_core::rules::{self, Gait};
use vscc_core::{Character, Speed};

use super::Patch;
use super::amendment::differing;
use super::block::Block;
use super::code::{bytewise, decimal};
use crate::export::script::quotable;

const NOT_CARRIED: &str = "The author's code has no place for these settings, so only Rebuild exports them";

impl Patch<'_> {
    /// The `localcoord`, which alone changes when the art scale does.
    pub fn screen_width(&self) -> f64 {
        let baseline = &self.sources.baseline;
        (baseline.units.width * f64::from(baseline.settings.art_scale.0) / f64::from(self.character.art_scale.0.max(1)))
            .round()
    }

    fn set(&mut self, path: Option<&String>, title: &str, values: &[(&str, Vec<Option<String>>)]) {
        let Some(code) = path.and_then(|path| self.sources.code(path)) else {
            return values.iter().for_each(|(key, _)| self.notes.add(NOT_CARRIED, key));
        };
        let lower = title.to_lowercase();
        match Block::section(code, &lower) {
            Some(block) => values.iter().for_each(|(key, items)| self.edits.extend(block.set_items(key, items))),
            None => {
                let row = |(key, items): &(&str, Vec<Option<String>>)| {
                    format!(
                        "{key} = {}\n",
                        items.iter().map(|item| item.as_deref().unwrap_or("0")).collect::<Vec<_>>().join(", ")
                    )
                };
                self.edits.push(
                    code.insert(code.end(), &format!("\n[{title}]\n{}", values.iter().map(row).collect::<String>())),
                );
            }
        }
    }

    pub fn amend_settings(&mut self) {
        let (old, new, baseline) = (&self.review.versions.before, self.character, &self.sources.baseline);
        let one = |number: f64| vec![Some(decimal(number))];
        let speed = |speed: Speed| speed.as_pixels() * baseline.units.scale;
        let (mut info, mut data, mut size, mut velocity, mut movement) = (vec![], vec![], vec![], vec![], vec![]);
        for attribute in differing(old, new) {
            let quoted = |text: &str| vec![Some(format!("\"{}\"", bytewise(&quotable(text))))];
            match attribute.key.as_str() {
                "name" => info.push(("displayname", quoted(&new.name))),
                "author" => info.push(("author", quoted(&new.author))),
                "art_scale" => info.push((
                    "localcoord",
                    [1.0, 0.75].map(|part| Some(decimal((self.screen_width() * part).round()))).into(),
                )),
                "life" => data.push((
                    "life",
                    one((f64::from(new.life) / baseline.units.defence).round().clamp(1.0, i32::MAX.into())),
                )),
                "gravity" => movement.push(("yaccel", one(speed(rules::gravity(new))))),
                "air_jumps" => movement.push(("airjump.num", one(new.air_jumps.into()))),
                "air_jump_height" => movement
                    .push(("airjump.height", one((f64::from(new.air_jump_height) * baseline.units.scale).round()))),
                "air_jump_speed" => {
                    let jump = new.air_jump_speed.unwrap_or_else(|| Gait::of(new).jump);
                    velocity.extend([("airjump.fwd", one(speed(jump.x))), ("airjump.back", one(-speed(jump.x)))]);
                    velocity.push(("airjump.neu", vec![None, Some(decimal(-speed(jump.y)))]));
                }
                "body_width" => {
                    let half = (f64::from(rules::half_width(new)) * baseline.units.scale).round();
                    size.extend(["ground.back", "ground.front"].map(|key| (key, one(half))));
                }
                "throw_break" => self.notes.add("Only the throws that vscc writes can be broken", ""),
                "air_block" if !new.air_block => {}
                "counters"
                    if old.counters.iter().all(|it| new.counters.contains(it))
                        && new.counters.iter().all(|it| !it.gauge && it.damage_bonus.0 == 0) => {}
                "portrait" | "imports" | "measured_karma" => {}
                _ => self.notes.add(NOT_CARRIED, &attribute.label),
            }
        }
        let with_old_moves = Character { moves: old.moves.clone(), ..new.clone() };
        let (was, is) = (Gait::of(&with_old_moves), Gait::of(new));
        let changed = |was: Speed, is: Speed| (was != is).then(|| speed(is));
        velocity.extend(changed(was.walk, is.walk).map(|it| ("walk.fwd", one(it))));
        velocity.extend(changed(was.back, is.back).map(|it| ("walk.back", one(-it))));
        velocity.extend(
            changed(was.jump.x, is.jump.x).into_iter().flat_map(|it| [("jump.fwd", one(it)), ("jump.back", one(-it))]),
        );
        velocity.extend(changed(was.jump.y, is.jump.y).map(|it| ("jump.neu", vec![None, Some(decimal(-it))])));

        let (def, constants) = (Some(&baseline.paths.def), baseline.paths.constants.as_ref());
        let all = [
            (def, "Info", info),
            (constants, "Data", data),
            (constants, "Size", size),
            (constants, "Velocity", velocity),
            (constants, "Movement", movement),
        ];
        for (path, title, values) in all.iter().filter(|(.., values)| !values.is_empty()) {
            self.set(*path, title, values);
        }
        new.scenes()
            .for_each(|scene| self.notes.add("The engines play no scenes, so these are not carried over", &scene.file));
        for (_, playing) in new.moves.iter().filter(|(id, _)| !self.review.bases.contains_key(id)) {
            if playing.role().is_some() && playing.has_picture() {
                self.notes.add(
                    "The author's code chooses among the moves of a role, so only Rebuild exports these",
                    &playing.name,
                );
            }
        }
    }
}
