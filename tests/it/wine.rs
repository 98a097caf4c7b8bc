//! The Windows programs, under Wine. `.ci/windows` builds them, makes Wine's folder, and runs these tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use vscc::files::Home;
use vscc::launch;
use vscc_desktop::window::Program;
use vscc_project::load;
use vscc_widgets::{Event, Mode, Size};

use crate::commands::{Shell, VSCC};
use crate::drops::{ART, write_art};
use crate::files::{Desk, assert_says};
use crate::harness::Harness;
use crate::real_window::{self, assert_hears, listener};
use crate::xvfb::{Desktop, wait_for};

const HERO: &str = "私の fighters/My Hero";

/// Wine, started afresh on a display of its own. One folder of Wine's serves one display at a time.
struct Wine {
    desktop: Desktop,
    _turn: MutexGuard<'static, ()>,
}

fn variable(name: &str) -> PathBuf {
    std::env::var_os(name).unwrap_or_else(|| panic!("{name} is not set; run .ci/windows")).into()
}

fn built(program: &str) -> PathBuf {
    variable("VSCC_WINDOWS_BUILD").join(program)
}

fn quietly(command: &mut Command) {
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().expect("needs Wine");
}

impl Wine {
    fn new(screen: Size, layout: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let wine = Self { _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner), desktop: Desktop::new(screen) };
        for user in fs::read_dir(variable("WINEPREFIX").join("drive_c/users")).unwrap().flatten() {
            for folder in ["AppData/Roaming/vscc", "AppData/Local/vscc"] {
                let _ = fs::remove_dir_all(user.path().join(folder));
            }
        }
        wine.desktop.set_layouts(layout);
        // Started here, Wine's own processes do not hold a test's pipes open.
        quietly(Command::new("wineserver").arg("--persistent"));
        quietly(Command::new("wine").arg("wineboot").env("DISPLAY", wine.desktop.display()));
        wine
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new("wine");
        command.arg(built(program)).env("DISPLAY", self.desktop.display());
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        // This ends only what runs in the tests' own WINEPREFIX.
        ["--kill", "--wait"].into_iter().for_each(|what| quietly(Command::new("wineserver").arg(what)));
    }
}

#[test]
#[ignore = "needs Wine"]
fn every_quick_click_tap_and_drop_arrives_and_a_close_can_be_refused() {
    let wine = Wine::new(Size::new(1400, 1100), "de");
    let (desktop, mut process) = (&wine.desktop, wine.desktop.start(&mut wine.command("examples/listener.exe")));
    assert_eq!(desktop.window_size(), Size::new(1280, 800));
    desktop.point_at(listener::TARGET, listener::SMALL);
    assert_hears(desktop, "click 1", "()");
    real_window::assert_nothing_is_lost(desktop);
    real_window::assert_order_is_kept(desktop);
    // By key code: 64 is Alt and 108 AltGr, and 38, 52 and 24 are the keys that a US keyboard calls A, Z and Q.
    assert_hears(desktop, "keydown 64 key 38 52 keyup 64", "a@A=A y@Z=Y ");
    assert_hears(desktop, "keydown 108 key 24 20 keyup 108 key 52", "@\\y");
    assert_hears(desktop, "mousedown 1 mousemove 1399 1099 mouseup 1", "(]");
    desktop.point_at(listener::TARGET, listener::SMALL);
    real_window::assert_drops_arrive(desktop);
    real_window::assert_goes_full_screen(desktop, Size::new(1400, 1100));

    let window = desktop.window();
    desktop.ask_to_close();
    desktop.wait_for_title("1 closes");
    desktop.xdotool("keydown 64 key F4 keyup 64");
    desktop.wait_for_title("2 closes");
    assert_eq!(desktop.window(), window);
    desktop.ask_to_close();
    assert!(process.succeeds());
}

/// Does the same in the real window and in a windowless twin, which knows where the controls are and how they look.
struct User<'a> {
    desktop: &'a Desktop,
    twin: Harness,
}

impl User<'_> {
    /// Waits until the real window shows a control just as the twin does.
    fn sees(&mut self, name: &str) -> &mut Self {
        let area = self.twin.control(name).area;
        self.twin.app.paint();
        let canvas = self.twin.app.canvas();
        wait_for(&format!("{name} to be shown"), || self.desktop.shows(canvas, area).then_some(()));
        self
    }

    fn clicks(&mut self, name: &str) -> &mut Self {
        self.desktop.point_at(self.twin.at(name), Mode::Large.size());
        self.desktop.xdotool("click 1");
        self.twin.click(name);
        self
    }

    fn presses(&mut self, key: &str) -> &mut Self {
        self.desktop.xdotool(&format!("key {key}"));
        self.twin.keys(key);
        self
    }

    fn types(&mut self, text: &str) -> &mut Self {
        self.desktop.try_xdotool(["type", text]).unwrap();
        self.desktop.xdotool("key Return");
        self.twin.type_text(text).keys("Enter");
        self
    }
}

#[test]
#[ignore = "needs Wine"]
fn art_dropped_on_the_editor_is_imported_edited_saved_tested_compiled_and_exported() {
    let [desk, twin_desk] = [Desk::new(), Desk::new()];
    let [fighters, twin_fighters] = [&desk, &twin_desk].map(|desk| {
        write_art(|name, bytes| desk.write(name, bytes));
        desk.write("私の fighters/notes.txt", "");
        desk.path("私の fighters")
    });
    let wine = Wine::new(Size::new(1920, 1080), "us");
    let mut editor = wine.desktop.start(wine.command("vscc-editor.exe").arg(ART).current_dir(desk.path("")));
    let twin = launch::editor_app_given(vec![twin_desk.path(ART)], None, Some(Home::inside(&twin_desk.path(".home"))));
    let mut user = User { desktop: &wine.desktop, twin: Harness::of(twin.unwrap()) };
    let (window, exists) = (wine.desktop.window(), |name: &str| desk.path(HERO).join(name).is_file().then_some(()));
    assert_eq!(wine.desktop.window_size(), Size::new(1280, 960));

    user.twin.app.run(|cx| cx.files.settings.tuning_matches = None);
    user.twin.send([]);
    user.sees("Cancel").clicks("Import");
    wine.desktop.wait_for_title("*");
    user.sees("Compile").clicks("Ticks").types("123");

    wine.desktop.ask_to_close();
    user.twin.app.close_requested();
    user.sees("Don't save").presses("Escape").sees("Ticks").presses("alt+x").sees("Don't save").presses("Escape");
    assert_eq!(wine.desktop.window(), window);

    user.presses("F2").sees("New folder");
    wine.desktop.drop_files(&[fighters]);
    user.twin.send([Event::FilesDropped(vec![twin_fighters].leak())]);
    user.types("My Hero");
    wait_for("Save", || exists("My Hero.MVS").filter(|()| !wine.desktop.title().contains('*')));
    assert!(load(&desk.path(HERO)).unwrap().frames().any(|frame| frame.ticks.0 == 123));

    user.sees("Compile").presses("F8").sees("Dummy").presses("Escape").sees("Compile");
    user.presses("F9").sees("Close").presses("Escape").sees("Compile");
    let compiled = |desk: &Desk| fs::read(desk.path(HERO).join("My Hero.VSC")).unwrap();
    assert!(compiled(&desk) == compiled(&twin_desk));

    user.clicks("Tools").clicks("Export").types("hero");
    wait_for("the export", || exists("../hero/hero.def"));
    let ended = wait_for("the editor to end", || {
        wine.desktop.try_xdotool(["key", "Escape", "alt+x"]);
        editor.0.try_wait().unwrap()
    });
    assert!(ended.success());
    let sprites = |desk: &Desk| fs::read(desk.path(HERO).join("../hero/hero.sff")).unwrap();
    assert!(sprites(&desk) == sprites(&twin_desk));
}

#[test]
#[ignore = "needs Wine"]
fn a_fighter_made_on_either_system_compiles_and_fights_alike_on_the_other() {
    let (wine, shell) = (Wine::new(Size::new(640, 480), "us"), Shell::new());
    write_art(|name, bytes| shell.write(name, bytes));
    let run = |system: &str, words: &[&str]| {
        let mut command = if system == "windows" { wine.command("vscc.exe") } else { shell.command(VSCC, "") };
        command.args(words).current_dir(shell.path("")).output().unwrap()
    };
    let printed = |system: &str, words: &[&str]| {
        let output = run(system, words);
        assert!(output.status.success(), "{system} {words:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let mut results = Vec::new();
    for maker in ["linux", "windows"] {
        let [hero, sample] = [HERO, "Sample"].map(|name| format!("{maker}/{name}"));
        printed(maker, &["import", &hero, ART]);
        printed(maker, &["new", &sample]);
        for system in ["linux", "windows"] {
            let compiled = [&hero, &sample].map(|fighter| {
                let name = format!("{fighter} on {system}.VSC");
                printed(system, &["compile", fighter, "-o", &name]);
                vscc_core::names::digest(&shell.read(&name))
            });
            let matches = printed(system, &["balance", &hero, &sample, "--matches", "2", "--seed", "7", "--json"]);
            results.push((compiled, matches));
        }
    }
    assert_says(&results[0].1, &["wins", "ticks"]);
    results.iter().for_each(|result| assert_eq!(*result, results[0]));

    let refused = run("windows", &["compile", "nobody"]);
    assert_says(&String::from_utf8_lossy(&refused.stderr), &["error: nobody"]);
    assert_eq!([refused, run("windows", &["compile"])].map(|output| output.status.code()), [Some(1), Some(2)]);
}

#[test]
#[ignore = "needs Wine"]
fn a_published_program_opens_on_its_game_when_the_sources_are_gone() {
    let (mut wine, shell) = (Wine::new(Size::new(1024, 768), "us"), Shell::new());
    wine.desktop.title_pattern = "^My Hero$";
    for words in [&["new", HERO][..], &["publish", HERO, "ゲーム"]] {
        assert!(wine.command("vscc.exe").args(words).current_dir(shell.path("")).status().unwrap().success());
    }
    fs::remove_dir_all(shell.path(HERO)).unwrap();
    let mut game = Command::new("wine");
    let mut game =
        wine.desktop.start(game.arg(shell.path("ゲーム/My Hero.exe")).env("DISPLAY", wine.desktop.display()));
    wine.desktop.ask_to_close();
    assert!(game.succeeds());
}

#[test]
#[ignore = "needs the Windows programs"]
fn both_programs_have_the_icon_and_the_manifest_and_need_only_windows_own_libraries() {
    const OF_WINDOWS: &str = "advapi32 api-ms-win-core- api-ms-win-shcore- bcryptprimitives combase comctl32 gdi32 kernel32 mmdevapi msvcrt \
        ntdll ole32 oleaut32 propsys rpcrt4 shell32 user32 userenv winmm ws2_32";
    let headers = |program: &Path| Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(program).output().unwrap();
    for (program, kind) in [("vscc.exe", "(Windows CUI)"), ("vscc-editor.exe", "(Windows GUI)")] {
        let headers = String::from_utf8_lossy(&headers(&built(program)).stdout).into_owned();
        // Resources of type 14 are icons, and of type 24 manifests.
        assert_says(&headers, &[kind, "DLL Name: ", "ID: 0x00000e", "ID: 0x000018"]);
        for library in headers.lines().filter_map(|line| line.trim().strip_prefix("DLL Name: ")) {
            assert!(OF_WINDOWS.split(' ').any(|known| library.to_lowercase().starts_with(known)), "{library}");
        }
    }
}
