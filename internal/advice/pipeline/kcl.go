package pipeline

import (
	"regexp"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

var (
	// kclOption finds a call that reads the function's parameters.
	kclOption = regexp.MustCompile(`\boption\([^)]*\)`)

	kclReadsDesired = regexp.MustCompile(`\bdcds\b`)
	kclReadsAMark   = regexp.MustCompile(`\bReady\b`)

	// kclWritesResource finds KCL code that writes a field of a resource. A field after a dot is one that it reads.
	kclWritesResource = regexp.MustCompile(`composition-resource-name["']\s*[=:][^=]|` +
		`(^|[^.\w]|[^.\w]spec\.)forProvider("?\s*[=:]\s*\{|[.\w]*\s*=[^=])|` +
		`(^|[^.\w])metadata("?\s*[=:]\s*(\{|\w[\w.]*\()|\.name\s*=[^=])`)
)

func kclEffects(input *object.Object) Effects {
	if limit := pastTheLimitForCode(len(object.String(input, "spec", "source")), 0); limit != "" {
		return unreadableCode(limit)
	}
	source, target := blankComments(object.String(input, "spec", "source")), object.String(input, "spec", "target")
	// Code always assigns something, so anything else is the address of a module.
	isInline := strings.Contains(source, "=") && !strings.Contains(strings.Fields(source)[0], "://")
	e := Effects{Opaque: !isInline || object.String(input, "spec", "dependencies") != ""}
	e.readsMarks = kclReadsDesired.MatchString(source) && kclReadsAMark.MatchString(source)
	if target == "XR" {
		return e
	}
	// We don't read KCL's conditions, so only a "False" shows that a mark is never just left out.
	annotation := readyAnnotationIn(source)
	annotation.MayBeWithheld = annotation.MayMark && !annotation.MayHold
	e.Outputs = []Output{{ReadyAnnotation: annotation}}

	// What looks like a resource in KCL may be the XR, or never be returned.
	mayWriteOne := !isInline || kclWritesResource.MatchString(kclOption.ReplaceAllString(source, "params"))
	if mayWriteOne && target != "PatchDesired" {
		e.Composes = Perhaps
	}
	return e
}
