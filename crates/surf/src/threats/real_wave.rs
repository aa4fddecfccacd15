//! What is kept on a wave that carries a bullet.

use std::sync::Arc;

use robosurf_aim::Aiming;
use robosurf_stats::{Cumulative, Profile};
use robosurf_waves::{Shadow, Span, Wave};

use super::opponent::Opponent;
use super::outlook::Outlook;
use crate::models::DangerModel;
use crate::threat::{Threat, shade, timely_shadows};

/// Between scans, neither we nor the shooter know just where the other was. In guess factors.
const MELEE_BLUR: f32 = 0.06;
/// A shot that is less likely to have been aimed at us is taken for a stray.
const LEAST_AT_US: f64 = 0.1;

#[derive(Debug)]
pub(super) struct RealWave<G> {
    /// What the model thought when it was fired. None if we were not dodging then, which saves the time.
    pub guess: Option<G>,
    /// The chance that it was aimed at us. None until it has been judged.
    at_us: Option<f64>,
    /// Where its bullet may be if it was aimed at a teammate, times the chance of that.
    strays: Option<Profile>,
    shadows: Vec<CastShadow>,
    /// Where its bullet may be, before the shadows and after. Each is kept until something changes it.
    unshaded: Option<Profile>,
    shaded: Option<Arc<Cumulative>>,
}

#[derive(Debug)]
struct CastShadow {
    /// When the bullet that casts it was fired.
    fired: u32,
    shadow: Shadow,
}

impl<G> RealWave<G> {
    pub fn new(guess: Option<G>, at_us: f64) -> Self {
        Self {
            guess,
            at_us: Some(at_us),
            ..Self::unjudged()
        }
    }

    /// A wave that is no threat until it has been [judged](Self::judge).
    pub fn unjudged() -> Self {
        Self {
            guess: None,
            at_us: None,
            strays: None,
            shadows: Vec::new(),
            unshaded: None,
            shaded: None,
        }
    }

    pub fn judge(&mut self, at_us: f64, strays: Profile) {
        (self.at_us, self.strays) = (Some(at_us), Some(strays));
    }

    pub fn is_judged(&self) -> bool {
        self.at_us.is_some()
    }

    /// Whether its danger has yet to be worked out.
    pub fn is_new(&self) -> bool {
        self.shaded.is_none()
    }

    /// Whether its bullet says anything of how the shooter aims at us. A stray that hits us by chance does not.
    pub fn may_be_at_us(&self) -> bool {
        self.at_us.is_none_or(|chance| chance >= LEAST_AT_US)
    }

    pub fn was_surely_at_us(&self) -> bool {
        self.at_us == Some(1.0)
    }

    pub fn shadows(&self) -> impl Iterator<Item = &Shadow> {
        self.shadows.iter().map(|cast| &cast.shadow)
    }

    pub fn revise(&mut self, model: &mut impl DangerModel<Guess = G>, aiming: &Aiming) {
        if let Some(guess) = &mut self.guess {
            model.revise(guess, aiming);
        }
        self.unshaded = None;
    }

    /// Hands `task` the model's guess at this wave, which is made now if it was not when the wave was fired.
    pub fn with_guess<M: DangerModel<Guess = G>, T>(
        &self,
        model: &mut M,
        aiming: &Aiming,
        task: impl FnOnce(&mut M, &G) -> T,
    ) -> T {
        if let Some(guess) = &self.guess {
            return task(model, guess);
        }
        let guess = model.guess(aiming);
        task(model, &guess)
    }

    /// Has its danger worked out anew, with the shadows of all our bullets.
    pub fn forget_danger(&mut self) {
        self.shaded = None;
    }

    /// Finds the shadows of the bullets that were fired at a tick that `has_changed`, or of all if it is new. Says
    /// whether any shadow came or went.
    pub fn cast_shadows(
        &mut self,
        wave: &Wave,
        outlook: &Outlook,
        has_changed: impl Fn(u32) -> bool,
    ) -> bool {
        let is_new = self.is_new();
        let is_due = |fired: u32| is_new || has_changed(fired);
        let before = self.shadows.len();
        // Teammates can fire in the same tick, so all old shadows go before any new one comes.
        self.shadows.retain(|cast| !is_due(cast.fired));
        let kept = self.shadows.len();
        for bullet in outlook.all_bullets().filter(|it| is_due(it.fired())) {
            let fired = bullet.fired();
            timely_shadows(wave, bullet, outlook.position, |shadow| {
                self.shadows.push(CastShadow { fired, shadow });
            });
        }
        before > kept || self.shadows.len() > kept
    }

    pub fn work_out_danger<M: DangerModel<Guess = G>>(
        &mut self,
        aiming: &Aiming,
        shooter: &mut Opponent<M>,
        melee: bool,
    ) {
        let mut profile = self.unshaded.take().unwrap_or_else(|| {
            let skill = shooter.gun.hit_rate.skill();
            let mut profile = self.with_guess(&mut shooter.model, aiming, |model, guess| {
                model.profile(guess, skill)
            });
            if !self.was_surely_at_us() {
                let mut with_strays = self.strays.clone().unwrap_or_default();
                with_strays.mix(&profile, self.at_us.unwrap_or_default() as f32);
                profile = with_strays;
            }
            if melee {
                profile.blur(MELEE_BLUR);
            }
            profile
        });
        self.unshaded = Some(profile.clone());
        self.apply_shadows(&aiming.wave, &mut profile);
        self.shaded = Some(Arc::new(profile.cumulative()));
    }

    /// None until the danger has been worked out.
    pub fn threat(&self, wave: Wave, covered: Option<Span>, weight: f64) -> Option<Threat> {
        Some(Threat::passing(wave, self.shaded.clone()?, covered, weight))
    }

    /// A mask of where a bullet that missed can have been: neither in our `visit` nor in a shadow.
    pub fn unseen(&self, wave: &Wave, visit: Span) -> Profile {
        let mut unseen = Profile::mask();
        shade(&mut unseen, wave, visit, 1.0);
        self.apply_shadows(wave, &mut unseen);
        unseen
    }

    fn apply_shadows(&self, wave: &Wave, profile: &mut Profile) {
        for shadow in self.shadows() {
            shade(profile, wave, shadow.span, shadow.certainty);
        }
    }
}
