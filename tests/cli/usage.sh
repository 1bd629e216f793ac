#!/usr/bin/env bash
# Bad command lines, help, the man page and completion.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

refuses Usage
refuses "'mase'" mase
refuses --nothing maze --nothing
refuses -x maze -x
refuses 'mean --levels?' maze maze.txt --lev
refuses 'mean --max-steps?' maze -q --max-s 3 maze.txt
refuses 'needs a value' maze --from
refuses 'takes no value' maze --path=yes
refuses 'rewrite has no option --diagonal' rewrite --diagonal
for bad in --threads={two,-1,1\,2,} --max-steps={-1,1e3,18446744073709551616} --threshold=256 \
    --max-memory={0,-1G,4X,nan,1Gx} --timeout={0,-1,inf,1m} --count=cells --diagonal=yes \
    --from={3,1\,2\,3\,4,-1\,0,1\,} --seed={5-4,1-,a} --output= --dtype=int8 --seed=0-18446744073709551615; do
    refuses "${bad%%=*} takes" maze maze.txt "$bad"
done
refuses --all-paths rewrite rules.txt --all-paths=0
refuses --all-paths=2 rewrite rules.txt --all-paths 2
refuses --diagonal=cut maze --diagonal cut maze.txt
cp split.txt cut
prints -1 maze --diagonal cut
refuses 'cannot be used' maze maze.txt --explore --to 0,0
refuses 'cannot be used' maze maze.txt --queries maze.txt --image a.png
refuses 'cannot be used' maze maze.txt --csv --path
refuses 'cannot be used' maze maze.txt --cases --queries maze.txt
refuses 'needs --queries' maze maze.txt --reverse
refuses 'needs --distances' maze maze.txt --dtype int16
refuses 'needs --checkpoint' rewrite rules.txt --checkpoint-every 1
refuses 'needs --summary' maze --gen open:2x2 --plot a.svg
refuses 'one input' maze maze.txt split.txt --image a.png
refuses --gen maze maze.txt --seed 2
refuses maze.txt maze maze.txt --gen open:2x2
refuses --json maze maze.txt --resume -o a
refuses 'only once' maze --queries -
refuses lava maze --gen open:2x2 --gen lava:2x2 --seed 1-100
refuses 'limit of 200' maze --gen "noise:2x2:0.$(printf '%0200d' 3)"
refuses 'limit of 100000' scale --repeats 100001
refuses SPEC gen
refuses range gen open:2x2 --seed 1-2
refuses missing.txt maze missing.txt
BREADTH_KERNEL=abacus refuses abacus maze maze.txt

for size in 64M 64m 64MiB 64MB 0.5G 67108864; do prints 15 maze maze.txt --max-memory "$size"; done
prints 15 maze maze.txt -t 99999999999999999999999
prints 15 maze maze.txt -t0
POSIXLY_CORRECT=1 prints 14 maze maze.txt --count steps
cp maze.txt ./--path
prints 15 maze -- --path

exits 0 breadth --version
holds grep -qE '^breadth [0-9]+\.[0-9]+\.[0-9]+$' .out

# Help lists the formats that the readers take.
for command in maze rewrite ladder puzzle; do
    refuses 'those are' "$command" maze.txt --format none
    holds grep -qxF "Formats: $(sed 's/.*those are //; s/,//g' .err)" \
        <(breadth "$command" --help | sed -n '/^Formats/,/^$/p' | xargs)
done

# shellcheck source=/dev/null
source "$BUILD/breadth.bash"
offers() {
    COMP_WORDS=(breadth "$@") COMP_CWORD=$#
    _breadth
    echo "${COMPREPLY[*]}"
}
if [[ $(type -t compgen) ]]; then
    holds test "$(offers re)" = rewrite
    holds test "$(offers maze --di)" = '--diagonal --distances'
    holds test "$(offers ladder --di)" = --distances
    holds test "$(offers scale ladder --format '')" = 'words json hunspell counts'
    holds test "$(offers puzzle --gen s)" = sliding:
    holds test "$(offers maze --count = sta)" = states
fi

for command in maze rewrite ladder puzzle gen scale; do
    exits 0 breadth "$command" --help
    holds grep -q "^  breadth $command" .out
    holds test -z "$(grep -E '.{81}' .out)"
    for option in $(offers "$command" --); do
        holds grep -qE -- "^  (-., )?$option\b" .out
        holds grep -qF -- "${option//-/\\-}" "$BUILD/breadth.1"
    done
done
