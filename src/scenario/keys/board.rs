//! The keys that say how the chain is pictured.

use itertools::Itertools;

use super::{Key, text};
use crate::scenario::{Named, Position, Scenario};

pub const PICTURE: &str = "picture";
pub const POSITIONS: &str = "positions";

pub(super) const KEYS: &[Key] = &[
    Key {
        name: PICTURE,
        read: |scenario, value| {
            text::choice(value).map(|picture| scenario.board.picture = Some(picture))
        },
        write: |scenario| Some(scenario.board.picture?.key().into()),
    },
    Key {
        name: POSITIONS,
        read: read_positions,
        write: |scenario| {
            Some(Position::written(&scenario.board.positions)).filter(|text| !text.is_empty())
        },
    },
];

fn read_positions(scenario: &mut Scenario, value: &str) -> Result<(), String> {
    let steps = |text: &str| text.parse().ok().filter(|steps| *steps <= Position::FULL);
    let position = |pair: &str| {
        let (x, y) = pair.split(',').map(str::trim).collect_tuple()?;
        Some(Position(steps(x)?, steps(y)?))
    };
    let rows = scenario.table.cells.len();
    let positions: Option<Vec<_>> = text::decoded(value)
        .split_terminator(';')
        .map(position)
        .collect();
    scenario.board.positions = positions
        .filter(|positions| [0, rows].contains(&positions.len()))
        .ok_or_else(|| {
            format!("it must be {rows} pairs of whole numbers up to 1000, such as 0,500;1000,500")
        })?;
    Ok(())
}
