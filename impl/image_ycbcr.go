package impl

import (
	"fmt"
	"image"
)

// smallPlane is the size up to which copies of all an image's planes fit in
// the scratch that any turn may use. Such an image is copied rather than
// trusted with its padding.
const smallPlane = 128 << 10

// orientYCbCr orients m, and its alpha plane if it has one.
func orientYCbCr(m *image.NYCbCrA, hasAlpha bool, tag int) error {
	if err := checkBounds(m.Rect, 1); err != nil {
		return err
	}
	if m.Rect.Empty() {
		return orientPixels[[1]byte](nil, &m.YStride, &m.Rect, tag)
	}
	rows, cols := m.Rect.Dy(), m.Rect.Dx()
	x, y := axesOf(m.Rect, m.SubsampleRatio)
	planes := []samples{
		{m.Y, rows, cols, m.YStride},
		{m.Cb, y.samples(), x.samples(), m.CStride},
		{m.Cr, y.samples(), x.samples(), m.CStride},
		{m.A, rows, cols, m.AStride},
	}
	if !hasAlpha {
		planes = planes[:3]
	}
	for i, p := range planes {
		if err := checkStrided(len(p.pix), p.rows, p.cols, p.stride, "bytes"); err != nil {
			return fmt.Errorf("%w, in the %s plane", err, [...]string{"Y", "Cb", "Cr", "A"}[i])
		}
	}
	if tag == 1 {
		return nil
	}
	ratio := m.SubsampleRatio
	if finer, ok := turnableRatio[ratio]; ok && tagTurns(tag) {
		ratio = finer
	}
	bounds, err := orientedBounds(m.Rect, ratio, tag)
	if err != nil {
		return err
	}

	// Nothing fails from here on.
	inPlace := ratio == m.SubsampleRatio && movesInPlace(planes, x, y, tag)
	for i, p := range planes {
		switch isChroma := i == 1 || i == 2; {
		case isChroma && ratio != m.SubsampleRatio:
			p = p.doubled(x)
		case !inPlace:
			p = p.cloned()
		}
		planes[i] = p.oriented(tag)
	}
	if turned, ok := turnedRatio[ratio]; ok && tagTurns(tag) {
		ratio = turned
	}
	m.Y, m.Cb, m.Cr = planes[0].pix, planes[1].pix, planes[2].pix
	m.YStride, m.CStride = planes[0].stride, planes[1].stride
	m.Rect, m.SubsampleRatio = bounds, ratio
	if hasAlpha {
		m.A, m.AStride = planes[3].pix, planes[3].stride
	}
	return nil
}

// orientGray orients m, which may be a decoded JPEG with padded rows.
func orientGray(m *image.Gray, tag int) error {
	p := samples{m.Pix, m.Rect.Dy(), m.Rect.Dx(), m.Stride}
	if !tagTurns(tag) || !p.paddedLikeJPEG(axesOf(m.Rect, image.YCbCrSubsampleRatio444)) {
		return orientPixels[[1]byte](m.Pix, &m.Stride, &m.Rect, tag)
	}
	if len(p.pix) <= smallPlane && !p.turnsInPlace(false) {
		p = p.cloned()
	}
	p = p.oriented(tag)
	m.Pix, m.Stride, m.Rect = p.pix, p.stride, image.Rect(0, 0, p.cols, p.rows)
	return nil
}

// movesInPlace reports whether the planes, luma first, can be oriented where
// they are without changing each other or the pixels of a larger image.
func movesInPlace(planes []samples, x, y axis, tag int) bool {
	luma := planes[0]
	ownsPadding := len(luma.pix) > smallPlane && luma.paddedLikeJPEG(x, y)
	for i, p := range planes {
		if tagTurns(tag) && !p.turnsInPlace(ownsPadding) {
			return false
		}
		for _, q := range planes[:i] {
			if p.overlaps(q) {
				return false
			}
		}
	}
	sharesSide := luma.stride > luma.cols && (!x.startsWhole() || !x.endsWhole())
	sharesEnd := !y.startsWhole() || !y.endsWhole() && luma.hasRowBelow()
	return ownsPadding || !sharesSide && !sharesEnd
}
