package manifest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Finder finds the YAML and JSON files below directories. However many paths and links
// lead to a file, it gives that file once.
type Finder struct {
	seen map[string]bool
}

// Expand returns the files below a directory, leaving out what is hidden, such as .git. Any other path
// is returned as it is, and so is a directory that cannot be listed, so that reading it gives the error.
func (f *Finder) Expand(path string) []string {
	if !f.isNew(path) {
		return nil
	}
	entries, err := os.ReadDir(path)
	if path == Stdin || err != nil {
		return []string{path}
	}

	var files []string
	for _, entry := range entries {
		child := filepath.Join(path, entry.Name())
		isManifest := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(child)))
		info, err := os.Stat(child)
		if strings.HasPrefix(entry.Name(), ".") || os.IsNotExist(err) {
			continue
		}
		isDirectory := err == nil && info.IsDir()
		// A file that we can't look at is kept, so that reading it gives the error.
		mayBeAFile := err != nil || info.Mode().IsRegular()
		isWanted := isManifest && mayBeAFile
		if isDirectory || isWanted {
			files = append(files, f.Expand(child)...)
		}
	}
	return files
}

func (f *Finder) isNew(path string) bool {
	// A path that can't be resolved goes by its own name.
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if f.seen == nil {
		f.seen = map[string]bool{}
	}
	isNew := !f.seen[path]
	f.seen[path] = true
	return isNew
}
