package testkit

import (
	"regexp"
	"strings"
	"testing"
)

// CodeBlocks returns the fenced blocks of one language in a Markdown file.
func CodeBlocks(t testing.TB, path, language string) []string {
	t.Helper()
	var blocks []string
	for _, m := range regexp.MustCompile("(?ms)^ *```"+language+"\n(.*?)^ *```$").FindAllStringSubmatch(ReadFile(t, path), -1) {
		blocks = append(blocks, m[1])
	}
	return blocks
}

// SplitSample returns the command of a console block, and its output. The command follows
// "$ ", and goes on while its lines end in \ or |.
func SplitSample(block string) (command, output string) {
	m := regexp.MustCompile(`(?s)^\$ (.*?[^\\|])\n(.*)$`).FindStringSubmatch(block)
	return m[1], m[2]
}

// Sample returns the console block of a Markdown file whose command starts with these words.
func Sample(t testing.TB, path, command string) string {
	t.Helper()
	for _, block := range CodeBlocks(t, path, "console") {
		if strings.HasPrefix(block, "$ "+command) {
			return block
		}
	}
	t.Fatalf("%s has no sample of %s", path, command)
	return ""
}
