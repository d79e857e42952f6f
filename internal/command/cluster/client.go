// Package cluster reads XRs, their revisions and their resources from a cluster. It
// only gets and lists, and of a Secret it reads only the metadata.
package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // kubectl accepts auth-provider: oidc.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const (
	connectTimeout   = 5 * time.Second
	discoveryTimeout = 10 * time.Second
)

// Options say which cluster to read. Empty ones mean what they do to kubectl.
type Options struct {
	Kubeconfig, Context, Namespace string

	// Progress, if set, is called before each request, from any goroutine, with the number so far.
	Progress func(requests int)

	// limits are zero for defaultLimits. Tests shorten them.
	limits limits
}

// A Client reads one cluster. Its methods must be called one at a time.
type Client struct {
	// Context and Namespace are those in use.
	Context, Namespace string

	rest      *rest.RESTClient
	objects   dynamic.Interface
	metadata  metadata.Interface
	types     *types
	transport *transport
	clock     *clock
	schemas   schemaCache
	functions map[string]string

	// eventErrors holds the error of each namespace whose events could not be listed, so that we don't wait for them twice.
	eventErrors map[string]error
}

// silenceClientGo keeps it from logging the errors that it also returns. Its logger is global.
var silenceClientGo = sync.OnceFunc(func() { klog.SetLogger(logr.Discard()) })

// Connect loads the kubeconfig, and learns the cluster's types.
func Connect(ctx context.Context, o Options) (*Client, error) {
	silenceClientGo()
	c := &Client{
		transport:   &transport{progress: o.Progress},
		clock:       &clock{limits: cmp.Or(o.limits, defaultLimits)},
		eventErrors: map[string]error{},
		schemas: schemaCache{
			documents: map[schema.GroupVersion]map[string]json.RawMessage{},
			decoded:   map[object.Type]*object.Object{},
		},
	}
	c.transport.serverTime.Store(time.Now().Unix())
	config, err := c.loadConfig(o)
	if err != nil {
		return nil, err
	}
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	config.Dial = (&net.Dialer{Timeout: connectTimeout}).DialContext
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		c.transport.next = next
		return c.transport
	})
	if err := c.connect(ctx, config); err != nil {
		return nil, c.cannotRead(err)
	}
	return c, nil
}

func (c *Client) loadConfig(o Options) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = o.Kubeconfig
	// Reading must not move an old kubeconfig to its new place.
	rules.MigrationRules = nil
	overrides := &clientcmd.ConfigOverrides{CurrentContext: o.Context}
	overrides.Context.Namespace = o.Namespace
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)

	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("found no kubeconfig with a current context; set KUBECONFIG, or pass --kubeconfig or --context")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load the kubeconfig: %s", text.QuoteMessage(err.Error()))
	}
	raw, err := loader.RawConfig()
	if err != nil {
		return nil, err
	}
	c.Context = cmp.Or(o.Context, raw.CurrentContext, "in-cluster")
	c.Namespace, _, err = loader.Namespace()
	return config, err
}

func (c *Client) connect(ctx context.Context, config *rest.Config) error {
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return err
	}
	if c.rest, err = rest.UnversionedRESTClientForConfigAndClient(dynamic.ConfigFor(config), httpClient); err != nil {
		return err
	}
	c.objects = dynamic.New(c.rest)
	if c.metadata, err = metadata.NewForConfigAndClient(config, httpClient); err != nil {
		return err
	}
	version := c.rest.Get().AbsPath("/version").URL().String()
	if err := logIn(ctx, httpClient, version, min(connectTimeout, c.clock.kind)); err != nil {
		return err
	}

	// Discovery takes no context, so it can't be part of a batch.
	timed := *httpClient
	timed.Timeout = min(discoveryTimeout, c.clock.kind)
	discoveryClient, err := discovery.NewDiscoveryClientForConfigAndClient(config, &timed)
	if err != nil {
		return err
	}
	started := time.Now()
	if c.types, err = discoverTypes(discoveryClient); err != nil {
		return err
	}
	if len(c.types.unavailable) > 0 {
		c.clock.silence = min(time.Since(started), timed.Timeout)
	}
	return nil
}

// logIn makes a small request, which also finds a silent server early. It takes any answer, even a refusal.
// The timeout starts when it needs a connection, so the time that a user takes to log in is not counted.
func logIn(ctx context.Context, client *http.Client, url string, timeout time.Duration) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	startTimer := func(string) { time.AfterFunc(timeout, func() { cancel(errTimedOut) }) }
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GetConn: startTimer})
	req, err := http.NewRequestWithContext(traced, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	rsp, err := client.Do(req)
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return rsp.Body.Close()
}

// Requests returns how many requests the client has made.
func (c *Client) Requests() int {
	return int(c.transport.requests.Load())
}

// Now returns the time of the API server's latest response. The cluster's timestamps go by its clock, and not by ours.
func (c *Client) Now() time.Time {
	return time.Unix(c.transport.serverTime.Load(), 0)
}
