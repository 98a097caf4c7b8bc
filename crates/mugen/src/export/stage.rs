//! A stage for M.U.G.E.N 1.0 and Ikemen GO. Their camera is closer than ours, so there it scrolls between the walls.

use std::collections::BTreeMap;
use std::path::Path;

use vscc_core::{Picture, Point, Problem, Refusal};
use vscc_game::{Bounds, Depth, Layer, Music, Stage};
use vscc_media::{HALF_OPAQUE, Rgb, SoundFormat};

use super::def::Stem;
use super::report::one_line;
use super::script::Script;
use super::sff::{Key, Packed, Sff};
use super::{File, Notes, Report, folder, name_of, too_large};
use crate::read::def::USUAL_WIDTH;

/// Lengths on the engines' usual screen, as in their own stages.
const BELOW_FLOOR: i32 = 40;
const START: i32 = 70;
const EDGE: i32 = 15;
const TENSION: i32 = 50;
/// The group of the plain sky and ground, which are tiles of this side.
const BACKDROP: u16 = 30_000;
const TILE: u16 = 64;
const WAVE_NOTE: &str = "M.U.G.E.N 1.0 plays this music only with the line `plugin = waveplug, plugins/waveplug.dll` \
    under [Music] in data/mugen.cfg";

/// Writes all of it into `folder`, or nothing.
pub fn export(stage: &Stage, folder: &Path) -> Result<Report, Refusal> {
    let (name, mut notes) = (name_of(folder)?, Notes::default());
    let stem = Stem::of(&name);
    let (sprites, music) = (sprites(stage, &mut notes)?, music(&stage.music, &stem, &mut notes)?);
    // The engines look for music from their own folder, and not beside the .def.
    let installed = |file: &str| one_line(&format!("stages/{name}/{file}"));
    let def = definition(stage, &stem, &music.as_ref().map_or(String::new(), |it| installed(&it.name)), &mut notes);
    let def_name = format!("{name}.def");
    let files =
        [File { name: def_name.clone(), bytes: def.into_bytes() }, File { name: stem.file("sff"), bytes: sprites }];
    folder::write(folder, &files.into_iter().chain(music).collect::<Vec<_>>(), &BTreeMap::new())?;
    let listed = installed(&def_name);
    let advice = match listed.contains([',', ';']) {
        true => "Export it under another name to play it: select.def cannot list a comma or a semicolon.".into(),
        false => {
            format!("Copy the folder into the engine's stages, and add {listed} to [ExtraStages] in data/select.def.")
        }
    };
    Ok(Report { definition: folder.join(def_name), summary: vec![advice], notes })
}

/// What the engines show of a stage at one time. Lengths are in the stage's pixels.
struct Screen {
    width: i32,
    /// From the top to the floor.
    floor: i32,
    /// How far the camera can go to each side, and up.
    pan: i32,
    rise: i32,
    /// It is as small as it is because the picture is.
    is_cramped: bool,
}

impl Screen {
    fn of(stage: &Stage) -> Self {
        let (Bounds { left, top, right, bottom }, middle) = (stage.bounds(), stage.middle());
        let usual = USUAL_WIDTH as i32;
        let wanted = usual * i32::from(stage.fighter_height) / Stage::USUAL_FIGHTER_HEIGHT;
        let room = 2 * (middle - left).min(right - middle);
        // A multiple of four, so that the height is whole too.
        let width = (wanted.min(room).min((bottom - top) * 4 / 3) / 4 * 4).max(4);
        let (above, below, height) = (i32::from(stage.floor) - top, bottom - i32::from(stage.floor), width / 4 * 3);
        let floor = (height - (BELOW_FLOOR * width / usual).min(below.max(0))).min(above.max(height / 2));
        let shown = room.min(stage.span() + 2 * EDGE * width / usual);
        Self {
            width,
            floor,
            pan: (shown - width).max(0) / 2,
            // It stops just short of the top, as Ikemen GO rounds a wide screen and would show a line past it.
            rise: (above - floor - (width + usual - 1) / usual).max(0),
            is_cramped: width + 4 <= wanted,
        }
    }

    fn height(&self) -> i32 {
        self.width / 4 * 3
    }

    /// How many rows a 16:9 screen leaves out, above and below. It keeps half of the ground.
    fn cut(&self) -> [i32; 2] {
        let all = self.height() - self.width * 9 / 16;
        let below = ((self.height() - self.floor) / 2).min(all);
        [all - below, below]
    }

    fn scaled(&self, usual: i32) -> i32 {
        usual * self.width / USUAL_WIDTH as i32
    }
}

fn definition(stage: &Stage, stem: &Stem, music: &str, notes: &mut Notes) -> Script {
    let screen = Screen::of(stage);
    if screen.is_cramped {
        notes.add("Fighters are smaller than in vscc, or the picture would not fill the screen", "");
    }
    if !stage.platforms.is_empty() {
        notes.add("The engines have no platforms", "");
    }
    let mut def = Script::default();
    def.comment(&format!("{}, exported by vscc for M.U.G.E.N 1.0 and Ikemen GO.", stage.name)).blank();
    def.section("Info").set_text("name", &stage.name).set_text("displayname", &stage.name);
    def.set_text("author", &stage.author).set("mugenversion", "1.0");

    let starts = starts(stage, &screen);
    def.blank().section("Camera").set("startx", 0);
    def.set("starty", 0).set("boundleft", -screen.pan).set("boundright", screen.pan);
    def.set("boundhigh", -screen.rise).set("boundlow", 0).set("verticalfollow", 0.4);
    def.set("floortension", screen.scaled(TENSION)).set("tension", screen.scaled(TENSION));
    let [above, below] = screen.cut();
    def.set("overdrawhigh", 0).set("overdrawlow", 0).set("cuthigh", above).set("cutlow", below);

    def.blank().section("PlayerInfo");
    for (player, own, other) in [(1, starts[0], starts[1]), (2, starts[1], starts[0])] {
        def.set(&format!("p{player}startx"), own).set(&format!("p{player}starty"), 0);
        def.set(&format!("p{player}facing"), if own <= other { 1 } else { -1 });
    }
    def.set("leftbound", -stage.span() / 2).set("rightbound", stage.span() / 2);
    def.blank().section("Bound").set("screenleft", screen.scaled(EDGE)).set("screenright", screen.scaled(EDGE));

    def.blank().section("StageInfo").set("zoffset", screen.floor).set("autoturn", 1).set("resetBG", 1);
    def.set_pair("localcoord", screen.width, screen.height()).set("xscale", 1).set("yscale", 1);
    def.blank().section("Shadow").set("intensity", 96).set("yscale", -0.1);
    def.blank().section("Music").set("bgmusic", music).set("bgmvolume", 100);
    def.blank().section("BGdef").set("spr", stem.file("sff")).set("debugbg", 0);
    if has_holes(stage) {
        backdrop(&mut def, &screen);
    }
    let corner = (stage.middle(), i32::from(stage.floor) - screen.floor);
    (0..).zip(&stage.layers).for_each(|(group, layer)| background(&mut def, group, layer, corner));
    def
}

/// From the middle, where the engines' camera must start. They are brought on to its screen, as far apart as it allows.
fn starts(stage: &Stage, screen: &Screen) -> [i32; 2] {
    let [first, second, ..] = stage.starts[..] else { return [-1, 1].map(|side| side * screen.scaled(START)) };
    let starts = [first, second].map(|at| i32::from(at.x) - stage.middle());
    let (between, reach) = (starts[0].midpoint(starts[1]), screen.width * 2 / 5);
    let slack = (reach - (starts[0] - between).abs()).max(0);
    starts.map(|x| (x - between + between.clamp(-slack, slack)).clamp(-reach, reach))
}

/// Whether anything could be seen behind the pictures, where M.U.G.E.N would leave trails of what it drew before.
fn has_holes(stage: &Stage) -> bool {
    let bounds = stage.bounds();
    let is_solid = |picture: &Picture| {
        let Ok(sprite) = picture.sprite() else { return false };
        let size = (i32::from(sprite.width), i32::from(sprite.height));
        size == (bounds.width(), bounds.height()) && !sprite.at_least(HALF_OPAQUE).pixels.contains(&0)
    };
    let covers = |layer: &Layer| layer.bounds() == Some(bounds) && layer.pictures.iter().all(is_solid);
    let screen = Screen::of(stage);
    let top = i32::from(stage.floor) - screen.floor;
    top < bounds.top || top + screen.height() > bounds.bottom || !stage.layers.iter().any(covers)
}

fn backdrop(def: &mut Script, screen: &Screen) {
    let rows = (screen.height() - screen.floor) / i32::from(TILE) + 2;
    for (number, name, top, rows) in [(0, "Sky", 0, 1), (1, "Ground", screen.floor, rows)] {
        def.blank().section(format_args!("BG {name}")).set("type", "normal").set_pair("spriteno", BACKDROP, number);
        // A count of 1 is without end.
        def.set_pair("start", 0, top).set_pair("delta", 1, 1).set_pair("tile", 1, rows);
    }
}

/// `corner` is the place on the stage that is at the middle of the screen's top edge while the camera rests.
fn background(def: &mut Script, group: u16, layer: &Layer, corner: (i32, i32)) {
    if layer.pictures.is_empty() {
        return;
    }
    def.blank().section(format_args!("BG {group}"));
    match layer.pictures.len() {
        1 => def.set("type", "normal").set_pair("spriteno", group, 0),
        _ => def.set("type", "anim").set("actionno", group),
    };
    def.set("layerno", u8::from(layer.depth == Depth::Front)).set("mask", 1).set_pair("delta", 1, 1);
    def.set_pair("start", i32::from(layer.at.x) - corner.0, i32::from(layer.at.y) - corner.1);
    if layer.pictures.len() > 1 {
        def.blank().section(format_args!("Begin Action {group}"));
        for number in 0..layer.pictures.len() {
            def.line(format_args!("{group}, {number}, 0, 0, {}", layer.ticks.0.max(1)));
        }
    }
}

/// Each layer is a group, and each picture has a palette of its own.
fn sprites(stage: &Stage, notes: &mut Notes) -> Result<Vec<u8>, Problem> {
    let mut sff = Sff::default();
    let keyed = (0..=u16::MAX).zip(&stage.layers).flat_map(|(group, layer)| {
        (0..=u16::MAX).zip(&layer.pictures).map(move |(number, picture)| (Key(group, number), picture))
    });
    let mut add = |key, axis, packed, colours| {
        let palette = sff.add_palette(key, colours);
        sff.add(key, axis, packed, palette);
    };
    for (key, picture @ Picture { file, origin, .. }) in keyed {
        let sprite = picture.sprite().map_err(|error| Problem::of(file, error))?;
        if sprite.is_soft() {
            notes.add("Half-clear pixels become solid or clear", file);
        }
        let solid = sprite.at_least(HALF_OPAQUE);
        let axis =
            Point::clamped(i32::from(origin.x) - i32::from(solid.left), i32::from(origin.y) - i32::from(solid.top));
        add(key, axis, Packed::new(solid.width, solid.height, &solid.pixels), solid.colours.clone());
    }
    if has_holes(stage) {
        for (number, colour) in (0..).zip(stage.sky_and_ground().unwrap_or_default()) {
            let tile = Packed::new(TILE, TILE, &[1; (TILE * TILE) as usize]);
            add(Key(BACKDROP, number), Point::default(), tile, vec![Rgb::default(), colour]);
        }
    }
    sff.to_bytes().ok_or_else(|| too_large("pictures"))
}

fn music(music: &Music, stem: &Stem, notes: &mut Notes) -> Result<Option<File>, Problem> {
    let (extension, bytes) = match music {
        Music::Silence => return Ok(None),
        Music::Theme(theme) => ("wav", theme.audio().to_wav()),
        Music::File(sound) => {
            let bytes = sound.contents.bytes().map_err(|error| Problem::of(&sound.file, error))?;
            let audio = vscc_media::Audio::decode(&bytes).map_err(|error| Problem::of(&sound.file, error))?;
            match SoundFormat::of(&bytes) {
                Some(SoundFormat::Ogg) => ("ogg", bytes.to_vec()),
                Some(SoundFormat::Mp3) => ("mp3", bytes.to_vec()),
                _ => ("wav", audio.to_wav()),
            }
        }
    };
    if extension == "wav" {
        notes.add(WAVE_NOTE, "");
    }
    Ok(Some(File { name: stem.file(extension), bytes }))
}

#[cfg(test)]
mod tests {
    use vscc_core::Contents;
    use vscc_game::built_in;
    use vscc_media::Bitmap;

    use super::*;

    fn plain(width: u16, height: u16) -> Stage {
        let bitmap = Bitmap::from_rgba(width, height, vec![[9, 9, 9, 255]; usize::from(width) * usize::from(height)]);
        let picture = Picture::new("sky.png", Contents::from_bytes(bitmap.to_png()), Point::default());
        Stage { music: Music::Silence, ..Stage::of("Sky", vec![Layer::still(picture, Depth::Behind)]) }
    }

    #[test]
    fn the_camera_never_leaves_the_picture() {
        let mut random = fastrand::Rng::with_seed(21);
        for _ in 0..40 {
            let (width, height) = (random.u16(100..400), random.u16(100..300));
            let floor = random.i16(height as i16 * 3 / 4..=height as i16);
            let stage = Stage { floor, fighter_height: random.u16(20..200), ..plain(width, height) };
            let screen = Screen::of(&stage);
            let (top, reach) = (i32::from(floor) - screen.floor, screen.width / 2 + screen.pan);
            assert!(top - screen.rise >= 0 && top + screen.width / 4 * 3 <= height.into(), "{stage:?}");
            assert!(stage.middle() - reach >= 0 && stage.middle() + reach <= width.into(), "{stage:?}");
        }
    }

    #[test]
    fn the_floor_of_the_picture_lies_under_the_fighters_and_a_name_stays_text() {
        let scratch = tempfile::tempdir().unwrap();
        let name = "Roofs\"\r\n[Music]\r\nbgmusic = x".into();
        let stage = Stage { name, music: Music::Silence, ..Stage::clone(&built_in::rooftops()) };
        let report = export(&stage, &scratch.path().join("roofs")).unwrap();
        let def = std::fs::read_to_string(&report.definition).unwrap();
        for line in ["zoffset = 200", "start = -320, -224", "localcoord = 320, 240", "layerno = 1", "[Music]"] {
            assert!(def.lines().any(|written| written == line), "{line} in {def}");
        }
        assert_eq!(def.lines().filter(|line| line.starts_with("bgmusic")).collect::<Vec<_>>(), ["bgmusic = "]);
        assert!(report.to_string().contains("no platforms"));
    }

    #[test]
    fn music_is_named_from_the_engines_folder_and_only_a_picture_with_holes_gets_a_backdrop() {
        let scratch = tempfile::tempdir().unwrap();
        let written = |stage: &Stage| {
            let report = export(stage, &scratch.path().join("my sky")).unwrap();
            (std::fs::read_to_string(&report.definition).unwrap(), report.to_string())
        };
        let wave = vscc_media::Audio { rate: 8000, channels: 1, samples: vec![9; 200] }.to_wav();
        let music = Music::File(vscc_core::Sound::new("tune.wav", Contents::from_bytes(wave)));
        let mut stage = Stage { music, ..plain(64, 48) };
        let (def, report) = written(&stage);
        assert!(def.contains("bgmusic = stages/my sky/my_sky.wav\r\n") && !def.contains("[BG Sky]"), "{def}");
        assert!(report.contains("waveplug"), "{report}");
        stage.layers[0].pictures[0].key = vscc_media::Key::Colour(Rgb(9, 9, 9));
        assert!(written(&stage).0.contains("[BG Sky]"));
    }

    #[test]
    fn a_damaged_picture_is_named_and_nothing_is_written() {
        let (scratch, mut stage) = (tempfile::tempdir().unwrap(), plain(64, 48));
        stage.layers[0].pictures[0].contents = Contents::from_bytes(*b"not a picture");
        let folder = scratch.path().join("sky");
        assert!(export(&stage, &folder).unwrap_err().to_string().starts_with("sky.png: "));
        assert!(!folder.exists());
    }
}
