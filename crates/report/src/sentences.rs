//! What results mean, and do not mean, in plain words.

use crate::numbers::{fixed, grouped, p_value, percent};
use eulerscope_types::{Projection, Settings, Test, Verdict, by_overlap};

/// Under this scale window distances have concentrated.
pub(crate) const CONCENTRATED_WINDOW: f64 = 0.02;
pub(crate) const HEALTHY_WINDOW: f64 = 0.10;
/// From this quotient on, the reader is told that the projection may be its cause.
const HIGH_QUOTIENT: f64 = 0.7;
pub(crate) const HELD_OUT: &str =
    "Draw conclusions from held-out rows. A network that memorized random labels separates its training rows too.";

pub const LAYER_REFUSED: &str = "This layer cannot be analysed.";
pub const COARSE_GRID: &str =
    "One step of the grid is longer than the usual distance between neighbours. The test loses power, not validity.";

/// A finding of the control says so first.
pub fn headline(finding: &str, settings: &Settings) -> String {
    format!("{}{finding}", if settings.shuffle_labels { "Labels shuffled. " } else { "" })
}

/// "a and b", or "a, b and c".
pub fn set_name(classes: &[String]) -> String {
    match classes {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => classes.concat(),
    }
}

pub(crate) fn set_noun(test: &Test) -> &'static str {
    if test.classes.len() == 3 { "triple" } else { "pair" }
}

/// Cuts the middle out of a long name, since names often differ only at one end.
pub fn shortened(name: &str, longest: usize) -> String {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= longest {
        return name.into();
    }
    let (head, tail) = (&letters[..longest / 2], &letters[letters.len() - (longest - 1) / 2..]);
    head.iter().chain(&['…']).chain(tail).collect()
}

/// Whether a class gave fewer points than were asked for.
pub fn is_short(test: &Test, settings: &Settings) -> bool {
    test.sizes.iter().any(|&size| size < settings.points)
}

fn count(tests: &[Test], verdict: Verdict) -> usize {
    tests.iter().filter(|test| test.verdict == Some(verdict)).count()
}

/// The result of a finished family, in one sentence.
pub fn finding(tests: &[Test]) -> String {
    let Some(&worst) = by_overlap(tests).first() else { return "No pair could be tested.".into() };
    let (pair, quotient) = (set_name(&worst.classes), fixed(worst.quotient, 2));
    let total = grouped(tests.len() as u64);
    let separated = match (count(tests, Verdict::Separated), tests.len()) {
        (0, 1) => return format!("{pair} are not certified as separated (Ê = {quotient})."),
        (1, 1) => return format!("{pair} are separated (Ê = {quotient})."),
        (0, _) => format!("None of the {total} pairs is certified as separated"),
        (1, _) => format!("1 of {total} pairs is separated"),
        (some, all) if some == all => format!("All {total} pairs are separated"),
        (some, _) => format!("{} of {total} pairs are separated", grouped(some as u64)),
    };
    if worst.quotient == Some(0.0) {
        return format!("{separated}; every quotient is 0.");
    }
    format!("{separated}; {pair} overlap most (Ê = {quotient}).")
}

/// Stands beside a verdict's colour, or in its place.
pub fn verdict_symbol(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Separated => "✓",
        Verdict::NotCertified => "○",
        Verdict::Excess => "▲",
        Verdict::Withheld => "◇",
        Verdict::Untestable => "×",
    }
}

pub fn verdict_meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Separated => "less overlap than random labels give",
        Verdict::NotCertified => "no evidence either way",
        Verdict::Excess => "more overlap than random labels give",
        Verdict::Withheld => "the classes meet where the profile is blind",
        Verdict::Untestable => "nothing to compare",
    }
}

/// The verdict of one test, with its grounds.
pub fn verdict_sentence(test: &Test, settings: &Settings) -> String {
    let noun = set_noun(test);
    let overlap = format!("The overlap is {:.0}% of what random labels give", 100.0 * test.quotient.unwrap_or(0.0));
    let certified = |side, name, p| {
        format!(
            "These classes overlap {side} than by chance, certified at a false discovery rate of {} (adjusted \
             {name} = {p}). {overlap}.",
            settings.fdr
        )
    };
    match (test.untestable, test.verdict) {
        (Some(cause), _) => format!("This {noun} cannot be tested: {cause}."),
        (None, Some(Verdict::Separated)) => certified("less", "p↓", p_value(test.p_down_adjusted)),
        (None, Some(Verdict::Excess)) => certified("more", "p↑", p_value(test.p_up_adjusted)),
        (None, Some(Verdict::Withheld)) => {
            "The clouds meet at radii where the profile stays at 0. A ring-shaped overlap has the same Euler \
             characteristic as an empty one, so the quotient cannot be trusted, and no certificate is given."
                .into()
        }
        (None, Some(_)) => {
            format!(
                "{overlap}. That is not certified to differ from chance (adjusted p↓ = {}).",
                p_value(test.p_down_adjusted)
            )
        }
        (None, None) => {
            format!("{overlap} (raw p↓ = {}). A verdict needs every {noun} finished.", p_value(test.p_down))
        }
    }
}

/// What to keep in mind about one test.
pub fn caveats(test: &Test, settings: &Settings) -> Vec<String> {
    let mut caveats: Vec<String> = Vec::new();
    match test.verdict {
        Some(Verdict::Separated) => {
            caveats.push("“Separated” does not mean disjoint: the quotient says how much overlap is left.".into());
        }
        Some(Verdict::NotCertified) => {
            caveats.push("“Not certified” is no evidence of overlap: more points might tell the classes apart.".into());
        }
        _ => {}
    }
    if test.dominance.is_some() && test.verdict == Some(Verdict::Separated) {
        caveats.push("One well-separated pair is enough to separate a triple, so read its ratio too.".into());
    }
    caveats.extend(projection_caveat(test));
    if test.projection.as_ref().is_some_and(|projection| !projection.well_defined) {
        caveats.push("The last principal axis is not well defined: the next holds nearly the same variance.".into());
    }
    let window = test.unprojected.as_ref().and_then(|unprojected| unprojected.scale_window);
    if window.is_some_and(|window| window < CONCENTRATED_WINDOW) {
        caveats.push("Distances between the classes have concentrated, so the certificate says little.".into());
    }
    if let (Some(least), Some(most)) = (test.sizes.iter().min(), test.sizes.iter().max()) {
        if least != most {
            caveats.push(format!("The classes have unequal sizes, {least} and {most}, which distorts the quotient."));
        } else if is_short(test, settings) && test.untestable.is_none() {
            caveats.push(format!(
                "Each class gave {least} points, not {}. Compare quotients only at equal sizes.",
                settings.points
            ));
        }
    }
    caveats
}

fn projection_caveat(test: &Test) -> Option<String> {
    let (projection, cheap, before) = (test.projection.as_ref()?, test.cheap.as_ref()?, test.unprojected.as_ref()?);
    let high = test.quotient? >= HIGH_QUOTIENT || test.verdict == Some(Verdict::Excess);
    (high && projection.variance_kept < 0.999).then(|| {
        format!(
            "The projection can make overlap that is not there. It keeps {} of the variance, and takes the \
             neighbour rate from {} to {}.",
            percent(projection.variance_kept),
            percent(before.neighbour_rate),
            percent(cheap.neighbour_rate)
        )
    })
}

/// What to keep in mind about a finished family.
pub fn layer_caveats(tests: &[Test], settings: &Settings) -> Vec<&'static str> {
    let caveats = [
        (count(tests, Verdict::Separated) > 0, HELD_OUT),
        (
            settings.projection == Projection::Layer,
            "One projection for the whole layer makes overlap that is not there, the more so with many classes.",
        ),
    ];
    caveats.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use eulerscope_types::Unprojected;

    fn test(classes: [&str; 2], quotient: Option<f64>, verdict: Verdict) -> Test {
        let classes = classes.map(String::from).into();
        Test { classes, sizes: vec![200, 200], quotient, verdict: Some(verdict), ..Test::default() }
    }

    #[test]
    fn the_finding_counts_the_separated_and_names_the_worst() {
        let tests = [
            test(["a", "b"], Some(0.2), Verdict::Separated),
            test(["a", "c"], Some(0.97), Verdict::NotCertified),
            test(["b", "c"], None, Verdict::Untestable),
        ];
        assert_eq!(finding(&tests), "1 of 3 pairs is separated; a and c overlap most (Ê = 0.97).");
        assert_eq!(finding(&tests[..1]), "a and b are separated (Ê = 0.20).");
        assert_eq!(finding(&tests[2..]), "No pair could be tested.");
    }

    #[test]
    fn a_shortened_name_keeps_both_ends() {
        assert_eq!(["émeu", "émeu_number_12"].map(|name| shortened(name, 7)), ["émeu", "éme…_12"]);
    }

    #[test]
    fn caveats_appear_only_where_they_apply() {
        let mut test = test(["a", "b"], Some(0.2), Verdict::Separated);
        assert_eq!(caveats(&test, &Settings::default()).len(), 1);
        test.sizes = vec![30, 30];
        test.unprojected = Some(Unprojected {
            neighbour_rate: 0.0,
            scale_window: Some(0.01),
            first_contact: 1.0,
            first_contact_p: None,
            tightness: None,
        });
        let text = caveats(&test, &Settings::default()).join(" ");
        assert!(text.contains("concentrated") && text.contains("30 points, not 200"));
    }
}
