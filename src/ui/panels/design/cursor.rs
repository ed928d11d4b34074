//! Where a key takes the focus in the grid.

use web_sys::{HtmlInputElement, KeyboardEvent};

/// A box of the grid. Line 0 holds the states' names, and line i the table's row i − 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Cursor {
    pub line: usize,
    pub column: usize,
}

impl Cursor {
    pub fn of_cell((row, column): (usize, usize)) -> Self {
        Self {
            line: row + 1,
            column,
        }
    }

    pub fn cell(self) -> Option<(usize, usize)> {
        Some((self.line.checked_sub(1)?, self.column))
    }

    /// The value of the box's `data-box`.
    pub fn tag(self) -> String {
        format!("{},{}", self.line, self.column)
    }

    pub fn of_input(input: &HtmlInputElement) -> Option<Self> {
        let tag = input.get_attribute("data-box")?;
        let (line, column) = tag.split_once(',')?;
        Some(Self {
            line: line.parse().ok()?,
            column: column.parse().ok()?,
        })
    }

    /// `None` leaves the key to the browser: it moves the caret, or Tab leaves the grid.
    pub fn after(
        self,
        event: &KeyboardEvent,
        input: &HtmlInputElement,
        last: Self,
        page: usize,
    ) -> Option<Self> {
        let Self { line, column } = self;
        let (columns, is_back) = (last.column + 1, event.shift_key());
        let along = |index: usize| index.checked_add_signed(if is_back { -1 } else { 1 });
        let to_line = |line: usize| Self {
            line: line.min(last.line),
            column,
        };
        let to_column = |column: usize| Self {
            line,
            column: column.min(last.column),
        };
        let is_command = event.ctrl_key() || event.meta_key();
        let text_end = input.value().encode_utf16().count() as u32;
        Some(match event.key().as_str() {
            _ if event.alt_key() || event.is_composing() => return None,
            "Home" if is_command => Self::of_cell((0, 0)),
            "End" if is_command => last,
            _ if is_command => return None,
            "Tab" => {
                let index =
                    along(line * columns + column).filter(|index| index / columns <= last.line)?;
                Self {
                    line: index / columns,
                    column: index % columns,
                }
            }
            "Enter" if line == 0 || last.line == 0 => to_line(1),
            "Enter" => {
                let index = along(column * last.line + line - 1)
                    .filter(|index| index / last.line < columns);
                index.map_or(self, |index| {
                    Self::of_cell((index % last.line, index / last.line))
                })
            }
            _ if is_back => return None,
            "ArrowUp" => to_line(line.saturating_sub(1)),
            "ArrowDown" => to_line(line + 1),
            "PageUp" => to_line(line.saturating_sub(page).max(1)),
            "PageDown" => to_line(line + page),
            "ArrowLeft" if input.selection_start() == Ok(Some(0)) => {
                to_column(column.checked_sub(1)?)
            }
            "ArrowRight" if input.selection_end() == Ok(Some(text_end)) && column < last.column => {
                to_column(column + 1)
            }
            _ => return None,
        })
    }
}
