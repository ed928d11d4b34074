//! Every change that can be made to a scenario.

use std::mem::discriminant;
use std::rc::Rc;

use markov_risk::chain::gallery::find;
use markov_risk::chain::{Start, Table};
use markov_risk::estimator::EstimatorKind;

use super::{
    Axes, CompressionView, Dial, FitRule, MinimaxFigure, Picture, Position, RateFormulas, Scenario,
    SearchStart, SpectrumView, SweepAxis, Tab, View, WhyView, keys,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Moves a slider.
    Turn(Dial, f64),
    /// Moves two sliders, as one step of a drag in two directions.
    TurnBoth([(Dial, f64); 2]),
    /// Text from a box, which is read as the value of a link's key.
    Typed {
        key: String,
        text: String,
    },
    Cell {
        row: usize,
        column: usize,
        text: String,
    },
    /// Like `Cell`, but another cell of the row gives way, if one can, so that the row still sums to 1.
    Probability {
        row: usize,
        column: usize,
        text: String,
    },
    Rename {
        state: usize,
        name: String,
    },
    /// A changed table for the same chain: an arrow drawn or deleted.
    Table(Rc<Table>),
    /// A changed table with its start, and its nodes' positions, which are dropped unless each row
    /// has one.
    Redraw {
        table: Rc<Table>,
        start: Start,
        positions: Vec<Position>,
    },
    Picture(Picture),
    /// One for each row, or none for a ring.
    Positions(Vec<Position>),
    /// The key of a gallery chain.
    Gallery(&'static str),
    /// Another chain, shown in Explore.
    Open(Rc<Table>),
    Start(Start),
    Seed(u64),
    ToggleEstimator(EstimatorKind),
    View(View),
    Axes(Axes),
    Tab(Tab),
    Sweep(Dial),
    SweepBy(Option<Dial>),
    SweepAxis(SweepAxis),
    Why(WhyView),
    Focus(EstimatorKind),
    Compression(CompressionView),
    WorstStates(usize),
    WorstFor(EstimatorKind),
    WorstStart(SearchStart),
    Spectrum(SpectrumView),
    MinimaxFigure(MinimaxFigure),
    ShowConstructions(bool),
    Divide(bool),
    /// Both rates of the hidden coin's prior, as one step.
    Rates(RateFormulas),
    FitOrder(usize),
    FitRule(FitRule),
    /// Counted from 0.
    Slide(usize),
    /// The text of a deck, shown in Lecture from its first slide.
    OpenDeck(Rc<str>),
    CloseDeck,
    /// A whole scenario of the user's, from the address or a file.
    Load(Rc<Scenario>),
    /// A scenario that the page offers: a slide's figure, or a chain behind a curve.
    Visit(Rc<Scenario>),
    DismissFaults,
}

impl Edit {
    pub fn typed(key: impl ToString, text: impl ToString) -> Self {
        Self::Typed {
            key: key.to_string(),
            text: text.to_string(),
        }
    }

    /// Whether Back should return to the scenario before this edit.
    pub fn is_navigation(&self) -> bool {
        matches!(
            self,
            Self::View(_)
                | Self::Gallery(_)
                | Self::Open(_)
                | Self::OpenDeck(_)
                | Self::CloseDeck
                | Self::Load(_)
                | Self::Visit(_)
        )
    }

    /// Whether this edit carries on the drag or the typing that made `earlier`.
    pub fn continues(&self, earlier: &Self) -> bool {
        let cell = |edit: &Self| match *edit {
            Self::Cell { row, column, .. } | Self::Probability { row, column, .. } => {
                Some((row, column))
            }
            _ => None,
        };
        match (self, earlier) {
            _ if discriminant(self) != discriminant(earlier) => false,
            (Self::Turn(dial, _), Self::Turn(earlier, _)) => dial == earlier,
            (Self::Rename { state, .. }, Self::Rename { state: earlier, .. }) => state == earlier,
            (Self::Cell { .. } | Self::Probability { .. }, _) => cell(self) == cell(earlier),
            (Self::TurnBoth(_) | Self::Positions(_), _) => true,
            _ => false,
        }
    }
}

impl Scenario {
    /// The scenario after an edit, or the reason that the edit is refused.
    pub fn edited(&self, edit: &Edit) -> Result<Self, String> {
        let mut next = Self {
            faults: Vec::new(),
            ..self.clone()
        };
        match edit {
            Edit::Turn(dial, value) => next.slide_to(*dial, *value)?,
            Edit::TurnBoth(turns) => {
                for &(dial, value) in turns {
                    next.slide_to(dial, value)?;
                }
            }
            Edit::Typed { key, text } => keys::set(&mut next, key, text)?,
            Edit::Cell { row, column, text } | Edit::Probability { row, column, text } => {
                if *row >= self.table.cells.len() {
                    return Err("That row is not in the table.".into());
                }
                let mut table = Table::clone(&self.table);
                match edit {
                    Edit::Cell { .. } => table.write(*row, *column, text),
                    _ => self.write_probability(&mut table, *row, *column, text),
                }
                next.set_table(table);
            }
            Edit::Rename { state, name } => {
                let mut table = Table::clone(&self.table);
                table
                    .names
                    .get_mut(*state)
                    .ok_or("That state is not in the table.")?
                    .clone_from(name);
                next.table = Rc::new(table);
            }
            Edit::Table(table) => next.set_table(Table::clone(table)),
            Edit::Redraw {
                table,
                start,
                positions,
            } => {
                if *table != self.table {
                    next.set_table(Table::clone(table));
                }
                next.start = *start;
                let fit = positions.len() == table.cells.len();
                next.board.positions = if fit { positions.clone() } else { Vec::new() };
            }
            Edit::Open(table) => {
                next.set_table(Table::clone(table));
                next.start = Default::default();
                next.board = Default::default();
                next.view = View::Explore;
            }
            Edit::CloseDeck => (next.presentation.deck, next.presentation.slide) = (None, 0),
            Edit::OpenDeck(text) => next.open_deck(text.clone())?,
            Edit::ToggleEstimator(toggled) => {
                let chosen =
                    |kind: &EstimatorKind| self.estimators.contains(kind) != (kind == toggled);
                next.estimators = EstimatorKind::ALL.into_iter().filter(chosen).collect();
            }
            Edit::Rates(rates) => {
                (next.minimax.rates, next.minimax.shows_bounds) = (rates.clone(), true)
            }
            Edit::Picture(picture) => next.board.picture = Some(*picture),
            Edit::Positions(positions) => next.board.positions.clone_from(positions),
            Edit::Gallery(key) => {
                next.choose(find(key).ok_or("That chain is not in the gallery.")?)
            }
            Edit::Start(start) => next.start = *start,
            Edit::Seed(seed) => next.seed = *seed,
            Edit::View(view) => next.view = *view,
            Edit::Axes(axes) => next.axes = *axes,
            Edit::Tab(tab) => next.study.tab = *tab,
            Edit::Sweep(dial) => next.study.sweep = Some(*dial),
            Edit::SweepBy(dial) => next.study.sweep_by = *dial,
            Edit::SweepAxis(axis) => next.study.sweep_axis = *axis,
            Edit::Why(why) => next.study.why = *why,
            Edit::Focus(kind) => next.study.focus = Some(*kind),
            Edit::Compression(view) => next.study.compression = *view,
            Edit::WorstStates(states) => next.study.worst_states = *states,
            Edit::WorstFor(kind) => next.study.worst_for = *kind,
            Edit::WorstStart(start) => next.study.worst_start = *start,
            Edit::Spectrum(view) => next.study.spectrum = *view,
            Edit::MinimaxFigure(figure) => next.minimax.figure = *figure,
            Edit::ShowConstructions(true) => next.minimax.shows_bounds = true,
            Edit::ShowConstructions(false) => {
                (next.minimax.shows_bounds, next.minimax.rates) = (false, RateFormulas::default());
            }
            Edit::Divide(divides) => next.minimax.divides = *divides,
            Edit::FitOrder(order) => next.fit.order = *order,
            Edit::FitRule(rule) => next.fit.rule = *rule,
            Edit::Slide(slide) => next.presentation.slide = *slide,
            Edit::Load(scenario) => next = scenario.keeping_place_of(self),
            Edit::Visit(scenario) => next = scenario.visited_from(self),
            Edit::DismissFaults => {}
        }
        Ok(next)
    }
}
