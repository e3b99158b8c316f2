# shellcheck shell=bash
# How the programs that are packaged get compiled.

tags=netgo,osusergo,sqlite_omit_load_extension

# go_build FILE PACKAGE links statically, so that one binary runs on any distribution.
go_build() {
	CGO_ENABLED=1 go build -trimpath -tags "$tags" -ldflags '-s -w -linkmode external -extldflags -static' -o "$1" "$2"
}
