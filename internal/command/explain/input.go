package explain

import (
	"errors"
	"fmt"
	"io"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/manifest"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const orTheDefaults = "or leave out --input to try the defaults"

// An inputReader gathers the pipelines that --input names. Their inputs must all mean the same.
type inputReader struct {
	pipelines []*pipeline.Pipeline

	firstPolicy *readiness.Policy
	firstWhere  string
}

// readPipelines returns at least one pipeline. Each has our step, with a valid input.
func readPipelines(paths []string, stdin io.Reader) ([]*pipeline.Pipeline, error) {
	if len(paths) == 0 {
		return []*pipeline.Pipeline{pipeline.Assumed(readiness.Defaults())}, nil
	}
	var r inputReader
	for _, path := range paths {
		file, err := manifest.Read(path, stdin)
		if err != nil {
			return nil, inFile(path, err)
		}
		if err := r.addFile(manifest.DisplayName(path), file.Entries); err != nil {
			return nil, err
		}
	}
	return r.pipelines, nil
}

func (r *inputReader) addFile(name string, entries []manifest.Entry) error {
	before := len(r.pipelines)
	whyNone := errors.New(name + ": holds no Composition and no Input of " + v1beta1.APIVersion + "; pass one, " + orTheDefaults)
	for _, e := range entries {
		where := name + ": " + e.Where
		var p *pipeline.Pipeline
		switch {
		case pipeline.IsComposition(e.Object):
			p = pipeline.Read(e.Object, nil)
			where += ", Composition " + text.Quote(p.Composition)
		case isInput(e, len(entries) == 1):
			policy, err := readiness.Parse(e.Object)
			if err != nil {
				return fmt.Errorf("%s: %w", where, err)
			}
			p = pipeline.Assumed(policy)
		default:
			continue
		}

		switch {
		case p.PastALimit() != "" && p.HasOurStep():
			return fmt.Errorf("%s: is too large, as %s; pass only its Input", where, p.PastALimit())
		case p.Legacy:
			whyNone = fmt.Errorf("%s: is a legacy Composition whose mode is Resources, so it runs no function; "+
				"convert it to mode: Pipeline, %s", where, orTheDefaults)
		case len(p.OurSteps()) == 0:
			whyNone = fmt.Errorf("%s: no step has an input in the group %s, or a function name containing always-ready; "+
				"add the step after function-auto-ready, %s", where, v1beta1.Group, orTheDefaults)
		default:
			if err := r.add(p, where); err != nil {
				return err
			}
		}
	}
	if len(r.pipelines) == before {
		return whyNone
	}
	return nil
}

// isInput also accepts a file's only document if it states no kind, or a wrong
// apiVersion, so that its mistakes get named.
func isInput(e manifest.Entry, alone bool) bool {
	gk := object.TypeOf(e.Object).GroupKind()
	if gk.Group == v1beta1.Group {
		return true
	}
	mayBeMistyped := gk.Kind == "" || gk.Kind == v1beta1.Kind
	return alone && e.Object != nil && mayBeMistyped
}

func (r *inputReader) add(p *pipeline.Pipeline, pipelineWhere string) error {
	if p.InputsDiffer() {
		return fmt.Errorf("%s: the steps %s have different inputs; %s",
			pipelineWhere, text.Names(p.Runs[pipeline.AlwaysReady]), diagnosis.OneInput)
	}
	for _, s := range p.OurSteps() {
		where := pipelineWhere
		if s.Name != "" {
			where += ", step " + text.Quote(s.Name)
		}
		switch {
		case s.InputErr != nil:
			return fmt.Errorf("%s: %w", where, s.InputErr)
		case r.firstPolicy == nil:
			r.firstPolicy, r.firstWhere = s.Policy, where
		case !pipeline.MarkTheSame(s.Policy, r.firstPolicy):
			return fmt.Errorf("%s: its input differs from that of %s; "+
				"save the one you mean to a file of its own, and pass only that", where, r.firstWhere)
		}
	}
	r.pipelines = append(r.pipelines, p)
	return nil
}
