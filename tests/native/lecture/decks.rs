use markov_risk::chain::gallery::GALLERY;
use markov_risk_lab::deck::{Deck, LECTURE, Node, slide_text};
use markov_risk_lab::scenario::{Edit, MAX_DECK_BYTES, Named, Part, Scenario, View};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const WEATHER: &str = include_str!("../../decks/weather.md");
const MANUAL: &str = include_str!("../../../docs/decks.md");

/// The tree in brief: `p(words em(more))`, with `$` for a formula.
fn outline(nodes: &[Node]) -> String {
    let brief = |node: &Node| match node {
        Node::Text(text) => text.clone(),
        Node::Formula(_) => "$".into(),
        Node::Element { tag, children, .. } => format!("{tag}({})", outline(children)),
    };
    nodes.iter().map(brief).collect()
}

fn prose(text: &str) -> String {
    let deck = Deck::read(&format!("# A\n{text}")).unwrap();
    assert_eq!(deck.flaws, [""; 0]);
    outline(&deck.slides[0].prose)
}

fn first_mistake(deck: &str) -> String {
    Deck::read(deck).map_or_else(|refusal| refusal, |mut deck| deck.flaws.remove(0))
}

/// The names of the tags that a browser would find in a formula; `None` if it is refused.
fn tags_of(latex: &str) -> Option<Vec<String>> {
    let deck = Deck::read(&format!("# ${latex}$")).ok()?;
    let [Node::Formula(markup)] = &deck.slides[0].heading[..] else {
        return None;
    };
    let name = |rest: &str| rest.chars().take_while(char::is_ascii_alphabetic).collect();
    let names = markup.split('<').map(name);
    Some(names.filter(|name: &String| !name.is_empty()).collect())
}

#[test]
fn a_heading_starts_a_slide_a_link_is_its_figure_and_a_quotation_its_question() {
    let slides = Deck::read(WEATHER).unwrap().slides;
    assert_eq!(slides.len(), 2);
    assert_eq!(
        outline(&slides[0].prose),
        "p(A deck for the tests, with em(emphasis), $ and a a(source).)p(<b>HTML</b> stays text, and so does $.)"
    );
    assert_eq!(slides[0].figure, None);
    let (slide, figure) = (&slides[1], slides[1].figure.as_ref().unwrap());
    assert_eq!(
        (&*slide.title, &*figure.label),
        ("Rain is sticky", "The gap")
    );
    assert_eq!(outline(&slide.prose), "ul(li(one)li(two))");
    assert_eq!(
        figure.scenario.presentation.parts,
        [Part::Spectrum, Part::Letter('p')]
    );
    assert_eq!(
        outline(&slide.questions[0].prompt),
        "p(What is the gap at $?)"
    );
    assert_eq!(outline(&slide.questions[0].answer), "p(One half.)");
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for deck in [
        WEATHER,
        LECTURE,
        "# A\n```\ncode\n```\n$$a\n+b$$\n\n<div>\nx\n</div>\n",
    ] {
        for line_end in ["\r\n", "\r"] {
            let saved = format!("\u{feff}{}", deck.replace('\n', line_end));
            assert_eq!(Deck::read(&saved), Deck::read(deck));
        }
    }
}

#[test]
fn a_figure_may_be_a_whole_address_an_image_or_part_of_a_sentence() {
    for (text, words) in [
        ("[x](http://127.0.0.1:8080/#view=explore&n=77)", ""),
        ("<https://example.org/lab/#view=explore&n=77>", ""),
        ("https://example.org/lab/#view=explore&n=77", ""),
        ("![x](#n=77)", ""),
        ("[x]\n\n[x]: #n=77", ""),
        ("See [this chain](#n=77).", "p(See this chain.)"),
    ] {
        let slide = Deck::read(&format!("# A\n{text}"))
            .unwrap()
            .slides
            .remove(0);
        let scenario = slide.figure.expect(text).scenario;
        assert_eq!((scenario.n, &*outline(&slide.prose)), (77, words), "{text}");
        assert_eq!(scenario.presentation.parts, [Part::Risk, Part::Sliders]);
    }
}

#[test]
fn code_tables_and_html_blocks_keep_their_text() {
    assert_eq!(
        prose("```\n## no slide [x](#n=1)\n```"),
        "pre(## no slide [x](#n=1)\n)"
    );
    assert_eq!(
        prose("|a|b|\n|-|-|\n|1|2|"),
        "table(tr(td(a)td(b))tr(td(1)td(2)))"
    );
    assert_eq!(prose("<script>x</script>"), "p(<script>x</script>)");
}

#[test]
fn the_front_matter_and_rules_of_other_slide_tools_are_passed_over() {
    let deck = Deck::read("---\ntitle: Talk\n---\n\n# A\n\n---\n\n# B").unwrap();
    assert_eq!(deck, Deck::read("# A\n# B").unwrap());
}

#[test]
fn a_mistake_names_its_slide_its_line_and_its_cause() {
    for (text, cause) in [
        ("[x](#chain=nothing)", "chain is “nothing”"),
        ("[x](#show=pie)", "show is “pie”"),
        ("[x](#show=risk,q)", "slider “q”"),
        ("[x](#view=lecture)", "cannot be a lecture"),
        ("[x](#show=slides)", "cannot be a lecture"),
        ("[x](#n=5) [y](#n=6)", "one figure"),
        ("[x](#matrix=*, p;p, *)", "no spaces"),
        ("![x](https://example.org/x.png)", "loads nothing"),
        ("[x](javascript:void)", "must start with https://"),
        ("[x](data:text/html,x)", "must start with https://"),
        ("$\\frak{a}\\nosuch$", "\\nosuch"),
        ("$\\def\\a{b}\\a$", "\\def is not allowed"),
        (
            "$\\frac{1}{2$ is half",
            "the formula “\\frac{1}{2” lacks a brace",
        ),
        ("$$\\frac1}{2}$$", "lacks a brace"),
        ("The gap is $g, so it mixes.", "never closed"),
        ("It takes $1/g steps, or $n$.", "never closed"),
        ("$$x^2", "never closed"),
        ("> What is $ x $?", "a space just inside"),
        ("[x](#matrix=0.5,0.2;0.5,0.5)", "is not a chain. Row 1"),
        ("[x](#matrix=*,p;p,*&p=2)", "is not a chain"),
        ("[x](#matrix=*,1/;1,0)", "is not a chain"),
        ("[x](https://example.org/#matrix=*,p;\np,*)", "line breaks"),
        (
            "[x](https://example.org/#chain=lazy-3&g=0.",
            "end with a bracket",
        ),
        ("$\\charé$", "\\char is not allowed"),
        (&format!("${}$", "x".repeat(1001)), "1,000 bytes"),
        (&">".repeat(10_000), "nested deeper"),
    ] {
        let message = first_mistake(&format!("# One\n\n## Two\n\n{text}\n\n## Three"));
        assert!(
            message.starts_with("Slide 2 (“Two”), line 5: "),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
    }
    assert!(
        Deck::read("\nwords\n# A")
            .unwrap_err()
            .starts_with("Line 2")
    );
    assert!(Deck::read(" \n").unwrap_err().contains("no slides"));
}

#[test]
fn a_price_an_escaped_dollar_sign_and_code_are_no_broken_formula() {
    assert_eq!(
        prose("Bet $5 or $1,000.50, win \\$x."),
        "p(Bet $5 or $1,000.50, win $x.)"
    );
    assert_eq!(prose("\\$x `d$x`"), "p($x code(d$x))");
}

#[test]
fn a_stray_dollar_sign_is_found_on_its_own_line() {
    let message = Deck::read("# A\none $x$\ntwo $y\nthree")
        .unwrap()
        .flaws
        .remove(0);
    assert!(message.contains("line 3:"), "{message}");
}

#[test]
fn bytes_that_are_not_utf_8_are_reported_with_their_line() {
    let message = first_mistake(&String::from_utf8_lossy(b"# A\r\n\r\nCes\xe0ro"));
    assert!(
        message.starts_with("Line 3 ") && message.contains("UTF-8"),
        "{message}"
    );
}

#[test]
fn a_link_to_another_site_is_no_figure_whatever_follows_its_hash() {
    for keys in [
        "page=3",
        "page=3&view=FitH",
        "show=comments",
        "chain=ethereum",
    ] {
        let link = format!("[the paper](https://example.org/paper.pdf#{keys})");
        assert_eq!(prose(&link), "p(a(the paper))", "{keys}");
        assert!(!Deck::looks_like_one("notes.txt", &link), "{keys}");
    }
}

#[test]
fn a_link_that_is_cut_anywhere_in_its_deck_says_so() {
    let opened = Scenario::default().edited(&Edit::OpenDeck("# Cesàro\n\n50% of it".into()));
    let link = opened.unwrap().to_link();
    let start = link.find("&deck=").unwrap();
    let end = link.find("of%20it").unwrap() + "of%20it".len();
    for cut in start..end {
        let faults = Scenario::from_link(&link[..cut]).faults;
        assert!(
            faults.iter().any(|fault| fault.contains("cut short")),
            "{}",
            &link[..cut]
        );
    }
    assert!(Scenario::from_link(&link[..end]).faults.is_empty());
}

#[test]
fn a_link_that_does_not_give_the_length_of_its_deck_opens() {
    let scenario = Scenario::from_link("view=lecture&deck=%23%20A");
    assert!(scenario.faults.is_empty());
    assert_eq!(scenario.presentation.deck.as_deref(), Some("# A"));
}

#[test]
fn a_deck_has_room_for_fifteen_of_the_largest_chains() {
    let message = Deck::read(&"# A\n[x](#chain=cycle&k=128)\n".repeat(3000)).unwrap_err();
    assert!(
        message.starts_with("Slide 16 ") && message.contains("250,000 cells"),
        "{message}"
    );
}

#[test]
fn html_in_a_formula_makes_no_element() {
    for command in ["text", "operatorname", "mathrm", "mathop", "textbf"] {
        let tags = tags_of(&format!("\\{command}{{<b>x</b>}}")).expect(command);
        assert!(
            tags.iter().all(|tag| tag.starts_with('m')),
            "{command}: {tags:?}"
        );
    }
}

#[test]
fn a_function_after_a_letter_is_still_the_base_of_its_subscript() {
    let tags = tags_of("x\\log_2").unwrap();
    assert_eq!(tags[..6], ["math", "mi", "mspace", "msub", "mi", "mn"]);
}

#[test]
fn a_deck_is_told_from_data() {
    for (name, text, is_deck) in [
        ("talk.MD", "# Words only", true),
        ("talk.txt", WEATHER, true),
        ("matrix.md", "# P\n|a|b|\n|-|-|\n|0.5|0.5|", false),
        (
            "matrix.md",
            "Counted by hand\nin May\n|a|b|\n|-|-|\n|1|5|",
            false,
        ),
        ("talk.md", "# One\n|a|b|\n|-|-|\n|1|2|\n# Two", true),
        ("talk.md", "# One\nWords.\n\n|a|b|\n|-|-|\n|1|2|", true),
        ("matrix.csv", "# P\n0.5,0.5\n0.5,0.5", false),
    ] {
        assert_eq!(Deck::looks_like_one(name, text), is_deck, "{name}");
    }
}

#[test]
fn a_view_copied_as_a_slide_reads_back_as_that_view() {
    let links = GALLERY.iter().map(|entry| format!("chain={}", entry.key));
    let others = [
        "matrix=*,min(p,1/n);1-(1-p)^2,*&states=<a>,$b$",
        "view=gap&figure=k",
        "tab=why",
    ];
    for link in links.chain(others.map(String::from)) {
        let scenario = Scenario::from_link(&link);
        let parts = scenario.profile().offered_parts;
        let slide = Deck::read(&slide_text(&scenario, &parts))
            .unwrap()
            .slides
            .remove(0);
        assert_eq!(
            slide.figure.unwrap().scenario.to_link(),
            scenario.showing(parts).to_link(),
            "{link}"
        );
    }
}

#[test]
fn a_deck_travels_in_the_links_of_the_lecture_view_and_in_no_other() {
    let opened = Scenario::default()
        .edited(&Edit::OpenDeck(WEATHER.into()))
        .unwrap();
    let second = opened.edited(&Edit::Slide(1)).unwrap();
    assert_eq!(
        Scenario::from_link(&second.to_link()).presentation,
        second.presentation
    );
    let explore = second.edited(&Edit::View(View::Explore)).unwrap();
    assert_eq!(explore.to_link(), Scenario::default().to_link());
}

#[test]
fn the_largest_deck_fits_in_a_link_and_a_larger_one_is_refused() {
    let open = |bytes| Scenario::default().edited(&Edit::OpenDeck("#".repeat(bytes).into()));
    let largest = open(MAX_DECK_BYTES).unwrap();
    assert!(Scenario::from_link(&largest.to_link()).presentation == largest.presentation);
    assert!(open(MAX_DECK_BYTES + 1).unwrap_err().contains("100 kB"));
}

#[test]
fn the_manual_lists_every_part_and_its_example_is_a_deck() {
    for (_, name, _) in Part::ALL {
        assert!(MANUAL.contains(&format!("`{name}`")), "{name}");
    }
    let example = MANUAL
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("markdown");
    assert!(Deck::read(example).unwrap().slides[0].figure.is_some());
}

fn soup(pieces: &'static str) -> impl Strategy<Value = String> {
    let pieces: Vec<_> = pieces.split(' ').chain([" ", "\n"]).collect();
    prop::collection::vec(select(pieces), 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_markdown_gives_slides_or_a_message(
        text in soup("# \n## \n\n > - 1. * ** ` ``` $ $$ [ ] ( ) ](# ![ [a]: n=5 show=p <b> < | |-| --- === \\ \r \t é & http://a/#view=gap")
    ) {
        if let Err(message) = Deck::read(&format!("# A\n{text}")) {
            prop_assert!(message.starts_with("Slide "), "{}", message);
        }
    }

    #[test]
    fn any_formula_gives_only_mathml_or_a_message(
        latex in soup(r"{ } {} ^ _ & \\ ' % # [ ] ( < <b> b é 1 1.5 em \ \frac \sqrt \left \right \middle \big \text \operatorname \hat \not \limits \color \kern \char \begin{array} {c|} \end{array} \begin{cases} \end{cases} \begin{matrix} \end{matrix} \hline \mathbb \mathrel \sum \substack \genfrac \displaystyle \begingroup \endgroup")
    ) {
        let tags = tags_of(&latex).unwrap_or_default();
        prop_assert!(tags.iter().all(|tag| tag.starts_with('m')), "{:?}", tags);
    }
}

#[test]
fn a_non_breaking_space_after_the_hash_still_makes_a_heading() {
    assert_eq!(
        Deck::read("#\u{a0}A claim").unwrap().slides[0].title,
        "A claim"
    );
}
