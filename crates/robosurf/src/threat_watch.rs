//! The waves to surf, kept up to date from the [`World`].

use robosurf_api::{Briefing, Canvas, Colour, Symbol};
use robosurf_surf::{DangerModel, Threat, ThreatSettings, Threats};
use robosurf_waves::{Shadow, Trajectory, Wave};

use crate::World;

/// A wave is drawn in this many parts.
const PARTS: u8 = 40;
/// A shadow is drawn this many pixels ahead of its wave.
const SHADOW_GAP: f64 = 6.0;

/// [`Threats`] that can be drawn. Every surfer here has one, and so can yours.
#[derive(Debug)]
pub struct ThreatWatch<M: DangerModel> {
    threats: Threats<M>,
}

impl<M: DangerModel> ThreatWatch<M> {
    /// No waves yet. Each opponent gets a clone of `model`.
    pub fn new(briefing: &Briefing, settings: ThreatSettings, model: M) -> Self {
        let threats = Threats::new(
            briefing.rules,
            briefing.field,
            briefing.gun_cooling,
            settings,
            model,
        );
        Self { threats }
    }

    /// What it knows.
    pub fn threats(&self) -> &Threats<M> {
        &self.threats
    }

    pub(crate) fn threats_mut(&mut self) -> &mut Threats<M> {
        &mut self.threats
    }

    /// The waves to surf, soonest first.
    pub fn list(&self) -> &[Threat] {
        self.threats.list()
    }

    /// Keeps the waves and teaches the model, which is cheap. Call it on every tick: see [`Threats::observe`].
    pub fn observe(&mut self, world: &World) {
        self.threats.observe(world);
    }

    /// Makes the list anew, on a tick on which we dodge and are `firing` that bullet: see [`Threats::update`].
    pub fn update(&mut self, world: &World, firing: Option<Trajectory>) -> bool {
        self.threats.update(world, firing)
    }

    /// Draws the layers `waves` and `shadows`.
    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        if !canvas.is_on() {
            return;
        }
        for threat in self.list() {
            draw_threat(threat, world.tick(), canvas);
        }
        for (wave, shadow) in self.threats.shadows() {
            if wave.factor(shadow.span.middle()).abs() < 1.0 {
                draw_shadow(wave, shadow, world.tick(), canvas);
            }
        }
    }
}

fn draw_threat(threat: &Threat, tick: u32, canvas: &mut Canvas) {
    let edge = |part: u8| f32::from(part) * 2.0 / f32::from(PARTS) - 1.0;
    // The root lets small chances show beside a sharp peak.
    let heat = |part: u8| f64::from(threat.bullet().between(edge(part), edge(part + 1)).sqrt());
    let wave = threat.wave();
    let radius = wave.radius(tick).max(0.0);
    let sweep = wave.offset(1.0) - wave.offset(-1.0);
    canvas
        .layer("waves")
        .key(
            Symbol::HeatArc("unlikely", "likely"),
            "an incoming wave: where the bot expects the bullet",
        )
        .heat_arc(
            wave.origin(),
            radius,
            wave.heading(-1.0),
            sweep,
            (0..PARTS).map(heat),
        );
}

fn draw_shadow(wave: &Wave, shadow: &Shadow, tick: u32, canvas: &mut Canvas) {
    let radius = wave.radius(tick) + SHADOW_GAP;
    let start = wave.bearing() + shadow.span.low;
    let colour = Colour::BLUE.faded(shadow.certainty);
    canvas
        .layer("shadows")
        .key(
            Symbol::Dash(Colour::BLUE),
            "a bullet shadow: safe, thanks to its own bullet; fainter if less sure",
        )
        .arc(wave.origin(), radius, start, shadow.span.width(), colour);
}
