//! The real program in a real window, and on real disks that fail.

use std::fs;
use std::path::Path;
use std::process::Command;

use vscc_core::Buttons;
use vscc_media::{Audio, Bitmap, is_clear};
use vscc_project::{as_is, load};
use vscc_widgets::{Mode, Size};

use crate::files::{Desk, assert_says, set_ticks, ticks};
use crate::xvfb::{Desktop, Process, this_test_again, wait_for};

const SCREEN: Size = Size::new(800, 600);

fn vscc(desk: &Desk) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vscc"));
    command
        .current_dir(desk.path(""))
        .env("XDG_CONFIG_HOME", desk.path(".config"))
        .env("XDG_STATE_HOME", desk.path(".state"));
    command
}

/// The editor in a window. A windowless twin knows where its controls are.
struct User<'a> {
    desk: &'a Desk,
    desktop: &'a Desktop,
    editor: Process,
}

impl<'a> User<'a> {
    fn opens(desk: &'a Desk, desktop: &'a Desktop, fighter: &str) -> Self {
        let editor = desktop.start(vscc(desk).arg(fighter));
        desktop.point_at(Mode::Large.size().rect().centre(), Mode::Large.size());
        Self { desk, desktop, editor }
    }

    fn keys(&self, keys: &str) -> &Self {
        self.desktop.xdotool(&format!("key {keys}"));
        self
    }

    fn types(&self, text: &str) -> &Self {
        self.desktop.try_xdotool(["type", "--delay", "1", text]).unwrap();
        self
    }

    fn clicks(&self, name: &str) -> &Self {
        self.desktop.point_at(self.desk.ken().at(name), Mode::Large.size());
        self.desktop.xdotool("click 1");
        self
    }

    fn saves(&self) -> &Self {
        self.desktop.wait_for_title("*");
        self.clicks("Save");
        wait_for("Save", || (!self.desktop.title().contains('*')).then_some(()));
        self
    }

    /// A folder or a file, as it is.
    fn imports(&self, path: &Path) -> &Self {
        self.keys("F3");
        self.desktop.point_at(self.desk.ken().keys("F3").at("As is"), Mode::Large.size());
        self.desktop.xdotool("click 1");
        self.types(&path.to_string_lossy()).keys(if path.is_dir() { "Return Return" } else { "Return" });
        self.saves()
    }
}

fn visible_pixels(path: &Path) -> Vec<(usize, [u8; 4])> {
    let rgba = Bitmap::decode(&fs::read(path).unwrap()).unwrap().rgba().to_vec();
    rgba.into_iter().enumerate().filter(|&(_, pixel)| !is_clear(pixel)).collect()
}

#[test]
#[ignore = "needs Xvfb and ../shared/data"]
fn real_art_is_imported_arranged_saved_reopened_and_compiled_without_loss() {
    let data = vscc_project::disk::real_path(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data")).unwrap();
    let art = data.join("fighters/streets-of-fight/Sprites/Brawler-Girl");
    let first_sound = |folder: &str| {
        let mut files = as_is::gather(&[data.join(folder)]).unwrap().into_iter().map(|file| file.path);
        files.find(|path| Audio::decode(&fs::read(path).unwrap()).is_ok()).unwrap()
    };
    let sounds = ["formats/voc", "formats/wav"].map(first_sound);
    let (desk, desktop) = (Desk::new(), Desktop::new(SCREEN));
    assert!(vscc(&desk).args(["new", "Girl", "--blank"]).output().unwrap().status.success());

    let mut user = User::opens(&desk, &desktop, "Girl");
    user.imports(&art).imports(&sounds[0]).imports(&sounds[1]);
    for pose in ["idle1", "hurt1", "hurt2", "jump2", "hurt2"] {
        user.clicks("Choose").types(pose).keys("Return Next");
    }
    user.keys("ctrl+m").types("Kick\n");
    for frame in 1..=5 {
        user.keys(if frame == 1 { "Return" } else { "Insert Return" }).types(&format!("kick{frame}\n"));
    }
    let sound_name = sounds[0].file_name().unwrap().to_string_lossy();
    user.keys("Left").clicks("Attack").clicks("Sound").types(&format!("{sound_name}\n")).saves().clicks("Exit");
    assert!(user.editor.succeeds());

    let user = User::opens(&desk, &desktop, "Girl");
    user.clicks("Compile");
    wait_for("the .VSC", || desk.path("Girl/Girl.VSC").exists().then_some(()));
    assert!(vscc(&desk).args(["unpack", "Girl/Girl.VSC", "Back"]).output().unwrap().status.success());

    let pictures = as_is::gather(&[art]).unwrap();
    assert_eq!(pictures.len(), 39);
    for picture in pictures {
        assert!(
            visible_pixels(&picture.path) == visible_pixels(&desk.path("Back").join(picture.name())),
            "{picture:?}"
        );
    }
    for sound in &sounds {
        assert!(fs::read(sound).unwrap() == fs::read(desk.path("Back").join(sound.file_name().unwrap())).unwrap());
    }
    let back = load(&desk.path("Back")).unwrap();
    let (_, kick) = back.moves.iter().find(|(_, found)| found.name == "Kick").unwrap();
    let files = kick.frames.iter().map(|frame| back.pictures.get(frame.picture.unwrap()).unwrap().file.clone());
    assert!(files.eq((1..=5).map(|frame| format!("kick{frame}.png"))));
    assert!(
        !kick.frames[3].boxes.is_empty() && kick.frames[3].sound.is_some() && kick.inputs()[0].buttons == Buttons::A
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_killed_editor_gives_back_its_work_and_the_close_button_asks_about_it() {
    let (desk, desktop) = (Desk::new(), Desktop::new(SCREEN));
    let user = User::opens(&desk, &desktop, "Ken");
    user.clicks("Ticks").types("123\n");
    let journals = desk.path(".state/vscc/journal");
    wait_for("the journal", || {
        fs::read_dir(&journals).ok()?.next()?.ok()?.path().join("work/state").exists().then_some(())
    });
    drop(user);

    let mut user = User::opens(&desk, &desktop, "Ken");
    user.keys("Return");
    desktop.wait_for_title("Ken*");
    let first = desktop.window();
    desktop.ask_to_close();
    wait_for("the question", || desktop.try_xdotool(["getwindowname", &first]).is_none().then_some(()));
    user.keys("Return");
    assert!(user.editor.succeeds());
    assert_eq!((ticks(&desk.saved("Ken")), fs::read_dir(journals).unwrap().count()), (123, 0));
}

#[test]
#[ignore = "needs Xvfb"]
fn text_copied_in_one_window_is_pasted_in_another() {
    let (desk, desktop) = (Desk::new(), Desktop::new(SCREEN));
    let first = User::opens(&desk, &desktop, "Ken");
    first.keys("ctrl+n Return").types("Copied").keys("ctrl+a ctrl+c Return");
    desktop.wait_for_title("Copied");
    desktop.xdotool(&format!("set_window --name hidden {0} windowunmap --sync {0}", desktop.window()));
    let second = User::opens(&desk, &desktop, "Ken");
    second.keys("ctrl+n Return ctrl+v Return");
    desktop.wait_for_title("Copied");
}

#[test]
fn with_no_display_the_error_names_the_commands_that_need_none() {
    let desk = Desk::new();
    let output = vscc(&desk).env_remove("DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_says(&String::from_utf8_lossy(&output.stderr), &["no display", "compile", "import"]);
}

#[test]
#[ignore = "needs unshare, and leave to mount in a namespace of its own"]
fn a_full_disk_and_a_read_only_folder_are_explained_and_lose_nothing() {
    const INSIDE: &str = "VSCC_TEST_IN_NAMESPACE";
    if std::env::var_os(INSIDE).is_none() {
        let (mut unshare, again) = (Command::new("unshare"), this_test_again());
        unshare.args(["--map-root-user", "--mount"]).arg(again.get_program()).args(again.get_args());
        let output = unshare.env(INSIDE, "1").output().unwrap();
        return assert!(output.status.success(), "{output:?}");
    }
    let desk = Desk::new();
    let on_disk = |program: &str, arguments: &[&str]| {
        assert!(Command::new(program).args(arguments).arg(desk.path("disk")).status().unwrap().success());
    };
    on_disk("mkdir", &[]);
    on_disk("mount", &["-t", "tmpfs", "-o", "size=256k", "small"]);
    let mut ui = desk.ken();
    set_ticks(&mut ui, 20).keys("Ctrl+Shift+S").type_text(&desk.typed("disk/Ken")).keys("F9").keys("Esc");
    let compiled = fs::read(desk.path("disk/Ken/Ken.VSC")).unwrap();
    set_ticks(&mut ui, 21);

    assert!(fs::write(desk.path("disk/filler"), vec![1; 1 << 20]).is_err());
    for cause in ["disk is full", "read-only"] {
        assert_says(&ui.keys("F9").value("Problem"), &["Ken.VSC", cause]);
        assert_says(&ui.keys("Esc Alt+X Enter").value("Message"), &["Ken", cause]);
        assert_eq!(ui.click("Cancel").value("Ticks"), "21");
        assert_eq!(ticks(&desk.saved("disk/Ken")), 20);
        assert!(fs::read(desk.path("disk/Ken/Ken.VSC")).unwrap() == compiled);
        on_disk("mount", &["-o", "remount,ro,bind"]);
    }
    ui.keys("F2").click("Save elsewhere").type_text(&desk.typed("Rescued"));
    assert_eq!(ticks(&desk.saved("Rescued")), 21);
    on_disk("umount", &[]);
}

#[test]
#[ignore = "needs Xvfb and setxkbmap"]
fn undo_and_save_work_in_every_layout() {
    let (desk, desktop) = (Desk::new(), Desktop::new(SCREEN));
    let frames = || desk.saved("Ken").moves.iter().map(|(_, found)| found.frames.len()).sum::<usize>();
    // By key code: 37 is Ctrl, 39 is S and 118 is Insert.
    for (layouts, z) in [("ru,us", 52), ("ru", 52), ("gr", 52), ("fr", 25), ("de", 29)] {
        desktop.set_layouts(layouts);
        let (before, user) = (frames(), User::opens(&desk, &desktop, "Ken"));
        user.keys(&format!("118 118 37+{z} 37+39"));
        wait_for(&format!("Save with {layouts}"), || (frames() != before).then_some(()));
        assert_eq!(frames(), before + 1, "{layouts}");
    }
}
