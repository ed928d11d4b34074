//! Reads what the user opens, and studies the sequences in it.
//!
//! The page keeps the file, and sends the piece that the job asks for. So no large message is ever
//! copied, and a worker that takes another's place simply asks for the file again.

mod findings;
mod study;

use std::mem::replace;
use std::rc::Rc;

pub use findings::{Findings, Fit, Overview};
use serde::{Deserialize, Serialize};
use study::Study;
pub use study::StudyRequest;

use super::{Job, Urgency};
use crate::chain::Table;
use crate::fit::SAMPLE;
use crate::import::{Content, ImportError, Notice, Opened, Options, Reading};

/// The page copies this much in a few milliseconds.
pub const PIECE_BYTES: usize = 1 << 19;

/// A file, and the way to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// `None` is the sample, which the worker has.
    pub file: Option<FileId>,
    pub options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileId {
    /// Different for each file or paste.
    pub serial: u32,
    pub size_bytes: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub file: FileId,
    pub offset: usize,
    pub bytes: Rc<[u8]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataRequest {
    pub source: Source,
    /// The last piece that was asked for. The job ignores one that it does not need.
    pub piece: Option<Piece>,
    pub study: StudyRequest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DataOutput {
    /// The file's bytes from this offset.
    Wants(usize),
    /// How much has been read, from 0 to 1.
    Reading(f64),
    Failed(ImportError),
    Matrix(Rc<Table>, Vec<Notice>),
    Sequences(Findings),
}

enum Stage {
    Gathering(Vec<u8>),
    Reading(Reading),
    /// With something other than sequences.
    Ended(DataOutput),
    Studying,
}

pub struct DataJob {
    source: Source,
    asked: StudyRequest,
    stage: Stage,
    /// The last sequences that were read. They stay until others have been read without fault.
    held: Option<(Source, Study)>,
}

impl DataJob {
    fn take(&mut self, piece: Option<Piece>) {
        let Stage::Gathering(bytes) = &mut self.stage else {
            return;
        };
        match self.source.file {
            None => bytes.extend(SAMPLE.as_bytes()),
            Some(file) => {
                bytes.reserve_exact(file.size_bytes - bytes.len());
                if let Some(next) = piece.filter(|it| (it.file, it.offset) == (file, bytes.len())) {
                    bytes.extend(&*next.bytes);
                }
                if bytes.len() < file.size_bytes {
                    return;
                }
            }
        }
        let reading = Reading::new(std::mem::take(bytes), self.source.options.clone());
        self.stage = Stage::Reading(reading);
    }

    fn after(&mut self, reading: Reading) -> Stage {
        let Opened { content, notices } = match reading.finish() {
            Ok(opened) => opened,
            Err(error) => return Stage::Ended(DataOutput::Failed(error)),
        };
        match content {
            Content::Matrix(table) => Stage::Ended(DataOutput::Matrix(Rc::new(table), notices)),
            Content::Sequences(data) => {
                let study = Study::new(data, notices, self.asked.clone());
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
        let (mut stage, mut held) = (Stage::Gathering(Vec::new()), None);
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
        let mut job = Self {
            source: request.source,
            asked: request.study,
            stage,
            held,
        };
        job.take(request.piece);
        job
    }

    fn advance(&mut self) -> bool {
        self.stage = match replace(&mut self.stage, Stage::Studying) {
            Stage::Reading(reading) if reading.is_done() => self.after(reading),
            Stage::Reading(mut reading) => {
                reading.advance();
                Stage::Reading(reading)
            }
            other => other,
        };
        match self.stage {
            Stage::Gathering(_) | Stage::Ended(_) => false,
            Stage::Reading(_) => true,
            Stage::Studying => self.held.as_mut().is_some_and(|(_, study)| study.advance()),
        }
    }

    fn output(&self) -> Option<DataOutput> {
        Some(match &self.stage {
            Stage::Gathering(bytes) => DataOutput::Wants(bytes.len()),
            Stage::Reading(reading) => DataOutput::Reading(reading.progress()),
            Stage::Ended(output) => output.clone(),
            Stage::Studying => DataOutput::Sequences(self.held.as_ref()?.1.findings()?),
        })
    }
}
