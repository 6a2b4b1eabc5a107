mod behaviour;
mod calibration;
mod references;
mod support;
