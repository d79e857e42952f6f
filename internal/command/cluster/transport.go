package cluster

import (
	"net/http"
	"sync/atomic"
)

// A transport counts requests, and notes the API server's time.
type transport struct {
	next     http.RoundTripper
	progress func(requests int)

	requests atomic.Int64

	// serverTime is the date of the latest response, in Unix seconds.
	serverTime atomic.Int64
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if n := t.requests.Add(1); t.progress != nil {
		t.progress(int(n))
	}
	rsp, err := t.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	if date, err := http.ParseTime(rsp.Header.Get("Date")); err == nil {
		t.serverTime.Store(date.Unix())
	}
	return rsp, nil
}
