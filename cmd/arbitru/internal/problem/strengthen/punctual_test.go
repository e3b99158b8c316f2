package strengthen

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
)

// slowModel takes about half a second on the greatest inputs.
const slowModel = `#include <stdio.h>
int a[30000];
int main(void) {
    int n, pairs = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++) pairs += (a[i] + a[j]) % (n + 1) == 0;
    printf("%d\n", pairs);
}
`

// longModel has some 500 lines, full of things to change.
func longModel() string {
	var functions, calls strings.Builder
	for i := range 60 {
		fmt.Fprintf(&functions, `long long step%d(vector<long long> &a, long long sum) {
    map<long long, int> seen;
    for (size_t i = 0; i + 1 < a.size(); i += %d) {
        if (a[i] > a[i + 1] && seen[a[i] %% 7]++ < 3) sum += a[i] * 2 - %[1]d;
        else sum = max(sum - 1, a[i + 1]) %% 1000003;
    }
    return sum;
}
`, i, 1+i%5)
		fmt.Fprintf(&calls, "    sum = step%d(a, sum);\n", i)
	}
	return "#include <bits/stdc++.h>\nusing namespace std;\n" + functions.String() + `int main() {
    long long n, sum = 0;
    cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
` + calls.String() + "    cout << sum;\n}\n"
}

const (
	guesser = `#include <stdio.h>
int main(void) {
    for (int low = 1, high = 1000000, reply = 1; reply != 0;) {
        int middle = (low + high) / 2;
        printf("%d\n", middle);
        fflush(stdout);
        scanf("%d", &reply);
        if (reply < 0) high = middle - 1; else low = middle + 1;
    }
}
`
	chooser = `#include <stdio.h>
int main(int count, char **args) {
    int secret, guess;
    fscanf(fopen(args[1], "r"), "%d", &secret);
    for (int turn = 0; turn < 20 && scanf("%d", &guess) == 1; turn++) {
        printf("%d\n", (secret > guess) - (secret < guess));
        fflush(stdout);
        if (guess == secret) return 42;
    }
    return 43;
}
`
)

// BenchmarkPunctual gives the time that a run takes, as a share of the time asked for, on problems that resist.
func BenchmarkPunctual(b *testing.B) {
	const listed = "input.describe = '''\nn: 1..%d\na[n]: 1..10^6'''\ntests = [{plan = 'cover'}]\n"
	for name, manifest := range map[string]string{
		"slow": "model = 'slow.c'\n" + fmt.Sprintf(listed, 20_000),
		"long": "model = 'long.cpp'\n" + fmt.Sprintf(listed, 10_000),
		"interactive": `input.describe = "n: 1..10^6"
			check = {interactor = "chooser.c", protocol = "kattis"}
			tests = [{plan = "cover"}]
			solutions = [{file = "guesser.c", verdict = "AC"}]`,
	} {
		b.Run(name, func(b *testing.B) {
			p := problem(b, manifest, "slow.c", slowModel, "long.cpp", longModel(), "guesser.c", guesser, "chooser.c", chooser)
			start := time.Now()
			result, err := Run(b.Context(), Options{Judge: local, Problem: p, For: *allowed, Progress: stages(start)})
			b.ReportMetric(float64(time.Since(start))/float64(*allowed), "of-asked")
			b.Log(len(result.Tests), "tests;", result.Mutants, "mutants; error:", err)
			for _, warning := range result.Warnings {
				b.Log(i18n.English(warning))
			}
		})
	}
}
