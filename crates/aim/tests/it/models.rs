use robosurf_aim::*;
use robosurf_physics::{Field, Heading, Point, Tank};
use robosurf_stats::{Histogram, Mixture};
use robosurf_track::Moment;
use robosurf_waves::{Span, Wave};

const US: Point = Point::new(400.0, 100.0);

/// A target 400 pixels north of us that crosses at that speed.
fn crossing(speed: f64, energy: f64) -> (Situation, Track) {
    let mut track = Track::default();
    track.record(
        0,
        Tank::new(Point::new(400.0, 500.0), Heading::EAST, speed),
        energy,
    );
    (
        Situation::new(Field::DUEL, US, track.latest().unwrap()),
        track,
    )
}

fn features(set: &FeatureSet, speed: f64, energy: f64) -> Features {
    aiming(set, speed, energy).features
}

fn aiming(set: &FeatureSet, speed: f64, energy: f64) -> Aiming {
    let (situation, track) = crossing(speed, energy);
    let log = ShotLog::new(set.clone(), Field::DUEL, 0.1);
    log.describe(&situation, &track, &situation.wave(US, 2.0))
}

#[test]
fn a_model_tells_situations_apart_by_an_added_feature() {
    let set = FeatureSet::standard()
        .with("energy", |it| it.situation.target.energy / 100.0)
        .unwrap();
    let embedding = Embedding::new(0.05, 0.01, [("energy", [4.0; 3])]);
    let mut model = KnnModel::new(&set, &embedding, 5, 100).unwrap();
    model.learn(&features(&set, 8.0, 100.0), 0.7);
    model.learn(&features(&set, 8.0, 5.0), -0.7);
    let guess = model.guess(&features(&set, 8.0, 10.0));
    assert!(guess.density(-0.7) > 50.0 * guess.density(0.7));

    let unknown = KnnModel::new(&FeatureSet::standard(), &embedding, 5, 100);
    assert_eq!(unknown.unwrap_err(), Error::UnknownFeature("energy".into()));
}

#[test]
fn bad_features_and_embeddings_are_refused_or_bounded() {
    for name in ["", "a,b", "speed", "visit"] {
        assert!(
            FeatureSet::standard().with(name, |_| 0.0).is_err(),
            "{name}"
        );
    }
    let set = FeatureSet::standard()
        .with("nan", |_| f64::NAN)
        .unwrap()
        .with("huge", |_| f64::INFINITY)
        .unwrap();
    assert!(features(&set, 8.0, 100.0).values().ends_with(&[0.0, 1.0]));
    let embedding = Embedding::new(0.05, 0.01, [("speed", [f32::NAN; 3])]);
    assert!(KnnModel::new(&set, &embedding, 5, 100).is_err());
}

#[test]
fn a_virtual_wave_knows_the_real_shot_before_it_until_the_round_ends() {
    let (situation, track) = crossing(8.0, 100.0);
    let mut log = ShotLog::new(FeatureSet::standard(), Field::DUEL, 0.1);
    log.launch(&situation, &track, &situation.wave_at(US, 1, 2.0), true);
    let virtuality = |log: &mut ShotLog| {
        let aiming = log.launch(&situation, &track, &situation.wave_at(US, 5, 2.0), false);
        aiming.features.get(Feature::Virtuality)
    };
    assert_eq!(virtuality(&mut log), 0.5);
    log.start_round();
    assert_eq!(virtuality(&mut log), 0.0);
}

#[test]
fn the_better_of_two_embeddings_comes_to_be_believed() {
    let set = FeatureSet::standard();
    let embeddings = [0.0, 5.0].map(|scale| Embedding::new(0.05, 0.01, [("speed", [scale; 3])]));
    let mut targeting = KnnTargeting::new(&set, &embeddings, Mixture::new([1.0; 2], 50.0)).unwrap();
    for (speed, factor) in [(8.0, 0.8), (0.0, -0.4)].repeat(30) {
        let aiming = aiming(&set, speed, 100.0);
        let guesses = targeting.guess(&aiming);
        targeting.judge(&guesses, factor);
        targeting.visited(&aiming, factor, false);
    }
    let guesses = targeting.guess(&aiming(&set, 0.0, 100.0));
    let merged = targeting.profile(&guesses);
    assert!(merged.density(-0.4) > 10.0 * merged.density(0.8));
}

#[test]
fn the_anti_surfer_gun_takes_over_when_the_target_changes_its_habit() {
    let mut targeting = VisitCountTargeting::new(1.0).unwrap();
    let features = Features::default();
    let wave = Wave::new(US, 0, 2.0, Heading::NORTH, 1.0);
    for factor in [[0.8; 20].as_slice(), &[-0.5; 6]].concat() {
        let aims = targeting.virtual_shots(&features);
        targeting.rate(
            aims,
            &wave,
            Span::new(wave.offset(factor - 0.1), wave.offset(factor + 0.1)),
        );
        targeting.learn_real(&features, factor);
    }
    assert!((targeting.aim(&features).peak() + 0.5).abs() < 0.05);
}

#[test]
fn clustering_fires_where_similar_situations_ended() {
    let mut targeting = ClusterTargeting::default();
    let mut sectors = Histogram::new(21).unwrap();
    let habits = [(8.0, 0.8), (0.0, -0.4)];
    for (speed, factor) in habits {
        targeting.learn(&crossing(speed, 100.0).0, true, factor);
    }
    for (speed, factor) in habits {
        targeting.vote(&crossing(speed, 100.0).0, 2, &mut sectors);
        assert!((sectors.peak() - factor).abs() < 1e-9);
    }
}

/// Once round a circle in 100 ticks.
fn circling(centre: Point, tick: u32) -> Tank {
    let bearing = Heading::from_radians(std::f64::consts::TAU * f64::from(tick) / 100.0);
    Tank::new(
        bearing.project(centre, 100.0),
        bearing + std::f64::consts::FRAC_PI_2,
        6.3,
    )
}

#[test]
fn play_it_forward_replays_a_circle() {
    let centre = Point::new(400.0, 400.0);
    let mut log = PlayItForward::new(Field::DUEL);
    let mut track = Track::default();
    for tick in 0..=500 {
        track.record(tick, circling(centre, tick), 100.0);
        log.record(0, &track, Surroundings::new(US, 1));
    }
    let wave = Wave::new(US, 501, 2.0, Heading::NORTH, 1.0);
    let mut future = (500..).map(|tick| (circling(centre, tick).position, tick));
    let (truth, _) = future
        .find(|&(place, tick)| wave.ticks_to(place, tick) < 1.0)
        .unwrap();
    let near = log
        .predict(&wave)
        .filter(|(place, _)| (place - truth).norm() < 18.0);
    assert!(near.map(|(_, chance)| chance).sum::<f64>() > 0.8);
}

#[test]
fn play_it_forward_tells_moves_apart_by_the_crowd() {
    // The nearest tank is always abeam, so only a crowd to the north or the south says which way the target will go.
    const START: Point = Point::new(400.0, 300.0);
    let crowded = |way: f64| {
        let crowd = Point::new(400.0, 300.0 - 210.0 * way);
        let tanks = [Point::new(200.0, 300.0), crowd, crowd, crowd];
        Surroundings::among(START, tanks.into_iter(), 4).unwrap()
    };
    let mut log = PlayItForward::new(Field::DUEL);
    let mut play = |round: u32, way: f64, ticks: u32| {
        let mut track = Track::default();
        track.record(0, Tank::new(START, Heading::NORTH, 0.0), 100.0);
        log.record(round, &track, crowded(way));
        for tick in 1..ticks {
            let place = Heading::NORTH.project(START, 4.0 * way * f64::from(tick));
            track.record(tick, Tank::new(place, Heading::NORTH, 4.0 * way), 100.0);
            log.record(round, &track, crowded(way));
        }
        let wave = Wave::new(Point::new(100.0, 300.0), ticks, 2.0, Heading::EAST, 1.0);
        let away = log
            .predict(&wave)
            .filter(|(place, _)| (place.y - START.y) * way > 0.0);
        away.map(|(_, chance)| chance).sum::<f64>()
    };
    for round in 0..100 {
        play(round, [1.0, -1.0][round as usize % 2], 50);
    }
    assert!(play(100, 1.0, 1) > 0.9);
    assert!(play(101, -1.0, 1) > 0.9);
    assert!(Surroundings::among(START, std::iter::empty(), 0).is_none());
}

#[test]
fn a_mirror_is_spotted_and_another_tank_is_not() {
    let ours = |tick| circling(Point::new(200.0, 200.0), tick);
    for mirrors in [true, false] {
        let mut mirror = Mirror::new(Field::DUEL);
        let mut track = Track::default();
        let mut reflection = None;
        for tick in 3..600 {
            track.record(tick, ours(tick), 100.0);
            let copied = ours(if mirrors { tick - 3 } else { 0 }).position;
            let enemy = Tank::new(
                Point::new(800.0 - copied.x, 600.0 - copied.y),
                Heading::NORTH,
                0.0,
            );
            reflection = mirror.watch(&track, &Moment::new(tick, enemy, 100.0));
        }
        let image = reflection.map(|it| it.of(Point::new(100.0, 50.0)));
        assert_eq!(image, mirrors.then_some(Point::new(700.0, 550.0)));
    }
}

#[test]
fn a_won_round_pays_damage_survival_and_the_kill() {
    let mut score = DuelScore::default();
    score.dealt = 100.0;
    score.taken = 20.0;
    score.end_round(true);
    assert_eq!(score.share(), (180.0 + 100.0) / (200.0 + 150.0));
}
