package main

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// A relay passes requests to the site of the moment. Between two sites, it makes them wait.
type relay struct {
	mu   sync.Mutex
	site http.Handler
	// opened is closed while there is a site.
	opened chan struct{}
	// active counts the requests that the latest site was given.
	active *sync.WaitGroup
}

func newRelay() *relay { return &relay{opened: make(chan struct{})} }

func (r *relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	for {
		r.mu.Lock()
		site, opened, active := r.site, r.opened, r.active
		if site != nil {
			active.Add(1)
			r.mu.Unlock()
			defer active.Done()
			site.ServeHTTP(w, request)
			return
		}
		r.mu.Unlock()
		select {
		case <-opened:
		case <-request.Context().Done():
			http.Error(w, "the server is stopping", http.StatusServiceUnavailable)
			return
		}
	}
}

func (r *relay) open(site http.Handler) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.site, r.active = site, &sync.WaitGroup{}
	close(r.opened)
}

// hold makes the requests that come from now on wait for the next site.
func (r *relay) hold() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.site, r.opened = nil, make(chan struct{})
}

// drain gives the requests that came before hold some time to end.
func (r *relay) drain(ctx context.Context, patience time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	active := r.active
	go func() {
		active.Wait()
		cancel()
	}()
	<-ctx.Done()
}
