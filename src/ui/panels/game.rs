//! The guessing game: the path so far, a row of bets, and the score.

use markov_risk::estimator::EstimatorKind;
use yew::prelude::*;

use crate::deck::{Bettor, Game, ROUNDS};
use crate::job::Setup;
use crate::plot::Ink;
use crate::scenario::Edit;
use crate::ui::context::{Lab, use_lab};
use crate::ui::widgets::{Panel, column_heading, placeholder, quiet_button, readout, term};

const BETS_PERCENT: [u8; 7] = [0, 10, 30, 50, 70, 90, 100];
/// What saying 50% every time loses, and half as much again, fills a bar.
const FULL_BAR_NATS: f64 = 1.5 * ROUNDS as f64 * std::f64::consts::LN_2;
const LOSS: &str =
    "The sum of log(1/q) over the rounds, where q is the probability given to what then came.";

#[component]
pub fn GamePanel() -> Html {
    let lab = use_lab();
    let fresh = use_memo(lab.scenario.clone(), |scenario| {
        let setup = Setup::of(scenario).filter(|_| scenario.table.cells.len() == 2)?;
        Game::new(&setup.chain.at(scenario.n).ok()?.chain, scenario.seed)
    });
    let played = use_state_eq(|| None::<Game>);
    let forget = played.setter();
    use_effect_with(fresh.clone(), move |_| forget.set(None));
    let body = match &*fresh {
        Some(fresh) => board(&lab, played.as_ref().unwrap_or(fresh), &played),
        None => placeholder("The game needs a chain of two states and order 1."),
    };
    html! { <Panel class="game" title={html! { "You against add-one" }}>{ body }</Panel> }
}

fn board(lab: &Lab, game: &Game, played: &UseStateHandle<Option<Game>>) -> Html {
    let names = &lab.scenario.table.names;
    let tile = |&state: &u8| {
        html! {
            <li style={format!("--ink: {}", Ink::State(state.into()).css())}>{ &names[usize::from(state)] }</li>
        }
    };
    let bet = |percent: u8| {
        let (game, played) = (game.clone(), played.setter());
        let is_over = game.is_over();
        let onclick = move |_| played.set(Some(game.after_bet(f64::from(percent) / 100.0)));
        html! { <button {onclick} disabled={is_over}>{ format!("{percent}%") }</button> }
    };
    let to_come = ROUNDS - game.rounds_played();
    html! {
        <>
            <ol class="days" aria-label="The path so far">
                { for game.seen().iter().map(tile) }
                for round in 0..to_come { <li class="to-come" aria-hidden="true">{ (round == 0).then_some("?") }</li> }
            </ol>
            <div class="bets">
                <p role="status">
                    if game.is_over() {
                        { format!("After {ROUNDS} rounds, {}.", verdict(game)) }
                    } else {
                        { format!("Round {} of {ROUNDS}. What is the probability that {} comes next?", game.rounds_played() + 1, names[1]) }
                    }
                </p>
                <div class="button-row">
                    { for BETS_PERCENT.map(bet) }
                    { quiet_button("New game", lab.on(Edit::Seed(lab.scenario.seed.wrapping_add(1)))) }
                </div>
            </div>
            { scores(game, names) }
        </>
    }
}

fn verdict(game: &Game) -> &'static str {
    match game.loss_nats(Bettor::Player) < game.loss_nats(Bettor::AddOne) {
        true => "you have beaten add-one",
        false => "add-one has held you off",
    }
}

fn scores(game: &Game, names: &[String]) -> Html {
    let row = |bettor, name: &'static str, quantity: &'static str, ink: Ink| {
        let nats = game.loss_nats(bettor);
        let last = game
            .probabilities(bettor)
            .last()
            .map(|probability| format!("{:.0}%", 100.0 * probability));
        let text = if nats.is_finite() {
            format!("{nats:.2}")
        } else {
            "∞".into()
        };
        html! {
            <tr style={format!("--ink: {}", ink.css())}>
                <th scope="row">{ name }</th>
                <td>{ last.unwrap_or("–".into()) }</td>
                <td class="bar"><span style={format!("width: {:.1}%", 100.0 * (nats / FULL_BAR_NATS).min(1.0))} /></td>
                <td>{ readout(quantity, nats, &text) }</td>
            </tr>
        }
    };
    let came = game.seen().last().filter(|_| game.rounds_played() > 0);
    html! {
        <table class="numbers scores">
            <thead>
                <tr>
                    <td />
                    { column_heading(came.map_or("last bet".into(), |&state| format!("gave {}", names[usize::from(state)]))) }
                    <th scope="col" colspan="2">{ term(LOSS, "total loss, in nats") }</th>
                </tr>
            </thead>
            <tbody>
                { row(Bettor::Player, "you", "game-you", Ink::Text) }
                { row(Bettor::AddOne, "add-one", "game-add-one", Ink::Estimator(EstimatorKind::AddOne)) }
                if game.is_over() { { row(Bettor::Truth, "truth", "game-truth", Ink::Muted) } }
            </tbody>
        </table>
    }
}
