//! The figures, with their titles and captions.

use super::figures::{complexity_figure, drops_figure, stability_figure, sweep_figure, trajectory_figure};
use crate::Titled;
use eulerscope_types::{Advice, BettiCurves, ControllerReport, Simplification};

pub fn measured_figures(measured: &Simplification, names: &[String]) -> [Titled; 2] {
    let complexity = "B counts the components and loops of a layer's points. It falls as the network gathers them \
                      into fewer, simpler pieces.";
    let drops = "Δ is the fall of B's running minimum. COM, the centre of mass, is the layer at which the drops \
                 balance; before the target, the network simplifies early.";
    [
        Titled::new("Complexity by layer", complexity, complexity_figure(measured, names)),
        Titled::new("Where it drops", drops, drops_figure(measured, names)),
    ]
}

pub fn sweeps(advice: &Advice, names: &[String]) -> [Titled; 2] {
    let curves: Vec<BettiCurves> = advice.measured.iter().map(|layer| layer.curves.clone()).collect();
    let components = "Each point is joined to its k nearest, by the edges no longer than η. β₀ counts the pieces of \
                      that graph.";
    let loops = "β₁ counts its loops that triangles do not fill.";
    [
        Titled::new("Components across the sweep", components, sweep_figure(names, &curves, 0)),
        Titled::new("Loops across the sweep", loops, sweep_figure(names, &curves, 1)),
    ]
}

pub fn stability(advice: &Advice, names: &[String]) -> Option<Titled> {
    let caption = "Each row is the whole measurement again, on other points. ℓ* is the layer of the largest drop.";
    Some(Titled::new("COM and ℓ* in each resample", caption, stability_figure(advice, names)?))
}

pub fn trajectory(report: &ControllerReport) -> Option<Titled> {
    let caption = "A checkpoint without a mark is a hold. Checkpoints are evenly spaced, whatever their epochs.";
    Some(Titled::new("COM through training", caption, trajectory_figure(report)?))
}
