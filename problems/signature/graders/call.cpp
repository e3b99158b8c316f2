// Written by arbitru from the function's signature. It is compiled with the submission, so that the grader can call
// any harmless variant of the function. It does not compile with one that has other types.
#include "{{.Source}}.cpp"

// A submission's macros must not reach what follows, which is also why every name here has a prefix.
#undef int
#undef long
#undef float
#undef double
{{range .Includes}}#include <{{.}}>
{{end}}
struct arbitru_nothing {};

// With this declared, ::{{.Name}} never means a function of std.
void {{.Name}}(arbitru_nothing);

template <class arbitru_t> struct arbitru_plain { typedef arbitru_t arbitru_type; };
template <class arbitru_t> struct arbitru_plain<const arbitru_t> : arbitru_plain<arbitru_t> {};
template <class arbitru_t> struct arbitru_plain<arbitru_t &> : arbitru_plain<arbitru_t> {};
template <> struct arbitru_plain<long> : arbitru_plain<long long> {};
template <> struct arbitru_plain<unsigned long> : arbitru_plain<unsigned long long> {};

template <class arbitru_t, class arbitru_u> struct arbitru_equal {};
template <class arbitru_t> struct arbitru_equal<arbitru_t, arbitru_t> { typedef void arbitru_holds; };

// This names a type only if the two are alike.
template <class arbitru_t, class arbitru_u>
using arbitru_alike = typename arbitru_equal<typename arbitru_plain<arbitru_t>::arbitru_type,
                                             typename arbitru_plain<arbitru_u>::arbitru_type>::arbitru_holds;

// This converts to its own type and to no other, where a plain number would convert to any.
template <class arbitru_t> struct arbitru_only {
    template <class arbitru_u, class = arbitru_alike<arbitru_t, arbitru_u>> operator arbitru_u &() const;
};

template <class arbitru_t> arbitru_t arbitru_value();
{{range $i, $copy := .Copies}}
// A function that takes this argument cannot change the caller's.
template <class arbitru_t> auto arbitru_copies{{$i}}(int) -> decltype(::{{$.Name}}({{$copy.Arguments}}), char());
template <class arbitru_t> long arbitru_copies{{$i}}(...);
static_assert(sizeof(arbitru_copies{{$i}}<{{$copy.Type}}>(0)) > 1, "");
{{end}}
{{.CallPrototype}} {
    typedef decltype(::{{.Name}}({{.ExactArguments}})) arbitru_callable;
{{- with .ExactResult}}
    typedef arbitru_alike<{{.}}, decltype(::{{$.Name}}({{$.Arguments}}))> arbitru_returns;
{{- end}}
    return ::{{.Name}}({{.Arguments}});
}
