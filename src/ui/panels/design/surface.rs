//! The sheet over a picture that takes the pointer and the keys, in the picture's own pixels.

use web_sys::Element;
use yew::prelude::*;

use super::cell::CLICK_SLOP_PX;
use super::hooks::Reshaper;
use crate::plot::explore::{Item, Sketch};
use crate::plot::{Drawing, Hotspot, Rect, Xy};
use crate::ui::widgets::{Room, tip, use_room};

/// What the diagram's editor and the heat map's are both given.
#[derive(Clone, PartialEq, Properties)]
pub struct EditorProps {
    pub chosen: Option<Item>,
    pub on_choose: Callback<Option<Item>>,
    pub reshaper: Reshaper,
    /// Whether the picture has the screen to itself, and so may take the wheel.
    pub is_large: bool,
}

#[derive(Clone)]
pub struct Surface {
    pub node: NodeRef,
    room: Room,
}

#[hook]
pub fn use_surface() -> Surface {
    let node = use_node_ref();
    let unmeasured = Room {
        width_px: 1.0,
        height_px: 1.0,
        zoom: 1.0,
    };
    let room = use_room(&node).unwrap_or(unmeasured);
    Surface { node, room }
}

/// Whether the pointer has gone too far for its press to be a click.
pub fn is_drag(from: Xy, to: Xy) -> bool {
    (to.0 - from.0).hypot(to.1 - from.1) > CLICK_SLOP_PX
}

/// The step to the right and down that an arrow key asks for.
pub fn arrow_step(event: &KeyboardEvent) -> Option<(isize, isize)> {
    match event.key().as_str() {
        _ if event.alt_key() => None,
        "ArrowLeft" => Some((-1, 0)),
        "ArrowRight" => Some((1, 0)),
        "ArrowUp" => Some((0, -1)),
        "ArrowDown" => Some((0, 1)),
        _ => None,
    }
}

impl Surface {
    pub fn area(&self) -> Rect {
        Rect::new((0.0, 0.0), self.room.width_px, self.room.height_px)
    }

    pub fn point(&self, event: &MouseEvent) -> Xy {
        let bounds = self
            .node
            .cast::<Element>()
            .map(|sheet| sheet.get_bounding_client_rect());
        let (left, top) = bounds.map_or((0.0, 0.0), |bounds| (bounds.left(), bounds.top()));
        (
            (f64::from(event.client_x()) - left) / self.room.zoom,
            (f64::from(event.client_y()) - top) / self.room.zoom,
        )
    }

    pub fn capture(&self, event: &PointerEvent) {
        self.node
            .cast::<Element>()
            .map(|sheet| sheet.set_pointer_capture(event.pointer_id()));
    }

    /// The style that lays an element over a part of the picture.
    pub fn covering(&self, rect: Rect) -> String {
        let [left, top, width, height] =
            [rect.left, rect.top, rect.width(), rect.height()].map(|px| px * self.room.zoom);
        format!("left: {left:.1}px; top: {top:.1}px; width: {width:.1}px; height: {height:.1}px")
    }

    pub fn tip(&self, sketch: &Sketch, item: Item, at: Xy) -> Html {
        let spot = Hotspot {
            at,
            tip: sketch.describe(item),
            link: None,
        };
        tip(
            &spot,
            &Drawing::new(self.room.width_px, self.room.height_px),
            self.room.zoom,
        )
    }
}
