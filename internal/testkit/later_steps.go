package testkit

// A LaterTemplate comes after our step and its input, and composes the resource "role".
type LaterTemplate struct {
	Template, Input string

	// IsCertain is true if the text alone shows that repeating our step after it gives a mark. Only then may lint give an error.
	IsCertain bool
}

const (
	readyTrue = `gotemplating.fn.crossplane.io/ready: "True"`
	laterRole = "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata:\n  annotations:\n    {{ setResourceNameAnnotation \"role\" }}\n"
)

// LaterTemplates are tried on lint. make render holds each to the real function-go-templating: repeating our step gives a mark
// for those that are certain, and for no other.
var LaterTemplates = map[string]LaterTemplate{
	"a plain Role":         {Template: laterRole, IsCertain: true},
	"a computed label":     {Template: laterRole + "  labels: {app: {{ .observed.composite.resource.metadata.name }} }\n", IsCertain: true},
	"a second document":    {Template: "{{ if .a }}\nkind: A\n{{ end }}\n---\n" + laterRole, IsCertain: true},
	"an unrelated exclude": {Template: laterRole, Input: "exclude: [{name: other}]", IsCertain: true},

	"an included annotation":  {Template: `{{ define "r" }}` + readyTrue + "{{ end }}\n" + laterRole + `{{- include "r" . | nindent 4 }}`},
	"one from a template":     {Template: `{{ define "r" }}` + readyTrue + "{{ end }}\n" + laterRole + `    {{ template "r" }}`},
	"one in a variable":       {Template: "{{ $r := `" + readyTrue + "` }}\n" + laterRole + "    {{ $r }}"},
	"a computed key":          {Template: laterRole + `    {{ print "gotemplating.fn.crossplane.io" "/ready" }}: "True"`},
	"a computed end of a key": {Template: laterRole + `    gotemplating.fn.crossplane.io/{{ "ready" }}: "True"`},
	"one after a value":       {Template: laterRole + `    a: b{{ print "\n    gotemplating.fn.crossplane.io" "/ready: 'True'" }}`},
	"one after a certificate": {Template: laterRole + "    ca: |\n      -----BEGIN-----\n    " + readyTrue},
	"a second copy with one":  {Template: laterRole + "---\n" + laterRole + "    " + readyTrue},

	"our annotation":            {Template: laterRole + `    alwaysready.fn.crossplane.io/ready: "false"`},
	"excluded by a label":       {Template: laterRole + "  labels: {a: b}", Input: "exclude: [{labelSelector: {matchLabels: {a: b}}}]"},
	"excluded by its namespace": {Template: laterRole, Input: "exclude: [{namespace: '*'}]"},
	"a condition that fails":    {Template: "{{ if .a }}\n" + laterRole + "{{ end }}"},
	"a loop over nothing":       {Template: "{{ range list }}\n---\n" + laterRole + "{{ end }}"},
	"a helper that is unused":   {Template: `{{ define "r" }}` + laterRole + "{{ end }}"},
	"a document for the function": {
		Template: "apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: Context\ndata: {}\nmetadata:\n  annotations:\n    {{ setResourceNameAnnotation \"role\" }}",
		Input:    "autoDetect: None, resources: [{name: role}]",
	},
}
