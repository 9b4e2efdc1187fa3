package server

import (
	"cmp"
	"compress/gzip"
	"log"
	"net/http"

	"github.com/klauspost/compress/gzhttp"
	"golang.org/x/time/rate"

	"unmask/model/arena/host"
	"unmask/model/arena/protocol"
)

// A route's endpoint is given the name behind the request's key, and returns what to send as JSON.
type route struct {
	method, path string
	needsKey     bool
	endpoint     func(r *http.Request, name string) (any, error)
}

func routes(h *host.Host) []route {
	spec := func(*http.Request, string) (any, error) { return h.Spec() }
	return []route{
		{"GET", "/{$}", false, spec},
		{"GET", "/api/spec", false, spec},
		{"GET", "/api/rounds/{number}", false, func(r *http.Request, _ string) (any, error) {
			return withNumber("the round", r.PathValue("number"), h.Round)
		}},
		{"GET", "/api/leaderboard", false, func(r *http.Request, _ string) (any, error) {
			return withNumber("round", cmp.Or(r.URL.Query().Get("round"), "0"), h.Leaderboard)
		}},
		{"GET", "/api/replays/{game}", false, func(r *http.Request, _ string) (any, error) {
			name, _ := h.Identify(r.Header.Get(protocol.KeyHeader)) // anyone else gets the public view
			return h.Replay(name, r.PathValue("game"))
		}},
		{"POST", "/api/keys", false, func(r *http.Request, _ string) (any, error) {
			return withBody(r, func(body protocol.Registration) (any, error) { return h.Register(address(r), body.Name) })
		}},
		{"POST", "/api/scorecards", true, func(_ *http.Request, name string) (any, error) {
			return h.OpenScorecard(name)
		}},
		{"GET", "/api/scorecards/{card}", true, func(r *http.Request, name string) (any, error) {
			return h.Scorecard(name, r.PathValue("card"))
		}},
		{"POST", "/api/scorecards/{card}/close", true, func(r *http.Request, name string) (any, error) {
			return h.CloseScorecard(name, r.PathValue("card"))
		}},
		{"POST", "/api/scorecards/{card}/games/{name}/start", true, func(r *http.Request, name string) (any, error) {
			return withNumber("parallel", cmp.Or(r.URL.Query().Get("parallel"), "1"), func(parallel int) (any, error) {
				return h.Start(name, r.PathValue("card"), r.PathValue("name"), parallel)
			})
		}},
		{"POST", "/api/sessions/{game}/act", true, func(r *http.Request, name string) (any, error) {
			return withBody(r, func(act protocol.Act) (any, error) { return h.Act(name, r.PathValue("game"), act) })
		}},
	}
}

// Handler speaks the arena's protocol for a host, allowing each address so many
// requests a second. Errors that are not the client's go to faults.
func Handler(h *host.Host, perSecond int, faults *log.Logger) http.Handler {
	mux := http.NewServeMux()
	limiter := &limiter{perSecond: perSecond, buckets: map[string]*rate.Limiter{}}
	handle := func(route route) {
		mux.HandleFunc(route.method+" "+route.path, func(w http.ResponseWriter, r *http.Request) {
			r.Body = http.MaxBytesReader(w, r.Body, maxBody)
			var name string
			var body any
			err := limiter.admit(address(r))
			if err == nil && route.needsKey {
				name, err = h.Identify(r.Header.Get(protocol.KeyHeader))
			}
			if err == nil {
				body, err = route.endpoint(r, name)
			}
			reply(w, r, body, err, faults)
		})
	}
	refuse := func(path string, err error) {
		handle(route{path: path, endpoint: func(*http.Request, string) (any, error) { return nil, err }})
	}
	for _, route := range routes(h) {
		handle(route)
		refuse(route.path, protocol.Refuse(http.StatusMethodNotAllowed, "this route takes %s", route.method))
	}
	refuse("/", protocol.Refuse(http.StatusNotFound, "there is no such route: see /api/spec"))
	compressed, _ := gzhttp.NewWrapper(gzhttp.MinSize(1), gzhttp.CompressionLevel(gzip.BestSpeed)) // the options are valid
	return compressed(mux)
}
