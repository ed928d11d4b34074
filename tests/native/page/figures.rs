use std::rc::Rc;

use itertools::Itertools;
use markov_risk::chain::gallery::GALLERY;
use markov_risk::risk::walk::Snapshot;
use markov_risk_lab::job::Job;
use markov_risk_lab::job::explore::{AnalysisJob, CurvesJob, WalkJob, WalkRequest};
use markov_risk_lab::plot::explore::{Diagram, NextStep, RiskCurves, SpectrumFigure, Trajectory};
use markov_risk_lab::plot::{Axis, Drawing, Figure, Ink, Rect, Shape, Theme, captioned, to_svg};

use super::at_length;

/// Fails if two labels touch or one is cut, at the size of a phone, a panel or a slide.
pub fn assert_legible(figure: &dyn Figure, least_height_px: f64, case: &str) {
    for (width_px, height_px) in [
        (320.0, least_height_px),
        (680.0, least_height_px),
        (900.0, 480.0),
    ] {
        let mut drawing = Drawing::new(width_px, height_px);
        figure.draw(&mut drawing);
        let place = format!("{} of {case} at {width_px} px", figure.title());
        for (first, second) in drawing
            .texts()
            .collect_vec()
            .into_iter()
            .tuple_combinations()
        {
            assert!(
                !first.bounds().overlaps(second.bounds()),
                "{place}: {:?} touches {:?}",
                first.words,
                second.words
            );
        }
        for text in drawing.texts() {
            let bounds = text.bounds();
            let is_inside = bounds.left >= -1.0
                && bounds.right <= width_px + 1.0
                && bounds.top >= -1.0
                && bounds.bottom <= height_px + 1.0;
            assert!(is_inside, "{place}: {:?} is cut", text.words);
        }
    }
}

fn walk(link: &str) -> Rc<Snapshot> {
    let at = at_length(link);
    Rc::new(
        WalkJob::complete(WalkRequest {
            step: at.n,
            at,
            seed: 1,
        })
        .unwrap(),
    )
}

#[test]
fn no_label_of_a_gallery_chain_touches_another_or_is_cut() {
    for entry in GALLERY {
        let link = format!(
            "chain={}&n=1e4&estimators=add-one,add-half,cesaro,hybrid,empirical",
            entry.key
        );
        let at = at_length(&link);
        let (table, kinds, n) = (&at.setup.chain.table, &at.setup.kinds, at.n);
        let analysis = AnalysisJob::complete(at.clone()).unwrap().unwrap();
        let (curves, snapshot) = (CurvesJob::complete(at.clone()).unwrap(), walk(&link));
        for plain in [false, true] {
            assert_legible(
                &RiskCurves {
                    kinds,
                    curves: &curves,
                    simulated: &[],
                    n,
                    plain,
                }
                .chart(),
                280.0,
                entry.key,
            );
        }
        let ruler = SpectrumFigure::ruler_for(&analysis.spectrum, n);
        assert_legible(
            &SpectrumFigure {
                spectrum: analysis.spectrum,
                n,
                ruler,
            },
            140.0,
            entry.key,
        );
        assert_legible(
            &Diagram::of(table.clone(), &analysis.chain),
            150.0,
            entry.key,
        );
        assert_legible(
            &NextStep {
                table: table.clone(),
                kinds: kinds.clone(),
                snapshot: snapshot.clone(),
            },
            150.0,
            entry.key,
        );
        assert_legible(
            &Trajectory::new(table.clone(), kinds, snapshot, n),
            160.0,
            entry.key,
        );
    }
}

#[test]
fn one_visit_among_a_million_steps_is_drawn() {
    let link = "matrix=1,0;1,0&start=2&n=1e6&estimators=add-one";
    let at = at_length(link);
    let mut drawing = Drawing::new(800.0, 160.0);
    Trajectory::new(at.setup.chain.table, &at.setup.kinds, walk(link), at.n).draw(&mut drawing);
    let marks = drawing.shapes.iter().filter_map(|shape| match shape {
        Shape::Block(rect, Ink::State(1), opacity) => Some((rect.width(), *opacity)),
        _ => None,
    });
    let (width_px, opacity) = marks.exactly_one().ok().unwrap();
    assert!(width_px >= 1.5 && opacity >= 0.5);
}

#[test]
fn a_state_name_stays_text_in_svg() {
    let link = "matrix=*,0.5;0.5,*&states=%3Cb%3E,%26&n=10";
    let at = at_length(link);
    let figure = NextStep {
        table: at.setup.chain.table,
        kinds: at.setup.kinds,
        snapshot: walk(link),
    };
    let svg = to_svg(&captioned(&figure, &[]), Theme::Light);
    assert!(svg.contains("to &lt;b&gt;") && svg.contains("to &amp;") && !svg.contains("<b>"));
}

#[test]
fn the_marker_and_the_grid_strike_through_no_words() {
    let at = at_length("chain=lazy&estimators=add-one,cesaro,empirical");
    let curves = CurvesJob::complete(at.clone()).unwrap();
    for (decade, width_px) in (1..=8).cartesian_product([360.0, 680.0]) {
        let figure = RiskCurves {
            kinds: &at.setup.kinds,
            curves: &curves,
            simulated: &[],
            n: 10u64.pow(decade),
            plain: false,
        };
        let (chart, mut drawing) = (figure.chart(), Drawing::new(width_px, 300.0));
        assert_eq!(chart.remarks.len(), 2);
        chart.draw(&mut drawing);
        let mut marker_px = 0.0;
        for shape in &drawing.shapes {
            if let Shape::Line(ends, stroke) = shape
                && matches!(stroke.ink, Ink::Text | Ink::Grid)
            {
                let rule = Rect::between(ends[0], ends[1]);
                marker_px += rule.height();
                let struck = drawing.texts().find(|text| text.bounds().overlaps(rule));
                assert_eq!(struck, None);
            }
        }
        assert!(marker_px > 150.0, "{marker_px}");
    }
}

#[test]
fn every_arrow_of_the_first_screen_has_its_label() {
    let at = at_length("");
    let chain = at.setup.chain.at(at.n).unwrap().chain;
    let diagram = Diagram::of(at.setup.chain.table, &chain);
    for (width_px, height_px) in (280..=380)
        .step_by(20)
        .cartesian_product([125, 132, 150, 180])
    {
        let mut drawing = Drawing::new(width_px.into(), height_px.into());
        diagram.draw(&mut drawing);
        assert_eq!(drawing.texts().count(), 3 + 9, "{width_px} × {height_px}");
    }
}

#[test]
fn the_ticks_of_a_short_axis_say_where_they_are() {
    let labels = |axis: Axis| {
        let ticks = axis.onto(0.0, 200.0).ticks(64.0);
        ticks.into_iter().map(|(_, words)| words).collect_vec()
    };
    assert_eq!(
        labels(Axis::linear("", 0.5, 0.501)),
        ["0.5", "0.5005", "0.501"]
    );
    assert_eq!(
        labels(Axis::log("", 0.3, 0.45)),
        ["0.3", "0.35", "0.4", "0.45"]
    );
    assert_eq!(labels(Axis::log("", 2.0, 10.0)), ["2", "5", "10"]);
}
