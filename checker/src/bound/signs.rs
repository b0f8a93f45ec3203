//! Sets of signs, and what a path knows of them.

use super::circuit::Form;
use super::evidence::Comparison;
use super::ids::ProductId;
use num_bigint::Sign;
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signs {
    pub negative: bool,
    pub zero: bool,
    pub positive: bool,
}

impl Signs {
    const NONE: Self = Self { negative: false, zero: false, positive: false };
    const ANY: Self = Self { negative: true, zero: true, positive: true };
    const POSITIVE: Self = Self { positive: true, ..Self::NONE };

    /// The signs of a value at which comparing it with 0 has this outcome.
    fn of_value(comparison: Comparison, outcome: bool) -> Self {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        Self {
            negative: matches!(comparison, Less | AtMost | Unequal) == outcome,
            zero: matches!(comparison, AtMost | Equal | AtLeast) == outcome,
            positive: matches!(comparison, Unequal | AtLeast | Greater) == outcome,
        }
    }

    /// Rule: a form's sign is its coefficient's times its product's. These are the signs of the product at
    /// which comparing the form with 0 has this outcome.
    pub fn giving(form: &Form, comparison: Comparison, outcome: bool) -> Self {
        let of_value = Self::of_value(comparison, outcome);
        match form.coefficient.numer().sign() {
            Sign::Plus => of_value,
            Sign::Minus => Self { negative: of_value.positive, positive: of_value.negative, ..of_value },
            Sign::NoSign if of_value.zero => Self::ANY,
            Sign::NoSign => Self::NONE,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            negative: self.negative && other.negative,
            zero: self.zero && other.zero,
            positive: self.positive && other.positive,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            negative: self.negative || other.negative,
            zero: self.zero || other.zero,
            positive: self.positive || other.positive,
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }
}

/// A product has one of these signs.
#[derive(Clone, Copy)]
pub struct Fact {
    pub product: ProductId,
    pub signs: Signs,
}

#[derive(Clone, Default)]
pub struct Facts(BTreeMap<ProductId, Signs>);

impl Facts {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The signs that a product may still have. The empty product is 1.
    pub fn signs(&self, product: ProductId) -> Signs {
        if product == ProductId::ONE {
            Signs::POSITIVE
        } else {
            self.0.get(&product).copied().unwrap_or(Signs::ANY)
        }
    }

    /// `fact` takes the place of what was known of its product.
    pub fn with(mut self, fact: Fact) -> Self {
        self.0.insert(fact.product, fact.signs);
        self
    }

    /// Forgetting a fact is always sound.
    pub fn about(&self, is_kept: impl Fn(ProductId) -> bool) -> Self {
        Self(
            self.0
                .iter()
                .filter(|(product, _)| is_kept(**product))
                .map(|(product, signs)| (*product, *signs))
                .collect(),
        )
    }

    /// Rule: where two paths meet, a product may have any sign that it may have on either.
    pub fn either(&self, other: &Self) -> Self {
        Self(
            self.0
                .iter()
                .filter_map(|(product, signs)| Some((*product, signs.or(*other.0.get(product)?))))
                .collect(),
        )
    }
}
