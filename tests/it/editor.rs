//! Each item of the 1997 outline of the Main Display, and what the editor adds to it.

use vscc_core::{
    Character, Contact, Damage, Environment, Guard, Percent, Point, Rank, Repeat, Role, Speed, Ticks, Weight,
};
use vscc_widgets::{Event, Host, Mode, Modifiers, MouseButton};

use crate::harness::Harness;

fn on_kick() -> Harness {
    Harness::on_sample(Mode::Large)
}

/// On a move of one frame that has a picture and no attack yet.
fn on_new_move(mode: Mode) -> Harness {
    let mut ui = Harness::on_sample(mode);
    ui.click("New").type_text("Knee\n").keys("Enter").type_text("side-kick-3\n");
    ui
}

/// The last digit of each frame's file, or `-` for a frame with no picture.
fn strip(ui: &Harness) -> String {
    let file = |frame: &vscc_core::Frame| Some(&ui.character().pictures.get(frame.picture?)?.file);
    let digit = |frame| file(frame).and_then(|file| file.chars().rfind(char::is_ascii_digit)).unwrap_or('-');
    ui.current_move().frames.iter().map(digit).collect()
}

/// On frame 3 of a move whose four frames show pictures 1 to 4.
fn on_four_frames() -> Harness {
    let mut ui = on_kick();
    ui.click("New").type_text("Four\n").click("Choose").type_text("straight").click("Use all").keys("Right Right");
    assert_eq!((strip(&ui).as_str(), ui.value("Frame number").as_str()), ("1234", "3 of 4"));
    ui
}

mod graphical_display {
    use super::*;

    #[test]
    fn clicking_a_side_pane_makes_it_current() {
        let mut ui = on_four_frames();
        assert_eq!(ui.click("Pane 1").value("Pane"), "straight-1.png");
        assert_eq!(ui.click("Pane 2").value("Frame number"), "2 of 4");
    }

    #[test]
    fn the_popup_between_panes_inserts_each_kind_of_frame() {
        let kinds =
            [("copy of previous", "12234"), ("copy of next", "12334"), ("from clipboard", "12434"), ("blank", "12-34")];
        for (kind, expected) in kinds {
            let mut ui = on_four_frames();
            ui.keys("End Ctrl+C Left").right_click("Gap 3").click(&format!("Insert {kind}"));
            assert_eq!((strip(&ui).as_str(), ui.value("Frame number").as_str()), (expected, "3 of 5"));
        }
    }

    #[test]
    fn the_popup_on_a_picture_cuts_copies_pastes_chooses_and_removes() {
        let mut ui = on_four_frames();
        assert_eq!(strip(ui.right_click("Pane 2").click("Cut")), "134");
        assert_eq!(strip(ui.right_click("Pane 3").click("Paste")), "1342");
        assert_eq!(strip(ui.right_click("Pane").click("Copy").keys("Home Ctrl+V")), "12342");
        assert_eq!(strip(ui.right_click("Pane 1").click("Remove")), "2342");
        assert_eq!(strip(ui.right_click("Pane").click("Choose").type_text("jab-1\n")), "1342");
    }

    #[test]
    fn frames_are_reordered_by_dragging_or_by_key() {
        let mut ui = on_four_frames();
        let (from, to) = (ui.at("Pane 1"), ui.at("Gap 4"));
        assert_eq!(strip(ui.send(Event::drag(from, to))), "2314");
        let (from, to) = (ui.at("Frame 4"), ui.at("Edge 1"));
        assert_eq!(strip(ui.send(Event::drag(from, to))), "2431");
        assert_eq!(strip(ui.keys("Ctrl+Left")), "4231");
        assert_eq!(strip(ui.keys("Ctrl+Z Ctrl+Z Ctrl+Z")), "1234");
    }

    #[test]
    fn a_missing_picture_is_named_in_the_pane() {
        let mut ui = on_kick();
        ui.character().pictures.get(ui.frame().picture.unwrap()).unwrap().contents.reload(vscc_core::Place::Missing);
        ui.keys("O").assert_screen("missing-picture");
    }

    #[test]
    fn zoom_and_pan_move_the_view_and_not_the_character() {
        let mut ui = on_kick();
        let before = ui.control("Attack box 1").area;
        assert_eq!(ui.choose("Zoom", "x1").control("Attack box 1").area.width, ui.frame().boxes[0].width());
        let (from, zoomed) = (ui.at("Pane"), ui.control("Attack box 1").area);
        ui.send(Event::drag_with(from, from.offset(-9, 7), MouseButton::Middle, Modifiers::NONE));
        assert_eq!(ui.control("Attack box 1").area, zoomed.offset(-9, 7));
        assert_eq!(ui.keys("0").control("Attack box 1").area, before);
        assert!(!ui.cx().draft.is_modified());
    }

    #[test]
    fn playback_runs_at_sixty_ticks_a_second_with_sound() {
        let mut ui = on_kick();
        let startup: u16 = ui.current_move().frames[..2].iter().map(|frame| frame.ticks.0).sum();
        ui.keys("Home Space").wait(Ticks(startup).millis() - 8);
        assert_eq!(ui.keys("Space").value("Frame number"), "2 of 6");
        ui.sounds();
        ui.click("Play").wait(Ticks(startup).millis() + 8);
        assert_eq!(ui.keys("Space").value("Frame number"), "3 of 6");
        assert_eq!(ui.sounds().len(), ui.current_move().frames[..3].iter().filter_map(|frame| frame.sound).count());
        assert!(ui.current_move().frames[..3].iter().any(|frame| frame.sound.is_some()));
    }
}

mod timeline {
    use super::*;

    #[test]
    fn dragging_an_edge_retimes_in_one_undo_step() {
        let mut ui = on_kick();
        let (before, cell) = (ui.frame().ticks.0, ui.control("Frame 3").area.width / i32::from(ui.frame().ticks.0));
        ui.drag("Edge 3", 5 * cell, 0);
        assert!(ui.value("Frame data").contains(&format!("active {}", before + 5)));
        assert_eq!(ui.keys("Ctrl+Z").frame().ticks.0, before);
        assert!(!ui.cx().draft.is_modified());
    }

    #[test]
    fn selected_frames_change_together() {
        let mut ui = on_four_frames();
        ui.click("Frame 1").click_with("Frame 2", MouseButton::Left, Modifiers::LEFT_SHIFT);
        ui.click_with("Frame 4", MouseButton::Left, Modifiers::CTRL).fill("Ticks", "9\n");
        assert_eq!(ui.current_move().frames.iter().map(|frame| frame.ticks.0).collect::<Vec<_>>(), [9, 9, 4, 9]);
        assert_eq!(strip(ui.keys("Delete")), "3");
    }

    #[test]
    fn a_ctrl_click_takes_a_frame_out_of_the_selection() {
        let mut ui = on_four_frames();
        ui.keys("Ctrl+A").click_with("Frame 2", MouseButton::Left, Modifiers::CTRL);
        assert_eq!(strip(ui.keys("Delete")), "2");
    }

    #[test]
    fn selected_frames_become_the_loop() {
        let mut ui = on_four_frames();
        ui.keys("Ctrl+Shift+Left").right_click("Frame 2").click("Loop").click("Frame more").click("Times/+");
        assert_eq!(
            ui.current_move().looping.map(|looping| (looping.first, looping.last, looping.repeat)),
            Some((1, 2, Repeat::Times(3)))
        );
        assert_eq!(ui.assert_screen("loop").value("Frame data"), "32 ticks");
    }
}

mod move_control_group {
    use super::*;

    #[test]
    fn a_blank_character_has_the_five_moves_in_its_selectbox() {
        let mut ui = Harness::new(Character::blank("Blank"), Mode::Large);
        for name in ["Intro", "Struck", "Knockdown", "Win"] {
            assert_eq!(ui.value("Move name"), name);
            ui.click("Move name/+");
        }
        assert_eq!(ui.value("Move name"), "Die");
        assert_eq!(ui.keys("PgUp").value("Move name"), "Win");
        assert!(!ui.click("Move more").control("Delete move").enabled);
    }

    #[test]
    fn a_move_is_renamed_but_not_to_a_name_that_is_taken() {
        let mut ui = on_kick();
        ui.click("Rename").type_text("jab\n");
        assert_eq!(ui.value("Objection"), "Another move has that name.");
        assert_eq!(ui.fill("Name", " Boot \n").value("Move name"), "Boot");
    }

    #[test]
    fn search_finds_by_name_or_input_as_one_types() {
        let mut ui = on_kick();
        assert_eq!(ui.click("Search").type_text("SWE\n").value("Move name"), "Sweep");
        assert_eq!(ui.keys("Ctrl+F").type_text("236a\n").value("Joystick"), "236A");
    }

    #[test]
    fn a_duplicate_gets_its_own_name_and_input_and_can_be_deleted() {
        let mut ui = on_kick();
        let (original, count) = (ui.current_move().clone(), ui.character().moves.len());
        ui.click("Move more").click("Duplicate");
        assert_eq!((ui.current_move().name.as_str(), &ui.current_move().frames), ("Side Kick copy", &original.frames));
        assert_ne!(ui.current_move().inputs(), original.inputs());
        assert_eq!(ui.click("Delete move").character().moves.len(), count);
        assert_eq!(ui.keys("R").type_text("Kick 2\n").click("Duplicate").current_move().name, "Kick 2 copy");
    }

    #[test]
    fn undo_returns_to_where_the_edit_was_made() {
        let mut ui = on_kick();
        ui.click("Ticks/+").keys("PgDn PgDn").click("Undo");
        assert_eq!((ui.value("Move name").as_str(), ui.value("Frame number").as_str()), ("Side Kick", "3 of 6"));
        assert_eq!(ui.keys("PgDn").click("Redo").value("Move name"), "Side Kick");
        assert!(ui.cx().draft.is_modified());
    }
}

mod input_group {
    use super::*;

    #[test]
    fn a_motion_and_its_buttons_are_clicked_in() {
        for mode in Mode::ALL {
            let mut ui = on_new_move(mode);
            ui.click("Remove input").click("Back").click("Forward").click("Buttons/X").click("Buttons/Y");
            assert_eq!(ui.value("Joystick"), "46X+Y");
            assert_eq!(ui.click("Charge").click("Buttons/X").value("Joystick"), "[4]6Y");
            assert_eq!(ui.click("Clear stick").value("Joystick"), "5Y");
        }
    }

    #[test]
    fn a_move_may_have_alternative_inputs() {
        let mut ui = on_kick();
        ui.click("Add input").click("Joystick").type_text("214 z\n");
        assert_eq!(ui.current_move().inputs().iter().map(ToString::to_string).collect::<Vec<_>>(), ["5B", "214Z"]);
        assert_eq!(ui.click("Inputs/-").value("Joystick"), "5B");
    }

    #[test]
    fn an_input_that_can_never_come_out_is_pointed_out() {
        let mut ui = on_new_move(Mode::Large);
        assert!(!ui.control("Joystick").help.contains("never"));
        ui.click("Joystick").type_text("5A\n");
        assert!(ui.control("Joystick").help.contains("never comes out: Jab wins"));
        assert!(!ui.click("Forward").control("Joystick").help.contains("never"));
    }

    #[test]
    fn a_move_always_has_somewhere_to_start() {
        let mut ui = on_kick();
        assert_eq!(ui.click("Air").click("Stand").current_move().environments, Environment::AIR);
        assert_eq!(ui.click("Air").current_move().environments, Environment::AIR);
    }

    #[test]
    fn system_gives_a_move_a_free_role_and_its_name() {
        let mut ui = Harness::new(Character::blank("Blank"), Mode::Large);
        ui.click("New").keys("Enter").click("System");
        assert_eq!((ui.current_move().role(), ui.value("Move name").as_str()), (Some(Role::Stand), "Stand"));
        assert_eq!(ui.click("Role/+").current_move().role(), Some(Role::Walk));
        assert_eq!(ui.click("Player").value("Joystick"), "5A");
    }
}

mod basic_group {
    use super::*;

    #[test]
    fn the_frame_bar_steps_and_inserts() {
        let mut ui = on_four_frames();
        assert_eq!(strip(ui.click("Prev. Frame").click("New Frame Before")), "12234");
        assert_eq!(strip(ui.click("Next Frame").click("Next Frame").click("New Frame After")), "122334");
        assert_eq!(strip(ui.keys("Home Insert")), "1122334");
    }

    #[test]
    fn a_new_frame_does_not_push_a_second_time() {
        let mut ui = on_new_move(Mode::Large);
        ui.fill("Speed X", "2.5\n").keys("Insert");
        assert_eq!(
            ui.current_move().frames.iter().map(|frame| frame.speed_change.x).collect::<Vec<_>>(),
            [Speed(640), Speed(0)]
        );
    }

    #[test]
    fn a_new_frame_before_the_start_of_a_hit_belongs_to_that_hit() {
        let mut ui = on_kick();
        ui.keys("Insert").click("Hit more").click("New hit").click("New Frame Before");
        assert_eq!(ui.current_move().hit_runs().collect::<Vec<_>>(), [2..3, 3..5]);
    }

    #[test]
    fn a_frame_gets_target_boxes_with_its_first_picture_only() {
        let mut ui = on_new_move(Mode::Large);
        assert!(!ui.frame().targets.is_empty());
        ui.keys("T Backspace Backspace Backspace Backspace Backspace Backspace");
        assert_eq!(ui.keys("Enter").type_text("jab-1\n").frame().targets, []);
    }

    #[test]
    fn a_fighter_with_no_sounds_is_offered_the_import() {
        let mut ui = Harness::new(Character::blank("Blank"), Mode::Large);
        assert!(ui.assert_tidy().click("Sound").has("As is"));
    }

    #[test]
    fn one_sound_imported_from_a_frame_goes_on_it_in_the_same_undo_step() {
        let desk = crate::files::Desk::new();
        let mut ui = desk.ken();
        let before = ui.keys("Insert").character().clone();
        assert_eq!(ui.click("Sound").type_text(&desk.typed("art/hit.wav")).value("Sound"), "hit.wav");
        assert_eq!(ui.character().frames().filter(|frame| frame.sound.is_some()).count(), 1);
        assert_eq!(ui.keys("Ctrl+Z").character(), &before);
        assert_eq!(ui.keys("F3").type_text(&desk.typed("art/hit.wav")).frame().sound, None, "F3 only imports");
    }

    #[test]
    fn sound_graphic_and_facing_are_set() {
        let mut ui = on_kick();
        assert_eq!(ui.choose("Sound", "block.wav").value("Sound"), "block.wav");
        assert_eq!(ui.click("Play sound").sounds().len(), 2);
        assert_eq!(ui.click("Picture").type_text("jab-2\n").value("Pane"), "jab-2.png");
        ui.click("Change facing").click("Flip picture").click("Remove");
        assert!(ui.frame().turn && ui.frame().flip && ui.frame().picture.is_none());
    }

    #[test]
    fn every_control_has_help_and_all_but_the_pad_are_reached_by_tab() {
        let mut ui = on_kick();
        let idle = ui.help_line();
        for page in 0..2 {
            let mut reached = Vec::new();
            for _ in 0..100 {
                let focused = ui.keys("Tab").app.controls().into_iter().find(|control| control.focused).unwrap();
                assert_ne!(ui.help_line(), idle, "{}", focused.name);
                reached.push(focused.name);
            }
            let mut missed = ui.app.controls();
            missed.retain(|control| {
                control.interactive && control.enabled && control.owner.is_none() && !reached.contains(&control.name)
            });
            let pad_and_pictures = if page == 0 { 9 + 2 } else { 1 };
            assert_eq!(missed.len(), pad_and_pictures, "{missed:#?}");
            ui.click("Move more").click("Frame more").click("Motion more").click("Hit more");
        }
    }
}

mod movement_group {
    use super::*;

    #[test]
    fn the_speed_arrow_is_dragged_and_leads_from_the_previous_one() {
        let mut ui = on_new_move(Mode::Large);
        let origin = ui.at("Speed arrow tip");
        ui.drag("Speed arrow tip", 32, -16);
        assert_eq!((ui.value("Speed X").as_str(), ui.value("Speed Y").as_str()), ("+2.5", "+1.25"));
        assert_eq!(ui.keys("Insert").at("Speed arrow tip").x, origin.x + 32);
        assert_eq!(ui.click("Zero X speed").click("Zero Y speed").at("Speed arrow tip"), origin);
    }

    #[test]
    fn the_offset_is_dragged_typed_or_nudged() {
        let mut ui = on_kick();
        let boxes = ui.frame().targets.clone();
        ui.choose("Zoom", "x2").click("Offset").drag("Pane", 10, -6);
        assert_eq!(ui.frame().offset, Point::new(5, 3));
        ui.fill("Offset X", "-7\n").keys("LShift+Up");
        assert_eq!((ui.frame().offset, &ui.frame().targets), (Point::new(-7, 4), &boxes));
    }
}

mod collision_group {
    use super::*;

    #[test]
    fn attack_brings_a_box_and_fair_damage_and_block_takes_it_over() {
        let mut ui = on_new_move(Mode::Large);
        assert!(!ui.control("Damage").enabled);
        ui.fill("Ticks", "20\n").click("Attack");
        assert_eq!(ui.frame().boxes_of(Contact::Attack).len(), 1);
        assert!(ui.value("Damage").parse::<u32>().unwrap() > 20);
        assert_eq!(ui.click("Block").frame().boxes_of(Contact::Block).len(), 1);
        assert_eq!(ui.click("Block").frame().boxes, []);
    }

    #[test]
    fn left_shift_moves_a_box_and_right_shift_resizes_it() {
        let mut ui = on_kick();
        let (attack, target) = (ui.frame().boxes[0], ui.frame().targets[1]);
        ui.click("Attack box").keys("LShift+Right LShift+Up RShift+Right RShift+Right");
        assert_eq!(ui.frame().boxes[0], vscc_core::Rect { right: attack.right + 3, ..attack.shifted(1, 1) });
        ui.click("Target box").click("Target box").keys("RShift+Down");
        assert_eq!(ui.frame().targets[1], vscc_core::Rect { top: target.top - 1, ..target });
    }

    #[test]
    fn boxes_are_moved_resized_drawn_and_deleted_by_mouse() {
        let mut ui = on_kick();
        let was = ui.choose("Zoom", "x2").frame().boxes[0];
        assert_eq!(ui.keys("A").drag("Attack box 1", 4, -40).frame().boxes[0], was.shifted(2, 20));
        let corner = ui.control("Attack box 1").area.origin();
        ui.send(Event::drag(corner, corner.offset(-6, -2)));
        assert_eq!((ui.frame().boxes[0].width(), ui.frame().boxes[0].height()), (was.width() + 3, was.height() + 1));
        let empty = ui.control("Pane").area.origin().offset(6, 150);
        ui.send(Event::drag(empty, empty.offset(20, 30)));
        assert_eq!((ui.frame().boxes[1].width(), ui.frame().boxes[1].height()), (10, 15));
        assert_eq!(ui.keys("Backspace").frame().boxes.len(), 1);
        assert_eq!(ui.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z").frame().boxes, [was]);
    }

    #[test]
    fn picked_boxes_are_copied_to_the_following_frames() {
        let mut ui = on_kick();
        let last_targets = ui.current_move().frames[5].targets.clone();
        ui.keys("A").choose("Auto box", "Copy to following frames");
        assert!(ui.current_move().frames[3..].iter().all(|frame| frame.boxes == ui.frame().boxes));
        assert_eq!(ui.current_move().frames[5].targets, last_targets);
    }

    #[test]
    fn auto_box_finds_the_attack() {
        let mut ui = on_four_frames();
        ui.choose("Auto box", "Auto box the whole move");
        assert!(ui.current_move().hit_runs().count() == 1 && !ui.current_move().frames[0].strikes());
    }

    #[test]
    fn the_impact_arrow_is_dragged_and_z_knocks_down() {
        let mut ui = on_kick();
        ui.drag("Impact arrow tip", 0, -32).click("Z impact");
        assert_eq!(ui.value("Impact Y"), "+2.5");
        assert!(ui.assert_screen("z-impact").value("Frame data").contains("knocks down"));
    }

    #[test]
    fn adjusting_damage_shows_as_black_or_white_karma() {
        let mut ui = on_kick();
        let (fair, total) = (ui.value("Damage"), ui.cx().draft.karma());
        assert_eq!(ui.value("Move's Karma"), "");
        assert_eq!(ui.click("Damage/+").click("Damage/+").value("Move's Karma"), "black 2");
        assert_eq!(ui.cx().draft.karma(), total - 2);
        assert_eq!(ui.click("Fair").click("Damage/-").value("Move's Karma"), "white 1");
        assert!(ui.click("Move's Karma").value("Sum").contains(&format!("Fair damage {fair}")));
    }

    #[test]
    fn an_edit_that_leaves_no_fair_damage_says_so_and_what_to_do() {
        for mode in Mode::ALL {
            let mut ui = Harness::on_sample(mode);
            ui.keys("4 A").keys(&"RShift+Up ".repeat(100));
            while ui.value("Damage") != "1" || !ui.help_line().starts_with("Damage is down") {
                assert!(ui.keys("RShift+Right").frame().boxes[0].width() < 900);
            }
            assert!(ui.keys("Ctrl+D").help_line().contains("copy"));
            assert!(ui.keys("1").click("Move's Karma").assert_tidy().value("Advice").contains("shrink"));
            assert!(ui.keys("Esc").click("Fighter's Karma").assert_tidy().has("Sum"));
        }
    }

    #[test]
    fn damage_follows_the_boxes_unless_pinned() {
        let mut ui = on_kick();
        let before = ui.value("Damage");
        let grown = ui.keys("A").keys(&"RShift+Up ".repeat(40)).value("Damage");
        assert!(grown.parse::<u32>().unwrap() < before.parse().unwrap());
        ui.click("Pin").keys(&"RShift+Up ".repeat(40));
        assert_eq!(ui.current_move().damage, Damage::Pinned(grown.parse().unwrap()));
        assert!(ui.value("Move's Karma").starts_with("black"));
    }
}

#[test]
fn a_folder_that_is_not_named_after_its_fighter_is_shown() {
    let desk = tempfile::tempdir().unwrap();
    for (name, is_shown) in [("Hero", false), ("Hero2", true)] {
        let folder = desk.path().join(name);
        vscc_project::Directory::create(&folder, &Character::blank("Hero")).unwrap();
        let mut ui = Harness::of(vscc::launch::editor_app(Some(&folder), Some(Mode::Large), None).unwrap());
        assert_eq!(ui.assert_tidy().has("Home") && ui.value("Home").ends_with(name), is_shown);
        assert!(ui.control("Fighter").help.ends_with(name));
    }
}

#[test]
fn more_holds_the_rest_of_the_model() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        let jab = ui.character().moves.named("Jab").map(|(id, _)| id);
        ui.keys("1").click("Move more").choose("Next", "Jab").choose("On hit", "Jab").click("Super");
        ui.fill("Meter cost", "500").fill("Meter gain", "7").fill("Lifetime", "33\n");
        ui.keys("2")
            .click("Frame more")
            .choose("Loop", "While held")
            .click("to/+")
            .click("End of move")
            .click("Upside down");
        ui.fill("Opacity", "50").choose("Spawn", "Jab").fill("Spawn Y", "12\n");
        ui.keys("3").click("Motion more").fill("Step X", "8").fill("Friction", "40\n");
        ui.keys("4")
            .click("Hit more")
            .click("Heavy")
            .fill("Freeze", "3")
            .fill("Share", "2")
            .choose("Guard", "Overhead");
        ui.choose("Hit sound", "block.wav")
            .click("New hit")
            .click("Grab")
            .click("Hold")
            .fill("Hold X", "21\n")
            .assert_tidy();

        let (edited, frame) = (ui.current_move(), ui.frame());
        assert_eq!((edited.next, edited.on_hit, edited.rank), (jab, jab, Rank::Super));
        assert_eq!((edited.meter_cost, edited.meter_gain, edited.lifetime.0, edited.friction.0), (500, 7, 33, 40));
        assert_eq!(
            edited.looping.map(|looping| (looping.first, looping.last, looping.repeat)),
            Some((2, 3, Repeat::WhileHeld))
        );
        assert!(frame.ends_move && frame.flip_vertical && frame.new_hit);
        assert_eq!((frame.opacity, frame.shift.x, frame.contact), (Percent(50), 8, Contact::Grab));
        assert_eq!((frame.spawn.map(|spawn| spawn.offset.y), frame.hold.map(|hold| hold.x)), (Some(12), Some(21)));
        let hit = edited.hit_of(2);
        assert_eq!(
            (hit.weight, hit.freeze(), hit.share, hit.guard),
            (Weight::Heavy, Ticks(3), 2, Some(Guard::Overhead))
        );
        assert_eq!(ui.value("Hit sound"), "block.wav");

        ui.click("Fighter").fill("Name", "Zed").fill("Life", "900").fill("Gravity", "0.5").fill("Art scale", "200");
        ui.fill("Body width", "30").click("Close");
        let fighter = ui.character();
        assert_eq!((fighter.name.as_str(), fighter.life, fighter.gravity), ("Zed", 900, Speed(128)));
        assert_eq!((fighter.art_scale, fighter.body_width), (Percent(200), Some(30)));
    }
}

#[test]
fn the_first_button_clicked_for_a_new_move_is_its_only_one() {
    let mut ui = Harness::new(Character::blank("Blank"), Mode::Large);
    assert_eq!(ui.click("New").type_text("Knee\n").click("Buttons/A").value("Joystick"), "5A");
    assert_eq!(ui.click("Forward").click("Buttons/X").value("Joystick"), "6X");
    assert_eq!(ui.click("Buttons/A").value("Joystick"), "6A+X");
    assert_eq!(ui.click("Buttons/X").click("Buttons/B").value("Joystick"), "6A+B");
}

#[test]
fn a_projectiles_advantage_is_said_to_be_point_blank() {
    for mode in Mode::ALL {
        let mut ui = Harness::on_sample(mode);
        for (name, is_said) in [("Jab", false), ("Ember Palm", true)] {
            let line = ui.go_to(name, 0).assert_tidy().at("Frame data");
            ui.app.run(|cx| cx.repaint());
            assert_eq!(ui.send([Event::hover(line)]).help_line().contains("point-blank"), is_said);
            assert_eq!(ui.value("Frame data").contains("point-blank"), is_said && mode == Mode::Large);
        }
    }
}
