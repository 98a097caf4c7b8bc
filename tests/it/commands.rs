//! The commands that work on a character's files, run as a user runs them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use vscc_media::{Audio, Bitmap, Kind};

pub const VSCC: &str = env!("CARGO_BIN_EXE_vscc");

/// A folder to run commands in.
pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(line.split_whitespace()).current_dir(self.0.path()).env_remove("DISPLAY");
        // Tuning a new fighter takes long without optimisation, so only the tests that ask for it do it.
        if line.starts_with("import ") && !line.contains("--tune") {
            command.args(["--tune", "0"]);
        }
        command.env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    /// What a command that must succeed prints.
    pub fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(VSCC, line).output().unwrap();
        assert!(status.success(), "vscc {line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub fn refusal(&self, line: &str) -> String {
        refusal(&mut self.command(VSCC, line))
    }

    /// As `refusal`, under limits that a shell sets.
    #[cfg(target_os = "linux")]
    fn refusal_under(&self, limits: &str, line: &str) -> String {
        let script = format!("{limits}; exec \"$0\" {line}");
        refusal(self.command("sh", "-c").args([&script, VSCC]).env("RAYON_NUM_THREADS", "2"))
    }

    pub fn info(&self, who: &str) -> Value {
        serde_json::from_str(&self.run(&format!("info {who} --json"))).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The name and bytes of everything straight inside a folder.
    pub fn contents(&self, folder: &str) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let mut paths: Vec<PathBuf> = fs::read_dir(self.path(folder)).unwrap().map(|it| it.unwrap().path()).collect();
        paths.sort();
        paths.into_iter().map(|path| (path.clone(), fs::read(path).ok())).collect()
    }
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}: {complaint}");
    complaint
}

/// A picture that differs for each `seed`, and that does not compress.
pub fn png(seed: u64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let pixels = (0..32 * 32).map(|_| [rng.u8(..4) * 60, rng.u8(..4) * 60, 99, rng.u8(..2) * 255]).collect();
    Bitmap::from_rgba(32, 32, pixels).to_png()
}

pub fn wav(samples: usize) -> Vec<u8> {
    Audio { rate: 11_025, channels: 1, samples: vec![100; samples] }.to_wav()
}

#[test]
fn a_new_fighter_compiles_and_unpacks_to_one_that_compiles_to_the_same_bytes() {
    let shell = Shell::new();
    shell.run("new Ann");
    assert!(shell.run("check Ann").contains("ready to compile"));
    shell.run("compile Ann");
    shell.run("unpack Ann/Ann.VSC Again");
    shell.run("compile Again -o again.vsc");
    assert!(shell.read("Ann/Ann.VSC") == shell.read("again.vsc"));
    assert_eq!(shell.info("Ann")["name"], "Ann");
    for part in ["moves", "pictures", "sounds", "karma"] {
        assert_eq!(shell.info("Ann")[part], shell.info("again.vsc")[part]);
    }
    let table = shell.run("info Ann");
    assert!(table.contains("Start-up") && table.contains(vscc_sample::SHOWCASE_MOVE), "{table}");
    assert!(
        shell.refusal("new Ann").contains("not empty") && shell.refusal("unpack again.vsc Ann").contains("not empty")
    );
}

#[test]
fn info_has_the_fixed_fields_and_leaves_blank_slots_out() {
    let shell = Shell::new();
    shell.write("Ann/kick4.png", png(1));
    shell.write("Ann/hit.wav", wav(4410));
    shell.write("Ann/Ann.GFX", "version = 1\n[pictures]\n3 = { file = 'kick4.png' }");
    shell.write("Ann/Ann.SFX", "version = 1");
    shell.write("Ann/Ann.NAM", "version = 1\nname = 'Brawler'\n[moves]\n7 = 'Side Kick'");
    let frame = "{ picture = 3, ticks = 8, targets = [[-10, 0, 10, 100]], attacks = [[0, 0, 10, 100]] }";
    shell.write(
        "Ann/Ann.MVS",
        format!("version = 1\n[[move]]\nid = 7\ninputs = ['236b', '5A']\ndamage = 74\nframes = [{frame}]"),
    );
    // Against the 32x32 figure: 2.5 * (8 * 2000 / 1024 - 8 * 1000 / 1024 + 1), over 1.13 for its advantage.
    let (info, fair) = (shell.info("Ann"), 19);
    for (pointer, expected) in [
        ("/name", json!("Brawler")),
        (
            "/karma",
            json!(
                fair - 74
                    + (info["qualities"].as_array().unwrap().iter())
                        .map(|it| it["karma"].as_i64().unwrap())
                        .sum::<i64>()
            ),
        ),
        ("/pictures/0/slot", json!(3)),
        ("/pictures/0/file", json!("kick4.png")),
        (
            "/sounds/0",
            json!({"slot": 0, "file": "hit.wav", "rate": 11025, "channels": 1, "samples": 4410, "missing": false}),
        ),
        ("/moves/0/name", json!("Side Kick")),
        ("/moves/0/role", Value::Null),
        ("/moves/0/input", json!("236B")),
        ("/moves/0/damage", json!(74)),
        ("/moves/0/karma", json!(fair - 74)),
        ("/moves/0/frames/0/picture", json!(3)),
        ("/moves/0/frames/0/ticks", json!(8)),
        ("/moves/0/frames/0/targets", json!([[-10, 0, 10, 100]])),
        ("/moves/0/frames/0/attacks", json!([[0, 0, 10, 100]])),
    ] {
        assert_eq!(info.pointer(pointer), Some(&expected), "{pointer}");
    }
}

#[test]
fn check_and_compile_list_every_cause_and_change_nothing() {
    let shell = Shell::new();
    shell.write("art/kick.png", png(1));
    shell.run("import Ann art --as-is --move");
    assert!(!shell.path("art/kick.png").exists());
    fs::rename(shell.path("Ann/kick.png"), shell.path("Ann/punch.png")).unwrap();
    shell.write("Ann/art.psd", "8BPS");
    let before = shell.contents("Ann");
    for command in ["check Ann", "compile Ann"] {
        let complaint = shell.refusal(command);
        for cause in ["warning: art.psd", "error: kick.png: the file is missing", "Ann.MVS: the required move \"die\""]
        {
            assert!(complaint.contains(cause), "{complaint}");
        }
        assert_eq!((complaint.lines().count(), shell.contents("Ann")), (7, before.clone()));
    }
    assert!(shell.run("refresh Ann").ends_with("1 new picture, 1 missing file, 1 foreign file\n"));
    assert!(String::from_utf8(shell.read("Ann/Ann.GFX")).unwrap().contains("1 = { file = \"punch.png\""));
}

#[test]
fn a_wrong_call_exits_with_2_and_a_wrong_path_with_1_and_neither_makes_anything() {
    let shell = Shell::new();
    for line in ["compile", "new Ann --frobnicate", "import Ann", "unpack a.VSC", "--scale 0"] {
        assert_eq!(shell.command(VSCC, line).output().unwrap().status.code(), Some(2), "{line}");
    }
    for line in [
        "check Nobody",
        "compile Nobody",
        "refresh Nobody",
        "info Nobody",
        "unpack Nobody Ann",
        "import Ann Nobody --as-is",
    ] {
        assert!(shell.refusal(line).contains("Nobody: there is no such file or folder"), "{line}");
    }
    assert_eq!(shell.contents("."), []);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let shell = Shell::new();
    shell.run("new Ann --blank");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = shell.command(VSCC, "info Ann").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_is_named_and_can_still_be_read_and_compiled_elsewhere() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;

    let shell = Shell::new();
    shell.run("new Ann");
    shell.write("kick.png", png(1));
    let set_mode = |name, mode| fs::set_permissions(shell.path(name), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(".", 0o777);
    set_mode("Ann", 0o555);
    // Root may write anywhere, and nobody else may be able to reach the program where it was built.
    let is_root = shell.path(".").metadata().unwrap().uid() == 0;
    assert!(shell.command("cp", "").args([VSCC, "vscc"]).status().unwrap().success());
    let command = |line| {
        let mut command = shell.command(shell.path("vscc"), line);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    };
    let before = shell.contents("Ann");
    for line in ["import Ann kick.png --as-is --move", "compile Ann", "new Ann/Inner"] {
        assert!(refusal(&mut command(line)).contains("it is read-only"), "{line}");
    }
    assert!(command("compile Ann -o Ann.VSC").output().unwrap().status.success());
    assert!(shell.contents("Ann") == before && shell.path("kick.png").exists());
    set_mode("Ann", 0o755);
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_the_system_cuts_short_loses_nothing() {
    let shell = Shell::new();
    shell.run("new Ann");
    shell.run("compile Ann");
    shell.write("long.wav", wav(100_000));
    let before = shell.contents("Ann");
    shell.write("sky.png", png(1));
    let new_work = ["stage Again sky.png long.wav", "game Again Ann temple --music long.wav"];
    for line in
        ["import Ann long.wav --as-is --move", "compile Ann", "unpack Ann/Ann.VSC Again"].into_iter().chain(new_work)
    {
        assert!(shell.refusal_under("trap '' XFSZ; ulimit -f 8", line).contains("cannot be written"), "{line}");
    }
    assert!(shell.contents("Ann") == before && shell.path("long.wav").exists() && !shell.path("Again").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn each_limit_is_refused_by_name_within_a_gibibyte() {
    let shell = Shell::new();
    let refusal = |line: &str| shell.refusal_under("ulimit -v 1048576", line);
    let pcx_header = |width: u16, height: u16| {
        let mut header = [vec![0x0a, 5, 1, 8, 0, 0, 0, 0], vec![0; 120]].concat();
        header[8..12].copy_from_slice(&[width - 1, height - 1].map(u16::to_le_bytes).concat());
        header[65..68].copy_from_slice(&[3, width as u8, (width >> 8) as u8]);
        header
    };
    for (name, start, limit) in [
        ("wide.pcx", pcx_header(16_386, 2), "16,384 pixels a side"),
        ("vast.pcx", pcx_header(16_000, 16_000), "128 million pixels"),
        ("long.wav", wav(9), "256 MiB"),
    ] {
        shell.write(name, start);
        fs::File::options().write(true).open(shell.path(name)).unwrap().set_len(2 << 30).unwrap();
        assert!(refusal(&format!("import Ann {name} --as-is")).contains(limit), "{name}");
    }
    let slots: String = (0..65_536).map(|slot| format!("{slot} = {{ file = \"{slot}.png\" }}\n")).collect();
    let moves: String = (0..65_536).map(|id| format!("[[move]]\nid = {id}\n")).collect();
    for (part, text, limit) in [
        ("GFX", format!("[pictures]\n{slots}"), "65535 pictures"),
        ("SFX", format!("[sounds]\n{slots}"), "65535 sounds"),
        ("MVS", moves, "65535 moves"),
        ("MVS", format!("[[move]]\nid = 0\nframes = [\n{}]", "  { ticks = 1 },\n".repeat(1_000_001)), "1000000 frames"),
    ] {
        shell.run("new Big --blank");
        shell.write(&format!("Big/Big.{part}"), format!("version = 1\n{text}"));
        assert!(refusal("check Big").contains(limit), "{limit}");
        fs::remove_dir_all(shell.path("Big")).unwrap();
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_art_and_sounds_come_back_from_a_compiled_file_pixel_for_pixel() {
    let shell = Shell::new();
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let sources = ["fighters/streets-of-fight/Sprites/Brawler-Girl", "formats"].map(|folder| data.join(folder));
    shell.run("new Ann");
    assert!(shell.command(VSCC, "import Ann --as-is").args(sources).output().unwrap().status.success());
    shell.run("compile Ann");
    shell.run("unpack Ann/Ann.VSC Again");
    shell.run("compile Again");
    assert!(shell.read("Ann/Ann.VSC") == shell.read("Again/Again.VSC"));

    let [before, after] = ["Ann", "Again"].map(|name| vscc_project::load(&shell.path(name)).unwrap());
    assert!(before.pictures.count() > vscc_sample::fighter().pictures.count() + 100);
    for ((id, old), (new_id, new)) in before.pictures.iter().zip(after.pictures.iter()) {
        assert!(id == new_id && old.sprite().unwrap() == new.sprite().unwrap(), "{}", old.file);
    }
    for (_, sound) in before.sounds.iter() {
        let [old, new] = ["Ann", "Again"].map(|folder| shell.read(&format!("{folder}/{}", sound.file)));
        assert!(old == new && Kind::of(&new) == Some(Kind::Sound), "{}", sound.file);
    }
}
