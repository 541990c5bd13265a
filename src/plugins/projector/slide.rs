//! What a projector shows, kept up to date on the graphics device.

use anyhow::Result;
use image::RgbaImage;

use super::patterns;
#[cfg(not(target_family = "wasm"))]
use crate::io::camera::{Feed, FrameReader, FrameSource};
use crate::{formats::scene::Projector, io::scene::Scene, render::Gpu};

#[derive(Clone, PartialEq)]
enum SlideSource {
    /// With its aspect.
    Test(f32),
    Spotlight,
    File(String),
}

#[derive(Default)]
pub(super) struct Slide {
    shown: Option<SlideSource>,
    /// With its aspect; none until a video's first frame, or if the file cannot be read.
    pub(crate) picture: Option<(wgpu::TextureView, f32)>,
    #[cfg(not(target_family = "wasm"))]
    feed: Option<Feed>,
}

impl Slide {
    /// Takes up what `projector` now asks for, or a video's next frame. A failure is told once.
    /// With `blocking` a video stays at its first frame.
    pub(crate) fn follow<At>(
        &mut self,
        projector: &Projector<At>,
        scene: &Scene,
        gpu: &Gpu,
        blocking: bool,
    ) -> Result<()> {
        let wanted = match &projector.file {
            _ if projector.spotlight => SlideSource::Spotlight,
            Some(name) => SlideSource::File(name.clone()),
            None => SlideSource::Test(projector.aspect.map_or(16.0 / 9.0, |aspect| aspect.ratio())),
        };
        let picture = if self.shown.as_ref() == Some(&wanted) {
            self.next_frame()?
        } else {
            *self = Self::default();
            self.shown = Some(wanted.clone());
            match wanted {
                SlideSource::Test(aspect) => Some(patterns::test_slide(aspect)),
                SlideSource::Spotlight => Some(patterns::spotlight()),
                SlideSource::File(name) => self.open(&name, scene, blocking)?,
            }
        };
        if let Some(picture) = picture {
            let aspect = picture.width() as f32 / picture.height() as f32;
            self.picture = Some((gpu.texture(vec![picture]), aspect));
        }
        Ok(())
    }
}

#[cfg(not(target_family = "wasm"))]
impl Slide {
    fn open(&mut self, name: &str, scene: &Scene, blocking: bool) -> Result<Option<RgbaImage>> {
        let Some(source) = scene.path(name).map(FrameSource::File) else { return scene.picture(name).map(Some) };
        if blocking {
            return Ok(FrameReader::open(&source)?.next().transpose()?.map(|frame| frame.picture));
        }
        self.feed = Some(Feed::open(&source)?);
        self.next_frame()
    }

    fn next_frame(&mut self) -> Result<Option<RgbaImage>> {
        Ok(self.feed.as_mut().map_or(Ok(None), Feed::newest)?.map(|frame| frame.picture))
    }
}

/// A browser has no ffmpeg.
#[cfg(target_family = "wasm")]
impl Slide {
    fn open(&mut self, name: &str, scene: &Scene, _blocking: bool) -> Result<Option<RgbaImage>> {
        anyhow::Context::context(scene.picture(name).map(Some), "a browser projects only still pictures")
    }

    fn next_frame(&mut self) -> Result<Option<RgbaImage>> {
        Ok(None)
    }
}
