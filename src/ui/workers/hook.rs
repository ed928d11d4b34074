//! `use_job`: a component names what it wants, and gets the newest answer and whether it is
//! current.

use std::any::Any;
use std::rc::Rc;

use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::pool::{Attachment, Seat, Subscription};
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
    let request = request.map(|request| Rc::new(request) as Value);
    let (heard, is_stale) = use_erased_job(Erased::of::<J>(), request, file);
    let answer = heard.and_then(|heard| {
        Some(Answer {
            request: heard.request.downcast().ok()?,
            output: heard.output?.downcast().ok()?,
            is_final: heard.is_final,
        })
    });
    Latest { answer, is_stale }
}

type Value = Rc<dyn Any>;

/// What differs from job to job, so that the rest is compiled once.
#[derive(Clone, Copy)]
struct Erased {
    urgency: Urgency,
    is_seen_through: bool,
    is_equal: fn(&Value, &Value) -> bool,
    order: fn(&Value) -> Order,
    output: fn(&Report) -> Option<Value>,
}

impl Erased {
    fn of<J: Job>() -> Self {
        fn typed<J: Job>(request: &Value) -> &J::Request {
            request.downcast_ref().expect("a hook keeps to one job")
        }
        Self {
            urgency: J::URGENCY,
            is_seen_through: J::IS_SEEN_THROUGH,
            is_equal: |a, b| Rc::ptr_eq(a, b) || typed::<J>(a) == typed::<J>(b),
            order: |request| Order::start::<J>(typed::<J>(request)),
            output: |report| Some(Rc::new(report.output::<J>()?)),
        }
    }

    fn is_same(self, a: Option<&Value>, b: Option<&Value>) -> bool {
        match (a, b) {
            (Some(a), Some(b)) => (self.is_equal)(a, b),
            _ => a.is_none() && b.is_none(),
        }
    }
}

/// The last request that was reported on, even if it had no output.
#[derive(Clone)]
struct Heard {
    request: Value,
    output: Option<Value>,
    is_final: bool,
}

/// What was last heard, and whether that is stale.
#[hook]
fn use_erased_job(
    job: Erased,
    request: Option<Value>,
    file: Option<Attachment>,
) -> (Option<Heard>, bool) {
    let seat = use_memo((), |()| Seat::new(job.urgency));
    let heard = use_state(|| None::<Heard>);
    let answered = heard.as_ref().map(|heard| &heard.request);

    let sent = use_mut_ref(|| (None, 0_u32));
    let (sent, changes) = &mut *sent.borrow_mut();
    let is_seeing_through = job.is_seen_through
        && sent.is_some()
        && request.is_some()
        && !job.is_same(answered, sent.as_ref());
    if !is_seeing_through && !job.is_same(sent.as_ref(), request.as_ref()) {
        (*sent, *changes) = (request.clone(), changes.wrapping_add(1));
    }
    let (to_send, hear) = (sent.clone(), heard.setter());
    use_effect_with(*changes, move |_| {
        let timer = place_order(job, seat, to_send, file, hear);
        move || drop(timer)
    });

    let heard = Option::clone(&heard).filter(|_| request.is_some());
    let is_stale = request.is_some() && !job.is_same(answered, request.as_ref());
    let is_unfinished = heard.as_ref().is_some_and(|heard| !heard.is_final);
    use_busy(job.urgency.is_exact() && (is_stale || is_unfinished));
    (heard, is_stale)
}

/// Returns the timer of an order that waits.
fn place_order(
    job: Erased,
    seat: Rc<Seat>,
    request: Option<Value>,
    file: Option<Attachment>,
    hear: UseStateSetter<Option<Heard>>,
) -> Option<Timeout> {
    seat.order(Some(Subscription {
        order: Rc::new(Order::Pause),
        file: None,
        on_report: Callback::noop(),
    }));
    let request = request?;
    let start = Some(Subscription {
        order: Rc::new((job.order)(&request)),
        file,
        on_report: Callback::from(move |report: Report| {
            let output = (job.output)(&report);
            if output.is_some() || report.is_final {
                hear.set(Some(Heard {
                    request: request.clone(),
                    output,
                    is_final: report.is_final,
                }));
            }
        }),
    });
    if job.urgency == Urgency::Background {
        return Some(Timeout::new(BACKGROUND_DELAY_MS, move || seat.order(start)));
    }
    seat.order(start);
    None
}
