//! Writes a family out for its certificate.

use super::instances::low_members;
use super::{Family, Position};
use crate::gj::interp::{Limits, SizedProgram};
use crate::gj::lang::Role;
use crate::gj::shatter::{LARGEST_SET, ShatteredSet};
use crate::hooks::Hooks;
use crate::numeric::Natural;
use crate::refusal::{Refusal, Result, message, setting};

/// Steps that the checker may be asked to run, as the program's closed form counts them.
const MOST_REPLAYED: u64 = 400_000_000;

impl Family {
    /// The family as instances of its program. The last input of each is its threshold, in the middle of the gap.
    pub fn written_out(&self, hooks: &Hooks) -> Result<(SizedProgram, ShatteredSet)> {
        let count = self.count;
        if count > LARGEST_SET || (self.program.steps() * Natural::from(count)) << count > MOST_REPLAYED {
            let cause = format!(
                "a certificate lists weights for each of the 2^{count} patterns, and running those at this size is \
                 past the limit of {MOST_REPLAYED} steps"
            );
            return Err(Refusal::limit(cause).with_help(message![setting("size"), " takes fewer instances"]));
        }
        let text = self.program.text(Limits::default(), hooks)?;
        let weights = text.declarations.iter().filter(|declared| declared.role == Role::Parameter);
        let weights: usize = weights.map(|declared| declared.variables().len()).sum();
        let members: Vec<Position> = self.members().collect();
        // Each of the library's programs declares its weights first.
        let values = |member, pattern| {
            self.instance(member, &low_members(&members, pattern)).point(&self.program, self.threshold())
        };
        let instances = members.iter().map(|&member| values(member, 0).split_off(weights)).collect();
        let points = (0..1 << count).map(|pattern| values(members[0], pattern)[..weights].to_vec()).collect();
        Ok((text, ShatteredSet { instances, points, has_thresholds: false }))
    }
}
