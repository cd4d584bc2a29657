//! Hardening the Wp suites of public models, through the command line.

use crate::search::homhunt;

const MODELS: [&str; 10] = [
    "toy_coffeemachine",
    "quic_0rtt",
    "tls_openssl102_server",
    "bank_volksbank_maestro",
    "tcp_linux_client",
    "tcp_linux_server",
    "mqtt_mosquitto_will_retain",
    "ssh_openssh",
    "ssh_bitvise",
    "rhapsody_model3",
];

/// Hardens a model's Wp suite, searches again, and gives the factor by which the suite grew.
fn growth(name: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let model = crate::folder().join(format!("dot/{name}.dot"));
    let (model, run, suite) = (model.to_str().unwrap(), &path("run"), &path("suite.jsonl"));
    let before = homhunt(&["search", model, "--method", "wp", "--out", run]);
    let hardened = homhunt(&["harden", run, "--out", suite]);
    let after = homhunt(&["search", model, "--suite", suite, "--out", &path("again")]);

    assert!(before["killable"].as_u64() > Some(0), "{name}");
    assert_eq!(hardened["remaining"], 0, "{name}");
    assert_eq!(after["killable"], 0, "{name}");
    assert_eq!(after["complete_to_degree"], 2, "{name}");
    assert_eq!(after["equivalent"], hardened["equivalent_homs"], "{name}");
    assert_eq!(after["survived"], after["survived_equivalent"], "{name}");
    let symbols = |file: &str| {
        let text = std::fs::read_to_string(file).unwrap();
        let length = |line| serde_json::from_str::<Vec<String>>(line).unwrap().len();
        text.lines().map(length).sum::<usize>() as f64
    };
    symbols(suite) / symbols(&path("run/suite.jsonl"))
}

#[test]
fn hardened_wp_suites_leave_no_killable_pair_and_are_at_most_two_fifths_longer() {
    let factors = MODELS.map(growth);
    let mean = factors
        .iter()
        .product::<f64>()
        .powf(1.0 / MODELS.len() as f64);
    assert!(mean <= 1.4, "{mean} from {factors:?}");
}
