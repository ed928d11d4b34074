//! Reads what the user opens, and studies the sequences in it.
//!
//! The page keeps the file, and attaches it to each request. The job takes its text only if it has
//! not read it yet, as in a worker that takes another's place.

mod findings;
mod study;
mod winners;

use std::mem::replace;
use std::rc::Rc;

pub use findings::{Findings, Fit, Overview};
use markov_io::import::{Content, ImportError, Notice, Opened, Options, Reading};
use markov_risk::Incremental;
use markov_risk::chain::Table;
use serde::{Deserialize, Serialize};
use study::Study;
pub use study::StudyRequest;
pub use winners::{total_nats, winners};

use super::{Job, ReadFile, Urgency};
use crate::deck::Deck;
use crate::scenario::Scenario;

/// The data that is on show until the user opens some.
pub const SAMPLE: &str = include_str!("../../../static/seattle-weather.csv");
pub const SAMPLE_CREDIT: &str =
    "Seattle’s daily weather, 2012 to 2015. From NOAA (public domain), through vega-datasets.";

/// A saved chain of 128 × 128 formulas of 200 characters is smaller, and so is any deck.
const MOST_DOCUMENT_BYTES: usize = 4 << 20;

/// A file, and the way to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// `None` is the sample, which the worker has.
    pub file: Option<FileId>,
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileId {
    /// Different for each file or paste.
    pub serial: u32,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataRequest {
    pub source: Source,
    pub study: StudyRequest,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DataOutput {
    /// How much has been read, from 0 to 1.
    Reading(f64),
    Failed(ImportError),
    Deck(String),
    /// A text that [`Scenario::from_file`] reads without fault.
    SavedChain(String),
    Matrix(Rc<Table>, Vec<Notice>),
    Sequences(Findings),
}

enum Stage {
    Unread,
    Reading(Reading),
    /// The reading failed, or gave something other than sequences.
    Ended(DataOutput),
    Studying,
}

impl Stage {
    fn failed(cause: impl Into<String>) -> Self {
        Self::Ended(DataOutput::Failed(ImportError::new(cause)))
    }

    fn of_file(name: &str, text: String, options: &Options) -> Self {
        if text.len() <= MOST_DOCUMENT_BYTES {
            if Deck::looks_like_one(name, &text) {
                return Self::Ended(DataOutput::Deck(text));
            }
            match Scenario::from_file(&text) {
                Some(Ok(_)) => return Self::Ended(DataOutput::SavedChain(text)),
                Some(Err(cause)) => return Self::failed(cause),
                None => {}
            }
        }
        Self::Reading(Reading::new(text, options.clone()))
    }
}

pub struct DataJob {
    source: Source,
    asked: StudyRequest,
    stage: Stage,
    /// The last sequences that were read. They stay until others have been read without fault.
    held: Option<(Source, Study)>,
}

impl DataJob {
    fn after(&mut self, reading: Reading) -> Stage {
        let Opened { content, notices } = match reading.finish() {
            Ok(opened) => opened,
            Err(error) => return Stage::Ended(DataOutput::Failed(error)),
        };
        match content {
            Content::Matrix(table) => Stage::Ended(DataOutput::Matrix(Rc::new(table), notices)),
            Content::Sequences(data, arrangement) => {
                let overview = Overview::of(&data, arrangement, notices);
                let study = Study::new(data, overview, self.asked.clone());
                self.held = Some((self.source.clone(), study));
                Stage::Studying
            }
        }
    }
}

impl Job for DataJob {
    const URGENCY: Urgency = Urgency::Prompt;
    type Request = DataRequest;
    type Output = DataOutput;

    fn start(request: DataRequest, previous: Option<Self>) -> Self {
        let (mut stage, mut held) = (Stage::Unread, None);
        if let Some(job) = previous {
            held = job.held;
            if job.source == request.source {
                stage = job.stage;
            }
        }
        if let Some((_, study)) = held.as_mut().filter(|(of, _)| *of == request.source) {
            study.ask(request.study.clone());
            stage = Stage::Studying;
        }
        Self {
            source: request.source,
            asked: request.study,
            stage,
            held,
        }
    }

    fn take_file(&mut self, read: ReadFile) {
        if !matches!(self.stage, Stage::Unread) {
            return;
        }
        let Source { file, options } = &self.source;
        self.stage = match file.as_ref().map(|file| (file, read())) {
            None => Stage::Reading(Reading::new(SAMPLE.into(), options.clone())),
            Some((file, Some(text))) => Stage::of_file(&file.name, text, options),
            Some((_, None)) => Stage::failed(
                "The browser cannot read it: it is a folder, or has been changed or moved. Open it again.",
            ),
        };
    }

    fn output(&self) -> Option<DataOutput> {
        Some(match &self.stage {
            Stage::Unread => return None,
            Stage::Reading(reading) => DataOutput::Reading(reading.progress()),
            Stage::Ended(output) => output.clone(),
            Stage::Studying => DataOutput::Sequences(self.held.as_ref()?.1.findings()?),
        })
    }
}

impl Incremental for DataJob {
    fn advance(&mut self) {
        self.stage = match replace(&mut self.stage, Stage::Studying) {
            Stage::Reading(reading) if reading.is_done() => self.after(reading),
            Stage::Reading(mut reading) => {
                reading.advance();
                Stage::Reading(reading)
            }
            other => other,
        };
        if let (Stage::Studying, Some((_, study))) = (&self.stage, &mut self.held) {
            study.advance();
        }
    }

    fn is_done(&self) -> bool {
        match self.stage {
            Stage::Unread | Stage::Ended(_) => true,
            Stage::Reading(_) => false,
            Stage::Studying => self.held.as_ref().is_none_or(|(_, study)| study.is_done()),
        }
    }
}
