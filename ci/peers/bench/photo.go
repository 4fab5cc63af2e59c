package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"

	"github.com/disintegration/imaging"

	"github.com/gridlaw/gridlaw/impl"
)

func init() { tables["photo"] = photoTable }

// photoTable races impl and imaging at orienting a decoded JPEG of 12
// megapixels. The second width is one whose rows the decoder pads.
func photoTable() error {
	table := [][]string{{"photo", "tag", "impl, ms", "extra MiB", "imaging, ms", "extra MiB", "speed over imaging"}}
	for _, size := range []image.Point{{4032, 3024}, {3000, 4000}} {
		name := fmt.Sprintf("%d wide, %d high", size.X, size.Y)
		if !selected(name) {
			continue
		}
		photo, err := decodedPhoto(size)
		if err != nil {
			return err
		}
		for _, c := range []struct {
			tag  int
			peer func(image.Image) *image.NRGBA
		}{{3, imaging.Rotate180}, {6, imaging.Rotate270}} {
			results, err := racePhoto(photo, c.tag, c.peer)
			if err != nil {
				return fmt.Errorf("%s, tag %d: %w", name, c.tag, err)
			}
			row := []string{name, fmt.Sprint(c.tag)}
			for _, r := range results {
				row = append(row, figure(r.seconds*1e3), mebibytes(r.extra))
			}
			table = append(table, append(row, figure(results[1].seconds/results[0].seconds)))
		}
	}
	printTable(table)
	fmt.Println("\nimaging also converts the pixels to NRGBA. Decoding is not timed.")
	return nil
}

func decodedPhoto(size image.Point) (*image.YCbCr, error) {
	scene := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			scene.SetRGBA(x, y, color.RGBA{uint8(x), uint8(y), uint8(x * y / 64), 255})
		}
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, scene, nil); err != nil {
		return nil, err
	}
	img, err := jpeg.Decode(&file)
	if err != nil {
		return nil, err
	}
	return img.(*image.YCbCr), nil
}

// racePhoto takes the peer's answer as the right one.
func racePhoto(photo *image.YCbCr, tag int, peer func(image.Image) *image.NRGBA) ([]result, error) {
	want, fresh := peer(photo), *photo
	fresh.Y, fresh.Cb, fresh.Cr = bytes.Clone(photo.Y), bytes.Clone(photo.Cb), bytes.Clone(photo.Cr)
	var img image.YCbCr
	var err error
	reset := func() {
		img = fresh
		copy(img.Y, photo.Y)
		copy(img.Cb, photo.Cb)
		copy(img.Cr, photo.Cr)
	}
	return race(reset, []contender{
		{
			name:    "impl",
			run:     func() { err = impl.OrientImage(&img, tag) },
			correct: func() bool { return err == nil && bytes.Equal(imaging.Clone(&img).Pix, want.Pix) },
		},
		{name: "imaging", run: func() { peer(&img) }, correct: func() bool { return true }},
	})
}
