//! The hooks that components keep their state in. Yew compiles all of a hook again for each use, so
//! these keep their values behind `dyn Any` and share one copy.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use web_sys::EventTarget;
use yew::prelude::*;

/// Holds one value from render to render.
#[derive(Default)]
struct Slot(RefCell<Option<Rc<dyn Any>>>);

impl Slot {
    fn get<T: 'static>(&self) -> Option<Rc<T>> {
        self.0.borrow().clone()?.downcast().ok()
    }

    fn set<T: 'static>(&self, value: T) -> Rc<T> {
        let value = Rc::new(value);
        self.0.replace(Some(value.clone()));
        value
    }
}

#[hook]
fn use_slot() -> Rc<Slot> {
    use_ref(Slot::default)
}

/// The same `Rc` for as long as the value stays equal, and whether it is new.
#[hook]
fn use_stable<T: PartialEq + 'static>(value: T) -> (Rc<T>, bool) {
    let slot = use_slot();
    match slot.get().filter(|kept| **kept == value) {
        Some(kept) => (kept, false),
        None => (slot.set(value), true),
    }
}

/// As `use_memo`.
#[hook]
pub fn use_derived<Deps, T, F>(deps: Deps, derive: F) -> Rc<T>
where
    Deps: PartialEq + 'static,
    T: 'static,
    F: FnOnce(&Deps) -> T,
{
    let ((deps, is_new), slot) = (use_stable(deps), use_slot());
    let kept = slot.get().filter(|_| !is_new);
    kept.unwrap_or_else(|| slot.set(derive(&deps)))
}

/// As `use_callback`.
#[hook]
pub fn use_handler<Deps, In, F>(deps: Deps, handle: F) -> Callback<In>
where
    Deps: PartialEq + 'static,
    In: 'static,
    F: Fn(In, &Deps) + 'static,
{
    let ((deps, is_new), slot) = (use_stable(deps), use_slot());
    let kept = slot.get().filter(|_| !is_new);
    let new = || slot.set(Callback::from(move |input| handle(input, &deps)));
    Callback::clone(&kept.unwrap_or_else(new))
}

/// As `use_effect_with`. What the effect returns, such as a timer, lives until the next change.
#[hook]
pub fn use_on_change<Deps, Kept, F>(deps: Deps, effect: F)
where
    Deps: PartialEq + 'static,
    Kept: 'static,
    F: FnOnce(&Deps) -> Kept + 'static,
{
    let (deps, _) = use_stable(deps);
    let identity = Identity(deps.clone());
    use_boxed_effect(identity, Box::new(move || Box::new(effect(&deps))));
}

/// As `use_effect`. What the effect returns lives until the next render.
#[hook]
pub fn use_after_render<Kept, F>(effect: F)
where
    Kept: 'static,
    F: FnOnce() -> Kept + 'static,
{
    let always_new = Identity(Rc::new(()));
    use_boxed_effect(always_new, Box::new(|| Box::new(effect())));
}

struct Identity(Rc<dyn Any>);

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[hook]
fn use_boxed_effect(deps: Identity, effect: Box<dyn FnOnce() -> Box<dyn Any>>) {
    use_effect_with(deps, |_| {
        let kept = effect();
        || drop(kept)
    });
}

/// As `use_state_eq`: a piece of state, and a callback that sets it and stays the same.
#[hook]
pub fn use_value<T: Clone + Default + PartialEq + 'static>() -> (T, Callback<T>) {
    let (slot, refresh) = (use_slot(), use_force_update());
    let present = |slot: &Slot| slot.get().map_or_else(T::default, Rc::unwrap_or_clone);
    let value = present(&slot);
    let set = use_handler((), move |value: T, ()| {
        if value != present(&slot) {
            slot.set(value);
            refresh.force_update();
        }
    });
    (value, set)
}

/// As `use_reducer`: a piece of state, and a callback that acts on it and stays the same.
#[hook]
pub fn use_reduced<State: Reducible + 'static>(
    initial: fn() -> State,
) -> (Rc<State>, Callback<State::Action>) {
    let (slot, refresh) = (use_slot(), use_force_update());
    let present = move |slot: &Slot| slot.get().unwrap_or_else(|| slot.set(initial()));
    let state = present(&slot);
    let dispatch = use_handler((), move |action, ()| {
        slot.0.replace(Some(present(&slot).reduce(action)));
        refresh.force_update();
    });
    (state, dispatch)
}

/// A handler that emits the same value whatever the event.
pub fn always<Event, T: Clone + 'static>(to: &Callback<T>, value: T) -> Callback<Event> {
    to.reform(move |_| value.clone())
}

/// An id that no other element of the page has.
#[hook]
pub fn use_id() -> AttrValue {
    thread_local! {
        static ISSUED: Cell<u32> = const { Cell::new(0) };
    }
    let id = use_derived((), |()| {
        AttrValue::from(format!("id-{}", ISSUED.replace(ISSUED.get() + 1)))
    });
    (*id).clone()
}

/// Listens to a target outside the component, for as long as the component lives.
#[hook]
pub fn use_listener(
    target: &EventTarget,
    events: &'static [&'static str],
    handler: Callback<Event>,
) {
    let latest = use_mut_ref(Callback::noop);
    latest.replace(handler);
    use_derived((), |()| {
        let listen = |&name: &&'static str| {
            let (latest, options) = (
                latest.clone(),
                EventListenerOptions::enable_prevent_default(),
            );
            EventListener::new_with_options(target, name, options, move |event| {
                let handler = latest.borrow().clone();
                handler.emit(event.clone());
            })
        };
        Vec::from_iter(events.iter().map(listen))
    });
}
