//! A canvas that follows its box, with one pixel for each of the device's.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ResizeObserver};
use yew::prelude::*;

use crate::plot::{BASE_FONT_PX, Drawing, Ink, Shape, Theme, UNITS_PER_PX, paint};
use crate::ui::browser::window;

/// The room for a drawing.
#[derive(Clone, Copy, PartialEq)]
pub struct Room {
    pub width_px: f64,
    pub height_px: f64,
    /// CSS pixels for each of the drawing's. Larger type in the style sheet magnifies the figure.
    pub zoom: f64,
}

fn room_of(element: &Element) -> Option<Room> {
    let font_size = window()
        .get_computed_style(element)
        .ok()??
        .get_property_value("font-size")
        .ok()?;
    let zoom = font_size.strip_suffix("px")?.parse::<f64>().ok()? / BASE_FONT_PX;
    let (width_px, height_px) = (
        f64::from(element.client_width()) / zoom,
        f64::from(element.client_height()) / zoom,
    );
    (width_px >= 1.0 && height_px >= 1.0).then_some(Room {
        width_px,
        height_px,
        zoom,
    })
}

#[hook]
pub fn use_room(node: &NodeRef) -> Option<Room> {
    let room = use_state_eq(|| None);
    let setter = room.setter();
    use_effect_with(node.clone(), move |node| {
        let element: Element = node.cast().expect("effects run after the first render");
        let measured = element.clone();
        let measure = move || setter.set(room_of(&measured));
        measure();
        let measure = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref())
            .expect("the callback is a function");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(measure);
        }
    });
    *room
}

/// `magnification` is the number of the canvas's pixels for each of the drawing's.
pub fn paint_canvas(
    canvas: &HtmlCanvasElement,
    drawing: &Drawing,
    theme: Theme,
    magnification: f64,
) -> Option<()> {
    let pixels = |px: f64| (px * magnification).round() as u32;
    let (width, height) = (pixels(drawing.area.width()), pixels(drawing.area.height()));
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    // `reset` would do both, but Safari has it only from 17.2 on.
    context.reset_transform().ok()?;
    context.clear_rect(0.0, 0.0, width.into(), height.into());
    context
        .scale(magnification / UNITS_PER_PX, magnification / UNITS_PER_PX)
        .ok()?;
    context.set_line_cap("round");
    context.set_line_join("round");
    let mut backend = CanvasBackend::with_canvas_object(canvas.clone())?;
    for run in drawing.shapes.chunk_by(|a, b| block_ink(a) == block_ink(b)) {
        match block_ink(&run[0]) {
            Some(ink) => fill_blocks(&context, run, ink.rgb(theme)),
            None => paint(run, theme, &mut backend, 1.0).ok()?,
        }
    }
    Some(())
}

fn block_ink(shape: &Shape) -> Option<Ink> {
    match shape {
        Shape::Block(_, ink, _) => Some(*ink),
        _ => None,
    }
}

/// plotters has the browser parse a colour for each block, and a heat map has 16,384 of them.
fn fill_blocks(
    context: &CanvasRenderingContext2d,
    blocks: &[Shape],
    (red, green, blue): (u8, u8, u8),
) {
    context.set_fill_style_str(&format!("rgb({red} {green} {blue})"));
    for block in blocks {
        if let Shape::Block(rect, _, opacity) = block {
            let [x, y, width, height] =
                [rect.left, rect.top, rect.width(), rect.height()].map(|px| px * UNITS_PER_PX);
            context.set_global_alpha(*opacity);
            context.fill_rect(x, y, width, height);
        }
    }
    context.set_global_alpha(1.0);
}
