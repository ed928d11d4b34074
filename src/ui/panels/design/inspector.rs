//! The bar in which the chosen state or arrow is edited.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::hooks::use_sketch;
use super::text_box::TextBox;
use crate::plot::explore::Item;
use crate::plot::number::rounded;
use crate::scenario::{Edit, Scrub};
use crate::ui::context::{use_held, use_lab};
use crate::ui::widgets::{Icon, button, icon_button, quiet_button};

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub item: Item,
    pub on_choose: Callback<Option<Item>>,
    pub on_delete: Callback<()>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Inspector(props: &InspectorProps) -> Html {
    let (sketch, item) = (use_sketch(), props.item);
    // A child may hear of a smaller table before its parent takes the item away.
    if !item.is_in(&sketch.table) {
        return Html::default();
    }
    let is_state = item.cell().is_none() && sketch.table.order() == Some(1);
    html! {
        <div class="inspector" role="group" aria-label="The chosen state or arrow">
            <b class={classes!(is_state.then_some("unseen"))} aria-live="polite">{ sketch.name(item) }</b>
            if let Item::Cell(row, column) = item {
                <ArrowFields {row} {column} />
            } else {
                <NodeFields row={item.row()} on_choose={props.on_choose.clone()} />
            }
            if is_state || item.cell().is_some() { { quiet_button("Delete", props.on_delete.reform(drop)) } }
            { icon_button(Icon::Close, "Done", Some(props.on_close.reform(drop))) }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ArrowProps {
    row: usize,
    column: usize,
}

#[component]
fn ArrowFields(&ArrowProps { row, column }: &ArrowProps) -> Html {
    let (lab, sketch) = (use_lab(), use_sketch());
    let slider = use_node_ref();
    let (table, text) = (&sketch.table, sketch.table.cell(row, column));
    let now = Scrub::new(&lab.scenario, row, column);
    let scrub = use_held(Some(now)).unwrap_or(now);
    let range = scrub.range;
    let node = slider.clone();
    use_effect(move || {
        node.cast::<HtmlInputElement>()
            .inspect(|slider| slider.set_value_as_number(range.position(now.probability)));
    });
    // A slider would write over a formula, whose letters have sliders of their own.
    let has_slider =
        scrub.is_balanced && (table.is_rest(row, column) || table.number(row, column).is_some());
    let probability = Item::Cell(row, column)
        .is_in(table)
        .then(|| sketch.probability(row, column))
        .flatten();
    let on_type = lab
        .edit
        .reform(move |text| Edit::Probability { row, column, text });
    let on_slide = lab.edit.reform(move |event: InputEvent| {
        scrub.to(event
            .target_unchecked_into::<HtmlInputElement>()
            .value_as_number())
    });
    html! {
        <>
            <TextBox label="Probability or formula" text={text.to_owned()} {on_type} is_wrong={sketch.is_wrong(row, column)} />
            if has_slider {
                <input type="range" ref={slider} aria-label="Probability" aria-valuetext={rounded(now.probability, 3)} oninput={on_slide}
                    min={range.position(range.low).to_string()} max={range.position(range.high).to_string()} step={scrub.step().to_string()} />
            } else if let Some(probability) = probability {
                <span class="aside">{ format!("= {}", rounded(probability, 4)) }</span>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct NodeProps {
    row: usize,
    on_choose: Callback<Option<Item>>,
}

#[component]
fn NodeFields(props: &NodeProps) -> Html {
    let (lab, row) = (use_lab(), props.row);
    let table = lab.scenario.table.clone();
    let target = use_node_ref();
    let name = table.names.get(row).filter(|_| table.order() == Some(1));
    let on_type = lab
        .edit
        .reform(move |name| Edit::Rename { state: row, name });
    let (select, on_choose) = (target.clone(), props.on_choose.clone());
    let onclick = move |_| {
        let chosen = select
            .cast::<HtmlSelectElement>()
            .map(|select| select.selected_index());
        if let Some(column) = chosen.and_then(|index| usize::try_from(index).ok()) {
            if let Some(edit) = lab.scenario.drawing_arrow(row, column) {
                lab.edit.emit(edit);
            }
            on_choose.emit(Some(Item::Cell(row, column)));
        }
    };
    html! {
        <>
            if let Some(name) = name { <TextBox label="Name" text={name.clone()} {on_type} /> }
            { button("Arrow to", onclick.into()) }
            <select ref={target} aria-label="Where the arrow leads">
                for (state, name) in table.names.iter().enumerate() {
                    <option selected={state == (row + 1) % table.states()}>{ name }</option>
                }
            </select>
        </>
    }
}
