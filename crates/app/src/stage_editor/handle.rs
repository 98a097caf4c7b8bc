//! The parts of a stage that can be moved, and the rules for moving them.

use std::fmt::{self, Display};

use vscc_arena::MAX_FIGHTERS;
use vscc_core::Point;
use vscc_game::{Platform, Stage};

/// In pixels of the stage.
const LEAST_SPAN: i16 = 16;
const LEAST_PLATFORM: i16 = 4;
const LEAST_HEIGHT: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Floor,
    Wall(Side),
    /// The line that no fighter's head is above.
    Height,
    Platform(usize),
    PlatformEnd(usize, Side),
    Start(usize),
    Layer(usize),
}

impl Handle {
    /// All but the layers, from the one that lies on top.
    pub fn all(stage: &Stage) -> impl Iterator<Item = Self> + use<> {
        let ends = |index| [Self::PlatformEnd(index, Side::Left), Self::PlatformEnd(index, Side::Right)];
        let (starts, platforms) = (0..stage.starts.len(), 0..stage.platforms.len());
        let lines = [Self::Floor, Self::Wall(Side::Left), Self::Wall(Side::Right), Self::Height];
        starts
            .map(Self::Start)
            .chain(platforms.clone().flat_map(ends))
            .chain(platforms.map(Self::Platform))
            .chain(lines)
    }

    /// None if the stage no longer has it. A line has 0 for the way that it runs.
    pub fn place(self, stage: &Stage) -> Option<Point> {
        Some(match self {
            Self::Floor => Point::new(0, stage.floor),
            Self::Wall(Side::Left) => Point::new(stage.left_wall, 0),
            Self::Wall(Side::Right) => Point::new(stage.right_wall, 0),
            Self::Height => Point::clamped(0, i32::from(stage.floor) - i32::from(stage.fighter_height)),
            Self::Platform(index) | Self::PlatformEnd(index, Side::Left) => {
                stage.platforms.get(index).map(|ledge| Point::new(ledge.left, ledge.top))?
            }
            Self::PlatformEnd(index, _) => {
                stage.platforms.get(index).map(|ledge| Point::new(ledge.right, ledge.top))?
            }
            Self::Start(index) => *stage.starts.get(index)?,
            Self::Layer(index) => stage.layers.get(index)?.at,
        })
    }

    /// Start places go along with what they stand on.
    pub fn move_to(self, stage: &mut Stage, to: Point) {
        let Some(from) = self.place(stage) else { return };
        match self {
            Self::Floor => {
                stage.starts.iter_mut().filter(|start| start.y == from.y).for_each(|start| start.y = to.y);
                stage.floor = to.y;
            }
            Self::Wall(Side::Left) => stage.left_wall = to.x.min(stage.right_wall.saturating_sub(LEAST_SPAN)),
            Self::Wall(Side::Right) => stage.right_wall = to.x.max(stage.left_wall.saturating_add(LEAST_SPAN)),
            Self::Height => stage.fighter_height = (i32::from(stage.floor) - i32::from(to.y)).max(LEAST_HEIGHT) as u16,
            Self::Platform(index) => {
                let (ledge, shifted) = (stage.platforms[index], |x: i16| x.saturating_sub(from.x).saturating_add(to.x));
                let on_it = stage.starts.iter_mut().filter(|start| start.y == ledge.top && spans(ledge, start.x));
                on_it.for_each(|start| *start = Point::new(shifted(start.x), to.y));
                stage.platforms[index] = Platform { left: to.x, right: shifted(ledge.right), top: to.y, ..ledge };
            }
            Self::PlatformEnd(index, side) => {
                let ledge = &mut stage.platforms[index];
                match side {
                    Side::Left => ledge.left = to.x.min(ledge.right.saturating_sub(LEAST_PLATFORM)),
                    Side::Right => ledge.right = to.x.max(ledge.left.saturating_add(LEAST_PLATFORM)),
                }
            }
            Self::Start(index) => stage.starts[index] = footing(stage, to),
            Self::Layer(index) => stage.layers[index].at = to,
        }
    }

    pub fn can_be_removed(self) -> bool {
        !matches!(self, Self::Floor | Self::Wall(_) | Self::Height)
    }

    pub fn remove(self, stage: &mut Stage) {
        match self {
            _ if self.place(stage).is_none() => {}
            Self::Platform(index) | Self::PlatformEnd(index, _) => {
                stage.platforms.remove(index);
                stage.starts = stage.starts.iter().map(|&start| footing(stage, start)).collect();
            }
            Self::Start(index) => _ = stage.starts.remove(index),
            Self::Layer(index) => drop(stage.layers.remove(index)),
            Self::Floor | Self::Wall(_) | Self::Height => {}
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Floor => "The floor: drag it to where fighters should stand.",
            Self::Wall(_) => "A wall: no fighter can pass it.",
            Self::Height => "The fighters' size. They grow in steps that keep them sharp, and never past this line.",
            Self::Platform(_) => "A platform, which fighters jump up through. Drag it or its ends; Delete removes it.",
            Self::PlatformEnd(..) => "Drag to make the platform longer or shorter.",
            Self::Start(_) => "Where this player starts. Drag it along the floor or onto a platform.",
            Self::Layer(0) => "Ctrl+drag draws a platform. The wheel zooms, and a drag then pans.",
            Self::Layer(_) => "Drag to place this layer. Ctrl+drag draws a platform, and the wheel zooms.",
        }
    }
}

impl Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |side: &Side| if *side == Side::Left { "left" } else { "right" };
        match self {
            Self::Floor => write!(f, "the floor"),
            Self::Wall(side) => write!(f, "the {} wall", name(side)),
            Self::Height => write!(f, "the size line"),
            Self::Platform(index) => write!(f, "platform {}", index + 1),
            Self::PlatformEnd(index, side) => write!(f, "the {} end of platform {}", name(side), index + 1),
            Self::Start(index) => write!(f, "start place {}", index + 1),
            Self::Layer(index) => write!(f, "layer {}", index + 1),
        }
    }
}

fn spans(ledge: Platform, x: i16) -> bool {
    (ledge.left..=ledge.right).contains(&x)
}

/// The nearest place between the walls that can be stood on.
fn footing(stage: &Stage, near: Point) -> Point {
    let x = near.x.max(stage.left_wall).min(stage.right_wall);
    let tops = stage.platforms.iter().filter(|&&ledge| spans(ledge, x) && ledge.top < stage.floor).map(|it| it.top);
    Point::new(x, tops.chain([stage.floor]).min_by_key(|top| top.abs_diff(near.y)).unwrap_or(stage.floor))
}

/// With no place given, it is low enough to jump onto, and beside the last.
pub fn add_platform(stage: &mut Stage, at: Option<Point>) -> Handle {
    let (count, reach) = (stage.platforms.len(), stage.span() / 10);
    let x = stage.middle() + [0, -3, 3][count % 3] * reach;
    let y = i32::from(stage.floor) - i32::from(stage.fighter_height) * (2 + count as i32 / 3 % 3 * 2) / 3;
    let (x, y) = at.map_or((x, y), |at| (at.x.into(), at.y.into()));
    let [left, right] = [x - reach, x + reach].map(|x| Point::clamped(x, y));
    stage.platforms.push(Platform { left: left.x, right: right.x, top: left.y, plank: true });
    Handle::Platform(count)
}

/// One alone would count for nothing, so the first comes with a second.
pub fn add_start(stage: &mut Stage, at: Option<Point>) -> Result<Handle, String> {
    const TENTHS: [i32; MAX_FIGHTERS] = [-2, 2, -4, 4, -1, 1, -3, 3];
    let count = stage.starts.len();
    let tenths = TENTHS.get(count).ok_or(format!("A match has at most {MAX_FIGHTERS} fighters."))?;
    let at = at.unwrap_or(Point::clamped(stage.middle() + tenths * stage.span() / 10, stage.floor.into()));
    stage.starts.push(footing(stage, at));
    if count == 0 {
        let opposite = Point::clamped(2 * stage.middle() - i32::from(at.x), stage.floor.into());
        stage.starts.push(footing(stage, opposite));
    }
    Ok(Handle::Start(count))
}
