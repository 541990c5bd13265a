//! ImageTexture, PixelTexture and a Background's pictures.

use std::{io::Cursor, sync::Arc};

use image::{ImageDecoder, ImageReader, Rgba, RgbaImage};
use rustc_hash::FxHashMap;

use super::Builder;
use crate::formats::model::{
    Opacity, Texture,
    texture_requests::opacity_of,
    vrml::{schema::NodeKind, sources::SourceLocation, tree::Node},
};

/// One of the model's textures, with what VRML's lighting rules need to know of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoadedTexture {
    pub(crate) texture: usize,
    /// A grey picture shades a Shape's colour, and any other replaces it.
    pub(crate) grey: bool,
    pub(crate) opacity: Opacity,
}

/// The textures loaded so far. Each with whether it is clamped.
#[derive(Default)]
pub(crate) struct TextureCache {
    /// By the address of the URLs or pixels, which a prototype's instances share.
    stated: FxHashMap<(usize, [bool; 2]), Option<LoadedTexture>>,
    files: FxHashMap<(String, [bool; 2]), Option<LoadedTexture>>,
}

impl Builder<'_, '_> {
    pub(super) fn texture(&mut self, node: &Node) -> Option<LoadedTexture> {
        let clamped = ["repeatS", "repeatT"].map(|name| !node.flag(name, true));
        if node.kind == NodeKind::ImageTexture {
            return self.picture(node.at, node.strings("url"), clamped);
        }
        let image = node.integers("image");
        let [(1..), (1..), channels, ..] = *image else { return None };
        self.once(image.as_ptr().addr(), clamped, |builder| {
            let Some(picture) = unpacked(image) else {
                builder.sources.warn(node.at, "a PixelTexture has too few pixels, or other than 1 to 4 components");
                return None;
            };
            Some(builder.keep(Texture { clamped, ..picture.into() }, channels < 3))
        })
    }

    /// From the first of `urls` that can be read.
    pub(super) fn picture(&mut self, at: SourceLocation, urls: &[String], clamped: [bool; 2]) -> Option<LoadedTexture> {
        urls.first()?;
        self.once(urls.as_ptr().addr(), clamped, |builder| {
            let links = builder.sources.links(at, urls);
            if links.is_empty() {
                builder.sources.missing(at, "texture", urls);
            }
            links.into_iter().find_map(|link| builder.load(at, link.name, clamped))
        })
    }

    fn once(
        &mut self,
        address: usize,
        clamped: [bool; 2],
        make: impl FnOnce(&mut Self) -> Option<LoadedTexture>,
    ) -> Option<LoadedTexture> {
        let picture = self.textures.stated.get(&(address, clamped)).copied().unwrap_or_else(|| make(self));
        self.textures.stated.insert((address, clamped), picture);
        picture
    }

    fn load(&mut self, at: SourceLocation, name: String, clamped: [bool; 2]) -> Option<LoadedTexture> {
        let key = (name, clamped);
        if let Some(&picture) = self.textures.files.get(&key) {
            return picture;
        }
        let picture = match self.sources.files.texture(&key.0) {
            Ok(texture) => {
                let grey = is_grey(&texture);
                Some(self.keep(Texture { clamped, ..texture }, grey))
            }
            Err(error) => {
                self.sources.warn(at, &format!("the texture `{}` is left out: {error:#}", key.0));
                None
            }
        };
        self.textures.files.insert(key, picture);
        picture
    }

    fn keep(&mut self, texture: Texture, grey: bool) -> LoadedTexture {
        let picture = LoadedTexture { texture: self.model.textures.len(), grey, opacity: opacity_of(&texture.picture) };
        self.model.textures.push(Arc::new(texture));
        picture
    }
}

/// A PNG or JPEG says so itself, and a GIF by its palette.
fn is_grey(texture: &Texture) -> bool {
    let decoder = || ImageReader::new(Cursor::new(&texture.file)).with_guessed_format().ok()?.into_decoder().ok();
    texture.picture.pixels().all(|&Rgba([red, green, blue, _])| red == green && green == blue)
        && decoder().is_none_or(|decoder| !decoder.color_type().has_color())
}

/// An SFImage's rows start at the bottom.
fn unpacked(image: &[i32]) -> Option<RgbaImage> {
    let [width, height, channels @ 1..=4, ref pixels @ ..] = *image else { return None };
    let pixels = pixels.get(..(width as usize).checked_mul(height as usize)?)?;
    Some(RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let [a, b, c, d] = pixels[(height as usize - 1 - y as usize) * width as usize + x as usize].to_be_bytes();
        Rgba(match channels {
            1 => [d, d, d, 255],
            2 => [c, c, c, d],
            3 => [b, c, d, 255],
            _ => [a, b, c, d],
        })
    }))
}
