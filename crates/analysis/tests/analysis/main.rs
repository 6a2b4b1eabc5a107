mod behaviour;
mod calibration;
mod changes;
mod references;
mod sets;
mod support;
