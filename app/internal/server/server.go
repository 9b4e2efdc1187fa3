// Package server is the arena over HTTP: routes, bodies and rates. The rules
// are in package host.
package server

import (
	"cmp"
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"
)

const (
	maxConnections = 8192 // 200 games of 32 episodes, and some to spare
	maxHeader      = 16 << 10
	gracePeriod    = 5 * time.Second
)

// Serve answers on a listener until the context ends, then lets the requests in
// progress finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, faults *log.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ErrorLog:          faults,
		MaxHeaderBytes:    maxHeader,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), gracePeriod)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// Listen binds an address. One that names no host, such as ":8000" or "8000",
// stays on loopback.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port, err = net.SplitHostPort(":" + address)
	}
	if err != nil {
		return nil, errors.New("the address " + address + " is not of the form HOST:PORT")
	}
	return net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
}
