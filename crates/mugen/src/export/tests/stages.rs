//! Exported stages as the engines draw them. A green post tours a stage of flat colours, and ImageMagick's `import`
//! photographs the display, which must have nothing else on it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use vscc_core::{Contents, Picture, Point, Ticks};
use vscc_game::{Depth, Layer, Stage, built_in};
use vscc_media::{Bitmap, CLEAR, Rgb, Rgba};

use super::engine::{Engine, SMALL_TALK, program};
use super::mugen;
use crate::export::script::{Script, always, when};
use crate::export::sff::{Key, Packed, Sff};
use crate::export::stage::export;

const PATIENCE: Duration = Duration::from_secs(180);
const TICKS_AT_EACH_STOP: u32 = 150;

const POST: Rgba = [0, 255, 0, 255];
const SKY: Rgba = [0, 0, 255, 255];
const GROUND: Rgba = [255, 0, 0, 255];
const LIT_GROUND: Rgba = [255, 128, 0, 255];
const RAIL: Rgba = [255, 255, 255, 255];
const TOP: Rgba = [255, 255, 0, 255];
const LEFT_WALL: Rgba = [0, 255, 255, 255];
const RIGHT_WALL: Rgba = [0, 128, 128, 255];
const BLACK: Rgba = [0, 0, 0, 255];

fn painted(name: &str, (width, height): (u16, u16), colour: impl Fn(i16, i16) -> Rgba) -> Picture {
    let pixels = (0..height as i16).flat_map(|y| (0..width as i16).map(move |x| (x, y))).map(|(x, y)| colour(x, y));
    let file = Bitmap::from_rgba(width, height, pixels.collect()).to_png();
    Picture::new(name, Contents::from_bytes(file), Point::default())
}

/// One picture, which shows where the floor, the walls and its top are.
fn marked(size: (u16, u16), edit: impl Fn(&mut Stage)) -> Stage {
    let mut stage = Stage::of("Marks", vec![Layer::still(painted("plain.png", size, |_, _| SKY), Depth::Behind)]);
    edit(&mut stage);
    let colour = |x, y| match () {
        () if y >= stage.floor => GROUND,
        () if y < size.1 as i16 / 20 => TOP,
        () if x < stage.left_wall => LEFT_WALL,
        () if x >= stage.right_wall => RIGHT_WALL,
        () => SKY,
    };
    stage.layers[0].pictures[0] = painted("marks.png", size, colour);
    stage
}

/// With a ground that flickers, and a rail in front of the fighters' knees.
fn layered() -> Stage {
    let mut stage = marked((640, 480), |_| ());
    let at = |up| Point { x: 0, y: stage.floor - up };
    let pictures = [GROUND, LIT_GROUND].map(|colour| painted("ground.png", (640, 56), |_, _| colour)).into();
    let ground = Layer { pictures, ticks: Ticks(37), at: at(0), depth: Depth::Behind };
    let rail = painted("rail.png", (640, 20), |_, y| if y < 10 { CLEAR } else { RAIL });
    stage.layers.extend([ground, Layer { at: at(35), ..Layer::still(rail, Depth::Front) }]);
    stage
}

/// Its sky and its ground have holes, where the colours of the picture's top and bottom must show.
fn with_holes() -> Stage {
    let mut stage = marked((640, 480), |_| ());
    let whole = Bitmap::decode(&stage.layers[0].pictures[0].contents.bytes().unwrap()).unwrap();
    let colour = |x, y| if x / 40 % 4 == 2 && y > 300 && y < 470 { CLEAR } else { whole.pixel(x as u16, y as u16) };
    stage.layers[0].pictures[0] = painted("holes.png", (640, 480), colour);
    stage
}

fn stages() -> Vec<(&'static str, Stage)> {
    let off_centre = |stage: &mut Stage| {
        (stage.floor, stage.left_wall, stage.right_wall) = (371, 45, 812);
        stage.starts = [100, 230].map(|x| Point { x, y: 371 }).into();
    };
    vec![
        ("layered", layered()),
        ("small", marked((256, 144), |_| ())),
        ("wide", marked((1280, 720), |_| ())),
        ("large", marked((1920, 1080), |_| ())),
        ("off_centre", marked((1001, 383), off_centre)),
        ("holes", with_holes()),
    ]
}

/// Writes the post as a character. It keeps the round from starting, and goes left, right and up, for ever.
fn write_post(folder: &Path) {
    let mut sff = Sff::default();
    sff.add_palette(Key(1, 1), vec![Rgb::default(), Rgb::of(POST)]);
    sff.add(Key(0, 0), Point { x: 4, y: 60 }, Packed::new(8, 60, &[1; 8 * 60]), 0);
    let [mut def, mut air, mut cmd, mut cns] = [(); 4].map(|()| Script::default());
    def.section("Info").set_text("name", "Post").set("mugenversion", "1.0").section("Files");
    for (key, extension) in [("cmd", "cmd"), ("st", "cns"), ("sprite", "sff"), ("anim", "air")] {
        def.set(key, format_args!("post.{extension}"));
    }
    def.set("stcommon", "common1.cns").set("cns", "../kfm/kfm.cns");
    air.section("Begin Action 0").line("0, 0, 0, 0, -1");
    for name in ["holdfwd", "holdback", "holdup", "holddown", "recovery", "FF", "BB"] {
        cmd.section("Command").set_text("name", name).set("command", "a");
    }
    cmd.section("Statedef -1").controller(-1, "Nothing", "Null", &always());
    cns.section("Statedef 5900").set("physics", "N").set("anim", 0).set("ctrl", 0);
    cns.controller(5900, "Nothing", "Null", &always()).section("Statedef -2");
    cns.controller(-2, "Stay", "ChangeState", &when("StateNo != 5900")).set("value", 5900);
    cns.controller(-2, "Bare", "AssertSpecial", &always()).set("flag", "Intro").set("flag2", "NoBarDisplay");
    cns.set("flag3", "GlobalNoShadow").controller(-2, "Count", "VarAdd", &always()).set("var(0)", 1);
    cns.controller(-2, "Fading in", "AssertSpecial", &when("var(0) < 60")).set("flag", "Invisible");
    let stop = |number| format!("(var(0) / {TICKS_AT_EACH_STOP} % 4 = {number})");
    cns.controller(-2, "Across", "VelSet", &always())
        .set("x", format_args!("8 * Facing * ({} - {})", stop(2), stop(1)));
    cns.controller(-2, "Up", "PosSet", &always()).set("y", format_args!("-2000 * {}", stop(3)));
    cns.controller(-2, "Pass", "PlayerPush", &always()).set("value", 0);
    fs::write(folder.join("post.sff"), sff.to_bytes().unwrap()).unwrap();
    for (extension, text) in [("def", def), ("air", air), ("cmd", cmd), ("cns", cns)] {
        fs::write(folder.join("post").with_extension(extension), text.into_bytes()).unwrap();
    }
}

/// The rows of the display, with each channel rounded to none, half or full, less the black round the window.
fn photograph() -> Vec<Vec<Rgba>> {
    let taken = Command::new("import").args(["-silent", "-window", "root", "-trim", "bmp3:-"]).output().unwrap();
    let Ok(shot) = Bitmap::decode(&taken.stdout) else { return Vec::new() };
    let rounded = |pixel: &Rgba| pixel.map(|level| [0, 128, 128, 255][usize::from(level / 64)]);
    shot.rgba().chunks(shot.width.into()).map(|row| row.iter().map(rounded).collect()).collect()
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Watches until the camera has shown every colour of the stage, and the post has stood on the floor by each wall.
fn watch(stage: &Stage, engine: &mut Command) -> Result<(), String> {
    let colours = stage.pictures().flat_map(|picture| picture.sprite().unwrap().colours[1..].to_vec());
    let known: BTreeSet<Rgba> = colours.map(Rgb::opaque).chain([POST]).collect();
    let (mut unseen, mut walls) = (known.clone(), BTreeSet::from([LEFT_WALL, RIGHT_WALL]));
    let (_running, since, mut has_begun) = (Running(engine.spawn().unwrap()), Instant::now(), false);
    while !(unseen.is_empty() && walls.is_empty()) {
        if since.elapsed() > PATIENCE {
            return Err(format!("it never showed {unseen:?}, nor the post by {walls:?}"));
        }
        let rows = photograph();
        let foot = rows.iter().rposition(|row| row.contains(&POST));
        has_begun |= foot.is_some();
        if !has_begun {
            std::thread::sleep(Duration::from_millis(300));
            continue;
        }
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        let seen: BTreeSet<Rgba> = rows.iter().flat_map(|row| row.chunk_by(PartialEq::eq)).map(|run| run[0]).collect();
        if seen.contains(&BLACK) || !seen.is_subset(&known) || (3 * width != 4 * height && 9 * width != 16 * height) {
            return Err(format!("there is a gap: {width}x{height}, in {seen:?}"));
        }
        unseen.retain(|colour| !seen.contains(colour));
        let Some(foot) = foot else { continue };
        let across = rows[foot].iter().position(|&pixel| pixel == POST).unwrap() + 2;
        // The camera takes a moment to come down.
        if foot + 1 == height {
            continue;
        }
        let sides = [0, width - 1].map(|x| rows.iter().rposition(|row| ![GROUND, LIT_GROUND].contains(&row[x])));
        let floor = sides.into_iter().flatten().min().unwrap_or(0);
        // One pixel of the engines' usual screen.
        if foot.abs_diff(floor) > width / 320 {
            return Err(format!("the post ends on row {foot}, and the floor is below row {floor}"));
        }
        if rows.iter().any(|row| row.contains(&RAIL) && row[across] != RAIL) {
            return Err("the post is in front of the rail".into());
        }
        let near = |colour: &Rgba| {
            rows[foot].iter().enumerate().any(|(x, it)| it == colour && x.abs_diff(across) < width / 40)
        };
        walls.retain(|wall| !near(wall));
    }
    Ok(())
}

fn name(folder: &Path) -> String {
    folder.file_name().unwrap().display().to_string()
}

/// Exports it among the engine's stages, with its gaps shown in magenta. Gives its path from there, with no extension.
fn install(stage: &Stage, game: &Path) -> (TempDir, String) {
    let folder = tempfile::Builder::new().prefix("test").tempdir_in(game.join("stages")).unwrap();
    let def = export(stage, folder.path()).unwrap().definition;
    fs::write(&def, fs::read_to_string(&def).unwrap().replace("debugbg = 0", "debugbg = 1")).unwrap();
    let path = format!("{0}/{0}", name(folder.path()));
    (folder, path)
}

/// `engine` is given the post's .def from `chars`, and the stage as `install` names it.
fn tour(game: &Path, engine: impl Fn(&str, &str) -> Command) {
    let post = tempfile::Builder::new().prefix("test").tempdir_in(game.join("chars")).unwrap();
    write_post(post.path());
    let (post, mut faults) = (name(post.path()) + "/post.def", Vec::new());
    for (title, stage) in stages() {
        let (_folder, path) = install(&stage, game);
        faults.extend(watch(&stage, &mut engine(&post, &path)).err().map(|fault| format!("{title}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, ImageMagick and an empty display"]
fn in_ikemen_a_stage_has_its_floor_walls_layers_and_music_and_no_gaps() {
    let (program, scratch) = (program("IKEMEN"), tempfile::tempdir().unwrap());
    let [config, log] = ["config.json", "log.txt"].map(|name| scratch.path().join(name));
    let game = program.parent().unwrap();
    for height in [480, 360] {
        let speed = r#""Framerate": 60, "GameFramerate": 180, "VRetrace": 0, "FirstRun": false"#;
        fs::write(&config, format!(r#"{{{speed}, "GameWidth": 640, "GameHeight": {height}}}"#)).unwrap();
        tour(game, |post, stage| {
            let mut command = Command::new(&program);
            command.current_dir(game).stdin(Stdio::null()).arg("-config").arg(&config);
            command
                .args(["-nojoy", "-p1", post, "-p2", post, "-s", &format!("stages/{stage}.def")])
                .stdout(Stdio::null());
            command.stderr(fs::File::options().create(true).append(true).open(&log).unwrap());
            command
        });
    }
    // It complains of music that it cannot find or read.
    let log = fs::read_to_string(log).unwrap();
    assert!(log.lines().all(|line| SMALL_TALK.iter().any(|it| line.contains(it))), "{log}");
}

#[test]
#[ignore = "needs M.U.G.E.N 1.0, named by MUGEN, ImageMagick and an empty display"]
fn in_mugen_a_stage_has_its_floor_walls_and_layers_and_no_gaps() {
    let program = program("MUGEN");
    tour(program.parent().unwrap(), |post, stage| {
        let mut command = mugen::command(&program);
        command.args([post, post, "-nosound", "-nomusic", "-s", stage]);
        command
    });
}

#[test]
#[ignore = "needs Ikemen GO, named by IKEMEN, and a display"]
fn in_ikemen_a_match_is_fought_between_the_walls_of_each_built_in_stage() {
    let engine = Engine::new();
    let ours = engine.install(&vscc_sample::fighter());
    for stage in built_in::stages() {
        let (_folder, path) = install(&stage, program("IKEMEN").parent().unwrap());
        let def = format!("stages/{path}.def");
        let arguments = ["-p1", &ours, "-p2", "kfm", "-p1.ai", "6", "-p2.ai", "6", "-rounds", "1", "-s", &def];
        let lua = "player(2) out:write(math.abs(posX() + cameraposX()) .. ' ' .. tostring(matchover()) .. '\\n')";
        let output = engine.run(&arguments, "", lua);
        let from_middle = output.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap());
        let farthest = from_middle.fold(0.0, f64::max);
        assert!(farthest <= f64::from(stage.span() / 2 + 1), "{farthest} on {}", stage.name);
        assert!(output.ends_with("true\n"), "the match on {} was not finished", stage.name);
    }
}

#[test]
#[ignore = "needs M.U.G.E.N 1.0, named by MUGEN, and a display"]
fn in_mugen_a_match_is_fought_on_each_built_in_stage() {
    for stage in built_in::stages() {
        let (_folder, path) = install(&stage, program("MUGEN").parent().unwrap());
        mugen::finish_a_match_on(&path, &vscc_sample::fighter());
    }
}
