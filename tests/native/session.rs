//! What a detour, an undo and a reload must keep.

use std::rc::Rc;

use markov_risk::chain::Table;
use markov_risk_lab::scenario::{Dial, Edit, MAX_LINK_BYTES, Scenario, View};
use markov_risk_lab::session::{Action, Session};

const OWN_DECK: &str = "# One\n\n# Two\n\n[A chain](#matrix=*,p;p,*&p=0.25&show=spectrum,p)";

fn after(link: &str, actions: impl IntoIterator<Item = Action>) -> Session {
    let mut session = Session::new(Scenario::from_link(link));
    actions.into_iter().for_each(|action| session.act(action));
    session
}

fn on_second_slide() -> Session {
    after(
        "",
        [Edit::OpenDeck(OWN_DECK.into()), Edit::Slide(1)].map(Action::Edit),
    )
}

fn linked(link: &str) -> Rc<Scenario> {
    Rc::new(Scenario::from_link(link))
}

#[test]
fn every_detour_returns_to_the_same_slide_of_the_same_deck() {
    let figure = on_second_slide().figure().unwrap().clone();
    for detour in [
        vec![
            Edit::Visit(figure.clone()),
            Edit::Gallery("cycle"),
            Edit::Load(linked("matrix=*,p;p,*")),
        ],
        vec![Edit::View(View::Minimax), Edit::Visit(linked("chain=lazy"))],
        vec![Edit::Open(figure.table.clone())],
    ] {
        let mut session = on_second_slide();
        detour
            .into_iter()
            .for_each(|edit| session.act(Action::Edit(edit)));
        let address = session.scenario().to_address();
        assert!(!address.link.contains("deck") && !address.link.contains("slide"));
        for mut session in [Session::new(Scenario::from_address(&address)), session] {
            session.act(Action::Edit(Edit::View(View::Lecture)));
            assert_eq!(session.figure(), Some(&figure));
        }
    }
}

#[test]
fn a_visit_keeps_the_settings_of_the_view_that_it_leaves() {
    let link = "view=gap&figure=order&bounds=on&fit-order=2";
    let session = after(link, [Action::Edit(Edit::Visit(linked("chain=lazy")))]);
    let (before, after) = (linked(link), session.scenario());
    assert_eq!(
        (&after.minimax, after.fit, after.view),
        (&before.minimax, before.fit, View::Explore)
    );
}

#[test]
fn undo_on_a_slide_takes_back_its_figure_and_never_turns_the_page() {
    let mut session = on_second_slide();
    session.act(Action::EditFigure(Edit::Turn(Dial::Letter('p'), 0.5)));
    assert_eq!(session.figure().unwrap().letter('p'), 0.5);
    for _ in 0..3 {
        session.act(Action::Undo);
        assert_eq!(session.figure().unwrap().letter('p'), 0.25);
    }
}

#[test]
fn only_a_chain_of_the_users_is_offered_back() {
    let (visit, pick) = (
        || Edit::Visit(linked("matrix=*,0.2;0.3,*")),
        || Edit::Gallery("cycle"),
    );
    let typed = Edit::Cell {
        row: 0,
        column: 1,
        text: "0.4".into(),
    };
    assert_eq!(
        after("", [visit(), pick()].map(Action::Edit)).set_aside(),
        None
    );
    let session = after("", [visit(), typed, pick()].map(Action::Edit));
    assert_eq!(session.set_aside().unwrap().table.cells[0][1], "0.4");
}

#[test]
fn a_chain_too_large_for_a_link_comes_back_from_its_address() {
    let row = vec![format!("0.00{}", "1".repeat(70)); 128].join(",");
    let table = Rc::new(Table::from_text(&vec![row; 128].join(";")));
    let session = after("n=77", [Action::Edit(Edit::Open(table))]);
    let address = session.scenario().to_address();
    assert!(session.scenario().to_link().len() > MAX_LINK_BYTES);
    assert_eq!(address.link, "view=explore");
    let reloaded = Scenario::from_address(&address);
    assert!(reloaded.table == session.scenario().table && reloaded.n == 77);
}

#[test]
fn a_press_after_typing_is_no_drag_until_it_changes_something() {
    let typed = Edit::Cell {
        row: 0,
        column: 1,
        text: "0.4".into(),
    };
    let mut session = after("", [Action::Edit(typed), Action::Press]);
    assert!(!session.is_dragging());
    session.act(Action::Edit(Edit::Turn(Dial::Length, 50.0)));
    assert!(session.is_dragging());
}
