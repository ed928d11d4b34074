//! `use_job`: a component names what it wants, and gets the newest answer and whether it is
//! current.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::pool::{Attachment, Subscription, WorkerHandle};
use crate::job::{Job, Order, Report, Urgency};
use crate::ui::context::use_busy;

/// Simulation waits for this long a pause in the input, which leaves the cores to a drag.
const BACKGROUND_DELAY_MS: u32 = 120;

/// An output, with the request that it answers. Draw from this request, never from the scenario:
/// the scenario may have moved on.
pub struct Answer<J: Job> {
    pub request: Rc<J::Request>,
    pub output: Rc<J::Output>,
    pub is_final: bool,
}

impl<J: Job> Clone for Answer<J> {
    fn clone(&self) -> Self {
        Self {
            request: self.request.clone(),
            output: self.output.clone(),
            is_final: self.is_final,
        }
    }
}

impl<J: Job> PartialEq for Answer<J> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.output, &other.output)
    }
}

pub struct Latest<J: Job> {
    pub answer: Option<Answer<J>>,
    /// The request has changed since `answer`.
    pub is_stale: bool,
}

impl<J: Job> Latest<J> {
    /// The answer, unless it is stale.
    pub fn current(&self) -> Option<Answer<J>> {
        self.answer.clone().filter(|_| !self.is_stale)
    }
}

impl<J: Job> Clone for Latest<J> {
    fn clone(&self) -> Self {
        Self {
            answer: self.answer.clone(),
            is_stale: self.is_stale,
        }
    }
}

impl<J: Job> PartialEq for Latest<J> {
    fn eq(&self, other: &Self) -> bool {
        (&self.answer, self.is_stale) == (&other.answer, other.is_stale)
    }
}

/// Runs `request` in a worker, again whenever it changes. `None` runs nothing and has no answer.
#[hook]
pub fn use_job<J: Job>(request: Option<J::Request>) -> Latest<J> {
    use_job_on::<J>(request, None)
}

/// The same for a request about a file. Another file needs another request.
#[hook]
pub fn use_job_on<J: Job>(request: Option<J::Request>, file: Option<Attachment>) -> Latest<J> {
    let worker = use_memo((), |()| WorkerHandle::new(J::URGENCY));
    let reported = use_state(|| None::<Progress<J>>);
    let progress = reported.as_ref().filter(|_| request.is_some());
    let answered = progress.map(|progress| &*progress.request);
    let is_stale = answered != request.as_ref();

    let sent = use_mut_ref(|| None::<Rc<J::Request>>);
    let mut sent = sent.borrow_mut();
    let awaits_answer =
        J::AWAITS_ANSWER && request.is_some() && sent.is_some() && sent.as_deref() != answered;
    if !awaits_answer && sent.as_deref() != request.as_ref() {
        *sent = request.map(Rc::new);
    }
    let report = reported.setter();
    use_effect_with(sent.clone(), move |request| {
        worker.order(Some(Subscription::pause()));
        let start = request
            .clone()
            .map(|request| subscription::<J>(request, file, report));
        let delayed = start.and_then(|start| place_order(J::URGENCY, worker, start));
        move || drop(delayed)
    });

    let is_unfinished = progress.is_some_and(|progress| !progress.is_final);
    use_busy(J::URGENCY.is_exact() && (is_stale || is_unfinished));
    Latest {
        answer: progress.and_then(Progress::answer),
        is_stale,
    }
}

/// The worker's last report, which may say that a request has no output.
struct Progress<J: Job> {
    request: Rc<J::Request>,
    output: Option<Rc<J::Output>>,
    is_final: bool,
}

impl<J: Job> Progress<J> {
    fn answer(&self) -> Option<Answer<J>> {
        Some(Answer {
            request: self.request.clone(),
            output: self.output.clone()?,
            is_final: self.is_final,
        })
    }
}

fn subscription<J: Job>(
    request: Rc<J::Request>,
    file: Option<Attachment>,
    progress: UseStateSetter<Option<Progress<J>>>,
) -> Subscription {
    Subscription {
        order: Rc::new(Order::start::<J>(&request)),
        file,
        on_report: Callback::from(move |report: Report| {
            let (output, is_final) = (report.output::<J>().map(Rc::new), report.is_final);
            if output.is_some() || is_final {
                progress.set(Some(Progress {
                    request: request.clone(),
                    output,
                    is_final,
                }));
            }
        }),
    }
}

/// Returns the timer of an order that waits for a pause in the input.
fn place_order(urgency: Urgency, worker: Rc<WorkerHandle>, start: Subscription) -> Option<Timeout> {
    if urgency == Urgency::Background {
        return Some(Timeout::new(BACKGROUND_DELAY_MS, move || {
            worker.order(Some(start))
        }));
    }
    worker.order(Some(start));
    None
}
