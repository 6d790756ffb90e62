//! Drives the real brain through its pipes.
//!
//! `FIVEFOLD_BRAIN` names another build to test, and `FIVEFOLD_RUNNER` a program to start it with, such as `wine`.

mod commands;
mod database;
mod faults;
mod harness;
mod interrupting;
mod managers;
mod settings_file;
mod swap2;
mod yixin;
