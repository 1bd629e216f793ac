#!/usr/bin/env bash
# No run loses an earlier result, an input, or a file that is not its own.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

# spares FILE STATUS ARGS...
spares() {
    echo earlier >"$1"
    exits "$2" breadth "${@:3}"
    holds test "$(<"$1")" = earlier
}

for file in old old.gz; do
    for form in --stats --json --csv --summary; do
        spares "$file" 2 maze gone.txt broken.txt "$form" -o "$file"
    done
    spares "$file" 2 maze maze.txt --to 9,9 -o "$file"
    spares "$file" 3 rewrite endless.txt --levels --timeout 0.05 -o "$file"
    spares "$file" 2 scale maze gone.txt -o "$file"
done
exits 2 breadth maze broken.txt maze.txt split.txt -o old
holds test "$(<old)" = $'broken.txt\terror\nmaze.txt\t15\nsplit.txt\t-1'
exits 2 breadth maze gone.txt --json -o new
holds test "$("$FIELDS" status <new)" = error

printf 'image: room\nfree_thresh: 0.2\n' >map.yaml
echo 'P2 2 1 255 255 255' | tee room >room.copy
for option in -o --image --distances; do
    refuses 'would replace this input' maze map.yaml --from 0,0 --explore "$option" room
    refuses 'would replace this input' maze --from 0,0 --explore "$option" room <map.yaml
done
refuses 'would replace this input' maze maze.txt map.yaml --from 0,0 --explore -o room
holds cmp room room.copy

refuses 'not written as .svg' rewrite rules.txt --edges graph.svg
refuses 'not written as .jpg' maze maze.txt --image solved.jpg
refuses 'not written as .txt' maze maze.txt --distances field.txt
refuses 'not written as .npy' ladder words.txt --from hot --distances field.npy.gz
refuses 'not written as .json' maze maze.txt -o answer.json
refuses 'not written as .png' maze --gen open:9x9 --summary --plot plot.png
refuses 'not written as .csv' gen open:9x9 -o grid.csv

mkdir saved
echo notes | tee saved/states-{1,2,50}-0 >notes
job=(puzzle --gen pancake:8 --levels --checkpoint saved --checkpoint-every 0)
exits 0 breadth "${job[@]}" --max-steps 5
refuses 'folder of --checkpoint' "${job[@]}" -o saved/manifest
holds_json resumed_at 4 "${job[@]}"
for file in saved/states-{1,2,50}-0; do holds cmp notes "$file"; done
holds test "$(find saved -type f | wc -l)" = 6
cp notes saved/manifest.new
refuses manifest.new "${job[@]}"
holds cmp notes saved/manifest.new

# The search changes to its table at once, and is stopped while that repeats the first levels.
early=(puzzle --gen pancake:12 --levels --checkpoint early --json)
exits 3 breadth "${early[@]}" --timeout 0.25
holds test -s early/manifest

# A file system with no unnamed files: the draft has a name, which a later run clears away.
mkdir named
echo earlier >named/field.csv
# With no TMPDIR, ThreadSanitizer makes no file of its own that would meet the limit.
TMPDIR=absent exits 1 bash -c "ulimit -f 1; exec '$NAMED' maze --gen open:99x99 --distances named/field.csv"
holds test "$(ls -A named)" = field.csv -a "$(<named/field.csv)" = earlier
exits 0 "$NAMED" maze --gen open:1x3 --distances named/field.csv
holds test "$(<named/field.csv)" = 0,1,2
"$NAMED" rewrite endless.txt --explore --csv -o named/field.csv &
has_draft() { compgen -G 'named/.breadth-*.tmp' >/dev/null; }
eventually has_draft
kill -KILL $! && wait
holds test "$(<named/field.csv)" = 0,1,2
exits 0 "$NAMED" gen open:1x3 -o named/grid
holds test "$(compgen -G 'named/.breadth-*')" = ''
