use std::rc::Rc;

use markov_risk::chain::transform::Transform;
use markov_risk::chain::{Place, Start, Table};
use markov_risk_lab::plot::explore::{Diagram, Item, Layout, Lens, MatrixMap, Sketch};
use markov_risk_lab::plot::{Drawing, Figure, Ink, Shape};
use markov_risk_lab::scenario::{
    Dial, Edit, Position, Reshape, Scenario, Scrub, is_plain_block, key,
};
use markov_risk_lab::session::History;
use test_support::AsText;

use super::at_length;
use super::figures::assert_legible;

fn of(matrix: &str) -> Scenario {
    Scenario::from_link(&format!("matrix={matrix}"))
}

fn probability(row: usize, column: usize, text: &str) -> Edit {
    Edit::Probability {
        row,
        column,
        text: text.into(),
    }
}

fn first_row(scenario: &Scenario, edit: &Edit) -> String {
    scenario.edited(edit).unwrap().table.cells[0].join(",")
}

fn reshaped(scenario: &Scenario, change: Reshape) -> Scenario {
    scenario
        .edited(&scenario.reshaping(&change).unwrap())
        .unwrap()
}

fn transformed(scenario: &Scenario, transform: Transform) -> Scenario {
    let table = transform.apply(&scenario.table, scenario.n, &scenario.letters);
    reshaped(
        scenario,
        Reshape::Transformed(transform, table.unwrap().into()),
    )
}

fn paste(row: usize, column: usize, text: &str) -> Reshape {
    Reshape::Paste {
        row,
        column,
        block: Table::from_text(text).cells,
    }
}

fn sketch(link: &str) -> Rc<Sketch> {
    let at = at_length(link);
    let chain = at
        .setup
        .chain
        .at(at.n)
        .ok()
        .map(|evaluated| evaluated.chain);
    Rc::new(Sketch::new(
        at.setup.chain.table,
        chain.as_ref(),
        Vec::new(),
    ))
}

fn diagram(link: &str) -> Diagram {
    diagram_of(sketch(link))
}

fn diagram_of(sketch: Rc<Sketch>) -> Diagram {
    Diagram {
        sketch,
        positions: Vec::new(),
        chosen: None,
        walker: None,
    }
}

fn drawn(figure: &dyn Figure, width_px: f64, height_px: f64) -> Drawing {
    let mut drawing = Drawing::new(width_px, height_px);
    figure.draw(&mut drawing);
    drawing
}

#[test]
fn the_rest_or_else_the_likeliest_other_number_gives_way() {
    for (row, column, expected) in [
        ("*,0.2,0.7", 1, "*,0,0.7"),
        ("0.2,0.3,0.5", 1, "0.2,0,*"),
        ("*,p,1/n", 0, "0,p,1/n"),
        ("*,5p,0.2", 0, "0,5p,*"),
        ("0.5-p,p,0.5", 2, "*,p,0"),
        ("p,0.9,0", 1, "p,0,0"),
        ("*,0,0", 0, "0,0,0"),
        ("0,1,0", 1, "*,0,0"),
    ] {
        assert_eq!(
            first_row(
                &of(&format!("{row};*,0,0;*,0,0")),
                &probability(0, column, "0")
            ),
            expected
        );
    }
}

#[test]
fn a_drag_stops_at_zero_and_at_what_the_row_can_spare() {
    let scenario = of("*,0.2,0.7;*,0,0;*,0,0");
    for (notches, expected) in [
        (5.0, "*,0.25,0.7"),
        (500.0, "*,0.3,0.7"),
        (-500.0, "*,0,0.7"),
    ] {
        assert_eq!(
            first_row(&scenario, &Scrub::new(&scenario, 0, 1).by(notches)),
            expected
        );
    }
}

#[test]
fn a_tiny_probability_is_dragged_by_decades() {
    let scenario = of("*,1e-12;1,0");
    for (notches, expected) in [(20.0, "*,1e-11"), (-40.0, "*,1e-14")] {
        assert_eq!(
            first_row(&scenario, &Scrub::new(&scenario, 0, 1).by(notches)),
            expected
        );
    }
}

#[test]
fn a_new_arrow_fits_its_row_and_an_old_one_is_kept() {
    let scenario = of("*,0,0.96;*,0,0;*,0,0");
    assert_eq!(
        first_row(&scenario, &scenario.drawing_arrow(0, 1).unwrap()),
        "*,0.02,0.96"
    );
    assert_eq!(scenario.drawing_arrow(0, 2), None);
}

#[test]
fn a_pasted_block_grows_the_table_as_far_as_it_needs() {
    let grown = reshaped(&of("*,0.2;0.3,*"), paste(1, 1, "*,0.1;0.4,*"));
    assert_eq!(grown.table.to_text(), "*,0.2,0;0.3,*,0.1;*,0.4,*");
    let second_order = reshaped(&of("*,0.2;0.3,*"), paste(0, 0, "*,0.1;*,0.2;*,0.3;*,0.4"));
    assert_eq!(second_order.table.order(), Some(2));
    assert!(second_order.reshaping(&paste(3, 0, "*,0.1;*,0.2")).is_err());
    let too_wide = paste(0, 1, &["0"; 128].join(","));
    assert!(
        of("*,0;0,*")
            .reshaping(&too_wide)
            .unwrap_err()
            .contains("128 states")
    );
}

#[test]
fn a_block_with_names_or_brackets_is_not_pasted_as_cells() {
    for (text, is_plain) in [
        ("p,q;0.5,*", true),
        (",a,b;a,1,0;b,0,1", false),
        ("a,b;1,0;0,1", false),
        ("[[1,0];[0,1]]", false),
    ] {
        assert_eq!(
            is_plain_block(&Table::from_text(text).cells),
            is_plain,
            "{text}"
        );
    }
}

#[test]
fn nodes_keep_their_places_as_states_come_and_go() {
    let placed = of("*,0,0;*,0,0;*,0,0&positions=0,0;1000,0;0,1000");
    let fewer = reshaped(&placed, Reshape::RemoveState(1));
    assert_eq!(fewer.board.positions, [Position(0, 0), Position(0, 1000)]);
    assert_eq!(
        reshaped(&placed, Reshape::AddState).board.positions[3],
        Position(1000, 1000)
    );
    assert_eq!(
        transformed(&placed, Transform::EmbedBesideSticky)
            .board
            .positions[1..],
        placed.board.positions
    );
    assert_eq!(reshaped(&placed, Reshape::Order(2)).board.positions, []);
    assert!(of("*,0;0,*&positions=1,2").faults[0].contains("2 pairs"));
}

#[test]
fn a_drag_of_a_probability_or_a_node_is_one_step_of_undo() {
    let start = of("0.5,0.5;0.5,0.5");
    let moves = [0, 5].map(|at| Edit::Positions(vec![Position(at, at), Position(9, 9)]));
    for drag in [[probability(0, 1, "0.4"), probability(0, 1, "0.3")], moves] {
        let mut history = History::new(start.clone());
        drag.into_iter()
            .for_each(|edit| history.apply(edit).unwrap());
        history.undo();
        assert_eq!(**history.present(), start);
    }
}

#[test]
fn an_own_chain_is_set_aside_until_its_replacement_is_edited() {
    let own = of("*,0.2;0.3,*");
    let mut history = History::new(own.clone());
    for edit in [
        Edit::Gallery("cycle"),
        Edit::typed(key::STATES, 7),
        Edit::Open(of("*,1;1,*").table),
    ] {
        history.apply(edit).unwrap();
        assert_eq!(history.set_aside().map(Rc::as_ref), Some(&own));
    }
    history.apply(probability(0, 1, "0.5")).unwrap();
    assert_eq!(history.set_aside(), None);
}

#[test]
fn an_arrow_of_a_trillionth_is_drawn_labelled_and_found() {
    let figure = diagram("matrix=*,1e-12;0.5,*");
    for (width_px, height_px) in [(250.0, 130.0), (560.0, 480.0)] {
        let drawing = drawn(&figure, width_px, height_px);
        let is_visible_line =
            |shape: &&Shape| matches!(shape, Shape::Line(_, stroke) if stroke.width_px >= 0.9);
        assert_eq!(drawing.shapes.iter().filter(is_visible_line).count(), 4);
        let label = drawing.texts().find(|text| text.words == "10⁻¹²").unwrap();
        assert_eq!(
            figure.item_at(drawing.area, label.bounds().centre()),
            Some(Item::Cell(0, 1))
        );
    }
}

#[test]
fn a_table_that_is_no_chain_is_drawn_with_its_text() {
    let drawing = drawn(&diagram("matrix=*,2p+;0.5,*"), 400.0, 200.0);
    assert!(drawing.texts().any(|text| text.words == "2p+"));
    for misshapen in ["1", "1,0;1", "1,0;0,1;1,0", "1,0,0;0,1,0"] {
        let sketch = Rc::new(Sketch::new(
            Rc::new(Table::from_text(misshapen)),
            None,
            Vec::new(),
        ));
        assert_legible(&diagram_of(sketch.clone()), 150.0, misshapen);
        assert_legible(
            &MatrixMap {
                sketch,
                lens: Lens::default(),
            },
            150.0,
            misshapen,
        );
    }
}

#[test]
fn the_heat_map_tells_a_trillionth_from_zero() {
    let map = MatrixMap {
        sketch: sketch("matrix=*,1e-12;0,*"),
        lens: Lens::default(),
    };
    let drawing = drawn(&map, 400.0, 200.0);
    let opacity = |row, column| {
        let tile = map.tiles(drawing.area)(row, column).unwrap();
        drawing.shapes.iter().find_map(|shape| match shape {
            Shape::Block(rect, Ink::Accent, opacity) if rect.overlaps(tile) => Some(*opacity),
            _ => None,
        })
    };
    assert!(opacity(0, 1) > Some(0.1) && opacity(0, 1) < opacity(0, 0));
    assert_eq!(opacity(1, 0), None);
}

#[test]
fn zooming_holds_the_cell_under_the_pointer_and_stays_legible() {
    let mut map = MatrixMap {
        sketch: sketch("chain=cycle&k=64"),
        lens: Lens::default(),
    };
    let area = Drawing::new(600.0, 500.0).area;
    for shown in [32, 16, 8, 4, 3, 3] {
        assert_legible(&map, 130.0, "a long cycle");
        map.lens = map.zoomed(2.0, Some((50, 9)));
        assert_eq!((map.rows().len(), map.columns().len()), (shown, shown));
        let tile = map.tiles(area)(50, 9).unwrap();
        assert_eq!(map.cell_at(area, tile.centre()), Some((50, 9)));
    }
}

#[test]
fn a_fixed_start_follows_its_state() {
    let start = |scenario: &Scenario| match scenario.start {
        Start::Fixed(row) => scenario.table.context_name(row),
        Start::Stationary => "stationary".into(),
    };
    let first = of(&format!("{}&states=A,B,C,D&start=3", "*,*,*,*;".repeat(4)));
    let second = Scenario {
        start: Start::Fixed(6),
        ..reshaped(&first, Reshape::Order(2))
    };
    assert_eq!(start(&second), "BC");
    for (before, change, expected) in [
        (&first, Reshape::RemoveState(0), "C"),
        (&first, Reshape::RemoveState(3), "C"),
        (&first, Reshape::RemoveState(2), "stationary"),
        (&first, Reshape::Order(2), "CC"),
        (&second, Reshape::Order(1), "C"),
        (&second, Reshape::Order(3), "BBC"),
        (&second, Reshape::AddState, "BC"),
        (&second, Reshape::RemoveState(0), "BC"),
        (&second, Reshape::RemoveState(1), "stationary"),
    ] {
        assert_eq!(
            start(&reshaped(before, change.clone())),
            expected,
            "{change:?}"
        );
    }
    assert_eq!(
        start(&transformed(&first, Transform::EmbedBesideSticky)),
        "C"
    );
    let family = Scenario::from_link("chain=k-state-order-2&k=3&start=6");
    let larger = family.edited(&Edit::Turn(Dial::States, 5.0)).unwrap();
    assert_eq!([start(&family), start(&larger)], ["23", "23"]);
}

#[test]
fn names_typed_on_a_family_outlast_a_move_of_k() {
    let mut scenario = Scenario::from_link("chain=cycle&k=5");
    let rename = |state, name: &str| Edit::Rename {
        state,
        name: name.into(),
    };
    let states = |count| Edit::Turn(Dial::States, count);
    for edit in [
        rename(0, "home"),
        rename(4, "far"),
        states(3.0),
        states(6.0),
    ] {
        scenario = scenario.edited(&edit).unwrap();
    }
    assert_eq!(scenario.table.names, ["home", "2", "3", "4", "far", "6"]);
}

#[test]
fn a_mistyped_value_widens_its_slider_only_until_the_next_is_typed() {
    let scenario = of("*,p;0.5,*&range-p=0,0.5");
    let slip = scenario.edited(&Edit::typed('p', 30)).unwrap();
    assert!(slip.range('p').high >= 30.0);
    let mended = slip.edited(&Edit::typed('p', 0.3)).unwrap();
    assert_eq!(mended.range('p'), scenario.range('p'));
}

#[test]
fn deleting_a_loop_invents_no_arrow_and_keeps_the_formulas() {
    for row in ["*,0,0", "1,0,0", "1,*,0"] {
        let refusal = of(&format!("{row};*,0,0;*,0,0")).deleting_arrow(0, 0);
        assert!(refusal.unwrap_err().contains("only arrow from 1"), "{row}");
    }
    for (row, expected) in [("*,0.2,0", "0,*,0"), ("*,p,0", "0,p,0")] {
        let scenario = of(&format!("{row};*,0,0;*,0,0"));
        assert_eq!(
            first_row(&scenario, &scenario.deleting_arrow(0, 0).unwrap()),
            expected
        );
    }
}

#[test]
fn drawing_an_arrow_and_typing_on_it_are_two_steps_of_undo() {
    let mut history = History::new(of("*,0;1,0"));
    history
        .apply(history.present().drawing_arrow(0, 1).unwrap())
        .unwrap();
    history.apply(probability(0, 1, "0.4")).unwrap();
    history.undo();
    assert_eq!(history.present().table.to_text(), "*,0.1;1,0");
}

#[test]
fn a_new_state_is_clear_of_the_old_ones_wherever_it_is_asked_for() {
    let corners = [Position(0, 0), Position(1000, 0), Position(500, 1000)];
    for (width_px, height_px) in [(300.0, 130.0), (560.0, 480.0)] {
        let area = Drawing::new(width_px, height_px).area;
        let old = Layout::new(3, &corners, area);
        // A point in the margin is brought into the frame, where a node stands.
        for at in [
            (1.0, 1.0),
            (width_px, 1.0),
            (width_px / 2.0, height_px),
            old.centre(0),
        ] {
            let positions = [&corners[..], &[old.free_position_near(at)]].concat();
            let new = Layout::new(4, &positions, area).centre(3);
            assert_eq!(old.node_at(new, old.radius), None, "{at:?}");
        }
        let free = (width_px / 2.0, 40.0);
        assert_eq!(old.free_position_near(free), old.position_at(free));
    }
    let mut scenario = of("*,0;0,*&positions=0,0;1000,0");
    while scenario.table.states() < 100 {
        scenario = reshaped(&scenario, Reshape::AddState);
        let (new, old) = scenario.board.positions.split_last().unwrap();
        assert!(!old.contains(new));
    }
}

#[test]
fn each_wrong_cell_outside_the_window_is_reached_in_turn() {
    let table = Rc::new(Table::from_text(
        &format!("{};", ["*"; 12].join(",")).repeat(12),
    ));
    let wrong = vec![Place::Cell(0, 9), Place::Row(6), Place::Cell(11, 1)];
    let sketch = Sketch::new(table, None, wrong);
    for (top, left, expected) in [
        (1, 0, (0, 9)),
        (0, 7, (6, 7)),
        (4, 7, (11, 1)),
        (9, 0, (0, 9)),
    ] {
        let found = sketch.wrong_cell_outside(&(top..top + 3), &(left..left + 3));
        assert_eq!(found, Some(expected));
    }
    assert_eq!(sketch.wrong_cell_outside(&(0..12), &(0..12)), None);
}

#[test]
fn empty_and_repeated_names_open_whole_from_a_link_and_a_file() {
    let scenario = of("*,0.1,0;0,*,0.2;0.3,0,*&states=a,,a");
    assert_eq!(scenario.faults, [""; 0]);
    let reopened = Scenario::from_file(&scenario.to_file()).unwrap().unwrap();
    assert_eq!(reopened.table.names, ["a", "", "a"]);
    assert_eq!(reopened.table.name_faults().len(), 2);
}

#[test]
fn undo_holds_a_bounded_amount_of_the_largest_tables() {
    let table = Table::numbered(vec![vec!["0".repeat(200); 128]; 128]);
    let mut history = History::new(of("*,0;0,*"));
    history.apply(Edit::Open(table.into())).unwrap();
    for column in 0..30 {
        let text = "p".into();
        history
            .apply(Edit::Cell {
                row: 0,
                column,
                text,
            })
            .unwrap();
    }
    let steps = std::iter::from_fn(|| history.can_undo().then(|| history.undo()));
    // Three tables of 3.3 MB fit in 12 MB, and the last step is kept besides.
    assert_eq!(steps.count(), 4);
}
