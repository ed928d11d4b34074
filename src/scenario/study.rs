//! What the tabs of Explore show.

use itertools::Itertools;
use markov_risk::estimator::EstimatorKind;
use markov_risk::risk::minimax::MAX_SEARCH_STATES;
use serde::{Deserialize, Serialize};

use super::{Dial, Named, Scenario};

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub tab: Tab,
    /// The sliders asked for. [`Scenario::swept`] says which are used.
    pub sweep: Option<Dial>,
    pub sweep_by: Option<Dial>,
    pub sweep_axis: SweepAxis,
    pub why: WhyView,
    /// The estimator asked for, in figures that have room for one.
    pub focus: Option<EstimatorKind>,
    pub compression: CompressionView,
    pub worst_states: usize,
    pub worst_for: EstimatorKind,
    pub worst_start: SearchStart,
    pub spectrum: SpectrumView,
}

impl Study {
    pub const DEFAULT: Self = Self {
        tab: Tab::Risk,
        sweep: None,
        sweep_by: None,
        sweep_axis: SweepAxis::Slider,
        why: WhyView::Age,
        focus: None,
        compression: CompressionView::Redundancy,
        worst_states: 3,
        worst_for: EstimatorKind::AddOne,
        worst_start: SearchStart::Stationary,
        spectrum: SpectrumView::Eigenvalues,
    };

    /// The numbers of states on which the search can run its estimator.
    pub fn searchable_sizes(&self) -> Vec<usize> {
        let applies = |&states: &usize| self.worst_for.objection(states, 1).is_none();
        (2..=MAX_SEARCH_STATES).filter(applies).collect()
    }

    /// Of those, the nearest to the number asked for.
    pub fn searched_states(&self) -> usize {
        let sizes = self.searchable_sizes().into_iter();
        let nearest = sizes.min_by_key(|states| states.abs_diff(self.worst_states));
        nearest.expect("a searchable estimator applies to some small chain")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Risk,
    Sweep,
    Why,
    Compression,
    Worst,
}

impl Named for Tab {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Risk, "risk", "Risk"),
        (Self::Sweep, "sweep", "Sweep"),
        (Self::Why, "why", "Why"),
        (Self::Compression, "compression", "Compression"),
        (Self::Worst, "worst", "Worst chain"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SweepAxis {
    Slider,
    Gap,
}

impl Named for SweepAxis {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Slider, "slider", "slider"),
        (Self::Gap, "gap", "spectral gap"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhyView {
    Age,
    State,
    Loss,
}

impl Named for WhyView {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Age, "age", "time since entry"),
        (Self::State, "state", "last state"),
        (Self::Loss, "loss", "size of loss"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompressionView {
    Redundancy,
    Risk,
}

impl Named for CompressionView {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Redundancy, "redundancy", "redundancy"),
        (Self::Risk, "risk", "Cesàro’s risk"),
    ];
}

/// Where paths start on the chains among which the worst is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SearchStart {
    Stationary,
    /// In state 1, which the search is free to make any state.
    Fixed,
}

impl Named for SearchStart {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Stationary, "stationary", "a stationary start"),
        (Self::Fixed, "fixed", "a fixed start"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpectrumView {
    Eigenvalues,
    Mixing,
}

impl Named for SpectrumView {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Eigenvalues, "eigenvalues", "eigenvalues"),
        (Self::Mixing, "mixing", "mixing"),
    ];
}

impl Scenario {
    pub fn family_sizes(&self) -> Option<std::ops::RangeInclusive<usize>> {
        self.gallery_entry()?.states.clone()
    }

    /// The chosen estimators that apply to this table.
    pub fn applicable(&self) -> Vec<EstimatorKind> {
        let chosen = self.estimators.iter().copied();
        chosen
            .filter(|&kind| self.objection(kind).is_none())
            .collect()
    }

    /// The estimator of a figure that has room for one: the one asked for, else one whose slider
    /// is swept, else the first.
    pub fn focus(&self) -> Option<EstimatorKind> {
        let kinds = self.applicable();
        let swept = [self.study.sweep, self.study.sweep_by].map(|dial| {
            let parameter = dial?.parameter()?;
            kinds.iter().copied().find(|kind| kind.reads(parameter))
        });
        let mut wishes = [self.study.focus].into_iter().chain(swept).flatten();
        wishes
            .find(|kind| kinds.contains(kind))
            .or(kinds.first().copied())
    }

    /// The sliders of the chosen estimators that apply to this table.
    pub fn estimator_dials(&self) -> Vec<Dial> {
        let kinds = self.applicable().into_iter();
        let parameters = kinds.flat_map(|kind| kind.description().parameters);
        parameters
            .unique()
            .map(|&parameter| parameter.into())
            .collect()
    }

    /// The sliders that some risk on show depends on. There is always n.
    pub fn dials(&self) -> Vec<Dial> {
        let letters = self
            .sliders()
            .into_iter()
            .map(|(letter, _)| Dial::Letter(letter));
        letters
            .chain(self.family_sizes().map(|_| Dial::States))
            .chain(self.estimator_dials())
            .chain([Dial::Length])
            .collect()
    }

    /// The slider of the sweep, and the second one if it is a heat map. One that this chain lacks
    /// is passed over, so that a sweep outlives a change of chain.
    pub fn swept(&self) -> (Dial, Option<Dial>) {
        let dials = self.dials();
        let present = |dial: Option<Dial>| dial.filter(|dial| dials.contains(dial));
        let across = present(self.study.sweep).unwrap_or(dials[0]);
        (
            across,
            present(self.study.sweep_by).filter(|&up| up != across),
        )
    }
}
