package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"
)

// maxAliased is the most that all the aliases of a file may expand to. docs/explain.md states it.
const maxAliased = 1 << 20

var errTooManyAliases = fmt.Errorf("its YAML aliases expand to more than the limit of %d MiB; use fewer, or split it", maxAliased>>20)

// checkAliases measures what a file's aliases stand for, without expanding them. Only this version of the library can do that.
func checkAliases(data []byte) error {
	if !mayHaveAnAlias(data) {
		return nil
	}
	decoder, m := yaml.NewDecoder(bytes.NewReader(data)), measure{sizes: map[*yaml.Node]int{}}
	for number := 1; ; number++ {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return syntaxError(number, err)
		}
		if m.sizeOf(&doc); m.aliased > maxAliased {
			return errTooManyAliases
		}
	}
}

var anAnchor, anAlias = regexp.MustCompile(`&[\w-]+`), regexp.MustCompile(`\*[\w-]+`)

// mayHaveAnAlias spares most files a second parse.
func mayHaveAnAlias(data []byte) bool {
	anchors := map[string]bool{}
	for _, anchor := range anAnchor.FindAll(data, -1) {
		anchors[string(anchor[1:])] = true
	}
	return slices.ContainsFunc(anAlias.FindAll(data, -1), func(alias []byte) bool { return anchors[string(alias[1:])] })
}

type measure struct {
	// sizes holds the size of each node with an anchor, and aliased the sum of those for each alias so far.
	sizes   map[*yaml.Node]int
	aliased int
}

// sizeOf returns about how many bytes a node would take if it were written out.
func (m *measure) sizeOf(n *yaml.Node) int {
	if m.aliased > maxAliased {
		return 0
	}
	if n.Kind == yaml.AliasNode {
		m.aliased += m.sizes[n.Alias]
		return m.sizes[n.Alias]
	}
	size := len(n.Value) + len(", ")
	for _, child := range n.Content {
		size += m.sizeOf(child)
	}
	if n.Anchor != "" {
		m.sizes[n] = size
	}
	return size
}
