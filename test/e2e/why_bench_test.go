//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// BenchmarkWhy scans 500 stuck XRs of 20 resources. Crossplane composes one, and is then
// stopped, so that it takes no CPU from the scan. The rest are copies.
func BenchmarkWhy(b *testing.B) {
	p, crossplane := startPlane(b)
	p.startFunction(b, testkit.AlwaysReady, "--metrics-address=")
	u := p.newOnCall(b)
	composed := resources{"xr0-plain": plain}
	for i := range 19 {
		composed[fmt.Sprintf("xr0-map-%d", i)] = configMap
	}
	u.newAppComposition(b, "fleet", composed.template("fleet"), defaults)
	xr := u.createApp(b, "xr0", "fleet", "")
	testkit.Eventually(b, func() (err error) {
		if xr, err = u.refresh(b, xr); err == nil && testkit.Condition(xr, "Ready").Message != "Unready resources: xr0-plain" {
			err = fmt.Errorf("got %v", xr.Object["status"])
		}
		return err
	})
	crossplane.Kill()

	var originals []*unstructured.Unstructured
	for name, fields := range composed {
		o, err := u.refresh(b, object("{"+fields+", metadata: {namespace: fleet, name: "+name+"}}"))
		testkit.Must(b, err)
		originals = append(originals, o)
	}
	var copies errgroup.Group
	copies.SetLimit(8)
	for i := 1; i < 500; i++ {
		copies.Go(func() error { return u.copyXR(b, xr, originals, fmt.Sprintf("xr%d", i)) })
	}
	testkit.Must(b, copies.Wait())

	var requests []string
	for b.Loop() {
		u.takeRequests()
		got := u.why(b, "-n fleet")
		if got.Code != 2 || strings.Count(got.Stdout, "STUCK") != 1 || !strings.Contains(got.Stdout, "In 500 XRs") {
			b.Fatalf("got %+v", got)
		}
		b.Log(got.Stdout)
		requests = u.takeRequests()
	}
	b.ReportMetric(float64(len(requests)), "requests")
	b.Log("Besides the resources:", slices.DeleteFunc(requests, func(r string) bool { return strings.Contains(r, "/xr") }))
}

// copyXR copies xr0 and its resources under another name.
func (u *onCall) copyXR(b *testing.B, xr *unstructured.Unstructured, composed []*unstructured.Unstructured, name string) error {
	renamed := func(o *unstructured.Unstructured) *unstructured.Unstructured {
		c := object(strings.ReplaceAll(toJSON(b, o), "xr0", name))
		c.SetResourceVersion("")
		c.SetUID("")
		return c
	}
	copied := renamed(xr)
	status := copied.Object["status"]
	if err := u.Create(b.Context(), copied); err != nil {
		return err
	}
	for _, o := range composed {
		c := renamed(o)
		owners := c.GetOwnerReferences()
		owners[0].UID = copied.GetUID()
		c.SetOwnerReferences(owners)
		if err := u.Create(b.Context(), c); err != nil {
			return err
		}
	}
	copied.Object["status"] = status
	return u.Status().Update(b.Context(), copied)
}
