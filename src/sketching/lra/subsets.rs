//! The k-subsets of 0..d, each ascending, in lexicographic order.

pub fn subsets(d: usize, k: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors((k <= d).then(|| (0..k).collect()), move |subset: &Vec<usize>| {
        let moved = (0..k).rfind(|&at| subset[at] < d - k + at)?;
        Some(subset[..moved].iter().copied().chain(subset[moved] + 1..).take(k).collect())
    })
}

/// C(d, k), roughly.
pub fn count_subsets(d: usize, k: usize) -> f64 {
    (0..k.min(d.saturating_sub(k))).map(|j| (d - j) as f64 / (j + 1) as f64).product()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_subset_comes_once() {
        assert_eq!(subsets(4, 2).collect::<Vec<_>>(), [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
        assert_eq!([subsets(9, 4).count(), subsets(3, 0).count(), subsets(2, 3).count()], [126, 1, 0]);
        assert_eq!(count_subsets(9, 5).round(), 126.0);
    }
}
