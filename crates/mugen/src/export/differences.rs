//! Lists the ways in which the exported fighter will play differently from the arena.

use vscc_core::{Contact, Frame, Loop, Move, Percent, Repeat, Role};

use super::Extras;
use super::cns::{MOST_LIFE, MOST_QUOTES};
use super::plan::{Plan, StateKind};
use super::report::Notes;
use super::roles::{MOST_UNROLLED, Roles};
use super::script::{ascii_line, quotable};
use super::states::projectiles;

pub fn list(plan: &Plan, roles: &Roles, extras: &Extras, notes: &mut Notes) {
    let character = plan.character;
    if plan.states.iter().any(|state| !state.score.hits.is_empty()) {
        notes.add("A victim slides, falls and gets up by its own rules, so knock-back differs a little", "");
    }
    notes.add("Holding back guards the whole body, whatever the block boxes of Block and Crouch Block cover", "");
    if !plan.entries.is_empty() {
        notes.add("Control returns one tick later after a move or a stun, for both fighters alike", "");
    }
    for text in [&character.name, &character.author].into_iter().chain(&extras.win_quotes) {
        if quotable(text) != text.trim() {
            let note = "The formats hold only plain ASCII without quotes or semicolons, so this text is respelt";
            notes.add(note, &quotable(text));
        }
    }
    if extras.win_quotes.len() > MOST_QUOTES {
        notes.add("The engines read only the first 100 win quotes", "");
    }
    settings(plan, notes);
    moves(plan, notes);
    shown_roles(roles, notes);
    for (id, unplayed) in character.moves.iter() {
        let is_shown = |role| roles.get(role).source.as_ref().is_some_and(|(source, _)| *source == id);
        if unplayed.frames.is_empty() || unplayed.role().is_some_and(|role| !is_shown(role)) {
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
    if ascii_line(&character.name).is_empty() {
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

fn moves(plan: &Plan, notes: &mut Notes) {
    let helpers = projectiles::helper_states(plan);
    for state in plan.in_order() {
        let (name, frames) = (&state.playing.name, &state.playing.frames);
        let has = |contact| frames.iter().any(|frame: &Frame| !frame.boxes_of(contact).is_empty());
        if has(Contact::Block) && !state.kind.is_shot() {
            notes.add("Block boxes in a move stop blows of any height with no chip, and let Projectiles through", name);
        }
        if has(Contact::Grab) && !state.kind.is_shot() {
            notes.add("The thrower does not freeze on letting go", name);
        }
        opacity(state.playing, notes);
        if helpers.contains(&state.number) && state.kind == StateKind::Projectile {
            notes.add("These projectiles are Helpers: one clash ends them, and their hits allow no cancel", name);
        }
    }
    for spare in &plan.spares {
        notes.add("No input or move starts these, but their states are written", &spare.name);
    }
}
