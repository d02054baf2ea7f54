//! Web Workers: the page's end of them, and their own.

pub mod channels;
pub mod life_worker;
pub mod pool;
pub mod scope;
pub mod wire;
