//! Everything that the user has set, as one value. Links, undo, slides, exports and jobs are all
//! made from it.

mod board;
mod dial;
mod edit;
mod file;
mod fit;
mod keys;
mod letters;
mod link;
mod minimax;
mod part;
mod playhead;
mod presentation;
mod profile;
mod range;
mod reshape;
mod scrub;
mod study;
mod view;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use board::{Board, Picture, Position};
pub use dial::Dial;
pub use edit::Edit;
pub use fit::{FitRule, FitSettings};
pub use keys::key;
pub use link::{Address, MAX_LINK_BYTES};
use markov_risk::chain::gallery::{Entry, GALLERY, find};
use markov_risk::chain::{Letters, Start, Table};
use markov_risk::estimator::{Estimator, EstimatorKind, Parameter, Parameters, Smoothing};
pub use minimax::{MinimaxFigure, MinimaxSettings, RateFormulas};
pub use part::Part;
pub use playhead::{Motion, Playhead, SPEEDS};
pub use presentation::{MAX_DECK_BYTES, Presentation};
pub use profile::{ViewProfile, ViewSubject};
pub use range::Range;
pub use reshape::{Reshape, is_plain_block};
pub use scrub::Scrub;
pub use study::{CompressionView, SearchStart, SpectrumView, Study, SweepAxis, Tab, WhyView};
pub use view::{Axes, Named, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub view: View,
    pub presentation: Presentation,
    pub table: Rc<Table>,
    /// The key of the gallery chain that `table` is, until it is edited.
    pub gallery_key: Option<&'static str>,
    /// Keeps the values of letters that are out of use, since a cell may be half typed.
    pub letters: Letters,
    pub ranges: BTreeMap<char, Range>,
    /// The ranges as they were before a typed value widened them, since it may have been a slip.
    pub widened: BTreeMap<char, Range>,
    /// The names that the user gave to states of a family which k has since cut off.
    pub family_names: BTreeMap<usize, String>,
    pub board: Board,
    pub n: u64,
    pub start: Start,
    /// In the order of [`EstimatorKind::ALL`].
    pub estimators: Vec<EstimatorKind>,
    pub smoothing: Smoothing,
    pub assumed_gap: Option<f64>,
    pub seed: u64,
    pub axes: Axes,
    pub study: Study,
    pub minimax: MinimaxSettings,
    pub fit: FitSettings,
    /// What was wrong with the link. No result is shown until the user has seen it.
    pub faults: Vec<String>,
}

impl Default for Scenario {
    fn default() -> Self {
        let first = &GALLERY[0];
        Self {
            view: View::Explore,
            presentation: Presentation::default(),
            table: Rc::new(first.table(first.default_states)),
            gallery_key: Some(first.key),
            letters: first.starting_letters(),
            ranges: BTreeMap::new(),
            widened: BTreeMap::new(),
            family_names: BTreeMap::new(),
            board: Board::default(),
            n: first.n,
            start: Start::Stationary,
            estimators: vec![EstimatorKind::AddOne, EstimatorKind::Cesaro],
            smoothing: Smoothing::default(),
            assumed_gap: None,
            seed: 1,
            axes: Axes::Scaled,
            study: Study::DEFAULT,
            minimax: MinimaxSettings::default(),
            fit: FitSettings::DEFAULT,
            faults: Vec::new(),
        }
    }
}

impl Scenario {
    pub fn gallery_entry(&self) -> Option<&'static Entry> {
        self.gallery_key.and_then(find)
    }

    pub fn letter(&self, letter: char) -> f64 {
        self.letters.value(letter)
    }

    pub fn range(&self, letter: char) -> Range {
        self.ranges.get(&letter).copied().unwrap_or_default()
    }

    /// The parameters that `kinds` read. The others keep their defaults, so that a change to one
    /// of them starts no job again.
    pub fn parameters(&self, kinds: &[EstimatorKind]) -> Parameters {
        let is_read = |parameter| kinds.iter().any(|kind| kind.reads(parameter));
        Parameters {
            smoothing: match is_read(Parameter::Smoothing) {
                true => self.smoothing.clone(),
                false => Smoothing::default(),
            },
            assumed_gap: self.assumed_gap.filter(|_| is_read(Parameter::AssumedGap)),
        }
    }

    /// The rule at this scenario's n.
    pub fn estimator(&self, kind: EstimatorKind) -> Estimator {
        kind.at(self.n, &self.parameters(&[kind]))
    }

    /// Why an estimator does not apply to this table, if it does not.
    pub fn objection(&self, kind: EstimatorKind) -> Option<&'static str> {
        kind.objection(self.table.states(), self.table.order().unwrap_or(1))
    }

    fn set_table(&mut self, table: Table) {
        self.start = self.start_in(&table, Some);
        if table.cells.len() != self.table.cells.len() {
            self.board.positions.clear();
        }
        self.table = Rc::new(table);
        self.gallery_key = None;
    }

    fn choose(&mut self, entry: &'static Entry) {
        self.set_table(entry.table(entry.default_states));
        self.gallery_key = Some(entry.key);
        self.board = Board::default();
        self.n = entry.n;
        self.start = Start::Stationary;
        self.letters = entry.starting_letters();
        self.ranges.clear();
        self.widened.clear();
        self.family_names.clear();
        for &(letter, value) in entry.letters {
            self.ranges.insert(letter, Range::suited_to(letter, value));
        }
    }
}
