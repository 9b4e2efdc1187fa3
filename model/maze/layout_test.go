package maze

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnsweringKeepsTheUsersColumns(t *testing.T) {
	for text, want := range map[string]string{
		"id,question,answer,notes\n17,S# G,TODO,\"soon, please\"\n": "id,question,answer,notes\n17,S# G,S#oG,\"soon, please\"\n",
		"\"No; 1\";Question;Source\n1;S# G;mine\n":                  "\"No; 1\";Question;answer;Source\n1;S# G;S#oG;mine\n",
		"question,=a,,source,source\nS# G,=1+1,b,c,d\nS# G\n":       "question,answer,'=a,,source,source\nS# G,S#oG,'=1+1,b,c,d\nS# G,S#oG,,,,\n",
		"question,answer\nS# G,,beyond the header\n":                "source,question,answer,rating\n,S# G,S#oG,,beyond the header\n",
		"id,question,answer\n1,S# G,S#o\n2,S G,SoG\n3,S\"G,\n":      "id,question,answer\n1,S# G,S#oG\n2,S G,SoG\n,\"3,S\"\"G,\",\n",
		"id,question,n\n1,S# G,a\nn,id,question\nb,2,S# G\n":        "id,question,answer,n\n1,S# G,S#oG,a\nn,id,,question\nb,2,,S# G\n",
	} {
		entries, err := ReadQuestions(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		for i, e := range entries {
			if e.Err == nil {
				entries[i].Answer = e.Mark(e.Route())
			}
		}
		if got := written(t, CSV, entries); got != want {
			t.Errorf("%s\nbecame\n%s", text, got)
		}
	}
}

func TestWordsAreNoAnswer(t *testing.T) {
	if got := drawn("question,answer\nS# G,TODO\nS# G,?\nS# G,n/a\nS# G,S#o\n"); !strings.HasPrefix(got, "S#/.G | S#/.G | S#/.G | line 5: answer") {
		t.Errorf("got %s", got)
	}
}

func TestUnreadNamesWhatARewriteWouldLose(t *testing.T) {
	for _, c := range []struct{ text, csv, typed string }{
		{"; one\nS.G\n\n; two\nSG\n", "<nil>", "<nil>"},
		{"sep=;\n\nsource;question\na;S# G\n", "<nil>", "<nil>"},
		{"id,question\n1,S# G\n", "<nil>", "other columns"},
		{"question\nS# G\nS G\n", "<nil>", "line 3"},
		{"question\nS# G\nS\"G\n", "line 3", "line 3"},
		{"SG\n\nS.\n", "line 3", "line 3"},
		{"\nMy mazes\nquestion\nS# G\n", "line 2", "line 2"},
		{"; by me\n; one\nS.G\n", "line 1", "line 1"},
		{"S.G\n\n; the end\n", "line 3", "line 3"},
	} {
		for format, want := range map[Format]string{CSV: c.csv, Text: c.typed} {
			if got := fmt.Sprint(Unread(strings.NewReader(c.text), format)); !strings.Contains(got, want) {
				t.Errorf("%q as %s: got %s, want %s", c.text, format, got, want)
			}
		}
	}
}
