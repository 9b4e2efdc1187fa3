package server

import (
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"unmask/model/arena/protocol"
)

// DefaultRate is the requests a second that an address may keep up.
const DefaultRate = 2000

// burstSeconds of the allowance may be spent at once: by default, a whole game.
const burstSeconds = 5

// A limiter bounds each address's requests.
type limiter struct {
	perSecond int
	mu        sync.Mutex
	buckets   map[string]*rate.Limiter
	swept     time.Time
}

func (l *limiter) admit(address string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.swept) > burstSeconds*time.Second {
		l.swept = time.Now()
		// A full bucket is the same as none.
		maps.DeleteFunc(l.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(b.Burst()) })
	}
	if l.buckets[address] == nil {
		l.buckets[address] = rate.NewLimiter(rate.Limit(l.perSecond), burstSeconds*l.perSecond)
	}
	if l.buckets[address].Allow() {
		return nil
	}
	return protocol.TooMany(time.Second, "an address may make %d requests a second", l.perSecond)
}

// address is who a request counts against. Forwarding headers are ignored,
// since a client can write them; an IPv6 user has a whole /64.
func address(r *http.Request) string {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	if err != nil {
		return r.RemoteAddr
	}
	ip := peer.Addr().Unmap()
	if ip.Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return ip.String()
}
