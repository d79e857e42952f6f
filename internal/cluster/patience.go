package cluster

import (
	"context"
	"errors"
	"net/http/httptrace"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	connectTimeout = 5 * time.Second

	// requestTimeout limits a request with all its retries. Once one has gone unanswered, the
	// rest get shortTimeout, so that twenty that hang still end within 30 seconds.
	requestTimeout = 20 * time.Second
	shortTimeout   = 3 * time.Second

	// maxUnanswered is how many requests for one kind may go unanswered before we stop asking for it.
	maxUnanswered = maxParallelRequests
)

var errNoAnswer = errors.New("the API server did not answer in time")

// patience keeps requests that get no answer from holding up the rest.
type patience struct {
	timeout time.Duration

	mu         sync.Mutex
	unanswered map[schema.GroupVersionResource]int
}

// ask makes a request for a kind, within the time that it may take.
func (p *patience) ask(ctx context.Context, resource schema.GroupVersionResource, request func(context.Context) error) error {
	p.mu.Lock()
	timeout, isGivenUp := p.timeout, p.unanswered[resource] >= maxUnanswered
	p.mu.Unlock()
	if isGivenUp {
		return errNoAnswer
	}

	err := within(ctx, timeout, request)
	if _, isAnswer := errors.AsType[*apierrors.StatusError](err); err != nil && !isAnswer {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.timeout = min(p.timeout, shortTimeout)
		p.unanswered[resource]++
	}
	return err
}

// within ends a request after a time. That starts when it first needs a connection, so the time that a user takes to log in is not counted.
func within(ctx context.Context, timeout time.Duration, request func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	start := sync.OnceFunc(func() {
		timer := time.AfterFunc(timeout, func() { cancel(errNoAnswer) })
		context.AfterFunc(ctx, func() { timer.Stop() })
	})

	err := request(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GetConn: func(string) { start() }}))
	if err != nil && errors.Is(context.Cause(ctx), errNoAnswer) {
		return errNoAnswer
	}
	return err
}
