//! Any figure on a canvas: sharp, with values under the pointer, a summary and a menu.

use std::ops::Deref;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::canvas::{paint_canvas, use_room};
use super::chart_menu::ChartMenu;
use crate::plot::{Drawing, Figure, Hotspot, LineChart, Xy};
use crate::ui::context::{use_held, use_lab};
use crate::ui::hooks::{always, use_value};

/// Equal only to its own clones: build it in `use_memo`, and the chart is drawn only on a change.
#[derive(Clone)]
pub struct SharedFigure(Rc<dyn Figure>);

impl SharedFigure {
    pub fn new(figure: impl Figure + 'static) -> Self {
        Self(Rc::new(figure))
    }
}

impl Deref for SharedFigure {
    type Target = dyn Figure;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for SharedFigure {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(PartialEq, Properties)]
pub struct ChartProps {
    pub figure: SharedFigure,
    /// Hears the value of x under a pressed pointer.
    #[prop_or_default]
    pub on_drag: Option<Callback<f64>>,
    /// Hears the values of x and y, in a figure that can be dragged both ways.
    #[prop_or_default]
    pub on_drag_both: Option<Callback<Xy>>,
}

#[component]
pub fn Chart(
    ChartProps {
        figure,
        on_drag,
        on_drag_both,
    }: &ChartProps,
) -> Html {
    let lab = use_lab();
    let canvas = use_node_ref();
    let room = use_room(&canvas);
    let (pointer, set_pointer) = use_value::<Option<Xy>>();
    // A press on a linked point starts no drag, and a drag that ends on one is no click.
    let pressed_link = use_mut_ref(|| None::<String>);
    let drawing = use_memo((figure.clone(), room), |(figure, room)| {
        let mut drawing = room.map(|room| Drawing::new(room.width_px, room.height_px))?;
        figure.draw(&mut drawing);
        Some(drawing)
    });
    let summary = use_memo(figure.clone(), |figure| {
        AttrValue::from(format!("{}. {}", figure.title(), figure.summary()))
    });
    let zoom = room.map_or(1.0, |room| room.zoom);

    let (node, drawn) = (canvas.clone(), drawing.clone());
    use_effect_with((figure.clone(), room, lab.display), move |(.., display)| {
        if let (Some(canvas), Some(drawing)) = (node.cast(), &*drawn) {
            paint_canvas(&canvas, drawing, display.theme, zoom * display.pixel_ratio);
        }
    });

    let (drawn, point, on_drag_to) = (
        drawing.clone(),
        set_pointer.clone(),
        on_drag_both
            .clone()
            .or_else(|| Some(on_drag.as_ref()?.reform(|(x, _)| x))),
    );
    let place = move |event: &MouseEvent| {
        (
            f64::from(event.offset_x()) / zoom,
            f64::from(event.offset_y()) / zoom,
        )
    };
    let pressed = pressed_link.clone();
    let onpointer = Callback::from(move |event: PointerEvent| {
        let canvas: Element = event.target_unchecked_into();
        if event.type_() == "pointerdown" && event.button() == 0 {
            let link = Option::as_ref(&drawn)
                .and_then(|drawing| drawing.hotspot_near(place(&event))?.link.clone());
            if on_drag_to.is_some() && link.is_none() {
                canvas.set_pointer_capture(event.pointer_id()).ok();
            }
            pressed.replace(link);
        }
        let scale = Option::as_ref(&drawn)
            .and_then(|drawing| Some((drawing.drag_scale?, drawing.upward_drag_scale)));
        match on_drag_to
            .as_ref()
            .zip(scale)
            .filter(|_| canvas.has_pointer_capture(event.pointer_id()))
        {
            Some((on_drag, (across, up))) => {
                point.emit(None);
                let (x, y) = place(&event);
                on_drag.emit((across.value(x), up.map_or(y, |up| up.value(y))));
            }
            None => point.emit(Some(place(&event))),
        }
    });
    let drawn = drawing.clone();
    let onclick = move |event: MouseEvent| {
        if let Some(link) = Option::as_ref(&drawn)
            .and_then(|drawing| drawing.hotspot_near(place(&event))?.link.as_ref())
            .filter(|&link| pressed_link.borrow().as_ref() == Some(link))
        {
            lab.open_link(link);
        }
    };
    let hovered = Option::as_ref(&drawing)
        .zip(pointer)
        .and_then(|(drawing, at)| Some((drawing.hotspot_near(at)?, drawing)));
    let is_link = hovered.is_some_and(|(spot, _)| spot.link.is_some());
    html! {
        <div class="chart">
            <div class="chart-surface">
                <canvas ref={canvas} role="img" aria-label={(*summary).clone()}
                    class={classes!(on_drag.is_some().then_some("draggable"), on_drag_both.is_some().then_some("movable"),
                        is_link.then_some("on-link"))}
                    onpointerdown={&onpointer} onpointermove={&onpointer} onpointerleave={always(&set_pointer, None)} {onclick} />
                if let Some((spot, drawing)) = hovered { { tip(spot, drawing, zoom) } }
            </div>
            <ChartMenu figure={figure.clone()} />
        </div>
    }
}

/// The tip opens towards the middle of the chart, where there is room.
pub fn tip(spot: &Hotspot, drawing: &Drawing, zoom: f64) -> Html {
    let (at, centre) = (spot.at, drawing.area.centre());
    let class = classes!(
        "probe",
        (at.0 > centre.0).then_some("leftwards"),
        (at.1 > centre.1).then_some("upwards")
    );
    html! {
        <div {class} style={format!("left: {:.1}px; top: {:.1}px", at.0 * zoom, at.1 * zoom)} aria-hidden="true">
            <span class="tip">{ &spot.tip }{ spot.link.as_ref().map(|_| "\nClick to open it in Explore.") }</span>
        </div>
    }
}

#[derive(Properties)]
pub struct LinesProps {
    pub chart: Rc<LineChart>,
    #[prop_or_default]
    pub on_drag: Option<Callback<f64>>,
}

impl PartialEq for LinesProps {
    // A chart with a hole holds a NaN, which would never equal itself.
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.chart, &other.chart) && self.on_drag == other.on_drag
    }
}

/// A line chart whose y axis holds still during a drag.
#[component]
pub fn Lines(LinesProps { chart, on_drag }: &LinesProps) -> Html {
    let y = use_held(Some(chart.y.clone()))
        .filter(|held| held.label == chart.y.label)
        .unwrap_or_else(|| chart.y.clone());
    // The memo keeps the chart alive, so that no other chart can take its address.
    let memo = use_memo((Rc::as_ptr(chart), y), |(_, y)| {
        (
            SharedFigure::new(LineChart {
                y: y.clone(),
                ..LineChart::clone(chart)
            }),
            chart.clone(),
        )
    });
    html! { <Chart figure={memo.0.clone()} on_drag={on_drag.clone()} /> }
}
