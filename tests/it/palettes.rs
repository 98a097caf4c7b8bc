//! The palette options screen.

use vscc_core::Character;
use vscc_core::recolour::{Recolours, body_colours, reference_picture};
use vscc_desktop::window::Program;
use vscc_media::{Palette, Rgb, Tone};
use vscc_widgets::Mode;

use crate::harness::Harness;

/// On the sample fighter, with automatic options in place of his own.
fn recolouring(mode: Mode) -> Harness {
    let mut ui = Harness::new(Character { palettes: Default::default(), ..vscc_sample::fighter() }, mode);
    ui.choose("Tools", "Palette options");
    ui
}

impl Harness {
    fn picked(&mut self) -> Rgb {
        self.value("Colours").parse().unwrap()
    }

    /// The body's colours in an option, numbered as on the screen.
    fn option(&self, number: usize) -> Vec<Rgb> {
        let recolours = Recolours::of(self.character());
        body_colours(self.character()).into_iter().map(|colour| recolours.colour(number - 1, colour)).collect()
    }
}

fn differences(one: &[Rgb], other: &[Rgb]) -> Vec<Rgb> {
    one.iter().zip(other).filter(|(one, other)| one != other).map(|(_, &other)| other).collect()
}

#[test]
fn a_ramp_turns_together_and_one_colour_alone() {
    for mode in Mode::ALL {
        let mut ui = recolouring(mode);
        let before = [2, 3].map(|number| ui.option(number));
        ui.click("Option 3").fill("Hue", "330").keys("Enter");
        let turned = differences(&before[1], &ui.option(3));
        assert!(
            turned.len() >= 3 && turned.iter().all(|&it| Tone::of(it).hue_difference(330.0).abs() < 25.0),
            "{turned:?}"
        );
        assert_eq!(ui.option(2), before[0]);

        ui.click("Undo").click("Whole ramp");
        if mode == Mode::Small {
            ui.click("Sliders/RGB");
        }
        ui.fill("Red", "1").fill("Green", "2").fill("Blue", "3").keys("Enter");
        assert_eq!(differences(&before[1], &ui.option(3)), [Rgb(1, 2, 3)]);
    }
}

#[test]
fn shading_survives_a_slide_through_black() {
    let mut ui = recolouring(Mode::Large);
    let (before, light) = (ui.option(2), ui.value("Light"));
    ui.fill("Light", "0").keys("Enter").fill("Light", &light).keys("Enter");
    assert!(before.iter().zip(ui.option(2)).all(|(&old, new)| old.distance(new) < 60));
}

#[test]
fn a_click_on_the_fighter_picks_the_colour_under_it() {
    let mut ui = recolouring(Mode::Large);
    let at = ui.click("Option 1").at("Close-up");
    ui.click("Close-up").app.paint();
    assert_eq!(ui.app.canvas().shown_at(at), Some(ui.picked()));
    assert!(!ui.control("Hue").enabled, "the art is not recoloured");
}

#[test]
fn an_option_starts_again_from_the_art_another_option_or_the_automatic_one() {
    let mut ui = recolouring(Mode::Small);
    assert_eq!(ui.choose("Reset", "The art").option(2), ui.option(1));
    assert_eq!(ui.choose("Reset", "As option 5").option(2), ui.option(5));
    assert!(!ui.choose("Reset", "Automatic").cx().draft.is_modified());
}

#[test]
fn an_option_goes_to_a_file_and_comes_back_as_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = recolouring(Mode::Large);
    for (format, name) in
        [("GIMP .gpl", "a.gpl"), ("JASC .pal", "a.pal"), ("Photoshop .act", "a.act"), ("M.U.G.E.N .act", "m.act")]
    {
        let path = folder.path().join(name);
        ui.keys("4").choose("Save as", format).fill("Name", path.to_str().unwrap()).keys("Enter");
        let saved = Palette::decode(&std::fs::read(&path).unwrap()).unwrap();
        assert!(ui.option(4).iter().all(|colour| saved.colours.contains(colour)));
        ui.keys("7").choose("Reset", "Automatic").click("Load").fill("Name", path.to_str().unwrap()).keys("Enter");
        assert_eq!(ui.option(7), ui.option(4), "{format}");
    }
}

#[test]
fn an_option_is_derived_from_a_recoloured_picture() {
    let folder = tempfile::tempdir().unwrap();
    let mut ui = recolouring(Mode::Large);
    let standing = ui.character().pictures.get(reference_picture(ui.character()).unwrap()).unwrap().sprite().unwrap();
    let negative = |colour: Rgb| Rgb::from(colour.channels().map(|level| !level));
    let copy =
        vscc_media::Sprite { colours: standing.colours.iter().copied().map(negative).collect(), ..(*standing).clone() };
    let path = folder.path().join("negative.png");
    std::fs::write(&path, copy.to_png()).unwrap();
    ui.click("From picture").fill("Name", path.to_str().unwrap()).keys("Enter");
    assert_eq!(Recolours::of(ui.character()).palette(1, &standing.colours)[1..], copy.colours[1..]);
}

#[test]
fn the_dummy_wears_the_option_that_was_worked_on() {
    for mode in Mode::ALL {
        let mut ui = recolouring(mode);
        let picked = ui.keys("5").fill("Hue", "170").keys("Enter").picked();
        let recoloured = Recolours::of(ui.character()).colour(4, picked);
        ui.keys("F8").app.paint();
        let (canvas, palette) = (ui.app.canvas(), ui.app.canvas().palette());
        assert!(canvas.pixels().iter().any(|&index| palette[usize::from(index)].distance(recoloured) < 100));
    }
}

#[test]
fn a_fighter_without_pictures_is_told_so() {
    let mut ui = Harness::new(Character::blank("New"), Mode::Large);
    assert!(ui.keys("Ctrl+L").help_line().contains("nothing to colour"));
}

#[test]
fn the_screen_looks_right_in_both_modes() {
    recolouring(Mode::Large).assert_screen("palettes");
    recolouring(Mode::Small).assert_screen("palettes");
}
