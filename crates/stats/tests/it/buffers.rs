use proptest::collection::vec;
use proptest::prelude::*;
use robosurf_stats::{Buffer, Crowd, Error, Histogram, Segmentation, Smoothing};

#[derive(Clone, Copy, Debug)]
struct Situation {
    speed: f64,
    distance: f64,
}

fn situation() -> impl Strategy<Value = Situation> {
    (0..9, 0.0..1_000.0).prop_map(|(speed, distance)| Situation {
        speed: f64::from(speed),
        distance,
    })
}

fn sliced() -> Segmentation<Situation> {
    Segmentation::<Situation>::new()
        .slice(|s| s.speed, &[4.0])
        .slice_evenly(|s| s.distance, 0.0, 900.0, 3)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_crowd_is_the_weighted_sum_of_rolling_averages(
        visits in vec((situation(), -1.0..1.0, 0.1..2.0), 0..60),
        asked in situation(),
        depth in prop_oneof![Just(0.0), 0.0..5.0, Just(f64::INFINITY)],
        doubt in 0.0..3.0,
    ) {
        let mut crowd = Crowd::new(7, Smoothing::None).unwrap();
        crowd.add_buffer(Segmentation::new(), depth, 1.0).unwrap();
        crowd.add_buffer(sliced(), depth, 3.0).unwrap();
        crowd.set_doubt(doubt).unwrap();
        visits.iter().for_each(|(situation, at, weight)| crowd.learn(situation, *at, *weight).unwrap());
        let mut merged = crowd.histogram();
        let votes = crowd.merge(&asked, 2.0, &mut merged).unwrap();

        let segment = |s: &Situation| (s.speed >= 4.0, s.distance >= 300.0, s.distance >= 600.0);
        let vote = |bin: usize, segmented: bool| {
            let (mut average, mut seen) = (0.0, 0.0f64);
            for (_, at, weight) in visits.iter().filter(|visit| !segmented || segment(&visit.0) == segment(&asked)) {
                let past = seen.min(depth);
                average = (average * past + f64::from(merged.bin(*at) == bin) * weight) / (past + weight);
                seen += weight;
            }
            average * seen / (seen + doubt)
        };
        for (bin, &height) in merged.bins().iter().enumerate() {
            prop_assert!((f64::from(height) - 2.0 * (vote(bin, false) + 3.0 * vote(bin, true))).abs() < 1e-4);
        }
        prop_assert!((merged.mass(-2.0, 2.0) - votes).abs() < 1e-4);
    }
}

#[test]
fn old_visits_fade_to_zero() {
    let mut buffer = Buffer::new(2, Segmentation::new(), 3.0).unwrap();
    let mut visit = Histogram::new(2).unwrap();
    assert_eq!(buffer.bins(&()), None);
    visit.bins_mut()[0] = 1.0;
    buffer.learn(&(), &visit, 1.0).unwrap();
    visit.clear();
    (0..999).for_each(|_| buffer.learn(&(), &visit, 1.0).unwrap());
    assert_eq!(buffer.bins(&()), Some(&[0.0, 0.0][..]));
}

#[test]
fn bad_buffers_are_refused() {
    let refusal = |segmentation, depth| Buffer::new(31, segmentation, depth).unwrap_err();
    assert_eq!(
        refusal(sliced().slice(|s| s.speed, &[2.0, 1.0]), 1.0),
        Error::Edges(2)
    );
    assert_eq!(
        refusal(sliced().slice(|s| s.speed, &[f64::NAN]), 1.0),
        Error::Edges(2)
    );
    assert_eq!(
        refusal(sliced(), -1.0).to_string(),
        "a rolling depth cannot be -1"
    );
    let huge = (0..20).fold(sliced(), |so_far, _| {
        so_far.slice_evenly(|s| s.speed, 0.0, 8.0, 100)
    });
    assert_eq!(refusal(huge, 1.0), Error::TooLarge);
}
