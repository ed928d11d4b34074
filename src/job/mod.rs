//! All that a worker does: a request becomes an output, in short pieces.

pub mod data;
pub mod explore;
pub mod export;
pub mod minimax;
pub mod refine;
mod runner;
mod setup;
pub mod studies;
pub mod transform;

use markov_risk::Incremental;
pub use runner::{Order, ReadFile, Reply, Report, Runner, Slot, Turn};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use setup::{ChainSpec, Setup};

/// Lets a worker start each of these jobs by name.
macro_rules! list_jobs {
    ($($job:ty,)*) => {
        const JOBS: &[runner::Starter] = &[$(runner::starter::<$job>()),*];
        $(impl Listed for $job {})*
    };
}

list_jobs! {
    explore::AnalysisJob,
    explore::CurvesJob,
    explore::SimulationJob,
    explore::WalkJob,
    studies::SweepJob,
    studies::SimulatedSweepJob,
    studies::ExactSplitJob,
    studies::BreakdownJob,
    studies::WorstJob,
    studies::MixingJob,
    minimax::BandsJob,
    minimax::MarkerJob,
    minimax::PriorJob,
    data::DataJob,
    export::ExportJob,
    transform::TransformJob,
}

#[diagnostic::on_unimplemented(message = "add `{Self}` to `list_jobs!` in src/job/mod.rs")]
pub trait Listed {}

/// A worker serves the most urgent jobs first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// Exact numbers. The page is busy while one is out of date.
    Readout,
    /// Exact curves. The page is busy while one is out of date.
    Curve,
    /// Work that the user is waiting for, which must not hold up exact results.
    Prompt,
    /// Simulation, which starts once the user pauses.
    Background,
}

impl Urgency {
    pub fn is_exact(self) -> bool {
        self <= Self::Curve
    }
}

pub trait Job: Incremental + Listed + Sized + 'static {
    const URGENCY: Urgency;
    /// For a job whose first answer takes a few frames: a new request waits for that answer,
    /// since a drag would otherwise replace it again and again before it had one.
    const AWAITS_ANSWER: bool = false;
    type Request: Serialize + DeserializeOwned + PartialEq;
    type Output: Serialize + DeserializeOwned;

    /// `previous` is the job that this one replaces, for whatever can be kept of its work.
    fn start(request: Self::Request, previous: Option<Self>) -> Self;

    /// Follows `start`. `read` gives the text of the file that the page has attached to the
    /// request, if the browser can read it.
    fn take_file(&mut self, _read: ReadFile) {}

    /// The best answer so far, if there is one worth showing.
    fn output(&self) -> Option<Self::Output>;

    /// Runs a request to its end in one go, as tests do.
    fn complete(request: Self::Request) -> Option<Self::Output> {
        let mut job = Self::start(request, None);
        job.run_to_end();
        job.output()
    }
}
