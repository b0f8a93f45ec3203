//! Runs the binary as a user would. Each topic is a module, so that there is one test binary to link.

mod algorithms;
mod analysing;
mod certificate_edits;
mod classification;
mod examples;
mod files;
mod hunting;
mod ideals;
mod latex;
mod laws;
mod learning;
mod low_rank;
mod lower_bounds;
mod meaning;
mod pages;
mod running;
mod scratch;
mod shattering;
mod shipping;
mod sweeping;
mod tuning;
mod users_text;
mod verifying;
