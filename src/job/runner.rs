//! The worker's side of the talk with the page: it takes a turn's orders, works for a moment, and
//! reports. The page asks for the next turn, so a newer request always gets in between two turns.

use std::any::{Any, type_name};
use std::collections::BTreeMap;
use std::time::Duration;

use markov_risk::Incremental;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{JOBS, Job, Urgency};

/// Long enough for a small chain's curves to finish in the turn that starts them.
const TURN: Duration = Duration::from_millis(25);
/// An unfinished job reports no more often than this, so that curves do not flicker in a drag.
const REPORT_INTERVAL: Duration = Duration::from_millis(120);

/// One place on the page that wants results. A new request for a slot replaces the old one.
pub type Slot = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Start {
        job: String,
        #[serde(with = "serde_bytes")]
        request: Vec<u8>,
    },
    /// Stop work, but keep it for the slot's next request to build on.
    Pause,
    Forget,
}

impl Order {
    pub fn start<J: Job>(request: &J::Request) -> Self {
        let request = postcard::to_stdvec(request).expect("a request is plain data");
        Self::Start {
            job: type_name::<J>().to_owned(),
            request,
        }
    }
}

pub type Turn = Vec<(Slot, Order)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub slot: Slot,
    pub is_final: bool,
    #[serde(with = "serde_bytes")]
    output: Vec<u8>,
}

impl Report {
    pub fn output<J: Job>(&self) -> Option<J::Output> {
        postcard::from_bytes(&self.output).expect("page and worker are one build")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub reports: Vec<Report>,
    pub has_work: bool,
}

/// A job with its types erased.
pub(super) trait Work: Any + Incremental {
    fn urgency(&self) -> Urgency;
    fn encoded_output(&self) -> Vec<u8>;
}

impl<J: Job> Work for J {
    fn urgency(&self) -> Urgency {
        J::URGENCY
    }

    fn encoded_output(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.output()).expect("an output is plain data")
    }
}

type Previous = Option<Box<dyn Any>>;
pub type ReadFile<'a> = &'a dyn Fn() -> Option<String>;

pub(super) struct Starter {
    name: fn() -> &'static str,
    start: fn(&[u8], Previous, ReadFile) -> Box<dyn Work>,
}

pub(super) const fn starter<J: Job>() -> Starter {
    Starter {
        name: type_name::<J>,
        start: |request, previous, read_file| {
            let request = postcard::from_bytes(request).expect("page and worker are one build");
            let previous = previous.and_then(|job| job.downcast().ok()).map(|job| *job);
            let mut job = Box::new(J::start(request, previous));
            job.take_file(read_file);
            job
        },
    }
}

struct Running {
    work: Box<dyn Work>,
    has_work: bool,
    served: Instant,
    reported: Instant,
}

#[derive(Default)]
pub struct Runner {
    running: BTreeMap<Slot, Running>,
}

impl Runner {
    /// `read_file` gives the text of the file that came with a slot's order.
    pub fn take_turn(&mut self, turn: Turn, read_file: &dyn Fn(Slot) -> Option<String>) -> Reply {
        let began = Instant::now();
        for (slot, order) in turn {
            self.obey(slot, order, &|| read_file(slot));
        }
        let mut reports = Vec::new();
        let mut finished = None;
        while let Some((slot, running)) = self.next_in_line() {
            let urgency = running.work.urgency();
            // A frame of playback should not wait for a turn of simulation.
            if finished.is_some_and(|done| done < urgency && urgency == Urgency::Background) {
                break;
            }
            running.work.advance();
            running.has_work = !running.work.is_done();
            running.served = Instant::now();
            let is_final = !running.has_work;
            if is_final || running.served - running.reported >= REPORT_INTERVAL {
                running.reported = running.served;
                reports.push(Report {
                    slot,
                    is_final,
                    output: running.work.encoded_output(),
                });
            }
            finished = finished.or(is_final.then_some(urgency));
            if running.served - began >= TURN {
                break;
            }
        }
        Reply {
            reports,
            has_work: self.next_in_line().is_some(),
        }
    }

    fn obey(&mut self, slot: Slot, order: Order, read_file: ReadFile) {
        let previous = self.running.remove(&slot);
        let running = match order {
            Order::Start { job, request } => {
                let starter = JOBS.iter().find(|starter| (starter.name)() == job);
                let start = starter.expect("every job is listed in JOBS").start;
                let work = start(
                    &request,
                    previous.map(|running| running.work as Box<dyn Any>),
                    read_file,
                );
                let now = Instant::now();
                Some(Running {
                    work,
                    has_work: true,
                    served: now,
                    reported: now,
                })
            }
            Order::Pause => previous.map(|running| Running {
                has_work: false,
                ..running
            }),
            Order::Forget => None,
        };
        self.running.extend(running.map(|running| (slot, running)));
    }

    /// Jobs of one urgency take turns.
    fn next_in_line(&mut self) -> Option<(Slot, &mut Running)> {
        self.running
            .iter_mut()
            .map(|(&slot, running)| (slot, running))
            .filter(|(_, running)| running.has_work)
            .min_by_key(|(_, running)| (running.work.urgency(), running.served))
    }
}
