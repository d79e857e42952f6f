// Package testkit holds what the project's test suites share. The function does
// not import it.
package testkit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// Object is Struct as the product reads it.
func Object(source string) *object.Object {
	return object.From(Struct(source))
}

// Struct parses a YAML literal, and panics on a bad one. The empty string is nil.
func Struct(source string) *structpb.Struct {
	if source == "" {
		return nil
	}
	o := &structpb.Struct{}
	if err := yaml.Unmarshal([]byte(source), o); err != nil {
		panic(err)
	}
	return o
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ReadFile returns a file's text.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	// After WithProgram, go test's cache would watch another file for a relative path.
	path, err := filepath.Abs(path)
	Must(t, err)
	b, err := os.ReadFile(path)
	Must(t, err)
	return string(b)
}

// WriteFile saves text to a new file, and returns its path.
func WriteFile(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.yaml")
	Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Decode returns the documents of a YAML stream that are not empty, read as
// kubectl reads them.
func Decode[T any](t testing.TB, r io.Reader) []*T {
	t.Helper()
	var docs []*T
	decoder := utilyaml.NewYAMLToJSONDecoder(r)
	for {
		var doc *T
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return docs
		}
		Must(t, err)
		if doc != nil {
			docs = append(docs, doc)
		}
	}
}

// A StatusCondition is an entry of status.conditions.
type StatusCondition struct {
	Type               string `json:"type"`
	Status             string `json:"status"`
	Message            string `json:"message"`
	ObservedGeneration int64  `json:"observedGeneration"`
}

// Condition returns an object's condition of a type, or the zero one.
func Condition(o *unstructured.Unstructured, conditionType string) StatusCondition {
	var typed struct {
		Status struct {
			Conditions []StatusCondition `json:"conditions"`
		} `json:"status"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &typed); err != nil {
		panic(err)
	}
	for _, c := range typed.Status.Conditions {
		if c.Type == conditionType {
			return c
		}
	}
	return StatusCondition{}
}

// Conditions returns a status with conditions given as "Type=Status" or "Type=Status=Reason".
func Conditions(each ...string) string {
	var items []string
	for _, c := range each {
		parts := append(strings.Split(c, "="), "")
		items = append(items, fmt.Sprintf("{type: %q, status: %q, reason: %q}", parts[0], parts[1], parts[2]))
	}
	return "status: {conditions: [" + strings.Join(items, ", ") + "]}"
}
