use super::*;

#[derive(serde::Deserialize)]
struct Case {
    first: Vec<f64>,
    second: Vec<f64>,
    u: f64,
    p: f64,
    mean: f64,
    median: f64,
    margin: Option<f64>,
}

fn close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= 1e-8 * expected.abs()
}

#[test]
fn every_statistic_agrees_with_scipy() {
    for line in include_str!("scipy-cases.jsonl").lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let test = mann_whitney(&case.first, &case.second).unwrap();
        assert!(
            test.u == case.u && close(test.p, case.p),
            "{test:?} for {line}"
        );
        let estimate = Estimate::of(case.first.iter().copied()).unwrap();
        let margin = estimate.interval.map(|(low, high)| (high - low) / 2.0);
        assert!(
            close(estimate.mean, case.mean) && estimate.median == case.median,
            "{estimate:?} for {line}"
        );
        assert!(
            close(margin.unwrap_or(-1.0), case.margin.unwrap_or(-1.0)),
            "{margin:?} for {line}"
        );
    }
}

#[test]
fn the_effect_size_is_the_chance_that_the_first_is_larger() {
    assert_eq!(
        mann_whitney(&[2.0, 3.0], &[1.0, 2.0]).unwrap().a12,
        3.5 / 4.0
    );
}

#[test]
fn identical_samples_do_not_differ() {
    let test = mann_whitney(&[0.0; 30], &[0.0; 30]).unwrap();
    assert_eq!((test.p, test.a12), (1.0, 0.5));
    assert_eq!(Estimate::of([0.1; 30]).unwrap().interval, Some((0.1, 0.1)));
}

#[test]
fn an_empty_sample_has_no_statistics() {
    assert_eq!(
        (Estimate::of([]), mean([]), mann_whitney(&[], &[1.0])),
        (None, None, None)
    );
}

#[test]
fn the_interval_of_a_large_sample_nears_the_normal_one() {
    let (low, high) = Estimate::of((0..100_000).map(|at| f64::from(at % 2)))
        .unwrap()
        .interval
        .unwrap();
    assert!(((high - low) / (0.1_f64.powi(5)).sqrt() - 1.96).abs() < 1e-3);
}

#[test]
fn holm_multiplies_by_the_rank_and_never_steps_back() {
    let adjusted = holm(&[0.04, 0.01, 0.03, 0.6, 0.7]);
    let expected = [0.12, 0.05, 0.12, 1.0, 1.0];
    assert!(
        adjusted
            .iter()
            .zip(expected)
            .all(|(&found, expected)| close(found, expected)),
        "{adjusted:?}"
    );
}
