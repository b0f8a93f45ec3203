//! Random splits of labelled rows that keep each class's share.

use crate::numeric::Random;
use rand::seq::SliceRandom;

pub const FOLDS: usize = 3;

/// Rows to fit on, listed by class, and rows held out. Each list ascends.
pub struct Split {
    pub kept: Vec<Vec<usize>>,
    pub held_out: Vec<usize>,
}

impl Split {
    /// Keeps 60% of each class, to the nearest row.
    pub fn for_testing(classes: &[Vec<usize>], random: &mut Random) -> Self {
        Self::by(&shuffled(classes, random), |class, place| place < (6 * classes[class].len() + 5) / 10)
    }

    /// Each row is held out in one fold. Rows are dealt out in turn, each class going on where the last
    /// one stopped, so the folds' sizes differ by at most 1.
    pub fn folds(classes: &[Vec<usize>], random: &mut Random) -> Vec<Self> {
        let classes = shuffled(classes, random);
        let mut dealt = vec![0];
        classes.iter().for_each(|rows| dealt.push(dealt[dealt.len() - 1] + rows.len()));
        (0..FOLDS)
            .map(|fold| Self::by(&classes, |class, place| (dealt[class] + place) % FOLDS != fold))
            .collect()
    }

    fn by(classes: &[Vec<usize>], is_kept: impl Fn(usize, usize) -> bool) -> Self {
        let (mut kept, mut held_out) = (vec![Vec::new(); classes.len()], Vec::new());
        for (class, rows) in classes.iter().enumerate() {
            for (place, &row) in rows.iter().enumerate() {
                if is_kept(class, place) { kept[class].push(row) } else { held_out.push(row) }
            }
        }
        kept.iter_mut().chain([&mut held_out]).for_each(|rows| rows.sort_unstable());
        Self { kept, held_out }
    }
}

fn shuffled(classes: &[Vec<usize>], random: &mut Random) -> Vec<Vec<usize>> {
    let mut classes = classes.to_vec();
    classes.iter_mut().for_each(|rows| rows.shuffle(random));
    classes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::seeded;

    fn sorted(mut rows: Vec<usize>) -> Vec<usize> {
        rows.sort_unstable();
        rows
    }

    #[test]
    fn no_row_is_both_fitted_and_tested_and_no_class_goes_missing() {
        let classes = [Vec::from_iter(0..3), Vec::from_iter(3..103), Vec::from_iter(103..110)];
        let split = Split::for_testing(&classes, &mut seeded(0, 0));
        assert_eq!(split.kept.iter().map(Vec::len).collect::<Vec<_>>(), [2, 60, 4]);
        let training = split.kept.concat();
        assert_eq!(sorted([&training[..], &split.held_out].concat()), classes.concat());
        assert_ne!(split.held_out, Split::for_testing(&classes, &mut seeded(0, 1)).held_out);
        let folds = Split::folds(&split.kept, &mut seeded(0, 0));
        assert_eq!(sorted(folds.iter().flat_map(|fold| fold.held_out.clone()).collect()), training);
        for fold in folds {
            assert!(fold.held_out.len() == 22 && fold.kept.iter().all(|rows| !rows.is_empty()));
            assert_eq!(sorted([fold.kept.concat(), fold.held_out].concat()), training);
        }
    }
}
