package kattis

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// timeRule is how Kattis derives a time limit that is not stated.
func (k problemConfig) timeRule(s *incoming.Settings) *incoming.TimeRule {
	key, factor := "ac_to_time_limit", cmp.Or(k.Limits.Factors.Accepted, "2")
	if k.isLegacy() {
		key, factor = "time_multiplier", cmp.Or(k.Limits.Factor, "5")
	}
	s.Values["time_resolution"] = cmp.Or(k.Limits.Step, "1")
	rule := &incoming.TimeRule{Step: incoming.Setting(s, "time_resolution", incoming.InUnit("s", units.ParseTime))}
	if rule.Factor, _ = strconv.ParseFloat(factor, 64); !(rule.Factor >= 1 && rule.Factor <= 100) {
		s.Fail(key, i18n.Fail("import.kattis.bad_factor", "value", i18n.Clip(factor)))
	}
	return rule
}

// startsOnly matches a run script that does nothing but start a program with the script's own arguments.
var startsOnly = regexp.MustCompile(`^(?:\s*#.*\n)*\s*(?:exec +)?[^\s;&|<>]*(?: "\$0"\)[^\s;&|<>]*)? "?\$@"?\s*$`)

// refuseScripts lets through only the scripts that make no difference, since none is ever run.
func (p *reader) refuseScripts(files []archive.File) error {
	for _, f := range files {
		if name := path.Base(f.Name); name == "build" {
			p.Use(f)
			p.Lose(i18n.Text("import.kattis.build_script", "file", f.Name))
		} else if name == "run" {
			if text, _ := p.Text(f); !startsOnly.MatchString(text) {
				return i18n.Fail("import.kattis.run_script", "file", f.Name)
			}
		}
	}
	return nil
}

// programsUnder returns each program, which is a file or a folder, by its path.
func (p *reader) programsUnder(folder string, depth int) map[string][]archive.File {
	programs := map[string][]archive.File{}
	for _, f := range p.Under(folder) {
		if parts := strings.Split(f.Name, "/"); len(parts) > depth && !strings.HasPrefix(parts[depth], ".") {
			name := strings.Join(parts[:depth+1], "/")
			programs[name] = append(programs[name], f)
		}
	}
	return programs
}

func (p *reader) readInputValidators() {
	programs := p.programsUnder("input_validators", 1)
	maps.Copy(programs, p.programsUnder("input_format_validators", 1))
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		files := programs[name]
		sources := slices.DeleteFunc(slices.Clone(files), func(f archive.File) bool { return !p.IsSource(f) })
		p.Use(files...)
		if !slices.ContainsFunc(files, func(f archive.File) bool { return !incoming.IsHeader(f) }) {
			continue
		}
		if err := p.refuseScripts(files); err != nil {
			p.Lose(i18n.Text("import.kattis.validator", "why", err))
		} else if len(sources) != 1 {
			p.Lose(i18n.Text("import.kattis.odd_validator", "name", name))
		} else {
			p.TakeValidator(sources[0])
			if p.validatorName == "" && p.Validator != "" {
				p.validatorName = incoming.StemOf(archive.File{Name: name})
			}
		}
	}
}

// validatorArgs is a list for every validator, or a map from a validator's name to its list.
type validatorArgs map[string]words

func (a *validatorArgs) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.MappingNode {
		*a = nil // a folder's map is shared with the folders in it
		return node.Decode((*map[string]words)(a))
	}
	var all words
	err := node.Decode(&all)
	*a = validatorArgs{"": all}
	return err
}

func (a validatorArgs) of(name string) []string {
	// The legacy format writes a map as {name: NAME, flags: FLAGS}.
	if slices.Equal(a["name"], words{name}) {
		return a["flags"]
	}
	return slices.Concat(a[""], a[name])
}
