//! What is being opened, what is open, and what there is to say about either.

use std::rc::Rc;

use markov_io::import::{ImportError, Notice, Options, check_size};
use markov_risk::chain::Table;
use web_sys::Blob;
use yew::Reducible;

use crate::job::data::{DataRequest, FileId, Findings, Source};

/// A file or a paste, which the browser holds, and the way to read it. The default is the sample.
#[derive(Clone, Default, PartialEq)]
pub struct Input {
    pub blob: Option<Blob>,
    pub source: Source,
}

impl Input {
    /// Empty for the sample.
    pub fn name(&self) -> &str {
        self.source.file.as_ref().map_or("", |file| &file.name)
    }

    pub fn with(&self, options: Options) -> Self {
        let mut input = self.clone();
        input.source.options = options;
        input
    }
}

#[derive(Clone, PartialEq)]
pub enum Message {
    Failure(Input, ImportError),
    /// They apply for as long as this table is on show.
    MatrixNotices(Input, Rc<Table>, Vec<Notice>),
}

#[derive(Clone, Default, PartialEq)]
pub struct Opening {
    /// The sequences of Your data.
    pub data: Input,
    /// The latest word on `data`, and what had been asked.
    pub findings: Option<(Rc<DataRequest>, Findings)>,
    /// It takes the place of `data` only once it has been read as sequences.
    pub attempt: Option<Input>,
    pub message: Option<Message>,
    pub is_box_open: bool,
    files_opened: u32,
}

pub enum Action {
    Open {
        name: String,
        blob: Blob,
    },
    /// An input again, with other options.
    Read(Input),
    Fail(ImportError),
    Find(Rc<DataRequest>, Findings),
    /// The input was a matrix, a deck or a saved chain, and has gone to its view.
    HandOver(Option<Message>),
    Cancel,
    Dismiss,
    ShowBox(bool),
}

impl Opening {
    /// The input that the worker is on.
    pub fn input(&self) -> &Input {
        self.attempt.as_ref().unwrap_or(&self.data)
    }

    fn begin(&mut self, input: Input) {
        (self.attempt, self.message) = (Some(input), None);
    }

    fn fail(&mut self, mut error: ImportError) {
        let input = self.attempt.take().unwrap_or_else(|| {
            error.message += " The sample is on show in its place.";
            self.findings = None;
            std::mem::take(&mut self.data)
        });
        self.message = Some(Message::Failure(input, error));
    }
}

impl Reducible for Opening {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self::clone(&self);
        match action {
            Action::Open { name, blob } => {
                next.files_opened += 1;
                let size = check_size(blob.size() as u64);
                let file = Some(FileId {
                    serial: next.files_opened,
                    name,
                });
                next.begin(Input {
                    blob: Some(blob),
                    source: Source {
                        file,
                        options: Options::default(),
                    },
                });
                size.unwrap_or_else(|error| next.fail(error));
            }
            Action::Read(input) => next.begin(input),
            Action::Fail(error) => next.fail(error),
            Action::Find(request, findings) => {
                if let Some(input) = next.attempt.take() {
                    (next.data, next.is_box_open) = (input, false);
                }
                next.findings = Some((request, findings));
            }
            Action::HandOver(message) => {
                (next.attempt, next.message, next.is_box_open) = (None, message, false);
            }
            Action::Cancel => next.attempt = None,
            Action::Dismiss => next.message = None,
            Action::ShowBox(is_open) => (next.is_box_open, next.message) = (is_open, None),
        }
        Rc::new(next)
    }
}
