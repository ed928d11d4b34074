use markov_risk_lab::plot::number::{count, rounded, setting, short, with_error};

#[test]
fn results_keep_their_digits_and_use_real_superscripts() {
    assert_eq!(rounded(3e-15, 6), "3.00000×10⁻¹⁵");
    assert_eq!(rounded(0.3, 3), "0.300");
    assert_eq!(rounded(-0.0099996, 3), "−0.0100");
    assert_eq!(rounded(0.002882, 4), "2.882×10⁻³");
    assert_eq!(rounded(f64::INFINITY, 3), "∞");
    assert_eq!(short(1e-4), "10⁻⁴");
    assert_eq!(short(0.005), "0.005");
}

#[test]
fn a_large_number_shows_no_more_digits_than_asked() {
    assert_eq!(rounded(3333.3, 2), "3.3×10³");
    assert_eq!(rounded(3333.3, 6), "3333.30");
    assert_eq!(short(1000.0), "1000");
}

#[test]
fn settings_are_never_rounded() {
    assert_eq!(count(2_500_000), "2.5×10⁶");
    assert_eq!(count(12_345), "12,345");
    assert_eq!(count(1_002_003), "1,002,003");
    assert_eq!(count(2010), "2010");
    assert_eq!(setting(0.123456789), "0.123456789");
}

#[test]
fn a_mean_is_shown_to_the_second_digit_of_its_error() {
    assert_eq!(with_error(23.3084, 0.2149), "23.31 ± 0.21");
    assert_eq!(with_error(7.6286e-4, 7.4e-6), "(7.629 ± 0.074)×10⁻⁴");
    assert_eq!(with_error(0.0023157, 7.5e-6), "(2.3157 ± 0.0075)×10⁻³");
}
