//! What the tabs of Explore show.

use markov_risk::estimator::EstimatorKind;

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
        spectrum: SpectrumView::Eigenvalues,
    };

    /// The estimators whose risk is exact and finite on every chain, as a search needs.
    pub const SEARCHABLE: [EstimatorKind; 4] = [
        EstimatorKind::AddOne,
        EstimatorKind::AddHalf,
        EstimatorKind::AddC,
        EstimatorKind::Hybrid,
    ];

    /// The hybrid is defined on two states only.
    pub fn searched_states(&self) -> usize {
        match self.worst_for {
            EstimatorKind::Hybrid => 2,
            _ => self.worst_states,
        }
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
        let swept = [self.study.sweep, self.study.sweep_by].map(|dial| dial?.estimator());
        let mut wishes = [self.study.focus].into_iter().chain(swept).flatten();
        wishes
            .find(|kind| kinds.contains(kind))
            .or(kinds.first().copied())
    }

    /// The sliders that some risk on show depends on. There is always n.
    pub fn dials(&self) -> Vec<Dial> {
        let kinds = self.applicable();
        let others = [
            (Dial::States, self.family_sizes().is_some()),
            (Dial::Smoothing, kinds.contains(&EstimatorKind::AddC)),
            (Dial::AssumedGap, kinds.contains(&EstimatorKind::Hybrid)),
            (Dial::Length, true),
        ];
        let others = others
            .into_iter()
            .filter_map(|(dial, matters)| matters.then_some(dial));
        let letters = self.table.letters().into_iter().map(Dial::Letter);
        letters.chain(others).collect()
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
