//! The square of two-state chains: the minimax rule's risk in colour, under the least favourable
//! prior.

use itertools::{Itertools, iproduct};

use super::links;
use crate::job::minimax::{PriorMap, PriorRequest, flip_probability, logit};
use crate::plot::caption::assumption;
use crate::plot::number::{count, rounded, short};
use crate::plot::{
    Align, Axis, ColourKey, DataTable, Drawing, Figure, Ink, Kind, Rect, SCALED_RISK, Scale,
    Stroke, Text,
};
use crate::scenario::{MinimaxFigure, Named};

const SIDES: [&str; 2] = [
    "probability of leaving state 1",
    "probability of leaving state 2",
];
const LARGEST_DISC_PX: f64 = 6.0;
/// A smaller disc would be a speck.
const SMALLEST_DISC_PX: f64 = 0.7;

/// The colours reach down to at least this share of the largest risk, so that what is flat looks it.
const FLATTEST: f64 = 0.7;

pub struct PriorFigure {
    pub request: PriorRequest,
    pub map: PriorMap,
}

/// A flip probability by its logit, which tells it from 1 where the number itself could not.
fn flip_text(logit: f64) -> String {
    match logit > 4.0 {
        true => format!("1 − {}", short(flip_probability(-logit))),
        false => short(flip_probability(logit)),
    }
}

impl PriorFigure {
    /// The logits of each cell of the class, and n × the rule's risk there.
    fn cells(&self) -> Vec<([f64; 2], f64)> {
        let (middles, n) = (self.request.middles(), self.request.n as f64);
        let cells = iproduct!(middles.iter().enumerate(), middles.iter().enumerate());
        cells
            .filter_map(|((row, &up), (column, &across))| {
                Some(([across, up], n * self.map.risk(row, column)?))
            })
            .collect()
    }

    fn link(&self, [across, up]: [f64; 2]) -> String {
        let rows = [[-across, across], [up, -up]].map(|row| row.map(flip_probability));
        links::of_rows(rows, self.request.n, self.request.assumed_gap)
    }

    fn draw_axes(&self, drawing: &mut Drawing, frame: Rect, x: Scale, y: Scale) {
        let (edge, rule) = (
            logit(1.0 / self.request.n as f64),
            Stroke::new(Ink::Rule, 1.0),
        );
        let ticks = [
            (0.0, "½"),
            (edge, "1/n"),
            (-edge, "1 − 1/n"),
            (edge / 2.0, "1/√n"),
            (-edge / 2.0, "1 − 1/√n"),
        ];
        // Only at a long n is the logit of 1/√n half that of 1/n.
        for (place, words) in ticks
            .into_iter()
            .take(if self.request.n < 1000 { 3 } else { 5 })
        {
            let (across, up) = (x.px(place), y.px(place));
            drawing.segment((across, frame.bottom), (across, frame.bottom + 4.0), rule);
            drawing.text_if_room(&[Text::new(
                words,
                (across, frame.bottom + 13.0),
                Align::Centre,
            )]);
            drawing.segment((frame.left - 4.0, up), (frame.left, up), rule);
            drawing.text_if_room(&[Text::new(words, (frame.left - 7.0, up), Align::Right)]);
        }
        let area = drawing.area;
        drawing.text(
            Text::new(
                SIDES[0],
                (frame.centre().0, frame.bottom + 28.0),
                Align::Centre,
            )
            .ink(Ink::Text),
        );
        drawing.text(Text::new(SIDES[1], (area.left, area.top + 8.0), Align::Left).ink(Ink::Text));
        let heading = Text::new(
            SCALED_RISK,
            (frame.right + ColourKey::WIDTH_PX, area.top + 8.0),
            Align::Right,
        );
        drawing.text_if_room(&[heading.ink(Ink::Text)]);
    }

    fn draw_prior(&self, drawing: &mut Drawing, x: Scale, y: Scale) {
        let heaviest = self
            .map
            .prior
            .iter()
            .map(|member| member.weight)
            .fold(0.0, f64::max);
        let reach = self.request.half_width();
        for member in self
            .map
            .prior
            .iter()
            .sorted_by(|a, b| b.weight.total_cmp(&a.weight))
        {
            let radius_px = LARGEST_DISC_PX * (member.weight / heaviest).sqrt();
            let logits = member.flips.map(|flip| logit(flip).clamp(-reach, reach));
            let at = (x.px(logits[0]), y.px(logits[1]));
            if radius_px >= SMALLEST_DISC_PX {
                drawing.disc(at, radius_px, Ink::Prior, 0.75);
                let ([u, v], weight) = (member.flips, member.weight);
                let tip = move || {
                    format!(
                        "One member of the prior, of weight {}\nflips: {} and {}",
                        rounded(weight, 2),
                        short(u),
                        short(v)
                    )
                };
                let link = links::of_rows(
                    [[1.0 - u, u], [v, 1.0 - v]],
                    self.request.n,
                    self.request.assumed_gap,
                );
                drawing.lazy_hotspot(at, Some(link), Box::new(tip));
            }
        }
    }
}

impl Figure for PriorFigure {
    fn title(&self) -> String {
        MinimaxFigure::Prior.label().into()
    }

    fn summary(&self) -> String {
        let most = rounded(self.map.bounds.1.nats() * self.request.n as f64, 3);
        format!(
            "A heat map of the minimax rule’s n × risk on every two-state chain, which is at most {most}. Discs mark the least favourable prior."
        )
    }

    fn caption(&self, _: Vec<String>) -> Vec<String> {
        let gap = self
            .request
            .assumed_gap
            .map_or("no assumed gap".into(), assumption);
        vec![format!(
            "Colour: the minimax rule’s exact risk.  Discs: the prior, by area.  n = {},  {gap}",
            count(self.request.n)
        )]
    }

    fn table(&self) -> DataTable {
        let cells = self
            .cells()
            .into_iter()
            .map(|(logits, height)| (SCALED_RISK, logits.map(flip_probability), height));
        let members = self
            .map
            .prior
            .iter()
            .map(|member| ("prior weight", member.flips, member.weight));
        let rows = members
            .chain(cells)
            .map(|(name, [u, v], value)| vec![name.into(), u.into(), v.into(), value.into()]);
        DataTable::new(&["series", SIDES[0], SIDES[1], "value"], rows)
            .all_of_kind(Kind::Exact.label())
    }

    fn draw(&self, drawing: &mut Drawing) {
        let frame = drawing.area.inset(28.0, ColourKey::WIDTH_PX, 36.0, 62.0);
        let reach = self.request.half_width();
        let side = Axis::linear("", -reach, reach);
        let (x, y) = (
            side.onto(frame.left, frame.right),
            side.onto(frame.bottom, frame.top),
        );
        let cells = self.cells();
        let most = self.map.bounds.1.nats() * self.request.n as f64;
        let least = cells.iter().map(|&(_, height)| height).fold(most, f64::min);
        let key = ColourKey {
            colours: Axis::linear(SCALED_RISK, least.min(FLATTEST * most), most),
            grey: self.request.assumed_gap.map(|_| "gap < γ₀"),
        };
        self.draw_axes(drawing, frame, x, y);
        key.draw(drawing, frame);
        drawing.block(frame, Ink::Grid, 1.0);
        let half = reach / self.request.middles().len() as f64;
        for (logits @ [across, up], height) in cells {
            key.fill(
                drawing,
                Rect::between(
                    (x.px(across - half), y.px(up - half)),
                    (x.px(across + half), y.px(up + half)),
                ),
                height,
            );
            let tip = move || {
                format!(
                    "minimax rule (exact)\nflips: {} and {}\n{SCALED_RISK}: {}",
                    flip_text(across),
                    flip_text(up),
                    rounded(height, 3)
                )
            };
            drawing.lazy_hotspot(
                (x.px(across), y.px(up)),
                Some(self.link(logits)),
                Box::new(tip),
            );
        }
        self.draw_prior(drawing, x, y);
    }
}
