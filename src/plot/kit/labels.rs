//! Names at the ends of curves, moved apart until none touch.

use super::{Align, Drawing, Rect, Scale, Series, Stroke, Text, Xy};

const LINE_PX: f64 = 13.5;
const GAP_PX: f64 = 10.0;
const DETAIL_FONT_PX: f64 = 11.0;

struct Label<'a> {
    series: &'a Series,
    end: Xy,
    top: f64,
}

fn name(series: &Series, words: &str, at: Xy) -> Text {
    Text::new(words, at, Align::Left).ink(series.ink).bold()
}

fn detail(series: &Series, at: Xy) -> Text {
    Text::new(series.detail, at, Align::Left).sized(DETAIL_FONT_PX)
}

/// The room that the names need to the right of the curves.
pub fn margin_px(all: &[Series]) -> f64 {
    let mut widest_px: f64 = 6.0;
    for series in all.iter().filter(|series| series.named) {
        widest_px = widest_px
            .max(name(series, &series.name, (0.0, 0.0)).width_px())
            .max(detail(series, (0.0, 0.0)).width_px());
    }
    widest_px + GAP_PX + 2.0
}

/// The last point in the frame or, for a curve that never enters it, the last that has a height.
fn end(series: &Series, frame: Rect, x: Scale, y: Scale) -> Option<Xy> {
    if let Some(last) = series.infinite_end() {
        return Some((x.px(last), frame.top));
    }
    let points = &series.points;
    let inside = points
        .iter()
        .rfind(|point| x.holds(point.x) && y.holds(point.y));
    let last = inside.or_else(|| {
        points
            .iter()
            .rfind(|point| x.holds(point.x) && y.px(point.y).is_finite())
    })?;
    Some((x.px(last.x), y.px(last.y).clamp(frame.top, frame.bottom)))
}

pub fn draw(drawing: &mut Drawing, all: &[Series], frame: Rect, x: Scale, y: Scale) {
    let mut labels = Vec::new();
    for series in all.iter().filter(|series| series.named) {
        if let Some(end) = end(series, frame, x, y) {
            let top = end.1 - LINE_PX / 2.0;
            labels.push(Label { series, end, top });
        }
    }
    let ends_early = |label: &Label| label.end.0 <= frame.right - frame.width() / 8.0;
    labels.sort_by(|a, b| (ends_early(a).cmp(&ends_early(b))).then(a.top.total_cmp(&b.top)));
    let late = labels.partition_point(|label| !ends_early(label));
    draw_in_margin(drawing, &mut labels[..late], frame);
    let lowest = frame.bottom - LINE_PX / 2.0;
    for (index, label) in labels.iter().enumerate().skip(late) {
        // Each leaves room above the axis for those that follow it.
        let room_px = LINE_PX * (labels.len() - 1 - index) as f64;
        let middle = label.end.1.min(lowest - room_px).max(frame.top);
        draw_beside_end(drawing, label.series, (label.end.0, middle), lowest);
    }
}

/// The labels are in order from the top, and move as little as it takes to part them.
fn draw_in_margin(drawing: &mut Drawing, labels: &mut [Label], frame: Rect) {
    let room = frame.inset(-LINE_PX / 2.0, 0.0, -4.0, 0.0);
    let full_px = |label: &Label| match label.series.detail.is_empty() {
        true => LINE_PX,
        false => 2.0 * LINE_PX + 1.0,
    };
    let is_detailed = labels.iter().map(full_px).sum::<f64>() <= room.height();
    let height_px = |label: &Label| if is_detailed { full_px(label) } else { LINE_PX };
    let (mut highest, mut lowest) = (room.top, room.bottom);
    for label in labels.iter_mut() {
        label.top = label.top.max(highest);
        highest = label.top + height_px(label);
    }
    for label in labels.iter_mut().rev() {
        label.top = label.top.min(lowest - height_px(label));
        lowest = label.top;
    }

    let left = frame.right + GAP_PX;
    let room_px = drawing.area.right - left;
    for &Label { series, end, top } in labels.iter() {
        if top < room.top - 1.0 {
            continue;
        }
        let middle = top + LINE_PX / 2.0;
        if (middle - end.1).abs() > 4.0 {
            let leader = Stroke::new(series.ink, 0.8).faded(0.6);
            drawing.segment((end.0 + 2.0, end.1), (left - 2.0, middle), leader);
        }
        drawing.text(name(series, &series.name, (left, middle)).within(room_px));
        if is_detailed && !series.detail.is_empty() {
            drawing.text(detail(series, (left, middle + LINE_PX)).within(room_px));
        }
    }
}

fn draw_beside_end(drawing: &mut Drawing, series: &Series, end: Xy, lowest: f64) {
    /// Many curves that end together are named in columns this far apart.
    const COLUMN_PX: f64 = 68.0;
    let words = series.full_name();
    let mut places = Vec::new();
    for column in 0..4 {
        for rows_down in [0.0, 1.0, -1.0, -2.0] {
            let left = end.0 + 9.0 + COLUMN_PX * f64::from(column);
            let middle = (end.1 + LINE_PX * rows_down).min(lowest);
            places.push(name(series, &words, (left, middle)));
        }
    }
    let mut leftwards = name(series, &words, (end.0 - 6.0, end.1 - LINE_PX));
    leftwards.align = Align::Right;
    places.push(leftwards);
    drawing.text_if_room(&places);
}
