//! A nearest-neighbour gun for duels, with fitted embeddings.

use robosurf_aim::{Embedding, Error, FeatureSet, KnnTargeting};
use robosurf_api::Briefing;
use robosurf_stats::Mixture;

use super::shooter::{Shooter, Targeting};
use crate::fitted;

/// A [`Shooter`] that aims by where its target went in the most similar situations. Its embeddings have `N` features.
pub type NeighbourGun<const N: usize = { FeatureSet::STANDARD }> = Shooter<KnnTargeting<N>>;

impl NeighbourGun {
    /// A gun with the [`fitted`] embeddings, which has learned nothing yet.
    pub fn new(briefing: &Briefing, p: Targeting) -> Self {
        Self::with_embeddings(briefing, p, &FeatureSet::standard(), &fitted::GUNS)
            .expect("they were fitted to the standard features")
    }
}

impl<const N: usize> NeighbourGun<N> {
    /// A gun with your own features, and a main and an anti-surfer embedding of them.
    pub fn with_embeddings(
        briefing: &Briefing,
        p: Targeting,
        features: &FeatureSet,
        embeddings: &[Embedding<N>; 2],
    ) -> Result<Self, Error> {
        let belief = Mixture::new([1.0, p.anti_surfer.into()], p.gun_memory as f32);
        let model = KnnTargeting::new(features, embeddings, belief)?;
        Ok(Self::with_model(briefing, p, model))
    }
}
