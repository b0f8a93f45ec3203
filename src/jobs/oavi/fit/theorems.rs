//! What Theorems 10 and 12 say of one ideal.

use crate::ideals::{Fitted, GeneralisationGap, Ideal, IdealSize, Scale};
use crate::numeric::Rational;

#[derive(Clone, Debug)]
pub struct Theorems {
    /// Both are missing unless 0 < ψ < 1.
    pub size: Option<IdealSize>,
    pub gap: Option<GeneralisationGap>,
    /// The first hypothesis of each that fails.
    pub against_10: Option<Obstacle>,
    pub against_12: Option<Obstacle>,
}

#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    PsiOutOfRange,
    OutsideUnitCube,
    /// τ is below 3/2 to this power.
    TauTooSmall(u64),
    ScalingIsFitted,
}

impl Theorems {
    pub(super) fn of(fitted: &Fitted, ideal: &Ideal, delta: &Rational) -> Self {
        let settings = &fitted.settings;
        let size = IdealSize::new(&settings.psi, fitted.order.len() as u64);
        let against_10 = match &size {
            None => Some(Obstacle::PsiOutOfRange),
            Some(_) if !ideal.in_unit_cube => Some(Obstacle::OutsideUnitCube),
            Some(size) => (!size.allows(&settings.tau)).then_some(Obstacle::TauTooSmall(size.degree)),
        };
        let against_12 = against_10.or((fitted.scale == Scale::MinMax).then_some(Obstacle::ScalingIsFitted));
        let gap = size.as_ref().map(|size| size.generalisation_gap(&settings.tau, ideal.points, delta));
        Self { size, gap, against_10, against_12 }
    }
}
