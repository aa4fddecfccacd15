use robosurf_aim::fit::{Columns, Role, Sample, Trainer};
use robosurf_aim::{Embedding, Error, Feature, FeatureSet, KnnModel};

/// A shot whose outcome follows a small change in the target's speed, and not the large ones in its turn rate.
fn shot(number: u64) -> Sample {
    let mut sample = Sample::default();
    sample.fired = 2 * number;
    sample.passed = 2 * number + 1;
    sample.bullet = Some(0.25);
    sample
        .features
        .set(Feature::Speed, (number % 2) as f64 / 50.0);
    sample
        .features
        .set(Feature::TurnRate, (number * 7 % 17) as f64 / 16.0);
    sample.escape_visit = if number % 2 == 1 { 0.75 } else { -0.5 };
    sample
}

#[test]
fn a_fit_finds_the_feature_that_matters() {
    let set = FeatureSet::standard();
    let duel: Vec<Sample> = (0..160).map(shot).collect();
    let certainty = |trainer: &Trainer| {
        let guns: Vec<Embedding<22>> = trainer.embeddings(Role::Gun, &set).unwrap();
        let mut model = KnnModel::new(&set, &guns[0], 30, 0).unwrap();
        duel.iter()
            .for_each(|it| model.learn(&it.features, it.escape_visit));
        model
            .guess(&shot(1).features)
            .cumulative()
            .between(0.6, 0.9)
    };
    let mut trainer = Trainer::new(&Columns::new(&set), 1).with_steps(100);
    let before = certainty(&trainer);
    let report = trainer.fit_guns(&[&duel, &duel, &duel]).unwrap();
    assert_eq!((report.fitted, report.held_out), (2, 1));
    assert!(
        before < 0.75 && certainty(&trainer) > 0.85,
        "{before} {}",
        certainty(&trainer)
    );
    assert_eq!(trainer.fit_guns(&[&duel[..100]]), Err(Error::TooFewShots));
}
