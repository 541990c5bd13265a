//! A marker to print, at a known size.

use anyhow::{Result, ensure};

use crate::formats::dictionary::Dictionary;

const POINTS_PER_METRE: f64 = 72.0 / 0.0254;
/// As wide as A4 and as tall as US Letter, so that no printer shrinks it to fit.
const PAGE: [f64; 2] = [0.210, 0.279];

/// A marker laid out for printing.
pub(crate) struct PrintableMarker {
    cells: Vec<Vec<bool>>,
    /// Metres along a side of the black square.
    size: f64,
    caption: String,
}

impl PrintableMarker {
    pub(crate) fn new(dictionary: &Dictionary, id: u32, size: f64) -> Result<Self> {
        ensure!((0.005..=3.0).contains(&size), "a printed marker is from 0.005 to 3 metres wide, so not {size}");
        let millimetres = (size * 1e4).round() / 10.0;
        let caption =
            format!("Marker {id} of dictionary {dictionary}. At 100% the black square is {millimetres} mm wide.");
        Ok(Self { cells: dictionary.cells(id)?, size, caption })
    }

    /// One page, larger than usual if the marker and a white cell all round it need that.
    pub(crate) fn pdf(&self) -> Vec<u8> {
        let (side, count) = (self.size * POINTS_PER_METRE, self.cells.len());
        let cell = side / count as f64;
        let [width, height] = PAGE.map(|usual| usual * POINTS_PER_METRE);
        let (width, height) = (width.max(side + 2.0 * cell), height.max(side + 2.0 * cell + 100.0));
        let (left, top) = ((width - side) / 2.0, (height + side) / 2.0);
        // All the black cells are one shape, so that no hairline shows between them.
        let mut drawing = format!("q {cell:.5} 0 0 {:.5} {left:.3} {top:.3} cm\n", -cell);
        for (y, row) in self.cells.iter().enumerate() {
            drawing.extend((0..count).filter(|&x| !row[x]).map(|x| format!("{x} {y} 1 1 re\n")));
        }
        let place = [width / 2.0 - 2.3 * self.caption.len() as f64, top - side - cell - 24.0];
        drawing += &format!("f Q BT /F 10 Tf {:.1} {:.1} Td ({}) Tj ET", place[0], place[1], self.caption);
        let objects = [
            "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>".to_owned(),
            "<< /Type /Pages /Kids [3 0 R] /Count 1 >>".to_owned(),
            format!(
                "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width:.3} {height:.3}] /Contents 4 0 R \
                 /Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>"
            ),
            format!("<< /Length {} >>\nstream\n{drawing}\nendstream", drawing.len()),
        ];
        let (mut file, mut offsets) = ("%PDF-1.6\n".to_owned(), "0000000000 65535 f \n".to_owned());
        for (number, object) in (1..).zip(objects) {
            offsets += &format!("{:010} 00000 n \n", file.len());
            file += &format!("{number} 0 obj\n{object}\nendobj\n");
        }
        let start = file.len();
        format!("{file}xref\n0 5\n{offsets}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n")
            .into_bytes()
    }

    /// With a white cell all round, and the resolution that prints it at its size.
    pub(crate) fn png(&self) -> Result<Vec<u8>> {
        const CELL: usize = 120;
        let (count, mut bytes) = (self.cells.len(), Vec::new());
        let side = (count + 2) * CELL;
        let white =
            |x: usize, y: usize| Some(*self.cells.get((y / CELL).checked_sub(1)?)?.get((x / CELL).checked_sub(1)?)?);
        let pixels: Vec<u8> =
            (0..side * side).map(|i| 255 * u8::from(white(i % side, i / side).unwrap_or(true))).collect();
        let per_metre = ((count * CELL) as f64 / self.size).round() as u32;
        let mut encoder = png::Encoder::new(&mut bytes, side as u32, side as u32);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
        encoder.write_header()?.write_image_data(&pixels)?;
        Ok(bytes)
    }
}
