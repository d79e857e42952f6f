// Package manifest reads the objects in YAML and JSON files. It knows nothing of Crossplane.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

const maxFileSize = 128 << 20

// ErrTooLarge refuses a file. ReadText returns it with the file's first bytes.
var ErrTooLarge = fmt.Errorf("is over the limit of %d MiB; split it, or get fewer objects", maxFileSize>>20)

// Read returns what a file holds.
func Read(path string, stdin io.Reader) (File, error) {
	data, err := ReadText(path, stdin)
	if err != nil {
		return File{}, err
	}
	return Parse(data)
}

// ReadText returns the text of a file, or of standard input.
func ReadText(path string, stdin io.Reader) ([]byte, error) {
	r := stdin
	if path != Stdin {
		f, err := os.Open(path)
		if err != nil {
			return nil, withoutPath(err)
		}
		defer f.Close() //nolint:errcheck // It is only read.
		r = f
	}
	limited := &io.LimitedReader{R: r, N: maxFileSize + 1}
	data, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, withoutPath(err)
	}
	if limited.N == 0 {
		return data, ErrTooLarge
	}
	return data, nil
}

// withoutPath drops the path from a file system's error, which would show it unquoted.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// DisplayName returns a path as messages show it.
func DisplayName(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return strconv.Quote(path)
}
