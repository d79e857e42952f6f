package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// This file has the one rule for a slow cluster: we stop waiting for a kind once it has gone too long without a useful
// answer. Each kind has a batch of its own, so one that fails holds up no other.

// limits say how long we wait.
type limits struct {
	// kind is how long one kind may go without a useful answer, and cluster how long all of them may.
	kind, cluster time.Duration

	// slow is when a request stops keeping the next one of its batch waiting.
	slow time.Duration
}

var defaultLimits = limits{kind: 20 * time.Second, cluster: 28 * time.Second, slow: 2 * time.Second}

// maxParallelRequests is the most of one kind at a time, slow ones aside. client-go's own limit would be five a second.
const maxParallelRequests = 8

var (
	errTimedOut = errors.New("the API server gave no useful answer in time")
	errNotAsked = errors.New("we did not ask for it, as earlier requests got no useful answer in time")
)

// A clock measures how long we have waited since the last useful answer of any kind. Our own work between requests is not counted.
type clock struct {
	limits

	mu sync.Mutex

	// silence is the time waited up to since. It grows from there while any batch is open.
	silence     time.Duration
	since       time.Time
	openBatches int
}

// update runs a change to the clock, after adding the time since the last one.
func (c *clock) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if c.openBatches > 0 {
		c.silence += now.Sub(c.since)
	}
	c.since = now
	change()
}

// A batch is some requests for one kind.
type batch struct {
	clock *clock

	// ctx ends when the timer does, which each useful answer starts again.
	ctx    context.Context
	cancel context.CancelCauseFunc
	timer  *time.Timer
}

// A patience says how long a batch waits for its first useful answer. It takes how long the cluster has been silent.
type patience func(l limits, silence time.Duration) time.Duration

// usually leaves a quarter of the time for the kinds that come after this one.
func usually(l limits, silence time.Duration) time.Duration {
	return min(l.kind, (l.cluster-silence)*3/4)
}

// onASecondTry is for a kind that we have just asked for in another way. Both tries share its time.
func onASecondTry(l limits, silence time.Duration) time.Duration {
	return min(usually(l, silence), max(l.kind-silence, l.slow))
}

// evenIfLate is for events. They often hold the cause, so they get a moment however long other kinds have taken.
func evenIfLate(l limits, silence time.Duration) time.Duration {
	return max(usually(l, silence), l.slow)
}

// openBatch starts to wait for a kind. The caller must close the batch.
func (c *clock) openBatch(ctx context.Context) *batch {
	return c.openBatchWith(ctx, usually)
}

func (c *clock) openBatchWith(ctx context.Context, p patience) *batch {
	var wait time.Duration
	c.update(func() {
		c.openBatches++
		wait = p(c.limits, c.silence)
	})

	b := &batch{clock: c}
	b.ctx, b.cancel = context.WithCancelCause(ctx)
	b.timer = time.AfterFunc(wait, func() { b.cancel(errTimedOut) })
	if isTooShort := wait < c.slow/2; isTooShort {
		b.cancel(errTimedOut)
	}
	return b
}

func (b *batch) close() {
	b.timer.Stop()
	b.cancel(nil)
	b.clock.update(func() { b.clock.openBatches-- })
}

// noteUsefulAnswer gives this kind, and the cluster, their whole time again.
func (b *batch) noteUsefulAnswer() {
	b.timer.Reset(b.clock.kind)
	b.clock.update(func() { b.clock.silence = 0 })
}

// ask makes a request, unless the batch has run out of time.
func (b *batch) ask(request func(context.Context) error) error {
	hasTimedOut := func() bool { return errors.Is(context.Cause(b.ctx), errTimedOut) }
	if hasTimedOut() {
		return errNotAsked
	}
	err := request(b.ctx)
	if err == nil || apierrors.IsNotFound(err) || apierrors.IsForbidden(err) {
		b.noteUsefulAnswer()
		return err
	}
	if _, isAnswer := errors.AsType[*apierrors.StatusError](err); !isAnswer && hasTimedOut() {
		return errTimedOut
	}
	return err
}

// each calls do for each index below count, some at a time.
func (b *batch) each(count, atATime int, do func(i int)) {
	slots := make(chan struct{}, atATime)
	var running sync.WaitGroup
	for i := range count {
		slots <- struct{}{}
		running.Go(func() {
			freeSlot := sync.OnceFunc(func() { <-slots })
			defer freeSlot()
			defer time.AfterFunc(b.clock.slow, freeSlot).Stop()
			do(i)
		})
	}
	running.Wait()
}
