//! What every chart offers: its numbers as a table, and itself as a file.

use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use super::canvas::paint_canvas;
use super::{Dialog, Icon, Menu, SharedFigure};
use crate::plot::number::{grouped, rounded, setting};
use crate::plot::{Datum, Drawing, Theme, captioned, to_svg};
use crate::ui::browser::{document, download, download_text};
use crate::ui::lab::use_lab;
use crate::ui::shell::use_display;

/// Over 3,000 pixels wide: enough for print.
const PNG_MAGNIFICATION: f64 = 4.0;
const MOST_TABLE_ROWS: usize = 1000;

#[derive(PartialEq, Properties)]
pub struct ChartMenuProps {
    pub figure: SharedFigure,
}

#[component]
pub fn ChartMenu(ChartMenuProps { figure }: &ChartMenuProps) -> Html {
    let tabled = use_state(|| None::<SharedFigure>);
    let set_tabled = use_callback(tabled.setter(), |figure, setter| setter.set(figure));
    let shown = figure.clone();
    html! {
        <div class="chart-menu">
            <Menu label={format!("Data and files: {}", figure.title())} icon={Icon::More}>
                <button onclick={set_tabled.reform(move |_| Some(shown.clone()))}>{ "Show the data as a table" }</button>
                <SaveButtons figure={figure.clone()} />
            </Menu>
            if let Some(figure) = (*tabled).clone() {
                <Dialog title={figure.title()} on_close={set_tabled.reform(|()| None)}><FigureTable {figure} /></Dialog>
            }
        </div>
    }
}

fn save_png(file_name: &str, drawing: &Drawing, theme: Theme) -> Result<(), JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    paint_canvas(&canvas, drawing, theme, PNG_MAGNIFICATION);
    download(file_name, &canvas.to_data_url()?)
}

#[component]
fn SaveButtons(ChartMenuProps { figure }: &ChartMenuProps) -> Html {
    let (scenario, theme, figure) = (use_lab().scenario, use_display().theme, figure.clone());
    let save = Callback::from(move |extension| {
        let title = figure.title().to_lowercase();
        let words: Vec<_> = title
            .split(|sign: char| !sign.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let file_name = format!("{}.{extension}", words.join("-"));
        let drawing = || captioned(&*figure, &crate::plot::caption(&scenario));
        let saved = match extension {
            "svg" => download_text(&file_name, "image/svg+xml", &to_svg(&drawing(), theme)),
            _ => save_png(&file_name, &drawing(), theme),
        };
        saved.expect("a page can offer a download");
    });
    html! {
        <>
            <button onclick={save.reform(|_| "svg")}>{ "Save as SVG" }</button>
            <button onclick={save.reform(|_| "png")}>{ "Save as PNG" }</button>
        </>
    }
}

#[component]
fn FigureTable(ChartMenuProps { figure }: &ChartMenuProps) -> Html {
    let table = figure.table();
    let cell = |datum: &Datum| match datum {
        Datum::Text(text) => html! { <td class="words">{ text }</td> },
        Datum::Number(number) if number.fract() == 0.0 && number.abs() <= 1e15 => {
            html! { <td>{ setting(*number) }</td> }
        }
        Datum::Number(number) => html! { <td>{ rounded(*number, 6) }</td> },
        Datum::Blank => html! { <td /> },
    };
    html! {
        <>
            <p class="aside">{ figure.summary() }</p>
            if table.rows.len() > MOST_TABLE_ROWS {
                <p class="aside">{ format!("These are the first {} rows. The CSV file has them all.", grouped(MOST_TABLE_ROWS as u64)) }</p>
            }
            <div class="scrolls" tabindex="0" role="group" aria-label="Data">
                <table class="numbers">
                    <thead><tr>for name in &table.header { <th scope="col">{ name }</th> }</tr></thead>
                    <tbody>for row in table.rows.iter().take(MOST_TABLE_ROWS) { <tr>{ for row.iter().map(cell) }</tr> }</tbody>
                </table>
            </div>
        </>
    }
}
