//! Turn into: the recipes, in three columns under their headings.

use vscc_core::{Move, Moves};
use vscc_import::recipes::Recipe;
use vscc_import::{COPY, Special};
use vscc_widgets::{Button, Host, Label, Rect, Screen, Ui};

use super::moves::NEW_NAME;
use crate::context::Context;

const ROW: i32 = 12;
const COLUMNS: usize = 3;

pub struct TurnInto;

impl Screen<Context> for TurnInto {
    type Action = Option<Recipe>;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Option<Recipe>>, cx: &'a Context) {
        let name = cx.draft.current_move().map_or("", |current| &current.name);
        let room = ui.dialog(format!("Turn {name} into"), cx.mode.pick(360, 316), 174);
        for (place, groups) in Recipe::GROUPS.chunks(Recipe::GROUPS.len().div_ceil(COLUMNS)).enumerate() {
            let mut column = room.column(place, COLUMNS).inset_by(1, 0);
            for (heading, recipes) in groups {
                ui.add(column.cut_top(ROW), Label::new(*heading).bold().centred());
                for &recipe in *recipes {
                    ui.add(column.cut_top(ROW), Button::new(recipe.title(), Some(recipe)).help(recipe.help()));
                }
                column.cut_top(3);
            }
        }
        let corner = Rect::from_edges(room.right() - 51, room.bottom() - 13, room.right() - 1, room.bottom());
        ui.add(corner, Button::new("Cancel", None).cancel());
    }

    fn act(&mut self, recipe: Option<Recipe>, cx: &mut Context) {
        cx.close();
        recipe.into_iter().for_each(|recipe| make(recipe, cx));
    }
}

/// Whether its name is one that New, Duplicate or an earlier Turn into gave it, and so not the user's own.
fn has_stock_name(found: &Move, new_name: &str, moves: &Moves) -> bool {
    let numbered = found.name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(found.name.as_str(), |(stem, _)| stem);
    stem == NEW_NAME
        || stem.strip_suffix(COPY).is_some_and(|original| moves.named(original).is_some())
        || Special::of(found).is_some_and(|was| stem != new_name && stem == was.title())
}

fn make(recipe: Recipe, cx: &mut Context) {
    let mut names = cx.files.free_names(cx.character());
    let news = cx.try_edit("Turn into", |character, spot| {
        let (id, moves) = (spot.current_move, &character.moves);
        // With a family or armour, a fireball is still a fireball.
        let keeps_kind = |found: &Move| {
            matches!(recipe, Recipe::Family | Recipe::Armour)
                && Special::of(found).is_some()
                && !found.name.ends_with(COPY)
        };
        let is_renamed = |name: &&str| {
            moves.get(id).is_some_and(|it| !recipe.copies(it) && !keeps_kind(it) && has_stock_name(it, name, moves))
        };
        if let Some(name) = recipe.move_name().filter(is_renamed).map(|name| moves.free_name(name)) {
            character.amend(id, |edited| edited.name = name);
        }
        recipe.make(character, id, &mut names).map(|made| {
            (spot.current_move, spot.frame) = (made.id, made.frame);
            made.news
        })
    });
    news.into_iter().for_each(|news| cx.say(news));
}
