use robosurf::aim::fit::Sample;
use robosurf::api::Engine;
use robosurf::dataset::Sampler;
use robosurf_arena::Arena;

use crate::battle;

#[test]
fn the_columns_of_version_1_come_first() {
    assert!(
        Sample::csv_header().starts_with(include_str!("dataset-v1.csv").lines().next().unwrap())
    );
}

#[test]
fn a_head_on_gun_fires_near_factor_0_at_a_target_that_is_elsewhere() {
    let (battle, mut lines) = (battle(&["head-on", "butterfly"], 1), Vec::new());
    let mut sampler = Sampler::new(&battle.briefing(0), |sample| lines.push(sample.to_string()));
    Arena::new().play(&battle, &mut sampler).unwrap();
    drop(sampler);

    let rows: Vec<Vec<&str>> = lines.iter().map(|line| line.split(',').collect()).collect();
    assert!(
        rows.iter()
            .all(|row| row.len() == Sample::csv_header().split(',').count())
    );
    let shots: Vec<_> = rows
        .iter()
        .filter(|row| row[0] == "0" && !row[3].is_empty())
        .collect();
    let mean = |column: usize| {
        shots
            .iter()
            .map(|row| row[column].parse::<f64>().unwrap().abs())
            .sum::<f64>()
            / shots.len() as f64
    };
    assert!(
        shots.len() > 10 && mean(3) < 0.01 && mean(5) > 0.3,
        "{} {}",
        mean(3),
        mean(5)
    );
}

#[test]
fn a_melee_has_no_sampler() {
    assert!(Sampler::new(&battle(&["sitter"; 3], 1).briefing(0), drop).is_none());
}
