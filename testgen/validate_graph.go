package testgen

import "arbitru/testgen/internal/draw"

func (v *validator) edge(i int, vertices int64) error {
	s := &v.steps[i]
	state := &v.states[i]
	var ends [2]int64
	for k, name := range [...]string{s.name, s.partner} {
		vertex, ok := v.number(0)
		if !ok {
			return v.fail("validate.expected_vertex", "name", name, "found", v.found())
		}
		if vertex < 1 || vertex > vertices {
			return v.fail("validate.vertex_outside", "name", name, "vertex", vertex, "most", vertices)
		}
		ends[k] = vertex
		v.kept[i].add(vertex)
		v.note(vertex)
	}
	if state.seen == 0 {
		v.startGraph(s, state, vertices)
	}
	state.seen++
	v.count += 2
	if s.graph == intervals {
		return v.interval(s, state, ends[0], ends[1])
	}
	if s.graph == acyclicGraph || v.strict && s.graph == treeGraph {
		state.edges = append(state.edges, [2]int32{int32(ends[0]), int32(ends[1])})
	}
	from, to := ends[0], ends[1]
	if !s.graph.isDirected() {
		from, to = min(from, to), max(from, to)
	}
	switch {
	case from == to:
		return v.fail("validate.loop", "from", from, "to", to)
	case s.graph.isConnected() && state.parts.join(to, from):
		state.joined++
	case s.graph == treeGraph:
		return v.fail("validate.cycle", "from", ends[0], "to", ends[1])
	}
	if s.graph == treeGraph {
		return nil
	}
	twin, line, found := state.twins.add(uint64((from-1)*vertices+to-1), v.line)
	from = int64(twin)/vertices + 1
	to = int64(twin)%vertices + 1
	switch {
	case found && s.graph.isDirected():
		return errorAt(line, "validate.repeated_arc", "from", from, "to", to)
	case found:
		return errorAt(line, "validate.repeated_edge", "from", from, "to", to)
	}
	return nil
}

func (v *validator) startGraph(s *step, state *stepState, vertices int64) {
	state.joined = 0
	state.previous = 0
	state.vertices = vertices
	state.edges = state.edges[:0]
	count := v.values[s.loop]
	if s.graph == intervals {
		state.twins.start(2*count, uint64(vertices))
	} else if s.graph != treeGraph {
		state.twins.start(count, uint64(vertices*vertices))
	}
	if s.graph.isConnected() {
		state.parts = make(forest, vertices+1)
	}
}

func (v *validator) interval(s *step, state *stepState, from, to int64) error {
	switch {
	case from >= to:
		return v.fail("validate.interval_backwards", "end", s.partner, "to", to, "start", s.name, "from", from)
	case from < state.previous:
		return v.fail("validate.intervals_unordered", "name", s.name, "from", from, "previous", state.previous)
	}
	state.previous = from
	for _, end := range [...]int64{from, to} {
		if twin, line, found := state.twins.add(uint64(end-1), v.line); found {
			return errorAt(line, "validate.repeated_end", "value", twin+1)
		}
	}
	return nil
}

// endGraph checks what only all the edges together can show.
func (v *validator) endGraph(s *step, state *stepState) error {
	switch parts := state.vertices - state.joined; {
	case s.graph.isConnected() && parts > 1:
		return v.failBehind("validate.not_connected", "count", parts)
	case s.graph == acyclicGraph:
		if vertex := onCycle(state.vertices, state.edges); vertex != 0 {
			return v.failBehind("validate.directed_cycle", "vertex", vertex)
		}
	case v.strict && s.graph == treeGraph && !hasForm(state.vertices, state.edges, s.backbone):
		return v.failBehind("validate.tree_shape", "shape", nameOf(backbones, s.backbone))
	}
	return nil
}

// onCycle returns a vertex on a directed cycle, or 0. It peels off the vertices
// that nothing leads to; from any that is left, going backwards ends on a cycle.
func onCycle(vertices int64, arcs [][2]int32) int32 {
	// The arcs from a vertex form a list, numbered from 1.
	firstArc := make([]int32, vertices+1)
	nextArc := make([]int32, len(arcs)+1)
	entering := make([]int32, vertices+1)
	peeled := make([]int32, 0, vertices)
	for k, arc := range arcs {
		nextArc[k+1], firstArc[arc[0]] = firstArc[arc[0]], int32(k+1)
		entering[arc[1]]++
	}
	for vertex := int32(1); int64(vertex) <= vertices; vertex++ {
		if entering[vertex] == 0 {
			peeled = append(peeled, vertex)
		}
	}
	for at := 0; at < len(peeled); at++ {
		for k := firstArc[peeled[at]]; k != 0; k = nextArc[k] {
			to := arcs[k-1][1]
			entering[to]--
			if entering[to] == 0 {
				peeled = append(peeled, to)
			}
		}
	}
	if int64(len(peeled)) == vertices {
		return 0
	}
	before := firstArc
	vertex := int32(0)
	for _, arc := range arcs {
		if entering[arc[0]] > 0 {
			before[arc[1]] = arc[0]
			vertex = arc[1]
		}
	}
	for range vertices {
		vertex = before[vertex]
	}
	return vertex
}

// hasForm reports whether a tree has a shape.
func hasForm(vertices int64, edges [][2]int32, form draw.Backbone) bool {
	degree := make([]int32, vertices+1)
	innerNeighbours := make([]int32, vertices+1)
	var most, mostInner int32
	for _, edge := range edges {
		for _, end := range edge {
			degree[end]++
			most = max(most, degree[end])
		}
	}
	for _, edge := range edges {
		for k, end := range edge {
			if degree[edge[1-k]] > 1 {
				innerNeighbours[end]++
				mostInner = max(mostInner, innerNeighbours[end])
			}
		}
	}
	switch form {
	case draw.Path:
		return most <= 2
	case draw.Deep:
		return most <= 2 && degree[1] == 1
	case draw.Star:
		return int(most) == len(edges)
	case draw.Binary:
		return most <= 3 && degree[1] <= 2
	case draw.Caterpillar:
		return mostInner <= 2
	}
	return true
}
