//! The order in which a rumble meets its field.

use crate::run::Seeds;

/// The places `0..count` of a table, in a random order whose every beginning is spread over the whole table.
pub(super) fn spread_order(count: usize, seeds: Seeds) -> Vec<usize> {
    // Halves of odd sizes favour some places. Turning the table by a random step makes all equally likely.
    let step = (seeds.branch(0).0 % count.max(1) as u64) as usize;
    let order = by_halves(count, seeds.branch(1)).into_iter();
    order.map(|place| (place + step) % count).collect()
}

/// The upper and the lower half take turns, as do the halves of each half, and so on down. A coin says which starts.
fn by_halves(count: usize, seeds: Seeds) -> Vec<usize> {
    if count <= 1 {
        return (0..count).collect();
    }
    let coin = |number| seeds.branch(number).0.is_multiple_of(2);
    let upper_count = count / 2 + usize::from(count % 2 == 1 && coin(0));
    let upper = by_halves(upper_count, seeds.branch(1));
    let mut lower = by_halves(count - upper_count, seeds.branch(2));
    lower.iter_mut().for_each(|place| *place += upper_count);

    // The longer half must start, or it would have two turns in a row at the end.
    let upper_starts = upper.len() > lower.len() || (upper.len() == lower.len() && coin(3));
    let halves = if upper_starts {
        [upper, lower]
    } else {
        [lower, upper]
    };
    (0..count).map(|turn| halves[turn % 2][turn / 2]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_comes_once_and_every_beginning_is_spread() {
        for (seed, count) in [(0, 1), (1, 2), (2, 7), (3, 100), (4, 1217)] {
            let order = spread_order(count, Seeds(seed));
            let mut sorted = order.clone();
            sorted.sort_unstable();
            assert_eq!(sorted, Vec::from_iter(0..count));
            let mut in_top_fifth = 0;
            for (drawn, place) in (1..).zip(order) {
                in_top_fifth += usize::from(place < count / 5);
                let fair = (drawn * (count / 5)) as f64 / count as f64;
                assert!((in_top_fifth as f64 - fair).abs() < 4.0, "{count}: {drawn}");
            }
        }
    }

    #[test]
    fn every_place_is_about_as_likely_to_come_early() {
        let mut times_drawn = [0; 21];
        for seed in 0..2000 {
            for &place in &spread_order(21, Seeds(seed))[..7] {
                times_drawn[place] += 1;
            }
        }
        let is_fair = |times: &i32| (550..=790).contains(times);
        assert!(times_drawn.iter().all(is_fair), "{times_drawn:?}");
    }
}
