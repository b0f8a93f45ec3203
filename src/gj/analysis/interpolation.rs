//! The degree of a rational function of one variable, from its values.

use crate::numeric::PrimeField;

/// The least d for which some N and D of degree at most d, not both zero, have N · below = D · above at
/// every one of `places`. The function in lowest terms is such a pair, so d is at most its degree.
///
/// It keeps a basis of all such pairs for the places so far, of least degrees, and of each just its
/// errors at the places to come. The time is quadratic.
pub fn least_degree(field: PrimeField, places: &[u64], above: Vec<u64>, below: Vec<u64>) -> usize {
    let [mut lower, mut higher] = [(0, below), (0, above)];
    for (at, &place) in places.iter().enumerate() {
        if higher.0 < lower.0 {
            std::mem::swap(&mut lower, &mut higher);
        }
        let ((degree, pivot), (_, other)) =
            if lower.1[at] != 0 { (&mut lower, &mut higher) } else { (&mut higher, &mut lower) };
        let (pivot_error, other_error) = (pivot[at], other[at]);
        if pivot_error == 0 {
            continue;
        }
        *degree += 1;
        for ((pivot, other), &later) in pivot.iter_mut().zip(other).zip(places).skip(at + 1) {
            *other = field.subtract(field.multiply(*other, pivot_error), field.multiply(*pivot, other_error));
            *pivot = field.multiply(*pivot, field.subtract(later, place));
        }
    }
    lower.0.min(higher.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::seeded;

    #[test]
    fn the_degree_is_that_of_lowest_terms_or_as_much_as_the_places_show() {
        let random = &mut seeded(0, 0);
        let field = PrimeField::random(random);
        for (top, bottom, shared, count) in
            (0..5 * 5 * 3 * 14).map(|i| (i % 5, i / 5 % 5, i / 25 % 3, i / 75))
        {
            let mut sample = |count: usize| (0..count).map(|_| field.sample(random)).collect::<Vec<_>>();
            let (places, shared) = (sample(count), sample(shared));
            let [above, below] = [top, bottom].map(|degree| {
                let roots = [sample(degree), shared.clone()].concat();
                let at = |&place: &u64| {
                    roots
                        .iter()
                        .fold(field.one(), |all, &root| field.multiply(all, field.subtract(place, root)))
                };
                places.iter().map(at).collect()
            });
            assert_eq!(least_degree(field, &places, above, below), top.max(bottom).min(count / 2));
        }
    }
}
