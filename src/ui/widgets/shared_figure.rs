//! A figure as a component's property.

use std::ops::Deref;
use std::rc::Rc;

use crate::plot::Figure;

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
