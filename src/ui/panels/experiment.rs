//! Runs the jobs that several panels share: the exact readouts, and simulation at the chosen n.

use std::rc::Rc;

use markov_risk::chain::Problem;
use yew::prelude::*;

use crate::job::Setup;
use crate::job::explore::{Analysis, AnalysisJob, AtLength, SimulationJob, SimulationRequest};
use crate::ui::context::use_lab;
use crate::ui::widgets::{COMPUTING, FAULTY_LINK, placeholder};
use crate::ui::workers::{Answer, Latest, use_job};

#[derive(Clone, PartialEq)]
pub struct Results {
    /// What is being asked now. `None` while the link is faulty.
    pub request: Rc<Option<AtLength>>,
    pub exact: Latest<AnalysisJob>,
}

impl Results {
    /// The latest analysis and what it is of, if the table was a chain.
    pub fn analysis(&self) -> Option<(&AtLength, &Analysis)> {
        let answer = self.exact.answer.as_ref()?;
        Some((&answer.request, answer.output.as_ref().as_ref().ok()?))
    }

    pub fn problems(&self) -> &[Problem] {
        let problems = self
            .exact
            .answer
            .as_ref()
            .and_then(|answer| answer.output.as_ref().as_ref().err());
        problems.map_or(&[], Vec::as_slice)
    }

    /// What a panel shows while it has no result.
    pub fn placeholder(&self) -> Html {
        let reason = match &*self.request {
            None => FAULTY_LINK,
            Some(_) if self.problems().is_empty() => COMPUTING,
            Some(_) => "No result until the table is a chain.",
        };
        placeholder(reason)
    }
}

#[hook]
pub fn use_results() -> Results {
    use_context().expect("a panel of Explore stands in an Experiment")
}

/// The simulation at the chosen n, never a stale one.
#[hook]
pub fn use_simulated() -> Option<Answer<SimulationJob>> {
    use_context().expect("a panel of Explore stands in an Experiment")
}

#[component]
pub fn Experiment(props: &html::ChildrenProps) -> Html {
    let scenario = use_lab().scenario;
    let request = use_memo(scenario.clone(), |scenario| {
        Setup::of(scenario).map(|setup| AtLength {
            setup,
            n: scenario.n,
        })
    });
    let exact = use_job::<AnalysisJob>(Option::clone(&request));
    let simulated =
        use_job::<SimulationJob>(Option::clone(&request).map(|AtLength { setup, n }| {
            SimulationRequest {
                setup,
                lengths: vec![n],
                checks_up_to: n,
                seed: scenario.seed,
            }
        }));
    html! {
        <ContextProvider<Results> context={Results { request, exact }}>
            <ContextProvider<Option<Answer<SimulationJob>>> context={simulated.current()}>
                { props.children.clone() }
            </ContextProvider<Option<Answer<SimulationJob>>>>
        </ContextProvider<Results>>
    }
}
