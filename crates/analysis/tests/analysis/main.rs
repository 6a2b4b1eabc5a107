mod baselines;
mod behaviour;
mod calibration;
mod changes;
mod mixup;
mod references;
mod sets;
mod support;
