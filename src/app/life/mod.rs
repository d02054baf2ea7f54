//! The Life screen. The field itself lives in a worker; this side holds the view, the tools and the panels.
//! Each folder is one feature, with its commands, state, view and markup.

pub mod canvas;
pub mod command;
pub mod context;
pub mod editing;
pub mod exhibits;
pub mod field;
pub mod files;
pub mod guide;
pub mod keys;
pub mod lab_job;
pub mod lesson;
pub mod library;
pub mod markup;
pub mod pictures;
pub mod problems;
pub mod rules;
pub mod screen;
pub mod script;
pub mod soups;
pub mod storage;
pub mod study;
pub mod typed_number;
pub mod viewer;
pub mod worker;
