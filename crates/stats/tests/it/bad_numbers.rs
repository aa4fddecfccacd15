use robosurf_stats::{Histogram, Mixture, Profile, Smoothing};

const BAD: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX];

#[test]
fn a_mixture_learns_on_after_any_number() {
    for bad in BAD.into_iter().chain([0.0, -1.0, 0.4]) {
        for mut mixture in [
            Mixture::new([0.0, 0.0], 10.0),
            Mixture::new([bad, bad], 10.0),
            Mixture::new([1.0, 1.0], bad),
        ] {
            mixture.learn([bad, 0.5]);
            (0..5).for_each(|_| mixture.learn([0.5, 1.0]));
            let [first, second] = *mixture.weights();
            assert!(
                first >= 0.0 && second >= 0.0 && (first + second - 1.0).abs() < 1e-5,
                "{bad}"
            );
        }
    }
    let mut mixture = Mixture::new([0.0, 0.0], 10.0);
    mixture.learn([f32::INFINITY, 0.5]);
    assert_eq!(mixture.weights(), &[0.5, 0.5]);
    mixture.learn([0.1, 1.0]);
    assert!(mixture.weights()[1] > 0.9);
}

#[test]
fn a_profile_leaves_out_a_bad_change() {
    let clean = Profile::peak(0.3, 0.1);
    let mut profile = clean.clone();
    for bad in BAD {
        profile.add(0.0, bad);
        profile.add_uniform(bad);
        profile.mix(&clean, bad);
    }
    profile.add(f32::NAN, 1.0);
    profile.blur(f32::NAN);
    profile.blur(-0.001);
    profile.shade(f32::NAN, 0.3, 1.0);
    profile.shade(0.0, 0.3, f32::NAN);
    assert_eq!(profile, clean);
}

#[test]
fn a_histogram_refuses_bins_that_are_no_numbers() {
    let mut histogram = Histogram::new(2).unwrap();
    assert!(histogram.add(&[1.0, f32::NAN], 1.0).is_err());
    assert_eq!(histogram.bins(), [0.0; 2]);
}

#[test]
fn a_profile_has_the_mass_of_its_histogram() {
    let mut histogram = Histogram::new(101).unwrap();
    histogram
        .visit(0.2, 1.0, Smoothing::InverseSquare(0.3))
        .unwrap();
    histogram.normalize();
    let profile = Profile::from(&histogram);
    let mass = histogram.mass(0.13, 0.51);
    assert!(
        mass > 0.3 && (mass - f64::from(profile.cumulative().between(0.13, 0.51))).abs() < 0.01
    );
}
