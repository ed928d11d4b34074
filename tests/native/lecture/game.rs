use markov_risk_lab::deck::{Bettor, Game, ROUNDS};
use test_support::{assert_close, chain_of};

fn played(matrix: &str, bets: &[f64]) -> Game {
    let game = Game::new(&chain_of(matrix, 100, &[]), 1).unwrap();
    bets.iter().fold(game, |game, &bet| game.after_bet(bet))
}

#[test]
fn on_an_alternating_path_the_scores_are_those_worked_by_hand() {
    let game = played("0,1;1,0", &[0.7; ROUNDS]);
    // Ten symbols hold 4 steps from the last one's state and 5 from the other, so add-one gives
    // 5/6, 6/7, …, 14/15 and 6/7, …, 15/16: two products that telescope.
    for (bettor, probability) in [
        (Bettor::Player, (0.7f64 * 0.3).powi(10)),
        (Bettor::AddOne, 5.0 / 15.0 * 6.0 / 16.0),
        (Bettor::Truth, 1.0),
    ] {
        assert_close(game.loss_nats(bettor), -probability.ln(), 1e-12, bettor);
    }
}

#[test]
fn a_bet_is_on_the_second_state_and_a_wrong_certainty_costs_infinitely_much() {
    assert_eq!(played("0,1;0,1", &[1.0]).loss_nats(Bettor::Player), 0.0);
    assert_eq!(
        played("0,1;0,1", &[0.0]).loss_nats(Bettor::Player),
        f64::INFINITY
    );
}

#[test]
fn a_bet_after_the_last_round_changes_nothing() {
    let game = played("*,0.2;0.3,*", &[0.5; ROUNDS]);
    assert_eq!(game.after_bet(0.1), game);
}

#[test]
fn the_game_needs_two_states_and_order_one() {
    for matrix in ["*,*,*;*,*,*;*,*,*", "*,*;*,*;*,*;*,*"] {
        assert_eq!(Game::new(&chain_of(matrix, 100, &[]), 1), None);
    }
}
