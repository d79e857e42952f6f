//go:build e2e

// Package e2e tests the function on a live control plane: etcd, kube-apiserver
// and Crossplane's core, with no kubelet and no controller manager. Run it with
// make e2e and make test-package.
package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// A plane is a running control plane.
type plane struct {
	client.WithWatch

	config              *rest.Config
	kubeconfig, metrics string
	crossplaneFlags     []string
	templating          *function

	// These directories hold the certificates of the functions that we start, and of Crossplane.
	certs, clientCerts string
}

// startAPIServer starts etcd and kube-apiserver with the CRDs at these paths.
func startAPIServer(t testing.TB, crds ...string) *plane {
	log.SetLogger(logr.Discard())
	env := &envtest.Environment{
		UseExistingCluster:       new(false),
		CRDDirectoryPaths:        crds,
		ErrorIfCRDPathMissing:    true,
		ControlPlaneStartTimeout: 2 * time.Minute,
	}
	// With only loopback there is no address for the API server to advertise.
	env.ControlPlane.GetAPIServer().Configure().Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	t.Cleanup(func() {
		// A server that is slow to stop gets killed, which says nothing of the function.
		if err := env.Stop(); err != nil {
			t.Log("While stopping the control plane:", err)
		}
	})
	config, err := env.Start()
	testkit.Must(t, err)

	p := &plane{config: config, kubeconfig: filepath.Join(t.TempDir(), "kubeconfig"), certs: testkit.Certificates(t)}
	p.clientCerts = p.certs
	testkit.Must(t, os.WriteFile(p.kubeconfig, env.KubeConfig, 0o600))
	p.WithWatch, err = client.NewWithWatch(config, client.Options{})
	testkit.Must(t, err)
	return p
}

// startPlane starts a control plane with function-go-templating, and the XRDs and CRDs in testdata.
func startPlane(t testing.TB, crossplaneFlags ...string) (p *plane, crossplane *testkit.Process) {
	p = startAPIServer(t, testkit.Tool(t, "crossplane-crds"), "testdata/crds.yaml")
	p.crossplaneFlags = crossplaneFlags
	crossplane = p.startCrossplane(t)
	p.templating = p.startFunction(t, testkit.GoTemplating)
	p.createXRDs(t)
	return p, crossplane
}

func (p *plane) createXRDs(t testing.TB) {
	for _, xrd := range p.createAll(t, testkit.ReadFile(t, "testdata/xrds.yaml")) {
		p.await(t, xrd, "Established")
	}
	for _, kind := range []string{"Stack", "App", "XLegacy", "Legacy"} {
		testkit.Eventually(t, func() error { return p.List(t.Context(), list("example.org/v1", kind)) })
	}
}

func (p *plane) core(t testing.TB, args ...string) *exec.Cmd {
	cmd := exec.Command(testkit.Tool(t, "crossplane-core"), append(append([]string{"core"}, args...), "--enable-webhooks=false")...)
	cmd.Env = []string{"KUBECONFIG=" + p.kubeconfig, "HOME=" + t.TempDir()}
	return cmd
}

// startCrossplane runs Crossplane, as the last arguments of a wrapper if one is given.
func (p *plane) startCrossplane(t testing.TB, wrapper ...string) *testkit.Process {
	port := func(address string) string {
		_, port, err := net.SplitHostPort(address)
		testkit.Must(t, err)
		return port
	}
	p.metrics = testkit.FreeAddress(t)
	core := p.core(t,
		"start", "--tls-client-certs-dir", p.clientCerts, "--xpkg-cache-dir", t.TempDir(),
		"--metrics-port", port(p.metrics), "--health-probe-port", port(testkit.FreeAddress(t)),
	)
	args := slices.Concat(wrapper, core.Args, p.crossplaneFlags)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = core.Env
	return testkit.Serve(t, cmd, p.metrics)
}

// A function is a function's process behind mTLS.
type function struct {
	*testkit.Process

	// restart serves on the same address again, for as long as the control plane runs.
	restart func()
}

// startFunction starts a function, and tells Crossplane where it is.
func (p *plane) startFunction(t testing.TB, name string, args ...string) *function {
	return p.startFunctionAt(t, testkit.Tool(t, name), args...)
}

func (p *plane) startFunctionAt(t testing.TB, path string, args ...string) *function {
	f, name, address := &function{}, filepath.Base(path), testkit.FreeAddress(t)
	f.restart = func() {
		f.Process = testkit.Serve(t, exec.Command(path, append(args, "--tls-certs-dir", p.certs, "--address", address)...), address)
	}
	f.restart()
	p.registerFunction(t, name, address)
	return f
}

func (p *plane) registerFunction(t testing.TB, name, address string) {
	// Paused, or the package manager would try to pull the image.
	revision := p.create(t, fmt.Sprintf(`
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata: {name: %s, labels: {pkg.crossplane.io/package: %[1]s}, annotations: {crossplane.io/paused: "true"}}
spec: {image: "127.0.0.1:5000/local/%[1]s:v0.0.0", desiredState: Active, revision: 1}`, name))
	p.patchStatus(t, revision, fmt.Sprintf("{endpoint: %q, capabilities: [composition]}", address))
}

func object(source string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: testkit.Struct(source).AsMap()}
}

func (p *plane) create(t testing.TB, source string) *unstructured.Unstructured {
	t.Helper()
	o := object(source)
	testkit.Must(t, p.Create(t.Context(), o))
	return o
}

func (p *plane) createAll(t testing.TB, manifests string) []*unstructured.Unstructured {
	t.Helper()
	all := testkit.Decode[unstructured.Unstructured](t, strings.NewReader(manifests))
	for _, o := range all {
		testkit.Must(t, p.Create(t.Context(), o, client.FieldValidation("Strict")))
	}
	return all
}

// crdFields are the fields besides metadata of a CRD with no status, and its name.
func crdFields(apiVersion, kind, scope string) (fields, name string) {
	group, version, _ := strings.Cut(apiVersion, "/")
	plural := strings.ToLower(kind) + "s"
	return fmt.Sprintf("apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: %s, scope: %s, names: {kind: %s, plural: %s}, "+
		"versions: [{name: %s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: "+
		"{spec: {type: object, x-kubernetes-preserve-unknown-fields: true} } } } }] }", group, scope, kind, plural, version), plural + "." + group
}

// createStandIn installs a CRD with no status, in place of another project's.
func (p *plane) createStandIn(t testing.TB, apiVersion, kind, scope string) *unstructured.Unstructured {
	fields, name := crdFields(apiVersion, kind, scope)
	// Kubernetes asks for this annotation in its own API groups.
	crd := p.create(t, "{"+fields+", metadata: {name: "+name+`, annotations: {api-approved.kubernetes.io: "unapproved, a stand-in"}}}`)
	p.await(t, crd, "Established")
	return crd
}

// refresh reads an object again, into a copy.
func (p *plane) refresh(t testing.TB, o *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	current := o.DeepCopy()
	return current, p.Get(t.Context(), client.ObjectKeyFromObject(o), current)
}

func mergePatch(t testing.TB, source string) client.Patch {
	raw, err := testkit.Struct(source).MarshalJSON()
	testkit.Must(t, err)
	return client.RawPatch(types.MergePatchType, raw)
}

// patchStatus stands in for a controller, as none runs here.
func (p *plane) patchStatus(t testing.TB, o *unstructured.Unstructured, status string) {
	t.Helper()
	testkit.Must(t, p.Status().Patch(t.Context(), o, mergePatch(t, "status: "+status)))
}

// await waits until an object has a condition that is True, for its current
// generation if the condition names one.
func (p *plane) await(t testing.TB, o *unstructured.Unstructured, conditionType string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		current, err := p.refresh(t, o)
		c := testkit.Condition(current, conditionType)
		if err == nil && (c.Status != "True" || c.ObservedGeneration != 0 && c.ObservedGeneration != current.GetGeneration()) {
			err = fmt.Errorf("want %s=True on %s %s, got %v", conditionType, o.GetKind(), o.GetName(), current.Object["status"])
		}
		return err
	})
}

func list(apiVersion, kind string) *unstructured.UnstructuredList {
	l := &unstructured.UnstructuredList{}
	l.SetAPIVersion(apiVersion)
	l.SetKind(kind + "List")
	return l
}

// record watches an object, which need not exist yet. The function it returns
// gives every version of the object from then until it is called.
func (p *plane) record(t testing.TB, o *unstructured.Unstructured) func() []*unstructured.Unstructured {
	// A watch with no version would ask for the newest, which an older etcd can't tell the watch cache.
	var versions []*unstructured.Unstructured
	from := &metav1.ListOptions{ResourceVersion: "0"}
	first, err := p.refresh(t, o)
	if testkit.Must(t, client.IgnoreNotFound(err)); err == nil {
		versions, from.ResourceVersion = append(versions, first), first.GetResourceVersion()
	}
	w, err := p.Watch(t.Context(), list(o.GetAPIVersion(), o.GetKind()),
		&client.ListOptions{Namespace: o.GetNamespace(), Raw: from}, client.MatchingFields{"metadata.name": o.GetName()})
	testkit.Must(t, err)
	t.Cleanup(w.Stop)

	return func() []*unstructured.Unstructured {
		t.Helper()
		last, err := p.refresh(t, o)
		testkit.Must(t, err)
		for len(versions) == 0 || versions[len(versions)-1].GetResourceVersion() != last.GetResourceVersion() {
			event := <-w.ResultChan()
			version, ok := event.Object.(*unstructured.Unstructured)
			if !ok {
				t.Fatalf("the watch on %s ended with %v", o.GetName(), event)
			}
			versions = append(versions, version)
		}
		return versions
	}
}
