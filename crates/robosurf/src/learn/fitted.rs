//! Written by `cargo xtask train`. Do not edit.

#![allow(clippy::approx_constant)]

use super::Embedding;

#[rustfmt::skip]
pub static GUNS: [Embedding; 2] = [
    Embedding { width: 0.0659, doubt: 2.24e-1, scales: [
        [ 1.39,  1.84,  4.55], // flight_time
        [ 0.15,  0.22,  0.66], // power
        [ 0.03,  0.02,  0.30], // speed
        [ 0.32,  0.11,  0.29], // lateral_speed
        [ 2.45,  0.07,  1.12], // approach
        [ 0.58,  0.28,  0.08], // acceleration
        [ 0.13,  0.17,  0.09], // turn_rate
        [ 0.49,  1.33,  0.05], // since_change
        [ 1.52,  0.21,  0.18], // since_braking
        [ 0.31,  0.26,  0.11], // since_reversal
        [ 0.06,  0.47,  0.03], // drift_8
        [ 0.03,  0.64,  1.58], // drift_20
        [ 0.18,  0.88,  0.65], // drift_40
        [ 0.53,  0.46,  0.56], // orbit_ahead
        [ 1.16,  0.04,  0.16], // orbit_behind
        [ 1.70,  0.73,  0.05], // room_ahead
        [ 1.87,  0.52,  0.03], // room_behind
        [ 0.08,  0.05,  0.15], // current_factor
        [ 0.15,  0.56,  0.31], // next_impact
        [ 0.02,  0.00,  0.04], // virtuality
        [ 0.10,  0.03,  0.11], // age
        [ 0.00,  0.00,  0.00], // was_seen
    ] },
    Embedding { width: 0.0726, doubt: 5.29e-1, scales: [
        [ 5.26,  0.08,  0.19], // flight_time
        [ 0.22,  0.01,  0.03], // power
        [ 0.11,  0.25,  0.01], // speed
        [ 0.16,  0.20,  0.01], // lateral_speed
        [ 0.17,  0.67,  0.51], // approach
        [ 0.72,  0.02,  0.01], // acceleration
        [ 0.05,  0.24,  0.15], // turn_rate
        [ 0.01,  0.01,  0.03], // since_change
        [ 0.07,  0.01,  0.04], // since_braking
        [ 0.05,  0.01,  0.02], // since_reversal
        [ 0.95,  0.03,  0.00], // drift_8
        [ 0.13,  0.03,  0.01], // drift_20
        [ 0.02,  0.13,  0.01], // drift_40
        [ 1.77,  0.46,  0.52], // orbit_ahead
        [ 0.29,  0.43,  0.18], // orbit_behind
        [ 0.71,  0.25,  0.49], // room_ahead
        [ 0.12,  0.02,  0.02], // room_behind
        [ 0.02,  0.04,  0.01], // current_factor
        [ 0.27,  0.04,  1.99], // next_impact
        [24.09,  2.23,  2.67], // virtuality
        [ 1.06,  0.10,  0.19], // age
        [ 0.76,  0.78,  0.86], // was_seen
    ] },
];

#[rustfmt::skip]
pub static BULLETS: [Embedding; 4] = [
    Embedding { width: 0.0070, doubt: 1.16e-6, scales: [
        [ 0.04,  4.19,  2.49], // flight_time
        [ 0.13,  0.01,  3.79], // power
        [ 0.89,  0.06,  0.05], // speed
        [ 1.93,  0.21,  0.01], // lateral_speed
        [ 0.02,  0.02,  0.02], // approach
        [ 0.02,  0.02,  0.03], // acceleration
        [ 0.01,  0.01,  0.01], // turn_rate
        [ 0.01,  0.91,  1.06], // since_change
        [ 0.01,  0.04,  6.99], // since_braking
        [ 0.01,  1.05,  0.05], // since_reversal
        [ 0.09,  0.45,  0.34], // drift_8
        [ 1.89,  0.01,  2.44], // drift_20
        [ 0.02,  0.01,  0.03], // drift_40
        [ 0.04,  0.10,  0.17], // orbit_ahead
        [ 0.48,  0.00,  0.01], // orbit_behind
        [ 0.00,  0.11,  0.02], // room_ahead
        [ 0.22,  0.01,  0.43], // room_behind
        [ 0.03,  0.02,  0.16], // current_factor
        [ 0.16,  0.07,  0.15], // next_impact
        [ 0.11,  0.08,  0.12], // virtuality
        [26.83, 53.27, 10.20], // age
        [ 0.09,  0.07,  0.13], // was_seen
    ] },
    Embedding { width: 0.0244, doubt: 3.96e-4, scales: [
        [ 0.05,  3.48,  0.26], // flight_time
        [ 0.03,  0.02,  8.94], // power
        [ 0.99,  0.13,  3.92], // speed
        [ 3.47,  0.50,  0.95], // lateral_speed
        [ 1.46,  0.06,  0.09], // approach
        [ 0.51,  1.94,  0.32], // acceleration
        [ 0.00,  0.01,  0.79], // turn_rate
        [ 5.44,  5.77,  0.47], // since_change
        [ 0.98,  0.04,  2.00], // since_braking
        [ 0.01,  0.02,  0.10], // since_reversal
        [ 0.11,  0.48,  0.05], // drift_8
        [ 0.04,  0.01,  0.09], // drift_20
        [ 0.03,  0.01,  0.41], // drift_40
        [ 0.63,  1.47,  0.51], // orbit_ahead
        [ 0.04,  0.13,  1.00], // orbit_behind
        [ 0.01,  0.18,  0.05], // room_ahead
        [ 0.09,  0.19,  0.15], // room_behind
        [ 0.01,  0.01,  0.12], // current_factor
        [ 0.40,  0.05,  0.18], // next_impact
        [ 0.13,  0.14,  0.12], // virtuality
        [ 3.89,  4.03,  2.79], // age
        [ 0.08,  0.11,  0.08], // was_seen
    ] },
    Embedding { width: 0.0769, doubt: 7.19e-5, scales: [
        [ 0.05,  2.03,  7.50], // flight_time
        [ 0.03,  0.04,  0.27], // power
        [ 0.18,  0.68,  0.18], // speed
        [ 0.98,  3.43,  0.83], // lateral_speed
        [ 0.07,  0.03,  0.15], // approach
        [ 0.78,  0.06,  0.04], // acceleration
        [ 0.01,  0.04,  0.15], // turn_rate
        [ 0.01,  0.03,  0.87], // since_change
        [ 1.22,  0.02,  0.73], // since_braking
        [ 0.01,  0.01,  0.06], // since_reversal
        [ 0.12,  0.15,  0.03], // drift_8
        [ 2.15,  0.01,  0.05], // drift_20
        [ 0.03,  0.01,  0.04], // drift_40
        [ 0.15,  0.14,  0.55], // orbit_ahead
        [ 0.05,  0.02,  0.18], // orbit_behind
        [ 0.01,  0.25,  0.03], // room_ahead
        [ 1.01,  0.03,  0.03], // room_behind
        [ 0.04,  0.02,  0.04], // current_factor
        [ 0.02,  0.06,  0.07], // next_impact
        [ 0.14,  0.09,  0.13], // virtuality
        [ 1.32,  1.77,  0.28], // age
        [ 0.14,  0.13,  0.10], // was_seen
    ] },
    Embedding { width: 0.0579, doubt: 8.38e-4, scales: [
        [ 0.08,  0.17,  6.71], // flight_time
        [ 0.10,  1.39,  0.91], // power
        [ 1.17,  0.22,  0.02], // speed
        [ 1.31,  0.41,  0.41], // lateral_speed
        [ 0.04,  0.04,  7.56], // approach
        [ 1.08,  0.58,  0.39], // acceleration
        [ 0.01,  0.02,  0.02], // turn_rate
        [ 0.05,  2.07,  0.80], // since_change
        [ 0.33,  1.67,  0.50], // since_braking
        [ 0.02,  0.02,  0.09], // since_reversal
        [ 0.17,  0.04,  0.01], // drift_8
        [ 0.11,  0.01,  0.07], // drift_20
        [ 0.09,  0.02,  0.03], // drift_40
        [ 0.03,  0.67,  0.11], // orbit_ahead
        [ 2.52,  1.59,  0.22], // orbit_behind
        [ 0.11,  4.47,  0.91], // room_ahead
        [ 0.40,  0.59,  0.13], // room_behind
        [ 0.06,  0.02,  0.12], // current_factor
        [ 0.02,  0.68,  0.08], // next_impact
        [ 0.09,  0.08,  0.10], // virtuality
        [ 0.19,  0.38,  0.10], // age
        [ 0.09,  0.11,  0.14], // was_seen
    ] },
];

#[rustfmt::skip]
pub static FLATTENERS: [Embedding; 3] = [
    Embedding { width: 0.0369, doubt: 1.35e-3, scales: [
        [ 7.22,  4.19,  6.74], // flight_time
        [ 0.03,  0.08,  2.84], // power
        [ 0.23,  0.33,  0.70], // speed
        [ 0.99,  0.39,  2.09], // lateral_speed
        [ 2.45,  0.29,  0.11], // approach
        [ 0.07,  1.25,  2.15], // acceleration
        [ 0.02,  0.04,  0.04], // turn_rate
        [ 2.14, 11.32,  8.66], // since_change
        [ 1.07,  2.17,  4.26], // since_braking
        [ 0.14,  0.02,  0.03], // since_reversal
        [ 4.04,  0.08,  0.75], // drift_8
        [ 0.50,  0.07,  0.06], // drift_20
        [ 0.04,  0.06,  0.09], // drift_40
        [ 1.42,  1.52,  1.67], // orbit_ahead
        [ 0.99,  0.68,  0.86], // orbit_behind
        [ 0.05,  0.84,  0.03], // room_ahead
        [ 0.13,  0.01,  0.27], // room_behind
        [ 0.11,  0.03,  0.09], // current_factor
        [ 0.03,  0.50,  0.11], // next_impact
        [ 0.01,  0.01,  0.03], // virtuality
        [ 0.05,  0.05,  0.12], // age
        [ 0.04,  0.04,  0.05], // was_seen
    ] },
    Embedding { width: 0.0221, doubt: 1.81e-3, scales: [
        [ 7.14,  1.51,  0.03], // flight_time
        [ 0.91,  0.65,  0.09], // power
        [ 0.51,  0.07,  0.03], // speed
        [ 0.83,  0.21,  0.21], // lateral_speed
        [ 0.06,  0.02,  0.92], // approach
        [ 0.11,  0.20,  0.13], // acceleration
        [ 0.02,  0.01,  0.02], // turn_rate
        [ 0.21,  0.05,  0.67], // since_change
        [ 0.02,  0.21,  0.08], // since_braking
        [ 0.08,  0.22,  0.03], // since_reversal
        [ 1.74,  0.30,  0.04], // drift_8
        [ 0.09,  0.04,  0.05], // drift_20
        [ 0.04,  0.12,  0.02], // drift_40
        [ 0.05,  0.03,  0.03], // orbit_ahead
        [ 0.03,  0.09,  0.39], // orbit_behind
        [ 0.17,  0.03,  0.59], // room_ahead
        [ 0.01,  0.01,  0.21], // room_behind
        [ 0.03,  0.02,  0.01], // current_factor
        [ 0.05,  0.09,  2.71], // next_impact
        [21.83,  2.06,  1.56], // virtuality
        [54.36, 34.19, 10.80], // age
        [ 2.19,  1.66,  2.08], // was_seen
    ] },
    Embedding { width: 0.0295, doubt: 1.88e-2, scales: [
        [20.96,  1.68,  0.59], // flight_time
        [ 0.05,  0.04,  3.96], // power
        [ 0.22,  0.04,  0.06], // speed
        [ 0.11,  0.08,  0.73], // lateral_speed
        [ 0.05,  0.04,  0.23], // approach
        [ 0.32,  0.04,  0.04], // acceleration
        [ 0.04,  0.09,  0.02], // turn_rate
        [ 1.55,  0.02,  1.37], // since_change
        [ 0.02,  0.04,  0.13], // since_braking
        [ 0.28,  0.02,  0.02], // since_reversal
        [ 0.17,  0.02,  0.07], // drift_8
        [ 0.13,  0.15,  0.14], // drift_20
        [ 0.02,  0.26,  0.38], // drift_40
        [ 0.10,  0.10,  0.16], // orbit_ahead
        [ 0.01,  0.05,  1.04], // orbit_behind
        [ 0.23,  0.02,  0.05], // room_ahead
        [ 0.02,  0.01,  0.03], // room_behind
        [ 0.03,  0.11,  0.04], // current_factor
        [ 0.01,  0.02,  0.07], // next_impact
        [ 0.01,  0.01,  0.34], // virtuality
        [ 2.55,  0.15,  0.35], // age
        [ 0.23,  0.31,  0.26], // was_seen
    ] },
];
