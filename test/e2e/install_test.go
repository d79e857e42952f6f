//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func install(t *testing.T, ref string) {
	// Init installs the CRDs too, but can fail by using them before they are served.
	p := startAPIServer(t, testkit.Tool(t, "crossplane-crds"))
	p.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: crossplane-system}}")
	p.create(t, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: crossplane, namespace: crossplane-system}}")
	testkit.Run(t, p.core(t, "init", "--cr-ds-path", testkit.Tool(t, "crossplane-crds"),
		"--tlsca-secret-name", "crossplane-root-ca", "--tls-client-secret-name", "crossplane-tls-client"))

	// Crossplane uses the client certificate that it generated. function-go-templating keeps
	// the test's own certificate, so each must also trust the other's CA.
	generated := p.saveSecret(t, "crossplane-tls-client")
	bothCAs := []byte(testkit.ReadFile(t, filepath.Join(generated, "ca.crt")) + testkit.ReadFile(t, filepath.Join(p.certs, "ca.crt")))
	for _, dir := range []string{generated, p.certs} {
		testkit.Must(t, os.WriteFile(filepath.Join(dir, "ca.crt"), bothCAs, 0o600))
	}
	p.clientCerts = generated

	// In place of the cluster's DNS and its Service, Crossplane alone sees this hosts file.
	hosts := testkit.WriteFile(t, "127.0.0.1 function-always-ready.crossplane-system\n")
	p.startCrossplane(t, "unshare", "--mount", "/bin/sh", "-c", `/bin/mount --bind "$0" /etc/hosts && exec "$@"`, hosts)

	// The manifests are the manual's own, with the package's address filled in.
	manual := testkit.CodeBlocks(t, "../../docs/operating.md", "yaml")
	apply := func(manifests string) {
		manifests = regexp.MustCompile(`package: \S+`).ReplaceAllString(manifests, "package: "+ref)
		for _, o := range testkit.Decode[unstructured.Unstructured](t, strings.NewReader(manifests)) {
			testkit.Must(t, p.Apply(t.Context(), client.ApplyConfigurationFromUnstructured(o), client.FieldOwner("test")))
		}
	}
	apply(manual[0])

	testkit.Eventually(t, func() error {
		revisions := list("pkg.crossplane.io/v1", "FunctionRevision")
		if err := p.List(t.Context(), revisions); err != nil || len(revisions.Items) != 1 {
			return fmt.Errorf("want one revision, got %d: %w", len(revisions.Items), err)
		}
		r := &revisions.Items[0]
		state, _, _ := unstructured.NestedString(r.Object, "spec", "desiredState")
		capabilities, _, _ := unstructured.NestedStringSlice(r.Object, "status", "capabilities")
		if state != "Active" || testkit.Condition(r, "RevisionHealthy").Status != "True" || !slices.Equal(capabilities, []string{"composition"}) {
			return fmt.Errorf("want a healthy, active revision for compositions, got %s with %v", state, r.Object["status"])
		}
		return nil
	})

	var container corev1.Container
	awaitDeployment := func(want string) {
		testkit.Eventually(t, func() error {
			var all appsv1.DeploymentList
			if err := p.List(t.Context(), &all); err != nil || len(all.Items) != 1 {
				return fmt.Errorf("want one Deployment, got %d: %w", len(all.Items), err)
			}
			spec := all.Items[0].Spec
			container = spec.Template.Spec.Containers[0]
			c := container
			got := fmt.Sprintf("%d of %s, pull secrets %v, memory %v to %v",
				*spec.Replicas, c.Image, spec.Template.Spec.ImagePullSecrets, c.Resources.Requests.Memory(), c.Resources.Limits.Memory())
			if got != want {
				return fmt.Errorf("got %s, want %s", got, want)
			}
			return nil
		})
	}
	awaitDeployment("1 of " + ref + ", pull secrets [], memory 0 to 0")

	p.create(t, `{apiVersion: v1, kind: Secret, metadata: {name: registry-login, namespace: crossplane-system}, `+
		`type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '{"auths": {}}'}}`)
	apply(manual[1])
	awaitDeployment("2 of " + ref + ", pull secrets [{registry-login}], memory 64Mi to 512Mi")

	// No kubelet runs here, so we run the Deployment's container ourselves.
	root, entrypoint := unpack(t, ref, runtime.GOARCH)
	runAsAContainer(t, root, entrypoint, p.saveSecret(t, "function-always-ready-tls-server"), container)
	p.turnsAnXRReady(t)
}

// saveSecret waits for a Secret of certificates that Crossplane generates, and returns a directory with its files.
func (p *plane) saveSecret(t *testing.T, name string) string {
	var secret corev1.Secret
	testkit.Eventually(t, func() error {
		if err := p.Get(t.Context(), client.ObjectKey{Namespace: "crossplane-system", Name: name}, &secret); err != nil || len(secret.Data) == 0 {
			return fmt.Errorf("%s has no certificates: %w", name, err)
		}
		return nil
	})
	dir := t.TempDir()
	for file, content := range secret.Data {
		testkit.Must(t, os.WriteFile(filepath.Join(dir, file), content, 0o600))
	}
	return dir
}

func (p *plane) turnsAnXRReady(t *testing.T) {
	p.startFunction(t, testkit.GoTemplating)
	p.createXRDs(t)
	s := p.newStack(t, "installed", resources{"map": configMap}).start(accepted)
	s.expect("map")
	s.setSteps(defaults)
	p.await(t, s.xr, "Ready")
	s.expect("")
}
