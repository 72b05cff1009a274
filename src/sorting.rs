//! One copy of the standard library's sort, for the lists on which no large job spends its time.
//!
//! Each call of `sort_by_key` compiles the whole algorithm again, and those calls would be a
//! twentieth of the build.

use std::cmp::Ordering;

/// As `sort_by_cached_key`: items with equal keys keep their order.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys = Vec::from_iter(items.iter().map(key));
    let swaps = sorting_swaps(keys.len(), &|left, right| keys[left].cmp(&keys[right]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the place with which to swap it.
fn sorting_swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&left, &right| compare(left, right));
    for place in 0..length {
        // An item from an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_sorted_as_by_the_standard_library() {
        for digits in 0..4_usize.pow(6) {
            let mut ours = Vec::from_iter((0..6).map(|place| (digits >> (2 * place) & 3, place)));
            let mut standard = ours.clone();
            sort_by_key(&mut ours, |&(digit, _)| digit);
            standard.sort_by_key(|&(digit, _)| digit);
            assert_eq!(ours, standard);
        }
    }
}
