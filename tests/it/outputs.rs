//! No output destroys a file that it did not make, and users' text stays text in other formats.

use std::fs;

use vscc_widgets::Mode;

use crate::commands::{Shell, VSCC};
use crate::harness::Harness;

fn shell() -> Shell {
    let shell = Shell::new();
    shell.run("new Ann");
    shell
}

fn copies(shell: &Shell, folder: &str) -> usize {
    let names = fs::read_dir(shell.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().ends_with('~')).count()
}

#[test]
fn a_fighters_own_files_and_files_of_another_kind_are_refused() {
    let shell = shell();
    shell.write("notes.txt", "Kicks are too slow.");
    for (command, file) in [
        ("render Ann --move jab", "Ann/jab-1.png"),
        ("font", "Ann/Ann.MVS"),
        ("font", "notes.txt"),
        ("compile Ann", "Ann/Ann.GFX"),
        ("compile Ann", "notes.txt"),
    ] {
        let before = shell.read(file);
        assert!(shell.refusal(&format!("{command} -o {file}")).contains(file));
        assert!(shell.read(file) == before, "{command} changed {file}");
    }
    let mut from_inside = shell.command(VSCC, "render . --move jab -o jab-2.png");
    assert_eq!(from_inside.current_dir(shell.path("Ann")).output().unwrap().status.code(), Some(1));
    assert_eq!((copies(&shell, ""), copies(&shell, "Ann")), (0, 0));
}

#[test]
fn any_other_file_that_is_in_the_way_is_kept() {
    let shell = shell();
    let source = shell.run("font") + "; My own comment.";
    for (line, file, theirs) in [
        ("render Ann --move jab -o art.png", "art.png", shell.read("Ann/stand-1.png")),
        ("palette Ann -o mine.gpl", "mine.gpl", "GIMP Palette\n1 2 3\n".into()),
        ("font -o font.txt", "font.txt", source.into()),
        ("compile Ann -o gift.vsc", "gift.vsc", "a friend's fighter".into()),
        ("share share", "share/applications/vscc.desktop", "[Desktop Entry]\nName=Mine".into()),
    ] {
        // The second time, it is the user's edit of an earlier output.
        for copy in [format!("{file}.~1~"), format!("{file}.~2~")] {
            shell.write(file, &theirs);
            let output = shell.command(VSCC, line).output().unwrap();
            assert!(
                output.status.success() && String::from_utf8_lossy(&output.stderr).replace('\\', "/").contains(&copy),
                "{line}"
            );
            assert!(shell.read(&copy) == theirs && shell.read(file) != theirs, "{line}");
        }
    }
    shell.run("new Bob --blank");
    shell.write("last.vsc", "a friend's fighter");
    shell.refusal("compile Bob -o last.vsc");
    assert!(!shell.path("last.vsc.~1~").exists(), "a refused command changes nothing");
}

#[test]
fn an_output_replaces_its_own_earlier_file_and_leaves_no_copy() {
    let shell = shell();
    for (command, file) in [("render Ann --move jab --palette", "Ann/preview.png"), ("palette Ann --option", "a.act")] {
        let [first, same, other] = [1, 1, 2].map(|option| {
            shell.run(&format!("{command} {option} -o {file}"));
            shell.read(file)
        });
        assert!(first == same && first != other);
    }
    assert_eq!((copies(&shell, ""), copies(&shell, "Ann")), (0, 0));
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_is_no_way_into_a_fighter() {
    let shell = shell();
    shell.run("render Ann --move jab -o real.png");
    for (link, target) in [("out.png", "real.png"), ("sprite.png", "Ann/jab-1.png"), ("broken.png", "gone.png")] {
        std::os::unix::fs::symlink(target, shell.path(link)).unwrap();
    }
    let before = shell.read("real.png");
    shell.run("render Ann --move jab --boxes -o out.png");
    assert!(shell.path("out.png").is_symlink() && shell.read("real.png") != before);
    assert!(shell.refusal("render Ann --move jab -o sprite.png").contains("fighter's own"));
    assert!(shell.refusal("render Ann --move jab -o broken.png").contains("not a plain file"));
}

#[cfg(unix)]
#[test]
fn settings_that_are_a_link_stay_one() {
    let shell = Shell::new();
    shell.write("dotfiles.toml", "");
    std::os::unix::fs::symlink("dotfiles.toml", shell.path("settings.toml")).unwrap();
    let home = vscc::files::Home::inside(&shell.path(""));
    let mut ui = Harness::of(vscc::launch::editor_app(None, None, Some(home)).unwrap());
    ui.keys("F8").click("Keys").click("Alone A").keys("Q");
    assert!(shell.path("settings.toml").is_symlink() && !shell.read("dotfiles.toml").is_empty());
}

#[test]
fn a_palette_that_is_replaced_from_the_window_is_kept() {
    let shell = Shell::new();
    shell.write("mine.gpl", "GIMP Palette\n1 2 3\n");
    let mut ui = Harness::on_sample(Mode::Small);
    ui.keys("Ctrl+L").choose("Save as", "GIMP .gpl").fill("Name", shell.path("mine.gpl").to_str().unwrap());
    ui.keys("Enter").click("Replace").assert_tidy().click("OK");
    assert_eq!(shell.read("mine.gpl.~1~"), b"GIMP Palette\n1 2 3\n");
    assert_ne!(shell.read("mine.gpl"), shell.read("mine.gpl.~1~"));
}

fn with_stand_called(name: &str) -> Shell {
    let (shell, mut fighter) = (Shell::new(), vscc_sample::fighter());
    let (id, _) = fighter.moves.named("Stand").unwrap();
    fighter.amend(id, |stand| stand.name = name.into());
    vscc_project::Directory::create(&shell.path("Ann"), &fighter).unwrap();
    shell
}

#[test]
fn a_spreadsheet_takes_no_moves_name_for_a_formula() {
    for (name, cell) in [
        ("=SUM(1,2)", "\"'=SUM(1,2)\""),
        ("+Kick", "'+Kick"),
        ("-1", "'-1"),
        ("@Home", "'@Home"),
        ("Low;=1", "\"Low;=1\""),
    ] {
        let trace = with_stand_called(name).run("trace Ann --ticks 1");
        assert_eq!(trace.lines().nth(1).unwrap(), format!("1,1,{cell},0,-69,0,1000"));
    }
}

#[test]
fn no_control_code_in_a_name_reaches_the_terminal() {
    let name = "A\u{1b}[2J\u{9b}2J\u{7f}";
    let shell = with_stand_called(name);
    for line in ["info Ann", "info Ann --json", "trace Ann --ticks 1"] {
        assert!(!shell.run(line).contains(|symbol: char| symbol.is_control() && symbol != '\n'), "{line}");
    }
    assert!(shell.info("Ann")["moves"].as_array().unwrap().iter().any(|found| found["name"] == name));
}
