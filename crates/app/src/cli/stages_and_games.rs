//! What `check`, `info` and `refresh` do with a stage or a game.

use std::path::Path;

use serde_json::{Value, json};
use vscc_core::{Refusal, check};
use vscc_game::{Depth, Music, Stage};
use vscc_project::game::{Member, load_plan};
use vscc_project::{Folder, GamePlan, Kind, Stored, load_game, load_stage, stage};

use super::{Outcome, output};

pub fn check_stage(path: &Path) -> Outcome {
    output::print(format_args!("{} is ready to fight on: {}", path.display(), stage::summary(&load_stage(path)?)))
}

/// Its fighters must also be ready to compile, as publishing compiles them.
pub fn check_game(path: &Path) -> Outcome {
    let (game, plan) = (load_game(path)?, load_plan(path)?);
    let mut problems = Vec::new();
    for (fighter, folder) in game.fighters.iter().zip(plan.fighters.iter().filter_map(|member| member.path(path))) {
        let mut own = check::check(fighter);
        if !own.is_empty() {
            let _ = vscc_project::Directory::read(&folder).map(|(directory, ..)| directory.name_files(&mut own));
            problems.extend(vscc_project::inside(&folder, own).problems());
        }
    }
    if !problems.is_empty() {
        return Err(Refusal::Problems(problems).into());
    }
    output::print(format_args!("{} is ready to play and to publish: {}", path.display(), plan.summary()))
}

/// Neither takes in new files unasked, so this only reports.
pub fn refresh(kind: Kind, path: &Path) -> Outcome {
    fn of<T: Stored>(path: &Path) -> Outcome {
        let (_, _, report) = Folder::<T>::open_work(path).map_err(|it| vscc_project::inside(path, it.problems()))?;
        report.missing.iter().for_each(output::warn);
        output::warn_of_foreign_files(&report);
        output::print(format_args!("Refreshed {}: {}", path.display(), report.summary()))
    }
    if kind == Kind::Stage {
        return of::<Stage>(path);
    }
    of::<GamePlan>(path)?;
    let plan = load_plan(path)?;
    let fighters = plan.fighters.iter().filter_map(|member| member.fighter(path).err());
    fighters.chain(plan.stages.iter().filter_map(|member| member.stage(path).err())).for_each(output::warn);
    Ok(())
}

pub fn describe_stage(path: &Path, as_json: bool) -> Outcome {
    let (_, stage, _) = Folder::<Stage>::read(path).map_err(|it| vscc_project::inside(path, it.problems()))?;
    stage::problems(&stage).iter().for_each(output::warn);
    if as_json {
        let (mut info, size) = (json!(stage), stage.bounds());
        (info["kind"], info["width"], info["height"]) = (json!("stage"), json!(size.width()), json!(size.height()));
        return output::print_json(&info.to_string());
    }
    let Stage { floor, left_wall, right_wall, fighter_height, .. } = stage;
    let mut lines = vec![
        format!("{}: a stage, {}", credit(&stage.name, &stage.author), stage::summary(&stage)),
        format!("Floor at row {floor}, walls at {left_wall} and {right_wall}, fighters up to {fighter_height} tall"),
        music(&stage.music),
    ];
    for (number, layer) in (1..).zip(&stage.layers) {
        let (first, count) = (layer.pictures.first().map_or("no picture", |it| &it.file), layer.pictures.len());
        let animation =
            if count > 1 { format!(", {count} pictures of {} ticks", layer.ticks.0) } else { String::new() };
        let depth = if layer.depth == Depth::Front { "in front" } else { "behind" };
        lines.push(format!("Layer {number}: {first}{animation}, at {}, {}, {depth}", layer.at.x, layer.at.y));
    }
    lines.extend(stage.platforms.iter().map(|it| format!("Platform: {} to {}, at row {}", it.left, it.right, it.top)));
    lines.extend((1..).zip(&stage.starts).map(|(number, at)| format!("Start {number}: {}, {}", at.x, at.y)));
    output::print(lines.join("\n"))
}

pub fn describe_game(path: &Path, as_json: bool) -> Outcome {
    let plan = load_plan(path)?;
    plan.problems().iter().for_each(output::warn);
    let fighters = plan.fighters.iter().map(|it| entry(it, path, it.fighter(path).map(|fighter| fighter.name)));
    let fighters: Vec<_> = fighters.collect();
    let stages: Vec<_> =
        plan.stages.iter().map(|it| entry(it, path, it.stage(path).map(|it| it.name.clone()))).collect();
    let (rules, picture) = (plan.rules, plan.picture.as_ref().map(|picture| &picture.file));
    if as_json {
        let [fighters, stages] = [fighters, stages].map(|all| Value::from_iter(all.into_iter().map(|(_, info)| info)));
        let info = json!({
            "kind": "game", "title": plan.title, "author": plan.author, "picture": picture, "music": plan.music,
            "rounds": rules.rounds_to_win, "seconds": rules.seconds, "level": rules.level.title().to_lowercase(),
            "fighters": fighters, "stages": stages,
        });
        return output::print_json(&info.to_string());
    }
    let time = rules.seconds.map_or("no time limit".into(), |seconds| format!("{seconds} seconds"));
    let mut lines = vec![
        format!("{}: a game, {}", credit(&plan.title, &plan.author), plan.summary()),
        format!("Rounds to win: {}; {time}; CPU: {}", rules.rounds_to_win, rules.level.title()),
        music(&plan.music),
    ];
    lines.extend(picture.map(|file| format!("Title picture: {file}")));
    lines.extend(fighters.iter().map(|(line, _)| format!("Fighter: {line}")));
    lines.extend(stages.iter().map(|(line, _)| format!("Stage: {line}")));
    output::print(lines.join("\n"))
}

/// In words, and as JSON.
fn entry(member: &Member, game: &Path, name: Result<String, Refusal>) -> (String, Value) {
    let (name, path) = (name.inspect_err(|refusal| output::warn(refusal)).ok(), member.path(game));
    let path = path.map(|path| path.display().to_string());
    let held = match member {
        Member::BuiltIn(_) => "built in",
        Member::Inside { .. } => "own copy",
        Member::Followed(_) => "followed",
    };
    let place = String::from_iter(path.iter().map(|path| format!(", {path}")));
    let line = format!("{} ({held}{place})", name.as_deref().unwrap_or("cannot be read"));
    (line, json!({ "name": name, "held": held, "path": path }))
}

fn credit(name: &str, author: &str) -> String {
    if author.is_empty() { name.into() } else { format!("{name}, by {author}") }
}

fn music(music: &Music) -> String {
    format!("Music: {}", String::from(music.clone()))
}
