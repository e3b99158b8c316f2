package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// warmServer returns once the server has nothing left to prepare.
func warmServer(b *testing.B) server {
	s := newMachine(b, "").serve("--problem", "gladiatori", "--problem", "gondola", "--problem", "split")
	s.says("Ready")
	return s
}

// BenchmarkVerdict reports the longest wait for a verdict on an idle server, over each way of starting a source.
func BenchmarkVerdict(b *testing.B) {
	s := warmServer(b)
	ana := s.addUser("ana")
	var waits []time.Duration
	for b.Loop() {
		for range openings {
			start := time.Now()
			if got := s.verdict(ana, s.submit(ana, "gladiatori", "a.cpp", distinctSource("gladiatori", len(waits)))); got.Verdict != "AC" {
				b.Fatalf("%+v", got)
			}
			waits = append(waits, time.Since(start))
		}
	}
	b.ReportMetric(percentile(waits, 50), "median-ms")
	b.ReportMetric(percentile(waits, 100), "slowest-ms")
}

func percentile(samples []time.Duration, rank int) float64 {
	slices.Sort(samples)
	return samples[(len(samples)-1)*rank/100].Seconds() * 1000
}

// A lab records how long each page takes.
type lab struct {
	server
	mu    sync.Mutex
	times map[string][]time.Duration
}

// visit posts if there is a form. A redirect's page counts in its time.
func (l *lab) visit(browser *http.Client, kind, path string, form url.Values) (landed, html string) {
	start := time.Now()
	request := must(http.NewRequest(http.MethodGet, l.url+path, nil))
	if form != nil {
		request = must(http.NewRequest(http.MethodPost, l.url+path, strings.NewReader(form.Encode())))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	} else if kind == "poll" {
		request.Header.Set("X-Part", "result")
	}
	response := must(browser.Do(request))
	defer response.Body.Close()
	html = string(must(io.ReadAll(response.Body)))
	if response.StatusCode != http.StatusOK {
		l.Errorf("%s: %s", path, response.Status)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.times[kind] = append(l.times[kind], time.Since(start))
	return response.Request.URL.Path, html
}

// BenchmarkLab has 300 signed-in pupils submit within ten seconds. Until its verdict, each polls
// as the page's script does, and opens another page every ten seconds.
func BenchmarkLab(b *testing.B) {
	const pupils, rush = 300, 10 * time.Second
	for b.Loop() {
		l := &lab{server: warmServer(b), times: map[string][]time.Duration{}}
		var sessions []func()
		for i := range pupils {
			who := l.addUser(fmt.Sprint("elev", i))
			browser := &http.Client{Jar: must(cookiejar.New(nil)), Transport: &http.Transport{}}
			_, home := l.visit(browser, "signin", "/signin", url.Values{"name": {who.Name}, "password": {who.Password}})
			proof := regexp.MustCompile(`name="proof" value="(\w+)"`).FindStringSubmatch(home)[1]
			sessions = append(sessions, func() {
				time.Sleep(rush * time.Duration(i) / pupils)
				l.visit(browser, "page", "/problems/gladiatori", nil)
				path, html := l.visit(browser, "submit", "/problems/gladiatori", url.Values{"proof": {proof}, "language": {"cpp"}, "source": {distinctSource("gladiatori", i)}})
				for polls := i; !strings.Contains(html, "100 / 100") && !b.Failed(); polls++ {
					time.Sleep(2 * time.Second)
					if polls%5 == 0 {
						l.visit(browser, "page", []string{"/scoreboard", "/", "/problems/gondola", "/submissions"}[polls/5%4], nil)
					}
					_, html = l.visit(browser, "poll", path, nil)
				}
			})
		}
		start := time.Now()
		var all sync.WaitGroup
		for _, session := range sessions {
			all.Go(session)
		}
		all.Wait()
		b.ReportMetric(time.Since(start).Seconds(), "last-verdict-s")
		for kind, times := range l.times {
			b.ReportMetric(percentile(times, 95), kind+"-p95-ms")
		}
		l.judgedOnce(pupils)
	}
}
