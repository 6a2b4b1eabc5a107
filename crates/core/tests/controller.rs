use eulerscope_core::controller::{architecture, decide, grow, layer_parameters, mlp, parameters, summarise};
use eulerscope_core::random::Stream;
use eulerscope_types::{
    Action, Architecture, BettiCurves, Decision, Growth, LEAST_WIDTH, LayerKind, Reason, Rules, Simplification,
    Validation,
};

/// 784 × 128 + 128, five times 128 × 128 + 128, and 128 × 10 + 10.
const START: u64 = 184_330;
const EARLY: [u32; 7] = [300, 200, 150, 120, 110, 105, 100];
/// The largest drop is at layer 4, and COM at 4.5.
const LATE: [u32; 7] = [300, 300, 300, 300, 180, 120, 100];
const SETTLED: Option<Validation> = Some(Validation { now: 0.975, before: Some(0.97), chance: 0.1 });

fn curves(beta0: u32, beta1: u32) -> BettiCurves {
    BettiCurves { beta0: [beta0; 32], beta1: [beta1; 32], constant: false }
}

fn measured(components: &[u32]) -> Simplification {
    summarise(&Vec::from_iter(components.iter().map(|&count| curves(count, 0))), &Rules::default())
}

fn network() -> Architecture {
    mlp(&[784, 128, 128, 128, 128, 128, 128], 10)
}

fn decided(components: &[u32], budget: Option<u64>, validation: Option<Validation>) -> Decision {
    decide(&measured(components), &network(), Growth::Widen, budget, validation)
}

#[track_caller]
fn assert_holds(decision: Decision, network: &Architecture, reason: Reason) {
    let widths = network.layers.iter().map(|layer| layer.width).collect();
    let (action, parameters) = (Action::Hold, parameters(network));
    assert_eq!(decision, Decision { action, reason, widths, added: 0, removed: 0, parameters, ..decision });
}

#[test]
fn drops_are_those_of_the_running_minimum_with_the_input_raised() {
    let layers = [curves(5, 0), curves(90, 40), curves(70, 0), curves(95, 0), curves(40, 0)];
    let found = summarise(&layers, &Rules::default());
    assert_eq!(found.complexity, [100.0, 100.0, 70.0, 95.0, 40.0]);
    assert_eq!(found.drops, [0.0, 30.0, 0.0, 30.0]);
    assert_eq!((found.com, found.target, found.dominant), (3.0, 3.0, Some(2)));
    let rules = Rules { component_weight: 0.0, loop_weight: 1.0, target_share: 0.2, ..Rules::default() };
    let found = summarise(&layers, &rules);
    assert_eq!((found.drops, found.com, found.target), (vec![0.0, 40.0, 0.0, 0.0], 2.0, 1.0));
}

#[test]
fn counts_are_those_of_pytorch() {
    use LayerKind::{Convolutional, Dense, Transformer};
    assert_eq!(parameters(&network()), START);
    // Conv2d(3, 32, 3), Conv2d(32, 64, 3), pooling, Linear(64, 10).
    let cnn = architecture(&[(Dense, 3, 3), (Convolutional, 32, 32), (Convolutional, 64, 64)], 10);
    assert_eq!(parameters(&cnn), 896 + 18_496 + 650);
    // Two of TransformerEncoderLayer(512, 8, 2048), and Linear(512, 2).
    let encoder = architecture(&[(Transformer, 512, 512), (Transformer, 512, 2048), (Transformer, 512, 2048)], 2);
    assert_eq!(parameters(&encoder), 2 * 3_152_384 + 1_026);
    assert_eq!(grow(&encoder, 1, Growth::Insert, None).added, 3_152_384);
    assert_eq!(grow(&encoder, 1, Growth::Widen, None).added, 512 * (512 + 1 + 512));
    assert_eq!(grow(&cnn, 1, Growth::Widen, None).added, 8 * (27 + 1 + 64 * 9));
}

#[test]
fn without_a_drop_it_holds() {
    let rising = [100, 100, 120, 100, 130, 140, 100];
    assert_eq!((measured(&rising).com, measured(&rising).dominant), (7.0, None));
    assert_holds(decided(&rising, None, SETTLED), &network(), Reason::NoDrop);
}

#[test]
fn an_early_com_widens_the_dominant_layer_by_a_quarter() {
    let (widths, added) = (vec![784, 160, 128, 128, 128, 128, 128], 32 * (784 + 1 + 128));
    let (action, reason, parameters) = (Action::Widen, Reason::Early, START + added);
    let expected = Decision { action, reason, layer: Some(1), widths, added, removed: 0, parameters };
    for budget in [None, Some(parameters)] {
        assert_eq!(decided(&EARLY, budget, SETTLED), expected);
    }
}

#[test]
fn an_early_com_can_insert_a_block_instead() {
    let decision = decide(&measured(&EARLY), &network(), Growth::Insert, None, None);
    assert_eq!((decision.action, decision.layer, decision.added), (Action::Insert, Some(1), 2 * (128 * 128 + 128)));
    assert_eq!((&decision.widths[1..], decision.parameters), (&[128; 6][..], START + decision.added));
}

#[test]
fn growth_past_the_budget_is_paid_for_by_the_later_layers() {
    for (growth, width) in [(Growth::Widen, 160), (Growth::Insert, 128)] {
        let decision = decide(&measured(&EARLY), &network(), growth, Some(START), None);
        assert_eq!((decision.reason, &decision.widths[..2]), (Reason::Early, &[784, width][..]));
        let later = &decision.widths[2..];
        assert!(later[0] < 128 && later.iter().all(|width| width.abs_diff(later[0]) <= 1), "{later:?}");
        // By no more than one unit too much.
        assert!((START - 300..=START).contains(&decision.parameters));
    }
}

#[test]
fn growth_that_cannot_be_paid_for_holds() {
    let least = parameters(&mlp(&[784, 160, 16, 16, 16, 16, 16], 10));
    assert_eq!(decided(&EARLY, Some(least), None).widths, [784, 160, 16, 16, 16, 16, 16]);
    assert_holds(decided(&EARLY, Some(least - 1), None), &network(), Reason::OverBudget);
    assert_holds(grow(&network(), 6, Growth::Widen, Some(START)), &network(), Reason::OverBudget);
}

#[test]
fn a_layer_that_cannot_grow_holds() {
    let mut tied = network();
    (tied.layers[1].resizable, tied.layers[1].block_parameters) = (false, None);
    for growth in [Growth::Widen, Growth::Insert] {
        assert_holds(decide(&measured(&EARLY), &tied, growth, None, None), &tied, Reason::CannotGrow);
    }
}

#[test]
fn a_late_com_with_settled_accuracy_prunes_a_tenth_of_the_later_layers() {
    let decision = decided(&LATE, None, SETTLED);
    assert_eq!((decision.action, decision.reason, decision.layer), (Action::Prune, Reason::Settled, Some(4)));
    assert_eq!(decision.widths[..5], [784, 128, 128, 128, 128]);
    assert_eq!(decision.removed, START - parameters(&mlp(&decision.widths, 10)));
    let share = decision.removed as f64 / (layer_parameters(&network(), 5) + layer_parameters(&network(), 6)) as f64;
    assert!((0.1..0.11).contains(&share), "{share}");
}

#[test]
fn a_com_on_its_target_has_reached_it() {
    let on_target = Simplification { target: 4.5, ..measured(&LATE) };
    assert_eq!(on_target.com, 4.5);
    assert_eq!(decide(&on_target, &network(), Growth::Widen, None, SETTLED).action, Action::Prune);
}

#[test]
fn a_late_com_holds_unless_the_accuracy_is_known_settled_and_above_chance() {
    let accuracy = |before, now| Some(Validation { now, before, chance: 0.1 });
    for (validation, reason) in [
        (None, Reason::AccuracyUnknown),
        (accuracy(None, 0.97), Reason::AccuracyUnknown),
        (accuracy(Some(0.1), 0.1), Reason::AccuracyAtChance),
        (accuracy(Some(0.97), 0.9751), Reason::AccuracyMoving),
        (accuracy(Some(0.97), 0.9649), Reason::AccuracyMoving),
    ] {
        assert_holds(decided(&LATE, None, validation), &network(), reason);
    }
}

#[test]
fn a_late_com_holds_with_nothing_to_prune() {
    assert_holds(decided(&[300, 300, 300, 300, 300, 300, 100], None, SETTLED), &network(), Reason::NothingFollows);
    let thin = mlp(&[784, 128, 128, 128, 128, 16, 10], 10);
    assert_holds(decide(&measured(&LATE), &thin, Growth::Widen, None, SETTLED), &thin, Reason::NothingToPrune);
}

#[test]
fn a_constant_layer_holds_unless_it_is_the_input() {
    let with = |layer| {
        let constant = Simplification { constant: vec![layer], ..measured(&EARLY) };
        decide(&constant, &network(), Growth::Widen, None, None)
    };
    assert_eq!((with(0).action, with(3).layer), (Action::Widen, Some(3)));
    assert_holds(with(3), &network(), Reason::ConstantLayer);
}

/// Each network takes decision after decision, and is counted afresh from its new widths.
#[test]
fn the_budget_is_never_passed() {
    let (mut stream, mut paid) = (Stream::new(0, "budget", &[]), 0);
    for _ in 0..500 {
        let kinds = [LayerKind::Dense, LayerKind::Convolutional, LayerKind::Transformer];
        let mut chain =
            Vec::from_iter((0..2 + stream.below(9)).map(|_| (kinds[stream.below(3)], 64, 1 + stream.below(300))));
        let budget = (parameters(&architecture(&chain, 10)) as f64 * (0.9 + 0.5 * stream.unit())) as u64;
        let mut in_blocks = 0;
        for _ in 0..12 {
            let mut network = architecture(&chain, 10);
            network.other_parameters += in_blocks;
            let found = measured(&Vec::from_iter(chain.iter().map(|_| 1 + stream.below(300) as u32)));
            let growth = [Growth::Widen, Growth::Insert][stream.below(2)];
            let decision = decide(&found, &network, growth, Some(budget), SETTLED);
            for (layer, (link, &width)) in chain.iter_mut().zip(&decision.widths).enumerate() {
                assert!(width >= link.2.min(LEAST_WIDTH) && (width >= link.2 || Some(layer) > decision.layer));
                link.2 = width;
            }
            in_blocks += if decision.action == Action::Insert { decision.added } else { 0 };
            let size = parameters(&architecture(&chain, 10)) + in_blocks;
            assert_eq!([decision.parameters, parameters(&network) + decision.added - decision.removed], [size; 2]);
            assert!(size <= if decision.added > 0 { budget } else { parameters(&network) });
            paid += usize::from(decision.added > 0 && decision.removed > 0);
        }
    }
    assert!(paid > 300, "growth was paid for only {paid} times");
}
