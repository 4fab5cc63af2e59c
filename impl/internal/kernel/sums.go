package kernel

import "unsafe"

type number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr | ~float32 | ~float64
}

// SumRow sets each cell of dst to the cell above plus the sum of src so far.
func SumRow[T number](dst, above, src []T) {
	dst, above = dst[:len(src)], above[:len(src)]
	var sum T
	c := 0
	if whole := T(1)/2 == 0; whole && unsafe.Sizeof(sum) == 4 && tuned().sum != nil && len(src) >= 8 {
		c = len(src) &^ 7
		sum = T(tuned().sum(firstByte(dst), firstByte(above), firstByte(src), 4*c))
	}
	// Eight cells a turn: loop control would otherwise cost as much as the sums.
	for ; c <= len(src)-8; c += 8 {
		d, a, s := (*[8]T)(dst[c:c+8]), (*[8]T)(above[c:c+8]), (*[8]T)(src[c:c+8])
		sum += s[0]
		d[0] = a[0] + sum
		sum += s[1]
		d[1] = a[1] + sum
		sum += s[2]
		d[2] = a[2] + sum
		sum += s[3]
		d[3] = a[3] + sum
		sum += s[4]
		d[4] = a[4] + sum
		sum += s[5]
		d[5] = a[5] + sum
		sum += s[6]
		d[6] = a[6] + sum
		sum += s[7]
		d[7] = a[7] + sum
	}
	for ; c < len(src); c++ {
		sum += src[c]
		dst[c] = above[c] + sum
	}
}

func firstByte[T any](row []T) *byte { return (*byte)(unsafe.Pointer(&row[0])) }
