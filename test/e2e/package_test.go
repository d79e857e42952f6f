//go:build e2e && linux

package e2e

import (
	"archive/tar"
	"debug/elf"
	"io"
	"log"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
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
	corev1 "k8s.io/api/core/v1"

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
				servesWithNoArguments(t, root, entrypoint)
			}
		})
	}
	t.Run("Crossplane installs it and calls it", func(t *testing.T) { install(t, ref) })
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

// runAsAContainer starts the entrypoint as PID 1 and UID 2000, with no file in sight but its certificates.
func runAsAContainer(t *testing.T, root, entrypoint, certs string, container corev1.Container) *testkit.Process {
	// Crossplane gives it no address, so it listens on every interface.
	if interfaces, err := net.Interfaces(); err != nil || slices.ContainsFunc(interfaces, func(i net.Interface) bool {
		return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0
	}) {
		t.Fatalf("this test needs the network namespace of test/isolate (error: %v)", err)
	}
	cmd := exec.Command(entrypoint, container.Args...)
	for _, v := range container.Env {
		cmd.Env = append(cmd.Env, v.Name+"="+v.Value)
		if v.Name == certsVariable {
			testkit.Must(t, os.CopyFS(filepath.Join(root, v.Value), os.DirFS(certs)))
		}
	}
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Chroot:      root,
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWPID,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: 2000, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: 2000, HostID: os.Getgid(), Size: 1}},
	}
	return testkit.Serve(t, cmd, "127.0.0.1:9443")
}

const certsVariable = "TLS_SERVER_CERTS_DIR"

func servesWithNoArguments(t *testing.T, root, entrypoint string) {
	certs := testkit.Certificates(t)
	process := runAsAContainer(t, root, entrypoint, certs, corev1.Container{Env: []corev1.EnvVar{{Name: certsVariable, Value: "/tls"}}})

	expectMarks(t, testkit.Dial(t, "127.0.0.1:9443", testkit.ClientTLS(t, certs, certs)))
	if want := "version=" + os.Getenv("VERSION") + " "; !strings.Contains(process.Output(t), want) {
		t.Errorf("want %q in the log", want)
	}
	if !strings.Contains(testkit.Metrics(t, "127.0.0.1:8080"), "grpc_server_handled_total") {
		t.Error("port 8080 serves no gRPC metrics")
	}
	if code := process.Stop(t, syscall.SIGTERM); code != 0 {
		t.Errorf("exit %d after SIGTERM", code)
	}
}

func expectMarks(t *testing.T, conn *grpc.ClientConn) {
	state := &fnv1.State{Resources: map[string]*fnv1.Resource{"a": {Resource: testkit.Struct("{" + configMap + "}")}}}
	rsp, err := fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), &fnv1.RunFunctionRequest{Observed: state, Desired: state})
	if err != nil || rsp.GetDesired().GetResources()["a"].GetReady() != fnv1.Ready_READY_TRUE {
		t.Errorf("want the ConfigMap marked, got %v (error: %v)", rsp, err)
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
