# What the scripts here share. Sourcing it moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${XDG_CACHE_HOME:-$HOME/.cache}/jostle-ci

step() {
	printf '\n[%3ds] %s\n' "$SECONDS" "$*"
	"$@"
}

fail() {
	echo "$*" >&2
	exit 1
}

# go_tool PACKAGE VERSION prints the path of a program. It is installed by version, which keeps its
# dependencies out of go.mod.
go_tool() {
	local name=${1##*/}
	local folder=$tools/$name-$2
	[[ -x $folder/$name ]] || GOBIN=$folder go install "$1@$2" || return
	echo "$folder/$name"
}

# need PROGRAM PACKAGE installs a Debian package unless the program is there.
need() {
	if ! command -v "$1" >/dev/null; then
		local sudo=
		((EUID == 0)) || sudo=sudo
		$sudo apt-get update -qq
		$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$2"
	fi
}
