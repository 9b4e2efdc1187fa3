package host

// Consult is [WithLedger].
//
// Deprecated: use WithLedger.
func Consult[T any](path string, ask func(*Ledger) (T, error)) (T, error) {
	return WithLedger(path, ask)
}
