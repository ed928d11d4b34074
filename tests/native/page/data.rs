//! Opening, the race's figure, and exports.

use markov_io::export::{Datum, TrajectoryCsv};
use markov_io::import::Options;
use markov_io::limits::{MAX_FILE_BYTES, MAX_SYMBOLS};
use markov_risk::Incremental;
use markov_risk::chain::sampler::Trajectory;
use markov_risk_lab::job::Job;
use markov_risk_lab::job::data::{
    DataJob, DataOutput, DataRequest, FileId, Findings, SAMPLE, Source, StudyRequest,
};
use markov_risk_lab::job::export::{ExportJob, ExportRequest, Subject};
use markov_risk_lab::plot::Figure;
use markov_risk_lab::plot::data::RaceFigure;
use markov_risk_lab::scenario::Scenario;
use markov_risk_lab::verdict::Verdict;
use markov_risk_lab::verdict::race::race_verdict;
use test_support::AsText;

use super::at_length;
use super::figures::assert_legible;

/// Plays the runner's part. `read` is what the browser would make of the file.
fn open_with(
    name: &str,
    read: &dyn Fn() -> Option<String>,
    link: &str,
    job: Option<DataJob>,
) -> (DataOutput, DataJob) {
    let file = FileId {
        serial: 0,
        name: name.into(),
    };
    let request = DataRequest {
        source: Source {
            file: Some(file),
            options: Options::default(),
        },
        study: StudyRequest::of(&Scenario::from_link(link)),
    };
    let mut job = DataJob::start(request, job);
    job.take_file(read);
    job.run_to_end();
    (job.output().unwrap(), job)
}

/// Opens a file that is named after its text.
fn open(text: &str, link: &str, job: Option<DataJob>) -> (DataOutput, DataJob) {
    open_with(text, &|| Some(text.into()), link, job)
}

fn findings(output: DataOutput) -> Findings {
    match output {
        DataOutput::Sequences(findings) => findings,
        other => panic!("not sequences: {other:?}"),
    }
}

fn study(text: &str, link: &str) -> Findings {
    findings(open(text, link, None).0)
}

fn figure(findings: Findings) -> RaceFigure {
    let Verdict { claim, meaning } = race_verdict(&findings);
    RaceFigure {
        source: String::new(),
        findings,
        claim,
        meaning,
    }
}

#[test]
fn the_sample_is_four_years_of_five_kinds_of_weather() {
    let counts = &study(SAMPLE, "").fit.counts;
    assert_eq!(counts.states, ["drizzle", "fog", "rain", "snow", "sun"]);
    assert_eq!(counts.transitions(), 4 * 365);
}

#[test]
fn the_fit_names_a_state_that_is_never_left() {
    let remark = study("a a b a c", "").fit.remark.clone().unwrap();
    assert!(remark.starts_with("No transition leaves “c”"), "{remark}");
}

#[test]
fn the_symbols_outlive_a_failed_opening_and_a_matrix() {
    let (_, job) = open("a b b a b", "", None);
    let (failure, job) = open("   ", "", Some(job));
    assert!(matches!(failure, DataOutput::Failed(_)));
    let (lost, job) = open_with("moved.csv", &|| None, "", Some(job));
    assert!(matches!(lost, DataOutput::Failed(error) if error.message.contains("moved")));
    let (matrix, job) = open("0.9,0.1;0.5,0.5", "", Some(job));
    assert!(matches!(matrix, DataOutput::Matrix(..)));
    let unread = || panic!("the file is read again");
    let (again, _) = open_with("a b b a b", &unread, "fit-order=0", Some(job));
    assert_eq!(findings(again).fit.counts.rows, [[2, 3]]);
}

#[test]
fn add_one_fits_two_sequences_without_a_step_between_them() {
    let found = study("a b\nb a\n", "fit=add-one");
    let explored = found.explored(&Scenario::default()).unwrap();
    assert_eq!(explored.table.to_text(), "1/3,2/3;2/3,1/3");
    assert_eq!(explored.n, 4);
}

#[test]
fn the_race_is_won_by_the_shortest_memory_that_predicts_the_data() {
    // The last two symbols decide the next, and the last one alone does not.
    let verdict = race_verdict(&study(&"a a b b ".repeat(200), ""));
    assert!(verdict.claim.contains("of order 2"), "{}", verdict.claim);
}

#[test]
fn the_figures_data_has_each_total_and_its_saving() {
    let findings = study("a b a", "");
    let table = figure(findings).table();
    let starts = ["add-one".into(), Datum::Number(0.0), Datum::Number(3.0)];
    let row = table.rows.iter().find(|row| row.starts_with(&starts));
    let [Datum::Number(loss), Datum::Number(saved)] = row.unwrap()[3..5] else {
        panic!("no numbers in {row:?}");
    };
    // Add-one gives ½, ½, ½ at order 1, which leads, and ½, ⅓, ½ at order 0.
    assert!((loss - 12f64.ln()).abs() < 1e-12 && (saved + 1.5f64.ln()).abs() < 1e-12);
}

#[test]
fn the_race_is_legible_for_any_number_of_states() {
    for states in [1, 2, 5, 12, 40] {
        let names = (0..600).map(|step: usize| format!("s{} ", step * step % 601 % states));
        let findings = study(&names.collect::<String>(), "estimators=add-c&fit-order=3");
        assert_legible(&figure(findings), 300.0, &format!("{states} states"));
    }
}

#[test]
fn a_new_worker_carries_on_the_trajectory_where_the_last_one_stopped() {
    let at = at_length("matrix=*,0.3;0.4,*&states=a,b&n=70000");
    let (mut file, mut next) = (String::new(), Some(0));
    while let Some(after_steps) = next {
        let request = ExportRequest {
            chain: at.setup.chain.clone(),
            n: at.n,
            subject: Subject::Trajectory {
                seed: 7,
                after_steps,
            },
        };
        let piece = ExportJob::complete(request).unwrap().unwrap();
        file += &piece.text;
        next = piece.continues_after;
    }
    let mut path = vec![0; 70_000];
    Trajectory::new(&at.setup.chain.at(at.n).unwrap().chain, 7).fill(&mut path);
    let line =
        |(step, &state): (usize, &u8)| format!("{},\"{}\"\n", step + 1, (b'a' + state) as char);
    let lines: String = path.iter().enumerate().map(line).collect();
    assert!(file == format!("step,state\n{lines}"));
}

#[test]
fn the_longest_trajectory_is_within_the_readers_limits() {
    for name in ["a", "a rather long name for a state"] {
        let mut csv = TrajectoryCsv::new(&["b".into(), name.into()]);
        let steps = csv.most_steps() as usize;
        let bytes = csv.lines(&vec![1; steps]).len() as u64;
        assert!(steps <= MAX_SYMBOLS && (MAX_FILE_BYTES / 2..=MAX_FILE_BYTES).contains(&bytes));
    }
}
