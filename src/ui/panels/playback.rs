//! Playing the one seeded trajectory: its clock, its job and its buttons.

use std::rc::Rc;

use gloo_render::request_animation_frame;
use markov_risk::risk::simulated::MAX_SIMULATED_LENGTH;
use yew::prelude::*;

use super::experiment::use_results;
use crate::job::explore::{WalkJob, WalkRequest};
use crate::scenario::{Edit, Motion, Playhead, SPEEDS, key};
use crate::ui::browser::{entropy, media_matches, value_of};
use crate::ui::context::use_lab;
use crate::ui::hooks::always;
use crate::ui::widgets::{Field, Icon, button};
use crate::ui::workers::{Latest, use_job};

/// New seeds are short enough to read out to a class.
const MOST_NEW_SEED: u32 = 99_999;

struct Clock(Playhead);

impl Reducible for Clock {
    type Action = Motion;

    fn reduce(self: Rc<Self>, motion: Motion) -> Rc<Self> {
        Rc::new(Self(self.0.moved(motion)))
    }
}

/// What the buttons need. It stays the same from one frame of playback to the next.
#[derive(Clone, PartialEq)]
struct Transport {
    is_playing: bool,
    is_possible: bool,
    is_over: bool,
    speed: usize,
    clock: UseReducerDispatcher<Clock>,
}

#[hook]
pub fn use_walk() -> Latest<WalkJob> {
    use_context().expect("a panel of the trajectory stands in a Player")
}

/// A callback that moves the playhead.
#[hook]
pub fn use_motion() -> Callback<Motion> {
    let transport: Transport = use_context().expect("a panel of the trajectory stands in a Player");
    use_callback(transport.clock, |motion, clock| clock.dispatch(motion))
}

#[component]
pub fn Player(props: &html::ChildrenProps) -> Html {
    let (scenario, results) = (use_lab().scenario, use_results());
    let steps = scenario.table.order().unwrap_or(1) as u64..=scenario.n;
    let clock = use_reducer(|| {
        Clock(Playhead::new(
            steps.clone(),
            !media_matches("(prefers-reduced-motion: reduce)"),
        ))
    });
    let playhead = clock.0.moved(Motion::Resize(steps.clone()));
    let dispatcher = clock.dispatcher();
    use_effect_with(steps, move |steps| {
        dispatcher.dispatch(Motion::Resize(steps.clone()))
    });

    let is_possible = scenario.n <= MAX_SIMULATED_LENGTH && results.problems().is_empty();
    let at = Option::clone(&results.request).filter(|_| is_possible);
    let walk = use_job::<WalkJob>(at.map(|at| WalkRequest {
        at,
        seed: scenario.seed,
        step: playhead.step(),
    }));

    // The clock waits for each picture, so a slow one slows playback and starves nothing.
    let wants_frame = playhead.is_playing() && walk.current().is_some();
    let dispatcher = clock.dispatcher();
    // After every render, since two frames can carry one time and so leave the playhead as it was.
    use_effect(move || {
        let frame = wants_frame.then(|| {
            request_animation_frame(move |now_ms| dispatcher.dispatch(Motion::Frame { now_ms }))
        });
        move || drop(frame)
    });

    let transport = Transport {
        is_playing: playhead.is_playing(),
        is_possible,
        is_over: playhead.step() == scenario.n,
        speed: playhead.speed(),
        clock: clock.dispatcher(),
    };
    html! {
        <ContextProvider<Transport> context={transport}>
            <ContextProvider<Latest<WalkJob>> context={walk}>{ props.children.clone() }</ContextProvider<Latest<WalkJob>>>
        </ContextProvider<Transport>>
    }
}

#[component]
pub fn PlaybackControls() -> Html {
    let (lab, motion) = (use_lab(), use_motion());
    let Transport {
        is_playing,
        is_possible,
        is_over,
        speed,
        ..
    } = use_context().expect("the controls stand in a Player");
    let (edit, restart) = (lab.edit.clone(), motion.clone());
    let new_run = move |_| {
        edit.emit(Edit::Seed(u64::from(1 + entropy() % MOST_NEW_SEED)));
        restart.emit(Motion::Restart);
    };
    let (icon, label) = if is_playing && is_possible {
        (Icon::Pause, "Pause")
    } else {
        (Icon::Play, "Play")
    };
    html! {
        <fieldset class="playback">
            <legend class="heading">{ "One trajectory" }</legend>
            <div class="button-row">
                <button class="primary" disabled={!is_possible} onclick={always(&motion, Motion::Toggle)}>{ icon.view() }{ label }</button>
                <button disabled={!is_possible || is_over} onclick={always(&motion, Motion::Step)}>{ "Step" }</button>
                { button("New run", new_run.into()) }
            </div>
            <div class="button-row">
                <select aria-label="Speed" onchange={motion.reform(|event| Motion::Speed(value_of(&event).parse().unwrap_or_default()))}>
                    for (index, (_, label)) in SPEEDS.iter().enumerate() {
                        <option value={index.to_string()} selected={index == speed}>{ *label }</option>
                    }
                </select>
                <span class="aside" title="The same seed gives the same trajectory on any machine.">{ "seed" }</span>
                <Field link_key={key::SEED} label="Seed" text={lab.scenario.seed.to_string()} />
            </div>
        </fieldset>
    }
}
