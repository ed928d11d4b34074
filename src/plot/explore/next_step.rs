//! The true law of the next state beside each estimator's guess, and what each guess loses.

use std::iter::once;
use std::rc::Rc;

use itertools::Itertools;

use crate::chain::Table;
use crate::estimator::EstimatorKind;
use crate::plot::number::{grouped, rounded, short};
use crate::plot::{Align, DataTable, Datum, Drawing, Figure, Ink, Kind, Rect, Text};
use crate::risk::walk::Snapshot;

const NAME_PX: f64 = 66.0;
const LOSS_PX: f64 = 68.0;
const LEAST_COLUMN_PX: f64 = 60.0;

pub struct NextStep {
    pub table: Rc<Table>,
    pub kinds: Vec<EstimatorKind>,
    pub snapshot: Rc<Snapshot>,
}

struct Row<'a> {
    name: &'static str,
    ink: Ink,
    law: &'a [f64],
    loss_nats: Option<f64>,
}

/// Three digits, but never "1.00" for what is not certain.
fn chance(value: f64) -> String {
    match value {
        1.0 => "1".into(),
        0.9995.. => "≈ 1".into(),
        ..0.001 => rounded(value, 2),
        _ => rounded(value, 3),
    }
}

impl NextStep {
    fn rows(&self) -> Vec<Row<'_>> {
        let Snapshot {
            truth,
            guesses,
            losses,
            ..
        } = &*self.snapshot;
        let guesses = self
            .kinds
            .iter()
            .zip(guesses)
            .zip(losses)
            .map(|((&kind, law), &loss)| Row {
                name: kind.label(),
                ink: Ink::Estimator(kind),
                law,
                loss_nats: Some(loss),
            });
        once(Row {
            name: "truth",
            ink: Ink::Text,
            law: truth,
            loss_nats: None,
        })
        .chain(guesses)
        .collect()
    }

    /// As many of the likeliest next states as there is room for, in the table's order.
    fn shown_states(&self, room_px: f64) -> Vec<usize> {
        let truth = &self.snapshot.truth;
        let likeliest = (0..truth.len()).sorted_by(|&a, &b| truth[b].total_cmp(&truth[a]));
        likeliest
            .take((room_px / LEAST_COLUMN_PX).max(1.0) as usize)
            .sorted()
            .collect()
    }
}

impl Figure for NextStep {
    fn title(&self) -> String {
        "The next step".into()
    }

    fn summary(&self) -> String {
        let losses = self.rows().into_iter().filter_map(|row| {
            Some(format!(
                " {} loses {} nats.",
                row.name,
                short(row.loss_nats?)
            ))
        });
        let context = self.table.context_name(self.snapshot.context);
        format!(
            "After step {} the chain is in {context}.{}",
            self.snapshot.step,
            losses.format("")
        )
    }

    fn caption(&self, mut of_scenario: Vec<String>) -> Vec<String> {
        of_scenario.push(format!("After step {}", grouped(self.snapshot.step)));
        of_scenario
    }

    fn table(&self) -> DataTable {
        let chances = self.table.names.iter().map(|name| format!("to {name}"));
        let header = once("law".to_owned())
            .chain(chances)
            .chain(["KL loss (nats)".to_owned()]);
        let rows = self.rows().into_iter().map(|row| {
            let chances = row.law.iter().map(|&chance| Datum::from(chance));
            once(row.name.into())
                .chain(chances)
                .chain([row.loss_nats.into()])
                .collect()
        });
        DataTable {
            header: header.collect(),
            rows: rows.collect(),
        }
        .all_of_kind(Kind::Observed.label())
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
        drawing.text(Text::new(corner, (area.left, y), Align::Left).within(NAME_PX - 4.0));
        drawing.text(Text::new("KL loss", (area.right, y), Align::Right));
        for (column, &state) in states.iter().enumerate() {
            drawing.disc((left(column) + 4.0, y), 4.0, Ink::State(state), 1.0);
            let words = format!("to {}", self.table.names[state]);
            drawing.text(
                Text::new(words, (left(column) + 12.0, y), Align::Left).within(column_px - 16.0),
            );
        }
        let bar_px = (row_px - 22.0).clamp(2.0, 9.0);
        for (index, row) in rows.iter().enumerate() {
            let y = grid.top + row_px * index as f64 + 8.0;
            drawing.text(
                Text::new(row.name, (area.left, y), Align::Left)
                    .ink(row.ink)
                    .bold(),
            );
            for (column, &state) in states.iter().enumerate() {
                let track = Rect::new(
                    (left(column), y + bar_px.min(4.0) + 5.0),
                    column_px - 8.0,
                    bar_px,
                );
                drawing.block(track, Ink::Grid, 1.0);
                drawing.block(
                    Rect {
                        right: track.left + track.width() * row.law[state],
                        ..track
                    },
                    row.ink,
                    0.9,
                );
                drawing.text(
                    Text::new(chance(row.law[state]), (track.left, y), Align::Left)
                        .ink(Ink::Text)
                        .sized(11.5),
                );
                drawing.hotspot(
                    track.centre(),
                    format!(
                        "{}, to {}: {}",
                        row.name,
                        self.table.names[state],
                        rounded(row.law[state], 6)
                    ),
                );
            }
            if let Some(loss) = row.loss_nats {
                drawing.text(
                    Text::new(rounded(loss, 2), (area.right, y), Align::Right)
                        .ink(row.ink)
                        .sized(11.5),
                );
            }
        }
    }
}
