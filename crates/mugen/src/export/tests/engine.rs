//! Runs Ikemen GO 0.99. `IKEMEN` is the path of its executable, and it needs a display.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use vscc_arena::Pad;
use vscc_core::{Character, Progress};

use crate::export::variables::{Slot, Variables};
use crate::export::{Extras, export};

/// How long the engine may go without playing a tick.
const PATIENCE: Duration = Duration::from_secs(25);
/// What it says at every start, and on a machine with no sound card.
pub const SMALL_TALK: [&str; 2] = ["Using OpenGL", "ALSA lib"];
/// As fast as it will go, in a small window, without the states of the engine's own extra gauges.
const SETTINGS: &str = r#""Framerate": 840, "GameFramerate": 840, "VRetrace": 0, "FirstRun": false,
    "GameWidth": 320, "GameHeight": 240"#;

/// Before each trial the fighters are put back, and old input is forgotten.
pub const SETTLING: usize = 80;

/// Runs `zss` for both players on every tick of the fight, which `map(tick)` counts. The stage has no walls.
pub fn each_tick(zss: &str) -> String {
    format!(
        "[StateDef -4]\nignoreHitPause if !isHelper && (map(tick) > 0 || roundState = 2 && ctrl) {{
        mapAdd{{map: \"tick\"; value: 1}} assertSpecial{{flag: timerFreeze}}
        screenBound{{value: 0; moveCamera: 0, 0; stageBound: 0}}\n{zss}}}\n"
    )
}

/// ZSS that gives the counters the values with which a round begins.
pub fn reset_counters(character: &Character) -> String {
    let variables = Variables::of(character);
    let counters = character.counters.iter().enumerate();
    counters.map(|(place, it)| format!("{} := {}; ", variables.get(Slot::Counter(place)), it.start)).collect()
}

/// ZSS that holds a pad on each tick from `first`. A key that is asserted acts on the next tick.
pub fn press(player: usize, mut first: usize, pads: &[Pad]) -> String {
    let key = |(name, _): (&str, Pad)| if "UDLR".contains(name) { name.into() } else { name.to_lowercase() };
    let mut zss = String::new();
    for held in pads.chunk_by(PartialEq::eq) {
        let flags: String = held[0].iter_names().map(|name| format!("assertInput{{flag: {}}} ", key(name))).collect();
        if !flags.is_empty() {
            zss +=
                &format!("if playerNo = {player} && map(tick) = [{first}, {}] {{ {flags}}}\n", first + held.len() - 1);
        }
        first += held.len();
    }
    zss
}

/// The executable that `variable` names.
pub fn program(variable: &str) -> PathBuf {
    let path =
        std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is the path of the engine's executable"));
    vscc_project::disk::real_path(path).unwrap()
}

pub struct Engine {
    program: PathBuf,
    scratch: TempDir,
}

impl Engine {
    pub fn new() -> Self {
        Self { program: program("IKEMEN"), scratch: tempfile::tempdir().unwrap() }
    }

    fn path(&self, name: &str) -> String {
        self.scratch.path().join(name).to_str().unwrap().replace('\\', "/")
    }

    /// Returns the path of the .def.
    pub fn install(&self, character: &Character) -> String {
        self.install_with(character, &Extras::default())
    }

    pub fn install_with(&self, character: &Character, extras: &Extras) -> String {
        export(character, &self.scratch.path().join("ours"), extras, &Progress::default()).unwrap();
        self.path("ours/ours.def")
    }

    /// Plays a match. `states` is ZSS for both players, and `lua` is run on every tick with `out` open for writing.
    /// Returns what that wrote, and fails on any complaint from the engine.
    pub fn run(&self, arguments: &[&str], states: &str, lua: &str) -> String {
        let (output, log) = self.try_run(arguments, states, lua).unwrap_or_else(|log| panic!("{log}"));
        let complaints: Vec<&str> = log.lines().filter(|line| !SMALL_TALK.iter().any(|it| line.contains(it))).collect();
        assert!(complaints.is_empty(), "{}", complaints.join("\n"));
        output
    }

    /// As `run`, for the characters of others, about which the engine may complain. Gives its log too.
    pub fn try_run(&self, arguments: &[&str], states: &str, lua: &str) -> Result<(String, String), String> {
        let [config, stats, zss, script, output, log] =
            ["config.json", "stats.json", "test.zss", "test.lua", "output.txt", "log.txt"].map(|name| self.path(name));
        fs::write(&zss, states).unwrap();
        fs::write(&stats, "{}").unwrap();
        // The engine's Lua writes over an earlier run's output without emptying it.
        fs::write(&output, "").unwrap();
        let once_a_tick = "if gametime() == seen then return end seen = gametime()";
        let watcher = format!(
            "local out, seen = io.open('{output}', 'w') function watch() {once_a_tick}\n{lua}\nout:flush() end"
        );
        fs::write(&script, watcher).unwrap();
        let common = format!(r#""CommonStates": ["data/functions.zss", "data/action.zss", "{zss}"]"#);
        let hook = format!(r#""CommonLua": ["loop()", "if not watch then dofile('{script}') end watch()"]"#);
        fs::write(&config, format!("{{{SETTINGS}, {common}, {hook}}}")).unwrap();

        let log_file = fs::File::create(&log).unwrap();
        let mut command = Command::new(&self.program);
        command.current_dir(self.program.parent().unwrap()).stdin(Stdio::null());
        command.args(["-config", &config, "-stats", &stats, "-nosound", "-nojoy", "-s", "stages/stage0.def"]);
        let mut child = command.args(arguments).stdout(log_file.try_clone().unwrap()).stderr(log_file).spawn().unwrap();
        // A character that does not load leaves the engine waiting in a message box, with the cause in its own log.
        let (mut written, mut since) = (0, Instant::now());
        while child.try_wait().unwrap().is_none() && since.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(100));
            let length = fs::metadata(&output).map_or(0, |found| found.len());
            if length > written {
                (written, since) = (length, Instant::now());
            }
        }
        _ = child.kill();
        let (status, log) = (child.wait().unwrap(), vscc_media::text(&fs::read(log).unwrap()));
        match status.success() {
            true => Ok((fs::read_to_string(output).unwrap(), log)),
            false => Err(format!("{log}{:?}", fs::read_to_string(self.program.with_file_name("Ikemen.log")))),
        }
    }
}
