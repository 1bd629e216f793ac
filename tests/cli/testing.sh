# shellcheck shell=bash
# Sourced by each script. Works in a fresh folder, and fails at exit if any check did.
set -u
scratch=$(mktemp -d)
finish() {
    local status=$?
    [[ -e $scratch/.failed ]] && status=1
    rm -rf "$scratch"
    exit "$status"
}
trap finish EXIT
cd "$scratch" || exit 1
exec </dev/null
"$BREADTH" --version || exit 1

printf '4 6\n101111\n101010\n101011\n111011\n' >maze.txt
printf '1 3\n101\n' >split.txt
printf '2 2\n1\n' >broken.txt
printf 'abcd xyz\nabc xu\nud y\ny yz\n' >rules.txt
printf 'a b\na ab\na ba\nb bb\nb ca\nc ac\n' >endless.txt
printf '%s\n' hot dot dog lot log cog >words.txt

breadth() { "$BREADTH" "$@"; }

complain() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" | head -c 2000 >&2
    touch "$scratch/.failed"
}

holds() { "$@" || complain "$*"; }

# exits STATUS COMMAND...: leaves the output in .out and .err.
exits() {
    "${@:2}" >.out 2>.err
    local status=$?
    ((status == $1)) || complain "${*:2}: status $status, not $1: $(<.err)"
}

# printed TEXT: the last command's whole output, with escapes as for printf.
printed() { [[ $(<.out) == "$(printf '%b' "$1")" ]] || complain "printed '$(<.out)', not '$1'"; }

said() { grep -qF -- "$1" .err || complain "said '$(<.err)', without '$1'"; }

# held 'KEY...' TEXT: the values in the last command's JSON.
held() {
    local keys values
    read -ra keys <<<"$1"
    values=$("$FIELDS" "${keys[@]}" <.out)
    [[ $values == "$(printf '%b' "$2")" ]] || complain "$1 held '$values', not '$2'"
}

prints() {
    exits 0 breadth "${@:2}"
    printed "$1"
}

holds_json() {
    exits 0 breadth "${@:3}" --json
    held "$1" "$2"
}

refuses() {
    exits 2 breadth "${@:2}"
    printed ''
    said "$1"
}

without_costs() { sed 's/,"threads":.*//' "$@"; }

# eventually COMMAND...
eventually() {
    for _ in {1..3000}; do
        "$@" && return
        sleep 0.02
    done
    complain "never: $*"
    exit 1
}

has_lines() { [[ -e $2 ]] && (($(wc -l <"$2") >= $1)); }
