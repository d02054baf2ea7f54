//! Makes a picture, in a worker of the lab.

use super::protocol::{PictureFile, PictureKind, PictureTask};
use super::{animated, still};
use crate::app::ui::Text;
use crate::life::{Life, Pace};

pub async fn make(life: Life, PictureTask { form, area }: PictureTask, pace: &Pace) -> Result<PictureFile, Text> {
    let bytes = match form.kind {
        PictureKind::Png => still::png(&life, &form, area)?,
        PictureKind::Gif => animated::gif(life, &form, area, pace).await?,
    };
    Ok(PictureFile { kind: form.kind, bytes: bytes.into() })
}
