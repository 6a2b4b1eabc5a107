//! The methods of a report, in words that a paper could use.

use super::Block;
use crate::numbers::grouped;
use crate::sentences::HELD_OUT;
use eulerscope_types::{
    Adjustment, Analysis, BASELINE_ROWS, FOLD_SIZES, GRID_POINTS, Projection, REDRAWS, Sample, Section, Settings,
};

const PROFILE: &str = "Overlap was measured by the intersection Euler characteristic profile of Kawamura, Majhi and \
    Mitra (2026), and tested as in Majhi (2026). Balls of radius r grow around the points of each class, and Δχ(r) is \
    the Euler characteristic of the region that all the classes of a test cover, computed exactly. The mass is the \
    area under |Δχ|. The quotient Ê is the mass over its mean under random relabelings that keep the class sizes: \
    near 1 is as much overlap as chance gives, and near 0 is none. The projections do not see the labels. No \
    certificate is given where the classes meet while Δχ stays at 0, since a ring-shaped overlap has the same Euler \
    characteristic as an empty one.";

const MEANING: [&str; 4] = [
    "“Separated” certifies less overlap than random labels would give, in the projection, at the stated false \
     discovery rate. It does not mean that the classes are disjoint.",
    "“Not certified” is no evidence of overlap. A high quotient, or an excess, may be made by the projection.",
    "The tests take the rows to be independent examples. Near copies, as augmentation makes, are not found.",
    HELD_OUT,
];

const REFERENCES: [&str; 2] = [
    "Majhi (2026). Certified Topological Interaction in Neural Representations: Class Disentanglement Is Mostly Pairwise.",
    "Kawamura, Majhi and Mitra (2026), on the Intersection Euler Characteristic Profile. arXiv 2608.06180.",
];

const NULL_FLOOR: &str = "The null floor is the median dominance ratio of two nulls of four classes, at the \
    triples' own settings and with ten seeds each: one isotropic Gaussian, and random rows of the scanned layers. The \
    layers' medians were set against those of the nulls by the exact one-sided Mann–Whitney test.";

/// `paragraphs` are those of the chapters.
pub fn blocks(analysis: &Analysis, paragraphs: &[String]) -> Vec<Block> {
    let is_of_tests =
        |section: &Section| !matches!(section, Section::Controller { .. } | Section::Mixup { .. } | Section::Lab(_));
    of_paragraphs(analysis.sections.iter().any(is_of_tests), paragraphs)
}

pub fn of_paragraphs(has_tests: bool, paragraphs: &[String]) -> Vec<Block> {
    let mut said = Vec::from_iter(has_tests.then_some(PROFILE));
    for paragraph in paragraphs.iter().flat_map(|text| text.lines()) {
        if !said.contains(&paragraph) {
            said.push(paragraph);
        }
    }
    let mut blocks: Vec<Block> = said.into_iter().map(|text| Block::Text(text.into())).collect();
    if has_tests {
        blocks.extend([Block::Heading("What a certificate means".into()), Block::caveats(MEANING)]);
        blocks.extend([Block::Heading("References".into()), Block::caveats(REFERENCES)]);
    }
    blocks
}

fn sample(settings: &Settings) -> String {
    let points = grouped(settings.points as u64);
    let rows = match settings.sample {
        Sample::Random => format!("m = {points} random rows"),
        Sample::First => format!("its first m = {points} rows"),
        Sample::All => return "Each class gave all its rows, repeats included.".into(),
    };
    format!("Each class gave {rows}, or as many as the smallest class of a test had; identical rows counted once.")
}

/// `own_rows` are those that a projection for each test is fitted on.
fn projection(settings: &Settings, own_rows: &str) -> String {
    let fitted = match settings.projection {
        Projection::Pair => own_rows,
        Projection::Layer => "all the layer's rows, or a random 10,000",
    };
    format!("The rows were centred and projected on at most d₀ = {} principal axes, fitted on {fitted}.", settings.dims)
}

fn randomness(settings: &Settings) -> String {
    let control =
        if settings.shuffle_labels { "As a control, the labels were first dealt out at random. " } else { "" };
    format!("{control}The seed was {}.", settings.seed)
}

/// How rows become a profile.
fn geometry(settings: &Settings, own_rows: &str) -> String {
    let end = settings.r_max.map_or("half the median distance between the points".into(), |r_max| format!("{r_max:?}"));
    let offset =
        if settings.density_offset { " A sparser class started with larger balls (the density offset)." } else { "" };
    let (projection, randomness) = (projection(settings, own_rows), randomness(settings));
    format!("{projection} The profile was taken at {GRID_POINTS} radii from 0 to {end}.{offset} {randomness}")
}

fn adjustment(settings: &Settings, family: &str) -> String {
    let second = if settings.adjustment == Adjustment::Bh { "Hochberg" } else { "Yekutieli" };
    format!(
        "adjusted over {family} by the Benjamini–{second} procedure, at a false discovery rate of q = {}",
        settings.fdr
    )
}

fn clouds(settings: &Settings) -> String {
    format!("{} {}", sample(settings), geometry(settings, "the rows of each test"))
}

fn tested(settings: &Settings, noun: &str) -> String {
    format!(
        "Each {noun} of classes was tested against B = {} relabelings. {} The p-values of each tail were {}.",
        grouped(settings.relabelings as u64),
        clouds(settings),
        adjustment(settings, &format!("the testable {noun}s of a layer"))
    )
}

pub fn of_pairs(settings: &Settings) -> String {
    tested(settings, "pair")
}

pub fn of_triples(settings: &Settings) -> String {
    let ratio = "A triple's dominance ratio is its Ê over the largest Ê of its three pairs, all with the triple's \
                 projection and class size.";
    format!("{} {ratio}", tested(settings, "triple"))
}

pub fn of_floor(settings: &Settings) -> String {
    format!("{}\n{NULL_FLOOR}", of_triples(settings))
}

pub fn of_spectrum(settings: &Settings) -> String {
    format!(
        "Floor j of the spectrum is the region that at least j of the classes cover. Each floor was set against \
         B = {} relabelings, without adjustment. {}",
        grouped(settings.relabelings as u64),
        clouds(settings)
    )
}

pub fn of_changes(settings: &Settings) -> String {
    format!(
        "Changes were tested on the same examples of both sides. Each class of a pair was cut into F = {} disjoint \
         folds of at most {} rows, taken {}, and each fold's Ê came from {} relabelings. {} The differences \
         in Ê were tested over all their sign patterns, on both tails, and the p-values {}.",
        settings.folds,
        settings.points.min(*FOLD_SIZES.end()),
        if settings.sample == Sample::Random { "at random" } else { "from its first rows" },
        grouped(settings.fold_relabelings as u64),
        geometry(settings, "all the folds of each pair and side"),
        adjustment(settings, "the pairs of a step")
    )
}

pub fn of_depth(settings: &Settings, has_baselines: bool) -> String {
    let tests = format!("{}\n{}", of_pairs(settings), of_changes(settings));
    if !has_baselines {
        return tests;
    }
    format!(
        "{tests}\nThe baselines took the sampled rows of all the classes, at most {} in all, before the projection: \
         the 5-fold accuracy of a multinomial logistic regression with C = 1, NC1 = tr(Σ_W Σ_B⁺) / K, and linear CKA \
         to the last layer.",
        grouped(BASELINE_ROWS as u64)
    )
}

pub fn of_mixup(settings: &Settings) -> String {
    format!(
        "The mixup barcode of Wagner and others was computed in degrees 0 and 1, modulo 2, for the inclusion of each \
         class's Vietoris–Rips filtration, by edge length, in that of its pair. {} {} {}",
        sample(settings),
        projection(settings, "the rows of each pair"),
        randomness(settings)
    )
}

pub fn of_redraws(settings: &Settings) -> String {
    format!(
        "{}\nQuotients were measured again on {REDRAWS} other random samples, from the next seeds.",
        of_pairs(settings)
    )
}

pub fn of_sweep(settings: &Settings) -> String {
    format!(
        "{}\nThe stability sweep repeated the layer at 16 choices of m and d₀, with 19 relabelings, and gives \
         Spearman's correlation of each ranking of the pairs with that at the main settings.",
        of_pairs(settings)
    )
}
