#!/usr/bin/env bash
# Several inputs, and several queries.
# shellcheck source=testing.sh
source "$(dirname "$0")/testing.sh"

prints 'maze.txt\t15\nsplit.txt\t-1' maze maze.txt split.txt
prints 'split.txt\t-1\nmaze.txt\t15' maze --files-from - <<<$'\xEF\xBB\xBFsplit.txt\r\n\r\nmaze.txt '
prints 'maze.txt\t2\nmaze.txt\t0,0\nmaze.txt\t1,0\n-\t2\n-\t0,0\n-\t1,0' \
    maze maze.txt - --to 1,0 --path <<<$'2 1\n1\n1'
prints 'split.txt\t-1\nmaze.txt\t15' maze --files-from - <<<$'split.txt\rmaze.txt'
refuses 'no files' maze --files-from /dev/null
refuses /dev/zero:1 maze --files-from /dev/zero
refuses -:2 maze --files-from - < <(echo maze.txt && yes | tr -d '\n')
exits 3 breadth maze --files-from - --max-memory 1M < <(yes maze.txt)
said --max-memory
exits 2 breadth maze maze.txt broken.txt missing.txt split.txt
printed 'maze.txt\t15\nbroken.txt\terror\nmissing.txt\terror\nsplit.txt\t-1'
said broken.txt:2
exits 2 breadth maze split.txt maze.txt --to 3,5 --json
held status 'error\nfound'
said 'split.txt: '

cp maze.txt $'a\tb\n.txt'
cp maze.txt $'caf\xE9'
prints 'a\\tb\\n.txt\t15\ncaf\xE9\t15' maze $'a\tb\n.txt' $'caf\xE9'
holds_json input 'a\tb\n.txt\ncaf\xEF\xBF\xBD' maze $'a\tb\n.txt' $'caf\xE9'

holds_json input "$(printf 'open:2x2@%d\\n' 8 9 3)$(printf 'open:3x3@%d\\n' 8 9 3)" \
    maze --gen open:2x2 --seed 8-9 --gen open:3x3 --seed 3

# A sweep is its seeds one by one, at any thread count, also when answers are long.
for seed in {1..12}; do
    breadth maze --gen noise:40x50 --seed "$seed" --path | sed "s/^/noise:40x50@$seed\t/"
done >one_by_one
breadth maze --gen snake:301x301 --seed 1-6 --path -t 1 >long
for threads in 1 2 3 16; do
    BREADTH_STRESS=1 exits 0 breadth maze --gen noise:40x50 --seed 1-12 --path -t "$threads"
    holds cmp .out one_by_one
done
exits 0 breadth maze --gen snake:301x301 --seed 1-6 --path -t 3 -o long.gz
holds cmp long <(gzip -d <long.gz)

printf '0,0 3,5\n0,0 0,1\n3,5 3,4\n0,0 3,5\n0,0 0,0\n' >cells.txt
prints '15\n-1\n2\n15\n1' maze maze.txt --queries cells.txt
said 'query 2'
BREADTH_STRESS=1 holds_json 'query steps' '1 14\n2 null\n3 1\n4 14\n5 0' \
    maze maze.txt --queries cells.txt -t 4 --verify
prints '4\n2' ladder words.txt --queries - <<<$'hit cog\nhot dog'
prints '2' rewrite rules.txt --format rules --queries - <<<'xud xyz'
prints '7 states, depth 4' ladder words.txt --explore --queries - <<<'hit'
refuses cells.txt:1 maze split.txt --queries cells.txt
echo '0,0 3,5' >one.txt
exits 2 breadth maze maze.txt broken.txt maze.txt --queries one.txt
printed 'maze.txt\t15\nbroken.txt\terror\nmaze.txt\t15'

# More queries than the library is given at once.
exits 0 breadth maze --gen open:1x20000 --count steps --queries <(seq -f '0,0 0,%.0f' 0 20 19999 &&
    yes '0,1 0,8' | head -n 16000)
holds cmp .out <(seq 0 20 19999 && yes 7 | head -n 16000)

printf '0,%d\n' 0 2 1 0 2 >starts.txt
BREADTH_STRESS=1 exits 0 breadth maze --gen open:1x3 --queries starts.txt --distances tables.npy -t 4
holds grep -qa "'shape': (5, 1, 3)" tables.npy
holds test "$(tail -c 60 tables.npy | od -An -v -td4 | xargs)" = '0 1 2 2 1 0 1 0 1 0 1 2 2 1 0'
