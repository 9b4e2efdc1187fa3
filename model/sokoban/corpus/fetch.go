package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/cenkalti/backoff/v5"

	"unmask/model/files/safefile"
)

// BoxobanURL is the zip of Boxoban's public repository (Guez et al., Apache-2.0).
const BoxobanURL = "https://github.com/google-deepmind/boxoban-levels/archive/refs/heads/master.zip"

// boxobanHash is the Hash of the medium set.
const boxobanHash = "e05f4a8ce557a73fad1fdf3c0ea84bd888863e825ea582655f442cfd3198da68"

// IsBoxoban reports whether c is exactly Boxoban's medium set.
func (c *Corpus) IsBoxoban() bool { return c.Hash == boxobanHash }

// FetchProgress is the state of a download.
type FetchProgress struct {
	Bytes, Total int64 // Total is 0 if the server does not say
	Attempt      int   // from 1
	Failed       error // set once between attempts
	Checking     bool
}

// Download fetches a zip of levels. The zero value fetches Boxoban to BoxobanPath.
type Download struct {
	URL, Path string
	Progress  func(FetchProgress) // may be nil

	pause, patience time.Duration // between attempts, and with a silent server
}

const attempts = 4

// Run downloads, with retries, and replaces Path only by a file whose levels load.
// What comes from BoxobanURL has to hold the published levels exactly, and is
// not fetched again if Path has them.
func (d Download) Run(ctx context.Context) (*Corpus, error) {
	standard, _ := BoxobanPath()
	d.URL, d.Path = cmp.Or(d.URL, BoxobanURL), cmp.Or(d.Path, standard)
	d.pause, d.patience = cmp.Or(d.pause, time.Second), cmp.Or(d.patience, 45*time.Second)
	if d.Progress == nil {
		d.Progress = func(FetchProgress) {}
	}
	if u, err := url.Parse(d.URL); err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an http or https address", d.URL)
	}
	if info, err := os.Stat(d.Path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", d.Path)
	}
	if c, err := Load(ctx, d.Path); err == nil && c.IsBoxoban() && d.URL == BoxobanURL {
		return c, nil
	}
	var c *Corpus
	err := safefile.File{Path: d.Path, Write: func(w io.Writer) (err error) {
		attempt := 0
		try := func() (*Corpus, error) {
			attempt++
			return d.try(ctx, w, attempt)
		}
		c, err = backoff.Retry(ctx, try, backoff.WithMaxTries(attempts), backoff.WithMaxElapsedTime(0),
			backoff.WithBackOff(&backoff.ExponentialBackOff{InitialInterval: d.pause, Multiplier: 2, MaxInterval: time.Minute}),
			backoff.WithNotify(func(err error, _ time.Duration) { d.Progress(FetchProgress{Attempt: attempt, Failed: err}) }))
		if err != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("cannot fetch %s: %w", d.URL, err))
		}
		return nil
	}}.Create()
	return c, err
}

// try downloads into a temporary file, and copies that to w if its levels are right.
func (d Download) try(ctx context.Context, w io.Writer, attempt int) (c *Corpus, err error) {
	temp, err := os.CreateTemp(filepath.Dir(d.Path), ".download-*")
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	size, err := d.get(ctx, temp, attempt)
	if err != nil {
		return nil, err
	}
	d.Progress(FetchProgress{Bytes: size, Total: size, Attempt: attempt, Checking: true})
	var l loader
	if l.source, err = unzip(temp, size); err == nil {
		c, err = l.load(ctx, filepath.Base(d.Path))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("what arrived is not a zip of levels: %w", err)
	case d.URL == BoxobanURL && !c.IsBoxoban():
		return nil, backoff.Permanent(errors.New("the levels are not the published ones"))
	}
	_, err = io.Copy(w, io.NewSectionReader(temp, 0, size))
	return c, backoff.Permanent(err)
}

func (d Download) get(ctx context.Context, w io.Writer, attempt int) (size int64, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(d.patience, func() { cancel(errors.New("the server stopped answering")) })
	defer silence.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.URL, nil)
	if err != nil {
		return 0, backoff.Permanent(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, cmp.Or(context.Cause(ctx), errors.Unwrap(err), err)
	}
	defer response.Body.Close()
	switch code, refusal := response.StatusCode, errors.New("the server answered "+response.Status); {
	case code >= 500, code == http.StatusTooManyRequests, code == http.StatusRequestTimeout:
		return 0, refusal
	case code != http.StatusOK:
		return 0, backoff.Permanent(refusal)
	}
	for p := (FetchProgress{Total: max(response.ContentLength, 0), Attempt: attempt}); max(p.Bytes, p.Total) <= maxBytes; {
		n, err := io.CopyN(w, response.Body, 16<<10)
		silence.Reset(d.patience)
		p.Bytes += n
		d.Progress(p)
		switch _, unwritten := errors.AsType[*fs.PathError](err); {
		case errors.Is(err, io.EOF):
			return p.Bytes, nil
		case unwritten: // another attempt would fill the disk again
			return 0, backoff.Permanent(err)
		case err != nil:
			return 0, fmt.Errorf("the download broke off: %w", cmp.Or(context.Cause(ctx), err))
		}
	}
	return 0, backoff.Permanent(fmt.Errorf("the file is larger than the limit of %d MB", maxBytes>>20))
}
