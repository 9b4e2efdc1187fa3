package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// In the manual, the calls of unmask in a `sh` block are run, page by page, among the files of
// testdata/manual. A `console` block is for what is slow or needs more: only its flags are checked.
var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	prompted  = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*\n)`)
	codeSpan  = regexp.MustCompile("`([^`\n]+)`")
	flagName  = regexp.MustCompile(`(?:^|[ \[])(--[a-z][a-z0-9-]*|-[a-z]\b)`)
	// otherProgram matches the command lines of development tools, whose flags are their own.
	otherProgram = regexp.MustCompile(`^(go|git|make|mypy|tensorboard|python3?|scripts/\S+) `)
)

// manual gives the text of each page by its name.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("../../../docs/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	pages := map[string]string{}
	for _, path := range append(paths, "../../../README.md", "../../../CHANGELOG.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[filepath.Base(path)] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return pages
}

func TestTheManualsCommandsWork(t *testing.T) {
	ran := 0
	for name, page := range manual(t) {
		t.Run(name, func(t *testing.T) {
			enterManualFolder(t)
			for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
				switch language, script := block[1], block[2]; language {
				case "sh":
					for _, s := range statements(t, script) {
						if checkCalls(t, s) > 0 {
							runStatement(t, s)
							ran++
						}
					}
				case "console":
					for _, line := range prompted.FindAllStringSubmatch(script, -1) {
						for _, s := range statements(t, line[1]) {
							checkCalls(t, s)
						}
					}
				}
			}
		})
	}
	if ran == 0 {
		t.Error("the manual has no example to run")
	}
}

func statements(t *testing.T, script string) []*syntax.Stmt {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		t.Fatalf("%v in\n%s", err, script)
	}
	return file.Stmts
}

// checkCalls looks up the command and the flags of each call of unmask in a statement, and counts the calls.
func checkCalls(t *testing.T, s *syntax.Stmt) (calls int) {
	t.Helper()
	syntax.Walk(s, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) < 2 || filepath.Base(call.Args[0].Lit()) != "unmask" {
			return true
		}
		calls++
		var args []string
		for _, word := range call.Args[1:] {
			args = append(args, word.Lit())
		}
		if args[0] == "completion" { // cobra adds it only when it runs
			return true
		}
		cmd, rest, err := rootCommand(Env{}).Find(args)
		if err != nil || cmd.HasSubCommands() && len(rest) > 0 && !strings.HasPrefix(rest[0], "-") {
			t.Errorf("unmask %s: there is no such command", args)
			return true
		}
		for _, flag := range flagName.FindAllStringSubmatch(strings.Join(args, " "), -1) {
			if !hasFlag(cmd, flag[1]) && !slices.Contains(cobrasFlags, flag[1]) {
				t.Errorf("unmask %s: there is no flag %s", args, flag[1])
			}
		}
		return true
	})
	return calls
}

var cobrasFlags = []string{"--help", "-h", "--version"}

// runStatement runs unmask in process. Any other program only swallows its input.
func runStatement(t *testing.T, s *syntax.Stmt) {
	t.Helper()
	execute := func(ctx context.Context, args []string) error {
		shell := interp.HandlerCtx(ctx)
		stdin := io.Reader(strings.NewReader(""))
		if shell.Stdin != nil {
			stdin = shell.Stdin
		}
		if filepath.Base(args[0]) != "unmask" {
			_, err := io.Copy(io.Discard, stdin)
			return err
		}
		if slices.ContainsFunc(args, func(arg string) bool { return arg == "fetch" || arg == "serve" || strings.HasPrefix(arg, "--url") }) {
			t.Errorf("%s needs the network: put it in a console block", args)
			return nil
		}
		var messages strings.Builder
		if status := Run(ctx, args[1:], Env{Stdin: stdin, Stdout: shell.Stdout, Stderr: &messages}); status != 0 {
			t.Errorf("%s: status %d: %s", args, status, &messages)
		}
		return nil
	}
	shell, err := interp.New(interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return execute }))
	if err == nil {
		err = shell.Run(t.Context(), s)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestEveryFlagThatTheManualNamesExists(t *testing.T) {
	commands := []*cobra.Command{rootCommand(Env{})}
	for i := 0; i < len(commands); i++ {
		commands = append(commands, commands[i].Commands()...)
	}
	for name, page := range manual(t) {
		for _, span := range codeSpan.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			if otherProgram.MatchString(span[1]) {
				continue
			}
			// A span that starts with a command's name is held to the commands of that name: the page on mazes leaves out "maze".
			first, _, _ := strings.Cut(strings.TrimPrefix(span[1], "unmask "), " ")
			meant := slices.DeleteFunc(slices.Clone(commands), func(cmd *cobra.Command) bool {
				return !slices.Contains(strings.Fields(cmd.CommandPath()), first)
			})
			if len(meant) == 0 {
				meant = commands
			}
			for _, flag := range flagName.FindAllStringSubmatch(span[1], -1) {
				takes := func(cmd *cobra.Command) bool { return hasFlag(cmd, flag[1]) }
				if !slices.ContainsFunc(meant, takes) && !slices.Contains(cobrasFlags, flag[1]) {
					t.Errorf("%s has `%s`, and there is no such flag as %s", name, span[1], flag[1])
				}
			}
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading := regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	pages := manual(t)
	for name, page := range pages {
		dir := "../../../docs"
		if name == "README.md" || name == "CHANGELOG.md" {
			dir = "../../.."
		}
		for _, l := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			target, anchor := l[1], l[2]
			if target == "" {
				target = name
			}
			if _, err := os.Stat(filepath.Join(dir, target)); err != nil {
				t.Errorf("%s links to %s, which is missing", name, target)
				continue
			}
			named := func(h []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == anchor
			}
			if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(pages[filepath.Base(target)], -1), named) {
				t.Errorf("%s links to %s#%s, which has no such heading", name, target, anchor)
			}
		}
	}
}
