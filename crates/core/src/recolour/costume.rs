//! Judging which colours of a fighter are costume, and which are skin, outline and greys.

use std::ops::Range;

use vscc_media::{Sprite, Tone};

const SKIN_HUES: Range<f32> = 33.0..77.0;
/// Shadows on skin reach into these, where red cloth also lies.
const RUDDY_HUES: Range<f32> = 12.0..33.0;
const GREY_CHROMA: f32 = 0.03;
/// Off-white cloth is warm, and more colourful than other greys.
const OFF_WHITE_CHROMA: f32 = 0.042;
/// Artists shade white, grey and black with blue or violet.
const COOL_SHADOW_CHROMA: f32 = 0.06;
/// The most chroma that counts as skin, unless the fighter's face has more.
const SKIN_CHROMA: f32 = 0.125;
const BLACK_LIGHTNESS: f32 = 0.2;
/// The shades of one cloth lie within this many degrees of its hue.
const RAMP_HUE_RANGE: f32 = 42.0;
/// The shades of the trim lie within this many degrees of its hue.
pub const TRIM_HUE_RANGE: f32 = 72.0;
/// A colour this near to one of the standing picture is the same material.
const SAME_MATERIAL: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Cloth,
    Trim,
    Other,
}

/// A set of shades that a user recolours together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ramp {
    Cloth,
    /// Counted in sixths of the colour wheel from the commonest trim.
    Trim(u8),
    Skin,
    Greys,
    Blacks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Material {
    Outline,
    Grey,
    /// Also hair and leather, which have the same colours.
    Skin,
    Dyed,
}

/// One colour of the standing picture, and where its pixels are.
#[derive(Clone, Copy, Debug)]
struct Swatch {
    tone: Tone,
    material: Material,
    pixels: f32,
    on_edge: f32,
    in_head: f32,
    beside_skin: f32,
}

#[derive(Clone, Debug)]
pub struct Costume {
    /// The average of the main cloth.
    pub cloth: Tone,
    pub trim_hue: f32,
    cloth_material: Material,
    skin_chroma: f32,
    known: Vec<(Tone, Region)>,
}

impl Costume {
    pub fn of(standing: &Sprite) -> Self {
        let mut swatches = measure_swatches(standing);
        let face = swatches.iter().filter(|it| it.could_be_a_face() && it.in_head > 0.0);
        let face = face.max_by(|a, b| a.in_head.total_cmp(&b.in_head));
        let skin_chroma = face.map_or(SKIN_CHROMA, |face| (face.tone.chroma + 0.05).max(SKIN_CHROMA));
        let silhouette: f32 = swatches.iter().map(|swatch| swatch.on_edge).sum();
        for swatch in &mut swatches {
            swatch.material = swatch.judged(skin_chroma, silhouette);
        }

        let (cloth_material, candidates) = cloth_candidates(&swatches);
        let hue = commonest_hue(&candidates);
        let is_cloth = |swatch: &Swatch| {
            candidates.iter().any(|candidate| candidate.tone == swatch.tone)
                && (cloth_material != Material::Dyed || swatch.tone.hue_difference(hue).abs() <= RAMP_HUE_RANGE)
        };
        let part = |swatch: &Swatch| match swatch.material {
            _ if is_cloth(swatch) => Region::Cloth,
            Material::Dyed => Region::Trim,
            _ => Region::Other,
        };
        let all = |wanted: Region| swatches.iter().copied().filter(|swatch| part(swatch) == wanted).collect::<Vec<_>>();
        let cloth = all(Region::Cloth);
        Self {
            cloth: Tone {
                lightness: mean(&cloth, |tone| tone.lightness),
                chroma: mean(&cloth, |tone| tone.chroma),
                hue,
            },
            trim_hue: commonest_hue(&all(Region::Trim)),
            cloth_material,
            skin_chroma,
            known: swatches.iter().map(|swatch| (swatch.tone, part(swatch))).collect(),
        }
    }

    pub fn ramp(&self, tone: Tone) -> Ramp {
        match self.part(tone) {
            Region::Cloth => Ramp::Cloth,
            Region::Trim if tone.hue_difference(self.trim_hue).abs() <= TRIM_HUE_RANGE => Ramp::Trim(0),
            Region::Trim => Ramp::Trim((tone.hue_difference(self.trim_hue) / 60.0).round().rem_euclid(6.0) as u8),
            Region::Other if tone.lightness < 0.3 => Ramp::Blacks,
            Region::Other if material_of(tone, self.skin_chroma) == Material::Grey => Ramp::Greys,
            Region::Other => Ramp::Skin,
        }
    }

    /// Classifies any colour, including one that the standing picture does not have.
    pub fn part(&self, tone: Tone) -> Region {
        let material = material_of(tone, self.skin_chroma);
        let nearest = self.known.iter().map(|&(known, part)| (known.distance(tone), part));
        match nearest.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, part)) if distance < SAME_MATERIAL => part,
            _ if material == Material::Dyed => {
                let is_on_the_ramp =
                    self.cloth_material == material && tone.hue_difference(self.cloth.hue).abs() <= RAMP_HUE_RANGE;
                if is_on_the_ramp { Region::Cloth } else { Region::Trim }
            }
            Some((_, Region::Cloth)) if material == self.cloth_material => Region::Cloth,
            _ => Region::Other,
        }
    }
}

/// Guesses the material from the colour alone, without regard to where it is used.
fn material_of(tone: Tone, skin_chroma: f32) -> Material {
    let grey_chroma = match tone.hue {
        12.0..100.0 => OFF_WHITE_CHROMA,
        250.0..335.0 => COOL_SHADOW_CHROMA,
        _ => GREY_CHROMA,
    };
    let is_flushed = RUDDY_HUES.contains(&tone.hue) && tone.lightness > 0.6;
    if tone.lightness < BLACK_LIGHTNESS || tone.chroma < grey_chroma {
        Material::Grey
    } else if (SKIN_HUES.contains(&tone.hue) || is_flushed) && tone.chroma <= skin_chroma {
        Material::Skin
    } else {
        Material::Dyed
    }
}

impl Swatch {
    fn could_be_a_face(&self) -> bool {
        self.material == Material::Skin && self.tone.lightness > 0.5
    }

    fn judged(&self, skin_chroma: f32, silhouette: f32) -> Material {
        let tone = self.tone;
        let draws_the_edge = self.on_edge > silhouette * 0.35 && self.on_edge > self.pixels * 0.25;
        let shades_skin =
            RUDDY_HUES.contains(&tone.hue) && tone.chroma <= skin_chroma && self.beside_skin > self.pixels * 0.2;
        match material_of(tone, skin_chroma) {
            _ if draws_the_edge && tone.lightness < 0.36 => Material::Outline,
            Material::Dyed if shades_skin => Material::Skin,
            material => material,
        }
    }
}

fn measure_swatches(sprite: &Sprite) -> Vec<Swatch> {
    const BRIGHTEST_SKIN: f32 = 0.175;
    let swatch = |tone| {
        let material = material_of(tone, BRIGHTEST_SKIN);
        Swatch { tone, material, pixels: 0.0, on_edge: 0.0, in_head: 0.0, beside_skin: 0.0 }
    };
    let mut swatches: Vec<Swatch> = sprite.colours.iter().copied().map(Tone::of).map(swatch).collect();
    let (width, height) = (usize::from(sprite.width), usize::from(sprite.height));
    let at = |x: usize, y: usize| {
        let index = if x < width && y < height { sprite.pixels.get(y * width + x) } else { None };
        usize::from(index.copied().unwrap_or(0))
    };
    // Under tall hair or a hat the face starts lower.
    let is_complexion = |x, y| at(x, y) != 0 && swatches.get(at(x, y)).is_some_and(Swatch::could_be_a_face);
    let forehead = (0..height / 2).find(|&y| (0..width).filter(|&x| is_complexion(x, y)).count() >= 3);
    let chin = (height / 4).max(forehead.unwrap_or(0) + height / 8);
    // Some of the rows of a large picture tell as much as all of them.
    let rows = (0..height).step_by(1 + width * height / 65_536);
    for (x, y) in rows.flat_map(|y| (0..width).map(move |x| (x, y))).filter(|&(x, y)| at(x, y) != 0) {
        let around = [at(x.wrapping_sub(1), y), at(x + 1, y), at(x, y.wrapping_sub(1)), at(x, y + 1)];
        let is_skin =
            |&index: &usize| index != 0 && swatches.get(index).is_some_and(|it| it.material == Material::Skin);
        let is_beside_skin = around.iter().any(is_skin);
        if let Some(swatch) = swatches.get_mut(at(x, y)) {
            swatch.pixels += 1.0;
            swatch.on_edge += f32::from(around.contains(&0));
            swatch.in_head += f32::from(y < chin);
            swatch.beside_skin += f32::from(is_beside_skin);
        }
    }
    swatches.retain(|swatch| swatch.pixels > 0.0);
    swatches
}

/// The colours that may be the main cloth. With little dyed cloth, the costume is taken to be white, grey or black, or
/// else leather. Failing those it is the skin or fur, so that the options still differ.
fn cloth_candidates(swatches: &[Swatch]) -> (Material, Vec<Swatch>) {
    let made_of = |material| swatches.iter().copied().filter(|it| it.material == material).collect::<Vec<_>>();
    let share = |part: &[Swatch]| total(part) / total(swatches);
    let (dyed, mut greys, skin) = (made_of(Material::Dyed), made_of(Material::Grey), made_of(Material::Skin));
    let leather: Vec<Swatch> = skin.iter().copied().filter(|swatch| swatch.in_head < swatch.pixels * 0.02).collect();
    if share(&dyed) < 0.15 && share(&greys) > 0.25 {
        // Black hair is no part of a white suit.
        let commonest = greys.iter().max_by(|a, b| a.pixels.total_cmp(&b.pixels)).map_or(0.0, |it| it.tone.lightness);
        let reach = 0.12 + commonest * 0.27;
        greys.retain(|swatch| (swatch.tone.lightness - commonest).abs() < reach);
        return (Material::Grey, greys);
    }
    let in_turn = [(Material::Dyed, dyed), (Material::Skin, leather), (Material::Skin, skin)];
    in_turn.into_iter().find(|(_, part)| share(part) > 0.03).unwrap_or((Material::Grey, swatches.to_vec()))
}

fn total(swatches: &[Swatch]) -> f32 {
    swatches.iter().map(|swatch| swatch.pixels).sum()
}

fn mean(swatches: &[Swatch], of: impl Fn(Tone) -> f32) -> f32 {
    swatches.iter().map(|swatch| of(swatch.tone) * swatch.pixels).sum::<f32>() / total(swatches).max(1.0)
}

/// The middle of the ramp that covers the most pixels.
fn commonest_hue(swatches: &[Swatch]) -> f32 {
    let support = |hue: f32| -> f32 {
        swatches.iter().map(|it| it.pixels * (1.0 - it.tone.hue_difference(hue).abs() / RAMP_HUE_RANGE).max(0.0)).sum()
    };
    let supported = swatches.iter().map(|swatch| (support(swatch.tone.hue), swatch.tone.hue));
    supported.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, hue)| hue)
}
