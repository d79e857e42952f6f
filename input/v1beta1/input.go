// Package v1beta1 is the input of function-always-ready.
//
// +kubebuilder:object:generate=true
// +groupName=alwaysready.fn.crossplane.io
// +versionName=v1beta1
package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The identity of the input.
const (
	Group      = "alwaysready.fn.crossplane.io"
	APIVersion = Group + "/v1beta1"
	Kind       = "Input"
)

// AnnotationReady is an annotation for a composed resource. Whatever the input,
// "true" selects the resource, and any other value excludes it.
const AnnotationReady = Group + "/ready"

// AutoDetect says which resources are selected without a rule.
//
// +kubebuilder:validation:Enum=None;KnownKinds;Schema
type AutoDetect string

// The values of AutoDetect.
const (
	AutoDetectNone       AutoDetect = "None"
	AutoDetectKnownKinds AutoDetect = "KnownKinds"
	AutoDetectSchema     AutoDetect = "Schema"
)

// When says what a selected resource's status must look like to be marked.
//
// +kubebuilder:validation:Enum=NoConditions;NoReadyCondition;Exists
type When string

// The values of When.
const (
	WhenNoConditions     When = "NoConditions"
	WhenNoReadyCondition When = "NoReadyCondition"
	WhenExists           When = "Exists"
)

// Input says which composed resources to mark ready although they have no Ready
// condition. It is optional: without it, the known kinds are marked.
//
// +kubebuilder:object:root=true
// +kubebuilder:storageversion
// +kubebuilder:resource:categories=crossplane
type Input struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// AutoDetect selects resources without a rule. KnownKinds selects kinds
	// that never report, such as ProviderConfig, EnvironmentConfig and Role.
	// Schema adds every kind whose schema has no status, and needs Crossplane
	// 2.2. The default is KnownKinds when resources is empty, and else None.
	// +optional
	AutoDetect AutoDetect `json:"autoDetect,omitempty"`

	// Resources are the rules. Any one of them may select a resource.
	// +kubebuilder:validation:MaxItems=1000
	// +optional
	Resources []Rule `json:"resources,omitempty"`

	// Exclude leaves resources to other steps, whatever selects them. It does
	// not undo another step's verdict, and the XR still waits for them.
	// +kubebuilder:validation:MaxItems=1000
	// +optional
	Exclude []Selector `json:"exclude,omitempty"`

	// TTL is how long Crossplane may cache the response, as a Go duration such
	// as 5m. The default, 0, leaves the requeue interval to the other steps.
	// +optional
	TTL string `json:"ttl,omitempty"`
}

// A Rule selects resources, and says when to mark them.
type Rule struct {
	Selector `json:",inline"`

	// When to mark a selected resource that exists and is not being deleted.
	// NoConditions, the default: it has no conditions, or Ready=True.
	// NoReadyCondition: conditions of other types are ignored too.
	// Exists: its status is ignored, even Ready=False.
	// +optional
	When When `json:"when,omitempty"`

	// ReadyConditions are patterns for the condition types that stand for Ready
	// on this kind. The rule marks a resource when each pattern matches one of
	// its conditions, all that match are "True", and it has no Ready condition
	// that isn't. A rule cannot have both this and when.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:items:MinLength=1
	// +optional
	ReadyConditions []string `json:"readyConditions,omitempty"`
}

// A Selector matches the resources that match all of its fields, of which it
// needs at least one. A pattern matches the whole string, and its only special
// character is *, which stands for any text.
//
// +kubebuilder:validation:MinProperties=1
type Selector struct {
	// APIVersion is a pattern: group/version, v1 for the core group, a group
	// alone or group/* for any of its versions, or * for any group.
	// +kubebuilder:validation:MinLength=1
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`

	// Kind is a pattern. Letter case is ignored.
	// +kubebuilder:validation:MinLength=1
	// +optional
	Kind string `json:"kind,omitempty"`

	// Name is a pattern for the composition resource name, which is the one
	// that Crossplane lists in "Unready resources".
	// +kubebuilder:validation:MinLength=1
	// +optional
	Name string `json:"name,omitempty"`

	// MetadataName is a pattern for the live object's metadata.name.
	// +kubebuilder:validation:MinLength=1
	// +optional
	MetadataName string `json:"metadataName,omitempty"`

	// Namespace is a pattern for the live object's namespace.
	// +kubebuilder:validation:MinLength=1
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// LabelSelector is matched against the live labels, overlaid with the
	// desired ones.
	// +optional
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`

	// Annotations maps exact keys to patterns for their values; "*" asks only
	// that the key is present. They are matched against the live annotations,
	// overlaid with the desired ones.
	// +kubebuilder:validation:MinProperties=1
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}
