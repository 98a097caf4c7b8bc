//! `vscc palette` and `vscc font`.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The exit status, and what was printed on both streams.
fn vscc(folder: &Path, arguments: &str) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_vscc"))
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .output()
        .unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn with_sample() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    vscc_project::Directory::create(&folder.path().join("K"), &vscc_sample::fighter()).unwrap();
    folder
}

#[test]
fn an_option_written_and_loaded_as_another_has_the_same_colours() {
    let folder = with_sample();
    let run = |arguments: &str| vscc(folder.path(), arguments);
    let option = |number: usize| run("palette K").1.lines().nth(number - 1).unwrap()[3..].to_owned();
    for (file, switch) in [("3.GPL", ""), ("3.act", " --mugen")] {
        assert_eq!(run("palette K --option 6 --automatic").0, 0);
        assert_ne!(option(6), option(3));
        assert_eq!(run(&format!("palette K --option 3 -o {file}{switch}")).0, 0);
        assert!(run(&format!("palette K --option 6 --load {file}")).1.contains("entry for entry"));
        assert_eq!(option(6), option(3));
    }
}

#[test]
fn a_palette_in_another_order_loads_against_the_arts_own() {
    let folder = with_sample();
    let run = |arguments: &str| vscc(folder.path(), arguments);
    for number in [1, 3] {
        let listed = run(&format!("palette K --option {number}")).1;
        let colours = listed.split_whitespace().skip(1).map(|colour| colour.parse().unwrap());
        let palette = vscc_media::Palette { colours: colours.collect::<Vec<_>>().into_iter().rev().collect() };
        fs::write(folder.path().join(format!("{number}.pal")), palette.encode(vscc_media::PaletteFormat::Jasc, ""))
            .unwrap();
    }
    assert!(run("palette K --option 2 --load 1.pal --order 3.pal").1.contains("lacks many"));
    assert_eq!(run("palette K --option 2 --load 3.pal --order 1.pal").0, 0);
    assert_eq!(run("palette K --option 2").1[1..], run("palette K --option 3").1[1..]);
}

#[test]
fn a_refused_palette_command_names_the_cause_and_changes_nothing() {
    let folder = with_sample();
    fs::write(folder.path().join("bad.gpl"), "GIMP Palette\n1 2\n").unwrap();
    let before = vscc(folder.path(), "palette K");
    let refusals = [
        ("K --option 2 --load bad.gpl", 1, "line 2"),
        ("K --option 2 --load absent.pal", 1, "absent.pal"),
        ("K --option 2 --from-picture bad.gpl", 1, "bad.gpl"),
        ("K --option 1 --automatic", 1, "the art itself"),
        ("K -o kick.png", 1, ".gpl"),
        ("Nobody --option 2 --automatic", 1, "Nobody"),
        ("K --load bad.gpl", 2, "--option"),
        ("K --option 9", 2, "1..=8"),
    ];
    for (arguments, status, cause) in refusals {
        let (found, printed) = vscc(folder.path(), &format!("palette {arguments}"));
        assert!(found == status && printed.contains(cause), "{arguments}: {found} {printed}");
    }
    assert_eq!(vscc(folder.path(), "palette K"), before);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn the_font_turns_into_its_source_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let shipped = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("fonts/ASCII.VS")).unwrap();
    fs::write(folder.path().join("a.VS"), &shipped).unwrap();
    fs::write(folder.path().join("cut.VS"), &shipped[..99]).unwrap();
    assert_eq!(["font a.VS -o a.txt", "font a.txt -o b.vs"].map(|it| vscc(folder.path(), it).0), [0, 0]);
    assert!(fs::read(folder.path().join("b.vs")).unwrap() == shipped);
    let (status, printed) = vscc(folder.path(), "font cut.VS -o b.vs");
    assert!(status == 1 && printed.contains("cut.VS") && printed.contains("damaged"), "{printed}");
}
