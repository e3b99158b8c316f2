// Arbitru is a local online judge: it generates tests, runs submissions in a
// sandbox under exact limits, and stores the verdicts in SQLite.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/terminal"
)

// version is also the package's.
const version = "0.1.0"

func main() { os.Exit(execute()) }

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second Ctrl-C ends the judge at once; its launchers then clear up.
	context.AfterFunc(ctx, stop)

	a := &app{Terminal: terminal.New(os.Stdout, os.Stderr)}
	command, err := a.rootCommand().ExecuteContextC(ctx)
	a.close()
	if printErr := a.Err(); printErr != nil {
		err = printErr
	}
	switch exit, hasStatus := errors.AsType[*exitError](err); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		a.Logf("arbitru: interrupted\n")
		return statusInterrupted
	case !a.started:
		a.Logf("arbitru: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
		return statusBadInput
	case hasStatus && exit.cause == nil:
		return exit.status
	default:
		a.Logf("arbitru: %v\n", err)
		return statusOf(err)
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "arbitru",
		Short: "A local online judge with exact time and memory limits",
		Long: `Arbitru judges programs on olympiad problems, in a sandbox and under exact limits.

PROBLEM is a built-in name (see "arbitru problems"), the path of a problem folder, a name in the bank,
or course:NAME for an exercise (see "arbitru course").
Exit status: 0 nothing found wrong; 1 the answer is no; 2 bad usage or input; 3 the judge failed.`,
		Example: `  arbitru serve --listen :8080
  arbitru judge gondola gondola.cpp
  arbitru run program.cpp --time 0.5s --memory 2MB
  arbitru results --problem gondola`,
		Version:       fullVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// Errors before this point are cobra's, about usage.
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
			a.started = err == nil
			command.SetContext(school.As(command.Context(), a.actor(command.Context())))
			return err
		},
	}
	root.PersistentFlags().StringVar(&a.dbPath, "db", "",
		"the database `FILE` (default $ARBITRU_DB, or ~/.local/share/arbitru/arbitru.db)")
	root.PersistentFlags().BoolVar(&a.yes, "yes", false, "agree to the marks that the command would lower")
	addGroup := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	addGroup("Judging",
		a.problemsCommand(), a.judgeCommand(), a.runCommand(), a.resultsCommand(), a.showCommand(), a.rejudgeCommand(),
		a.explainCommand())
	addGroup("Teaching",
		a.serveCommand(), a.userCommand(), a.classCommand(), a.courseCommand(), a.bankCommand(), a.assignCommand(),
		a.assignmentsCommand(), a.gradeCommand(), a.uploadCommand(), a.marksCommand(), a.appealCommand(),
		a.rankingCommand(), a.similarCommand())
	addGroup("Setting problems",
		a.newCommand(), a.importCommand(), a.exportCommand(),
		a.genCommand(), a.verifyCommand(), a.stressCommand(), a.strengthenCommand(), a.limitsCommand())
	addGroup("Keeping it running", a.doctorCommand(), a.backupCommand(), a.restoreCommand(), a.workerCommand())
	return root
}

func fullVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.10s)", version, setting.Value)
			}
		}
	}
	return version
}
