//! An estimator's worst case against n, over the band that holds the minimax risk.

use markov_risk::chain::MAX_LENGTH;

use super::sweep::marker_of;
use crate::job::minimax::Evidence;
use crate::job::studies::WorstRecord;
use crate::plot::caption::{assumption, parameter_settings};
use crate::plot::minimax::bands_chart;
use crate::plot::{Axis, Ink, Kind, LENGTH, LineChart, Point, SCALED_RISK, Series};
use crate::scenario::{Dial, Named, SearchStart};

pub fn worst_case_chart(record: &WorstRecord, band: Option<&Evidence>, n: u64) -> LineChart {
    let case = &record.case;
    let band = band.map(|band| bands_chart(band, false));
    let (mut series, mut bands, mut key) = band
        .map(|band| (band.series, band.bands, band.key))
        .unwrap_or_default();
    // The band is only a backdrop here: colour means an estimator, and a press moves the marker.
    for outline in &mut series {
        (outline.name, outline.ink) = ("minimax risk".into(), Ink::Muted);
        if case.start == SearchStart::Fixed {
            outline.detail = "stationary start";
        }
        outline
            .points
            .iter_mut()
            .for_each(|point| point.link = None);
    }
    if let [_, upper] = &mut key[..]
        && series
            .iter()
            .any(|outline| outline.kind == Kind::UpperBound)
    {
        upper.words = "upper bound, proved";
    }
    bands.iter_mut().for_each(|band| band.ink = Ink::Muted);
    let points = record
        .curve(n)
        .map(|found| Point::new(found.n as f64, found.height()));
    let worst = Series::of_estimator(case.kind, Kind::Searched, points.collect());
    series.push(worst.detail(Kind::Searched.label()));

    let mut settings = vec![format!(
        "{} states, from {}",
        case.states,
        case.start.label()
    )];
    settings.extend(parameter_settings(&[case.kind], &case.parameters));
    settings.extend(case.assumed_gap.map(assumption));
    settings.dedup();
    let x = Axis::log(LENGTH, 2.0, MAX_LENGTH as f64);
    let y = Axis::linear_over(SCALED_RISK, &Series::heights(&series));
    LineChart {
        bands,
        key,
        marker: Some(marker_of(Dial::Length, n as f64)),
        settings: Some(vec![settings.join(",  ")]),
        ..LineChart::new("The worst case against n", x, y, series)
    }
}
