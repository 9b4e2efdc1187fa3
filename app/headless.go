//go:build headless

package app

import (
	"context"
	"errors"
)

func openWindow(context.Context) error {
	return errors.New("this build has no window; see unmask --help for its commands")
}
