//! The guard against a silent profile: χ is 0 for a ring-shaped overlap as well as for an empty one.

/// Whether the clouds meet where the profile says nothing. `live` is the profile from the first contact on.
pub fn fires(live: &[i32]) -> bool {
    let span = (live.len() / 4).max(1);
    let non_zero_from = |start: usize| live.get(start..start + span).map(|w| w.iter().filter(|&&chi| chi != 0).count());
    let first_zero = live.iter().take(span).position(|&chi| chi == 0);
    non_zero_from(0) == Some(0)
        || non_zero_from(1) == Some(0)
        || first_zero.and_then(non_zero_from).is_some_and(|count| 10 * count <= span)
}

#[cfg(test)]
mod tests {
    use super::fires;

    fn ones_with_zeros(zeros: impl IntoIterator<Item = usize>) -> Vec<i32> {
        let mut live = vec![1; 80];
        zeros.into_iter().for_each(|index| live[index] = 0);
        live
    }

    #[test]
    fn fires_on_a_silent_quarter_at_the_contact_or_one_step_later() {
        assert!(fires(&ones_with_zeros(0..20)));
        assert!(fires(&ones_with_zeros(1..21)));
    }

    #[test]
    fn tolerates_a_tenth_of_noise_after_an_early_zero() {
        assert!(fires(&ones_with_zeros(19..37)));
        assert!(!fires(&ones_with_zeros(19..36)));
    }

    #[test]
    fn ignores_a_late_silence_and_clouds_that_never_meet() {
        assert!(!fires(&ones_with_zeros(20..80)));
        assert!(!fires(&[]));
        assert!(fires(&[0]));
    }
}
