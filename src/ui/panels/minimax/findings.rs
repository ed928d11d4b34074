//! The jobs behind a figure and its table.

use std::rc::Rc;

use yew::prelude::*;

use crate::job::minimax::{BandsJob, Comparison, Evidence, MarkerJob};
use crate::scenario::MinimaxFigure;
use crate::ui::context::use_lab;
use crate::ui::workers::use_job;

#[derive(Clone, PartialEq)]
pub struct Findings {
    pub curves: Option<Rc<Evidence>>,
    pub marker: Option<Rc<Evidence>>,
    pub are_curves_stale: bool,
    pub is_marker_stale: bool,
    /// Whether the bands are as narrow as they get.
    pub is_final: bool,
}

#[hook]
pub fn use_findings() -> Findings {
    let scenario = use_lab().scenario;
    let figure = scenario.minimax.figure;
    let marker = use_job::<MarkerJob>(Comparison::of_marker(&scenario));
    let bands = use_job::<BandsJob>(
        Comparison::of_curves(&scenario).filter(|_| figure != MinimaxFigure::Prior),
    );
    let evidence = use_memo((bands.answer.clone(), marker.answer), |(bands, marker)| {
        let mut curves = bands
            .as_ref()
            .map(|it| Evidence::new(&it.request, &it.output));
        let mut marker = marker
            .as_ref()
            .map(|it| Evidence::new(&it.request, &it.output));
        if let (Some(curves), Some(marker)) = (&mut curves, &mut marker) {
            curves.join(marker);
        }
        [curves, marker].map(|evidence| evidence.map(Rc::new))
    });
    let [curves, marked] = (*evidence)
        .clone()
        .map(|evidence| evidence.filter(|it| it.comparison.figure == figure));
    Findings {
        curves,
        marker: marked,
        are_curves_stale: bands.is_stale,
        is_marker_stale: marker.is_stale,
        is_final: bands.answer.is_some_and(|answer| answer.is_final),
    }
}
