//! The character's own settings. The receipt remembers what each was given, so that converting again can tell which of
//! them the user has changed.

use vscc_core::Character;
use vscc_core::sources::named_digest;

/// Copies the settings of `converted` to `character`: all of them if it `is_blank`, and otherwise those that still
/// have the value that the `earlier` conversion wrote. Returns the names of those that it left alone.
pub fn apply(
    character: &mut Character,
    converted: &Character,
    is_blank: bool,
    earlier: &[String],
    digests: &mut Vec<String>,
) -> Vec<String> {
    if is_blank {
        // A blank fighter starts with modern rules, which the original may not have.
        character.throw_break = converted.throw_break;
    }
    let (mut kept, untouched) = (Vec::new(), Character::default());
    let mut update = |name: &str, text: &dyn Fn(&Character) -> String, copy: &dyn Fn(&mut Character)| {
        let [now, new, unset] =
            [&*character, converted, &untouched].map(|own| named_digest(name, text(own).as_bytes()));
        // Counters come with their moves, and an earlier version of vscc may have left a setting out.
        let is_missing =
            now == unset && !earlier.contains(&new) && (!earlier.is_empty() || name.starts_with("counter"));
        if now != new && (is_blank || is_missing || earlier.contains(&now)) {
            copy(character);
        } else if now != new {
            kept.push(name.replace('-', " "));
        }
        digests.push(new);
    };
    let optional = |number: Option<u16>| number.map_or(String::new(), |number| number.to_string());
    update("name", &|own| own.name.clone(), &|own| own.name.clone_from(&converted.name));
    update("author", &|own| own.author.clone(), &|own| own.author.clone_from(&converted.author));
    update("life", &|own| own.life.to_string(), &|own| own.life = converted.life);
    update("gravity", &|own| own.gravity.0.to_string(), &|own| own.gravity = converted.gravity);
    update("body-width", &|own| optional(own.body_width), &|own| own.body_width = converted.body_width);
    update("art-scale", &|own| own.art_scale.0.to_string(), &|own| own.art_scale = converted.art_scale);
    update("portrait", &|own| optional(own.portrait.map(|slot| slot.0)), &|own| own.portrait = converted.portrait);
    let air_jump = |own: &Character| {
        let speed = own.air_jump_speed.map_or(String::new(), |speed| format!("{} {}", speed.x.0, speed.y.0));
        format!("{} {} {speed}", own.air_jumps, own.air_jump_height)
    };
    update("air-jumps", &air_jump, &|own| {
        (own.air_jumps, own.air_jump_height) = (converted.air_jumps, converted.air_jump_height);
        own.air_jump_speed = converted.air_jump_speed;
    });
    update("air-block", &|own| own.air_block.to_string(), &|own| own.air_block = converted.air_block);
    update("combo-scaling", &|own| own.scaling.0.to_string(), &|own| own.scaling = converted.scaling);
    update("input-buffer", &|own| own.input_buffer.0.to_string(), &|own| own.input_buffer = converted.input_buffer);
    for counter in &converted.counters {
        let text = |own: &Character| {
            let found = own.counter(&counter.name).map(|place| &own.counters[place]);
            found.map_or(String::new(), |it| format!("{} {} {}", it.start, it.most, it.timer))
        };
        let copy = |own: &mut Character| match own.counter(&counter.name).map(|place| &mut own.counters[place]) {
            Some(old) => (old.start, old.most, old.timer) = (counter.start, counter.most, counter.timer),
            None => own.counters.push(counter.clone()),
        };
        update(&format!("counter-{}", counter.name.to_lowercase().replace(' ', "-")), &text, &copy);
    }
    for (index, option) in converted.palettes.iter().enumerate() {
        let text = |own: &Character| {
            let swaps = own.palettes[index].swaps.iter().map(|(from, to)| format!("{from}{to}"));
            swaps.chain([own.palettes[index].automatic.to_string()]).collect()
        };
        let copy = |own: &mut Character| std::sync::Arc::make_mut(&mut own.palettes)[index] = option.clone();
        update(&format!("palette-{}", index + 2), &text, &copy);
    }
    kept
}
