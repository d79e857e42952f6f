package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/restmapper"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// types are the kinds that a cluster serves.
type types struct {
	mapper meta.RESTMapper

	// roles is filled from the categories that Crossplane gives the kinds of XRs and claims.
	roles map[schema.GroupKind]Role

	// unavailable holds the error of each group that did not say which kinds it has.
	unavailable map[string]error
}

// discovered answers with what discovery has found, so that a group that failed is not asked again.
type discovered struct {
	discovery.DiscoveryInterface

	groups []*metav1.APIGroup
	lists  []*metav1.APIResourceList
}

func (d discovered) ServerGroupsAndResources() ([]*metav1.APIGroup, []*metav1.APIResourceList, error) {
	return d.groups, d.lists, nil
}

func discoverTypes(client discovery.DiscoveryInterface) (*types, error) {
	groups, lists, err := discovery.ServerGroupsAndResources(client)
	failed, partly := discovery.GroupDiscoveryFailedErrorGroups(err)
	if err != nil && !partly {
		return nil, err
	}
	found := discovered{client, groups, lists}
	resources, err := restmapper.GetAPIGroupResources(found)
	if err != nil {
		return nil, err
	}

	t := &types{
		mapper:      restmapper.NewShortcutExpander(restmapper.NewDiscoveryRESTMapper(resources), found, nil),
		roles:       map[schema.GroupKind]Role{},
		unavailable: map[string]error{},
	}
	for gv, err := range failed {
		t.unavailable[gv.Group] = err
	}
	for _, list := range lists {
		for _, r := range list.APIResources {
			gk := schema.FromAPIVersionAndKind(list.GroupVersion, r.Kind).GroupKind()
			if slices.Contains(r.Categories, "composite") {
				t.roles[gk] = XR
			} else if slices.Contains(r.Categories, "claim") {
				t.roles[gk] = Claim
			}
		}
	}
	return t, nil
}

// resolve finds the XR or claim type that a user means, by any name that kubectl takes.
func (t *types) resolve(name string) (*meta.RESTMapping, error) {
	// In a.b.c, b may be a version or the start of the group.
	withVersion, withoutVersion := schema.ParseResourceArg(strings.ToLower(name))
	kinds, _ := t.mapper.KindsFor(withoutVersion.WithVersion(""))
	if withVersion != nil && len(kinds) == 0 {
		kinds, _ = t.mapper.KindsFor(*withVersion)
	}
	// The type may be in a group that did not answer.
	missed := t.missedGroup(withoutVersion.Group)
	if withVersion != nil {
		missed = cmp.Or(missed, t.missedGroup(withVersion.Group))
	}
	if len(kinds) == 0 {
		return nil, cmp.Or(missed, fmt.Errorf("the cluster has no type %s; kubectl api-resources --categories=composite lists its XR types",
			text.Quote(name)))
	}

	// An XR often shares its kind with what it composes, so prefer it.
	var candidates []string
	var chosen schema.GroupVersionKind
	for _, gvk := range kinds {
		if gk := gvk.GroupKind(); t.roles[gk] != Composed && !slices.Contains(candidates, gk.String()) {
			candidates, chosen = append(candidates, gk.String()), gvk
		}
	}
	switch len(candidates) {
	case 0:
		return nil, cmp.Or(missed, fmt.Errorf("%s is not a type of XR or claim; give the XR that composes it, which its ownerReferences name",
			text.Quote(name)))
	case 1:
		return t.mapping(chosen)
	}
	slices.Sort(candidates)
	return nil, fmt.Errorf("%s could mean %s; give one of those", text.Quote(name), text.Names(candidates))
}

// missedGroup returns the error of the first API group that did not answer, could have XRs, and starts with a prefix.
// Kubernetes keeps k8s.io for its own, of which metrics.k8s.io is often down.
func (t *types) missedGroup(prefix string) error {
	for _, group := range slices.Sorted(maps.Keys(t.unavailable)) {
		if strings.HasPrefix(group, prefix) && !strings.HasSuffix(group, ".k8s.io") {
			return fmt.Errorf("cannot list the types of %s: %s", text.Quote(group), text.QuoteMessage(t.unavailable[group].Error()))
		}
	}
	return nil
}

// mapping falls back to another version of the kind, which serves the same objects.
func (t *types) mapping(gvk schema.GroupVersionKind) (*meta.RESTMapping, error) {
	if m, err := t.mapper.RESTMapping(gvk.GroupKind(), gvk.Version); err == nil {
		return m, nil
	}
	return t.mapper.RESTMapping(gvk.GroupKind())
}

// kindsOf returns the kinds that have a role, sorted.
func (t *types) kindsOf(wanted Role) []schema.GroupKind {
	var kinds []schema.GroupKind
	for gk, role := range t.roles {
		if role == wanted {
			kinds = append(kinds, gk)
		}
	}
	slices.SortFunc(kinds, func(a, b schema.GroupKind) int { return strings.Compare(a.String(), b.String()) })
	return kinds
}

func isNamespaced(m *meta.RESTMapping) bool {
	return m.Scope.Name() == meta.RESTScopeNameNamespace
}
