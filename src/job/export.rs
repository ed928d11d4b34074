//! Writes the matrix, or the trajectory a piece at a time.

use markov_io::export::{MatrixFormat, TrajectoryCsv};
use markov_risk::Incremental;
use markov_risk::chain::Problem;
use markov_risk::chain::sampler::Trajectory;
use serde::{Deserialize, Serialize};

use super::{ChainSpec, Job, Urgency};

/// Even with long names, the page takes a piece in a few milliseconds.
const PIECE_STEPS: u64 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Values(MatrixFormat),
    Formulas(MatrixFormat),
    /// The piece that follows this many steps.
    Trajectory {
        seed: u64,
        after_steps: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportRequest {
    pub chain: ChainSpec,
    pub n: u64,
    pub subject: Subject,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exported {
    pub text: String,
    /// The steps written so far, if more are to come.
    pub continues_after: Option<u64>,
}

struct Writer {
    seed: u64,
    path: Trajectory,
    csv: TrajectoryCsv,
}

pub struct ExportJob {
    request: ExportRequest,
    writer: Option<Writer>,
    output: Option<Result<Exported, String>>,
}

fn cause(problems: Vec<Problem>) -> String {
    let first = problems.first().map_or("", |problem| &problem.message);
    format!("The table is not a chain. {first}")
}

impl ExportJob {
    /// `None` while the writer is catching up with a worker that it replaces.
    fn write(&mut self) -> Result<Option<Exported>, String> {
        let ExportRequest { chain, n, subject } = &self.request;
        let names = &chain.table.names;
        let evaluated = || chain.at(*n).map(|it| it.chain).map_err(cause);
        let whole = |text| Exported {
            text,
            continues_after: None,
        };
        let (seed, after_steps) = match *subject {
            Subject::Values(format) => return Ok(Some(whole(format.values(names, &evaluated()?)))),
            Subject::Formulas(format) => {
                chain.table.parse().map_err(cause)?;
                return Ok(Some(whole(format.formulas(&chain.table))));
            }
            Subject::Trajectory { seed, after_steps } => (seed, after_steps),
        };
        let kept = self.writer.take();
        let writer = match kept.filter(|it| it.seed == seed && it.csv.steps() <= after_steps) {
            Some(writer) => writer,
            None => Writer {
                seed,
                path: Trajectory::new(&evaluated()?, seed),
                csv: TrajectoryCsv::new(names),
            },
        };
        let writer = self.writer.insert(writer);
        let length = writer.csv.most_steps().min(*n);
        let is_asked_for = writer.csv.steps() >= after_steps.min(length);
        let mut symbols = vec![0; PIECE_STEPS.min(length - writer.csv.steps()) as usize];
        writer.path.fill(&mut symbols);
        let text = writer.csv.lines(&symbols);
        Ok(is_asked_for.then(|| Exported {
            text,
            continues_after: (writer.csv.steps() < length).then_some(writer.csv.steps()),
        }))
    }
}

impl Job for ExportJob {
    const URGENCY: Urgency = Urgency::Prompt;
    type Request = ExportRequest;
    type Output = Result<Exported, String>;

    fn start(request: ExportRequest, previous: Option<Self>) -> Self {
        let same_chain =
            previous.filter(|job| job.request.chain == request.chain && job.request.n == request.n);
        Self {
            request,
            writer: same_chain.and_then(|job| job.writer),
            output: None,
        }
    }

    fn output(&self) -> Option<Self::Output> {
        self.output.clone()
    }
}

impl Incremental for ExportJob {
    fn advance(&mut self) {
        self.output = self.write().transpose();
    }

    fn is_done(&self) -> bool {
        self.output.is_some()
    }
}
