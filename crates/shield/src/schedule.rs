//! When to fire at each wave. A late shot forgives more error, and an early one keeps the gun free for the next.

use std::ops::RangeInclusive;

use robosurf_physics::bullet_damage;
use robosurf_physics::constants::MAX_SPEED;
use robosurf_waves::Wave;

use super::gun::ticks_to_reload;
use super::intercept::{Interceptor, deadline};

/// The chance that a shot at its very deadline leaves the gun too hot for a wave that is yet to come.
const OVERRUN_RISK: f64 = 0.15;
/// That risk halves with this many ticks in hand.
const HALVING_TICKS: f64 = 4.0;
/// Each tick by which the enemy reloads more slowly than we do is as good as this many in hand.
const TICKS_PER_SPARE_TICK: f64 = 3.0;
/// An enemy may drive straight at us until it is this near, and its waves then come faster than we can reload.
const CHARGE_RANGE: f64 = 90.0;
/// The risk of a shot that is too late for us to keep up with such a charge. It has a limit, or letting one bullet
/// through would seem cheaper than being late for several.
const CHARGE_RISK: f64 = 0.12;
/// A shot that is this many ticks too late runs half of that risk.
const HALF_RISK_TICKS: f64 = 8.0;
/// What is left of a shot's worth if the enemy sees its sidestep while aiming.
const SEEN_MOVING: f64 = 0.75;
/// A shot is never planned for longer than this before its deadline.
const WINDOW: u32 = 44;

/// What limits the ticks at which we can fire.
#[derive(Clone, Debug)]
pub(super) struct Timing {
    /// Our bullet, fired as soon as it can be.
    pub soonest: Interceptor,
    /// The ticks from one of our shots to the next.
    pub reload: u32,
    pub gun_cooling: f64,
    /// From 0 to 1. With little trust in the forecasts, it is better to wait for what the bullets ahead will show.
    pub trust: f64,
    /// The shots whose sidestep the enemy would see when it next aims.
    pub watched: RangeInclusive<u32>,
}

/// A wave to be stopped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub wave: Wave,
    /// The chance that it comes, which is 1 once it has been fired.
    pub chance: f64,
    /// The leeway that the error of its forecast calls for.
    pub needed_leeway: f64,
    /// Whether its bullet comes so straight at us that we have to step aside to cross it.
    pub needs_sidestep: bool,
}

/// A shot at one wave, as the first of the best shots at that and all later waves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub wave: Wave,
    pub tick: u32,
    /// Roughly, the damage that all those shots save.
    pub worth: f64,
}

impl Timing {
    /// The next shot to fire. The `tasks` come soonest first.
    pub fn next_shot(&self, tasks: &[Task]) -> Option<Choice> {
        let mut choices: Vec<Choice> = Vec::new();
        for task in tasks.iter().rev() {
            let later_waves = choices.len();
            let deadline = deadline(self.soonest.rules, &task.wave, self.soonest.post);
            let earliest = self.soonest.fired.max(deadline.saturating_sub(WINDOW));
            for tick in earliest..deadline {
                let worth = self.worth(task, tick, deadline);
                if worth > 0.0 {
                    let rest = best_from(&choices[..later_waves], tick + self.reload);
                    choices.push(Choice {
                        wave: task.wave,
                        tick,
                        worth: worth + rest.map_or(0.0, |rest| rest.worth),
                    });
                }
            }
        }
        best_from(&choices, 0)
    }

    /// Roughly, the damage that a shot at `tick` saves.
    fn worth(&self, task: &Task, tick: u32, deadline: u32) -> f64 {
        let wave = &task.wave;
        // A wave shows a tick after it is fired, and the gun needs another to turn.
        if tick < wave.fired() + 2 {
            return 0.0;
        }
        let shot = Interceptor {
            fired: tick,
            ..self.soonest
        };
        let leeway = shot.leeway(wave);
        let stops_it = leeway / (leeway + task.needed_leeway);

        let its_reload = ticks_to_reload(wave.power(), self.gun_cooling);
        let spare_ticks = f64::from(its_reload.saturating_sub(self.reload));
        let in_hand = f64::from(deadline - tick) + TICKS_PER_SPARE_TICK * spare_ticks;
        let overrun = OVERRUN_RISK * libm::exp2(-in_hand / HALVING_TICKS);

        let short = self.ticks_short_in_a_charge(wave, tick, spare_ticks);
        let charged = self.trust * CHARGE_RISK * short / (short + HALF_RISK_TICKS);
        let worth = task.chance * bullet_damage(wave.power()) * (stops_it - overrun - charged);
        if task.needs_sidestep && self.watched.contains(&tick) {
            worth * SEEN_MOVING
        } else {
            worth
        }
    }

    /// With each wave of a charge we catch up by `spare_ticks`, and the last one leaves only its short flight to fire in.
    fn ticks_short_in_a_charge(&self, wave: &Wave, tick: u32, spare_ticks: f64) -> f64 {
        let distance = (self.soonest.post - wave.origin()).norm();
        let its_reload = f64::from(self.reload) + spare_ticks;
        let waves = (distance - CHARGE_RANGE).max(0.0) / (MAX_SPEED * its_reload);
        let lateness = f64::from(tick - wave.fired()) - waves * spare_ticks;
        (lateness - CHARGE_RANGE / wave.speed()).max(0.0)
    }
}

fn best_from(choices: &[Choice], tick: u32) -> Option<Choice> {
    let in_time = choices.iter().filter(|choice| choice.tick >= tick);
    in_time.max_by(|a, b| a.worth.total_cmp(&b.worth)).copied()
}

#[cfg(test)]
mod tests {
    use robosurf_physics::{Field, Heading, Point, Rules, bullet_speed};

    use super::*;

    const POWER: f64 = 0.5;

    /// The ticks for which it holds its fire at a weak shot from afar.
    fn wait(trust: f64) -> u32 {
        let post = Point::new(100.0, 300.0);
        let timing = Timing {
            soonest: Interceptor {
                rules: Rules::Classic,
                field: Field::DUEL,
                post,
                from: post,
                fired: 2,
            },
            reload: 11,
            gun_cooling: 0.1,
            trust,
            watched: 0..=0,
        };
        let task = Task {
            wave: Wave::new(Point::new(700.0, 300.0), 0, POWER, Heading::WEST, 1.0),
            chance: 1.0,
            needed_leeway: 0.002,
            needs_sidestep: false,
        };
        timing.next_shot(&[task]).unwrap().tick
    }

    #[test]
    fn only_a_trusted_forecast_is_answered_early_enough_for_a_charge() {
        let flight_from_close_by = (CHARGE_RANGE / bullet_speed(POWER)).ceil() as u32;
        assert!(wait(1.0) <= flight_from_close_by, "{}", wait(1.0));
        assert!(wait(0.0) > flight_from_close_by, "{}", wait(0.0));
    }
}
