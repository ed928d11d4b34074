//! Any figure on a canvas: sharp, with values under the pointer, a summary and a menu.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::canvas::{paint_canvas, use_room};
use super::chart_menu::ChartMenu;
use super::shared_figure::SharedFigure;
use crate::plot::{Drawing, Hotspot, LineChart, Xy};
use crate::ui::context::{use_held, use_lab};
use crate::ui::hooks::sets;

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

/// A finger must move this far sideways to start a drag. Until then it may be a tap or a scroll.
const SWIPE_PX: f64 = 12.0;

/// A button or a finger that went down on the chart.
struct Press {
    from: Xy,
    /// What a click here opens.
    link: Option<String>,
    is_dragging: bool,
}

fn is_touch(event: &PointerEvent) -> bool {
    event.pointer_type() == "touch"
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
    let pointer = use_state_eq(|| None::<Xy>);
    let press = use_mut_ref(|| None::<Press>);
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

    let place = move |event: &MouseEvent| {
        (
            f64::from(event.offset_x()) / zoom,
            f64::from(event.offset_y()) / zoom,
        )
    };
    let on_drag_to = on_drag_both
        .clone()
        .or_else(|| Some(on_drag.as_ref()?.reform(|(x, _)| x)));
    let (drawn, pressed, point) = (drawing.clone(), press.clone(), pointer.setter());
    let onpointermove = Callback::from(move |event: PointerEvent| {
        let at = place(&event);
        let is_dragging = pressed
            .borrow_mut()
            .as_mut()
            .filter(|_| event.buttons() == 1)
            .is_some_and(|press| {
                let (across_px, down_px) =
                    ((at.0 - press.from.0).abs(), (at.1 - press.from.1).abs());
                press.is_dragging |= is_touch(&event) && across_px > down_px.max(SWIPE_PX);
                press.is_dragging
            });
        let scales = Option::as_ref(&drawn)
            .and_then(|drawing| Some((drawing.drag_scale?, drawing.upward_drag_scale)));
        match on_drag_to.as_ref().zip(scales).filter(|_| is_dragging) {
            Some((on_drag, (across, up))) => {
                point.set(None);
                on_drag.emit((across.value(at.0), up.map_or(at.1, |up| up.value(at.1))));
            }
            None => point.set(Some(at)),
        }
    });
    let (drawn, pressed, tipped, follow) = (
        drawing.clone(),
        press.clone(),
        *pointer,
        onpointermove.clone(),
    );
    let link_near = move |at| Option::as_ref(&drawn)?.hotspot_near(at)?.link.clone();
    let onpointerdown = move |event: PointerEvent| {
        let from = place(&event);
        // A finger cannot hover, so its first tap shows a point's tip and its second follows the link.
        let link = link_near(from)
            .filter(|link| !is_touch(&event) || tipped.and_then(&link_near).as_ref() == Some(link));
        let is_dragging = link.is_none() && !is_touch(&event);
        event
            .target_unchecked_into::<Element>()
            .set_pointer_capture(event.pointer_id())
            .ok();
        pressed.replace(Some(Press {
            from,
            link,
            is_dragging,
        }));
        follow.emit(event);
    };
    let pressed = press.clone();
    let onclick = move |event: MouseEvent| {
        let at = place(&event);
        let click = pressed
            .take()
            .filter(|press| (at.0 - press.from.0).hypot(at.1 - press.from.1) < SWIPE_PX);
        if let Some(link) = click.and_then(|press| press.link) {
            lab.open_link(&link);
        }
    };
    let point = pointer.setter();
    let onpointerleave = move |event: PointerEvent| {
        if !is_touch(&event) {
            press.take();
            point.set(None);
        }
    };
    let hovered = Option::as_ref(&drawing)
        .zip(*pointer)
        .and_then(|(drawing, at)| Some((drawing.hotspot_near(at)?, drawing)));
    let is_link = hovered.is_some_and(|(spot, _)| spot.link.is_some());
    html! {
        <div class="chart">
            <div class="chart-surface">
                <canvas ref={canvas} role="img" aria-label={(*summary).clone()}
                    class={classes!(on_drag.is_some().then_some("draggable"), on_drag_both.is_some().then_some("movable"),
                        is_link.then_some("on-link"))}
                    {onpointerdown} {onpointermove} {onpointerleave} onpointercancel={sets(&pointer, None)} {onclick} />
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
