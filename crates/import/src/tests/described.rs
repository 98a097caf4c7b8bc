//! Packs that say where their frames are, and packs in a zip.

use std::io::Write;

use base64::Engine;
use serde_json::json;
use vscc_core::Ticks;

use super::*;
use crate::pose::turned_anticlockwise;
use crate::{Animation, Area, Use};

const ATLAS_HEIGHT: u16 = 60;

/// A trimmed frame: its size upright, where it is in the atlas, and where it was on its canvas.
struct Packed {
    name: &'static str,
    number: usize,
    size: (u16, u16),
    x: u16,
    left: u16,
    top: u16,
    is_turned: bool,
}

fn moves() -> [(&'static str, Vec<Bitmap>); 2] {
    [("idle", poses(2)), ("punch", punch(RED))]
}

/// `hero.png`, last frame first. Every other frame has had this many anticlockwise turns.
fn atlas(turns: u8) -> (Folder, Vec<Packed>) {
    let (mut paper, mut x, mut all) = (Paper::new(260, ATLAS_HEIGHT, CLEAR), 1, Vec::new());
    for (name, frames) in moves() {
        for (number, pose) in frames.iter().enumerate().rev() {
            let Sprite { left, top, width, height, .. } = pose.sprite(Key::None);
            let turns = turns * (number as u8 % 2);
            let stored = (0..turns).fold(pose.cropped(left, top, width, height), |part, _| turned_anticlockwise(&part));
            paper.paste(&stored, x, 0);
            all.push(Packed { name, number, size: (width, height), x, left, top, is_turned: turns > 0 });
            x += stored.width;
        }
    }
    let folder = Folder::new();
    folder.put("hero.png", &paper.bitmap());
    (folder, all)
}

fn used_as(plan: &Plan, is_wanted: impl Fn(Use) -> bool) -> &Animation {
    plan.animations.iter().find(|animation| is_wanted(animation.purpose)).unwrap_or_else(|| panic!("{:?}", plan.notes))
}

/// Checks that both moves are read from `file` however it is saved, and that the report names it. Gives the punch.
fn read_with(folder: &Folder, file: &str, text: &str) -> Animation {
    for text in [format!("\u{feff}{}", text.replace('\n', " \r\n")), text.replace('\n', "\r"), text.to_owned()] {
        let plan = folder.write(file, text).plan();
        let found = [used_as(&plan, |it| it == Use::Role(Role::Stand)), used_as(&plan, Use::is_attack)];
        for (animation, (_, frames)) in found.into_iter().zip(moves()) {
            assert!(animation.poses().map(|pose| figure(&pose.sprite)).eq(figures(&frames)), "{}", animation.name);
        }
        assert!(
            plan.notes
                .iter()
                .any(|note| note.starts_with("Read as") && note.contains(file.rsplit('/').next().unwrap())),
            "{:?}",
            plan.notes
        );
    }
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..30 {
        let mut bytes = text.as_bytes().to_vec();
        (0..3).for_each(|_| bytes[rng.usize(..text.len())] = b"-9 \n(\"e"[rng.usize(..7)]);
        _ = Pack::read(&[folder.write(file, bytes).path()], Cutting::default());
    }
    used_as(&folder.write(file, text).plan(), Use::is_attack).clone()
}

fn assert_untrimmed(punch_read: &Animation) {
    assert!(punch_read.poses().map(|pose| (*pose.sprite).clone()).eq(punch(RED).iter().map(|it| it.sprite(Key::None))));
}

#[test]
fn a_sparrow_atlas_gives_the_poses_where_they_were() {
    let (folder, all) = atlas(3);
    let line = |&Packed { name, number, size: (w, h), x, left, top, is_turned }: &Packed| {
        let (w, h) = if is_turned { (h, w) } else { (w, h) };
        format!(
            "<SubTexture name='{name}1{number:04}' x='{x}' y='0' width='{w}' height='{h}' rotated='{is_turned}' \
             frameX='-{left}' frameY='-{top}' frameWidth='60' frameHeight='50' pivotX='25' pivotY='46'/>\n"
        )
    };
    let text =
        format!("<TextureAtlas imagePath='HERO.png'>\n{}</TextureAtlas>", String::from_iter(all.iter().map(line)));
    let punch = read_with(&folder, "hero.xml", &text);
    assert_untrimmed(&punch);
    assert_eq!((punch.name.as_str(), punch.frames[1].marks.origin), ("Punch 1", Some((25, 46))));
    let alone = Pack::read(&[folder.path().join("hero.png")], Cutting::default()).unwrap();
    assert!(alone.notes[0].contains("hero.xml"));
}

#[test]
fn a_libgdx_atlas_may_be_old_or_new() {
    let (folder, all) = atlas(1);
    for is_old in [true, false] {
        let entry = |&Packed { name, number, size: (w, h), x, left, top, is_turned }: &Packed| {
            let below = CELL.1 - top - h;
            let place = match is_old {
                true => format!("xy: {x}, 0\n  size: {w}, {h}\n  orig: 60, 50\n  offset: {left}, {below}"),
                false => format!("bounds:{x},0,{w},{h}\noffsets:{left},{below},60,50"),
            };
            format!("{name}\n  rotate: {is_turned}\n  {place}\n  index: {number}\n")
        };
        let text =
            format!("\nhero.png\nsize: 260,60\nfilter: Nearest,Nearest\n{}", String::from_iter(all.iter().map(entry)));
        assert_untrimmed(&read_with(&folder, "hero.atlas", &text));
    }
}

#[test]
fn a_cocos_list_gives_the_poses_where_they_were() {
    let (folder, all) = atlas(3);
    let entry = |&Packed { name, number, size: (w, h), x, left, top, is_turned }: &Packed| {
        let (right, up) = (f32::from(2 * left + w) / 2.0 - 30.0, 25.0 - f32::from(2 * top + h) / 2.0);
        format!(
            "<key>{name}_{number}.png</key>\n<dict><key>frame</key><string>{{{{{x},0}},{{{w},{h}}}}}</string>\
             <key>offset</key><string>{{{right},{up}}}</string><key>rotated</key><{is_turned}/>\
             <key>sourceSize</key><string>{{60,50}}</string></dict>\n"
        )
    };
    let text = format!(
        "<plist><dict><key>frames</key><dict>{}</dict></dict></plist>",
        String::from_iter(all.iter().map(entry))
    );
    assert_untrimmed(&read_with(&folder, "hero.plist", &text));
}

fn unity_meta(all: &[Packed], name_of: impl Fn(&Packed) -> String) -> String {
    let slice = |frame @ &Packed { size: (w, h), x, .. }: &Packed| {
        let (name, y) = (name_of(frame), ATLAS_HEIGHT - h);
        format!("    - name: {name}\n      rect: {{x: {x}, y: {y}, width: {w}, height: {h}}}\n      internalID: -{x}\n")
    };
    let slices = String::from_iter(all.iter().map(slice));
    format!("guid: 12e34\nTextureImporter:\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n{slices}")
}

#[test]
fn unity_slices_are_named_by_themselves_or_by_the_clips_that_play_them() {
    let (folder, all) = atlas(0);
    read_with(&folder, "hero.png.meta", &unity_meta(&all, |frame| format!("hero_{}_{}", frame.name, frame.number)));
    folder.write("hero.png.meta", unity_meta(&all, |frame| format!("hero_{}", frame.x)));
    let clip = |name: &str| {
        let key =
            |it: &Packed| format!("    - time: 0.{}\n      value: {{fileID: -{}, guid: 12e34}}\n", it.number, it.x);
        let keys = String::from_iter(all.iter().rev().filter(|frame| frame.name == name).map(key));
        format!(
            "%YAML 1.1\n--- !u!74 &74\nAnimationClip:\n  m_PPtrCurves:\n  - curve:\n{keys}    attribute: m_Sprite\n"
        )
    };
    let punch = read_with(folder.write("Idle.anim", clip("idle")), "Punch.anim", &clip("punch"));
    assert_eq!((punch.frames[0].ticks, folder.pack().characters.len()), (Some(Ticks(6)), 1));
}

#[test]
fn godot_sprite_frames_of_either_version_are_read_with_their_timing() {
    let (folder, all) = atlas(0);
    for is_old in [true, false] {
        let id = |x: u16| if is_old { format!(" {x} ") } else { format!("\"a_{x}\"") };
        let texture = |&Packed { size: (w, h), x, .. }: &Packed| {
            let (own, atlas) = (id(x), id(0));
            format!(
                "[sub_resource id={}]\natlas = ExtResource({atlas})\nregion = Rect2({x}, 0, {w}, {h})\n",
                own.trim()
            )
        };
        let frame = |frame: &Packed| match is_old {
            true => format!("SubResource({})", id(frame.x)),
            false => format!("{{\n\"duration\": 1.0,\n\"texture\": SubResource({})\n}}", id(frame.x)),
        };
        let animations = ["idle", "punch"].map(|name| {
            let frames = Vec::from_iter(all.iter().rev().filter(|frame| frame.name == name).map(frame)).join(", ");
            format!(
                "{{\n\"frames\": [{frames}],\n\"name\": {}\"{name}\",\n\"speed\": 5.0\n}}",
                if is_old { "" } else { "&" }
            )
        });
        let text = format!(
            "[gd_resource]\n[ext_resource path=\"res://art/hero.png\" id={}]\n{}[resource]\nanimations = [{}]\n",
            id(0).trim(),
            String::from_iter(all.iter().map(texture)),
            animations.join(", ")
        );
        assert_eq!(read_with(&folder, "hero.tres", &text).frames[0].ticks, Some(Ticks(12)));
    }
}

#[test]
fn an_openbor_character_keeps_its_offsets_delays_and_boxes() {
    let folder = Folder::new();
    folder.frames("s#.png", &poses(2)).frames("a10#.png", &punch(RED)).put("icon.png", &fighter(BLUE, 0, 2, 0));
    let text = "name Hero\ntype player # Not an enemy\nanim idle\n frame data/chars/hero/s1.png\n frame data/chars/hero/S2.png\n\
                ANIM Attack1\n delay 10\n offset 25 46\n bbox 20 10 12 36\n frame data\\chars\\hero\\a101.png\n\
                attack 32 20 20 4 10\n frame data/chars/hero/a102.png\n attack 0\n frame data/chars/hero/a103.png\n";
    let punch = read_with(&folder, "hero.txt", text);
    let attacks = Vec::from_iter(punch.frames.iter().map(|frame| frame.marks.attacks.clone()));
    assert_eq!(attacks, [vec![], vec![Area::sized(32, 20, 20, 4)], vec![]]);
    let last = &punch.frames[2];
    assert_eq!((last.ticks, last.marks.origin), (Some(Ticks(6)), Some((25, 46))));
    assert_eq!(
        (last.marks.targets.clone(), folder.pack().characters.len()),
        (Some(vec![Area::sized(20, 10, 12, 36)]), 1)
    );
}

#[test]
fn a_piskel_project_has_its_layers_blended() {
    let layer = |frames: Vec<Bitmap>| {
        let picture = base64::prelude::BASE64_STANDARD.encode(strip(frames).to_png());
        let chunk = json!({"layout": [[0], [1], [2]], "base64PNG": format!("data:image/png;base64,{picture}")});
        json!({"opacity": 1, "frameCount": 3, "chunks": [chunk]}).to_string()
    };
    let layers = [layer(punch(BLUE)), layer(punch(RED))];
    let project = json!({"piskel": {"fps": 10, "width": CELL.0, "height": CELL.1, "layers": layers}});
    let plan = Folder::new().put("idle.png", &poses(1)[0]).write("punch.piskel", project.to_string()).plan();
    assert_untrimmed(used_as(&plan, Use::is_attack));
    assert_eq!(used_as(&plan, Use::is_attack).frames[0].ticks, Some(Ticks(6)));
}

#[test]
fn a_description_that_cannot_be_used_is_a_doubt() {
    let deep = format!("<TextureAtlas>{}", "<a>".repeat(99_999));
    let nested = format!("TextureImporter:\n{}", "- ".repeat(99_999));
    for (file, text) in
        [("a.xml", deep.as_str()), ("Idle.png.meta", &nested), ("a.atlas", "gone.png\nx\nbounds:0,0,1,1")]
    {
        let pack = Folder::of_strips().write(file, text).pack();
        assert!(pack.doubts.len() == 1 && pack.doubts[0].text.contains(file), "{:?}", pack.doubts);
    }
}

#[test]
fn a_zip_is_read_as_its_folder_would_be() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, frames) in moves() {
        zip.start_file(format!("Knight/{name}.png"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&strip(frames).to_png()).unwrap();
    }
    let folder = Folder::new();
    let path = folder.write("pack.zip", zip.finish().unwrap().into_inner()).path().join("pack.zip");
    for given in [path.clone(), folder.path()] {
        let plan = Pack::read(&[given], Cutting::default()).unwrap().plan(0, None);
        assert_untrimmed(used_as(&plan, Use::is_attack));
        assert_eq!((plan.name.as_str(), plan.files), ("Knight", vec![vscc_project::disk::real_path(&path).unwrap()]));
    }
}

#[test]
fn an_empty_picture_is_refused_as_empty() {
    let folder = Folder::new();
    let error = Pack::read(&[folder.put("idle.png", &Bitmap::clear(4, 4)).path()], Cutting::default()).unwrap_err();
    assert!(error.to_string().contains("idle.png: it is empty"), "{error}");
}

#[test]
fn a_godot_player_of_either_version_is_read_and_a_scene_may_be_built_on_another() {
    let folder = Folder::new();
    folder.put("hero.png", &grid(&[poses(2), punch(RED)], 0, 0, CLEAR));
    let animation = |id: &str, (times, values): (&str, &str), update: u8| {
        let keys = format!("\"times\": PackedFloat32Array({times}),\n\"update\": {update},\n\"values\": [{values}]");
        let track = "tracks/0/type = \"value\"\ntracks/0/path = NodePath(\"Body:frame\")\ntracks/0/keys = ";
        format!("[sub_resource type=\"Animation\" id={id}]\nlength = 0.6\n{track}{{\n{keys}\n}}\n")
    };
    let animations = animation("1", ("0, 0.3", "0, 1"), 1) + &animation("2", ("0, 0.4", "3, 5"), 0);
    let picture = "[ext_resource path=\"res://hero.png\" id=7]\n";
    let body = "[node name=\"Body\" parent=\".\"]\ntexture = ExtResource( 7 )\nhframes = 3\nvframes = 2\n";
    let old = "[node name=\"Player\"]\nanims/idle = SubResource( 1 )\nanims/punch = SubResource( 2 )\n";
    let punch = read_with(&folder, "hero.tscn", &format!("[gd_scene]\n{picture}{animations}{body}{old}"));
    assert_eq!(Vec::from_iter(punch.frames.iter().map(|frame| frame.ticks)), [Some(Ticks(12)); 3]);

    let library = "[sub_resource id=3]\n_data = {\n&\"idle\": SubResource(\"1\"),\n&\"punch\": SubResource(\"2\")\n}\n";
    folder.write("base.tscn", format!("[gd_scene]\n{animations}{library}"));
    let base = "[ext_resource path=\"res://base.tscn\" id=8]\n[node name=\"Hero\" instance=ExtResource(\"8\")]\n";
    read_with(&folder, "hero.tscn", &format!("[gd_scene]\n{picture}{base}{body}"));
    let error = Pack::read(&[folder.path().join("base.tscn")], Cutting::default()).unwrap_err().to_string();
    assert!(error.contains("base.tscn") && error.contains("describes no frames"), "{error}");
}

#[test]
fn game_maker_sprites_are_read_in_their_listed_order_without_their_layers() {
    let (folder, mut last) = (Folder::new(), String::new());
    for (name, frames) in moves() {
        let mut listed = String::new();
        for (id, frame) in ["f3-9c", "0a-77", "b1-2e"].into_iter().zip(&frames) {
            folder
                .put(&format!("s_{name}/{id}.png"), frame)
                .put(&format!("s_{name}/layers/{id}/d4.png"), &walk(BLUE)[0]);
            listed += &format!("{{\"name\":\"{id}\",}},\n");
        }
        let speed = "\"sequence\": {\"playbackSpeed\": 5.0, \"playbackSpeedType\": 0,}";
        last = format!("{{\n\"resourceType\": \"GMSprite\",\n\"frames\": [\n{listed}],\n{speed},\n}}");
        folder.write(&format!("s_{name}/s_{name}.yy"), &last);
    }
    assert_eq!(read_with(&folder, "s_punch/s_punch.yy", &last).frames[0].ticks, Some(Ticks(12)));
    assert_eq!(folder.pack().characters.len(), 1);
}

#[test]
fn a_frame_of_an_atlas_that_is_a_whole_strip_is_cut() {
    let folder = Folder::new();
    folder.put("hero.png", &grid(&[poses(2), punch(RED)], 0, 0, CLEAR));
    let frame = |name, y| format!("<SubTexture name=\"{name}\" x=\"0\" y=\"{y}\" width=\"180\" height=\"50\"/>\n");
    read_with(
        &folder,
        "hero.xml",
        &format!("<TextureAtlas>\n{}{}</TextureAtlas>", frame("idle", 0), frame("punch", 50)),
    );
}
