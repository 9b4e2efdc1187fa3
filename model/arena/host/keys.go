package host

import (
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"unmask/model/arena/protocol"
)

var validName = regexp.MustCompile(`^[\pL\pN _.-]{2,40}$`)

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
	return key, h.transact(func(tx *sql.Tx) error {
		_, err := h.allowance(tx, h.keysPerDay, "keys for an address",
			`SELECT count(*), min(created) FROM keys WHERE address = ? AND created > ?`, address)
		if err != nil {
			return err
		}
		err = tx.QueryRow(`INSERT OR IGNORE INTO keys VALUES (?, ?, ?, ?) RETURNING 1`, key.Name, hash(key.Key), address, h.seconds()).Scan(new(int))
		return orElse(err, protocol.Refuse(http.StatusConflict, "the name %s is taken", key.Name))
	})
}

// allowance refuses if the last day's count has reached a limit. The query
// takes who and a time, and gives the count since then and the oldest's time.
func (h *Host) allowance(tx *sql.Tx, limit int, what, query, who string) (used int, err error) {
	since := h.seconds() - day.Seconds()
	var oldest sql.NullFloat64
	if err := tx.QueryRow(query, who, since).Scan(&used, &oldest); err != nil || used < limit {
		return used, err
	}
	refusal := protocol.Refuse(http.StatusTooManyRequests, "the limit of %d %s in a day is reached", limit, what)
	refusal.RetryAfter = time.Duration((oldest.Float64 - since) * float64(time.Second))
	return used, refusal
}

// Identify returns the name that a key was made for.
func (h *Host) Identify(key string) (name string, err error) {
	digest := hash(key)
	if known, ok := h.names.Load(digest); ok {
		return known.(string), nil
	}
	if err := h.db.QueryRow(`SELECT name FROM keys WHERE hash = ?`, digest).Scan(&name); err != nil {
		return "", orElse(err, protocol.Refuse(http.StatusUnauthorized, "the %s header holds no key of this server", protocol.KeyHeader))
	}
	h.names.Store(digest, name)
	return name, nil
}

func hash(key string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(key))) }
