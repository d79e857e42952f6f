package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// testLimits are still ample for a request that the fake server answers.
var testLimits = limits{kind: 6 * time.Second, cluster: 12 * time.Second, slow: time.Second}

func TestSaysWhyItCannotConnect(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, silent.Close()) })
	kubeconfig := func(address string) string { return testkit.Kubeconfig(t, "https://"+address, "") }
	for want, options := range map[string]Options{
		`cannot read the cluster of context "test"`: {Kubeconfig: kubeconfig(testkit.FreeAddress(t))},
		"no useful answer in time":                  {Kubeconfig: kubeconfig(silent.Addr().String()), limits: limits{kind: time.Millisecond}},
		`"typo" does not exist`:                     {Kubeconfig: kubeconfig(testkit.FreeAddress(t)), Context: "typo"},
		"absent.yaml: no such file":                 {Kubeconfig: "absent.yaml"},
	} {
		if _, err := Connect(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARequestWithNoAnswerCostsOnlyItself(t *testing.T) {
	t.Parallel()
	client, _ := connect(t, app("shop", "", "v1 ConfigMap hung", "v1 ConfigMap throttled", "v1 ConfigMap dropped", "v1 ConfigMap fine")+doc("v1", "ConfigMap", "fine", ""),
		testkit.Hang("/hung$"), testkit.Throttle("/throttled$"), testkit.Drop("/dropped$"))
	want := map[string]Problem{"hung": Unreadable, "throttled": Unreadable, "dropped": Unreadable, "fine": NoProblem}
	if diff := cmp.Diff(want, problemsOf(readShop(t, client).Children)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestAKindThatHangsHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	refs := append(slices.Repeat([]string{"v1 ConfigMap hung"}, 200), "example.org/v1 App inner")
	client, server := connect(t,
		app("shop", "", refs...)+app("inner", "", "v1 Secret token")+doc("v1", "ConfigMap", "hung", "")+doc("v1", "Secret", "token", ""),
		testkit.Hang("/hung$"))
	children := readShop(t, client).Children

	details := map[string]int{}
	for _, n := range children[:200] {
		details[n.Detail]++
	}
	requests := server.Requests()
	isHung := func(r string) bool { return strings.HasSuffix(r, "/hung") }
	if !isHung(requests[len(requests)-1]) || children[200].Children[0].Object == nil {
		t.Errorf("the nested XR's Secret was read last, or not at all")
	}
	// A request may be cancelled on its way.
	asked := len(slices.DeleteFunc(requests, func(r string) bool { return !isHung(r) }))
	timedOut, notAsked := details[errTimedOut.Error()], details[errNotAsked.Error()]
	if timedOut < asked || timedOut > asked+maxParallelRequests || notAsked == 0 || timedOut+notAsked != 200 {
		t.Errorf("after %d requests, got %v", asked, details)
	}
}

// The tests of the rule itself run on a fake clock.

// answerAfter is a request that takes a time, and then ends with an error.
func answerAfter(d time.Duration, err error) func(context.Context) error {
	return func(ctx context.Context) error {
		select {
		case <-time.After(d):
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

var hang = answerAfter(time.Hour, nil)

// askAll makes requests as one batch, and returns how many succeeded.
func askAll(ctx context.Context, c *clock, requests ...func(context.Context) error) int {
	var succeeded atomic.Int64
	b := c.openBatch(ctx)
	defer b.close()
	b.each(len(requests), maxParallelRequests, func(i int) {
		if b.ask(requests[i]) == nil {
			succeeded.Add(1)
		}
	})
	return int(succeeded.Load())
}

func times(n int, request func(context.Context) error) []func(context.Context) error {
	return slices.Repeat([]func(context.Context) error{request}, n)
}

func TestFailuresCostOnlyThemselves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &clock{limits: defaultLimits}
		dropped, slow := answerAfter(0, io.ErrUnexpectedEOF), answerAfter(15*time.Second, nil)
		requests := slices.Concat(times(2*maxParallelRequests, hang), times(100, dropped), times(2000, slow))
		if got := askAll(t.Context(), c, requests...); got != 2000 {
			t.Errorf("%d of 2000 slow requests got their answer", got)
		}
	})
}

func TestWaitingEndsWithin30SecondsOfTheLastUsefulAnswer(t *testing.T) {
	for name, failing := range map[string]func(context.Context) error{
		"hanging":    hang,
		"throttled":  answerAfter(10*time.Second, apierrors.NewTooManyRequests("", 1)),
		"a slow 500": answerAfter(time.Second, apierrors.NewInternalError(io.EOF)),
	} {
		synctest.Test(t, func(t *testing.T) {
			c, start := &clock{limits: defaultLimits}, time.Now()
			for range 100 {
				askAll(t.Context(), c, times(1000, failing)...)
			}
			if waited := time.Since(start); waited > 29*time.Second {
				t.Errorf("%s: waited %v", name, waited)
			}
		})
	}
}

func TestAKindGetsItsTurnAfterOneThatHung(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &clock{limits: defaultLimits}
		askAll(t.Context(), c, hang)
		// Our own work is no silence of the cluster's.
		time.Sleep(time.Minute)
		if askAll(t.Context(), c, answerAfter(5*time.Second, nil)) != 1 {
			t.Error("the next kind got too little time")
		}
		if askAll(t.Context(), c, answerAfter(19*time.Second, nil)) != 1 {
			t.Error("a useful answer did not restore the whole time")
		}
	})
}

func TestEventsGetTheirTurnAfterKindsThatHung(t *testing.T) {
	ask := func(ctx context.Context, c *clock, p patience, request func(context.Context) error) error {
		b := c.openBatchWith(ctx, p)
		defer b.close()
		return b.ask(request)
	}
	for name, tc := range map[string]struct {
		hanging []patience
		takes   time.Duration
	}{
		"the revisions, on both tries": {[]patience{usually, onASecondTry}, 4 * time.Second},
		"many kinds":                   {slices.Repeat([]patience{usually}, 9), time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			c, start := &clock{limits: defaultLimits}, time.Now()
			for _, p := range tc.hanging {
				if ask(t.Context(), c, p, hang) == nil {
					t.Fatal("it got an answer")
				}
			}
			if err := ask(t.Context(), c, evenIfLate, answerAfter(tc.takes, nil)); err != nil || time.Since(start) > 29*time.Second {
				t.Errorf("%s: got %v after %v", name, err, time.Since(start))
			}
		})
	}
}

func TestRevisionsThatHangDontCostTheEvents(t *testing.T) {
	t.Parallel()
	xr := doc("example.org/v1", "App", "shop", "spec: {crossplane: {compositionRef: {name: a}, compositionRevisionRef: {name: a-1}}}")
	event := doc("v1", "Event", "e", "type: Warning, involvedObject: {uid: shop}, message: hello")
	client, server := connect(t, xr+event, testkit.Hang("revisions"))
	root := readShop(t, client)
	if events, err := client.Events(t.Context(), Warning, []*Node{root}); err != nil || len(events[root]) != 1 || root.Revisions.Error == "" {
		t.Errorf("got %v and %v after %q", events, err, server.Requests())
	}
}

func TestEventsThatHangAreGivenUpOnOnce(t *testing.T) {
	t.Parallel()
	client, server := connect(t, app("shop", ""), testkit.Hang("/events$"))
	root := readShop(t, client)
	for _, eventType := range []string{Warning, Normal} {
		if _, err := client.Events(t.Context(), eventType, []*Node{root}); !errors.Is(err, errTimedOut) {
			t.Errorf("got %v", err)
		}
	}
	if asked := slices.DeleteFunc(server.Requests(), func(r string) bool { return !strings.Contains(r, "/events") }); len(asked) != 1 {
		t.Errorf("got %q", asked)
	}
}

func TestAnExpiredLoginEndsTheRun(t *testing.T) {
	client, _ := connect(t, app("shop", "", "v1 ConfigMap map")+doc("v1", "ConfigMap", "map", ""), testkit.Refuse("/map$", http.StatusUnauthorized))
	if _, err := client.Tree(t.Context(), "app", "shop"); err == nil || !strings.Contains(err.Error(), "Unauthorized") {
		t.Errorf("got %v", err)
	}
}

func TestALoginMayTakeLongerThanARequest(t *testing.T) {
	t.Parallel()
	server := testkit.NewAPIServer(t, app("shop", ""))
	const version = "client.authentication.k8s.io/v1"
	login := fmt.Sprintf(`sleep %v; echo '{"apiVersion": %q, "kind": "ExecCredential", "status": {"token": "a"}}'`, testLimits.kind.Seconds()+1, version)
	kubeconfig := testkit.Kubeconfig(t, server.URL, fmt.Sprintf("exec: {apiVersion: %s, interactiveMode: Never, command: sh, args: [-c, %q]}", version, login))
	client, err := Connect(t.Context(), Options{Kubeconfig: kubeconfig, Namespace: "web", limits: testLimits})
	testkit.Must(t, err)
	if root := readShop(t, client); root.Object == nil {
		t.Errorf("got %+v", root)
	}
}

func TestAbsenceAndRefusalAreUsefulAnswers(t *testing.T) {
	for _, answer := range []error{apierrors.NewNotFound(schema.GroupResource{}, "a"), apierrors.NewForbidden(schema.GroupResource{}, "a", io.EOF)} {
		synctest.Test(t, func(t *testing.T) {
			requests := append(times(1000, answerAfter(time.Second, answer)), answerAfter(0, nil))
			if askAll(t.Context(), &clock{limits: defaultLimits}, requests...) != 1 {
				t.Errorf("the last request was not made after 1000 times %v", answer)
			}
		})
	}
}

func TestAListMayTakeLongWhileItsItemsKeepComing(t *testing.T) {
	t.Parallel()
	const items = 8
	trickle := func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, "/apps") {
			return false
		}
		// The client reports a broken response.
		_, _ = io.WriteString(w, `{"items": [{}`)
		for range items - 1 {
			_ = http.NewResponseController(w).Flush()
			time.Sleep(testLimits.kind / (items - 2))
			_, _ = io.WriteString(w, ",{}")
		}
		_, _ = io.WriteString(w, "]}")
		return true
	}
	client, _ := connect(t, app("shop", ""), trickle)
	if scan, err := client.Scan(t.Context(), false); err != nil || scan.Missed != nil || scan.Total != items {
		t.Errorf("got %+v and %v", scan, err)
	}
}

func TestWaitingForDiscoveryCountsAsSilence(t *testing.T) {
	t.Parallel()
	client, _ := connect(t, app("shop", "")+doc("down.io/v1", "Thing", "a", ""), testkit.Hang("^/apis/down.io/"))
	if client.clock.silence != testLimits.kind {
		t.Errorf("got %v", client.clock.silence)
	}
}
