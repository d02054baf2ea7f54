//! What the page holds and how events change it. Nothing here touches a browser: time and randomness come in as
//! arguments, and whatever must happen outside goes out as an effect.

pub mod lab;
pub mod life;
pub mod shell;
pub mod site;
pub mod stored;
pub mod twenty48;
pub mod ui;
