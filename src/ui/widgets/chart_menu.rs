//! What every chart offers: its numbers as a table, and itself as a file.

use gloo_timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlCanvasElement};
use yew::prelude::*;

use super::canvas::paint_canvas;
use super::{Dialog, Icon, Menu, SharedFigure, aside, button, column_heading};
use crate::plot::number::{grouped, rounded, setting};
use crate::plot::{Datum, Drawing, Figure, Theme, caption, captioned, to_svg};
use crate::scenario::Scenario;
use crate::ui::browser::{document, download, download_text};
use crate::ui::context::use_lab;
use crate::ui::hooks::sets;

/// Over 3,000 pixels wide: enough for print.
const PNG_MAGNIFICATION: f64 = 4.0;
const MOST_TABLE_ROWS: usize = 1000;
const RETRY_MS: u32 = 50;

#[derive(PartialEq, Properties)]
pub struct ChartMenuProps {
    pub figure: SharedFigure,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Svg,
    Png,
    Csv,
}

fn save_png(file_name: &str, drawing: &Drawing, theme: Theme) -> Result<(), JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    paint_canvas(&canvas, drawing, theme, PNG_MAGNIFICATION);
    download(file_name, &canvas.to_data_url()?)
}

fn save(figure: &dyn Figure, scenario: &Scenario, theme: Theme, format: Format) {
    let title = figure.title().to_lowercase();
    let words: Vec<_> = title
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let named = |extension| format!("{}.{extension}", words.join("-"));
    let drawing = || captioned(figure, &figure.caption(caption(scenario)));
    let saved = match format {
        Format::Svg => download_text(&named("svg"), "image/svg+xml", &to_svg(&drawing(), theme)),
        Format::Png => save_png(&named("png"), &drawing(), theme),
        Format::Csv => download_text(&named("csv"), "text/csv", &figure.table().to_csv()),
    };
    saved.expect("a page can offer a download");
}

#[component]
pub fn ChartMenu(ChartMenuProps { figure }: &ChartMenuProps) -> Html {
    let lab = use_lab();
    let tabled = use_state_eq(|| None::<SharedFigure>);

    // A file carries the current settings, so it waits for a figure that is no longer stale.
    let (menu, wanted) = (use_node_ref(), use_state(|| None::<Format>));
    let (node, saved, asked) = (menu.clone(), figure.clone(), wanted.clone());
    use_effect(move || {
        let retry = asked.and_then(|format| {
            if let Ok(Some(_)) = node.cast::<Element>()?.closest(".stale") {
                return Some(Timeout::new(RETRY_MS, move || asked.set(Some(format))));
            }
            save(&*saved, &lab.scenario, lab.display.theme, format);
            asked.set(None);
            None
        });
        move || drop(retry)
    });
    let saving = |format| sets(&wanted, Some(format));
    html! {
        <div class="chart-menu" ref={menu}>
            <Menu label={format!("Data and files: {}", figure.title())} icon={Icon::More}>
                { button("Show the data as a table", sets(&tabled, Some(figure.clone()))) }
                { button("Save the data as CSV", saving(Format::Csv)) }
                { button("Save as SVG", saving(Format::Svg)) }
                { button("Save as PNG", saving(Format::Png)) }
            </Menu>
            if let Some(figure) = Option::clone(&tabled) {
                <Dialog title={figure.title()} on_close={sets(&tabled, None)}>
                    <FigureTable {figure} />
                </Dialog>
            }
        </div>
    }
}

#[component]
fn FigureTable(ChartMenuProps { figure }: &ChartMenuProps) -> Html {
    let table = figure.table();
    let cell = |datum: &Datum| match datum {
        Datum::Text(text) => html! { <td class="words">{ text }</td> },
        Datum::Coded { words, .. } => html! { <td class="words">{ *words }</td> },
        Datum::Number(number) if number.fract() == 0.0 && number.abs() <= 1e15 => {
            html! { <td>{ setting(*number) }</td> }
        }
        Datum::Number(number) => html! { <td>{ rounded(*number, 6) }</td> },
        Datum::Blank => html! { <td /> },
    };
    html! {
        <>
            { aside(&figure.summary()) }
            if table.rows.len() > MOST_TABLE_ROWS {
                { aside(&format!("These are the first {} rows. The CSV file has them all.", grouped(MOST_TABLE_ROWS as u64))) }
            }
            <div class="scrolls" tabindex="0" role="group" aria-label="Data">
                <table class="numbers">
                    <thead><tr>for name in &table.header { { column_heading(name) } }</tr></thead>
                    <tbody>for row in table.rows.iter().take(MOST_TABLE_ROWS) { <tr>{ for row.iter().map(cell) }</tr> }</tbody>
                </table>
            </div>
        </>
    }
}
