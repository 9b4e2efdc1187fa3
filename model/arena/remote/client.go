// Package remote plays on any server that speaks the arena's protocol.
package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"unmask/model/arena/protocol"
)

const (
	attempts     = 7
	firstPause   = 250 * time.Millisecond // doubles each time: 16 s in all
	longestPause = time.Minute            // a server that asks for more has said no
	maxReply     = 4 << 20
)

// Client talks to one server.
type Client struct {
	Key string
	// Retrying, if not nil, hears of each fault that is about to be retried.
	Retrying func(error)

	base  *url.URL
	http  *http.Client
	pause time.Duration
}

// New returns a client for the server at an address such as http://127.0.0.1:8000.
func New(address, key string) (*Client, error) {
	base, err := url.Parse(strings.TrimSpace(address))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a server's address, which starts with http:// or https://", address)
	}
	key = strings.TrimSpace(key)
	if strings.ContainsFunc(key, unicode.IsControl) {
		return nil, errors.New("the key has a line break or another control character in it")
	}
	return &Client{Key: key, base: base, pause: firstPause, http: &http.Client{
		Timeout: time.Minute,
		// A redirect would take the key to a host that the user did not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// Register gets a key for a name, and uses it from now on.
func (c *Client) Register(ctx context.Context, name string) error {
	var key protocol.Key
	if err := c.call(ctx, http.MethodPost, protocol.Registration{Name: name}, &key, "keys"); err != nil {
		return fmt.Errorf("cannot register: %w", err)
	}
	c.Key = printable(key.Key)
	return nil
}

// Leaderboard fetches the current round's standings.
func (c *Client) Leaderboard(ctx context.Context) (board protocol.Leaderboard, err error) {
	err = c.call(ctx, http.MethodGet, nil, &board, "leaderboard")
	for i, e := range board.Entries {
		board.Entries[i].Name, board.Entries[i].Date = printable(e.Name), printable(e.Date)
	}
	return board, err
}

// Round fetches a round's hashes, and its seed once revealed; 0 is the latest.
func (c *Client) Round(ctx context.Context, number int) (round protocol.Round, err error) {
	err = c.call(ctx, http.MethodGet, nil, &round, "rounds", strconv.Itoa(number))
	return round, err
}

// call makes a request, and retries network faults, 429 and 5xx.
func (c *Client) call(ctx context.Context, method string, body, reply any, path ...string) error {
	target := c.base.JoinPath("api")
	for _, part := range path {
		target = target.JoinPath(url.PathEscape(part))
	}
	for attempt, pause := 1, c.pause; ; attempt, pause = attempt+1, 2*pause {
		data, err := c.exchange(ctx, method, target.String(), body)
		if err == nil {
			if json.Unmarshal(data, reply) != nil {
				return fmt.Errorf("the reply from %s is not in the arena's protocol", target.Redacted())
			}
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		wait := pause
		if r, ok := errors.AsType[*protocol.Refusal](err); ok {
			wait = max(wait, r.RetryAfter)
			if r.Status != http.StatusTooManyRequests && r.Status < 500 {
				return err
			}
		}
		if attempt == attempts || wait > longestPause {
			return err
		}
		if c.Retrying != nil {
			c.Retrying(err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}

func (c *Client) exchange(ctx context.Context, method, target string, body any) ([]byte, error) {
	var payload []byte
	if body != nil {
		payload, _ = json.Marshal(body) // the protocol's messages are plain data
	}
	request, err := http.NewRequestWithContext(ctx, method, target, bytes.NewReader(payload))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		request.Header.Set(protocol.KeyHeader, c.Key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil || response.StatusCode/100 == 2 {
		return data, err
	}
	refusal := &protocol.Refusal{Status: response.StatusCode}
	_ = json.Unmarshal(data, refusal) // a proxy's page, say, has no detail
	if to := response.Header.Get("Location"); to != "" {
		refusal.Detail = "the server redirects to " + to
	} else if refusal.Detail == "" {
		refusal.Detail = "the server said " + http.StatusText(response.StatusCode)
	}
	refusal.Detail = fmt.Sprintf("%s (HTTP %d)", printable(refusal.Detail), refusal.Status)
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 32)
	refusal.RetryAfter = time.Duration(seconds) * time.Second
	return nil, refusal
}

// printable keeps a stranger's text to one short line, with no terminal codes.
func printable(text string) string {
	return fmt.Sprintf("%.300s", strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text))
}
