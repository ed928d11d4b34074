//! Names at the ends of curves, moved apart until none touch.

use itertools::Itertools;

use super::{Align, Drawing, Rect, Scale, Series, Stroke, Text, Xy};

const LINE_PX: f64 = 13.5;
const GAP_PX: f64 = 10.0;
const DETAIL_FONT_PX: f64 = 11.0;

fn name(series: &Series, at: Xy, align: Align) -> Text {
    Text::new(&series.name, at, align).ink(series.ink).bold()
}

fn detail(series: &Series, at: Xy) -> Text {
    Text::new(&series.detail, at, Align::Left).sized(DETAIL_FONT_PX)
}

/// The room that the names need to the right of the curves.
pub fn margin_px(series: &[Series]) -> f64 {
    let widths = series.iter().filter(|series| series.named).map(|series| {
        let origin = (0.0, 0.0);
        name(series, origin, Align::Left)
            .width_px()
            .max(detail(series, origin).width_px())
    });
    widths.fold(6.0, f64::max) + GAP_PX + 2.0
}

/// Moves blocks of the given (top, height), in order, as little as it takes to part them.
fn spread(blocks: &mut [(f64, f64)], room: Rect) {
    let mut floor = room.top;
    for (top, height) in blocks.iter_mut() {
        *top = top.max(floor);
        floor = *top + *height;
    }
    let mut ceiling = room.bottom;
    for (top, height) in blocks.iter_mut().rev() {
        *top = top.min(ceiling - *height);
        ceiling = *top;
    }
}

pub fn draw(drawing: &mut Drawing, all: &[Series], frame: Rect, x: Scale, y: Scale) {
    let end = |series: &Series| {
        if let Some(last) = series.infinite_end() {
            return Some((x.px(last), frame.top));
        }
        let mut shown = series.points.iter().rev().filter(|point| x.holds(point.x));
        let drawn = shown.clone().find(|point| y.px(point.y).is_finite());
        let last = shown.find(|point| y.holds(point.y)).or(drawn)?;
        Some((x.px(last.x), y.px(last.y).clamp(frame.top, frame.bottom)))
    };
    let ends = all.iter().filter(|series| series.named);
    let ends = ends.filter_map(|series| Some((series, end(series)?)));
    let (ends, early): (Vec<_>, Vec<_>) = ends
        .sorted_by(|a, b| a.1.1.total_cmp(&b.1.1))
        .partition(|(_, end)| end.0 > frame.right - frame.width() / 8.0);
    let room = frame.inset(-LINE_PX / 2.0, 0.0, -4.0, 0.0);
    let full_px = |series: &Series| {
        if series.detail.is_empty() {
            LINE_PX
        } else {
            2.0 * LINE_PX + 1.0
        }
    };
    let detailed = ends.iter().map(|(series, _)| full_px(series)).sum::<f64>() <= room.height();
    let height_px = |series| if detailed { full_px(series) } else { LINE_PX };
    let blocks = ends
        .iter()
        .map(|(series, at)| (at.1 - LINE_PX / 2.0, height_px(series)));
    let mut blocks = blocks.collect_vec();
    spread(&mut blocks, room);

    let left = frame.right + GAP_PX;
    let room_px = drawing.area.right - left;
    for ((series, end), (top, _)) in ends
        .iter()
        .zip(blocks)
        .filter(|(_, block)| block.0 >= room.top - 1.0)
    {
        let middle = top + LINE_PX / 2.0;
        if (middle - end.1).abs() > 4.0 {
            let leader = [(end.0 + 2.0, end.1), (left - 2.0, middle)];
            drawing.line(&leader, Stroke::new(series.ink, 0.8).faded(0.6));
        }
        drawing.text(name(series, (left, middle), Align::Left).within(room_px));
        if detailed && !series.detail.is_empty() {
            drawing.text(detail(series, (left, middle + LINE_PX)).within(room_px));
        }
    }
    for (series, (x, y)) in early {
        let places = [
            (9.0, 0.0, Align::Left),
            (9.0, -LINE_PX, Align::Left),
            (9.0, LINE_PX, Align::Left),
            (9.0, -2.0 * LINE_PX, Align::Left),
            (-6.0, -LINE_PX, Align::Right),
        ];
        drawing.text_if_room(places.map(|(right, down, align)| Text {
            words: series.full_name(),
            ..name(series, (x + right, y + down), align)
        }));
    }
}
