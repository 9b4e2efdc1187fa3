package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"unmask/model/arena"
	"unmask/model/arena/agent"
	"unmask/model/arena/agent/trial"
)

const arenaKeyVariable = "UNMASK_ARENA_KEY"

// arenaPlay holds the flags of "arena play".
type arenaPlay struct {
	*arenaLevels
	url, key, name, file, model      string
	player                           trial.Kind
	baselines, profile, force, merge bool
}

func arenaPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Let the agent play the benchmark, here or on a server",
		Example: `  unmask arena play --seed 7 --baselines
  unmask arena play --split D --seed 7 -n 20
  unmask arena play --profile -n 20
  unmask arena play --url http://127.0.0.1:8000 --name my-lab --json`,
		Args: cobra.NoArgs,
	}
	p := arenaPlay{model: agent.DefaultModel, player: trial.Planner, arenaLevels: arenaSplitFlags(cmd, "play")}
	reportFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&p.seed, "seed", "1", "play the levels of this `TEXT` in process")
	flags.StringVar(&p.file, "levels", "", "play the levels in a JSON `FILE` in process")
	flags.BoolVar(&p.profile, "profile", false, "play every split, and print the 100-point profile")
	flags.BoolVar(&p.force, "force", false, "let the agent try levels whose tiles are not the size that it reads")
	flags.BoolVar(&p.merge, "merge", false, "let the planner take latents that are alike for one node, which the challenge forbids")
	flags.StringVar(&p.url, "url", "", "play on this server")
	flags.StringVar(&p.key, "key", "", "the key for the server (default: $"+arenaKeyVariable+", or else register one)")
	flags.StringVar(&p.name, "name", "", "the name to register (default: a random one)")
	encodingFlag(cmd)
	modelFlag(cmd, &p.model)
	choiceFlag(cmd, &p.player, "player", "the agent, its network without search, or chance", trial.Kinds())
	flags.BoolVar(&p.baselines, "baselines", false, "play all three players in process; --json gives a line for each")
	jsonFlag(cmd, "print the Score object as JSON")
	openDevice := deviceFlags(cmd)
	beforeRun(cmd, func() error { return p.check(cmd) })
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		t := trial.Trial{Ended: arenaProgress(cmd)}
		if p.player != trial.Random || p.baselines {
			device, err := openDevice()
			if err != nil {
				return err
			}
			if t.Agent, err = agent.Open(p.model, device); err != nil {
				return err
			}
			defer t.Agent.Close()
			if p.force {
				t.Agent.Tile = 0
			}
			t.Agent.Merge = p.merge
		}
		play := p.local
		if p.url != "" {
			play = p.remote
		}
		reports, err := play(cmd, t)
		if err != nil {
			return err
		}
		return printResults(cmd, reports, reportsText(reports))
	}
	return cmd
}

func (p *arenaPlay) check(cmd *cobra.Command) error {
	switch splitting := firstGiven(cmd, "split", "count") != "" || p.profile; {
	case splitting && p.url != "":
		return errors.New("--split, --profile and -n are for playing in process, not with --url")
	case splitting && p.file != "":
		return errors.New("--split, --profile and -n make levels of their own, so they do not go with --levels")
	case p.profile && p.split != "":
		return errors.New("--profile plays every split: leave out --split")
	case p.url != "" && (p.file != "" || p.baselines):
		return errors.New("--levels and --baselines are for playing in process, not with --url")
	case p.url == "" && (p.key != "" || p.name != ""):
		return errors.New("--key and --name need a server: add --url")
	case p.file != "" && cmd.Flags().Changed("seed"):
		return errors.New("give --levels or --seed, not both")
	case p.url != "" && cmd.Flags().Changed("seed"):
		say(cmd, "warning: --seed has no effect with --url, since the server chooses the levels")
	}
	return nil
}

func (p *arenaPlay) set(cmd *cobra.Command) (arena.Set, error) {
	if p.profile {
		return arena.SplitLevels(cmd.Context(), p.seed, p.count, arena.Splits()...)
	}
	if p.file == "" {
		return p.make(cmd)
	}
	if !isFolder(p.file) {
		return readInput(cmd, p.file, arena.ReadSet)
	}
	set, notices, err := arena.ReadSetFolder(cmd.Context(), p.file, flagText(cmd, "encoding"))
	sayNotices(cmd, p.file, notices)
	return set, err
}

func (p *arenaPlay) local(cmd *cobra.Command, t trial.Trial) ([]trial.Report, error) {
	set, err := p.set(cmd)
	if err != nil {
		return nil, err
	}
	players := []trial.Kind{p.player}
	if p.baselines {
		players = trial.Kinds()
	}
	reports, err := t.Play(cmd.Context(), set, players...)
	if err == nil && reports[0].Notice != "" {
		say(cmd, "warning: %s (--model %s reads them, and --force lets this one try)", reports[0].Notice, agent.DefaultModel)
	}
	return reports, err
}

func (p *arenaPlay) remote(cmd *cobra.Command, t trial.Trial) ([]trial.Report, error) {
	client, err := arenaClient(cmd, p.url, cmp.Or(p.key, os.Getenv(arenaKeyVariable)))
	if err != nil {
		return nil, err
	}
	if client.Key == "" {
		name := cmp.Or(p.name, "unmask-"+strings.ToLower(rand.Text()[:6]))
		if err := client.Register(cmd.Context(), name); err != nil {
			return nil, err
		}
		say(cmd, "registered as %s; to play under that name again, set %s=%s", name, arenaKeyVariable, client.Key)
	} else if p.name != "" {
		say(cmd, "warning: --name has no effect, since the key has its own")
	}
	report, err := t.PlayRemote(cmd.Context(), client, p.player)
	if err != nil && report.Episodes > 0 {
		say(cmd, "the scorecard ends with %d of %d solved", report.Solved, report.Episodes)
	}
	return []trial.Report{report}, err
}

// arenaProgress prints a line for every tenth episode.
func arenaProgress(cmd *cobra.Command) func(trial.Kind, trial.Run) {
	solved := map[trial.Kind]int{}
	return func(kind trial.Kind, r trial.Run) {
		if r.Solved {
			solved[kind]++
		}
		if (r.Index+1)%10 == 0 && kind != trial.Random && !r.NotPlayed {
			say(cmd, "%s: %d of %d solved", kind, solved[kind], r.Index+1)
		}
	}
}

// reportsText gives each player a column.
func reportsText(reports []trial.Report) string {
	var table [][]string
	row := func(name string, cell func(trial.Report) any) {
		cells := []string{name}
		for _, r := range reports {
			cells = append(cells, fmt.Sprint(cell(r)))
		}
		table = append(table, cells)
	}
	solved := func(s arena.Score) any { return fmt.Sprintf("%d/%d", s.Solved, s.Episodes) }
	row("player", func(r trial.Report) any { return r.Player })
	row("solved", func(r trial.Report) any { return solved(r.Score) })
	for i, s := range reports[0].Splits {
		row(fmt.Sprintf("  split %s, %s", s.Split, s.Split.Tests()), func(r trial.Report) any {
			if r.Splits[i].NotPlayed > 0 {
				return fmt.Sprint(solved(r.Splits[i].Score), " (cannot play)")
			}
			return solved(r.Splits[i].Score)
		})
	}
	for i, tier := range reports[0].Tiers {
		if len(reports[0].Splits) == 0 {
			row(fmt.Sprintf("  %d-crate levels", tier.Crates), func(r trial.Report) any { return solved(r.Tiers[i].Score) })
		}
	}
	row("success_rate", func(r trial.Report) any { return r.SuccessRate })
	row("move_efficiency", func(r trial.Report) any { return r.MoveEfficiency })
	row("avg_steps_solved", func(r trial.Report) any { return r.AvgStepsSolved })
	row("deadlock_rate", func(r trial.Report) any { return r.DeadlockRate })
	if reports[0].ExactDeadlockRate != nil {
		row("exact_deadlock_rate", func(r trial.Report) any { return *r.ExactDeadlockRate })
	}
	row("total_actions", func(r trial.Report) any { return r.TotalActions })
	row("ms an action (most)", func(r trial.Report) any { return fmt.Sprintf("%.1f (%.0f)", r.MeanMillis, r.MaxMillis) })
	row("calls an action (most)", func(r trial.Report) any { return fmt.Sprintf("%.1f (%d)", r.MeanCalls, r.MaxCalls) })
	row("parameters", func(r trial.Report) any { return r.Parameters })
	row("training_transitions", func(r trial.Report) any { return r.Transitions })
	if profile := reports[0].Profile; profile != nil {
		row("profile, of 100", func(r trial.Report) any { return fmt.Sprintf("%.2f", r.Profile.Points) })
		for i, part := range profile.Parts {
			row(fmt.Sprintf("  %s, of %d", part.Name, part.Of), func(r trial.Report) any { return fmt.Sprintf("%.2f", r.Profile.Parts[i].Points) })
		}
	}
	return columns(3, table)
}
