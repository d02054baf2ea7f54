//! 2048 and Conway's Life, as a library and as one static web page.

pub mod twenty48;
