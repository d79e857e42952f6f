package manifest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Expand returns the YAML and JSON files below a directory, leaving out hidden
// directories such as .git. Any other path is returned as it is, and so is a
// directory that cannot be listed, so that reading it gives the error.
func Expand(path string) []string {
	if info, err := os.Stat(path); path == Stdin || err != nil || !info.IsDir() {
		return []string{path}
	}
	var files []string
	// The callback returns no error but SkipDir, so neither does the walk.
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		isManifest := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
		switch {
		case err != nil, isManifest && !entry.IsDir():
			files = append(files, filepath.Join(path, name))
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		return nil
	})
	return files
}
