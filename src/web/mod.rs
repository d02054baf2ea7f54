//! The browser's side: it turns DOM events into the state's events, carries out effects, and paints. There is one
//! file for each browser concern, and no decision about either game in any of them.

mod bindings;
mod bridge;
mod clipboard;
mod container;
mod controls;
mod database;
mod dom;
mod driver;
mod environment;
mod files;
mod focus;
mod host;
mod indexed_db;
mod input;
mod life;
mod local_storage;
mod mailbox;
mod mount;
mod site;
mod surface;
mod twenty48;
mod wire;
mod worker;

pub use environment::report_panics;
pub use life::{EmbeddedViewer, LifeDriver, embed};
pub use mount::{Config, MountedScreen, mount, mount_in_site};
pub use site::{Loader, start_site};
pub use twenty48::GameDriver;
pub use worker::{start_advisor_worker, start_guide_worker, start_import_worker, start_lab_worker, start_life_worker};
