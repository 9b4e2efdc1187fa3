//go:build headless || !cgo

package app

import (
	"context"
	"errors"
)

func openWindow(context.Context) error {
	return errors.New("this build has no window (it is headless, or was built without a C compiler); see unmask --help for its commands")
}
