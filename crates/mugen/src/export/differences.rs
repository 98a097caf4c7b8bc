//! Lists the ways in which the exported fighter will play differently from the arena.

use vscc_core::rules::RoleMove;
use vscc_core::{Contact, Frame, Loop, Move, Percent, Reaction, Repeat, Role};

use super::Extras;
use super::cns::{MOST_LIFE, MOST_QUOTES};
use super::plan::{Plan, State, StateKind};
use super::report::Notes;
use super::roles::{MOST_UNROLLED, Roles};
use super::script::quotable;
use super::states::projectiles;
use super::variables::Slot;
use super::{branches, effects, gauges};

pub fn list(plan: &Plan, roles: &Roles, extras: &Extras, notes: &mut Notes) {
    let character = plan.character;
    if plan.states.iter().any(|state| !state.score.hits.is_empty()) {
        let note = match plan.has_branches() {
            true => "A victim falls and gets up by its own rules, so a usual knockdown differs a little",
            false => "A victim slides, falls and gets up by its own rules, so knock-back differs a little",
        };
        notes.add(note, "");
    }
    notes.add("Holding back guards the whole body, whatever the block boxes of Block and Crouch Block cover", "");
    if !plan.entries.is_empty() {
        notes.add("Control returns one tick later after a move or a stun, for both fighters alike", "");
    }
    for text in [&character.name, &character.author].into_iter().chain(&extras.win_quotes) {
        if quotable(text) != text.trim() {
            let note =
                "The engines show no quotes or semicolons, and most of their fonts no accents, so this text is respelt";
            notes.add(note, &quotable(text));
        }
        if !quotable(text).is_ascii() {
            let note = "This text is kept as written, and shows only where the screenpack's font has its letters";
            notes.add(note, &quotable(text));
        }
    }
    if extras.win_quotes.len() > MOST_QUOTES {
        notes.add("The engines read only the first 100 win quotes", "");
    }
    settings(plan, notes);
    moves(plan, notes);
    shown_roles(roles, notes);
    techniques(plan, notes);
    shown_effects(plan, notes);
    for (id, unplayed) in character.moves.iter() {
        let plays_it = |role: &RoleMove| !role.stands_in && role.source.as_ref().is_some_and(|(it, _)| *it == id);
        let is_left_out = unplayed.role().is_some() && !roles.shown().any(plays_it);
        if is_left_out && !unplayed.conditions.is_empty() && unplayed.has_picture() {
            let note = "Conditions choose only among intros, win poses and the roles for getting about, and among eight of each, so these are left out";
            notes.add(note, &unplayed.name);
        } else if is_left_out || unplayed.frames.is_empty() {
            let note = "These moves never play, having no picture or another move's role, and are left out";
            notes.add(note, &unplayed.name);
        }
    }
    for role in [Role::Struck, Role::CrouchStruck, Role::AirStruck] {
        if roles.frames(role).iter().skip(1).any(|frame| frame.sound.is_some()) {
            notes.add("Only the first frame's sound is played when struck", role.title());
        }
    }
    let quoted = character.scene_named(vscc_core::scene::WIN).filter(|_| !extras.win_quotes.is_empty());
    for scene in character.scenes() {
        let note = match quoted == Some(scene) {
            true => "Only its fixed spoken lines are carried over, as win quotes that are picked at random",
            false => "The engines play no scenes, so these are not carried over",
        };
        notes.add(note, &scene.file);
    }
}

fn settings(plan: &Plan, notes: &mut Notes) {
    let character = plan.character;
    if plan.gravity != character.gravity {
        let note = "No jump works with the fighter's gravity, so the engines get the one that the arena uses for it";
        notes.add(note, &format!("{} in place of {}", plan.gravity.as_pixels(), character.gravity.as_pixels()));
    }
    if character.life > MOST_LIFE {
        notes.add("The fighter's life is lowered to the most that the engines can count", &MOST_LIFE.to_string());
    }
    if quotable(&character.name).is_empty() {
        notes.add("The fighter has no name that the engines can show, so it takes the folder's name", "");
    }
}

fn opacity(shown: &Move, notes: &mut Notes) {
    if shown.frames.iter().any(|frame| frame.opacity < Percent::FULL) {
        notes.add("Opacity is blended, not dithered", &shown.name);
    }
}

fn shown_roles(roles: &Roles, notes: &mut Notes) {
    for role in Role::ALL.into_iter().filter(|&role| !roles.get(role).stands_in) {
        let shown = &roles.get(role).shown;
        opacity(shown, notes);
        let is_eventful = |it: &Frame| !it.effects.is_empty() || !it.counters.is_empty() || it.shake.0 > 0;
        if !matches!(role, Role::Intro | Role::Win) && shown.frames.iter().any(is_eventful) {
            notes.add(
                "A role's effects and counters come a tick late, and not at all while the fighter is struck",
                &shown.name,
            );
        }
        if let Some(Loop { first, last, repeat: Repeat::Times(times) }) = shown.looping
            && !matches!(role, Role::Intro | Role::Win)
            && usize::from(times.saturating_sub(1)) * (last + 1).saturating_sub(first) > MOST_UNROLLED
        {
            notes.add("A role's counted loop is cut short after 1,000 frames", &shown.name);
        }
        let exposed = match role {
            Role::Knockdown => roles.tumble(role).air,
            Role::GetUp => &shown.frames,
            _ => &[],
        };
        if exposed.iter().any(|frame| frame.targets.is_empty() && frame.picture.is_some()) {
            notes.add("A frame with no target box gets one around its picture, which the engines need", &shown.name);
        }
    }
}

/// A move's states are next to one another, so that a note names it once.
fn by_move<'a>(plan: &'a Plan<'a>) -> Vec<&'a State<'a>> {
    let mut states = plan.in_order();
    states.sort_by_key(|state| state.id);
    states
}

fn techniques(plan: &Plan, notes: &mut Notes) {
    let helpers = projectiles::helper_states(plan);
    if plan.has_branches() {
        notes.add(
            "Bodies push each other only while their target boxes touch, so fighters may come a little closer",
            "",
        );
    }
    for (_, counter) in gauges::shown(plan.character) {
        notes.add("A gauge is a plain bar at the foot of the screen, without its name", &counter.name);
    }
    if plan.variables.overflow() {
        notes.add(
            "The engines have too few variables, so the last moves that count their uses in a jump share a count",
            "",
        );
    }
    for state in by_move(plan) {
        let (playing, name) = (state.playing, &state.playing.name);
        if state.kind == StateKind::Opening && playing.branch_only && branches::into_move(plan, state).is_empty() {
            notes.add("No input or move starts these, but their states are written", name);
        }
        if state.kind == StateKind::Projectile && plan.varies_damage && !helpers.contains(&state.number) {
            notes.add("Scaling and bonuses are taken as these projectiles are launched, and not as they hit", name);
        }
        if state.kind.is_shot() {
            continue;
        }
        if playing.frames.iter().any(|frame| frame.super_freeze.0 > 0) {
            notes.add(
                "A motion that is entered during the freeze of a super is missed, though its button is kept",
                name,
            );
        }
        if state.has_armour() {
            notes.add("A blow that would put its victim in a state of the attacker's passes through armour", name);
        }
        let mut ways_out = playing.branches.iter().filter(|it| !it.is_automatic() || it.one_move().is_none());
        if ways_out
            .any(|branch| playing.frames.iter().enumerate().any(|(at, it)| it.hold.is_some() && branch.covers(at)))
        {
            notes.add("A branch out of a hold frees the victim unharmed", name);
        }
        if playing.branches.iter().any(|branch| branch.when == vscc_core::When::Wall)
            || playing.frames.iter().any(|frame| frame.hit.is_some_and(|hit| hit.reaction == Reaction::WallBounce))
        {
            notes.add("The wall is the edge of the screen, which may come before that of the stage", name);
        }
    }
}

fn shown_effects(plan: &Plan, notes: &mut Notes) {
    let sparks: Vec<_> =
        plan.character.frames().filter_map(|it| it.hit).flat_map(|it| [it.spark, it.block_spark]).collect();
    for (id, action) in &plan.effects.actions {
        let Some(shown) = plan.character.moves.get(*id) else { continue };
        let heard = usize::from(!sparks.contains(&Some(*id)));
        if shown.frames.iter().skip(heard).any(|frame| frame.sound.is_some()) {
            notes.add("An effect plays only its first frame's sound, and a spark none", &shown.name);
        }
        if shown.frames.iter().any(|frame| frame.tint.is_some() || frame.after_images) {
            notes.add("An effect has no tint or after-images", &shown.name);
        }
        if action.frames.iter().map(|frame| usize::from(frame.ticks.0)).sum::<usize>() >= effects::LONGEST {
            notes.add("An effect is cut short after a minute", &shown.name);
        }
    }
}

fn moves(plan: &Plan, notes: &mut Notes) {
    let helpers = projectiles::helper_states(plan);
    for state in by_move(plan) {
        let (name, frames) = (&state.playing.name, &state.playing.frames);
        let has = |contact| frames.iter().any(|frame: &Frame| !frame.boxes_of(contact).is_empty());
        if has(Contact::Block) && !state.kind.is_shot() {
            notes.add(
                "Block boxes in a move stop any blow as a medium hit, with no chip or meter, but no Projectile",
                name,
            );
        }
        if has(Contact::Grab) && !state.kind.is_shot() && !plan.has_modern_throws() {
            notes.add("The thrower does not freeze on letting go", name);
        }
        opacity(state.playing, notes);
        if helpers.contains(&state.number) && state.kind == StateKind::Projectile {
            match plan.variables.find(Slot::ShotTouched) {
                None => notes
                    .add("These projectiles are Helpers: one clash ends them, and their hits allow no cancel", name),
                Some(_) if state.playing.hit_runs().count() > 1 => {
                    notes.add("These projectiles are Helpers: one clash ends them", name)
                }
                Some(_) => {}
            }
        }
    }
    for spare in &plan.spares {
        notes.add("No input or move starts these, but their states are written", &spare.name);
    }
}
