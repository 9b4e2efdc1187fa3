package request

import "testing"

func TestDepthAsText(t *testing.T) {
	for text, want := range map[string]Depth{"18": {Min: 18}, "10-14": {Min: 10, Max: 14}, "10 – 14": {Min: 10, Max: 14}, "MAX": {Deepest: true}} {
		var got Depth
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%q reads as %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0", "-3", "4-", "5-0", "9-4", "deep", "1001", "1-1001"} {
		if new(Depth).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}
