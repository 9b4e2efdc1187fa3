package server

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"math"
	"net/http"
	"strconv"

	"unmask/model/arena/protocol"
	"unmask/model/files/textfile"
)

// maxBody is far above the longest request, a name of 40 escaped characters.
const maxBody = 4 << 10

// withNumber answers for a number in a request.
func withNumber[T any](what, text string, answer func(int) (T, error)) (any, error) {
	n, err := strconv.Atoi(text)
	if err != nil {
		return nil, protocol.Refuse(http.StatusUnprocessableEntity, "%s must be a whole number", what)
	}
	return answer(n)
}

// withBody answers for a request's JSON.
func withBody[T any](r *http.Request, answer func(T) (any, error)) (any, error) {
	var body T
	data, err := io.ReadAll(r.Body)
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return nil, protocol.Refuse(http.StatusRequestEntityTooLarge, "a request's body may have %d bytes at most", maxBody)
	} else if err != nil {
		return nil, protocol.Refuse(http.StatusBadRequest, "the request's body was cut short")
	}
	err = json.Unmarshal([]byte(textfile.Decode(data)), &body)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return nil, protocol.Refuse(http.StatusUnprocessableEntity, "%s has the wrong type: %s", wrong.Field, wrong.Value)
	} else if err != nil {
		return nil, protocol.Refuse(http.StatusUnprocessableEntity, "the body must be one JSON object")
	}
	return answer(body)
}

func reply(w http.ResponseWriter, r *http.Request, body any, err error, faults *log.Logger) {
	status := http.StatusOK
	header := w.Header()
	if err != nil {
		refusal, ok := errors.AsType[*protocol.Refusal](err)
		if !ok {
			faults.Printf("%s: %v", r.Pattern, err)
			refusal = protocol.Refuse(http.StatusInternalServerError, "the server failed; its log says why")
		}
		if refusal.RetryAfter > 0 {
			header.Set("Retry-After", strconv.Itoa(int(math.Ceil(refusal.RetryAfter.Seconds()))))
		}
		status = refusal.Status
		body = refusal
	}
	header.Set("Content-Type", "application/json")
	header.Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
}
