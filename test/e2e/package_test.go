//go:build e2e && linux

package e2e

import (
	"archive/tar"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// TestPackage takes what make package built through a registry on loopback.
func TestPackage(t *testing.T) {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	ref := server.Listener.Addr().String() + "/test/function-always-ready:" + os.Getenv("VERSION")
	testkit.Run(t, exec.Command(testkit.Tool(t, "crossplane"), "xpkg", "push", "-f", "../../.out/amd64.xpkg", "-f", "../../.out/arm64.xpkg", ref))

	for arch, machine := range map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64} {
		t.Run("image for "+arch, func(t *testing.T) {
			root, entrypoint := unpack(t, ref, arch)
			binary, err := elf.Open(filepath.Join(root, entrypoint))
			testkit.Must(t, err)
			if binary.Machine != machine || binary.Section(".interp") != nil {
				t.Errorf("want a static binary for %v, got one for %v", machine, binary.Machine)
			}
			testkit.Must(t, binary.Close())
			if arch == runtime.GOARCH {
				runAsCrossplaneDoes(t, root, entrypoint)
			}
		})
	}
	t.Run("the package manager installs it", func(t *testing.T) { install(t, ref) })
}

// unpack returns a directory with the image's entrypoint in it, and its path there.
func unpack(t *testing.T, ref, arch string) (root, entrypoint string) {
	image, err := crane.Pull(ref, crane.WithPlatform(&v1.Platform{OS: "linux", Architecture: arch}))
	testkit.Must(t, err)
	file, err := image.ConfigFile()
	testkit.Must(t, err)
	if c := file.Config; c.User != "2000:2000" || len(c.Entrypoint) != 1 || len(c.Cmd) != 0 {
		t.Fatalf("want user 2000 and no arguments, got %+v", c)
	}

	root, entrypoint = t.TempDir(), file.Config.Entrypoint[0]
	for files := tar.NewReader(mutate.Extract(image)); ; {
		header, err := files.Next()
		testkit.Must(t, err)
		if filepath.Join("/", header.Name) != entrypoint {
			continue
		}
		if header.Mode&0o005 != 0o005 {
			t.Errorf("the entrypoint has mode %o, so not every user can run it", header.Mode)
		}
		content, err := io.ReadAll(files)
		testkit.Must(t, err)
		testkit.Must(t, os.WriteFile(filepath.Join(root, entrypoint), content, 0o700))
		return root, entrypoint
	}
}

// runAsCrossplaneDoes starts the entrypoint as UID 2000, with no arguments and no
// file in sight but its certificates.
func runAsCrossplaneDoes(t *testing.T, root, entrypoint string) {
	// With no arguments it listens on every interface.
	if interfaces, err := net.Interfaces(); err != nil || slices.ContainsFunc(interfaces, func(i net.Interface) bool {
		return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0
	}) {
		t.Fatalf("this test needs the network namespace of test/isolate (error: %v)", err)
	}
	certs := testkit.Certificates(t)
	testkit.Must(t, os.CopyFS(filepath.Join(root, "tls"), os.DirFS(certs)))
	cmd := exec.Command(entrypoint)
	cmd.Dir, cmd.Env = "/", []string{"TLS_SERVER_CERTS_DIR=/tls"}
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Chroot:      root,
		Cloneflags:  syscall.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: 2000, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: 2000, HostID: os.Getgid(), Size: 1}},
	}
	process := testkit.Serve(t, cmd, "127.0.0.1:9443")

	expectMarks(t, testkit.Dial(t, "127.0.0.1:9443", testkit.ClientTLS(t, certs, certs)))
	if want := "version=" + os.Getenv("VERSION") + " "; !strings.Contains(process.Output(t), want) {
		t.Errorf("want %q in the log", want)
	}
	if !strings.Contains(testkit.Metrics(t, "127.0.0.1:8080"), "grpc_server_handled_total") {
		t.Error("port 8080 serves no gRPC metrics")
	}
}

func expectMarks(t *testing.T, conn *grpc.ClientConn) {
	state := &fnv1.State{Resources: map[string]*fnv1.Resource{"a": {Resource: testkit.Object("{" + configMap + "}")}}}
	rsp, err := fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), &fnv1.RunFunctionRequest{Observed: state, Desired: state})
	if err != nil || rsp.GetDesired().GetResources()["a"].GetReady() != fnv1.Ready_READY_TRUE {
		t.Errorf("want the ConfigMap marked, got %v (error: %v)", rsp, err)
	}
}

func install(t *testing.T, ref string) {
	// Init installs the CRDs too, but can fail by using them before they are served.
	p := startAPIServer(t, testkit.Tool(t, "crossplane-crds"))
	p.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: crossplane-system}}")
	p.create(t, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: crossplane, namespace: crossplane-system}}")
	testkit.Run(t, p.core(t, "init", "--cr-ds-path", testkit.Tool(t, "crossplane-crds"),
		"--tlsca-secret-name", "crossplane-root-ca", "--tls-client-secret-name", "crossplane-tls-client"))
	p.startCrossplane(t)

	// The manifests are the manual's own, with the package's address filled in.
	manual := testkit.CodeBlocks(t, "../../docs/operating.md", "yaml")
	manifests := regexp.MustCompile(`package: \S+`).ReplaceAllString(strings.Join(manual, "---\n"), "package: "+ref)
	for _, o := range testkit.Decode[unstructured.Unstructured](t, strings.NewReader(manifests)) {
		testkit.Must(t, p.Create(t.Context(), o, client.FieldValidation("Strict")))
	}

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

	// No kubelet runs here, so the Deployment is as far as the runtime gets.
	var deployments appsv1.DeploymentList
	testkit.Eventually(t, func() error {
		if err := p.List(t.Context(), &deployments); err != nil || len(deployments.Items) == 0 {
			return errors.Join(errors.New("no Deployment"), err)
		}
		return nil
	})
	if c := deployments.Items[0].Spec.Template.Spec.Containers; len(c) != 1 || c[0].Image != ref || len(c[0].Args) != 1 || c[0].Resources.Limits.Memory().IsZero() {
		t.Errorf("want our image with the manual's flag and limit, got %+v", c)
	}
}

// TestGoInstall installs the last commit from a clone, which is gone when the binary runs.
func TestGoInstall(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	testkit.Must(t, err)
	clone, bin := t.TempDir(), t.TempDir()
	testkit.Run(t, exec.Command("git", "clone", "--quiet", "file://"+checkout, clone))
	t.Setenv("GOBIN", bin)
	testkit.Run(t, exec.Command("go", "install", "-C", clone, "."))
	testkit.Must(t, os.RemoveAll(clone))
	t.Chdir(bin)

	address := testkit.FreeAddress(t)
	testkit.Serve(t, exec.Command("./function-always-ready", "--insecure", "--address", address, "--metrics-address="), address)
	expectMarks(t, testkit.Dial(t, address, insecure.NewCredentials()))

	explain := exec.Command("./function-always-ready", "explain", "-")
	explain.Stdin = strings.NewReader("{" + configMap + "}")
	if out := testkit.Run(t, explain); !strings.Contains(out, "1 marked, 0 left") {
		t.Errorf("explain printed:\n%s", out)
	}
}
