#!/bin/sh
# Keeps the exported API working. make runs it from the module's root.
#   api.sh APIDIFF record   writes each public package's API to api/
#   api.sh APIDIFF check    fails if a change could break a program written against that record
set -eu
apidiff=$1
verb=$2

# The platform is fixed, so that a record is the same wherever it is made.
export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
module=$(go list -m)
public=$(go list -f '{{if ne .Name "main"}}{{.ImportPath}}{{end}}' ./... | grep -Ev '/(internal|examples)(/|$)')

# file PACKAGE prints where a package's record is: api/facet.geom.export, say.
file() {
	echo "api/$(echo "${1#"${module%/*}"/}" | tr / .).export"
}

# run FILE ARGUMENTS calls apidiff with the build tag that a record's name asks for. -trimpath keeps
# the place of the checkout out of the record.
run() {
	case $1 in *-headless.export) tags=headless ;; *) tags= ;; esac
	shift
	GOFLAGS="-trimpath -tags=$tags" "$apidiff" "$@"
}

record() {
	rm -f api/*.export
	for package in $public; do
		run "$(file "$package")" -w "$(file "$package")" "$package"
	done
	run api/facet-headless.export -w api/facet-headless.export "$module"
}

check() {
	for package in $public; do
		[ -f "$(file "$package")" ] || fail "$package has no record. Run make api."
	done
	# A record's first line names its package, so one that is gone fails to load.
	for record in api/*.export; do
		breaks=$(run "$record" -incompatible "$record" "$(head -n 1 "$record")") # It succeeds whatever it finds.
		[ -z "$breaks" ] || fail "These changes break the API in $record:" "$breaks"
	done
	echo "The API is compatible with its record."
}

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

"$verb"
