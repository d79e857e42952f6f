// Package cluster reads XRs, their revisions and their resources from a cluster. It
// only gets and lists, and of a Secret it reads only the metadata.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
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

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const (
	// maxParallelRequests is the only limit on our pace. client-go's own would allow
	// five requests a second.
	maxParallelRequests = 8
)

// Options say which cluster to read. Empty ones mean what they do to kubectl.
type Options struct {
	Kubeconfig, Context, Namespace string

	// Progress, if set, is called before each request, from any goroutine, with the number so far.
	Progress func(requests int)

	// timeout is 0 for requestTimeout. Tests shorten it.
	timeout time.Duration
}

// A Client reads one cluster. Its methods must be called one at a time.
type Client struct {
	// Context and Namespace are those in use.
	Context, Namespace string

	objects   dynamic.Interface
	metadata  metadata.Interface
	discovery *discovery.DiscoveryClient
	types     *types
	transport *transport
	patience  patience

	revisions revisionCache
	schemas   schemaCache
}

// silenceClientGo keeps it from logging the errors that it also returns. Its logger is global.
var silenceClientGo = sync.OnceFunc(func() { klog.SetLogger(logr.Discard()) })

// Connect loads the kubeconfig, and learns the cluster's types.
func Connect(ctx context.Context, o Options) (*Client, error) {
	silenceClientGo()
	c := &Client{
		transport: &transport{progress: o.Progress},
		patience:  patience{timeout: cmp.Or(o.timeout, requestTimeout), unanswered: map[schema.GroupVersionResource]int{}},
		revisions: revisionCache{byName: map[string]Revisions{}, byComposition: map[string]Revisions{}},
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
	if c.objects, err = dynamic.NewForConfigAndClient(config, httpClient); err != nil {
		return err
	}
	if c.metadata, err = metadata.NewForConfigAndClient(config, httpClient); err != nil {
		return err
	}
	// Discovery takes no context, and tries twice.
	timed := *httpClient
	timed.Timeout = c.patience.timeout / 2
	if c.discovery, err = discovery.NewDiscoveryClientForConfigAndClient(config, &timed); err != nil {
		return err
	}

	// A small request logs in, and finds a silent server early.
	version := c.discovery.RESTClient().Get().AbsPath("/version").URL().String()
	if err := within(ctx, min(connectTimeout, c.patience.timeout), func(ctx context.Context) error { return ping(ctx, httpClient, version) }); err != nil {
		return err
	}
	c.types, err = discoverTypes(c.discovery)
	return err
}

// ping takes any answer, even a refusal.
func ping(ctx context.Context, client *http.Client, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	rsp, err := client.Do(req)
	if err != nil {
		return err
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
