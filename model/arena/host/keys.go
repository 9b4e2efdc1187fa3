package host

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"unmask/model/arena/protocol"
)

var (
	validName = regexp.MustCompile(`^[\pL\pN _.-]{2,40}$`)
	errNoKey  = protocol.Refuse(http.StatusUnauthorized, "the %s header holds no key of this server", protocol.KeyHeader)
)

// Register makes a key for a name. Only the key's hash is kept.
func (h *Host) Register(address, name string) (protocol.Key, error) {
	key := protocol.Key{
		Key:  "lsk-" + rand.Text(),
		Name: strings.TrimSpace(name),
		Note: "keep this key, which cannot be shown again, and send it as " + protocol.KeyHeader,
	}
	if !validName.MatchString(key.Name) {
		return key, protocol.Refuse(http.StatusUnprocessableEntity, "a name is 2 to 40 letters, digits, spaces or any of _.-")
	}
	t := h.begin()
	t.allowance(h.KeysPerDay, "keys for an address", `SELECT created FROM keys WHERE address = ? AND created > ? ORDER BY 1`, address)
	t.insert(protocol.Refuse(http.StatusConflict, "the name %s is taken", key.Name),
		`INSERT OR IGNORE INTO keys VALUES (?, ?, ?, ?)`, key.Name, hash(key.Key), address, t.now)
	return key, t.commit()
}

// allowance counts someone's uses in the last day, and fails if they have reached a limit.
// The query takes who and a time, and lists the times of the uses since then.
func (t *transaction) allowance(limit int, what, query, who string) int {
	since := t.now - day.Seconds()
	uses := collect(t, func(at *float64) []any { return into(at) }, query, who, since)
	if len(uses) >= limit {
		wait := time.Duration((uses[0] - since) * float64(time.Second))
		t.fail(protocol.TooMany(wait, "the limit of %d %s in a day is reached", limit, what))
	}
	return len(uses)
}

// Identify returns the name that a key was made for.
func (h *Host) Identify(key string) (name string, err error) {
	digest := hash(key)
	if known, ok := h.names.Load(digest); ok {
		return known.(string), nil
	}
	t := h.beginReading()
	t.one(errNoKey, into(&name), `SELECT name FROM keys WHERE hash = ?`, digest)
	if t.err == nil {
		h.names.Store(digest, name)
	}
	return name, t.commit()
}

func hash(key string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(key))) }
