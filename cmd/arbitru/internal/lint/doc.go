// Package lint checks the shape of the source: which way imports run, and what an if may hold. It is in no binary.
package lint
