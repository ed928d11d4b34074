use std::rc::Rc;

use markov_risk::chain::Table;
use markov_risk_lab::plot::explore::{Diagram, Item, Lens, MatrixMap, Sketch};
use markov_risk_lab::plot::{Drawing, Figure, Ink, Shape};
use markov_risk_lab::scenario::{Edit, Position, Reshape, Scenario, Scrub, is_plain_block, key};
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
fn the_rest_or_else_the_likeliest_other_cell_gives_way() {
    for (row, column, expected) in [
        ("*,0.2,0.7", 1, "*,0,0.7"),
        ("0.2,0.3,0.5", 1, "0.2,0,*"),
        ("*,p,1/n", 0, "0,*,1/n"),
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
        reshaped(&placed, Reshape::EmbedBesideSticky)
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
