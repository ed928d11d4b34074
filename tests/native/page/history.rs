use markov_risk_lab::scenario::Dial;
use markov_risk_lab::scenario::{Edit, Motion, Playhead, Scenario};
use markov_risk_lab::session::History;

#[test]
fn each_drag_is_one_step_of_undo() {
    let mut history = History::new(Scenario::default());
    for drag in [[0.4, 0.5, 0.6], [0.7, 0.8, 0.9]] {
        drag.into_iter()
            .for_each(|p| history.apply(Edit::Turn(Dial::Letter('p'), p)).unwrap());
        history.end_gesture();
    }
    history.undo();
    assert_eq!(history.present().letter('p'), 0.6);
    history.undo();
    assert_eq!(**history.present(), Scenario::default());
    assert!(!history.can_undo());
    history.redo();
    assert_eq!(history.present().letter('p'), 0.6);
}

#[test]
fn choosing_from_the_gallery_can_be_undone() {
    let own = Scenario::from_link("matrix=*,q;0.125,*&q=0.75&n=99");
    let mut history = History::new(own.clone());
    history.apply(Edit::Gallery("cycle")).unwrap();
    history.undo();
    assert_eq!(**history.present(), own);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut history = History::new(Scenario::default());
    assert!(history.apply(Edit::typed("n", 1)).is_err());
    assert_eq!(**history.present(), Scenario::default());
    assert!(!history.can_undo());
}

#[test]
fn playback_keeps_its_speed_and_stops_at_the_end() {
    let play_for = |frames: u32| {
        let start = Playhead::new(1..=100, true).moved(Motion::Speed(1));
        (0..=frames).fold(start, |playhead, frame| {
            playhead.moved(Motion::Frame {
                now_ms: 125.0 * f64::from(frame),
            })
        })
    };
    assert_eq!((play_for(40).step(), play_for(40).is_playing()), (21, true));
    assert_eq!(
        (play_for(400).step(), play_for(400).is_playing()),
        (100, false)
    );
}

#[test]
fn a_finished_run_stays_finished_when_n_changes() {
    assert_eq!(
        Playhead::new(1..=30, false)
            .moved(Motion::Resize(1..=70_000))
            .step(),
        70_000
    );
}

#[test]
fn a_step_at_the_end_stays_at_the_end() {
    assert_eq!(Playhead::new(1..=30, false).moved(Motion::Step).step(), 30);
}
