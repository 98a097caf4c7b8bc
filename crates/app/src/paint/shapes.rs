//! Which pixels a shape covers, as rectangles.

use vscc_widgets::{Point, Rect, point, rect};

/// The square brush, `size` pixels a side, over a pixel.
pub fn dab(at: Point, size: i32) -> Rect {
    rect(at.x - (size - 1) / 2, at.y - (size - 1) / 2, size, size)
}

/// Both ends and every step between them.
pub fn line(from: Point, to: Point, size: i32) -> Vec<Rect> {
    let (offset, steps) = (to - from, from.distance(to).max(1));
    let part = |length: i32, step: i32| (f64::from(length) * f64::from(step) / f64::from(steps)).round() as i32;
    (0..=steps).map(|step| dab(from.offset(part(offset.x, step), part(offset.y, step)), size)).collect()
}

/// `outline` is its thickness, or nothing for a solid shape.
pub fn rectangle(area: Rect, outline: Option<i32>) -> Vec<Rect> {
    let Some(thickness) = outline.filter(|&thickness| !area.inset(thickness).is_empty()) else { return vec![area] };
    let mut rest = area;
    vec![rest.cut_top(thickness), rest.cut_bottom(thickness), rest.cut_left(thickness), rest.cut_right(thickness)]
}

/// The ellipse that touches each side of `area`.
pub fn ellipse(area: Rect, outline: Option<i32>) -> Vec<Rect> {
    // How far a row starts from the side. Rows outside the ellipse are empty.
    let indent = |row: i32| {
        if !(0..area.height).contains(&row) {
            return area.width;
        }
        let height = (2.0 * f64::from(row) + 1.0) / f64::from(area.height) - 1.0;
        let indent = f64::from(area.width) / 2.0 * (1.0 - (1.0 - height * height).sqrt());
        (indent.round() as i32).min((area.width - 1) / 2)
    };
    let spans = |row: i32| {
        let outer = indent(row);
        let inner =
            outline.map_or(area.width, |thick| (outer + thick).max(indent(row - thick)).max(indent(row + thick)));
        let length = (inner - outer).min(area.width - 2 * outer);
        [area.x + outer, area.right() - outer - length].map(|x| rect(x, area.y + row, length, 1))
    };
    (0..area.height).flat_map(spans).collect()
}

/// `to`, moved so that it makes a square with `from`.
pub fn squared(from: Point, to: Point) -> Point {
    let (offset, side) = (to - from, from.distance(to));
    let signed = |length: i32| if length < 0 { -side } else { side };
    from.offset(signed(offset.x), signed(offset.y))
}

/// `to`, moved onto the nearest level, upright or diagonal line through `from`.
pub fn straightened(from: Point, to: Point) -> Point {
    match ((to.x - from.x).abs(), (to.y - from.y).abs()) {
        (across, down) if across > 2 * down => point(to.x, from.y),
        (across, down) if down > 2 * across => point(from.x, to.y),
        _ => squared(from, to),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(size: (i32, i32), spans: &[Rect]) -> Vec<String> {
        let mark = |at| if spans.iter().any(|span| span.contains(at)) { '#' } else { '.' };
        (0..size.1).map(|y| (0..size.0).map(|x| mark(point(x, y))).collect()).collect()
    }

    #[test]
    fn a_line_has_no_gaps_in_any_direction() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let [from, to] = [(); 2].map(|()| point(random.i32(-300..300), random.i32(-300..300)));
            let dots = line(from, to, 1);
            assert_eq!((dots[0].origin(), dots[dots.len() - 1].origin()), (from, to));
            assert!(dots.windows(2).all(|pair| pair[0].inset(-1).contains(pair[1].origin())));
        }
    }

    #[test]
    fn shapes_fill_their_box_and_outlines_are_closed() {
        let area = rect(0, 0, 7, 5);
        assert_eq!(picture((7, 5), &ellipse(area, Some(1))), [".#####.", "#.....#", "#.....#", "#.....#", ".#####."]);
        assert_eq!(picture((7, 2), &ellipse(area, None)), [".#####.", "#######"]);
        assert_eq!(picture((2, 2), &ellipse(rect(0, 0, 1, 2), Some(3))), ["#.", "#."]);
        assert_eq!(picture((4, 3), &rectangle(rect(0, 0, 4, 3), Some(1))), ["####", "#..#", "####"]);
    }
}
