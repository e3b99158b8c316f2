package strengthen

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/testgen"
)

// A recipe says how to make an input, and gives the same one each time.
type recipe struct {
	kind *testKind
	// The input is a case drawn from the kind's description, unless the generator of one of the tests makes it.
	drawn     testgen.Case
	generator *problems.Test
	seed      int64
	// With no seed, the input was made value by value. It is nil if that failed.
	written []byte
	// behaviour is known beforehand if the input was scouted, and afterwards if it is small.
	behaviour *behaviour
	// scouts is set if it is only to be observed.
	scouts bool
	// joined counts the candidates whose cases it holds.
	joined int
	// climbs is set if it varies an earlier input, to give a greater answer or to slow the suspect against down.
	climbs  bool
	against *suspect
	// isUsual is set for one of the first cases of a plan, which any set of tests should have.
	isUsual bool
	// forListed is set if only the listed wrong solutions are to run on it.
	forListed bool
}

// isDrawn reports whether the input is a case of the description, with a seed.
func (r recipe) isDrawn() bool { return r.generator == nil && r.seed != 0 }

// text gives the keys of a [[tests]] block that makes the input.
func (r recipe) text() message.Text {
	if r.generator != nil {
		return i18n.Text("strengthen.generator_run", "name", r.generator.Name, "seed", r.seed)
	}
	if r.seed == 0 {
		return i18n.Text("strengthen.written")
	}
	var keys []string
	if r.drawn.With != "" {
		keys = append(keys, fmt.Sprintf("with = %q", r.drawn.With))
	}
	if r.drawn.Size > 0 {
		keys = append(keys, fmt.Sprint("size = ", r.drawn.Size))
	}
	keys = append(keys, fmt.Sprint("seed = ", r.seed))
	return message.Quote(strings.Join(keys, ", "))
}

// make makes the input of a recipe. It returns nil if the description cannot draw that case.
func (b *baseline) make(ctx context.Context, r *recipe) ([]byte, error) {
	if r.seed == 0 {
		return r.written, nil
	}
	if r.generator == nil {
		return r.draw(ctx)
	}
	var input bytes.Buffer
	p := b.tools.Problem
	position, _ := strconv.Atoi(r.generator.Name)
	test := p.Tests(r.seed)[position-1]
	r.seed = test.Seed
	err := b.bench.Generate(ctx, test, &input)
	return input.Bytes(), err
}

// draw does not wait for a draw once the time is up, as one that is made again and again writes nothing for long.
func (r recipe) draw(ctx context.Context) ([]byte, error) {
	drawn := make(chan []byte, 1)
	go func() {
		var input bytes.Buffer
		// A case may have others to fall back on, but problem.toml can name only its with and its size.
		named := testgen.Case{With: r.drawn.With, Size: r.drawn.Size}
		if r.kind.description.Draw(untilDone{ctx, &input}, named, r.seed, 0) != nil {
			close(drawn)
			return
		}
		drawn <- input.Bytes()
	}()
	select {
	case input := <-drawn:
		return input, ctx.Err()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// untilDone stops a draw when the time is up, or when it grows too large to be a test worth having.
type untilDone struct {
	ctx context.Context
	to  *bytes.Buffer
}

func (u untilDone) Write(data []byte) (int, error) {
	const largest = 64 << 20
	if u.ctx.Err() != nil || u.to.Len() > largest {
		return 0, bytes.ErrTooLarge
	}
	return u.to.Write(data)
}
