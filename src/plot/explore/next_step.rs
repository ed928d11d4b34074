//! The true distribution of the next state beside each estimator's guess, and what each guess
//! loses.

use std::rc::Rc;

use itertools::Itertools;
use markov_risk::chain::Table;
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::walk::Snapshot;

use crate::plot::number::{grouped, nearly_one, rounded, short};
use crate::plot::{Align, DataTable, Datum, Drawing, Figure, Ink, Kind, Rect, Text};

const NAME_PX: f64 = 66.0;
const LOSS_PX: f64 = 68.0;
const LEAST_COLUMN_PX: f64 = 60.0;

pub struct NextStep {
    pub table: Rc<Table>,
    pub kinds: Vec<EstimatorKind>,
    pub snapshot: Rc<Snapshot>,
}

struct DistributionRow<'a> {
    name: &'static str,
    ink: Ink,
    distribution: &'a [f64],
    loss_nats: Option<f64>,
}

/// Three digits, but never "1.00" for what is not certain.
fn probability(value: f64) -> String {
    match value {
        1.0 => "1".into(),
        ..0.01 => rounded(value, 2),
        _ => nearly_one(value).unwrap_or_else(|| rounded(value, 3)),
    }
}

impl NextStep {
    fn rows(&self) -> Vec<DistributionRow<'_>> {
        let snapshot = &self.snapshot;
        let mut rows = vec![DistributionRow {
            name: "truth",
            ink: Ink::Text,
            distribution: &snapshot.truth,
            loss_nats: None,
        }];
        for (index, &kind) in self.kinds.iter().enumerate() {
            rows.push(DistributionRow {
                name: kind.label(),
                ink: Ink::Estimator(kind),
                distribution: &snapshot.guesses[index],
                loss_nats: Some(snapshot.losses[index]),
            });
        }
        rows
    }

    /// As many of the likeliest next states as there is room for, in the table's order.
    fn shown_states(&self, room_px: f64) -> Vec<usize> {
        let truth = &self.snapshot.truth;
        let mut likeliest = (0..truth.len())
            .sorted_by(|&a, &b| truth[b].total_cmp(&truth[a]))
            .collect_vec();
        likeliest.truncate((room_px / LEAST_COLUMN_PX).max(1.0) as usize);
        (0..truth.len())
            .filter(|state| likeliest.contains(state))
            .collect()
    }
}

impl Figure for NextStep {
    fn title(&self) -> String {
        "The next step".into()
    }

    fn summary(&self) -> String {
        let context = self.table.context_name(self.snapshot.context);
        let mut summary = format!(
            "After step {} the chain is in {context}.",
            self.snapshot.step
        );
        for row in self.rows() {
            if let Some(loss) = row.loss_nats {
                summary += &format!(" {} loses {} nats.", row.name, short(loss));
            }
        }
        summary
    }

    fn caption(&self, mut of_scenario: Vec<String>) -> Vec<String> {
        of_scenario.push(format!("After step {}", grouped(self.snapshot.step)));
        of_scenario
    }

    fn table(&self) -> DataTable {
        let mut header = vec!["distribution".to_owned()];
        for name in &self.table.names {
            header.push(format!("to {name}"));
        }
        header.push("KL loss (nats)".into());
        let mut rows = Vec::new();
        for row in self.rows() {
            let mut cells = vec![Datum::from(row.name)];
            for &probability in row.distribution {
                cells.push(probability.into());
            }
            cells.push(row.loss_nats.into());
            rows.push(cells);
        }
        DataTable { header, rows }.all_of_kind(Kind::Observed.label())
    }

    fn draw(&self, drawing: &mut Drawing) {
        let (area, rows) = (drawing.area, self.rows());
        let grid = area.inset(24.0, LOSS_PX, 0.0, NAME_PX);
        let states = self.shown_states(grid.width());
        let (column_px, row_px) = (
            grid.width() / states.len() as f64,
            (grid.height() / rows.len() as f64).min(42.0),
        );
        let left = |column: usize| grid.left + column_px * column as f64;

        let y = area.top + 10.0;
        let corner = match states.len() < self.snapshot.truth.len() {
            true => "likeliest".to_owned(),
            false => format!("from {}", self.table.context_name(self.snapshot.context)),
        };
        drawing.text(Text::new(&corner, (area.left, y), Align::Left).within(NAME_PX - 4.0));
        drawing.text(Text::new("KL loss", (area.right, y), Align::Right));
        for (column, &state) in states.iter().enumerate() {
            drawing.disc((left(column) + 4.0, y), 4.0, Ink::State(state), 1.0);
            let words = format!("to {}", self.table.names[state]);
            drawing.text(
                Text::new(&words, (left(column) + 12.0, y), Align::Left).within(column_px - 16.0),
            );
        }
        let bar_px = (row_px - 22.0).clamp(2.0, 9.0);
        // In low rows a bar keeps close under its own number, and off the next one.
        let drop_px = (row_px - 10.5).clamp(5.5, 5.0 + bar_px.min(4.0));
        for (index, row) in rows.iter().enumerate() {
            let y = grid.top + row_px * index as f64 + 8.0;
            drawing.text(
                Text::new(row.name, (area.left, y), Align::Left)
                    .ink(row.ink)
                    .bold(),
            );
            for (column, &state) in states.iter().enumerate() {
                let track = Rect::new((left(column), y + drop_px), column_px - 8.0, bar_px);
                drawing.block(track, Ink::Grid, 1.0);
                drawing.block(
                    Rect {
                        right: track.left + track.width() * row.distribution[state],
                        ..track
                    },
                    row.ink,
                    0.9,
                );
                drawing.text(
                    Text::new(
                        &probability(row.distribution[state]),
                        (track.left, y),
                        Align::Left,
                    )
                    .ink(Ink::Text)
                    .sized(11.5),
                );
                drawing.hotspot(
                    track.centre(),
                    format!(
                        "{}, to {}: {}",
                        row.name,
                        self.table.names[state],
                        rounded(row.distribution[state], 6)
                    ),
                );
            }
            if let Some(loss) = row.loss_nats {
                drawing.text(
                    Text::new(&rounded(loss, 2), (area.right, y), Align::Right)
                        .ink(row.ink)
                        .sized(11.5),
                );
            }
        }
    }
}
