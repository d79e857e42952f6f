package cluster

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// errNoAnswer ends a request that took too long.
var errNoAnswer = errors.New("the API server did not answer in time")

// A transport counts requests, and limits the time of each. It sits below client-go's
// credential plugins, so the time that a user takes to log in is not counted.
type transport struct {
	next     http.RoundTripper
	timeout  time.Duration
	progress func(requests int)

	requests atomic.Int64

	// serverTime is the date of the latest response, in Unix seconds.
	serverTime atomic.Int64
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	t.progress(int(t.requests.Add(1)))
	timeout := t.timeout
	// The server's version is the first request. An object of that name has /api in its path.
	if strings.HasSuffix(req.URL.Path, "/version") && !strings.Contains(req.URL.Path, "/api") {
		timeout = min(timeout, connectTimeout)
	}
	ctx, cancel := context.WithTimeoutCause(req.Context(), timeout, errNoAnswer)
	rsp, err := t.next.RoundTrip(req.WithContext(ctx))
	if err != nil {
		defer cancel()
		return nil, causeOf(ctx, err)
	}
	if date, err := http.ParseTime(rsp.Header.Get("Date")); err == nil {
		t.serverTime.Store(date.Unix())
	}
	rsp.Body = timedBody{rsp.Body, ctx, cancel}
	return rsp, nil
}

// A timedBody is read within the time of its request.
type timedBody struct {
	io.ReadCloser

	ctx    context.Context
	cancel context.CancelFunc
}

func (b timedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	return n, causeOf(b.ctx, err)
}

func (b timedBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}

// causeOf names a timeout the same way for HTTP/1 and HTTP/2.
func causeOf(ctx context.Context, err error) error {
	if err != nil && errors.Is(context.Cause(ctx), errNoAnswer) {
		return errNoAnswer
	}
	return err
}
